"""What the manual of Guardyx's SDK promises, and docs/coming-from-guardyx.md says of it.

CrewAI has an environment of its own, so its part is in adapters/test_crewai.py.
"""

import asyncio
import inspect
import json
import os
from importlib.metadata import metadata
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
import tollbar
from hosts import POLICY, ROOT, Site, endpoint, eventually, python
from tollbar import AsyncClient, Guard, tollbar_agent, tollbar_tool

# `pay` has a connector, and `local_pay` has none.
PAY, LOCAL_PAY, RULED_AGENT = (str(uuid4()) for _ in range(3))
OVERRIDES = f"""agents:
  intern:
    override: [{{ scope: tool, deny: [{{ pattern: "*", message: not for interns }}] }}]
  {RULED_AGENT}:
    override: [{{ scope: tool, deny: [{{ pattern: "*" }}] }}]
"""


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    def bank(method, path, body):
        site.paid.append(body)
        return (500, "no funds") if body["amount"] % 2 else (200, {"paid": body["amount"]})

    with (
        Site(tmp_path_factory.mktemp("guardyx"), POLICY + OVERRIDES) as site,
        endpoint(bank) as url,
    ):
        site.cli("tools", "add", "pay", "--id", PAY, "--url", url)
        site.cli("tools", "add", "local_pay", "--id", LOCAL_PAY)
        site.serve()
        yield site


@pytest.fixture
def host(shared):
    shared.paid = []
    yield shared
    shared.deny_pending()


@pytest.fixture(scope="module")
def hasty(shared):
    """A second server on the same store, whose approvals lapse at once."""
    with Site(shared.folder, POLICY + OVERRIDES) as site:
        yield f"{site.serve('--approval-ttl', '100ms')}/v1"


@pytest.fixture
def agent(host, request):
    """An agent of the test's own, whose program knows it by a UUID."""
    name = request.node.name
    given = {"api_key": host.key("agent", name), "agent_id": str(uuid4())}
    return SimpleNamespace(
        name=name,
        credentials={**given, "base_url": f"{host.url}/v1"},
        checks=lambda: [
            it for it in host.records() if it["kind"] == "check" and it["agent_id"] == name
        ],
    )


def invoke(credentials, amount, tool_id=PAY, **options):
    async def main():
        async with AsyncClient(**credentials).run() as run:
            return await run.invoke(tool_id=tool_id, payload={"amount": amount}, **options)

    return asyncio.run(main())


