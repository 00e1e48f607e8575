"""The shape that all adapters have."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable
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
    def __init__(
        self,
        guard: Guard | None = None,
        *,
        pause: bool = True,
        approval_timeout: float | None = 300,
        raise_on_deny: bool = False,
        **options: Any,
    ) -> None:
        """Takes a guard, or the options of one.

        A call that needs a person pauses the agent where the framework can do that. Otherwise, or
        without `pause`, or if the guard has `on_approval`, it waits for `approval_timeout` seconds.
        A refused call tells the model why, or raises with `raise_on_deny`.
        """
        if guard is not None and (options or not isinstance(guard, Guard)):
            raise TypeError("an adapter takes a `Guard`, or the options of one as keywords")
        self.guard = guard or Guard(**options)
        pauses = pause and self.guard._on_approval is None
        self._checker = Checker(self.guard, pauses, Wait(approval_timeout).timeout, raise_on_deny)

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
        return self._wrap(tool, replace(self._checker, name=name or "", est_cost=est_cost))

    def wrap_many(self, tools: Iterable[Any]) -> list[Any]:
        """Each is a tool, or a pair of a tool and its name."""
        return [self.wrap(*tool) if isinstance(tool, tuple) else self.wrap(tool) for tool in tools]

    def run(
        self, *, session_id: str = "", parent_session_id: str = "", agent_id: str = ""
    ) -> Session:
        """A session for `with` or `async with`, around one invocation of the agent."""
        return self.guard.run(
            session_id=session_id, parent_session_id=parent_session_id, agent_id=agent_id
        )

    @abstractmethod
    def _wrap(self, tool: Any, checker: Checker) -> Any: ...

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


@dataclass(frozen=True)
class _Mark:
    ledger: tuple[int, str]
    settings: tuple[object, ...]
    function: object

    def __deepcopy__(self, _: object) -> _Mark:
        return self


def flag_provider_tool(name: str) -> None:
    message = f"The model's provider runs the tool `{name}`, so Tollbar cannot judge its calls"
    warnings.warn(message, ProviderToolWarning, stacklevel=4)
