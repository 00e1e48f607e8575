"""The session that a request belongs to when it names none."""

from __future__ import annotations

import os
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing_extensions import Self

_entered: ContextVar[tuple[Session, ...]] = ContextVar("tollbar_sessions", default=())


def current_session() -> Session | None:
    return entered[-1] if (entered := _entered.get()) else None


class Session:
    """Inside `with` or `async with`, checks belong to it. So do those of tasks started there."""

    def __init__(self, id: str = "", parent_id: str = "", agent_id: str = "") -> None:
        if not all(isinstance(it, str | None) for it in (id, parent_id, agent_id)):
            raise TypeError("the ids of a session must be strings")
        self.id = id or f"se_{os.urandom(16).hex()}"
        self.parent_id = parent_id
        self.agent_id = agent_id
        self.context: dict[str, Any] = {}
        """What its requests have, with what it takes from the sessions around it."""
        self._opener: object = None
        own = {"agent_id": agent_id, "session_id": self.id, "parent_session_id": parent_id}
        self._path: list[dict[str, Any]] = [own]
        """The ids of the sessions around it, outermost first, and its own."""

    def __enter__(self) -> Self:
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        entered = _entered.get()
        places = [place for place, session in enumerate(entered) if session is self]
        _entered.set(entered[: max(places, default=None)])

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self.__exit__()


def ids_within(session: Session, guard: Any) -> dict[str, str]:
    """A guard that has ids of its own keeps them in a session that another guard opened."""
    is_own, ids = session._opener is guard, dict(guard._ids)
    if is_own or not guard.agent_id:
        ids["agent_id"] = session.agent_id or guard.agent_id
    if is_own or not guard.session_id:
        ids["session_id"] = session.id
        ids["parent_session_id"] = session.parent_id or guard.parent_session_id
    return ids
