"""The shape that all adapters have."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from inspect import isfunction
from typing import Any

from .._errors import ProviderToolWarning
from .._guard import Guard
from .._sessions import Session
from .._wait import Wait
from ._checker import UUID, Checker

_MARK = "_tollbar_handle"


class Adapter(ABC):
    _can_hide = True

    def __init__(
        self,
        guard: Guard | None = None,
        *,
        pause: bool = True,
        approval_timeout: float | None = 300,
        raise_on_deny: bool = False,
        context: Callable[[Any], Mapping[str, Any] | None] | None = None,
        hide_tools: bool = False,
        **options: Any,
    ) -> None:
        """Takes a guard, or the options of one.

        A call that needs a person pauses the agent where the framework can do that. Otherwise, or
        without `pause`, or if the guard has `on_approval`, it waits for `approval_timeout` seconds.
        A refused call tells the model why, or raises with `raise_on_deny`.

        `context` makes a call's context of the framework's own. With `hide_tools`, the model is not
        offered a tool that no arguments could get allowed.
        """
        if guard is not None and (options or not isinstance(guard, Guard)):
            raise TypeError("an adapter takes a `Guard`, or the options of one as keywords")
        if not (context is None or callable(context)):
            raise TypeError("an adapter's `context` is a function; give a mapping to `run`")
        if hide_tools and not self._can_hide:
            raise TypeError("this framework's tools are fixed for a run; see `offered`")
        self.guard = guard or Guard(**options)
        pauses = pause and self.guard._on_approval is None
        timeout = Wait(approval_timeout).timeout
        self._checker = Checker(self.guard, pauses, timeout, raise_on_deny, hide_tools, context)

    def wrap(self, tool: Any, name: str | None = None, *, est_cost: float | None = None) -> Any:
        """Gives the tool with a check before each call.

        The policy knows it as `name`, which may also be the id of a tool registered with the host.
        """
        if self._is_wrapped(tool):
            if name is None and est_cost is None:
                return tool
            raise ValueError(
                "this tool is wrapped already; wrap the original to change its name or cost"
            )
        if UUID.fullmatch(name or "") and not self.guard.base_url:
            raise ValueError(f"{name} is the id of a host's tool; with no host, give its name")
        gated = self._wrap(tool, replace(self._checker, name=name or "", est_cost=est_cost))
        if self._is_wrapped(gated):
            vars(gated)[_MARK].name = name or ""
        return gated

    def wrap_many(self, tools: Iterable[Any]) -> list[Any]:
        """Each is a tool, or a pair of a tool and its name."""
        return [self.wrap(*tool) if isinstance(tool, tuple) else self.wrap(tool) for tool in tools]

    def offered(self, tools: Iterable[Any], run_context: object = None) -> list[Any]:
        """Those of `tools` that some arguments could get allowed here. It gates none of them."""
        checker, kept = self._checker.within(run_context), []
        for tool in tools:
            own, name = self._known_as(tool)
            if not own or replace(checker, name=name).may_allow(own):
                kept.append(tool)
        return kept

    def run(
        self,
        *,
        session_id: str = "",
        parent_session_id: str = "",
        agent_id: str = "",
        context: Mapping[str, Any] | None = None,
    ) -> Session:
        """A session for `with` or `async with`, around one invocation of the agent."""
        return self.guard.run(
            session_id=session_id,
            parent_session_id=parent_session_id,
            agent_id=agent_id,
            context=context,
        )

    @abstractmethod
    def _wrap(self, tool: Any, checker: Checker) -> Any: ...

    def _known_as(self, tool: object) -> tuple[str, str]:
        """Its own name, unless it is a server of tools, and the one that `wrap` was given."""
        names = (getattr(tool, it, "") for it in ("qualified_name", "name", "__name__"))
        own = "" if hasattr(tool, "list_tools") else next(filter(None, names), "")
        return own, vars(tool)[_MARK].name if self._is_wrapped(tool) else ""

    def _is_wrapped(self, tool: object) -> bool:
        mark = getattr(tool, "__dict__", {}).get(_MARK)
        # `functools.wraps` copies the mark to a function that is not ours.
        if mark is None or isfunction(tool) and mark.function is not tool:
            return False
        if mark.ledger == self._ledger() and mark.settings != self._settings():
            raise ValueError(
                "this tool is wrapped already, by a guard with another `audit`, `on_approval` or"
                " `follow_symlinks`; wrap the original"
            )
        return bool(mark.ledger == self._ledger())

    def _marked(self, tool: Any, **methods: object) -> Any:
        """Puts `methods` in place of the tool's own, past any `__setattr__` of its class."""
        mark = _Mark(self._ledger(), self._settings(), tool if isfunction(tool) else None)
        vars(tool).update(methods, **{_MARK: mark})
        return tool

    def _ledger(self) -> tuple[int, str]:
        return id(self.guard._handle), self.guard.agent_id

    def _settings(self) -> tuple[object, ...]:
        guard = self.guard
        return guard._trail and guard._trail._sink, guard._on_approval, guard._follows_links


@dataclass
class _Mark:
    ledger: tuple[int, str]
    settings: tuple[object, ...]
    function: object
    name: str = ""

    def __deepcopy__(self, _: object) -> _Mark:
        return self


def flag_provider_tool(name: str) -> None:
    message = f"The model's provider runs the tool `{name}`, so Tollbar cannot judge its calls"
    warnings.warn(message, ProviderToolWarning, stacklevel=4)
