"""What the sync and async shells share."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NotRequired, TypedDict
from uuid import uuid4

from ._text import DESCRIPTION, execution_text
from .errors import GateError
from .types import Context, ExecuteOptions, Execution


class Answer(TypedDict):
    approved: bool
    comment: NotRequired[str | None]


# Gets a person's answer through the application's own screen.
Ask = Callable[[Execution], Answer]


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
        return {
            "intent": input.get("intent"),
            "timeout_seconds": input.get("timeoutSeconds"),
            "needs": input.get("needs"),
            "session_id": session_id,
            "context": self._options.get("context"),
            "idempotency_key": hashlib.sha256(identity.encode()).hexdigest(),
            # The execution's id comes back at once, so an interrupted caller can stop the command.
            "background": True,
        }

    def _answer(self, execution: Execution, ask: Ask | None) -> Answer | None:
        if execution["status"] != "pending":
            return None
        if ask:
            return ask(execution)
        if on_pending := self._options.get("on_pending"):
            on_pending(execution)
        return None

    def _text(self, execution: Execution) -> str:
        return execution_text(execution, self._options.get("max_output_length", 30_000))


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
