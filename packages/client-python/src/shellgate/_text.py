"""What the model reads: the tool's definition, and what became of a command."""

from typing import Any

from .errors import GateError
from .types import Execution, RunResult

DESCRIPTION = (
    "Runs a shell command in the workspace and returns its exit code and output. A gate judges each command first: "
    "it may refuse, or wait for a person. If it refuses, follow its suggestion or tell the user; do not work around it."
)

_PATHS = {"type": "array", "items": {"type": "string"}}
INPUT_SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "command": {"type": "string", "description": "The command line"},
        "intent": {"type": "string", "description": "What it is for, in one sentence. An approver reads this"},
        "timeoutSeconds": {"type": "number", "description": "For a slow command: up to 600"},
        "needs": {
            "type": "object",
            "description": "Access beyond the sandbox. Leave it out unless an earlier result asked for it",
            "properties": {
                "network": {"type": "boolean"},
                "read": _PATHS,
                "write": _PATHS,
                "secrets": _PATHS,
                "ports": {"type": "array", "items": {"type": "integer"}},
            },
        },
    },
    "required": ["command"],
}

_ENDINGS = {
    "timed_out": "Stopped: it ran out of time. Raise timeoutSeconds, or start it in the background with &.",
    "output_limit": "Stopped: it wrote too much output.",
    "cancelled": "Stopped: it was cancelled.",
    "failed_to_start": "It could not be started.",
}


def execution_text(execution: Execution, max_output_length: int) -> str:
    status, evaluation, message = execution["status"], execution["evaluation"], execution.get("message")
    if "result" in execution:
        return _result_text(execution["result"], max_output_length)
    if status == "interrupted":
        return f"Interrupted. {message}"
    return _lines(
        f"Not run ({status}). {evaluation['reason'] if status == 'denied' else message}",
        status != "denied" and evaluation["verdict"] == "YELLOW" and f"It needed approval: {evaluation['reason']}",
        evaluation["suggestion"] and f"Suggestion: {evaluation['suggestion']}",
        status == "rejected" and "Do not try to get the same effect another way.",
    )


def failure_text(error: GateError) -> str:
    if error.kind == "idempotency-mismatch":
        return f"Not run ({error.kind}). An earlier tool call had this call's id."
    if error.kind != "unavailable":
        return f"Not run ({error.kind}). {error}"
    return _lines(f"The gate is unavailable. {error}", "Check whether the command took effect before you repeat it.")


def _result_text(result: RunResult, max_length: int) -> str:
    return _lines(
        _ENDINGS.get(result["outcome"], f"Exit code: {result['exitCode']}"),
        result["truncated"] and "The gate cut the output short.",
        "hint" in result and f"Hint: {result['hint']['message']}",
        *(
            f"Warning: {loss['message']} Tell the user, who can undo it."
            for loss in (result["checkpoint"].get("destroyed", []) if "checkpoint" in result else [])
        ),
        *(f"The user can reach this session's port {p['port']} at {p['url']}" for p in result.get("ports", [])),
        result["stdout"] and f"stdout:\n{_shortened(result['stdout'], max_length)}",
        result["stderr"] and f"stderr:\n{_shortened(result['stderr'], max_length)}",
    )


def _shortened(output: str, max_length: int) -> str:
    text = output.removesuffix("\n")
    if len(text) <= max_length:
        return text
    half = max_length // 2
    return _lines(text[:half], f"[{len(text) - 2 * half} characters left out]", text[len(text) - half :])


def _lines(*parts: str | bool | None) -> str:
    return "\n".join(part for part in parts if part and isinstance(part, str))
