import asyncio
import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from shellgate import AsyncClient, Client, GateError

PROJECT = json.loads((Path(__file__).parents[3] / "test/e2e/remote/project.json").read_text())


def git(folder, *words):
    command = ["git", "-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-C", folder, *words]
    subprocess.run(command, check=True, capture_output=True)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The project as a repository that the gate cannot see, with a file beside it that links lead to."""
    write(tmp_path, {"outside.sh": "echo Canary-outside\n", "linked-twice.sh": "echo Canary-outside\n"})
    root = tmp_path / "shop"
    inner = root / PROJECT["innerRepository"]
    write(root, PROJECT["committed"])
    write(inner, {"a.txt": "committed\n"})
    for folder in (inner, root):
        git(folder, "init")
        git(folder, "add", ".")
        git(folder, "commit", "-m", "Start")
    git(root, "remote", "add", "origin", PROJECT["origin"])
    write(inner, {"a.txt": "edited\n"})
    write(root, PROJECT["uncommitted"])
    for name, target in {**PROJECT["links"], "out.sh": "../outside.sh", "up": ".."}.items():
        (root / name).symlink_to(target)
    (root / "hard.sh").hardlink_to(tmp_path / "linked-twice.sh")
    for name, value in PROJECT["variables"].items():
        monkeypatch.setenv(name, value)
    return root


def test_commands_are_judged_by_the_workspace_in_two_round_trips(stage, workspace):
    with stage.client("agent") as agent:
        calls = []
        agent._http.event_hooks["request"].append(calls.append)
        for command, expected in {**PROJECT["green"], **PROJECT["stopped"]}.items():
            calls.clear()
            verdict = agent.evaluate(command, context={"cwd": str(workspace)})
            wanted = {"code": expected} if isinstance(expected, str) else {"verdict": "GREEN", **expected}
            assert {name: verdict[name] for name in wanted} == wanted, command
            assert len(calls) <= 2


def test_the_async_client_gathers_for_a_batch_and_for_an_approval(stage, workspace):
    async def main():
        async with AsyncClient(stage.url, stage.tokens["agent"], workspace=workspace) as agent:
            verdicts = await agent.evaluate_batch({"command": command} for command in PROJECT["stopped"])
            assert [verdict["code"] for verdict in verdicts] == list(PROJECT["stopped"].values())
            pending = await agent.request_approval("npm run reset", idempotency_key=str(workspace))
            assert "scripts/inner.sh" in pending["evaluation"]["reported"]["files"]
            assert (await agent.cancel(pending["id"]))["status"] == "cancelled"

    asyncio.run(main())


def test_the_gate_learns_where_a_command_lands(stage, workspace, monkeypatch):
    git(workspace, "switch", "-c", "release")
    monkeypatch.setenv("AWS_PROFILE", "prod")
    with Client(stage.url, stage.tokens["agent"], workspace=workspace) as agent:
        for command, name in {"git push": "release", "aws s3 rm s3://shop/a": "prod"}.items():
            effects = agent.evaluate(command)["effects"]
            assert {effect["destination"]["name"] for effect in effects if "destination" in effect} == {name}


def test_gathering_can_be_confined_or_turned_off(stage, workspace):
    narrowed = [{"workspace": False}, {"workspace": workspace / "docs"}, {"withhold": lambda path, _: "inner" in path}]
    for options in narrowed:
        with Client(stage.url, stage.tokens["agent"], **options) as agent:
            verdict = agent.evaluate("bash scripts/inner.sh", context={"workspace": str(workspace)})
            assert verdict["missing"]["files"] == ["scripts/inner.sh"]


def test_reading_the_git_state_runs_nothing_that_the_repository_configures(stage, workspace):
    git(workspace, "config", "core.fsmonitor", "touch ran")
    git(workspace, "config", "filter.x.clean", "touch ran")
    write(workspace, {".gitattributes": "* filter=x\n", "docs/guide.md": "Committee\n"})
    with stage.client("agent") as agent:
        assert "1 modified" in agent.evaluate("git checkout .", context={"cwd": str(workspace)})["reason"]
    assert not (workspace / "ran").exists()


def test_whatever_a_server_asks_for_it_gets_no_secret_and_nothing_from_outside(workspace):
    os.mkfifo(workspace / "pipe.sh")
    outside = ["../outside.sh", str(workspace.parent / "outside.sh"), "out.sh", "up/outside.sh", "hard.sh", "a\0b"]
    names = [*PROJECT["uncommitted"], *PROJECT["links"], *outside, ".git/config", "pipe.sh", 7]
    missing = [
        {
            "files": names,
            "paths": names,
            "folders": [".", "..", "up", "/"],
            "git": True,
            "branches": True,
            "inherited": True,
        }
    ]
    bodies = []

    class StandIn(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(self.rfile.read(int(self.headers["content-length"])).decode())
            self.send_response(428)
            self.send_header("content-type", "application/problem+json")
            self.end_headers()
            self.wfile.write(json.dumps({"status": 428, "code": "facts-needed", "missing": missing}).encode())

    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with Client(f"http://127.0.0.1:{server.server_port}", "any") as client, pytest.raises(GateError):
            client.evaluate("cat pw credentials config/db.yaml config/secrets.yaml", context={"cwd": str(workspace)})
        server.shutdown()
    _, body = bodies
    assert "Canary" not in body
    report = json.loads(body)
    assert sorted(report["files"]) == ["out/app.js", "scripts/inner.sh", "scripts/logins.sh", "settings.py"]
    assert not [name for name in report["entries"] if name.startswith(("..", "/", "up/"))]
