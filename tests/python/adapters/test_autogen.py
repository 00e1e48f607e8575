import asyncio
import json

import pytest
from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.tools import AgentTool
from autogen_core import CancellationToken, FunctionCall
from autogen_core.models import CreateResult, RequestUsage
from autogen_core.tools import FunctionTool, StaticStreamWorkbench, StaticWorkbench, Workbench
from autogen_ext.models.replay import ReplayChatCompletionClient
from desk import Desk, both_roles, role_of
from shop import four_ways
from tollbar import AutoGenAdapter, TollbarDenied

CAN = {"function_calling": True, "vision": False, "json_output": False, "structured_output": False}


def agent_of(name, args, called="clerk", **options):
    call = FunctionCall(id="c1", name=name, arguments=json.dumps(args))
    turn = CreateResult(
        finish_reason="function_calls", content=[call], usage=RequestUsage(0, 0), cached=False
    )
    model = ReplayChatCompletionClient([turn, "done"], model_info={**CAN, "family": "unknown"})
    return AssistantAgent(called, model, max_tool_iterations=2, **options), model


def told(model):
    [result] = model.create_calls[-1]["messages"][-1].content
    return result


class OwnWorkbench(Workbench):
    """Such as one for an MCP server."""

    def __init__(self, tools):
        self._inner = StaticWorkbench(tools)

    async def list_tools(self):
        return await self._inner.list_tools()

    async def call_tool(self, *args, **kwargs):
        return await self._inner.call_tool(*args, **kwargs)

    start = stop = reset = save_state = load_state = list_tools


@four_ways
@pytest.mark.parametrize("kind", [None, StaticWorkbench, StaticStreamWorkbench, OwnWorkbench])
def test_waiting(shop, amount, verb, kind):
    adapter = AutoGenAdapter(shop.guard)
    if kind:
        options = {"workbench": adapter.wrap(kind([FunctionTool(shop.pay, "Pays.")]))}
    else:
        options = {"tools": adapter.wrap_many([shop.pay])}
    given = amount if kind is OwnWorkbench else str(amount)
    agent, model = agent_of("pay", {"amount": given}, **options)
    shop.answer_soon(verb)
    asyncio.run(agent.run(task="go"))
    shop.expect(amount, verb, told(model).content)
    assert told(model).is_error == (shop.paid == [])


@pytest.mark.parametrize(("name", "paid"), [("helper", [5]), ("bash", [])])
def test_a_streaming_tool_is_gated_and_still_streams(shop, name, paid):
    inner, _ = agent_of("pay", {"amount": 5}, "helper", tools=[shop.pay])
    tool = AutoGenAdapter(shop.guard).wrap(AgentTool(inner), name)
    agent, _ = agent_of("helper", {"task": "go"}, tools=[tool])
    sources = {message.source for message in asyncio.run(agent.run(task="go")).messages}
    assert (shop.paid, "helper" in sources, len(shop.trail)) == (paid, bool(paid), 1)


def test_the_token_cancels_a_wait(shop):
    async def main():
        token = CancellationToken()
        asyncio.get_running_loop().call_later(0.1, token.cancel)
        await AutoGenAdapter(shop.guard).wrap(shop.pay).run_json({"amount": 600}, token)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(main())
    assert shop.paid == []


def test_a_function_becomes_a_function_tool_that_cannot_be_saved_without_its_check(shop):
    adapter, original = AutoGenAdapter(shop.guard), FunctionTool(shop.pay, "Pays.")
    for tool in adapter.wrap_many([shop.pay, original]):
        assert isinstance(tool, FunctionTool) and tool.name == "pay"
        with pytest.raises(TollbarDenied, match="too much"):
            asyncio.run(tool.run_json({"amount": 9999}, CancellationToken()))
        with pytest.raises(NotImplementedError, match="Tollbar"):
            tool.dump_component()
    assert asyncio.run(original.run_json({"amount": 9999}, CancellationToken())) == "paid 9999"


@both_roles
@pytest.mark.parametrize("kind", [StaticWorkbench, StaticStreamWorkbench, OwnWorkbench])
def test_context_hiding_and_a_change(role, kind):
    desk = Desk()
    adapter = AutoGenAdapter(desk.guard, hide_tools=True)
    workbench = adapter.wrap(kind([FunctionTool(desk.pay, "Pays.")]))
    agent, model = agent_of("pay", {"amount": 600}, workbench=workbench)
    with adapter.run(context=role_of(role)):
        asyncio.run(agent.run(task="go"))
    desk.expect_for(role, is_given_back=kind is not OwnWorkbench)
    assert len(model.create_calls[0]["tools"]) == (role == "clerk")
