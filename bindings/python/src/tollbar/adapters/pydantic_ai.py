"""Pydantic AI. A call that needs a person becomes one of the run's `DeferredToolRequests`."""

import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic_ai import ApprovalRequired, RunContext, Tool, ToolFailed
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.toolsets import AbstractToolset, WrapperToolset

from .._results import Answer
from ._adapter import Adapter, flag_provider_tool
from ._checker import Checker, question, tool_call


class PydanticAIAdapter(Adapter):
    def capability(self) -> AbstractCapability[Any]:
        """Gates all tools of an agent, those of toolsets and MCP servers too."""
        return _Capability(self)

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, AbstractToolset):
            raise TypeError("a toolset is gated by `capability()`")
        inner: Tool[Any] = tool if isinstance(tool, Tool) else Tool(tool)

        async def call(args: dict[str, Any], ctx: RunContext[Any]) -> Any:
            run = partial(inner.function_schema.call, ctx=ctx)
            validator = None if inner.args_validator else inner.function_schema.validator
            return await _gate(checker, inner.name, args, ctx, run, validator)

        async def prepare(ctx: RunContext[Any]) -> Any:
            await _take_rejections(checker, ctx, inner.name)
            own = await inner.prepare_tool_def(ctx)
            if own is None or not await checker.within(ctx.deps).offers(inner.name):
                return None
            return replace(own, metadata=(own.metadata or {}) | {"tollbar": self._ledger()})

        schema = self._marked(copy.copy(inner.function_schema), call=call)
        return self._marked(copy.copy(inner), function_schema=schema, prepare_tool_def=prepare)


@dataclass
class _Capability(AbstractCapability[Any]):
    adapter: Adapter

    def get_ordering(self) -> CapabilityOrdering:
        return CapabilityOrdering(position="innermost")

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any]:
        return _Toolset(toolset, self.adapter)

    async def before_model_request(self, ctx: RunContext[Any], request_context: Any) -> Any:
        await _take_rejections(self.adapter._checker, ctx)
        for tool in request_context.model_request_parameters.native_tools:
            flag_provider_tool(tool.kind)
        return request_context


@dataclass
class _Toolset(WrapperToolset[Any]):
    adapter: Adapter

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, Any]:
        offers, tools = self.adapter._checker.within(ctx.deps).offers, await super().get_tools(ctx)
        return {
            name: it for name, it in tools.items() if self._is_wrapped(it) or await offers(name)
        }

    async def call_tool(self, name: str, tool_args: Any, ctx: RunContext[Any], tool: Any) -> Any:
        run = partial(self.wrapped.call_tool, name, ctx=ctx, tool=tool)
        if self._is_wrapped(tool):
            return await run(tool_args)
        validator = None if tool.args_validator_func else tool.args_validator
        return await _gate(self.adapter._checker, name, tool_args, ctx, run, validator)

    def _is_wrapped(self, tool: Any) -> bool:
        return (tool.tool_def.metadata or {}).get("tollbar") == self.adapter._ledger()


async def _gate(
    checker: Checker, name: str, args: Any, ctx: RunContext[Any], run: Any, validator: Any
) -> Any:
    """There is no `validator` if the tool has one of its own, which changed arguments would miss."""
    checker = checker.within(ctx.deps)
    parse = validator and partial(validator.validate_python, context=ctx.validation_context)
    describe = partial(tool_call, name, args, ctx.tool_call_id, ctx.conversation_id)
    answer = Answer(True) if ctx.tool_call_approved else None
    outcome = await checker.decide_async(
        describe, waits=not checker.pauses, answer=answer, parse=parse
    )
    if outcome.must_pause and checker.pauses:
        raise ApprovalRequired(question(checker.name or name, outcome))
    if outcome.error:
        raise ToolFailed(checker.told(outcome))
    try:
        with outcome.running():
            return await run(args if outcome.result.args is None else parse(outcome.result.args))
    except ApprovalRequired:
        await checker.decide_async(describe, "suspend")
        raise


async def _take_rejections(checker: Checker, ctx: RunContext[Any], only: str = "") -> None:
    """A rejected call does not come again. Only the history tells of it."""
    parts: Any = ctx.messages[-1].parts if ctx.messages else ()
    for part in parts:
        if getattr(part, "outcome", None) == "denied" and only in ("", part.tool_name):
            comment = str(part.content)
            await checker.within(ctx.deps).reject(
                part.tool_name, part.tool_call_id, comment, ctx.conversation_id
            )
