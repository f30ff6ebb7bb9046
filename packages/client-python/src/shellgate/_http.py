"""How to reach the service and read its answers, with no I/O."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import httpx
from httpx_sse import ServerSentEvent

from ._calls import Call, Result, header_value
from .errors import GateError
from .types import Event, Execution

FIRST_PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 5.0
# A command may run for ten minutes. A longer silence is a dead connection.
TIMEOUT = httpx.Timeout(30, read=660)
# Each waiting call holds a connection, and must not keep a decision or a cancel from getting one.
LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)


def connection(url: str, token: str) -> dict[str, Any]:
    if not _is_address(url):
        raise GateError("invalid-input", "url: must be an http or https address", "url")
    headers = {"authorization": f"Bearer {header_value('token', token)}", "content-type": "application/json"}
    # As in the TypeScript client, proxy variables are ignored: a proxy would see the token.
    settings = {"trust_env": False, "verify": httpx.create_ssl_context()}
    return {"base_url": url, "headers": headers, "timeout": TIMEOUT, "limits": LIMITS, **settings}


@contextmanager
def failures_as_unavailable() -> Iterator[None]:
    try:
        yield
    except (httpx.HTTPError, json.JSONDecodeError) as error:
        raise GateError("unavailable", f"No answer from shellgate: {error}") from error


def result_of(call: Call[Result], response: httpx.Response) -> Result:
    # A submission that did not run comes back as an execution with status 403 or 409, which is an answer.
    is_execution = "idempotency-key" in call.headers and "location" in response.headers
    if not (response.is_success or (is_execution and response.status_code in (403, 409))):
        raise refusal(response)
    return cast(Result, None if response.status_code == 204 else response.json())


def refusal(response: httpx.Response) -> GateError:
    if response.headers.get("content-type", "").startswith("application/problem+json"):
        return _problem(response.json())
    return GateError("unavailable", f"Something other than shellgate answered, with status {response.status_code}")


def pause_before_retry(call: Call[Result], error: GateError, attempt: int, retries: int) -> float:
    """Raises the error if there is to be no retry."""
    if not call.repeatable or error.kind != "unavailable" or attempt >= retries:
        raise error
    return min(max(error.retry_after_seconds or 0, FIRST_PAUSE_SECONDS * 2.0**attempt), LONGEST_PAUSE_SECONDS)


def event_of(message: ServerSentEvent) -> Event:
    if message.event == "error":
        raise _problem(message.json())
    return cast(Event, message.json())


def is_open(execution: Execution) -> bool:
    return execution["status"] in ("pending", "running")


def is_last(event: Event) -> bool:
    return event["type"] == "status" and not is_open(event["execution"])


def broken_stream() -> GateError:
    return GateError("unavailable", "The event stream stopped before the execution ended")


def _is_address(url: str) -> bool:
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return address.scheme in ("http", "https") and address.host != ""


def _problem(problem: dict[str, Any]) -> GateError:
    kind = "unavailable" if problem.get("status", 500) >= 500 else problem.get("code", "unavailable")
    detail = problem.get("detail", "The request was refused")
    return GateError(kind, detail, problem.get("field"), problem.get("retryAfterSeconds"), problem.get("missing"))
