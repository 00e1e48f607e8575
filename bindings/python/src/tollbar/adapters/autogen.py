"""AutoGen, which turns what a tool raises into an error for the model."""

import asyncio
import copy
from collections.abc import AsyncIterator
from typing import Any, NoReturn

from autogen_core import CancellationToken
from autogen_core.tools import (
    BaseTool,
    FunctionTool,
    StaticWorkbench,
    TextResultContent,
    ToolResult,
    Workbench,
)

from .._errors import TollbarDenied, TollbarError
from ._adapter import Adapter
from ._checker import Checker, tool_call


class AutoGenAdapter(Adapter):
    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, StaticWorkbench):
            name, cost = checker.name, checker.est_cost
            tools = [
                self.wrap(it, f"{name}:{it.name}" if name else None, est_cost=cost)
                for it in tool._tools
            ]
            return self._marked(copy.copy(tool), _tools=tools)
        if isinstance(tool, Workbench):
            return self._wrap_workbench(tool, checker.of_server())
        if not isinstance(tool, BaseTool):
            tool = FunctionTool(tool, description=tool.__doc__ or "")

        async def run(args: Any, cancellation_token: CancellationToken) -> Any:
            await _admit(checker, tool.name, args, cancellation_token)
            return await tool.run(args, cancellation_token)

        async def run_stream(
            args: Any, cancellation_token: CancellationToken
        ) -> AsyncIterator[Any]:
            await _admit(checker, tool.name, args, cancellation_token)
            async for item in tool.run_stream(args, cancellation_token):
                yield item

        # The original runs, so its state is the one to save and load.
        methods = {name: getattr(tool, name) for name in ("save_state_json", "load_state_json")}
        methods |= {"run_stream": run_stream} if hasattr(tool, "run_stream") else {}
        return self._marked(copy.copy(tool), run=run, _to_config=_refuse_to_dump, **methods)

    def _wrap_workbench(self, workbench: Workbench, checker: Checker) -> Any:
        """In place, as it may hold a connection."""
        if hasattr(workbench, "call_tool_stream"):
            raise TypeError("Tollbar cannot gate this streaming workbench; wrap its tools")
        call_ungated = workbench.call_tool

        async def call_tool(
            name: str, arguments: Any = None, cancellation_token: Any = None, call_id: Any = None
        ) -> ToolResult:
            try:
                await _admit(checker, name, arguments or {}, cancellation_token)
            except TollbarError as denial:
                text = TextResultContent(content=str(denial))
                return ToolResult(name=name, result=[text], is_error=True)
            return await call_ungated(name, arguments, cancellation_token, call_id)

        return self._marked(workbench, call_tool=call_tool)


async def _admit(checker: Checker, name: str, args: object, token: Any) -> None:
    deciding = asyncio.ensure_future(checker.decide_async(lambda: tool_call(name, args)))
    outcome = await (token.link_future(deciding) if token else deciding)
    if outcome.error:
        raise TollbarDenied(checker.told(outcome), outcome.result)


def _refuse_to_dump() -> NoReturn:
    raise NotImplementedError("a dump of this tool would load without Tollbar; dump the original")
