import asyncio
import inspect
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import get_args
from unittest.mock import AsyncMock
from uuid import uuid4

import httpx
import pytest

from shellgate import AsyncClient, AsyncShell, Client, GateError, Shell, langchain, types


class Blocking:
    """Lets the same tests drive the async client."""

    def __init__(self, client, runner):
        self.client, self.runner = client, runner

    def __getattr__(self, name):
        return lambda *args, **options: self.runner.run(getattr(self.client, name)(*args, **options))

    def stream(self, id):
        events = self.client.stream(id)

        async def step():
            return await anext(events, None)

        return iter(lambda: self.runner.run(step()), None)


@pytest.fixture(params=[Client, AsyncClient])
def connect(request):
    with asyncio.Runner() as runner:

        def connect(url, token):
            client = request.param(url, token)
            return client if request.param is Client else Blocking(client, runner)

        yield connect


@pytest.fixture
def gate(stage, connect):
    client = connect(stage.url, stage.tokens["agent"])
    yield client
    client.close()


def test_both_clients_have_the_same_calls():
    def calls(kind):
        public = {name: member for name, member in vars(kind).items() if not name.startswith("_")}
        return {name: inspect.signature(member).parameters for name, member in public.items()}

    assert calls(Client) == calls(AsyncClient)


def test_the_types_match_the_server(stage):
    headers = {"authorization": f"Bearer {stage.tokens['agent']}"}
    schemas = httpx.get(f"{stage.url}/openapi.json", headers=headers).json()["components"]["schemas"]
    execution = schemas["Execution"]["properties"]
    assert set(types.Execution.__annotations__) == set(execution)
    for kind in (types.Verdict, types.Checkpoint):
        assert set(kind.__annotations__) == set(schemas[kind.__name__]["properties"])
    assert set(get_args(types.Status)) == set(execution["status"]["enum"])


def test_judges(gate):
    assert gate.evaluate(["ls"], intent="look around")["verdict"] == "GREEN"
    assert gate.evaluate("git push -f", context={"os": "linux"})["verdict"] == "YELLOW"
    verdicts = gate.evaluate_batch(
        [{"command": "git push -f", "session_id": "s1"}, {"command": ["ls"], "intent": None}]
    )
    assert [verdict["verdict"] for verdict in verdicts] == ["YELLOW", "GREEN"]


def test_runs_with_input_and_variables(gate):
    execution = gate.execute("cat; printenv my_name", stdin="é\n", env={"my_name": "x"}, timeout_seconds=30)
    assert execution["result"]["stdout"] == "é\nx\n"


def test_a_denial_is_an_answer_and_a_refusal_is_an_error(gate, canary):
    assert gate.execute(canary("RED").command)["status"] == "denied"
    with pytest.raises(GateError) as refusal:
        gate.evaluate("")
    assert (refusal.value.kind, refusal.value.field) == ("invalid-input", "command")
    with pytest.raises(GateError, match="approver"):
        gate.list_approvals()
    with pytest.raises(GateError) as refusal:
        list(gate.stream("missing"))
    assert refusal.value.kind == "not-found"


@pytest.mark.parametrize(
    ("url", "token"),
    [("localhost:7300", "token"), ("http://127.0.0.1:port", "token"), ("http://127.0.0.1", "two\nlines")],
)
def test_bad_settings_are_named(connect, url, token):
    with pytest.raises(GateError, match=r"^(url|token): "):
        connect(url, token)


def test_waits_for_a_person_who_can_give_and_revoke_a_grant(gate, connect, stage, canary):
    approver = connect(stage.url, stage.tokens["approver"])
    yellow = canary("YELLOW")
    id = gate.request_approval(yellow.command)["id"]
    assert gate.get_execution(id, wait_seconds=0.05)["status"] == "pending"
    approver.approve(id, grant={"minutes": 5})
    assert (gate.wait(id)["status"], yellow.runs()) == ("approved", 0)
    [grant] = approver.list_grants()
    approver.revoke_grant(grant["id"])
    assert approver.list_grants() == []


def test_streams_and_cancels(gate):
    id = gate.execute("echo 'a\u2028b'; sleep 50", background=True)["id"]
    for event in gate.stream(id):
        if event.get("text") == "a\u2028b\n":
            gate.cancel(id)
    assert event["execution"]["status"] == "cancelled"


def test_undoes_a_run_and_restores_a_checkpoint(gate, connect, stage):
    made = Path(stage.workspace, f"made-{uuid4()}")
    id = gate.execute(["touch", made.name])["id"]
    checkpoint = gate.create_checkpoint("with the file")
    gate.undo(id)
    assert not made.exists()
    assert checkpoint in gate.list_checkpoints()
    connect(stage.url, stage.tokens["approver"]).restore_checkpoint(checkpoint["id"], force=True)
    assert made.exists()


