"""Each call of the API as data, so that the sync and async clients only send it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode
from uuid import uuid4

from .errors import GateError
from .types import (
    Approval,
    AuditPage,
    CachedVerdict,
    Checkpoint,
    CheckpointDiff,
    Execution,
    Grant,
    GrantTerm,
    Restored,
    RestoreOptions,
    Session,
    Verdict,
)

Result = TypeVar("Result")
Requests = Sequence[Mapping[str, object]]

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
        return None if self.body is None else json.dumps(_fields(self.body))


def info() -> Call[dict[str, Any]]:
    return Call("GET", "/info", repeatable=True)


def evaluate(requests: Requests, gather: bool) -> Call[Verdict]:
    return Call("POST", f"/evaluate{_gather(gather)}", requests[0], repeatable=True)


def evaluate_batch(requests: Requests, gather: bool) -> Call[dict[str, list[Verdict]]]:
    body = {"requests": [_fields(each) for each in requests]}
    return Call("POST", f"/evaluate/batch{_gather(gather)}", body, repeatable=True)


def preview(request: Mapping[str, object]) -> Call[Verdict]:
    return Call("POST", "/execute/preview", {**request, "idempotency_key": None}, repeatable=True)


def request_approval(requests: Requests, gather: bool) -> Call[Execution]:
    return submit(f"/approvals{_gather(gather)}", requests[0])


def submit(path: str, request: Mapping[str, object]) -> Call[Execution]:
    body = dict(request)
    key = header_value("idempotency_key", str(body.pop("idempotency_key", None) or uuid4()))
    return Call("POST", path, body, {"idempotency-key": key}, repeatable=True)


def get_execution(id: str, wait_seconds: float) -> Call[Execution]:
    return Call("GET", f"/executions/{_segment(id)}?wait={wait_seconds}", repeatable=True)


def events_path(id: str) -> str:
    return f"/executions/{_segment(id)}/events"


def cancel(id: str) -> Call[Execution]:
    return Call("POST", f"/executions/{_segment(id)}/cancel")


def undo(id: str, options: RestoreOptions) -> Call[Restored]:
    return Call("POST", f"/executions/{_segment(id)}/undo", options)


def create_checkpoint(name: str, workspace: str | None) -> Call[Checkpoint]:
    return Call("POST", "/checkpoints", {"name": name, "workspace": workspace})


def list_checkpoints(workspace: str | None, limit: int | None, cursor: str | None) -> Call[list[Checkpoint]]:
    return Call("GET", f"/checkpoints{_query(workspace=workspace, limit=limit, cursor=cursor)}", repeatable=True)


def diff_checkpoint(id: str) -> Call[CheckpointDiff]:
    return Call("GET", f"/checkpoints/{_segment(id)}/diff", repeatable=True)


def purge_checkpoints(workspace: str | None) -> Call[dict[str, int]]:
    return Call("DELETE", f"/checkpoints{_query(workspace=workspace)}")


def restore_checkpoint(id: str, options: RestoreOptions) -> Call[Restored]:
    return Call("POST", f"/checkpoints/{_segment(id)}/restore", options)


def list_sessions() -> Call[list[Session]]:
    return Call("GET", "/sessions", repeatable=True)


def terminate_session(id: str, caller: str | None) -> Call[None]:
    return Call("DELETE", f"/sessions/{_segment(id)}{_query(caller=caller)}")


def resume_session(id: str, caller: str | None) -> Call[None]:
    return Call("POST", f"/sessions/{_segment(id)}/resume{_query(caller=caller)}")


def list_approvals(view: str, limit: int | None, cursor: str | None) -> Call[list[Approval]]:
    return Call("GET", f"/approvals{_query(view=view, limit=limit, cursor=cursor)}", repeatable=True)


def get_approval(id: str) -> Call[Approval]:
    return Call("GET", f"/approvals/{_segment(id)}", repeatable=True)


def decide(id: str, decision: str, comment: str | None, grant: GrantTerm | None = None) -> Call[Execution]:
    return Call("POST", f"/approvals/{_segment(id)}/{decision}", {"comment": comment, "grant": grant})


def list_grants() -> Call[list[Grant]]:
    return Call("GET", "/grants", repeatable=True)


def revoke_grant(id: str) -> Call[None]:
    return Call("DELETE", f"/grants/{_segment(id)}")


def search_audit(query: Mapping[str, object]) -> Call[AuditPage]:
    return Call("GET", f"/audit{_query(**query)}", repeatable=True)


def list_cached_verdicts() -> Call[list[CachedVerdict]]:
    return Call("GET", "/cache", repeatable=True)


def drop_cached_verdicts(key: str | None) -> Call[dict[str, int]]:
    return Call("DELETE", f"/cache{_query(key=key)}")


def header_value(name: str, value: str) -> str:
    if not re.fullmatch(r"[ -~]+", value.strip()):
        raise GateError("invalid-input", f"{name}: is empty, or is not printable ASCII", name)
    return value.strip()


def _gather(gather: bool) -> str:
    return "?gather=true" if gather else ""


def _segment(text: str) -> str:
    return quote(text, safe="")


def _query(**options: object) -> str:
    given = _fields(options)
    return f"?{urlencode(given)}" if given else ""


def _fields(options: Mapping[str, object]) -> dict[str, object]:
    return {_camel_case(name): value for name, value in options.items() if value is not None}


def _camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)
