"""The API's JSON, with its own field names. Options that Python code passes are in snake case."""

from typing import Any, Literal, NotRequired, TypedDict

Command = str | list[str]
Status = Literal[
    "pending", "running", "completed", "approved", "denied", "rejected", "expired", "stale", "cancelled", "interrupted"
]
GrantTerm = Literal["session", "always"] | dict[Literal["minutes"], float]


class Context(TypedDict, total=False):
    os: Literal["linux", "darwin", "win32"]
    shell: Literal["bash", "sh", "zsh", "powershell", "cmd"]
    cwd: str
    workspace: str
    home: str


class Needs(TypedDict, total=False):
    network: bool
    read: list[str]
    write: list[str]
    secrets: list[str]
    ports: list[int]


class Branches(TypedDict):
    current: str
    settings: list[tuple[str, str]]
    refs: dict[str, str]


class GitState(TypedDict, total=False):
    branch: str
    modified: list[str]
    untracked: list[str]
    ignored: list[str]
    tracked: list[str]
    committed: dict[str, str]


PathEntry = Literal["file", "directory", "listed", "missing"] | dict[Literal["link"], str]


class CommandOptions(TypedDict, total=False):
    intent: str | None
    session_id: str | None
    context: Context | None
    env: dict[str, str] | None


class EvaluateOptions(CommandOptions, total=False):
    files: dict[str, str] | None
    git: GitState | None
    entries: dict[str, PathEntry] | None
    branches: Branches | None
    inherited: dict[str, str] | None
    destinations: list[dict[str, str]] | None


class EvaluateRequest(EvaluateOptions):
    command: Command


class SubmitOptions(EvaluateOptions, total=False):
    idempotency_key: str | None


class ExecuteOptions(CommandOptions, total=False):
    idempotency_key: str | None
    stdin: str | None
    timeout_seconds: float | None
    background: bool
    needs: Needs | None
    preview_key: str | None


class Verdict(TypedDict):
    id: str
    verdict: Literal["GREEN", "YELLOW", "RED"]
    code: str
    reason: str
    suggestion: str | None
    tier: Literal["static", "llm", "cache", "fallback"]
    unseenCode: bool
    contained: NotRequired[bool]
    findings: list[dict[str, Any]]
    effects: list[dict[str, Any]]
    missing: NotRequired[dict[str, Any]]
    reported: NotRequired[dict[str, Any]]


class Hint(TypedDict):
    message: str
    needs: NotRequired[Needs]


class FileChange(TypedDict):
    path: str
    change: Literal["added", "modified", "deleted"]


class Destruction(TypedDict):
    kind: Literal["database", "uncommitted", "repository"]
    message: str
    paths: list[str]


class ChangeSummary(TypedDict):
    changes: list[FileChange]
    git: NotRequired[list[FileChange]]
    total: NotRequired[int]
    notCovered: list[str]


class RunCheckpoint(ChangeSummary):
    id: str
    unsure: NotRequired[list[str]]
    destroyed: NotRequired[list[Destruction]]


class Undo(TypedDict):
    by: str
    at: str
    total: int
    checkpointId: str


class PublishedPort(TypedDict):
    port: int
    hostPort: int
    url: str


class RunResult(TypedDict):
    outcome: Literal["exited", "timed_out", "output_limit", "cancelled", "failed_to_start"]
    exitCode: int | None
    stdout: str
    stderr: str
    stdoutBytes: int
    stderrBytes: int
    truncated: bool
    durationMs: float
    confined: bool
    ports: NotRequired[list[PublishedPort]]
    hint: NotRequired[Hint]
    checkpoint: NotRequired[RunCheckpoint]


class Decision(TypedDict):
    approved: bool
    by: str
    at: str
    comment: NotRequired[str]


class Execution(TypedDict):
    id: str
    status: Status
    message: NotRequired[str]
    evaluation: Verdict
    createdAt: str
    expiresAt: NotRequired[str]
    decision: NotRequired[Decision]
    result: NotRequired[RunResult]
    undone: NotRequired[Undo]


class Approval(Execution):
    """The main fields of what an approver is shown."""

    command: Command
    commandText: str
    intent: NotRequired[str]
    caller: str
    sessionId: NotRequired[str]
    url: NotRequired[str]
    identical: NotRequired[int]


class OutputEvent(TypedDict):
    type: Literal["output"]
    stream: Literal["stdout", "stderr"]
    text: str


class StatusEvent(TypedDict):
    type: Literal["status"]
    execution: Execution


Event = OutputEvent | StatusEvent


class Checkpoint(TypedDict):
    id: str
    workspace: str
    kind: Literal["run", "background", "named", "undo"]
    name: NotRequired[str]
    createdAt: str
    caller: NotRequired[str]
    session: NotRequired[str]
    execution: NotRequired[str]
    command: NotRequired[str]
    open: NotRequired[bool]
    total: NotRequired[int]
    notCovered: list[str]
    destroyed: NotRequired[list[Destruction]]
    undone: NotRequired[Undo]


class FileDiff(FileChange):
    patch: NotRequired[str]
    omitted: NotRequired[Literal["secret", "binary", "too large"]]


class CheckpointDiff(TypedDict):
    files: list[FileDiff]
    git: NotRequired[list[FileChange]]
    total: NotRequired[int]


class RestoreOptions(TypedDict, total=False):
    force: bool
    confirm: bool
    keep: list[str]
    since: bool


class Restored(ChangeSummary):
    checkpointId: str


class Grant(TypedDict):
    id: str
    caller: str
    sessionId: NotRequired[str]
    covers: list[str]
    by: str
    execution: NotRequired[str]
    command: NotRequired[str]
    workspace: NotRequired[str]
    expiresAt: NotRequired[str]


class Session(TypedDict):
    id: str
    caller: str
    cwd: NotRequired[str]
    lastUsedAt: str
    paused: bool


class CachedVerdict(TypedDict):
    key: str
    command: str
    verdict: Literal["GREEN", "YELLOW", "RED"]
    reason: str
    suggestion: str | None
    model: str
    workspace: NotRequired[str]
    expiresAt: NotRequired[str]


class AuditQuery(TypedDict, total=False):
    since: str | None
    until: str | None
    type: str | None
    verdict: str | None
    code: str | None
    caller: str | None
    session: str | None
    id: str | None
    grep: str | None
    limit: int | None
    cursor: str | None


class AuditPage(TypedDict):
    records: list[dict[str, Any]]
    next: str | None
    unreachable: NotRequired[list[str]]
