import os
import posixpath
import stat
from typing import Self

from ..types import PathEntry
from .rules import LIMITS, is_a

MOST_LINKS = 40
READ_PLAINLY = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


def name_below(folder: str, path: str) -> str | None:
    """The name of a path below a folder, with forward slashes, or nothing if it lies elsewhere."""
    whole = os.path.normpath(os.path.join(folder, path))
    if whole == folder:
        return "."
    prefix = os.path.join(folder, "")
    return whole.removeprefix(prefix).replace(os.sep, "/") if whole.startswith(prefix) else None


class Workspace:
    """The only way in which a client looks at its disk. It never leaves the folder, by `..` or through a link."""

    def __init__(self, root: str) -> None:
        self.root = root
        # All that was described.
        self.entries: dict[str, PathEntry] = {}
        self._seen: dict[str, PathEntry | None] = {}
        self._spellings: dict[str, set[str]] = {}

    @classmethod
    def open(cls, folder: str) -> Self | None:
        """A home folder is full of secrets, so neither it nor a folder above it is ever a workspace."""
        if not (os.path.isabs(folder) and os.path.isdir(folder)):
            return None
        root = os.path.realpath(folder)
        holds_home = name_below(root, os.path.realpath(os.path.expanduser("~"))) is not None
        return None if holds_home or root == os.path.dirname(root) else cls(root)

    def describe(self, path: str, links_left: int = MOST_LINKS) -> str | None:
        """Notes what is at a path and on the way to it. Gives the name that it leads to, if that is inside."""
        name = name_below(self.root, path)
        if name is None or name == ".":
            return name
        steps = name.split("/")
        for depth in range(1, len(steps) + 1):
            entry = self._note("/".join(steps[:depth]))
            if entry is None or entry == "missing":
                return None
            if isinstance(entry, dict):
                target = os.path.join(entry["link"], *steps[depth:])
                return self.describe(target, links_left - 1) if links_left > 0 else None
        return name

    def find(self, path: str) -> str | None:
        """As `describe`, but a guess that leads nowhere leaves no note."""
        name = name_below(self.root, path)
        if name is None or len(self._seen) >= LIMITS["lookups"] or self._look(name) in (None, "missing"):
            return None
        return self.describe(name)

    def may_hold(self, folder: str, path: str) -> bool:
        """Rules out most guesses without asking the disk."""
        if folder not in self._spellings:
            self._spellings[folder] = {name.lower() for name in (".", "..", *(self.names_in(folder) or []))}
        return path.removeprefix("./").lstrip("/").partition("/")[0].lower() in self._spellings[folder]

    def is_folder(self, name: str) -> bool:
        return name == "." or self._look(name) == "directory"

    def names_in(self, folder: str) -> list[str] | None:
        try:
            return sorted(os.listdir(os.path.join(self.root, folder)))
        except OSError:
            return None

    def list_folder(self, folder: str) -> list[str]:
        """Describes all that is in a described folder, if there is room. Gives the folders in it."""
        inside = self.names_in(folder)
        if inside is None or len(self.entries) + 2 * len(inside) > LIMITS["entries"]:
            return []
        names = [posixpath.normpath(posixpath.join(folder, name)) for name in inside]
        if all(self._note(name) is not None for name in names):
            self.entries[folder] = "listed"
        return [name for name in names if name in self.entries and self.is_folder(name)]

    def read(self, name: str) -> str | None:
        """The text of a plain file. One with a second hard link may also lie outside the workspace."""
        path = os.path.normpath(os.path.join(self.root, name))
        try:
            with open(path, "rb", opener=lambda each, _: os.open(each, READ_PLAINLY)) as file:
                stats = os.fstat(file.fileno())
                is_ours = os.path.realpath(path) == path and os.lstat(path).st_ino == stats.st_ino
                is_plain = stat.S_ISREG(stats.st_mode) and stats.st_nlink == 1 and stats.st_size <= LIMITS["fileBytes"]
                return file.read().decode(errors="replace") if is_ours and is_plain else None
        except OSError:
            return None

    def _note(self, name: str) -> PathEntry | None:
        if name in self.entries:
            return self.entries[name]
        if len(self.entries) >= LIMITS["entries"] or is_a(name, "unreportable") or (entry := self._look(name)) is None:
            return None
        self.entries[name] = entry
        # The gate has to know of a repository inside this one, whose state it is not told.
        if entry == "directory" and self._look(f"{name}/.git") != "missing":
            self.entries[f"{name}/.git"] = "directory"
        return entry

    def _look(self, name: str) -> PathEntry | None:
        if name not in self._seen:
            self._seen[name] = self._entry_on_disk(os.path.join(self.root, name))
        return self._seen[name]

    def _entry_on_disk(self, path: str) -> PathEntry | None:
        try:
            mode = os.lstat(path).st_mode
        except (FileNotFoundError, NotADirectoryError):
            return "missing"
        except (OSError, ValueError):
            return None
        if not stat.S_ISLNK(mode):
            return "directory" if stat.S_ISDIR(mode) else "file"
        target = os.path.realpath(path)
        return {"link": name_below(self.root, target) or target}
