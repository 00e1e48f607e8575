"""The Claude Agent SDK, whose tools run in the CLI and are gated by a hook."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._guard import Guard
from .._results import CheckResult
from ._adapter import Adapter
from ._checker import Checker, tool_call

if TYPE_CHECKING:
    from claude_agent_sdk.types import HookEvent, HookMatcher

_DAY_SECONDS = 86_400
# The CLI's limit for the hook lies this far beyond our own wait.
_SPARE_SECONDS = 60


class ClaudeSdkAdapter(Adapter):
    _can_hide = False

    def __init__(
        self,
        guard: Guard | None = None,
        *,
        tool_name_to_tollbar_id: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        """`tool_name_to_tollbar_id` gives some of Claude's tools another name, as `wrap` does."""
        super().__init__(guard, **options)
        self.deferred: dict[str, CheckResult] = {}
        """The question of each call that is deferred, by `deferred_tool_use.id`."""
        self._deferred_in: dict[str, tuple[str, str]] = {}
        """The call and the approval that each session was deferred on."""
        self._checkers: dict[str, Checker] = {}
        self.wrap_many((tool_name_to_tollbar_id or {}).items())

    def hooks_dict(self) -> dict[HookEvent, list[HookMatcher]]:
        """For `ClaudeAgentOptions(hooks=…)`, also when a session is resumed."""
        try:
            from claude_agent_sdk import HookMatcher
        except ModuleNotFoundError as missing:
            raise ModuleNotFoundError('hooks need `pip install "tollbar[claude]"`') from missing
        timeout = self._checker.timeout
        limit = min(_DAY_SECONDS if timeout is None else timeout, _DAY_SECONDS) + _SPARE_SECONDS
        return {"PreToolUse": [HookMatcher(hooks=[self._hook], timeout=limit, on_failure="block")]}

    def _wrap(self, tool: Any, checker: Checker) -> Any:
        """A tool of an in-process server is gated in its handler, and a name by the hook."""
        if isinstance(tool, str):
            self._checkers[tool] = checker
            return tool

        async def handler(args: Any) -> Any:
            outcome = await checker.decide_async(lambda: tool_call(tool.name, args), parse=dict)
            if outcome.error:
                return {"content": [{"type": "text", "text": outcome.text}], "is_error": True}
            with outcome.running():
                return await tool.handler(outcome.args_or(args))

        return self._marked(copy.copy(tool), handler=handler)

    def _known_as(self, tool: object) -> tuple[str, str]:
        if isinstance(tool, str):
            return tool, self._checkers.get(tool, self._checker).name
        return super()._known_as(tool)

    async def _hook(self, given: Any, tool_use_id: str | None, context: object) -> Any:
        name, id, session = given["tool_name"], given["tool_use_id"], given["session_id"]
        request = tool_call(name, given["tool_input"], id, session) | {"cwd": given["cwd"]}
        checker = self._checkers.get(name, self._checker).within(given)
        # The hook cannot tell a call's first coming from its return after a pause.
        outcome = await checker.decide_async(
            lambda: request,
            waits=not checker.pauses,
            resumed=checker.pauses,
            repeats=True,
            parse=dict,
        )
        result = outcome.result
        if self._deferred_in.get(session, [""])[0] == id:
            del self._deferred_in[session]
        self.deferred.pop(id, None)
        if checker.pauses and outcome.must_pause and await self._may_defer(session, id, result):
            self.deferred[id] = result
            return _decision("defer", result.reason)
        if outcome.error:
            return _decision("deny", outcome.text)
        if result.args is not None:
            return _decision("allow", result.reason, updatedInput=result.args)
        # Claude's own permissions still apply, unless a person has just been asked.
        return _decision("allow", result.reason) if result.approval_id else {}

    async def _may_defer(self, session: str, id: str, asked: CheckResult) -> bool:
        """Of two calls that are deferred together, the CLI would lose the second."""
        own = id, asked.approval_id
        while (other := self._deferred_in.setdefault(session, own)) is not own:
            if (await self.guard.wait_for_approval_async(other[1], 0)).cause == "timeout":
                return False
            if self._deferred_in.get(session) is other:
                del self._deferred_in[session]
        return True


def _decision(decision: str, reason: str, **more: object) -> dict[str, Any]:
    output = {"permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **output, **more}}
