"""What the sync and async shells share."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NotRequired, TypedDict, cast
from uuid import uuid4

from ._text import DESCRIPTION, execution_text
from .errors import GateError
from .types import Context, ExecuteOptions, Execution, Needs


class Answer(TypedDict):
    approved: bool
    comment: NotRequired[str | None]


# A tool call's input, as an object or as JSON.
Arguments = Mapping[str, Any] | str
# Gets a person's answer through the application's own screen.
Ask = Callable[[Execution], Answer]
AsyncAsk = Callable[[Execution], Answer | Awaitable[Answer]]


class ShellOptions(TypedDict, total=False):
    name: str
    description: str
    session_id: str
    context: Context
    max_output_length: int
    on_pending: Callable[[Execution], object]


class ShellBase:
    def __init__(self, options: ShellOptions) -> None:
        self.name = options.get("name", "shell")
        self.description = options.get("description", DESCRIPTION)
        self._options = options
        self._own_session = str(uuid4())

    def _request(self, call_id: str | None, input: Mapping[str, Any], conversation: str | None) -> ExecuteOptions:
        session_id = self._options.get("session_id") or conversation or self._own_session
        # A repeated call finds its first execution, so nobody is notified twice and nothing runs twice.
        identity = json.dumps([call_id or str(uuid4()), session_id, input.get("command")])
        needs = input.get("needs")
        return {
            "intent": input.get("intent"),
            "timeout_seconds": input.get("timeoutSeconds"),
            # Models write null for a field that they leave out.
            "needs": cast(Needs, {k: v for k, v in needs.items() if v is not None})
            if isinstance(needs, dict)
            else needs,
            "session_id": session_id,
            "context": self._options.get("context"),
            "idempotency_key": hashlib.sha256(identity.encode()).hexdigest(),
            # The execution's id comes back at once, so an interrupted caller can stop the command.
            "background": True,
        }

    def _announce(self, pending: Execution) -> object:
        on_pending = self._options.get("on_pending")
        return on_pending(pending) if on_pending else None

    def _text(self, execution: Execution) -> str:
        return execution_text(execution, self._options.get("max_output_length", 30_000))


def parsed(arguments: Arguments) -> Mapping[str, Any]:
    with suppress(json.JSONDecodeError):
        input = json.loads(arguments) if isinstance(arguments, str) else arguments
        if isinstance(input, Mapping):
            return input
    raise GateError("invalid-input", "arguments: are not a JSON object", "arguments")


def is_undecided(execution: Execution) -> bool:
    return execution["status"] == "pending" and "decision" not in execution


def is_ours_to_decide(execution: Execution) -> bool:
    """Where the policy names approvers, they decide."""
    return is_undecided(execution) and not any("approvers" in each for each in execution["evaluation"]["findings"])


def is_pause(error: BaseException) -> bool:
    """LangGraph pauses by raising, and will come back to the execution."""
    return any(kind.__name__ == "GraphBubbleUp" for kind in type(error).__mro__)


@contextmanager
def waiting() -> Iterator[None]:
    """The gate has the command, so a refused wait must not read as "not run"."""
    try:
        yield
    except GateError as error:
        raise GateError("unavailable", error.message) from error


@contextmanager
def deciding() -> Iterator[None]:
    try:
        yield
    except GateError as error:
        if error.kind == "forbidden":
            message = "The application needs a self-approve token to decide on its own commands"
            raise GateError("forbidden", message) from error
        # After a conflict, the execution tells who was quicker.
        if error.kind != "conflict":
            raise
