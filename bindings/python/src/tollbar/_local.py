"""A policy with its ledger in this process, and the guards of one file sharing it."""

from __future__ import annotations

import os
import sys
import weakref
from contextlib import suppress
from typing import Any
from warnings import warn_explicit

from ._engine import MAX_POLICY_BYTES, Engine, Op
from ._engine_handle import EngineHandle, sharing
from ._errors import PolicyWarning, TollbarError
from ._keywords import StrPath
from ._trail import Trail

_NOT_INHERITED = {"by": "Tollbar", "comment": "this approval belongs to the parent process"}


class Ledger(EngineHandle):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__(options)
        self.was_packed = False
        self.may_block = False
        """One of its guards does I/O while it holds the lock."""
        self._policy: tuple[str, str] | None = None
        self._file_text: str | None = None

    def set_up(self, engine: Engine) -> None:
        if self._policy is not None:
            engine.load(*self._policy)

    def inherit(self, parents: Engine, childs: Engine) -> None:
        # A snapshot leaves out what is approved. Without one, the ledger stays lost.
        with suppress(TollbarError):
            childs.command(Op.RESTORE, parents.command(Op.SNAPSHOT))
            for approval in childs.command(Op.PENDING):
                childs.step(Op.RESOLVE, {"id": approval["id"], "resolution": _NOT_INHERITED}, None)

    def book(self, operation: int, order: object, trail: Trail | None) -> Any:
        """Keeps what is paused, so that it outlasts a trap."""
        with self as engine:
            answer = engine.step(operation, order, trail)
            if operation in (Op.PAUSE, Op.RESUME, Op.RESTORE):
                self.options = self.options | engine.command(Op.PAUSES)
            return answer

    def load(self, text: str, source: str = "policy") -> None:
        with self as engine:
            engine.load(text, source)
            self._policy = (text, source)
            found = engine.policy.warnings
        for warning in found:
            warn_explicit(warning.message, PolicyWarning, source, warning.line, module="tollbar")

    def follow_file(self, text: str, source: str) -> None:
        """Loads the file's text if it has changed."""
        with self._lock:
            if text != self._file_text:
                self.load(text, source)
                self._file_text = text


_ledgers: dict[tuple[str, str], Ledger] = {}
# By `was_packed`. Packing takes milliseconds, so more of the tenants that come back are spared it.
_resting: list[tuple[dict[Ledger, None], int]] = [({}, 4), ({}, 64)]


def ledger_of_file(
    guard: object,
    path: StrPath,
    tenant: str | None,
    options: dict[str, Any],
    defaults: dict[str, Any],
) -> Ledger:
    """With no tenant, a ledger of its own."""
    text = sys.intern(_read_policy(path))
    # By both names, so that neither another link nor a link that is moved starts a new budget.
    keys = [(name(path), tenant or "local") for name in (os.path.abspath, os.path.realpath)]
    ledgers = {} if tenant is None else _ledgers
    with sharing:
        known = ledgers.get(keys[0]) or ledgers.get(keys[1])
        ledger = known or Ledger(defaults | options)
        ledgers.update(dict.fromkeys(keys, ledger))
    for name, value in options.items():
        if ledger.options.get(name) != value:
            raise ValueError(
                f"the guards of {path} share a ledger that has another `{name}`; "
                "give them all the same, or this one `own_ledger=True`"
            )
    ledger.follow_file(text, os.fspath(path))
    if tenant is not None:
        weakref.finalize(guard, _rest, ledger).atexit = False
    return ledger


def _rest(ledger: Ledger) -> None:
    """A budget outlasts its guards, but only the latest ledgers keep their wasm for the next one."""
    resting, most = _resting[ledger.was_packed]
    resting[ledger] = resting.pop(ledger, None)
    for oldest in list(resting)[:-most]:
        resting.pop(oldest, None)
        oldest.pack()
        oldest.was_packed = True


def _read_policy(path: StrPath) -> str:
    try:
        with open(path, encoding="utf-8", newline="") as file:
            return file.read(MAX_POLICY_BYTES + 4)
    except (OSError, ValueError) as error:
        is_text = "\n" in str(path)
        what = "; pass a policy's text to `Guard.load`" if is_text else f" {path}: {error}"
        raise TollbarError(f"cannot read the policy{what}", code="unreadable_file") from error
