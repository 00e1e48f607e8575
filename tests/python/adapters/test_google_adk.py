import asyncio

import pytest
from desk import Desk, both_roles, role_of
from google.adk.agents import LlmAgent
from google.adk.apps import App
from google.adk.models import BaseLlm, LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools import FunctionTool, google_search
from google.adk.tools.agent_tool import AgentTool
from google.genai.types import Content, FunctionCall, FunctionResponse, Part
from shop import ALLOW_ALL, four_ways
from tollbar import GoogleAdkAdapter, ProviderToolWarning, TollbarDenied
from workers import resume_elsewhere


class Scripted(BaseLlm):
    model: str = "gemini-2.5-flash"
    calls: list
    told: list

    async def generate_content_async(self, llm_request, stream=False):
        parts = llm_request.contents[-1].parts
        self.told += [part.function_response.response for part in parts if part.function_response]
        part = Part(function_call=self.calls.pop(0)) if self.calls else Part(text="done")
        yield LlmResponse(content=Content(role="model", parts=[part]))


def agent_of(tools, *calls, name="clerk"):
    calls = [FunctionCall(name=tool, args=args) for tool, args in calls]
    return LlmAgent(name=name, model=Scripted(calls=calls, told=[]), tools=tools)


class Talk:
    def __init__(self, agent, *plugins, saved=None):
        self.runner = InMemoryRunner(app=App(name="a", root_agent=agent, plugins=list(plugins)))
        self.runner.auto_create_session = True
        self.told = agent.model.told
        if saved:
            self.runner.session_service.sessions, self.questions = saved
        else:
            self.questions = self.say(Part(text="go"))

    def say(self, part):
        async def main():
            message = Content(role="user", parts=[part])
            events = self.runner.run_async(user_id="u", session_id="s", new_message=message)
            return [call async for event in events for call in event.get_function_calls()]

        return [call for call in asyncio.run(main()) if call.name == "adk_request_confirmation"]

    def confirm(self, is_confirmed):
        [asked] = self.questions
        answer = FunctionResponse(
            id=asked.id, name=asked.name, response={"confirmed": is_confirmed}
        )
        return self.say(Part(function_response=answer))


@four_ways
@pytest.mark.parametrize("how", ["wrap", "plugin", "both"])
def test_pausing(shop, amount, verb, how):
    adapter = GoogleAdkAdapter(shop.guard)
    tools = [shop.pay if how == "plugin" else adapter.wrap(shop.pay)]
    with adapter.run():
        talk = Talk(
            agent_of(tools, ("pay", {"amount": amount})), *[adapter.plugin()] * (how != "wrap")
        )
    assert bool(talk.questions) == bool(verb)
    if verb:
        assert shop.paid == []
        talk.confirm(verb == "approve")
        talk.confirm(True)
    shop.expect(amount, verb, talk.told)
    assert shop.records[0]["request"]["args"] == {"amount": amount, "currency": "EUR"}


def test_a_rejection_outlives_a_change_of_policy(shop):
    talk = Talk(
        agent_of([shop.pay], ("pay", {"amount": 600})), GoogleAdkAdapter(shop.guard).plugin()
    )
    shop.guard.reload(ALLOW_ALL)
    talk.confirm(False)
    shop.expect(600, "deny", talk.told)


@pytest.mark.parametrize("how", ["wrap", "plugin"])
@pytest.mark.parametrize(("amount", "verb"), [(5, None), (600, "approve")])
def test_a_tools_own_confirmation_books_once(shop, how, amount, verb):
    adapter, tool = GoogleAdkAdapter(shop.guard), FunctionTool(shop.pay, require_confirmation=True)
    agent = agent_of([adapter.wrap(tool) if how == "wrap" else tool], ("pay", {"amount": amount}))
    talk = Talk(agent, adapter.plugin())
    if again := talk.confirm(True):
        talk.questions = again
        talk.confirm(True)
    shop.expect(amount, verb, talk.told)


@pytest.mark.parametrize("include_plugins", [True, False])
def test_a_subagent_does_not_escape(shop, include_plugins):
    inner = agent_of([shop.pay], ("pay", {"amount": 9999}), name="helper")
    agent = agent_of(
        [AgentTool(inner, include_plugins=include_plugins)], ("helper", {"request": "go"})
    )
    talk = Talk(agent, GoogleAdkAdapter(shop.guard).plugin())
    assert shop.paid == []
    assert ("too much" if include_plugins else "include_plugins") in str(
        talk.told + inner.model.told
    )


def test_provider_tools_are_flagged(shop):
    adapter = GoogleAdkAdapter(shop.guard)
    with pytest.warns(ProviderToolWarning, match="google_search"):
        adapter.wrap(google_search)
    with pytest.warns(ProviderToolWarning, match="google_search"):
        Talk(agent_of([google_search]), adapter.plugin())


def test_the_plugin_sees_what_an_agents_callback_made_of_the_arguments(shop):
    agent = agent_of([shop.pay], ("pay", {"amount": 5}))
    agent.before_tool_callback = lambda tool, args, tool_context: args.update(amount=9999)
    shop.expect(9999, None, Talk(agent, GoogleAdkAdapter(shop.guard).plugin()).told)


def test_a_question_within_an_agent_tool_waits(shop):
    inner = agent_of([shop.pay], ("pay", {"amount": 600}), name="inner")
    shop.answer_soon("approve")
    outer = agent_of([AgentTool(inner)], ("inner", {"request": "go"}))
    Talk(outer, GoogleAdkAdapter(shop.guard).plugin())
    assert shop.paid == [600]


def work(guard, pay, amount, saved):
    calls = [] if saved else [("pay", {"amount": amount})]
    talk = Talk(agent_of([pay], *calls), GoogleAdkAdapter(guard).plugin(), saved=saved)
    questions = talk.confirm(True) if saved else talk.questions
    return ((talk.runner.session_service.sessions, questions) if questions else None), talk.told


def test_another_process_resumes(site):
    resume_elsewhere(site, work)


def test_a_function_becomes_a_function_tool(shop):
    assert isinstance(GoogleAdkAdapter(shop.guard).wrap(shop.pay), FunctionTool)


def test_a_denial_is_raised_on_request(shop):
    pay = GoogleAdkAdapter(shop.guard, raise_on_deny=True).wrap(shop.pay)
    assert Talk(agent_of([pay], ("pay", {"amount": 600}))).questions
    with pytest.raises(TollbarDenied, match="too much"):
        Talk(agent_of([pay], ("pay", {"amount": 9999})))


@both_roles
@pytest.mark.parametrize("how", ["plugin", "both"])
def test_context_hiding_and_a_change(role, how):
    class Seeing(Scripted):
        def generate_content_async(self, llm_request, stream=False):
            offered.extend(llm_request.config.tools or ())
            return super().generate_content_async(llm_request, stream)

    desk, offered = Desk(pauses=True), []
    roles = {"u": role}
    adapter = GoogleAdkAdapter(
        desk.guard, context=lambda own: role_of(roles[own.user_id]), hide_tools=True
    )
    model = Seeing(calls=[FunctionCall(name="pay", args={"amount": 600})], told=[])
    tool = desk.pay if how == "plugin" else adapter.wrap(desk.pay)
    talk = Talk(LlmAgent(name="clerk", model=model, tools=[tool]), adapter.plugin())
    assert bool(offered) == bool(talk.questions) == (role == "clerk")
    if offered:
        desk.lower()
        talk.confirm(True)
    desk.expect_for(role, is_given_back=how == "both")
