import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..errors import GateError
from .gather import gather
from .rules import LIMITS
from .sharing import Withhold
from .workspace import Workspace, name_below

Request = dict[str, Any]
Folder = str | os.PathLike[str] | Literal[False] | None


@dataclass(frozen=True)
class Reporter:
    """Adds facts to requests, and leaves sending them to the sync and async clients."""

    workspace: Folder
    withhold: Withhold | None

    def placed(self, requests: Iterable[Mapping[str, Any]]) -> list[Request]:
        if not self.workspace:
            return [dict(request) for request in requests]
        system = sys.platform if sys.platform in ("darwin", "win32") else "linux"
        here = {"os": system, "home": os.path.expanduser("~"), "workspace": os.path.abspath(self.workspace)}
        return [{**request, "context": {**here, **(request.get("context") or {})}} for request in requests]

    def can_gather(self, requests: Iterable[Request]) -> bool:
        return any(self._workspace_of(request) for request in requests)

    def informed(self, requests: list[Request], refusal: GateError) -> list[list[Request]]:
        """The requests with the facts that the gate lacked, in as many calls as they need. Raises any other refusal."""
        if refusal.kind != "facts-needed":
            raise refusal
        all_missing = iter(refusal.missing if isinstance(refusal.missing, list) else [])
        parts: list[list[Request]] = []
        used = float("inf")
        for request in requests:
            workspace, missing = self._workspace_of(request), next(all_missing, None)
            facts = (
                gather(workspace, request, missing, self.withhold) if workspace and isinstance(missing, dict) else {}
            )
            text = json.dumps(whole := {**request, **facts})
            share = max(len(text) / LIMITS["batchBytes"], len(re.findall(r"[,\[{]", text)) / LIMITS["batchValues"])
            if used + share > 1:
                parts.append([])
                used = 0
            parts[-1].append(whole)
            used += share
        return parts

    def _workspace_of(self, request: Request) -> Workspace | None:
        """Only the caller says where the workspace is, never the server. One that reports facts is left to do so."""
        context = request.get("context") or {}
        folder = context.get("workspace") or context.get("cwd")
        has_facts = any(request.get(name) is not None for name in ("files", "git", "entries"))
        if self.workspace is False or not isinstance(folder, str) or has_facts:
            return None
        workspace = Workspace.open(folder)
        if workspace is None or self.workspace is None:
            return workspace
        allowed = Workspace.open(os.path.abspath(self.workspace))
        return workspace if allowed and name_below(allowed.root, workspace.root) else None
