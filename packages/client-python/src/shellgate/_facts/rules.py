"""rules.json is a copy of the TypeScript client's, and a test keeps the two the same."""

import json
import re
from importlib.resources import files

_RULES = json.loads(files(__package__).joinpath("rules.json").read_text("utf-8"))


def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.ASCII)


# Stands where a secret did. A shell reads it as a value that is not known.
WITHHELD = "$WITHHELD"
LIMITS: dict[str, int] = _RULES["limits"]
VARIABLES: dict[str, list[str]] = _RULES["variables"]
PYTHON_ENDINGS: list[str] = _RULES["pythonEndings"]
JAVASCRIPT_ENDINGS: list[str] = _RULES["javascriptEndings"]
PATHS = {name: _compiled(source) for name, source in _RULES["paths"].items()}
TEXT = {name: _compiled(source) for name, source in _RULES["text"].items()}
# In each, the one group is the label, and the rest of the match is the secret.
LABELLED_SECRETS = [_compiled(source) for source in _RULES["labelledSecrets"]]
# The files that a tool reads without being told their names.
PROJECT_FILES: dict[re.Pattern[str], list[str]] = {
    _compiled(tool): names for tool, names in _RULES["projectFiles"].items()
}


def is_a(name: str, *kinds: str) -> bool:
    return any(PATHS[kind].search(name) for kind in kinds)
