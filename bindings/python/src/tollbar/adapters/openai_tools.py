"""Tool calls of the Chat Completions API, with no framework."""

import inspect
import json
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from typing import Any

from .._calls import Outcome
from .._guarded import preceded
from .._signatures import arguments_of
from .._threads import off_loop
from ._adapter import Adapter, flag_provider_tool
from ._checker import Checker, tool_call

Function = Callable[..., Any]

_JSON_TYPES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
    type(None): "null",
}


class OpenAIToolsAdapter(Adapter):
    def tools_payload(self, tools: Iterable[Function | dict[str, Any]]) -> list[Any]:
        """For `tools=`, from each function's name, docstring and annotations."""
        gated = self.wrap_many(tools)
        shown = self.offered(gated) if self._checker.hides else gated
        return [tool if isinstance(tool, dict) else _declared(tool) for tool in shown]

    async def dispatch(self, tool: Function, arguments: str | Mapping[str, Any]) -> Any:
        """Runs the tool on the model's arguments if that is allowed. Otherwise, says why not."""
        outcome, run = await off_loop(self._decide, tool, arguments)
        with outcome.running():
            output = run() if inspect.iscoroutinefunction(run) else await off_loop(run)
            return await output if inspect.isawaitable(output) else output

    def dispatch_sync(self, tool: Function, arguments: str | Mapping[str, Any]) -> Any:
        """As `dispatch`, for a tool that is not async."""
        if inspect.iscoroutinefunction(tool):
            raise TypeError(f"`{tool.__name__}` is async, so it needs `await dispatch(…)`")
        outcome, run = self._decide(tool, arguments)
        with outcome.running():
            return run()

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        if isinstance(tool, dict):
            if tool.get("type") in ("function", "custom"):
                raise TypeError("this takes the function itself, and not its declaration")
            flag_provider_tool(str(tool.get("type")))
            return tool

        def authorize(args: Any, kwargs: Any) -> None:
            checker.decide(partial(_call, tool, args, kwargs)).or_raise()

        return self._marked(preceded(tool, authorize), _tollbar_tool=(tool, checker))

    def _decide(
        self, tool: Function, arguments: str | Mapping[str, Any]
    ) -> tuple[Outcome, Function]:
        """Also gives what makes the tool's result: the call itself, or its refusal."""
        function, checker = self.wrap(tool)._tollbar_tool
        given = cache(
            lambda: json.loads(arguments or "{}") if isinstance(arguments, str) else arguments
        )
        parse = partial(arguments_of, function, ())
        outcome = checker.decide(lambda: _call(function, (), given()), parse=parse)
        if outcome.error:
            return outcome, partial(self._checker.told, outcome)
        return outcome, partial(function, **outcome.args_or(given()))


def _call(function: Function, args: Any, kwargs: Any) -> Any:
    return tool_call(function.__name__, arguments_of(function, args, kwargs))


def _declared(function: Function) -> dict[str, Any]:
    hints = typing.get_type_hints(function)
    named = [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    parameters = {
        "type": "object",
        "properties": {it.name: _schema(hints.get(it.name)) for it in named},
        "required": [it.name for it in named if it.default is it.empty],
    }
    described = {"name": function.__name__, "description": inspect.getdoc(function) or ""}
    return {"type": "function", "function": {**described, "parameters": parameters}}


def _schema(hint: Any) -> dict[str, Any]:
    """The function gets what the model wrote, unconverted, so only JSON's own types are declared."""
    kind, members = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind is typing.Literal:
        return {"enum": list(members)}
    if kind in (typing.Union, types.UnionType):
        return {"anyOf": [_schema(member) for member in members]}
    if kind is list:
        return {"type": "array", "items": _schema(members[0] if members else None)}
    return {"type": _JSON_TYPES[kind]} if kind in _JSON_TYPES else {}
