"""LangChain and LangGraph. The check is in the tool, so it sees the arguments after all edits."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from langchain.agents.middleware import AgentMiddleware
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.runnables.config import set_config_context
from langchain_core.tools import BaseTool
from langchain_core.tools import tool as as_tool
from langgraph.errors import GraphBubbleUp, GraphInterrupt

from .._calls import Outcome
from .._json import to_json
from .._threads import off_loop
from ._adapter import Adapter, flag_provider_tool
from ._checker import Checker, question, refusal, tool_call
from ._langgraph_task import Progress, Task, outlasting_siblings

_CUT_SHORT = refusal("It was started before the pause, and its result is not known")


class LangGraphAdapter(Adapter):
    def middleware(self) -> AgentMiddleware[Any, Any]:
        """Gates all tools of a `create_agent`. List it last."""
        return TollbarMiddleware(self)

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, dict):
            flag_provider_tool(str(tool.get("name") or tool.get("type") or next(iter(tool), "")))
            return tool
        gated = (tool if isinstance(tool, BaseTool) else as_tool(tool)).model_copy()
        run_ungated, arun_ungated = gated.run, gated.arun

        def invocation(given: Any, options: dict[str, Any]) -> _Invocation:
            id = options.get("tool_call_id") or ""
            args = cache(partial(_parsed, gated, given, id))
            return _Invocation(checker, gated.name, args, id, ensure_config(options.get("config")))

        def run(tool_input: Any, *args: Any, **options: Any) -> Any:
            proceed = partial(run_ungated, tool_input, *args, **options)
            return invocation(tool_input, options).run(proceed)

        async def arun(tool_input: Any, *args: Any, **options: Any) -> Any:
            proceed = partial(arun_ungated, tool_input, *args, **options)
            return await invocation(tool_input, options).arun(proceed)

        # A tool that is not async never reaches `arun`: it is handed to a thread.
        async def ainvoke(input: Any, config: Any = None, **options: Any) -> Any:
            async with outlasting_siblings(ensure_config(config)):
                return await type(gated).ainvoke(gated, input, config, **options)

        return self._marked(gated, run=run, arun=arun, ainvoke=ainvoke)


class TollbarMiddleware(AgentMiddleware[Any, Any]):
    def __init__(self, adapter: LangGraphAdapter) -> None:
        super().__init__()
        self._adapter = adapter

    def wrap_tool_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        if request.tool is None:
            return self._unregistered(request).run(lambda: handler(request))
        return handler(request.override(tool=self._adapter.wrap(request.tool)))

    async def awrap_tool_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        if request.tool is None:
            return await self._unregistered(request).arun(lambda: handler(request))
        return await handler(request.override(tool=self._adapter.wrap(request.tool)))

    def wrap_model_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        self._flag_provider_tools(request)
        return handler(request)

    async def awrap_model_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        self._flag_provider_tools(request)
        return await handler(request)

    def _flag_provider_tools(self, request: Any) -> None:
        self._adapter.wrap_many(tool for tool in request.tools if isinstance(tool, dict))

    def _unregistered(self, request: Any) -> _Invocation:
        """Another middleware may run it."""
        checker, call = self._adapter._checker, request.tool_call
        config = ensure_config(request.runtime.config)
        return _Invocation(checker, call["name"], lambda: call["args"], call["id"], config)


@dataclass
class _Invocation:
    """One coming of a tool call."""

    checker: Checker
    name: str
    args: Callable[[], object]
    id: str
    config: RunnableConfig
    task: Task | None = None
    progress: Progress = field(default_factory=Progress)

    def run(self, proceed: Callable[[], Any]) -> Any:
        if self._enter():
            with self._running():
                self.progress.output = proceed()
        return self.progress.output

    async def arun(self, proceed: Callable[[], Any]) -> Any:
        async with outlasting_siblings(self.config):
            if await off_loop(self._enter):
                with self._running():
                    self.progress.output = await proceed()
        return self.progress.output

    def _describe(self) -> Any:
        return tool_call(self.name, self.args(), f"{self.task.id}:{self.id}" if self.task else "")

    def _enter(self) -> bool:
        """Says whether the tool is to run. If not, the output is set."""
        try:
            with set_config_context(self.config) as context:
                outcome = context.run(self._decide)
        except GraphInterrupt:
            raise
        except Exception as error:
            outcome = refusal(error)
        if outcome is None:
            return False
        text = self.checker.told(outcome) if outcome.error else _CUT_SHORT.text
        message = ToolMessage(text, tool_call_id=self.id, name=self.name, status="error")
        self.progress.output = message if self.id else text
        return not outcome.error

    def _decide(self) -> Outcome | None:
        """None for a call that ended before its task paused, and has its output."""
        checker, task = self.checker, Task.of(self.config) if self.id else None
        self.task = task
        if task is None:
            return checker.decide(self._describe)
        earlier = task.calls.get(self.id) or self.progress
        if earlier.is_over and earlier.attempt is not task.attempt:
            self.progress = earlier
            return None
        asked, answer = task.reply(self.id)
        ids = asked and checker.paused_ids(asked)
        outcome = checker.decide(
            self._describe, waits=not checker.pauses, resumed=bool(asked), answer=answer, paused=ids
        )
        if outcome.must_pause and checker.pauses:
            shown = question(checker.request(self._describe)["tool"], outcome)
            task.pause({**shown, "args": json.loads(to_json(self.args())), "tool_call_id": self.id})
        taken = asked["place"] + 1 if asked else earlier.answers_taken
        task.skip(taken)
        is_over = not (outcome.error and checker.raises)
        self.progress = task.calls[self.id] = Progress(task.attempt, taken, is_over)
        return outcome

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.progress.is_over = False
            if self.task and isinstance(error, GraphBubbleUp):
                self.task.keep()
                self.checker.decide(self._describe, "suspend")
            raise


def _parsed(tool: BaseTool, given: Any, tool_call_id: str) -> object:
    """As the tool will get them, without what the graph injects."""
    if isinstance(given, str):
        return {next(iter(tool.args), "input"): given}
    parsed = tool._parse_input(dict(given), tool_call_id or None)
    return tool._filter_injected_args(parsed) if isinstance(parsed, dict) else parsed
