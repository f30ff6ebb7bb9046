import os
import posixpath
from collections.abc import Callable
from functools import cached_property

from .rules import LABELLED_SECRETS, TEXT, WITHHELD, is_a
from .workspace import Workspace

SHORTEST_SECRET = 6

# Has the last word on a file that would be sent, given its absolute path and its text.
Withhold = Callable[[str, str], bool]


class Sharing:
    """Decides what may leave the machine. It takes no notice of who asks."""

    def __init__(self, workspace: Workspace, withhold: Withhold | None) -> None:
        self._workspace = workspace
        self._withhold = withhold

    def text_of(self, name: str, mentions: str, given: str | None = None) -> str | None:
        """Code and manifests may be sent, and other text only if `mentions` names it.

        Code loses its secrets, and any other file that holds one stays behind.
        """
        if is_a(name, "secret") or not is_a(name, "script", "module", "bare", "manifest", "data"):
            return None
        text = self._workspace.read(name) if given is None else given
        if text is None or TEXT["unsendable"].search(text):
            return None

        # `$` is no part of a name in Python.
        shared = self.without_secrets(text, WITHHELD[1:] if name.endswith(".py") else WITHHELD)
        if not (is_a(name, "script", "module") or (is_a(name, "bare") and text.startswith("#!"))):
            is_wanted = is_a(name, "manifest") or (posixpath.basename(name) in mentions and len(text.split()) > 1)
            if not is_wanted or shared != text or is_a(name, "secretUnlessCode"):
                return None
        return None if self._withhold and self._withhold(f"{self._workspace.root}/{name}", shared) else shared

    def without_secrets(self, text: str, mark: str = WITHHELD) -> str:
        for pattern in LABELLED_SECRETS:
            text = pattern.sub(rf"\g<1>{mark}", text)
        for secret in self._known_secrets:
            text = text.replace(secret, mark)
        return TEXT["longWord"].sub(lambda word: mark if TEXT["random"].search(word[0]) else word[0], text)

    @cached_property
    def _known_secrets(self) -> list[str]:
        """The values of secret variables, in this process and in the workspace's `.env` files."""
        files = [name for name in self._workspace.names_in(".") or [] if is_a(name, "variablesFile")]
        lines = [line for name in files for line in (self._workspace.read(name) or "").splitlines()]
        stored = [found.groups() for line in lines if (found := TEXT["assignment"].search(line))]
        is_secret = TEXT["secretVariable"].search
        values = [value for name, value in os.environ.items() if is_secret(name)]
        values += [value for name, value in stored if is_secret(name) or TEXT["mixedValue"].search(value)]
        return sorted((each for each in values if len(each) >= SHORTEST_SECRET and each[0] != "/"), key=len)[::-1]
