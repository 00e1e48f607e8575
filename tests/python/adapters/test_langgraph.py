import asyncio
import time
from typing import Annotated

import pytest
from hosts import ADMIN, POLICY
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode
from langgraph.types import Command, interrupt
from shop import ALLOW_ALL, Shop, four_ways
from tollbar import (
    Guard,
    LangGraphAdapter,
    ProviderToolWarning,
    TollbarApprovalDenied,
    TollbarDenied,
)
from workers import resume_elsewhere

THREAD = {"configurable": {"thread_id": "1"}}
GO = {"messages": ["go"]}


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **_):
        return self


def calling(*amounts, name="pay"):
    calls = [{"name": name, "args": {"amount": it}, "id": f"c{n}"} for n, it in enumerate(amounts)]
    return AIMessage("", tool_calls=calls)


def agent_of(tools, *turns, middleware=(), checkpointer=True):
    model = Scripted(messages=iter([*turns, *["done"] * 3]), disable_streaming=True)
    saver = InMemorySaver() if checkpointer is True else checkpointer
    return create_agent(model, tools, middleware=middleware, checkpointer=saver)


def told(state):
    return [it.content for it in state["messages"] if isinstance(it, ToolMessage)]


async def last_streamed(agent, given):
    return [state async for state in agent.astream(given, THREAD, stream_mode="values")][-1]


ENTRIES = {
    "sync": lambda agent, given: agent.invoke(given, THREAD),
    "async": lambda agent, given: asyncio.run(agent.ainvoke(given, THREAD)),
    "stream": lambda agent, given: asyncio.run(last_streamed(agent, given)),
}


@four_ways
@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("how", ["wrap", "middleware", "both"])
def test_pausing(shop, amount, verb, entry, how):
    adapter = LangGraphAdapter(shop.guard)
    tools = [shop.pay] if how == "middleware" else adapter.wrap_many([shop.pay])
    middleware = [] if how == "wrap" else [adapter.middleware()]
    agent = agent_of(tools, calling(str(amount)), middleware=middleware)
    with adapter.run() as session:
        state = ENTRIES[entry](agent, GO)
    if verb:
        [question] = state["__interrupt__"]
        assert (shop.paid, question.value["args"]) == ([], {"amount": 600, "currency": "EUR"})
        with adapter.run():
            state = ENTRIES[entry](agent, Command(resume={question.id: verb == "approve"}))
    shop.expect(amount, verb, told(state))
    assert shop.records[-1]["session_id"] == session.id


@four_ways
def test_waiting_where_there_is_no_checkpointer(shop, amount, verb):
    shop.answer_soon(verb)
    tools = [LangGraphAdapter(shop.guard).wrap(tool(shop.pay))]
    shop.expect(amount, verb, told(agent_of(tools, calling(amount), checkpointer=None).invoke(GO)))


def test_a_second_resume_runs_nothing(shop):
    agent = agent_of([LangGraphAdapter(shop.guard).wrap(shop.pay)], calling(600))
    agent.invoke(GO, THREAD)
    paused = agent.get_state(THREAD).config
    for _ in range(3):
        agent.invoke(Command(resume=True), paused)
    assert shop.paid == [600]


def test_only_a_plain_yes_approves_and_the_guard_may_be_told_directly(shop):
    agent = agent_of([LangGraphAdapter(shop.guard).wrap(shop.pay)], calling(600))
    agent.invoke(GO, THREAD)
    [again] = agent.invoke(Command(resume="no"), THREAD)["__interrupt__"]
    shop.guard.approve(again.value["approval_id"])
    shop.expect(600, "approve", told(agent.invoke(Command(resume="look again"), THREAD)))


@pytest.mark.parametrize("is_new_guard", [False, True])
def test_a_rejection_outlives_a_change_of_policy(shop, is_new_guard):
    saver = InMemorySaver()
    pay = LangGraphAdapter(shop.guard).wrap(shop.pay)
    agent_of([pay], calling(600), checkpointer=saver).invoke(GO, THREAD)
    guard = Guard.load(POLICY) if is_new_guard else shop.guard
    guard.reload(ALLOW_ALL)
    agent = agent_of([LangGraphAdapter(guard).wrap(shop.pay)], checkpointer=saver)
    state = agent.invoke(Command(resume={"approved": False, "comment": "not now"}), THREAD)
    assert shop.paid == [] and "not now" in told(state)[0]


