import asyncio
from typing import Annotated

import pytest
from desk import Desk, both_roles, role_of
from mcp import Client
from mcp.server import MCPServer
from mcp.server.mcpserver import Elicit, Resolve
from mcp.types import ElicitResult
from pydantic import BaseModel
from shop import four_ways
from tollbar import McpAdapter


def server_of(tool):
    server = MCPServer("shop")
    server.add_tool(tool)
    return server


def call(server, amount, wrap=lambda client: client, **options):
    async def main():
        async with Client(server, **options) as client:
            return await wrap(client).call_tool("pay", {"amount": amount})

    return asyncio.run(main())


@four_ways
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_server_asks_through_its_client(shop, amount, verb, mode):
    asked = []

    async def person(context, params):
        asked.append(params.message)
        return ElicitResult(action="accept", content={"approved": verb == "approve"})

    server = McpAdapter(shop.guard).wrap(server_of(shop.pay))
    result = call(server, str(amount), elicitation_callback=person, mode=mode)
    shop.expect(amount, verb, result.content)
    assert result.is_error == (shop.paid == [])
    assert ['shop:pay {"amount":600' in message for message in asked] == [True] * bool(verb)


@four_ways
@pytest.mark.parametrize("side", ["server", "client", "direct"])
def test_waiting(shop, amount, verb, side):
    adapter, server = McpAdapter(shop.guard), server_of(shop.pay)
    shop.answer_soon(verb)
    if side == "client":
        result = call(server, amount, lambda client: adapter.wrap(client, "shop"))
    elif side == "server":
        result = call(adapter.wrap(server), amount)
    else:
        result = asyncio.run(adapter.wrap(server).call_tool("pay", {"amount": amount}))
    shop.expect(amount, verb, result.content)


def test_a_replayed_answer_runs_nothing(shop):
    async def main():
        server = McpAdapter(shop.guard).wrap(server_of(shop.pay))
        async with Client(server, elicitation_callback=print) as client:
            yes = {"tollbar": ElicitResult(action="accept", content={"approved": True})}
            send = client.session.call_tool
            options = {"input_responses": yes, "allow_input_required": True}
            asked = await send("pay", {"amount": 600}, **options)
            assert shop.paid == []
            for _ in range(2):
                last = await send(
                    "pay", {"amount": 600}, request_state=asked.request_state, **options
                )
            return last

    assert asyncio.run(main()).is_error and shop.paid == [600]


class Memo(BaseModel):
    text: str


def ask_memo() -> Elicit[Memo]:
    return Elicit("memo?", Memo)


def test_a_tool_may_ask_too(shop):
    def pay(amount: int, memo: Annotated[Memo, Resolve(ask_memo)]):
        return shop.pay(amount) + memo.text

    async def person(context, params):
        content = {"text": " rent"} if params.message == "memo?" else {"approved": True}
        return ElicitResult(action="accept", content=content)

    result = call(McpAdapter(shop.guard).wrap(server_of(pay)), 600, elicitation_callback=person)
    assert result.content[0].text == "paid 600 rent"
    shop.expect(600, "approve", result.content)


@both_roles
@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("side", ["server", "client"])
def test_context_hiding_and_a_change(role, mode, side):
    async def main():
        server = server_of(desk.pay)
        async with Client(
            adapter.wrap(server) if side == "server" else server, mode=mode
        ) as client:
            if side == "client":
                adapter.wrap(client, "shop")
            await client.call_tool("pay", {"amount": 600})
            return (await client.list_tools()).tools

    def context(request):
        assert request is None if side == "client" else request.method.startswith("tools/")
        return role_of(role)

    desk = Desk()
    adapter = McpAdapter(desk.guard, context=context, hide_tools=True)
    assert len(asyncio.run(main())) == (role == "clerk")
    desk.expect_for(role, is_given_back=side == "server")
