import json
import posixpath
import re
from collections import deque
from itertools import product
from typing import NamedTuple

from .rules import JAVASCRIPT_ENDINGS, LIMITS, PROJECT_FILES, PYTHON_ENDINGS, TEXT, is_a
from .sharing import Sharing
from .workspace import Workspace


class Wanted(NamedTuple):
    name: str
    # The text that led to it.
    mentions: str
    # Where it may be started.
    folders: list[str]


class Scripts:
    """The files that the gate named, and those that they lead to, since the gate gets no second chance to ask.

    Nothing is parsed: any word that names a script of the workspace counts.
    """

    def __init__(self, workspace: Workspace, sharing: Sharing, cwd: str) -> None:
        self.files: dict[str, str] = {}
        # The folders in which these may run.
        self.folders: dict[str, None] = {}
        self._workspace, self._sharing, self._cwd = workspace, sharing, cwd
        self._tried: set[str] = set()
        self._scripts: deque[Wanted] = deque()
        self._modules: deque[Wanted] = deque()
        self._bytes_left = LIMITS["textBytes"]

    def gather(self, names: list[str], command: str) -> None:
        taken = [name for name in names if self._take(Wanted(name, command, []))]
        if not taken:
            return
        folders = self._follow(command, self._cwd, [], is_module=False)
        for name in taken:
            self._follow_file(name, folders)
        modules_left = LIMITS["modules"]
        while self._scripts or (self._modules and modules_left > 0):
            modules_left -= not self._scripts
            wanted = (self._scripts or self._modules).popleft()
            if self._take(wanted):
                self._follow_file(wanted.name, wanted.folders)

    def _take(self, wanted: Wanted) -> bool:
        self._tried.add(wanted.name)
        has_room = wanted.name not in self.files and len(self.files) < LIMITS["files"]
        text = self._sharing.text_of(wanted.name, wanted.mentions) if has_room else None
        size = len(json.dumps(text))
        if text is None or size > self._bytes_left or len(text.encode()) > LIMITS["fileBytes"]:
            return False
        self._bytes_left -= size
        self.files[wanted.name] = text
        return True

    def _follow_file(self, name: str, folders: list[str]) -> None:
        text, is_module = self.files[name], is_a(name, "module")
        if is_module:
            text = "\n".join(filter(TEXT["importingLine"].search, text.split("\n")))
        if is_a(name, "module", "script", "bare"):
            self._follow(text, posixpath.dirname(name) or ".", folders, is_module=is_module)

    def _follow(self, text: str, home: str, inherited: list[str], *, is_module: bool) -> list[str]:
        """Gives the folders that the text names, to any of which it may change."""
        tools = [name for tool, names in PROJECT_FILES.items() if not is_module and tool.search(text) for name in names]
        named = inherited

        def places() -> dict[str, None]:
            return dict.fromkeys([home, self._cwd, ".", "src", *named])

        def want(path: str) -> None:
            nonlocal named
            name = self._workspace.find(path)
            if name is None or name in self._tried:
                return
            if self._workspace.is_folder(name):
                named = [*(each for each in named if each != name), name][-LIMITS["searchedFolders"] :]
                for file in tools:
                    want(f"{name}/{file}")
            elif is_a(name, "module", "script", "bare", "applied"):
                self._tried.add(name)
                (self._modules if is_a(name, "module") else self._scripts).append(Wanted(name, text, named))

        for place in places():
            for file in tools:
                want(f"{place}/{file}")
        for word in dict.fromkeys(TEXT["word"].findall(text)):
            path = word.replace("\\", "/")
            if path.startswith("/"):
                want(path)
            for place, spelling in product(places(), _spellings_of(path)):
                if self._workspace.may_hold(place, spelling):
                    want(f"{place}/{spelling}")
        if not is_module:
            self.folders.update(places())
        return named


def _spellings_of(word: str) -> list[str]:
    """A word as a path, as a module of JavaScript, and as one of Python."""
    if re.fullmatch(r"-.*|\d[\d.]*", word):
        return []
    if "/" in word:
        return [word, *(word.removesuffix(".js") + ending for ending in JAVASCRIPT_ENDINGS)]
    module = ("../" if word.startswith("..") else "./") + word.lstrip(".").replace(".", "/")
    return [word, module, *(module + ending for ending in PYTHON_ENDINGS)]