def test_a_guard_that_never_asked_asks_again(shop):
    saver = InMemorySaver()
    pay = LangGraphAdapter(Guard.load(POLICY)).wrap(shop.pay)
    agent_of([pay], calling(600), checkpointer=saver).invoke(GO, THREAD)
    agent = agent_of([LangGraphAdapter(shop.guard).wrap(shop.pay)], checkpointer=saver)
    assert "__interrupt__" in agent.invoke(Command(resume=True), THREAD) and shop.paid == []
    assert told(agent.invoke(Command(resume=True), THREAD)) == ["paid 600"]


def test_with_a_host_another_guard_resumes_once_a_reviewer_has_approved(site, shop):
    url, key, saver = site.serve(), site.key("agent", "coder"), InMemorySaver()
    tool_id = site.cli("tools", "add", "pay")

    def invoke(given, *turns, timeout):
        adapter = LangGraphAdapter(base_url=url, api_key=key, timeout=timeout)
        tools = adapter.wrap_many([(tool("transfer")(shop.pay), tool_id)])
        with adapter.run():
            return agent_of(tools, *turns, checkpointer=saver).invoke(given, THREAD)

    invoke(GO, calling(600, name="transfer"), timeout=5)
    [question] = invoke(Command(resume=True), timeout=6)["__interrupt__"]
    assert Guard(url, api_key=ADMIN).approve(question.value["approval_id"])
    assert told(invoke(Command(resume=True), timeout=7)) == ["paid 600"]
    assert [record["kind"] for record in site.records()] == ["check", "resolution", "check"]


def test_arguments_that_a_reviewer_edited_are_judged(shop):
    middleware = [
        LangGraphAdapter(shop.guard).middleware(),
        HumanInTheLoopMiddleware({"pay": True}),
    ]
    agent = agent_of([shop.pay], calling(5), middleware=middleware)
    agent.invoke(GO, THREAD)
    edit = {"type": "edit", "edited_action": {"name": "pay", "args": {"amount": 9999}}}
    shop.expect(9999, None, told(agent.invoke(Command(resume={"decisions": [edit]}), THREAD)))


@pytest.mark.parametrize("entry", ENTRIES)
def test_in_a_bare_tool_node_each_call_runs_once_and_gets_its_own_answer(shop, entry):
    node = ToolNode([LangGraphAdapter(shop.guard).wrap(shop.pay)])
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    graph = graph.compile(checkpointer=InMemorySaver())
    state = ENTRIES[entry](graph, {"messages": [calling(5, 600, 700, 800)]})
    for _ in range(3):
        [question] = state["__interrupt__"]
        state = ENTRIES[entry](graph, Command(resume=question.value["args"]["amount"] != 700))
    assert sorted(shop.paid) == [5, 600, 800] and len(told(state)) == 4
    assert shop.trail.count("ALLOW") == 3


@pytest.mark.parametrize("entry", ENTRIES)
def test_an_answer_does_not_reach_a_later_question(shop, entry):
    node = ToolNode([LangGraphAdapter(shop.guard).wrap(shop.pay)])
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    graph = graph.compile(checkpointer=InMemorySaver())
    ENTRIES[entry](graph, {"messages": [calling(600, 700)]})
    ENTRIES[entry](graph, Command(resume=True))
    ENTRIES[entry](graph, None)
    assert len(shop.paid) == 1


def test_a_pause_waits_for_a_plain_function_beside_it(shop):
    def pay(amount: int):
        """Pays."""
        time.sleep(0.3)
        return shop.pay(amount)

    async def main():
        await graph.ainvoke({"messages": [calling(5, 600)]}, THREAD)
        assert shop.paid == [5]

    node = ToolNode([LangGraphAdapter(shop.guard).wrap(pay)])
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    graph = graph.compile(checkpointer=InMemorySaver())
    asyncio.run(main())


def test_a_pause_does_not_cut_short_a_call_beside_it(shop):
    async def pay(amount: int):
        """Pays."""
        await asyncio.sleep(0.2)
        return shop.pay(amount)

    node = ToolNode([LangGraphAdapter(shop.guard).wrap(pay)])
    graph = StateGraph(MessagesState).add_node("tools", node).add_edge(START, "tools")
    graph = graph.compile(checkpointer=InMemorySaver())
    ENTRIES["async"](graph, {"messages": [calling(5, 600)]})
    assert told(ENTRIES["async"](graph, Command(resume=True))) == ["paid 5", "paid 600"]


