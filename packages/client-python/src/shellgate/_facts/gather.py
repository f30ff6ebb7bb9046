import json
import os
import re
from collections.abc import Mapping
from typing import Any

from .destinations import branches_of, inherited_variables
from .git_state import git_state_of
from .rules import LIMITS, is_a
from .scripts import Scripts
from .sharing import Sharing, Withhold
from .workspace import Workspace, name_below


def gather(
    workspace: Workspace, request: Mapping[str, Any], missing: Mapping[str, object], withhold: Withhold | None
) -> dict[str, Any]:
    """Answers what a gate says it lacks, as far as that is safe. `missing` is the server's, and may hold anything."""

    def described(kind: str) -> list[str]:
        names = missing.get(kind)
        asked = names[: LIMITS["files"]] if isinstance(names, list) else []
        return [real for name in asked if isinstance(name, str) and (real := workspace.describe(name))]

    sharing = Sharing(workspace, withhold)
    cwd = os.path.realpath(os.path.join(workspace.root, request["context"].get("cwd") or "."))
    scripts = Scripts(workspace, sharing, name_below(workspace.root, cwd) or ".")
    described("paths")
    listed = [name for name in described("folders") if workspace.is_folder(name)]
    command = request["command"]
    scripts.gather(described("files"), command if isinstance(command, str) else " ".join(command))

    # A folder's listing tells the gate which of a script's paths do not exist.
    for folder in scripts.folders:
        if workspace.find(folder) == folder:
            workspace.list_folder(folder)
    while listed:
        listed = [name for each in dict.fromkeys(listed) for name in workspace.list_folder(each)]
        listed = [name for name in listed if not is_a(name, "notWalked")]

    state = git_state_of(workspace, sharing, scripts.files) if missing.get("git") is True or scripts.files else None
    # What a script does is not known yet, so all that it might need goes with it.
    needs_branches = missing.get("branches") is True or any(
        re.search(r"\bgit\b", text) for text in scripts.files.values()
    )
    report = {
        "files": scripts.files,
        "entries": workspace.entries,
        "branches": request.get("branches") or (branches_of(workspace) if needs_branches else None),
        "inherited": request.get("inherited")
        or (inherited_variables(sharing) if missing.get("inherited") is True or scripts.files else None),
    }
    fitting = (each for each in ({**report, "git": state}, report) if len(json.dumps(each)) <= LIMITS["reportBytes"])
    return next(fitting, {"files": scripts.files})
