"""The `call_tool` of an MCP client, wherever a framework keeps that."""

from contextvars import ContextVar
from typing import Any

from mcp.types import CallToolResult, TextContent

from ._checker import Checker, tool_call

run_context: ContextVar[object] = ContextVar("tollbar_run_context", default=None)
"""Set by a framework's adapter just before a call, as `call_tool` is not given it."""


def gated_call_tool(checker: Checker, call_ungated: Any) -> Any:
    async def call_tool(name: str, arguments: Any = None, *args: Any, **kwargs: Any) -> Any:
        request = tool_call(name, arguments or {})
        outcome = await checker.within(run_context.get()).decide_async(lambda: request, parse=dict)
        if outcome.error:
            return error_result(checker.told(outcome))
        return await call_ungated(name, outcome.args_or(arguments), *args, **kwargs)

    return call_tool


def error_result(text: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)
