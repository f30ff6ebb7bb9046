"""What every framework's tool is made of: a model's call goes in, and text for the model comes out."""

import asyncio
import inspect
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Unpack

from ._http import is_open
from ._shell_base import (
    Arguments,
    Ask,
    AsyncAsk,
    ShellBase,
    ShellOptions,
    deciding,
    is_ours_to_decide,
    is_pause,
    is_undecided,
    parsed,
    waiting,
)
from ._text import failure_text
from .async_client import AsyncClient
from .client import Client
from .errors import GateError
from .types import ExecuteOptions, Execution


class Shell(ShellBase):
    def __init__(self, client: Client, **options: Unpack[ShellOptions]) -> None:
        super().__init__(options)
        self._client = client

    def run(
        self, call_id: str | None, arguments: Arguments, *, conversation: str | None = None, ask: Ask | None = None
    ) -> str:
        """Without `ask`, YELLOW waits for the gate's approvers."""
        try:
            input = parsed(arguments)
            execution = self._client.execute(input.get("command", ""), **self._request(call_id, input, conversation))
            return self._text(self._settle(execution, ask) if is_open(execution) else execution)
        except GateError as error:
            return failure_text(error)

    async def arun(
        self, call_id: str | None, arguments: Arguments, *, conversation: str | None = None, ask: AsyncAsk | None = None
    ) -> str:
        """`run` in a thread could not be cancelled, so this opens an async connection."""
        async with self._client._open_async() as client:
            shell = AsyncShell(client, **self._options)
            return await shell.run(call_id, arguments, conversation=conversation or self._own_session, ask=ask)

    def _settle(self, execution: Execution, ask: Ask | None) -> Execution:
        client, id = self._client, execution["id"]
        try:
            if ask and is_ours_to_decide(execution):
                answer = ask(execution)
                decide = client.approve if answer.get("approved") is True else client.reject
                with deciding():
                    decide(id, comment=answer.get("comment"))
            elif is_undecided(execution):
                self._announce(execution)
            with waiting():
                return client.wait(id)
        except BaseException as error:
            if not is_pause(error):
                with suppress(GateError):
                    client.cancel(id)
            raise


class AsyncShell(ShellBase):
    def __init__(self, client: AsyncClient, **options: Unpack[ShellOptions]) -> None:
        super().__init__(options)
        self._client = client

    async def run(
        self,
        call_id: str | None,
        arguments: Arguments,
        *,
        conversation: str | None = None,
        ask: AsyncAsk | None = None,
        was_previewed: bool = False,
    ) -> str:
        """As `Shell.run`. Cancelling the task withdraws the request, or stops the command.

        With `was_previewed`, `ask` gives the answer to a question that `needs_approval` caused.
        """
        try:
            input = parsed(arguments)
            request = self._request(call_id, input, conversation)
            if was_previewed:
                request["preview_key"] = request["idempotency_key"]
            execution = await self._submit(input.get("command", ""), request)
            return self._text(await self._settle(execution, ask) if is_open(execution) else execution)
        except GateError as error:
            return failure_text(error)

    async def needs_approval(self, input: Mapping[str, Any], call_id: str | None = None) -> bool:
        """For frameworks that pause before a tool runs. The gate binds the approval to what it judges now."""
        request = self._request(call_id, input, None)
        request["preview_key"] = request["idempotency_key"]
        try:
            return (await self._client.preview(input.get("command", ""), **request))["verdict"] == "YELLOW"
        except GateError:
            # Nobody has approved the call, so `run` reports the fault or leaves YELLOW to the gate's approvers.
            return False

    async def _submit(self, command: str, request: ExecuteOptions) -> Execution:
        submission = asyncio.ensure_future(self._client.execute(command, **request))
        try:
            return await asyncio.shield(submission)
        except asyncio.CancelledError:
            # The gate may have the command already, and only its answer says what to cancel.
            with suppress(GateError):
                await self._client.cancel((await submission)["id"])
            raise

    async def _settle(self, execution: Execution, ask: AsyncAsk | None) -> Execution:
        client, id = self._client, execution["id"]
        try:
            if ask and is_ours_to_decide(execution):
                answer = await _resolved(ask(execution))
                decide = client.approve if answer.get("approved") is True else client.reject
                with deciding():
                    await decide(id, comment=answer.get("comment"))
            elif is_undecided(execution):
                await _resolved(self._announce(execution))
            with waiting():
                return await client.wait(id)
        except (Exception, asyncio.CancelledError) as error:
            if not is_pause(error):
                with suppress(GateError):
                    await client.cancel(id)
            raise


async def _resolved(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value
