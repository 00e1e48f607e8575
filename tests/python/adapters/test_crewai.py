import asyncio
import json
from uuid import uuid4

import pytest
from crewai import Agent, BaseLLM, Crew, Task
from crewai.tools import BaseTool, tool
from desk import Desk, both_roles, role_of
from shop import four_ways
from tollbar import CrewAIAdapter, TollbarApprovalDenied, TollbarDenied


class Scripted(BaseLLM):
    amounts: list
    is_native: bool
    told: str = ""

    def call(self, messages, *args, **kwargs):
        self.told = str(messages[2:])
        if not self.amounts:
            return "Final Answer: done"
        arguments = json.dumps({"amount": str(self.amounts.pop(0))})
        if self.is_native:
            return [{"id": "c1", "function": {"name": "pay", "arguments": arguments}}]
        return f"Thought: now\nAction: pay\nAction Input: {arguments}"

    async def acall(self, *args, **kwargs):
        return self.call(*args, **kwargs)

    def supports_function_calling(self):
        return self.is_native


def crew_of(pay, *amounts, is_native=True, **options):
    model = Scripted(model="m", amounts=list(amounts), is_native=is_native)
    agent = Agent(role="clerk", goal="pay", backstory="none", llm=model, tools=[pay])
    task = Task(description="pay", expected_output="done", agent=agent)
    return Crew(agents=[agent], tasks=[task], **options), model


@four_ways
@pytest.mark.parametrize("entry", ["native", "text", "async"])
def test_waiting(shop, amount, verb, entry):
    adapter = CrewAIAdapter(shop.guard)
    crew, model = crew_of(adapter.wrap(tool("Pay")(shop.pay)), amount, is_native=entry != "text")
    shop.answer_soon(verb)
    with adapter.run() as session:
        asyncio.run(crew.akickoff()) if entry == "async" else crew.kickoff()
    shop.expect(amount, verb, model.told)
    assert shop.records[-1]["session_id"] == session.id


def test_the_cache_answers_for_no_call(shop):
    crew, _ = crew_of(CrewAIAdapter(shop.guard).wrap(shop.pay, est_cost=6), 5, 6, 5, cache=True)
    crew.kickoff()
    assert (shop.paid, shop.trail) == ([5], ["ALLOW", "DENY", "DENY"])


def test_direct_calls_of_a_class(shop):
    class Pay(BaseTool):
        name: str = "pay"
        description: str = "Pays."

        def _run(self, amount: int):
            return shop.pay(amount)

        async def _arun(self, amount: int):
            return shop.pay(amount)

    pay = CrewAIAdapter(shop.guard).wrap(Pay())
    assert "too much" in pay.run(9999).message
    assert "too much" in asyncio.run(pay.arun(amount=9999)).message
    assert asyncio.run(pay.arun(amount=5)) == "paid 5" and shop.paid == [5]


def test_a_tool_of_a_host_is_gated_by_its_uuid(site, shop):
    tool_id = site.cli("tools", "add", "local_pay")
    credentials = {"api_key": site.key("agent", "clerk"), "base_url": f"{site.serve()}/v1"}
    adapter = CrewAIAdapter(agent_id=str(uuid4()), **credentials)
    gated = adapter.wrap(tool("Transfer")(shop.pay), tool_id)
    assert isinstance(gated, BaseTool) and gated.run(amount=5) == "paid 5"
    assert "too much" in gated.run(amount=9999).message
    adapter.guard.flush()


def test_a_denial_is_raised_on_request(shop):
    pay = CrewAIAdapter(shop.guard, raise_on_deny=True).wrap(shop.pay)
    with pytest.raises(TollbarDenied, match="too much"):
        pay.run(amount=9999)
    shop.answer_soon("deny")
    with pytest.raises(TollbarApprovalDenied):
        asyncio.run(pay.arun(amount=600))
    crew, model = crew_of(pay, 9999, 5)
    crew.kickoff()
    assert shop.paid == [5] and "too much" in model.told


@both_roles
@pytest.mark.parametrize("entry", ["sync", "async"])
def test_context_hiding_and_a_change(role, entry):
    desk = Desk()
    adapter = CrewAIAdapter(desk.guard)
    pay = adapter.wrap(tool("Pay")(desk.pay))
    crew, _ = crew_of(pay, 600)
    with adapter.run(context=role_of(role)):
        assert len(adapter.offered([pay])) == (role == "clerk")
        asyncio.run(crew.akickoff()) if entry == "async" else crew.kickoff()
    desk.expect_for(role)
    with pytest.raises(TypeError, match="offered"):
        CrewAIAdapter(desk.guard, hide_tools=True)
