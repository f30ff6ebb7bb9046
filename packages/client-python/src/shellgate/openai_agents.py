"""A shell tool for the OpenAI Agents SDK."""

from typing import Any, Literal, Unpack

from agents import FunctionTool, RunContextWrapper
from agents.tool_context import ToolContext

from ._shell_base import Answer, ShellOptions
from ._text import INPUT_SCHEMA
from .async_client import AsyncClient
from .errors import GateError
from .shell import AsyncShell
from .types import Execution


def shell_tool(
    client: AsyncClient, *, approvals: Literal["gate", "framework"] = "gate", **options: Unpack[ShellOptions]
) -> FunctionTool:
    """With `approvals="framework"`, YELLOW pauses the run with an interruption."""
    if not isinstance(client, AsyncClient):
        raise TypeError("The Agents SDK runs its tools on asyncio, so this one needs an AsyncClient")
    pauses = approvals == "framework"
    # A paused run may resume with a new tool, which must find the first one's executions.
    if pauses and not options.get("session_id"):
        message = 'session_id: is needed with approvals="framework". Give the conversation\'s id'
        raise GateError("invalid-input", message, "session_id")
    shell = AsyncShell(client, **options)

    async def needs_approval(run: RunContextWrapper[Any], input: dict[str, Any], call_id: str) -> bool:
        return run.is_tool_approved(shell.name, call_id) or await shell.needs_approval(input, call_id)

    async def invoke(call: ToolContext[Any], arguments: str) -> str:
        if pauses and call.is_tool_approved(call.tool_name, call.tool_call_id):
            return await shell.run(call.tool_call_id, arguments, ask=_already_approved, was_previewed=True)
        return await shell.run(call.tool_call_id, arguments)

    return FunctionTool(
        name=shell.name,
        description=shell.description,
        params_json_schema=INPUT_SCHEMA,
        strict_json_schema=False,
        on_invoke_tool=invoke,
        needs_approval=needs_approval if pauses else False,
    )


def _already_approved(_pending: Execution) -> Answer:
    return {"approved": True}
