import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, Self, Unpack

import httpx
from httpx_sse import EventSource

from . import _calls, _http
from ._facts.reporter import Folder, Reporter
from ._facts.sharing import Withhold
from .async_client import AsyncClient
from .errors import GateError
from .types import (
    Approval,
    AuditPage,
    AuditQuery,
    CachedVerdict,
    Checkpoint,
    CheckpointDiff,
    Command,
    EvaluateOptions,
    EvaluateRequest,
    Event,
    ExecuteOptions,
    Execution,
    Grant,
    GrantTerm,
    Restored,
    RestoreOptions,
    Session,
    SubmitOptions,
    Verdict,
)


class Client:
    """The gate over HTTP. A denied or rejected command is an answer; a refused call raises `GateError`."""

    def __init__(
        self, url: str, token: str, *, retries: int = 3, workspace: Folder = None, withhold: Withhold | None = None
    ) -> None:
        """`workspace` is the folder whose facts a gate on another machine may be told, and where a request with no
        context runs. By default it is each request's own; with `False`, nothing is read from the disk. `withhold` keeps
        back more files than those that the client takes for secrets.
        """
        self._http = httpx.Client(**_http.connection(url, token))
        self._retries = retries
        self._reporter = Reporter(workspace, withhold)
        self._open_async = partial(AsyncClient, url, token, retries=retries, workspace=workspace, withhold=withhold)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def info(self) -> dict[str, Any]:
        return self._send(_calls.info())

    def evaluate(self, command: Command, **options: Unpack[EvaluateOptions]) -> Verdict:
        return (self._send_with_facts(_calls.evaluate, [{"command": command, **options}]))[0]

    def evaluate_batch(self, requests: Iterable[EvaluateRequest]) -> list[Verdict]:
        answers = self._send_with_facts(_calls.evaluate_batch, requests)
        return [verdict for answer in answers for verdict in answer["verdicts"]]

    def execute(self, command: Command, **options: Unpack[ExecuteOptions]) -> Execution:
        """Returns once the command has ended, is refused, waits for a person, or is under way in the background."""
        execution = self._send(_calls.submit("/execute", {"command": command, **options}))
        # A retry can find its first attempt still running.
        if execution["status"] == "running" and not options.get("background"):
            return self.wait(execution["id"])
        return execution

    def preview(self, command: Command, **options: Unpack[ExecuteOptions]) -> Verdict:
        """The verdict that `execute` would give. It needs a `preview_key`, and runs nothing."""
        return self._send(_calls.preview({"command": command, **options}))

    def request_approval(self, command: Command, **options: Unpack[SubmitOptions]) -> Execution:
        """Asks a person where the verdict is YELLOW, and runs nothing."""
        return (self._send_with_facts(_calls.request_approval, [{"command": command, **options}]))[0]

    def get_execution(self, id: str, *, wait_seconds: float = 0) -> Execution:
        return self._send(_calls.get_execution(id, wait_seconds))

    def wait(self, id: str) -> Execution:
        """Returns when the execution has ended, however long that takes."""
        while True:
            execution = self.get_execution(id, wait_seconds=_calls.POLL_SECONDS)
            if not _http.is_open(execution):
                return execution

    def stream(self, id: str) -> Iterator[Event]:
        """Output so far and from now on; the last event is the final status."""
        with _http.failures_as_unavailable():
            with self._http.stream("GET", _calls.events_path(id)) as response:
                if not response.is_success:
                    response.read()
                    raise _http.refusal(response)
                for message in EventSource(response).iter_sse():
                    if not message.data:
                        continue
                    yield (event := _http.event_of(message))
                    if _http.is_last(event):
                        return
            raise _http.broken_stream()

    def cancel(self, id: str) -> Execution:
        return self._send(_calls.cancel(id))

    def undo(self, id: str, **options: Unpack[RestoreOptions]) -> Restored:
        return self._send(_calls.undo(id, options))

    def create_checkpoint(self, name: str, *, workspace: str | None = None) -> Checkpoint:
        return self._send(_calls.create_checkpoint(name, workspace))

    def list_checkpoints(
        self, *, workspace: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> list[Checkpoint]:
        return self._send(_calls.list_checkpoints(workspace, limit, cursor))

    def diff_checkpoint(self, id: str) -> CheckpointDiff:
        return self._send(_calls.diff_checkpoint(id))

    def purge_checkpoints(self, *, workspace: str | None = None) -> int:
        return (self._send(_calls.purge_checkpoints(workspace)))["purged"]

    def restore_checkpoint(self, id: str, **options: Unpack[RestoreOptions]) -> Restored:
        return self._send(_calls.restore_checkpoint(id, options))

    def list_sessions(self) -> list[Session]:
        return self._send(_calls.list_sessions())

    def terminate_session(self, id: str, *, caller: str | None = None) -> None:
        self._send(_calls.terminate_session(id, caller))

    def resume_session(self, id: str, *, caller: str | None = None) -> None:
        self._send(_calls.resume_session(id, caller))

    def list_approvals(
        self, view: Literal["pending", "history"] = "pending", *, limit: int | None = None, cursor: str | None = None
    ) -> list[Approval]:
        return self._send(_calls.list_approvals(view, limit, cursor))

    def get_approval(self, id: str) -> Approval:
        return self._send(_calls.get_approval(id))

    def approve(self, id: str, *, comment: str | None = None, grant: GrantTerm | None = None) -> Execution:
        return self._send(_calls.decide(id, "approve", comment, grant))

    def reject(self, id: str, *, comment: str | None = None) -> Execution:
        return self._send(_calls.decide(id, "reject", comment))

    def list_grants(self) -> list[Grant]:
        return self._send(_calls.list_grants())

    def revoke_grant(self, id: str) -> None:
        self._send(_calls.revoke_grant(id))

    def search_audit(self, **query: Unpack[AuditQuery]) -> AuditPage:
        return self._send(_calls.search_audit(query))

    def list_cached_verdicts(self) -> list[CachedVerdict]:
        return self._send(_calls.list_cached_verdicts())

    def drop_cached_verdicts(self, key: str | None = None) -> int:
        return (self._send(_calls.drop_cached_verdicts(key)))["dropped"]

    def _send_with_facts(
        self, call: Callable[[_calls.Requests, bool], _calls.Call[_calls.Result]], given: Iterable[Mapping[str, Any]]
    ) -> list[_calls.Result]:
        requests = self._reporter.placed(given)
        try:
            return [self._send(call(requests, self._reporter.can_gather(requests)))]
        except GateError as refusal:
            parts = self._reporter.informed(requests, refusal)
        return [self._send(call(part, False)) for part in parts]

    def _send(self, call: _calls.Call[_calls.Result]) -> _calls.Result:
        attempt = 0
        while True:
            try:
                with _http.failures_as_unavailable():
                    response = self._http.request(call.method, call.path, content=call.content, headers=call.headers)
                    return _http.result_of(call, response)
            except GateError as error:
                time.sleep(_http.pause_before_retry(call, error, attempt, self._retries))
                attempt += 1
