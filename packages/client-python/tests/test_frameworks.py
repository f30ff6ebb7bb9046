import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest
from agents import ModelBehaviorError
from loops import agents_sdk, async_graph, async_graph_with_sync_client, langchain_agent, streaming

GRAPHS = [
    langchain_agent,
    async_graph,
    async_graph_with_sync_client,
    streaming(langchain_agent),
    streaming(async_graph),
]
each_graph = pytest.mark.parametrize("loop", GRAPHS)
each_loop = pytest.mark.parametrize("loop", [*GRAPHS, agents_sdk, streaming(agents_sdk)])
EXAMPLES = sorted((Path(__file__).parents[3] / "examples/python").glob("*.py"))


def script(*canaries):
    return "\n".join(f"Run: {canary.command}" for canary in canaries)


@each_loop
def test_green_runs_red_does_not_and_the_gates_approvers_decide_on_yellow(loop, stage, canary, approver):
    canaries = [canary(colour) for colour in ("GREEN", "RED", "YELLOW", "YELLOW")]
    approved, rejected = canaries[2:]
    with ThreadPoolExecutor() as pool:
        finished = pool.submit(loop, stage.url, stage.tokens["agent"], script(*canaries))
        id = approved.pending_id()
        runs_before_approval = approved.runs()
        approver.approve(id)
        approver.reject(rejected.pending_id(), comment="Keep my drafts")
        results = finished.result().split("\n---\n")
    assert results[0] == results[2] == "Exit code: 0\nstdout:\nran"
    assert results[1].startswith("Not run (denied). ")
    assert results[3].startswith("Not run (rejected). Rejected by approver: Keep my drafts")
    assert (runs_before_approval, [each.runs() for each in canaries]) == (0, [1, 0, 1, 0])


@each_loop
def test_in_the_frameworks_flow_only_yellow_asks_and_a_resumed_run_submits_once(loop, stage, canary):
    canaries = [canary(colour) for colour in ("GREEN", "RED", "YELLOW")]
    answer = Mock(return_value={"approved": True})
    assert loop(stage.url, stage.tokens["selfApprover"], script(*canaries), answer).endswith("\nran")
    answer.assert_called_once()
    assert [each.runs() for each in canaries] == [1, 0, 1]
    assert len(canaries[2].submitted()) == 1


@each_loop
def test_an_approval_does_not_cover_a_script_that_has_changed_since_the_question(loop, stage, canary):
    shown, swapped = canary("YELLOW"), canary("YELLOW")
    file = Path(stage.workspace) / "tidy.sh"
    file.write_text(shown.command)

    def answer(_):
        file.write_text(swapped.command)
        return {"approved": True}

    assert loop(stage.url, stage.tokens["selfApprover"], "Run: bash tidy.sh", answer).startswith("Not run (stale)")
    assert (shown.runs(), swapped.runs()) == (0, 0)


@each_loop
def test_a_rejection_in_the_frameworks_flow_reaches_the_model(loop, stage, canary):
    yellow = canary("YELLOW")
    rejection = {"approved": False, "comment": "Keep my drafts"}
    assert "Keep my drafts" in loop(stage.url, stage.tokens["selfApprover"], script(yellow), lambda _: rejection)
    assert yellow.runs() == 0
    assert {approval["status"] for approval in yellow.submitted()} <= {"rejected"}


@each_loop
def test_an_agents_token_cannot_approve(loop, stage, canary):
    yellow = canary("YELLOW")
    assert loop(stage.url, stage.tokens["agent"], script(yellow), lambda _: {"approved": True}).startswith("Not run")
    assert (yellow.runs(), [approval["status"] for approval in yellow.submitted()]) == (0, ["cancelled"])


@each_loop
def test_nothing_runs_when_the_gate_cannot_be_used(loop, stage, canary):
    green = canary("GREEN")
    assert loop(stage.url, "not-a-token", script(green)).startswith("Not run (unauthenticated)")
    assert green.runs() == 0


@each_graph
def test_calls_with_one_id_are_told_apart(loop, stage, canary):
    green = canary("GREEN")
    loop(stage.url, stage.tokens["agent"], f"Reuse ids\n{script(green, green)}")
    assert green.runs() == 2


def test_an_approval_does_not_pass_to_a_later_command_with_the_same_id(stage, canary):
    first, second = canary("YELLOW"), canary("YELLOW")
    answer = Mock(side_effect=lambda asked: {"approved": asked["command"] == first.command})
    with pytest.raises(ModelBehaviorError, match="reused"):
        agents_sdk(stage.url, stage.tokens["selfApprover"], f"Reuse ids\n{script(first, second)}", answer)
    assert (first.runs(), second.runs()) == (1, 0)


@each_loop
def test_each_answer_goes_to_its_own_command(loop, stage, canary):
    canaries = [canary("YELLOW") for _ in range(4)]
    commands = [each.command for each in canaries]
    answer = Mock(side_effect=lambda asked: {"approved": commands.index(asked["command"]) % 2 == 1})
    loop(stage.url, stage.tokens["selfApprover"], "Run: " + "\nAnd: ".join(commands), answer)
    assert ([each.runs() for each in canaries], answer.call_count) == ([0, 1, 0, 1], 4)


@each_loop
def test_an_interrupt_lets_a_running_command_finish(loop, stage, canary):
    slow, asked = canary("GREEN"), canary("YELLOW")
    prompt = f"Run: sleep 0.5; {slow.command}\nAnd: {asked.command}"
    loop(stage.url, stage.tokens["selfApprover"], prompt, lambda _: {"approved": True})
    assert (slow.runs(), asked.runs()) == (1, 1)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_example_runs_a_command(example, canary):
    green = canary("GREEN")
    argument = green.command if example.name == "client.py" else script(green)
    printed = subprocess.check_output([sys.executable, example, argument], text=True, timeout=120)
    assert ("ran" in printed.splitlines(), green.runs()) == (True, 1)
