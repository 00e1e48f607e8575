"""Keeps a sound engine: one call at a time, and a new one after a trap or a fork."""

from __future__ import annotations

import os
import threading
import weakref
from typing import Any

from ._engine import Engine
from ._errors import TollbarError

# An audit sink may hold its engine while it waits for a lock that the forking thread has.
_FORK_PATIENCE_SECONDS = 2


class EngineHandle:
    """`with handle as engine` lends the engine."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        self.waits: dict[threading.Event, str] = {}
        """Whom to wake when an approval is answered, with that approval's id."""
        self._lock = threading.RLock()
        self._engine: Engine | None = None
        self._is_busy = False
        self._is_inherited = False
        with sharing:
            _handles.add(self)

    def set_up(self, engine: Engine) -> None:
        """Gives a new engine its policy or host."""

    def inherit(self, parents: Engine, childs: Engine) -> None:
        """Takes over what a forked child may keep."""

    def __enter__(self) -> Engine:
        self._lock.acquire()
        try:
            if self._is_busy:
                message = "the guard was called from within its own `audit` or `clock`"
                raise TollbarError(message, code="invalid_argument")
            engine = self._engine
            if engine is None or engine.instance.has_trapped or self._is_inherited:
                engine = self._renew(engine)
            self._is_busy = True
            return engine
        except BaseException:
            self._lock.release()
            raise

    def __exit__(self, *_: object) -> None:
        self._is_busy = False
        self._lock.release()

    def go_on(self, engine: Engine, operation: int, order: object) -> Any:
        """A command with a ticket, which only the engine that gave it knows."""
        with self as current:
            if current is not engine:
                raise TollbarError("its engine was replaced meanwhile", code="engine_failure")
            return engine.command(operation, order)

    def _renew(self, old: Engine | None) -> Engine:
        """A successor counts the ledger as lost, unless it is given a snapshot."""
        with sharing:
            engine = Engine({**self.options, "ledger_lost": old is not None})
        self.set_up(engine)
        if old is not None and not old.instance.has_trapped:
            self.inherit(old, engine)
        self._engine, self._is_inherited = engine, False
        return engine

    def pack(self) -> None:
        """Frees the engine's wasm until its next use, unless it is in use."""
        # The collector may call this in the midst of anything, even on the lock's own thread.
        if self._lock.acquire(blocking=False):
            try:
                is_sound = self._engine and not self._engine.instance.has_trapped
                if is_sound and not (self._is_busy or self._is_inherited):
                    with self as engine:
                        engine.instance.pack()
            finally:
                self._lock.release()

    def after_fork(self) -> None:
        if self._is_busy and self._engine is not None:
            self._engine.instance.has_trapped = True
        self._lock, self._is_busy, self._is_inherited = threading.RLock(), False, True


sharing = threading.RLock()
"""Held while something that guards share is looked up or made. No engine is borrowed under it."""

_handles: weakref.WeakSet[EngineHandle] = weakref.WeakSet()
_held_for_fork = threading.local()

spare = EngineHandle({})
"""For what needs the engine, but no policy or ledger."""


def _before_fork() -> None:
    with sharing:
        locks = [handle._lock for handle in _handles]
    held = [lock for lock in locks if lock.acquire(timeout=_FORK_PATIENCE_SECONDS)]
    sharing.acquire()
    _held_for_fork.locks = held


def _in_parent() -> None:
    for lock in [sharing, *_held_for_fork.locks]:
        lock.release()


def _in_child() -> None:
    sharing.release()
    for handle in _handles:
        handle.after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_in_parent, after_in_child=_in_child)
