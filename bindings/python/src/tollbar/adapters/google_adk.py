"""Google's Agent Development Kit."""

import copy
from functools import partial
from typing import Any

from google.adk.plugins import BasePlugin
from google.adk.tools.agent_tool import AgentTool
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.base_toolset import BaseToolset
from google.adk.tools.function_tool import FunctionTool
from google.adk.tools.tool_context import ToolContext

from .._calls import Outcome
from .._results import Answer
from .._threads import off_loop
from ._adapter import Adapter, flag_provider_tool
from ._checker import Checker, question, refusal, tool_call

Args = dict[str, Any]

_DROPS_THE_GATE = "This agent would run without Tollbar's plugin, as it has `include_plugins=False`"


class GoogleAdkAdapter(Adapter):
    def plugin(self) -> BasePlugin:
        """Gates all tools of an `App`, those of toolsets and sub-agents too. List it last."""
        return _Plugin(self)

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, BaseToolset):
            raise TypeError("a toolset is gated by `plugin()`")
        inner: BaseTool = tool if isinstance(tool, BaseTool) else FunctionTool(tool)
        if type(inner).run_async is BaseTool.run_async:
            flag_provider_tool(inner.name)
            return inner

        async def run_async(*, args: Args, tool_context: ToolContext) -> Any:
            outcome = await _admit(checker, inner, args, tool_context)
            if outcome.error:
                return {"error": outcome.text}
            with outcome.running():
                return await inner.run_async(args=outcome.args_or(args), tool_context=tool_context)

        # ADK then asks before `run_async`, and only once, so its question must be ours too.
        async def asks(args: Args, context: ToolContext) -> bool:
            asks_itself = await inner.check_require_confirmation(args, context)
            if asks_itself and checker.pauses:
                await checker.within(context).decide_async(
                    partial(_call, inner, args, context), "open"
                )
            return asks_itself

        return self._marked(copy.copy(inner), run_async=run_async, check_require_confirmation=asks)


class _Plugin(BasePlugin):
    def __init__(self, adapter: GoogleAdkAdapter) -> None:
        super().__init__("tollbar")
        self._adapter = adapter

    async def before_tool_callback(
        self, *, tool: BaseTool, tool_args: Args, tool_context: ToolContext
    ) -> Args | None:
        if isinstance(tool, AgentTool) and not tool.include_plugins:
            return {"error": refusal(_DROPS_THE_GATE).text}
        agent: Any = tool_context._invocation_context.agent
        own = getattr(agent, "canonical_before_tool_callbacks", None)
        if not own:
            return await self._admit(tool, tool_args, tool_context)
        # These run after all plugins, and may change the arguments.
        agent.before_tool_callback = [*(it for it in own if it != self._admit), self._admit]
        return None

    async def _admit(self, tool: BaseTool, args: Args, tool_context: ToolContext) -> Args | None:
        if self._adapter._is_wrapped(tool):
            return None
        outcome = await _admit(self._adapter._checker, tool, args, tool_context)
        if outcome.result.args is not None:
            args.clear()
            args.update(outcome.result.args)
        return {"error": outcome.text} if outcome.error else None

    async def before_model_callback(self, *, callback_context: Any, llm_request: Any) -> None:
        for tool in llm_request.config.tools or ():
            for kind, settings in vars(tool).items():
                if settings is not None and kind != "function_declarations":
                    flag_provider_tool(kind)
        if self._adapter._checker.hides:
            await self._hide(callback_context, llm_request)

    async def _hide(self, context: Any, request: Any) -> None:
        offered = await off_loop(self._adapter.offered, request.tools_dict.values(), context)
        hidden = request.tools_dict.keys() - {tool.name for tool in offered}
        for tool in list(request.config.tools or ()):
            if declared := getattr(tool, "function_declarations", None):
                declared[:] = [it for it in declared if it.name not in hidden]
                if not declared:
                    request.config.tools.remove(tool)


async def _admit(checker: Checker, tool: BaseTool, args: Args, context: ToolContext) -> Outcome:
    try:
        confirmation, pauses = context.tool_confirmation, checker.pauses and _can_resume(context)
        outcome = await checker.within(context).decide_async(
            partial(_call, tool, args, context),
            waits=not pauses,
            parse=partial(_parsed, tool),
            answer=Answer(confirmation.confirmed) if confirmation else None,
            repeats=not confirmation and await tool.check_require_confirmation(args, context),
        )
        if outcome.must_pause and pauses:
            shown = question(checker.name or tool.name, outcome)
            context.request_confirmation(hint=outcome.result.reason, payload=shown)
            context.actions.skip_summarization = True
            return outcome
    except Exception as error:
        outcome = refusal(error)
    return outcome._replace(text=checker.told(outcome)) if outcome.error else outcome


def _call(tool: BaseTool, args: Args, context: ToolContext) -> Any:
    id = context.function_call_id and f"{context.session.id}:{context.function_call_id}"
    return tool_call(tool.name, _parsed(tool, args), id)


def _can_resume(context: ToolContext) -> bool:
    """A live session cannot, nor an agent that is another's tool."""
    invocation = context._invocation_context
    is_tool = type(invocation.artifact_service).__name__ == "ForwardingArtifactService"
    return not (invocation.live_request_queue or is_tool)


def _parsed(tool: BaseTool, args: Args) -> Args:
    """As the function will get them, where the tool has one."""
    if not isinstance(tool, FunctionTool) or not tool._spec.has_signature:
        return args
    converted, _ = tool._preprocess_args_with_validation(args)
    return {
        name: converted.get(name, parameter.default)
        for name, parameter in tool._spec.signature.parameters.items()
        if name not in tool._ignore_params
        and (name in converted or parameter.default is not parameter.empty)
    }
