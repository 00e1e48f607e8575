"""Writes four files through the MCP server whose command it is given."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult


async def answer(context, params):
    return ElicitResult(action="accept", content={"approved": "asked-yes" in params.message})


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:], env=dict(os.environ))
    async with Client(server, elicitation_callback=answer) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert "write_file" in names and "move_file" not in names
        paths = ["plain", ".env", "asked-yes", "asked-no"]
        results = [
            await client.call_tool("write_file", {"path": it, "content": "x"}) for it in paths
        ]
        assert [result.is_error for result in results] == [False, True, False, True]


asyncio.run(main())
