"""Each call of the API as data, so that the sync and async clients only send it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote
from uuid import uuid4

from .errors import GateError
from .types import Approval, Command, Execution, Grant, Restored, Session, Verdict

Result = TypeVar("Result")

# Short enough for the idle time-outs of common proxies.
POLL_SECONDS = 25


@dataclass(frozen=True)
class Call(Generic[Result]):
    method: str
    path: str
    body: Mapping[str, object] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    # Sending it twice does no harm.
    repeatable: bool = False

    @property
    def content(self) -> str | None:
        if self.body is None:
            return None
        return json.dumps({_camel_case(name): value for name, value in self.body.items() if value is not None})


def info() -> Call[dict[str, Any]]:
    return Call("GET", "/info", repeatable=True)


def evaluate(command: Command, options: Mapping[str, object]) -> Call[Verdict]:
    return Call("POST", "/evaluate", {"command": command, **options}, repeatable=True)


def submit(path: str, command: Command, options: Mapping[str, object]) -> Call[Execution]:
    body = {"command": command, **options}
    key = header_value("idempotency_key", str(body.pop("idempotency_key", None) or uuid4()))
    return Call("POST", path, body, {"idempotency-key": key}, repeatable=True)


def get_execution(id: str, wait_seconds: float) -> Call[Execution]:
    return Call("GET", f"/executions/{_segment(id)}?wait={wait_seconds}", repeatable=True)


def events_path(id: str) -> str:
    return f"/executions/{_segment(id)}/events"


def cancel(id: str) -> Call[Execution]:
    return Call("POST", f"/executions/{_segment(id)}/cancel")


def undo(id: str, force: bool) -> Call[Restored]:
    return Call("POST", f"/executions/{_segment(id)}/undo", {"force": force})


def list_sessions() -> Call[list[Session]]:
    return Call("GET", "/sessions", repeatable=True)


def terminate_session(id: str) -> Call[None]:
    return Call("DELETE", f"/sessions/{_segment(id)}")


def list_approvals(view: str) -> Call[list[Approval]]:
    return Call("GET", f"/approvals?view={_segment(view)}", repeatable=True)


def decide(id: str, decision: str, comment: str | None, grant: Grant | None = None) -> Call[Execution]:
    return Call("POST", f"/approvals/{_segment(id)}/{decision}", {"comment": comment, "grant": grant})


def header_value(name: str, value: str) -> str:
    if not re.fullmatch(r"[ -~]+", value.strip()):
        raise GateError("invalid-input", f"{name}: is empty, or is not printable ASCII", name)
    return value.strip()


def _segment(text: str) -> str:
    return quote(text, safe="")


def _camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)