def test_a_tool_may_pause_itself_after_its_approval(shop):
    def pay(amount: int, state: Annotated[dict, InjectedState]):
        """Pays."""
        return shop.pay(amount) + interrupt("memo?")

    agent = agent_of([LangGraphAdapter(shop.guard).wrap(pay)], calling(600))
    agent.invoke(GO, THREAD)
    assert agent.invoke(Command(resume=True), THREAD)["__interrupt__"][0].value == "memo?"
    assert told(agent.invoke(Command(resume=" rent"), THREAD)) == ["paid 600 rent"]
    assert shop.trail == ["REQUIRE_APPROVAL", "resolution", "ALLOW"]


def test_a_subagent_asks_through_its_parent(shop):
    adapter = LangGraphAdapter(shop.guard)
    inner = agent_of([adapter.wrap(shop.pay)], calling(600), checkpointer=None)

    def delegate(amount: int):
        """Delegates."""
        return told(inner.invoke(GO))[0]

    agent = agent_of([adapter.wrap(delegate)], calling(1, name="delegate"))
    agent.invoke(GO, THREAD)
    assert told(agent.invoke(Command(resume=True), THREAD)) == ["paid 600"]
    assert shop.trail == ["ALLOW", "REQUIRE_APPROVAL", "resolution", "ALLOW"]


def test_a_model_that_repeats_an_id_pays_each_time(shop):
    pay = LangGraphAdapter(shop.guard).wrap(shop.pay, est_cost=4)
    for _ in range(3):
        agent_of([pay], calling(5)).invoke(GO, THREAD)
    assert shop.paid == [5, 5]


def test_direct_calls_failures_and_provider_tools():
    shop = Shop(on_approval=lambda _: True)
    adapter = LangGraphAdapter(shop.guard)
    pay = adapter.wrap(shop.pay)
    assert "too much" in pay.invoke({"amount": 9999}) and "too much" not in pay.description
    assert "cannot be judged" in asyncio.run(pay.ainvoke({"amount": "many"}))
    assert told(agent_of([pay], calling(600)).invoke(GO, THREAD)) == ["paid 600"]
    with pytest.warns(ProviderToolWarning, match="web_search"):
        agent_of([{"type": "web_search"}], middleware=[adapter.middleware()]).invoke(GO, THREAD)
    with pytest.raises(ValueError, match="no host"):
        adapter.wrap(shop.pay, "7c9e6679-7425-40de-944b-e07fc1f90ae7")


@pytest.mark.parametrize("entry", ["sync", "async"])
@pytest.mark.parametrize("how", ["wrap", "middleware"])
def test_a_denial_is_raised_on_request(shop, entry, how):
    def run(amount):
        adapter = LangGraphAdapter(shop.guard, raise_on_deny=True)
        tools, middleware = [adapter.wrap(shop.pay)], []
        if how == "middleware":
            tools, middleware = [shop.pay], [adapter.middleware()]
        agent = agent_of(tools, calling(amount), middleware=middleware)
        if "__interrupt__" in ENTRIES[entry](agent, GO):
            ENTRIES[entry](agent, Command(resume=False))

    run(5)
    with pytest.raises(TollbarDenied, match="too much"):
        run(9999)
    with pytest.raises(TollbarApprovalDenied):
        run(600)
    assert shop.paid == [5]


def work(guard, pay, amount, saved):
    saver = InMemorySaver()
    if saved:
        saver.storage["1"][""], writes, blobs = saved
        saver.writes.update(writes)
        saver.blobs.update(blobs)
    turns = [] if saved else [calling(amount)]
    agent = agent_of([LangGraphAdapter(guard).wrap(pay)], *turns, checkpointer=saver)
    state = agent.invoke(Command(resume=True) if saved else GO, THREAD)
    stored = saver.storage["1"][""], dict(saver.writes), dict(saver.blobs)
    return (stored if "__interrupt__" in state else None), told(state)


def test_another_process_resumes(site):
    resume_elsewhere(site, work)