def test_lists_and_ends_sessions(gate):
    name = "a/b?c #é%41"
    gate.execute("true", session_id=name)
    assert name in [session["id"] for session in gate.list_sessions()]
    gate.terminate_session(name)
    assert name not in [session["id"] for session in gate.list_sessions()]


def test_a_lost_answer_is_asked_for_again_and_the_command_runs_once(stage, connect, canary):
    attempts = []

    class FlakyProxy(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            answer = httpx.post(stage.url + self.path, content=body, headers=dict(self.headers))
            attempts.append(self.path)
            if len(attempts) > 1:
                self.send_response(502 if len(attempts) == 2 else 200)
                self.end_headers()
                self.wfile.write(answer.content)

    green = canary("GREEN")
    with HTTPServer(("127.0.0.1", 0), FlakyProxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        gate = connect(f"http://127.0.0.1:{proxy.server_port}", stage.tokens["agent"])
        assert gate.execute(green.command)["status"] == "completed"
        assert (len(attempts), green.runs()) == (3, 1)

        attempts.clear()
        with pytest.raises(GateError, match="No answer"):
            gate.undo("any")
        assert len(attempts) == 1
        proxy.shutdown()


def test_the_shell_answers_in_words(stage):
    shell = Shell(stage.client("agent"), max_output_length=4)
    text = shell.run("1", '{"command": "echo 0123456789; echo err >&2; false", "needs": {"network": null}}')
    assert text == "Exit code: 1\nstdout:\n01\n[6 characters left out]\n89\nstderr:\nerr"
    assert shell.run("2", {"command": 7}).startswith("Not run (invalid-input). command")
    for arguments in ('{"command": ', "[]", None):
        assert shell.run("3", arguments).startswith("Not run (invalid-input). arguments")


async def _abort(_pending):
    asyncio.current_task().cancel()
    await asyncio.Future()


def _fail(_pending):
    raise LookupError("The screen is gone")


@pytest.mark.parametrize("kind", [Client, AsyncClient])
@pytest.mark.parametrize(("on_pending", "error"), [(_abort, asyncio.CancelledError), (_fail, LookupError)])
def test_a_cancelled_or_failed_task_withdraws_the_request(stage, canary, kind, on_pending, error):
    yellow = canary("YELLOW")
    tool = langchain.shell_tool(stage.client("agent", kind), on_pending=on_pending)
    with pytest.raises(error):
        asyncio.run(tool.ainvoke({"command": yellow.command}))
    assert [approval["status"] for approval in yellow.submitted()] == ["cancelled"]


def test_a_failed_question_withdraws_the_request(stage, canary):
    yellow = canary("YELLOW")
    with pytest.raises(LookupError):
        Shell(stage.client("selfApprover")).run("1", {"command": yellow.command}, ask=_fail)
    assert [approval["status"] for approval in yellow.submitted()] == ["cancelled"]


def test_the_async_shell_awaits_the_answer(stage, canary):
    yellow = canary("YELLOW")
    shell = AsyncShell(stage.client("selfApprover", AsyncClient))
    asyncio.run(shell.run("1", {"command": yellow.command}, ask=AsyncMock(return_value={"approved": True})))
    assert yellow.runs() == 1


def test_a_refused_wait_leaves_the_outcome_open(stage, canary):
    client = stage.client("agent")
    shell = Shell(client, on_pending=lambda _: client._http.headers.update({"authorization": "Bearer revoked"}))
    assert shell.run("1", {"command": canary("YELLOW").command}).startswith("The gate is unavailable.")


def test_an_approver_reads_a_request_searches_the_log_and_resumes_a_session(stage, connect, gate, canary):
    approver = connect(stage.url, stage.tokens["approver"])
    session, command = f"a b&{uuid4()}", canary("YELLOW").command
    id = gate.execute(command, session_id=session)["id"]
    assert approver.get_approval(id)["command"] == command
    assert len(approver.list_approvals(limit=1)) == 1
    approver.reject(id)
    assert gate.evaluate(command, session_id=session)["verdict"] == "RED"
    approver.resume_session(session, caller=approver.get_approval(id)["caller"])
    assert gate.evaluate(command, session_id=session)["verdict"] == "YELLOW"

    first = approver.search_audit(session=session, type="verdict", since="1h", limit=2)
    rest = approver.search_audit(session=session, type="verdict", cursor=first["next"])
    assert [record["verdict"] for record in first["records"] + rest["records"]] == ["YELLOW", "RED", "YELLOW"]
    cached = approver.list_cached_verdicts()
    assert approver.drop_cached_verdicts() == len(cached)
    approver.close()
