import asyncio
import sys
from typing import Annotated

import pytest
from agents import (
    Agent,
    AgentsException,
    ApplyPatchTool,
    RunContextWrapper,
    Runner,
    RunState,
    ShellTool,
    WebSearchTool,
    function_tool,
)
from agents.mcp import MCPServerStdio
from agents.testing import ScriptedModel, assistant_message, function_call
from agents.tool_context import ToolContext
from openai.types.responses import ResponseFunctionShellToolCall
from pydantic import AfterValidator
from shop import ALLOW_ALL, four_ways
from tollbar import OpenAIAgentsAdapter, ProviderToolWarning, TollbarDenied
from workers import resume_elsewhere


def paying(amount, id="c1", name="pay"):
    return [function_call(name, {"amount": amount}, call_id=id)]


def agent_of(tools, *turns, **options):
    model = ScriptedModel([*turns, *[[assistant_message("done")]] * 3])
    return Agent(name="clerk", model=model, tools=tools, **options)


def told(agent):
    return [item["output"] for item in agent.model.calls[-1].input if "output" in item]


async def streamed(agent, given):
    result = Runner.run_streamed(agent, given)
    async for _ in result.stream_events():
        pass
    return result


def resume(agent, saved, verb, run=Runner.run, **options):
    async def main():
        state = await RunState.from_string(agent, saved)
        for item in state.get_interruptions() if verb else ():
            (state.approve if verb == "approve" else state.reject)(item, **options)
        return await run(agent, state)

    return asyncio.run(main())


def paused(agent, run=Runner.run):
    result = asyncio.run(run(agent, "go"))
    return result.to_state().to_string() if result.interruptions else None


@four_ways
@pytest.mark.parametrize("run", [Runner.run, streamed])
def test_pausing(shop, amount, verb, run):
    adapter = OpenAIAgentsAdapter(shop.guard)
    agent = agent_of([adapter.wrap(function_tool(shop.pay))], paying(str(amount)))
    with adapter.run():
        saved = paused(agent, run)
    assert bool(saved) == bool(verb)
    if saved:
        assert shop.paid == []
        with adapter.run():
            resume(agent, saved, verb, run)
    assert shop.records[0]["request"]["args"] == {"amount": amount, "currency": "EUR"}
    if verb == "deny":
        assert (shop.paid, shop.trail) == ([], ["REQUIRE_APPROVAL", "resolution"])
        assert "not approved" in told(agent)[0]
    else:
        shop.expect(amount, verb, told(agent))


@four_ways
def test_waiting(shop, amount, verb):
    shop.answer_soon(verb)
    agent = agent_of([OpenAIAgentsAdapter(shop.guard, pause=False).wrap(shop.pay)], paying(amount))
    assert paused(agent) is None
    shop.expect(amount, verb, told(agent))


@pytest.mark.parametrize(("first", "paid"), [("approve", [600]), ("deny", [])])
def test_the_first_answer_to_a_saved_state_stands(shop, first, paid):
    agent = agent_of([OpenAIAgentsAdapter(shop.guard).wrap(shop.pay)], paying(600))
    saved = paused(agent)
    resume(agent, saved, first)
    shop.guard.reload(ALLOW_ALL)
    for _ in range(2):
        resume(agent, saved, "approve")
    assert shop.paid == paid and "did not run" in told(agent)[0]


def test_a_no_given_to_the_guard_outweighs_a_later_yes(shop):
    agent = agent_of([OpenAIAgentsAdapter(shop.guard).wrap(shop.pay)], paying(600))
    saved = paused(agent)
    shop.guard.deny(shop.guard.pending()[0].id)
    resume(agent, saved, "approve")
    shop.expect(600, "deny", told(agent))


def test_always_approve_covers_no_later_call(shop):
    tools = [OpenAIAgentsAdapter(shop.guard).wrap(shop.pay)]
    agent = agent_of(tools, paying(600), paying(700, "c2"), paying(700, "c3"), paying(5, "c4"))
    resume(agent, paused(agent), "approve", always_approve=True)
    assert shop.paid == [600, 5] and "needs a person's approval" in told(agent)[1]


def test_a_tools_own_approval_and_context_still_work(shop):
    async def is_odd(context, args, call_id):
        return args["amount"] % 2 == 1

    @function_tool(needs_approval=is_odd)
    def pay(context: RunContextWrapper, amount: int):
        return shop.pay(amount)

    agent = agent_of([OpenAIAgentsAdapter(shop.guard).wrap(pay)], paying("5"))
    saved = paused(agent)
    assert shop.trail == []
    resume(agent, saved, "approve")
    shop.expect(5, None, told(agent))


def test_a_model_that_repeats_an_id_pays_each_time(shop):
    pay = OpenAIAgentsAdapter(shop.guard).wrap(shop.pay, est_cost=4)
    for _ in range(3):
        paused(agent_of([pay], paying(5)))
    assert shop.paid == [5, 5]


