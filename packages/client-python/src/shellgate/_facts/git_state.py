import os
import posixpath
import re
import subprocess
from collections.abc import Mapping

from ..types import GitState
from .rules import LIMITS, is_a
from .sharing import Sharing
from .workspace import Workspace

MOST_COMPARED = 4
SUBMODULE_MODE = "160000"
PASSED_VARIABLES = (
    "PATH",
    "HOME",
    "SYSTEMROOT",
    "XDG_CONFIG_HOME",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "GIT_CONFIG_NOSYSTEM",
)


class Git:
    """Runs git so that it starts nothing which the repository configures."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._settings = {"core.fsmonitor": "false", "core.hooksPath": os.devnull, "protocol.allow": "never"}
        for name in self("config", "--list", "--name-only", "-z"):
            if name.startswith("filter."):
                self._settings[name] = "false" if name.endswith(".required") else ""

    def __call__(self, *args: str) -> list[str]:
        env = {name: os.environ[name] for name in PASSED_VARIABLES if name in os.environ}
        # An empty list allows no transport, whatever the repository says, so a partial clone cannot start a fetch.
        env |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_ALLOW_PROTOCOL": "", "GIT_CONFIG_COUNT": str(len(self._settings))}
        for index, (key, value) in enumerate(self._settings.items()):
            env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        command = ["git", "-C", self._root, f"--work-tree={self._root}", *args]
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=5, check=True)
        return [line for line in os.fsdecode(done.stdout).split("\0") if line]

    def committed_text(self, name: str) -> str:
        try:
            return "".join(self("cat-file", "blob", f"HEAD:{name}")).encode(errors="replace").decode()
        except subprocess.SubprocessError:
            return ""


def git_state_of(workspace: Workspace, sharing: Sharing, files: Mapping[str, str]) -> GitState | None:
    """Nothing unless it can be told whole: a repository above the workspace has files outside it."""
    if not workspace.find(".git"):
        return None
    try:
        git = Git(workspace.root)
        # Looking into a submodule would obey that repository's own settings.
        options = ("--untracked-files=all", "--ignored=matching", "--ignore-submodules=dirty")
        status = [(line[:2], line[3:]) for line in git("status", "--porcelain", "-z", "--no-renames", *options)]
        index = [line.split("\t", 1) for line in git("ls-files", "-z", "--stage", "-v")]
    except (OSError, subprocess.SubprocessError):
        return None
    # A deleted file holds nothing more to lose. Git hides edits to a file that is marked "assume unchanged".
    modified = [name for code, name in status if not re.search(r"\?\?|!!| D|D ", code)]
    modified += [name for marks, name in index if marks[0].islower()]
    untracked = [name for code, name in status if code == "??"]
    ignored = [name for code, name in status if code == "!!"]
    ignored += [f"{name}/" for marks, name in index if marks.startswith(SUBMODULE_MODE, 2)]
    for names in (modified, untracked, ignored):
        if len(names) > LIMITS["paths"] or any(is_a(name, "unreportable") for name in names):
            return None

    committed = {}
    for name in [name for name in modified if name in files and is_a(name, "manifest")][:MOST_COMPARED]:
        text = sharing.text_of(name, "", git.committed_text(name))
        if text and len(text.encode()) <= LIMITS["fileBytes"]:
            committed[name] = text
    tracked = _telling([name for _, name in index if not is_a(name, "unreportable")], workspace)
    return GitState(modified=modified, untracked=untracked, ignored=ignored, tracked=tracked, committed=committed)


def _telling(tracked: list[str], workspace: Workspace) -> list[str]:
    """Of the committed files, the gate needs those that were described, and one from each described folder."""
    shown: set[str] = set()
    telling = []
    for name in tracked:
        before, path = len(shown), name
        while path:
            if path in workspace.entries:
                shown.add(path)
            path = posixpath.dirname(path)
        if len(shown) > before:
            telling.append(name)
    return telling
