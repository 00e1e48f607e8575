"""The OpenAI Agents SDK."""

import copy
import json
from functools import cache, partial
from inspect import isawaitable, signature
from typing import Any

import agents
from agents import FunctionTool, ShellTool, ToolGuardrailFunctionOutput
from agents.mcp import MCPServer

from .._calls import Describe, Outcome
from .._json import to_json
from .._results import Answer
from .._signatures import arguments_of
from ._adapter import Adapter, flag_provider_tool
from ._checker import Checker, tool_call
from ._mcp_client import gated_call_tool

_PROVIDERS_OWN = (
    agents.CodeInterpreterTool,
    agents.FileSearchTool,
    agents.HostedMCPTool,
    agents.ImageGenerationTool,
    agents.ProgrammaticToolCallingTool,
    agents.ToolSearchTool,
    agents.WebSearchTool,
)
_ADMITTED, _TOLD = "_tollbar_admitted", "_tollbar_told"


class OpenAIAgentsAdapter(Adapter):
    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, MCPServer):
            # In place, as it holds a connection. A guardrail would see only the model's names.
            call_tool = gated_call_tool(checker.of_server(tool.name), tool.call_tool)
            return self._marked(tool, call_tool=call_tool)
        if isinstance(tool, _PROVIDERS_OWN) or isinstance(tool, ShellTool) and not tool.executor:
            flag_provider_tool(tool.name)
            return tool
        if isinstance(tool, ShellTool):
            return self._wrap_shell(tool, checker)
        if isinstance(tool, FunctionTool):
            return self._wrap_function(tool, checker)
        if not callable(tool):
            raise TypeError(f"Tollbar cannot gate a {type(tool).__name__}; use a function tool")
        return self._wrap_function(agents.function_tool(tool), checker)

    def _wrap_function(self, tool: FunctionTool, checker: Checker) -> Any:
        name = tool.qualified_name

        def call(arguments: str, call_id: str) -> Any:
            return tool_call(name, _parsed(tool, arguments), call_id)

        async def needs_approval(context: Any, given: dict[str, Any], call_id: str) -> bool:
            describe = cache(partial(call, json.dumps(given), call_id))
            if await _must_pause(checker, describe):
                return True
            return await _setting(tool.needs_approval, context, _seen(describe, given), call_id)

        async def admit(context: Any, arguments: str) -> Outcome:
            id = context.tool_call_id
            is_approved = context.is_tool_approved(name, id)
            return await _admit(checker, partial(call, arguments, id), is_approved)

        # Not in `invoke`, where the tool's own timeout would end a wait for a person.
        async def guardrail(data: Any) -> ToolGuardrailFunctionOutput:
            outcome = await admit(data.context, data.context.tool_arguments)
            if outcome.error:
                return ToolGuardrailFunctionOutput.reject_content(checker.told(outcome))
            vars(data.context).setdefault(_ADMITTED, []).append(invoke)
            return ToolGuardrailFunctionOutput.allow()

        async def invoke(context: Any, arguments: str) -> Any:
            # An agent that is a tool goes on after a pause of its own with no guardrail.
            goes_on = tool._is_agent_tool and context.agent is not None
            is_admitted = goes_on or invoke in vars(context).get(_ADMITTED, ())
            if not is_admitted and (outcome := await admit(context, arguments)).error:
                return checker.told(outcome)
            return await tool.on_invoke_tool(context, arguments)

        # The only hook that the runner calls after a rejection, and again at each later turn.
        async def is_enabled(context: Any, agent: Any) -> bool:
            for id, record in list(context._tool_invocations.items()):
                told = vars(record).setdefault(_TOLD, set())
                if name not in told and context.is_tool_approved(name, id) is False:
                    told.add(name)
                    await checker.reject(name, id, context.get_rejection_message(name, id) or "")
            return await _setting(tool.is_enabled, context, agent)

        own: list[Any] = tool.tool_input_guardrails or []
        return self._marked(
            copy.copy(tool),
            needs_approval=needs_approval,
            tool_input_guardrails=[*own, agents.ToolInputGuardrail(guardrail)],
            on_invoke_tool=invoke,
            is_enabled=is_enabled,
        )

    def _wrap_shell(self, tool: Any, checker: Checker) -> Any:
        def call(action: Any, call_id: str) -> Describe:
            return lambda: tool_call("shell", {"commands": action.commands}, call_id)

        async def needs_approval(context: Any, action: Any, call_id: str) -> bool:
            must_pause = await _must_pause(checker, call(action, call_id))
            return must_pause or await _setting(tool.needs_approval, context, action, call_id)

        async def executor(request: Any) -> Any:
            action, id = request.data.action, request.data.call_id
            is_approved = request.ctx_wrapper.is_tool_approved(tool.name, id)
            outcome = await _admit(checker, call(action, id), is_approved)
            output = checker.told(outcome) if outcome.error else tool.executor(request)
            return await output if isawaitable(output) else output

        return self._marked(copy.copy(tool), needs_approval=needs_approval, executor=executor)


async def _must_pause(checker: Checker, describe: Describe) -> bool:
    return checker.pauses and (await checker.decide_async(describe, "open")).must_pause


async def _admit(checker: Checker, describe: Describe, is_approved: bool | None) -> Outcome:
    # After an `always_approve` the run does not pause, and only a host would show a question.
    waits = bool(checker.guard.base_url) or not checker.pauses
    answer = Answer(True) if is_approved else None
    return await checker.decide_async(describe, waits=waits, answer=answer)


def _parsed(tool: FunctionTool, arguments: str) -> object:
    """As the function will get them, where the SDK made the tool of one."""
    prepare = getattr(tool.on_invoke_tool, "prepare_arguments", None)
    prepared = prepare and prepare(arguments, tool.name)
    function = getattr(tool, "__wrapped__", None)
    if not prepared or function is None:
        return json.loads(arguments or "{}")
    # That is empty if a validator would have to run, so ask what the invocation itself asks.
    prepared = prepared.owner(arguments, tool.name)
    first = next(iter(signature(function).parameters), None)
    takes_context = first is not None and first not in tool.params_json_schema["properties"]
    named = arguments_of(function, [None] * takes_context + prepared.args, prepared.kwargs)
    return {name: value for name, value in named.items() if not (takes_context and name == first)}


def _seen(describe: Describe, given: dict[str, Any]) -> Any:
    """For the tool's own `needs_approval`, which must not judge other values than will be used."""
    try:
        return json.loads(to_json(describe()["args"]))
    except Exception:
        return given


async def _setting(own: Any, *args: object) -> bool:
    """A tool's own, which is a flag or a function that may be async."""
    value = own(*args) if callable(own) else own
    return bool(await value if isawaitable(value) else value)
