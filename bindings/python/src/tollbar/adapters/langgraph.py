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
            id, config = options.get("tool_call_id") or "", ensure_config(options.get("config"))
            own = gated._filter_injected_args(given) if isinstance(given, dict) else None
            injected = {} if own is None else {k: v for k, v in given.items() if k not in own}
            return _Invocation(
                checker, gated.name, given, id, config, partial(_parsed, gated, id), injected
            )

        def run(tool_input: Any, *args: Any, **options: Any) -> Any:
            return invocation(tool_input, options).run(lambda it: run_ungated(it, *args, **options))

        async def arun(tool_input: Any, *args: Any, **options: Any) -> Any:
            call = invocation(tool_input, options)
            return await call.arun(lambda it: arun_ungated(it, *args, **options))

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
            return self._unregistered(request).run(lambda it: handler(_with_args(request, it)))
        return handler(request.override(tool=self._adapter.wrap(request.tool)))

    async def awrap_tool_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        if request.tool is None:
            return await self._unregistered(request).arun(
                lambda it: handler(_with_args(request, it))
            )
        return await handler(request.override(tool=self._adapter.wrap(request.tool)))

    def wrap_model_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        return handler(self._offering(request))

    async def awrap_model_call(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        hides = self._adapter._checker.hides
        return await handler(
            await off_loop(self._offering, request) if hides else self._offering(request)
        )

    def _offering(self, request: Any) -> Any:
        self._adapter.wrap_many(tool for tool in request.tools if isinstance(tool, dict))
        if not self._adapter._checker.hides:
            return request
        return request.override(tools=self._adapter.offered(request.tools, request.runtime.context))

    def _unregistered(self, request: Any) -> _Invocation:
        """Another middleware may run it."""
        checker, call = self._adapter._checker, request.tool_call
        config = ensure_config(request.runtime.config)
        return _Invocation(checker, call["name"], call["args"], call["id"], config)


@dataclass
class _Invocation:
    """One coming of a tool call."""

    checker: Checker
    name: str
    given: Any
    id: str
    config: RunnableConfig
    parse: Callable[[Any], object] = dict
    injected: dict[str, Any] = field(default_factory=dict)
    task: Task | None = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        runtime = self.config.get("configurable", {}).get("__pregel_runtime")
        self.checker = self.checker.within(runtime and runtime.context)
        self.args = cache(partial(self.parse, self.given))

    def run(self, proceed: Callable[[Any], Any]) -> Any:
        if outcome := self._enter():
            with self._running(outcome) as given:
                self.progress.output = proceed(given)
        return self.progress.output

    async def arun(self, proceed: Callable[[Any], Any]) -> Any:
        async with outlasting_siblings(self.config):
            if outcome := await off_loop(self._enter):
                with self._running(outcome) as given:
                    self.progress.output = await proceed(given)
        return self.progress.output

    def _describe(self) -> Any:
        return tool_call(self.name, self.args(), f"{self.task.id}:{self.id}" if self.task else "")

    def _enter(self) -> Outcome | None:
        """None if the tool is not to run. Then the output is set."""
        try:
            with set_config_context(self.config) as context:
                outcome = context.run(self._decide)
        except GraphInterrupt:
            raise
        except Exception as error:
            outcome = refusal(error)
        if outcome is None:
            return None
        text = self.checker.told(outcome) if outcome.error else _CUT_SHORT.text
        message = ToolMessage(text, tool_call_id=self.id, name=self.name, status="error")
        self.progress.output = message if self.id else text
        return None if outcome.error else outcome

    def _decide(self) -> Outcome | None:
        """None for a call that ended before its task paused, and has its output."""
        checker, task = self.checker, Task.of(self.config) if self.id else None
        self.task = task
        decide = partial(
            checker.decide,
            self._describe,
            parse=lambda changed: self.parse(changed | self.injected),
        )
        if task is None:
            return decide()
        earlier = task.calls.get(self.id) or self.progress
        if earlier.is_over and earlier.attempt is not task.attempt:
            self.progress = earlier
            return None
        asked, answer = task.reply(self.id)
        ids = asked and checker.paused_ids(asked)
        outcome = decide(waits=not checker.pauses, resumed=bool(asked), answer=answer, paused=ids)
        if outcome.must_pause and checker.pauses:
            shown = question(checker.request(self._describe)["tool"], outcome)
            task.pause({**shown, "args": json.loads(to_json(self.args())), "tool_call_id": self.id})
        taken = asked["place"] + 1 if asked else earlier.answers_taken
        task.skip(taken)
        is_over = not (outcome.error and checker.raises)
        self.progress = task.calls[self.id] = Progress(task.attempt, taken, is_over)
        return outcome

    @contextmanager
    def _running(self, outcome: Outcome) -> Iterator[Any]:
        """Gives the tool's input."""
        changed = outcome.result.args
        try:
            with outcome.running():
                yield self.given if changed is None else changed | self.injected
        except Exception as error:
            self.progress.is_over = False
            if self.task and isinstance(error, GraphBubbleUp):
                self.task.keep()
                self.checker.decide(self._describe, "suspend")
            raise


def _with_args(request: Any, args: Any) -> Any:
    return request.override(tool_call={**request.tool_call, "args": args})


def _parsed(tool: BaseTool, tool_call_id: str, given: Any) -> object:
    """As the tool will get them, without what the graph injects."""
    if isinstance(given, str):
        return {next(iter(tool.args), "input"): given}
    parsed = tool._parse_input(dict(given), tool_call_id or None)
    return tool._filter_injected_args(parsed) if isinstance(parsed, dict) else parsed
