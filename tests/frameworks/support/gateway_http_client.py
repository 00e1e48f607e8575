"""Calls tools through two HTTP gateways, in the old and the new protocol."""

import asyncio
import sys

from mcp import Client
from mcp.types import ElicitResult


async def answer(context, params):
    return ElicitResult(action="accept", content={"approved": "600" in params.message})


async def main():
    shop, reference = sys.argv[1:]
    for mode, version in [("legacy", "2025-11-25"), ("auto", "2026-07-28")]:
        async with Client(shop, mode=mode, elicitation_callback=answer) as client:
            assert client.protocol_version == version
            assert [tool.name for tool in (await client.list_tools()).tools] == ["pay", "balance"]
            results = [await client.call_tool("pay", {"amount": it}) for it in (5, 9999, 600, 700)]
            assert [result.is_error for result in results] == [False, True, False, True]
    async with Client(reference) as client:
        assert (await client.call_tool("echo", {"message": "hi"})).content[0].text == "Echo: hi"
        assert (await client.call_tool("get-env", {})).is_error


asyncio.run(main())