def test_a_subagent_asks_through_its_parent(shop):
    adapter = OpenAIAgentsAdapter(shop.guard)
    inner = agent_of([adapter.wrap(shop.pay)], paying(600))
    call = [function_call("delegate", {"input": "go"}, call_id="outer")]
    agent = agent_of([adapter.wrap(inner.as_tool("delegate", "Delegates."))], call)
    resume(agent, paused(agent), "approve")
    assert (shop.paid, shop.trail) == ([600], ["ALLOW", "REQUIRE_APPROVAL", "resolution", "ALLOW"])


@pytest.mark.parametrize(
    ("command", "verb", "runs"),
    [("ls", None, 1), ("sudo id", None, 0), ("git push", "approve", 1), ("git push", "deny", 0)],
)
def test_the_shell_tool(shop, command, verb, runs):
    ran = []
    tool = ShellTool(executor=lambda request: ran.append(request) or "ok")
    action = {"commands": ["ls", command]}
    call = ResponseFunctionShellToolCall(
        id="s", call_id="s", type="shell_call", status="completed", action=action
    )
    agent = agent_of([OpenAIAgentsAdapter(shop.guard).wrap(tool)], [call])
    if saved := paused(agent):
        resume(agent, saved, verb)
    assert (len(ran), bool(saved)) == (runs, bool(verb))


def test_an_mcp_server(shop):
    code = """
from mcp.server import MCPServer
server = MCPServer("bank")
@server.tool()
def pay(amount: int): return f"sent {amount}"
server.run()
"""

    async def main():
        async with MCPServerStdio({"command": sys.executable, "args": ["-c", code]}) as server:
            servers = [OpenAIAgentsAdapter(shop.guard).wrap(server, "bank")]
            agent = agent_of([], paying(5), paying(9999, "c2"), mcp_servers=servers)
            await Runner.run(agent, "go")
            return told(agent)

    allowed, denied = map(str, asyncio.run(main()))
    assert "sent 5" in allowed and "too much" in denied
    assert shop.records[0]["request"]["tool"] == "bank:pay"


def test_direct_calls_failures_and_other_tools(shop):
    adapter = OpenAIAgentsAdapter(shop.guard)
    pay = adapter.wrap(shop.pay)
    for arguments, text in [('{"amount": 9999}', "too much"), ("{}", "cannot be judged")]:
        context = ToolContext(None, tool_name="pay", tool_call_id="c", tool_arguments=arguments)
        assert text in asyncio.run(pay.on_invoke_tool(context, arguments))
    assert shop.paid == []
    with pytest.warns(ProviderToolWarning, match="web_search"):
        adapter.wrap(WebSearchTool())
    with pytest.raises(TypeError, match="cannot gate"):
        adapter.wrap(ApplyPatchTool(editor=None))


def test_one_session_does_not_get_the_approval_of_another(shop):
    adapter = OpenAIAgentsAdapter(shop.guard)
    pay = adapter.wrap(shop.pay)
    for session in ("alice", "bob"):
        with adapter.run(session_id=session):
            assert paused(agent_of([pay], paying(600)))
        shop.guard.approve(shop.guard.pending()[0].id)
    assert shop.paid == []


def test_a_tools_own_approval_runs_it_once(shop):
    pay = OpenAIAgentsAdapter(shop.guard).wrap(function_tool(shop.pay, needs_approval=True))
    agent = agent_of([pay], paying(5))
    saved = paused(agent)
    for _ in range(2):
        resume(agent, saved, "approve")
    assert shop.paid == [5]


def work(guard, pay, amount, saved):
    tools = [OpenAIAgentsAdapter(guard, approval_timeout=2).wrap(pay)]
    if not saved:
        return paused(agent_of(tools, paying(amount, f"c{amount}"))), ""
    agent = agent_of(tools)
    return resume(agent, saved, "approve").interruptions or None, told(agent)


def test_another_process_resumes(site):
    resume_elsewhere(site, work)


def test_a_denial_is_raised_on_request(shop):
    pay = OpenAIAgentsAdapter(shop.guard, raise_on_deny=True).wrap(shop.pay)
    arguments = '{"amount": 9999}'
    context = ToolContext(None, tool_name="pay", tool_call_id="c", tool_arguments=arguments)
    with pytest.raises(TollbarDenied):
        asyncio.run(pay.on_invoke_tool(context, arguments))
    with pytest.raises(AgentsException, match="too much"):
        paused(agent_of([pay], paying(9999)))
    assert shop.paid == []


@pytest.mark.parametrize(("amount", "paid"), [(5, [5]), (9999, [])])
def test_arguments_with_a_validator_are_judged_and_not_their_defaults(shop, amount, paid):
    @function_tool
    def pay(amount: Annotated[int, AfterValidator(abs)] = 1) -> str:
        return shop.pay(amount)

    paused(agent_of([OpenAIAgentsAdapter(shop.guard).wrap(pay)], paying(amount)))
    assert shop.paid == paid and shop.records[0]["request"]["args"] == {"amount": amount}
