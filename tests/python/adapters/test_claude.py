import asyncio

import pytest
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, create_sdk_mcp_server, tool
from hosts import POLICY, endpoint
from scripted_claude import ScriptedClaude
from shop import Shop, four_ways
from tollbar import ClaudeSdkAdapter

PAY = "mcp__shop__pay"


@pytest.fixture
def converse(shop, tmp_path):
    @tool("pay", "Pays.", {"amount": int})
    async def pay(args):
        return {"content": [{"type": "text", "text": shop.pay(args["amount"])}]}

    async def main(model, url, hooks, wrap=lambda it: it, resume=None):
        options = ClaudeAgentOptions(
            hooks=hooks,
            mcp_servers={"shop": create_sdk_mcp_server("shop", tools=[wrap(pay)])},
            allowed_tools=[PAY, "Write"],
            cwd=tmp_path,
            resume=resume,
            setting_sources=[],
            env={
                "ANTHROPIC_BASE_URL": url,
                "ANTHROPIC_API_KEY": "none",
                "CLAUDE_CONFIG_DIR": str(tmp_path / "config"),
            },
        )
        async with ClaudeSDKClient(options) as client:
            if not resume:
                await client.query("go")
            return [message async for message in client.receive_response()][-1]

    def converse(model, *args, **options):
        with endpoint(model) as url:
            return asyncio.run(asyncio.wait_for(main(model, url, *args, **options), 90))

    return converse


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
