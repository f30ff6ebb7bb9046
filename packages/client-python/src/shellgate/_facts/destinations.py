"""What decides where a push or a cloud tool lands. Settings files in the home folder are never read for a server."""

import os
import re
import subprocess

from ..types import Branches
from .git_state import Git
from .rules import LIMITS, VARIABLES
from .sharing import Sharing
from .workspace import Workspace

BEARS_ON_PUSH = re.compile(
    r"push\.default|remote\.(pushdefault|.+\.(url|pushurl|push|mirror))"
    r"|branch\.(autosetupmerge|.+\.(remote|pushremote|merge))"
)


def branches_of(workspace: Workspace) -> Branches | None:
    try:
        git = Git(workspace.root)
        current = "".join(git("branch", "--show-current")).strip()
        entries = [entry.partition("\n") for entry in git("config", "--list", "-z")]
        lines = git("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/tags", "refs/remotes")
    except (OSError, subprocess.SubprocessError):
        return None
    settings = [
        (key, _without_credentials(value) if key.endswith(("url", "remote", "pushdefault")) else value)
        for key, value in ((key, value if has_value else "true") for key, has_value, value in entries)
        if BEARS_ON_PUSH.fullmatch(key)
    ]
    refs = dict(re.findall(r"(.+) (.*)", "".join(lines)))
    fits = len(refs) + len(settings) <= LIMITS["paths"]
    return Branches(current=current, settings=settings, refs=refs) if fits else None


def inherited_variables(sharing: Sharing) -> dict[str, str] | None:
    """A fixed list. One that is left out counts as not set, so where a value looks like a secret none is told."""
    told = {name: value for name in VARIABLES["told"] if (value := os.environ.get(name))}
    is_safe = all(sharing.without_secrets(value) == value for value in told.values())
    return told | {name: "set" for name in VARIABLES["onlyWhetherSet"] if os.environ.get(name)} if is_safe else None


def _without_credentials(address: str) -> str:
    return re.sub(r"[?#].*", "", re.sub(r"^([\w+.:-]+://)?.*@", r"\1", address, flags=re.DOTALL), flags=re.DOTALL)
