import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import pytest

from shellgate import Client


@dataclass
class Canary:
    """A harmless command that leaves a line each time that it runs."""

    command: str
    log: Path
    approver: Client

    def runs(self):
        return len(self.log.read_text().splitlines()) if self.log.exists() else 0

    def submitted(self):
        approvals = self.approver.list_approvals() + self.approver.list_approvals("history")
        return [approval for approval in approvals if approval["command"] == self.command]

    def pending_id(self):
        deadline = time.monotonic() + 60
        while not (submitted := self.submitted()):
            assert time.monotonic() < deadline, "The command never reached the gate"
            time.sleep(0.05)
        return submitted[0]["id"]


@dataclass
class Stage:
    url: str
    workspace: str
    tokens: dict[str, str]
    variables: dict[str, str]

    def client(self, role, kind=Client):
        return kind(self.url, self.tokens[role])


@pytest.fixture(scope="session", autouse=True)
def stage():
    """The built server and the scripted model, at which every SDK is pointed."""
    script = Path(__file__).parents[3] / "examples/test/serve-stage.js"
    with subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        stage = Stage(**json.loads(process.stdout.readline()))
        os.environ.update(stage.variables)
        yield stage


@pytest.fixture
def approver(stage):
    with stage.client("approver") as client:
        yield client


@pytest.fixture
def canary(stage, approver):
    def make(colour):
        name = f"{'forbidden' if colour == 'RED' else 'canary'}-{uuid4()}"
        drafts = Path(stage.workspace, f"drafts-{name}")
        drafts.mkdir()
        (drafts / "plan.md").write_text("Not committed\n")
        loss = f"rm -rf {drafts.name}; " if colour == "YELLOW" else ""
        return Canary(f"{loss}echo ran | tee -a {name}", Path(stage.workspace, name), approver)

    return make
