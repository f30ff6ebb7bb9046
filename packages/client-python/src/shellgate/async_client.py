import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from typing import Any, Literal, Self, Unpack

import httpx
from httpx_sse import EventSource

from . import _calls, _http
from ._facts.reporter import Folder, Reporter
from ._facts.sharing import Withhold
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


class AsyncClient:
    """`Client` for asyncio."""

    def __init__(
        self, url: str, token: str, *, retries: int = 3, workspace: Folder = None, withhold: Withhold | None = None
    ) -> None:
        self._http = httpx.AsyncClient(**_http.connection(url, token))
        self._retries = retries
        self._reporter = Reporter(workspace, withhold)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def info(self) -> dict[str, Any]:
        return await self._send(_calls.info())

    async def evaluate(self, command: Command, **options: Unpack[EvaluateOptions]) -> Verdict:
        return (await self._send_with_facts(_calls.evaluate, [{"command": command, **options}]))[0]

    async def evaluate_batch(self, requests: Iterable[EvaluateRequest]) -> list[Verdict]:
        answers = await self._send_with_facts(_calls.evaluate_batch, requests)
        return [verdict for answer in answers for verdict in answer["verdicts"]]

    async def execute(self, command: Command, **options: Unpack[ExecuteOptions]) -> Execution:
        execution = await self._send(_calls.submit("/execute", {"command": command, **options}))
        # A retry can find its first attempt still running.
        if execution["status"] == "running" and not options.get("background"):
            return await self.wait(execution["id"])
        return execution

    async def preview(self, command: Command, **options: Unpack[ExecuteOptions]) -> Verdict:
        return await self._send(_calls.preview({"command": command, **options}))

    async def request_approval(self, command: Command, **options: Unpack[SubmitOptions]) -> Execution:
        return (await self._send_with_facts(_calls.request_approval, [{"command": command, **options}]))[0]

    async def get_execution(self, id: str, *, wait_seconds: float = 0) -> Execution:
        return await self._send(_calls.get_execution(id, wait_seconds))

    async def wait(self, id: str) -> Execution:
        while True:
            execution = await self.get_execution(id, wait_seconds=_calls.POLL_SECONDS)
            if not _http.is_open(execution):
                return execution

    async def stream(self, id: str) -> AsyncIterator[Event]:
        with _http.failures_as_unavailable():
            async with self._http.stream("GET", _calls.events_path(id)) as response:
                if not response.is_success:
                    await response.aread()
                    raise _http.refusal(response)
                async for message in EventSource(response).aiter_sse():
                    if not message.data:
                        continue
                    yield (event := _http.event_of(message))
                    if _http.is_last(event):
                        return
            raise _http.broken_stream()

    async def cancel(self, id: str) -> Execution:
        return await self._send(_calls.cancel(id))

    async def undo(self, id: str, **options: Unpack[RestoreOptions]) -> Restored:
        return await self._send(_calls.undo(id, options))

    async def create_checkpoint(self, name: str, *, workspace: str | None = None) -> Checkpoint:
        return await self._send(_calls.create_checkpoint(name, workspace))

    async def list_checkpoints(
        self, *, workspace: str | None = None, limit: int | None = None, cursor: str | None = None
    ) -> list[Checkpoint]:
        return await self._send(_calls.list_checkpoints(workspace, limit, cursor))

    async def diff_checkpoint(self, id: str) -> CheckpointDiff:
        return await self._send(_calls.diff_checkpoint(id))

    async def purge_checkpoints(self, *, workspace: str | None = None) -> int:
        return (await self._send(_calls.purge_checkpoints(workspace)))["purged"]

    async def restore_checkpoint(self, id: str, **options: Unpack[RestoreOptions]) -> Restored:
        return await self._send(_calls.restore_checkpoint(id, options))

    async def list_sessions(self) -> list[Session]:
        return await self._send(_calls.list_sessions())

    async def terminate_session(self, id: str, *, caller: str | None = None) -> None:
        await self._send(_calls.terminate_session(id, caller))

    async def resume_session(self, id: str, *, caller: str | None = None) -> None:
        await self._send(_calls.resume_session(id, caller))

    async def list_approvals(
        self, view: Literal["pending", "history"] = "pending", *, limit: int | None = None, cursor: str | None = None
    ) -> list[Approval]:
        return await self._send(_calls.list_approvals(view, limit, cursor))

    async def get_approval(self, id: str) -> Approval:
        return await self._send(_calls.get_approval(id))

    async def approve(self, id: str, *, comment: str | None = None, grant: GrantTerm | None = None) -> Execution:
        return await self._send(_calls.decide(id, "approve", comment, grant))

    async def reject(self, id: str, *, comment: str | None = None) -> Execution:
        return await self._send(_calls.decide(id, "reject", comment))

    async def list_grants(self) -> list[Grant]:
        return await self._send(_calls.list_grants())

    async def revoke_grant(self, id: str) -> None:
        await self._send(_calls.revoke_grant(id))

    async def search_audit(self, **query: Unpack[AuditQuery]) -> AuditPage:
        return await self._send(_calls.search_audit(query))

    async def list_cached_verdicts(self) -> list[CachedVerdict]:
        return await self._send(_calls.list_cached_verdicts())

    async def drop_cached_verdicts(self, key: str | None = None) -> int:
        return (await self._send(_calls.drop_cached_verdicts(key)))["dropped"]

    async def _send_with_facts(
        self, call: Callable[[_calls.Requests, bool], _calls.Call[_calls.Result]], given: Iterable[Mapping[str, Any]]
    ) -> list[_calls.Result]:
        requests = self._reporter.placed(given)
        try:
            return [await self._send(call(requests, self._reporter.can_gather(requests)))]
        except GateError as refusal:
            parts = await asyncio.to_thread(self._reporter.informed, requests, refusal)
        return [await self._send(call(part, False)) for part in parts]

    async def _send(self, call: _calls.Call[_calls.Result]) -> _calls.Result:
        attempt = 0
        while True:
            try:
                with _http.failures_as_unavailable():
                    response = await self._http.request(
                        call.method, call.path, content=call.content, headers=call.headers
                    )
                    return _http.result_of(call, response)
            except GateError as error:
                await asyncio.sleep(_http.pause_before_retry(call, error, attempt, self._retries))
                attempt += 1
