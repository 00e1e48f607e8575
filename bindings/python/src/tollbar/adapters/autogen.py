"""AutoGen, which turns what a tool raises into an error for the model."""

import asyncio
import copy
from collections.abc import AsyncIterator
from contextvars import copy_context
from functools import partial
from inspect import iscoroutinefunction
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

from .._calls import Outcome
from .._errors import TollbarDenied, TollbarError
from .._threads import off_loop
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
            workbench = self._marked(copy.copy(tool), _tools=tools)
            return self._marked(workbench, list_tools=partial(self._listed, workbench))
        if isinstance(tool, Workbench):
            return self._wrap_workbench(tool, checker.of_server())
        if not isinstance(tool, BaseTool):
            tool = FunctionTool(tool, description=tool.__doc__ or "")

        async def admit(args: Any, token: CancellationToken) -> tuple[Outcome, Any]:
            parse = tool.args_type().model_validate
            outcome = await _admit(checker, tool.name, args, token, parse)
            return outcome, args if outcome.result.args is None else parse(outcome.result.args)

        async def run(args: Any, cancellation_token: CancellationToken) -> Any:
            outcome, args = await admit(args, cancellation_token)
            with outcome.running():
                return await _in_this_context(tool).run(args, cancellation_token)

        async def run_stream(
            args: Any, cancellation_token: CancellationToken
        ) -> AsyncIterator[Any]:
            _, args = await admit(args, cancellation_token)
            async for item in tool.run_stream(args, cancellation_token):
                yield item

        # The original runs, so its state is the one to save and load.
        methods = {name: getattr(tool, name) for name in ("save_state_json", "load_state_json")}
        methods |= {"run_stream": run_stream} if hasattr(tool, "run_stream") else {}
        return self._marked(copy.copy(tool), run=run, _to_config=_refuse_to_dump, **methods)

    async def _listed(self, workbench: StaticWorkbench) -> Any:
        shown = copy.copy(workbench)
        if self._checker.hides:
            shown._tools = await off_loop(self.offered, workbench._tools)
        return await type(shown).list_tools(shown)

    def _wrap_workbench(self, workbench: Workbench, checker: Checker) -> Any:
        """In place, as it may hold a connection."""
        if hasattr(workbench, "call_tool_stream"):
            raise TypeError("Tollbar cannot gate this streaming workbench; wrap its tools")
        call_ungated, list_all = workbench.call_tool, workbench.list_tools

        async def list_tools() -> Any:
            return [it for it in await list_all() if await checker.offers(it["name"])]

        async def call_tool(
            name: str, arguments: Any = None, cancellation_token: Any = None, call_id: Any = None
        ) -> ToolResult:
            try:
                outcome = await _admit(checker, name, arguments or {}, cancellation_token, dict)
            except TollbarError as denial:
                text = TextResultContent(content=str(denial))
                return ToolResult(name=name, result=[text], is_error=True)
            with outcome.running():
                return await call_ungated(
                    name, outcome.args_or(arguments), cancellation_token, call_id
                )

        return self._marked(workbench, call_tool=call_tool, list_tools=list_tools)


async def _admit(checker: Checker, name: str, args: object, token: Any, parse: Any) -> Outcome:
    describe = partial(tool_call, name, args)
    deciding = asyncio.ensure_future(checker.decide_async(describe, parse=parse))
    outcome = await (token.link_future(deciding) if token else deciding)
    if outcome.error:
        raise TollbarDenied(checker.told(outcome), outcome.result)
    return outcome


def _in_this_context(tool: Any) -> Any:
    """AutoGen runs a plain function on a thread that would know no session and no current call."""
    if type(tool) is FunctionTool and not iscoroutinefunction(tool._func):
        tool = copy.copy(tool)
        tool._func = partial(copy_context().run, tool._func)
    return tool


def _refuse_to_dump() -> NoReturn:
    raise NotImplementedError("a dump of this tool would load without Tollbar; dump the original")