def send(credentials, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(credentials["base_url"] + path, data, {"X-API-Key": credentials["api_key"]})
    with urlopen(request) as response:
        return json.load(response)


def test_the_extras_keep_their_names():
    extras = set(metadata("tollbar").get_all("Provides-Extra"))
    assert {"langgraph", "openai-agents", "claude", "crewai", "autogen"} <= extras
    assert {"google-adk", "openai-tools"} <= extras


def test_the_defaults_of_a_wait():
    parameters = inspect.signature(tollbar.Run.invoke).parameters
    assert (parameters["poll_interval"].default, parameters["timeout"].default) == (2, 300)


def test_each_outcome_has_an_error_of_its_own():
    names = ("Denied", "ApprovalDenied", "ApprovalExpired", "ExecutionError", "ApprovalTimeout")
    errors = [getattr(tollbar, f"Tollbar{name}") for name in names]
    assert all(issubclass(error, tollbar.TollbarError) for error in errors)
    related = [(a, b) for a in errors for b in errors if a is not b and issubclass(a, b)]
    assert related == [(tollbar.TollbarApprovalDenied, tollbar.TollbarDenied)]


def test_the_three_decisions(host, agent):
    assert invoke(agent.credentials, 2) == {"paid": 2}
    with pytest.raises(tollbar.TollbarDenied, match="too much"):
        invoke(agent.credentials, 9998)
    host.answer_soon("approve")
    assert invoke(agent.credentials, 600, poll_interval=0.01) == {"paid": 600}
    assert host.paid == [{"amount": 2}, {"amount": 600}]
    decisions = [it["decision"] for it in agent.checks()]
    assert decisions == ["ALLOW", "DENY", "REQUIRE_APPROVAL", "ALLOW"]
    host.cli("audit", "verify")


def test_an_approval_that_is_denied_lapses_or_fails_to_run(host, agent, hasty):
    host.answer_soon("deny")
    with pytest.raises(tollbar.TollbarApprovalDenied):
        invoke(agent.credentials, 600)
    with pytest.raises(tollbar.TollbarApprovalExpired):
        invoke({**agent.credentials, "base_url": hasty}, 602)
    assert host.paid == []
    host.answer_soon("approve")
    with pytest.raises(tollbar.TollbarExecutionError, match="500"):
        invoke(agent.credentials, 601)


def test_a_call_that_timed_out_may_still_run_and_its_approval_tells(host, agent):
    with pytest.raises(tollbar.TollbarApprovalTimeout) as late:
        invoke(agent.credentials, 600, timeout=0.05)
    [asked] = host.call("/api/pending")
    assert (asked["id"], asked["request"]["args"]) == (late.value.approval_id, {"amount": 600})
    assert asked["result"]["matched_rule"] == "require_approval:tool:*pay"
    host.answer_soon("approve")
    client = AsyncClient(**agent.credentials)
    eventually(lambda: asyncio.run(client.approval(asked["id"]))["status"] == "approved")
    assert asyncio.run(client.approval(asked["id"]))["invocation"]["status"] == "completed"
    assert host.paid == [{"amount": 600}]


def test_a_uuid_stands_for_the_keys_agent_whose_rules_then_apply(host, agent):
    intern = {**agent.credentials, "api_key": host.key("agent", "intern")}
    with pytest.raises(tollbar.TollbarDenied, match="not for interns"):
        invoke(intern, 2)
    for guard in (Guard(**intern), Guard(**intern, wait_for_host=True)):
        assert "not for interns" in guard.evaluate_tool("look").reason
        assert "not for interns" in guard.check_tool("look").reason


def test_a_uuid_that_is_known_as_another_agent_is_refused(host, agent):
    own = str(uuid4())
    named_by_uuid = {**agent.credentials, "api_key": host.key("agent", own)}
    assert invoke({**named_by_uuid, "agent_id": own}, 2) == {"paid": 2}
    for credentials in (named_by_uuid, {**agent.credentials, "agent_id": RULED_AGENT}):
        with pytest.raises(tollbar.TollbarAuthError):
            invoke(credentials, 2)
        assert Guard(**credentials).check_tool("look").cause == "host_auth"


def test_the_sdk_registers_no_tool(host, agent):
    with pytest.raises(tollbar.TollbarError, match="no tool"):
        invoke(agent.credentials, 2, str(uuid4()))
    adapter = tollbar.OpenAIToolsAdapter(**agent.credentials)
    assert "no tool" in adapter.dispatch_sync(adapter.wrap(lambda: "ran", str(uuid4())), "{}")
    assert len(json.loads(host.cli("tools", "list", "--json"))) == 2


def test_each_call_of_an_agent_is_one_run_that_ends_with_it(host, agent):
    @tollbar_tool(PAY)
    async def pay(amount: int, note: str) -> dict:
        pytest.fail("the body ran")

    @tollbar_agent(client=AsyncClient(**agent.credentials))
    async def clerk(note, last):
        assert await pay(2, note=note) == {"paid": 2}
        return await pay(amount=last, note=note)

    async def main():
        return await asyncio.gather(clerk("👋", 4), clerk("b", 9998), return_exceptions=True)

    paid, denied = asyncio.run(main())
    assert paid == {"paid": 4} and isinstance(denied, tollbar.TollbarDenied)
    runs = {}
    for record in agent.checks():
        runs.setdefault(record["session_id"], []).append(record["request"]["args"]["note"])
    assert sorted(runs.values()) == [["b", "b"], ["👋", "👋"]]
    for run in runs:
        with pytest.raises(HTTPError, match="409"):
            send(agent.credentials, f"/runs/{run}/invoke", {"tool_id": PAY})


def test_the_four_calls_of_the_wire(host, agent):
    def call(path, body=None):
        return send(agent.credentials, path, body)

    run = call("/runs/start", {"agent_id": agent.credentials["agent_id"]})["id"]
    allowed, denied, asked = (
        call(f"/runs/{run}/invoke", {"tool_id": PAY, "payload": {"amount": it}})
        for it in (2, 9998, 600)
    )
    assert (allowed["decision"], allowed["result"]) == ("allow", {"paid": 2})
    assert denied["decision"] == "deny" and "too much" in denied["reason"]
    assert asked["decision"] == "require_approval"
    approval = f"/approvals/{asked['approval_id']}"
    assert call(approval)["status"] == "pending"
    host.answer_soon("approve")
    eventually(lambda: call(approval)["status"] == "approved")
    done = {"status": "completed", "result": {"paid": 600}, "error": None}
    assert call(approval)["invocation"] == done
    assert call(f"/runs/{run}/complete", {}) == {}


def openai_tools(adapter, pay):
    tool = adapter.wrap(pay, LOCAL_PAY)
    assert adapter.tools_payload([tool])[0]["function"]["name"] == "transfer"
    return lambda args: adapter.dispatch(tool, json.dumps(args))


def langgraph(adapter, pay):
    from langchain_core.tools import BaseTool, tool

    own = tool(pay)
    [gated] = adapter.wrap_many([(own, LOCAL_PAY)])
    assert isinstance(gated, BaseTool) and (gated.name, gated.args) == (own.name, own.args)
    return gated.ainvoke


def openai_agents(adapter, pay):
    from agents import FunctionTool, function_tool
    from agents.tool_context import ToolContext

    tool = adapter.wrap(function_tool(pay), LOCAL_PAY)
    assert isinstance(tool, FunctionTool)

    def call(args):
        text = json.dumps(args)
        context = ToolContext(None, tool_name=tool.name, tool_call_id=text, tool_arguments=text)
        return tool.on_invoke_tool(context, text)

    return call


def autogen(adapter, pay):
    from autogen_core import CancellationToken
    from autogen_core.tools import FunctionTool

    tool = adapter.wrap(pay, LOCAL_PAY)
    assert isinstance(tool, FunctionTool)
    return lambda args: tool.run_json(args, CancellationToken())


def google_adk(adapter, pay):
    from google.adk.agents import InvocationContext, LlmAgent
    from google.adk.sessions import InMemorySessionService, Session
    from google.adk.tools import FunctionTool, ToolContext

    tool = adapter.wrap(pay, LOCAL_PAY)
    assert isinstance(tool, FunctionTool)
    invocation = InvocationContext(
        session_service=InMemorySessionService(),
        invocation_id="i",
        agent=LlmAgent(name="clerk"),
        session=Session(id="s", app_name="a", user_id="u"),
    )
    return lambda args: tool.run_async(args=args, tool_context=ToolContext(invocation))


def claude(adapter, pay):
    [hook] = adapter.hooks_dict()["PreToolUse"][0].hooks

    async def call(args):
        id = json.dumps(args)
        given = {"tool_name": "Transfer", "tool_input": args, "tool_use_id": id}
        answer = await hook({**given, "session_id": "s", "cwd": os.getcwd()}, id, None)
        decision = answer.get("hookSpecificOutput", {}).get("permissionDecision", "allow")
        return pay(**args) if decision == "allow" else answer

    return call


ADAPTERS = {
    openai_tools: "OpenAIToolsAdapter",
    langgraph: "LangGraphAdapter",
    openai_agents: "OpenAIAgentsAdapter",
    autogen: "AutoGenAdapter",
    google_adk: "GoogleAdkAdapter",
    claude: "ClaudeSdkAdapter",
}


def adapted(framework, ran, **options):
    """Gives the adapter, and a function that gives what its tool returns or raises, within a run."""

    def transfer(amount: int) -> str:
        """Pays."""
        ran.append(amount)
        return f"paid {amount}"

    if framework is claude:
        options["tool_name_to_tollbar_id"] = {"Transfer": LOCAL_PAY}
    adapter = getattr(tollbar, ADAPTERS[framework])(pause=False, **options)
    call = framework(adapter, transfer)

    async def outcome(args):
        try:
            return await call(args)
        except tollbar.TollbarError as error:
            return error

    async def main(*amounts):
        async with adapter.run():
            return [await outcome({"amount": it}) for it in amounts]

    return adapter, lambda *amounts: asyncio.run(main(*amounts))


@pytest.mark.parametrize("framework", ADAPTERS)
def test_an_adapter_gates_a_tool_by_its_uuid_and_runs_its_own_code(host, agent, framework):
    ran = []
    adapter, call = adapted(framework, ran, **agent.credentials)
    host.answer_soon("approve")
    allowed, denied, approved = call(2, 9998, 600)
    assert (allowed, approved) == ("paid 2", "paid 600") and ran == [2, 600]
    # AutoGen tells the model what a tool raises.
    assert isinstance(denied, tollbar.TollbarDenied) == (framework is autogen)
    assert "too much" in str(denied)
    adapter.guard.flush()
    checks = sorted(agent.checks(), key=lambda it: it["at"])
    assert [it["decision"] for it in checks] == ["ALLOW", "DENY", "REQUIRE_APPROVAL", "ALLOW"]
    [(tool, session)] = {(it["request"]["tool"], it["session_id"]) for it in checks}
    assert tool == "local_pay" and session


def test_an_adapter_leaves_the_tool_as_it_was_and_its_connector_alone(host, agent):
    def transfer(amount: int):
        return amount

    adapter = tollbar.OpenAIToolsAdapter(**agent.credentials)
    assert adapter.dispatch_sync(adapter.wrap(transfer, PAY), '{"amount": 2}') == 2
    assert transfer(9998) == 9998 and host.paid == []


@pytest.mark.parametrize("framework", [it for it in ADAPTERS if it is not claude])
def test_raise_on_deny_raises_each_outcome(host, agent, hasty, framework):
    ran = []
    for amount, options, error in [
        (9998, {}, tollbar.TollbarDenied),
        (600, {}, tollbar.TollbarApprovalDenied),
        (602, {"base_url": hasty}, tollbar.TollbarApprovalExpired),
        (604, {"approval_timeout": 0.05}, tollbar.TollbarApprovalTimeout),
    ]:
        _, call = adapted(framework, ran, raise_on_deny=True, **agent.credentials | options)
        if error is tollbar.TollbarApprovalDenied:
            host.answer_soon("deny")
        assert [type(it) for it in call(amount)] == [error]
    assert ran == []


def test_the_adapters_are_there_without_their_extras():
    code = """
import sys
absent = "agents autogen_core claude_agent_sdk crewai google langchain langgraph openai"
sys.modules.update(dict.fromkeys(absent.split()))
from tollbar import AutoGenAdapter, CrewAIAdapter, GoogleAdkAdapter, LangGraphAdapter
from tollbar import ClaudeSdkAdapter, Guard, OpenAIAgentsAdapter, OpenAIToolsAdapter
ClaudeSdkAdapter(Guard.load(sys.argv[1]))
adapter = OpenAIToolsAdapter(Guard.load(sys.argv[1]))
print(adapter.dispatch_sync(adapter.wrap(lambda n: n + 1, "add"), '{"n": 1}'))
"""
    assert python(code, POLICY) == "2"


def test_the_pages_example(agent):
    page = (ROOT / "docs/coming-from-guardyx.md").read_text()
    code = page.split("```py\n")[1].split("```")[0].replace("TOOL_UUID", LOCAL_PAY)
    names = {"TOLLBAR_API_KEY": "api_key", "TOLLBAR_URL": "base_url", "AGENT_ID": "agent_id"}
    settings = {name: agent.credentials[key] for name, key in names.items()}
    assert python(code, env=os.environ | settings).splitlines() == ["paid 20", "denied"]
