"""The `call_tool` of an MCP client, wherever a framework keeps that."""

from typing import Any

from mcp.types import CallToolResult, TextContent

from ._checker import Checker, tool_call


def gated_call_tool(checker: Checker, call_ungated: Any) -> Any:
    async def call_tool(name: str, arguments: Any = None, *args: Any, **kwargs: Any) -> Any:
        outcome = await checker.decide_async(lambda: tool_call(name, arguments or {}))
        if outcome.error:
            return error_result(checker.told(outcome))
        return await call_ungated(name, arguments, *args, **kwargs)

    return call_tool


def error_result(text: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)
