"""CrewAI. The check is in the tool: a hook that fails lets the call run, and drops the reason."""

from typing import Any

from crewai.tools import BaseTool
from crewai.tools import tool as as_tool
from crewai.tools.tool_failure import ToolFailure
from crewai.utilities.string_utils import sanitize_tool_name

from .._calls import Outcome
from .._threads import off_loop
from ._adapter import Adapter
from ._checker import Checker, tool_call


class CrewAIAdapter(Adapter):
    _can_hide = False

    def _known_as(self, tool: object) -> tuple[str, str]:
        own, name = super()._known_as(tool)
        return sanitize_tool_name(own), name

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        inner: BaseTool = tool if isinstance(tool, BaseTool) else as_tool(tool)

        def decide(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Outcome, Any, Any]:
            def describe() -> Any:
                names = list(inner.args_schema.model_fields)[: len(args)]
                named = dict(**dict(zip(names, args, strict=True)), **kwargs)
                return tool_call(sanitize_tool_name(inner.name), named)

            outcome = checker.decide(describe, parse=inner._validate_kwargs)
            if outcome.result.args is None:
                return outcome, args, kwargs
            return outcome, (), inner._validate_kwargs(outcome.result.args)

        class GatedTool(BaseTool):
            def _run(self, *args: Any, **kwargs: Any) -> Any:
                outcome, args, kwargs = decide(args, kwargs)
                if outcome.error:
                    return ToolFailure(message=checker.told(outcome))
                with outcome.running():
                    return inner._run(*args, **kwargs)

            async def _arun(self, *args: Any, **kwargs: Any) -> Any:
                outcome, args, kwargs = await off_loop(decide, args, kwargs)
                if outcome.error:
                    return ToolFailure(message=checker.told(outcome))
                with outcome.running():
                    return await inner._arun(*args, **kwargs)

            def format_output_for_agent(self, raw_result: Any) -> str:
                return inner.format_output_for_agent(raw_result)

        settings = {name: getattr(inner, name) for name in BaseTool.model_fields}
        # An answer from the cache would not be judged.
        settings["cache_function"] = lambda *_, **__: False
        return self._marked(GatedTool(**settings))
