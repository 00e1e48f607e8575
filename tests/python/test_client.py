"""Runs, with a real host and a connector of the test's own."""

import asyncio
import os

import pytest
import tollbar
from hosts import ROOT, endpoint, nowhere, python
from tollbar import AsyncClient, Guard, tollbar_agent, tollbar_tool


@pytest.fixture
def paid():
    return []


@pytest.fixture
def client(site, paid):
    def connector(method, path, body):
        paid.append(body)
        return (500, "no funds") if body["amount"] % 2 else (200, {"receipt": len(paid)})

    with endpoint(connector) as url:
        site.tool_id = site.cli("tools", "add", "pay", "--url", url)
        site.cli("tools", "add", "local_pay")
        site.agent_key = site.key("agent", "coder")
        yield AsyncClient(api_key=site.agent_key, agent_id="coder", base_url=f"{site.serve()}/v1")


def invoke(client, tool, amount, **options):
    async def main():
        async with client.run() as run:
            return await run.invoke(tool, {"amount": amount}, **options)

    return asyncio.run(main())


def test_each_outcome_of_invoke(site, client, paid):
    assert invoke(client, site.tool_id, 2) == {"receipt": 1}
    with pytest.raises(tollbar.TollbarDenied, match="too much"):
        invoke(client, "pay", 9998)
    site.answer_soon("approve")
    assert invoke(client, "pay", 600) == {"receipt": 2}
    site.answer_soon("deny")
    with pytest.raises(tollbar.TollbarApprovalDenied):
        invoke(client, "pay", 600)
    with pytest.raises(tollbar.TollbarExecutionError, match="500") as failed:
        invoke(client, "pay", 3)
    assert failed.value.status == "failed"
    site.answer_soon("approve")
    with pytest.raises(tollbar.TollbarExecutionError):
        invoke(client, "pay", 601)
    with pytest.raises(tollbar.TollbarError, match="404"):
        invoke(client, "unregistered", 2)
    assert [body["amount"] for body in paid] == [2, 600, 3, 601]


def test_a_retry_with_its_key_runs_once(site, client, paid):
    with pytest.raises(tollbar.TollbarApprovalTimeout) as late:
        invoke(client, "pay", 600, timeout=0.1, idempotency_key="order-1")
    assert asyncio.run(client.approval(late.value.approval_id))["status"] == "pending"
    site.answer_soon("approve")
    for _ in range(2):
        assert invoke(client, "pay", 600, idempotency_key="order-1") == {"receipt": 1}


def test_a_tool_with_no_connector_is_the_callers_to_run(site, client):
    site.answer_soon("approve")
    assert invoke(client, "local_pay", 600) is None
    assert site.records()[-1]["allowed_by"] == "person"


def test_the_decorators_carry_one_run_through_tasks(site, client, paid):
    @tollbar_tool(site.tool_id)
    async def pay(amount: int, currency: str = "EUR"):
        raise AssertionError

    @tollbar_agent(client=client)
    async def agent(tool):
        guard = Guard(site.url, api_key=site.agent_key, wait_for_host=True)
        await asyncio.gather(tool(2), tool(amount=4), guard.check_async("shell", command="ls"))

    asyncio.run(agent(pay))
    assert sorted(paid, key=str) == [{"amount": it, "currency": "EUR"} for it in (2, 4)]
    sessions = [record["session_id"] for record in site.records() if record["kind"] == "check"]
    assert len(sessions) == 3 and len(set(sessions)) == 1
    with pytest.raises(tollbar.TollbarError, match="needs a run"):
        asyncio.run(pay(2))
    with pytest.raises(tollbar.TollbarExecutionError, match="no connector"):
        asyncio.run(agent(tollbar_tool("local_pay")(pay.__wrapped__)))


def test_many_waits_hold_up_nothing_and_can_be_cancelled(site, client, paid):
    async def main():
        async with client.run() as run:
            amounts = range(600, 680, 2)
            waits = [asyncio.create_task(run.invoke("pay", {"amount": it})) for it in amounts]
            while len(await asyncio.to_thread(site.call, "/api/pending")) < len(waits):
                await asyncio.sleep(0.05)
            assert await run.invoke("pay", {"amount": 2}) == {"receipt": 1}
            for wait in waits:
                wait.cancel()
            await asyncio.wait(waits)
            assert all(wait.cancelled() for wait in waits)

    asyncio.run(main())
    assert len(paid) == 1


def test_a_wrong_key_and_a_host_that_is_down(site):
    with pytest.raises(tollbar.TollbarAuthError):
        invoke(AsyncClient(api_key="wrong", base_url=site.serve()), "pay", 2)
    with nowhere() as url, pytest.raises(tollbar.TollbarError, match="unreachable"):
        invoke(AsyncClient(base_url=url), "pay", 2)


def test_the_manuals_example(site):
    code = (ROOT / "docs/python.md").read_text().split("```py\n")[1].split("```")[0]
    with endpoint(lambda method, path, body: (200, body)) as url:
        site.cli("tools", "add", "send_invoice", "--url", url)
        settings = {"TOLLBAR_API_KEY": site.key("agent", "clerk"), "TOLLBAR_URL": site.serve()}
        assert python(code, env=os.environ | settings) == "{'amount': 90, 'customer': 'acme'}"
