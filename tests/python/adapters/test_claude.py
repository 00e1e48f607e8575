import asyncio
import re
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, create_sdk_mcp_server, tool
from desk import CLERK, Desk
from hosts import POLICY, endpoint, python
from scripted_claude import ScriptedClaude
from shop import Shop, four_ways
from tollbar import ClaudeSdkAdapter
from workers import resume_elsewhere

PAY = "mcp__shop__pay"


def talk(shop_pay, folder, model, hooks, wrap=lambda it: it, resume=None):
    @tool("pay", "Pays.", {"amount": int})
    async def pay(args):
        return {"content": [{"type": "text", "text": shop_pay(args["amount"])}]}

    async def main(url):
        options = ClaudeAgentOptions(
            hooks=hooks,
            mcp_servers={"shop": create_sdk_mcp_server("shop", tools=[wrap(pay)])},
            allowed_tools=[PAY, "Write"],
            cwd=folder,
            resume=resume,
            setting_sources=[],
            env={
                "ANTHROPIC_BASE_URL": url,
                "ANTHROPIC_API_KEY": "none",
                "CLAUDE_CONFIG_DIR": str(folder / "config"),
            },
        )
        async with ClaudeSDKClient(options) as client:
            if not resume:
                await client.query("go")
            return [message async for message in client.receive_response()][-1]

    with endpoint(model) as url:
        return asyncio.run(asyncio.wait_for(main(url), 90))


@pytest.fixture
def converse(shop, tmp_path):
    return partial(talk, shop.pay, tmp_path)


@four_ways
def test_deferring(shop, converse, amount, verb):
    adapter, model = ClaudeSdkAdapter(shop.guard), ScriptedClaude((PAY, {"amount": amount}))
    with adapter.run() as session:
        end = converse(model, adapter.hooks_dict())
    if verb:
        assert shop.paid == []
        getattr(shop.guard, verb)(adapter.deferred[end.deferred_tool_use.id].approval_id)
        converse(model, adapter.hooks_dict(), resume=end.session_id)
    shop.expect(amount, verb, model.told)
    assert shop.records[-1]["session_id"] == session.id and adapter.deferred == {}


@pytest.mark.parametrize("how", ["hook", "handler"])
def test_waiting(shop, converse, how):
    adapter, model = (
        ClaudeSdkAdapter(shop.guard, pause=False),
        ScriptedClaude((PAY, {"amount": 600})),
    )
    shop.answer_soon("approve")
    converse(model, *([adapter.hooks_dict()] if how == "hook" else [None, adapter.wrap]))
    shop.expect(600, "approve", model.told)


def test_of_two_calls_that_ask_the_second_is_told_so(shop, converse):
    adapter = ClaudeSdkAdapter(shop.guard)
    model = ScriptedClaude((PAY, {"amount": 600}), (PAY, {"amount": 700}))
    end = converse(model, adapter.hooks_dict())
    shop.guard.approve(adapter.deferred[end.deferred_tool_use.id].approval_id)
    converse(model, adapter.hooks_dict(), resume=end.session_id)
    assert shop.paid == [600] and "needs a person's approval" in str(model.told)


def test_built_in_tools_are_judged_by_their_arguments(converse, tmp_path):
    (tmp_path / "work").mkdir()
    inside, outside = tmp_path / "work/a.txt", tmp_path / "b.txt"
    guard = Shop(POLICY, root=tmp_path / "work").guard
    calls = [("Write", {"file_path": str(path), "content": "x"}) for path in (inside, outside)]
    converse(ScriptedClaude(*calls), ClaudeSdkAdapter(guard).hooks_dict())
    assert inside.exists() and not outside.exists()


def test_one_session_does_not_get_the_approval_of_another(shop, converse):
    adapter = ClaudeSdkAdapter(shop.guard)
    first = converse(ScriptedClaude((PAY, {"amount": 600})), adapter.hooks_dict())
    shop.guard.approve(shop.guard.pending()[0].id)
    second = converse(ScriptedClaude((PAY, {"amount": 600})), adapter.hooks_dict())
    assert shop.paid == [] and second.deferred_tool_use.id == first.deferred_tool_use.id


def work(guard, pay, amount, saved):
    """Claude keeps a session in a file, which goes with the run to the next worker."""
    model = ScriptedClaude() if saved else ScriptedClaude((PAY, {"amount": amount}))
    session, transcript = saved or (None, None)
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        sessions = folder / "config/projects" / re.sub(r"[^a-zA-Z0-9]", "-", str(folder))
        if saved:
            sessions.mkdir(parents=True)
            (sessions / f"{session}.jsonl").write_text(transcript)
        end = talk(pay, folder, model, ClaudeSdkAdapter(guard).hooks_dict(), resume=session)
        stored = end.session_id, (sessions / f"{end.session_id}.jsonl").read_text()
    return (stored if end.deferred_tool_use else None), model.told


def test_another_process_resumes(site):
    resume_elsewhere(site, work)


def test_the_adapter_is_there_without_its_extra():
    code = """
import sys
sys.modules["claude_agent_sdk"] = None
from tollbar import ClaudeSdkAdapter
try:
    ClaudeSdkAdapter(base_url="http://127.0.0.1").hooks_dict()
except ModuleNotFoundError as error:
    print(error)
"""
    assert "tollbar[claude]" in python(code)


@pytest.mark.parametrize("how", ["hook", "handler"])
def test_context_and_a_change(tmp_path, how):
    desk, model = Desk(pauses=how == "hook"), ScriptedClaude((PAY, {"amount": 600}))
    adapter = ClaudeSdkAdapter(desk.guard, context=lambda given: CLERK)
    if how == "hook":
        end = talk(desk.pay, tmp_path, model, adapter.hooks_dict())
        desk.lower()
        talk(desk.pay, tmp_path, model, adapter.hooks_dict(), resume=end.session_id)
    else:
        talk(desk.pay, tmp_path, model, None, adapter.wrap)
    desk.expect_for("clerk", is_given_back=how == "handler")


def test_names_are_offered_as_the_policy_knows_them():
    adapter = ClaudeSdkAdapter(Desk().guard, tool_name_to_tollbar_id={"Send": "pay"})
    with adapter.run(context={"role": "guest"}):
        assert adapter.offered([PAY, "Send", "Other"]) == []
    with adapter.run(context=CLERK):
        assert adapter.offered([PAY, "Send", "Other"]) == [PAY, "Send"]
