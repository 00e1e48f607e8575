import asyncio

import pytest
from desk import Desk, both_roles, role_of
from pydantic_ai import (
    Agent,
    ApprovalRequired,
    DeferredToolRequests,
    DeferredToolResults,
    FunctionToolset,
    ModelMessagesTypeAdapter,
    ModelResponse,
    RunContext,
    TextPart,
    Tool,
    ToolApproved,
    ToolCallPart,
    ToolDenied,
)
from pydantic_ai.capabilities import Hooks, NativeTool
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.native_tools import WebSearchTool
from shop import ALLOW_ALL, four_ways
from tollbar import ProviderToolWarning, PydanticAIAdapter
from workers import resume_elsewhere


def agent_of(amount, **options):
    def model(messages, info):
        call = ToolCallPart("pay", {"amount": amount}, "c1")
        return ModelResponse([call if len(messages) == 1 else TextPart("done")])

    return Agent(FunctionModel(model), output_type=[str, DeferredToolRequests], **options)


def start(agent):
    return asyncio.run(agent.run("go"))


def resume(agent, saved, answer):
    history = ModelMessagesTypeAdapter.validate_json(saved)
    results = DeferredToolResults(approvals={"c1": answer})
    return asyncio.run(agent.run(message_history=history, deferred_tool_results=results))


def told(result):
    parts = [part for message in result.all_messages() for part in message.parts]
    return [part.content for part in parts if part.part_kind == "tool-return"]


WAYS = {
    "function": lambda adapter, pay: {"tools": [adapter.wrap(pay)]},
    "toolset": lambda adapter, pay: {
        "toolsets": [FunctionToolset([pay])],
        "capabilities": [adapter.capability()],
    },
    "capability": lambda adapter, pay: {"tools": [pay], "capabilities": [adapter.capability()]},
    "both": lambda adapter, pay: {
        "tools": [adapter.wrap(pay)],
        "capabilities": [adapter.capability()],
    },
}


@four_ways
@pytest.mark.parametrize("how", WAYS)
def test_pausing(shop, amount, verb, how):
    adapter = PydanticAIAdapter(shop.guard)
    agent = agent_of(str(amount), **WAYS[how](adapter, shop.pay))
    with adapter.run() as session:
        result = start(agent)
    if verb:
        assert result.output.metadata["c1"]["approval_id"] == shop.guard.pending()[0].id
        assert shop.paid == []
        answer = verb == "approve" or ToolDenied("not now")
        result = resume(agent, result.all_messages_json(), answer)
    assert result.output == "done" and shop.records[0]["session_id"] == session.id
    assert shop.records[0]["request"]["args"] == {"amount": amount, "currency": "EUR"}
    if verb == "deny":
        assert (shop.paid, shop.trail) == ([], ["REQUIRE_APPROVAL", "resolution"])
    else:
        shop.expect(amount, verb, told(result))


@four_ways
def test_waiting(shop, amount, verb):
    shop.answer_soon(verb)
    tools = [PydanticAIAdapter(shop.guard, pause=False).wrap(shop.pay)]
    shop.expect(amount, verb, told(start(agent_of(amount, tools=tools))))


@pytest.mark.parametrize(("first", "paid"), [(True, [600]), (False, [])])
def test_the_first_answer_to_a_saved_history_stands(shop, first, paid):
    agent = agent_of(600, tools=[PydanticAIAdapter(shop.guard).wrap(shop.pay)])
    saved = start(agent).all_messages_json()
    resume(agent, saved, first)
    shop.guard.reload(ALLOW_ALL)
    assert "did not run" in told(resume(agent, saved, True))[0] and shop.paid == paid


def test_one_conversation_does_not_get_the_approval_of_another(shop):
    agent = agent_of(600, tools=[PydanticAIAdapter(shop.guard).wrap(shop.pay)])
    start(agent)
    shop.guard.approve(shop.guard.pending()[0].id)
    assert start(agent).output.approvals and shop.paid == []


def test_arguments_that_a_reviewer_or_a_hook_changed_are_judged(shop):
    adapter = PydanticAIAdapter(shop.guard)
    agent = agent_of(600, tools=[adapter.wrap(shop.pay)])
    changed = ToolApproved(override_args={"amount": 9999})
    assert "too much" in told(resume(agent, start(agent).all_messages_json(), changed))[0]
    hooks = Hooks(before_tool_execute=lambda ctx, *, call, tool_def, args: {"amount": 9999})
    agent = agent_of(5, tools=[shop.pay], capabilities=[adapter.capability(), hooks])
    assert "too much" in told(start(agent))[0] and shop.paid == []


@pytest.mark.parametrize("is_declared", [False, True])
def test_a_tools_own_approval_runs_it_once(shop, is_declared):
    def pay(ctx: RunContext, amount: int):
        if not ctx.tool_call_approved:
            raise ApprovalRequired
        return shop.pay(amount)

    tool = PydanticAIAdapter(shop.guard).wrap(Tool(pay, requires_approval=is_declared))
    agent = agent_of(5, tools=[tool])
    saved = start(agent).all_messages_json()
    shop.expect(5, None, told(resume(agent, saved, True)))
    resume(agent, saved, True)
    assert shop.paid == [5]


def test_names_and_provider_tools(shop):
    adapter = PydanticAIAdapter(shop.guard)
    start(agent_of(5, tools=[adapter.wrap(shop.pay, "send")]))
    assert [record["request"]["tool"] for record in shop.records] == ["send"]
    with pytest.raises(TypeError, match="capability"):
        adapter.wrap(FunctionToolset([shop.pay]))
    capabilities = [NativeTool(WebSearchTool()), adapter.capability()]
    with pytest.warns(ProviderToolWarning, match="web_search"):
        start(agent_of(5, tools=[shop.pay], capabilities=capabilities))


def work(guard, pay, amount, saved):
    agent = agent_of(amount, tools=[PydanticAIAdapter(guard).wrap(pay)])
    result = resume(agent, saved, True) if saved else start(agent)
    return (None if result.output == "done" else result.all_messages_json()), told(result)


def test_another_process_resumes(site):
    resume_elsewhere(site, work)


@both_roles
@pytest.mark.parametrize("how", WAYS)
def test_context_hiding_and_a_change(role, how):
    def model(messages, info):
        offered.extend(it.name for it in info.function_tools)
        call = ToolCallPart("pay", {"amount": 600}, "c1")
        return ModelResponse([call if len(messages) == 1 else TextPart("done")])

    desk, offered = Desk(pauses=True), []
    adapter = PydanticAIAdapter(desk.guard, context=role_of, hide_tools=True)
    options = WAYS[how](adapter, desk.pay)
    agent = Agent(FunctionModel(model), output_type=[str, DeferredToolRequests], **options)
    history = asyncio.run(agent.run("go", deps=role)).all_messages()
    assert bool(offered) == (role == "clerk")
    if offered:
        desk.lower()
        results = DeferredToolResults(approvals={"c1": True})
        asyncio.run(agent.run(message_history=history, deferred_tool_results=results, deps=role))
    desk.expect_for(role)


def test_changed_arguments_do_not_get_past_a_tools_own_validator():
    desk = Desk()
    tool = Tool(desk.pay, args_validator=lambda ctx, **args: None)
    agent = agent_of(600, tools=[PydanticAIAdapter(desk.guard, context=role_of).wrap(tool)])
    assert "changed" in str(told(asyncio.run(agent.run("go", deps="clerk")))) and desk.paid == []
