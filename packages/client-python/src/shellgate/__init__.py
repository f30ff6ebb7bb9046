"""The client for a shellgate service. Every judgement is the service's."""

from ._shell_base import Answer
from .async_client import AsyncClient
from .client import Client
from .errors import GateError
from .shell import AsyncShell, Shell
from .types import Execution, RunResult, Verdict

__all__ = ["Answer", "AsyncClient", "AsyncShell", "Client", "Execution", "GateError", "RunResult", "Shell", "Verdict"]
