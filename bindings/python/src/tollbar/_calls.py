"""Carries out the effects that the engine asks for during a tool call or a wait for a person."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from inspect import isawaitable
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _frame
from ._engine import Op
from ._errors import TollbarError, action_error
from ._results import Answer, Approval, CheckResult, to_approval
from ._threads import Caller
from ._wait import Wait

if TYPE_CHECKING:
    from ._guard import Guard

Describe = Callable[[], Mapping[str, Any]]
"""Gives the request. It is called for each check, so that an action that has changed asks again."""


class Outcome(NamedTuple):
    """The `done` step of docs/abi.md."""

    result: CheckResult
    error: str = ""
    text: str = ""
    ids: Mapping[str, str] = {}
    handle: object = None

    @property
    def must_pause(self) -> bool:
        return self.error == "approval_required"

    def or_raise(self) -> CheckResult:
        if self.error:
            raise action_error(self.result, self.error)
        return self.result

    def args_or(self, own: Any) -> Any:
        """The arguments that must run."""
        return own if self.result.args is None else self.result.args

    @contextmanager
    def running(self) -> Iterator[None]:
        token = running_calls.set({**running_calls.get({}), self.handle: self.result})
        try:
            yield
        finally:
            running_calls.reset(token)


running_calls: ContextVar[dict[object, CheckResult]] = ContextVar("tollbar_calls")
"""For each engine, the result that let the current tool run."""


def drive(
    guard: Guard, kind: str, describe: Describe, wait: Wait, awaited: str = "", **options: Any
) -> Outcome:
    """Blocks until the engine is done. Async code runs the same loop through `off_loop`."""
    handle, started, handler = guard._handle, monotonic(), _Handler(wait)
    options |= {
        "kind": kind,
        "timeout_ms": None if math.isinf(wait.left) else math.ceil(wait.left * 1000),
        "poll_ms": math.ceil(wait.poll_interval * 1000),
        "outwaits_unknown": True,
        "has_handler": guard._on_approval is not None,
    }
    frame = guard._frame(describe()) + _frame.json_field(_frame.BEGIN, options)
    with handle as engine:
        step = engine.command(Op.BEGIN, frame)

    def advance(fact: dict[str, Any]) -> Any:
        now = {"ticket": step["ticket"], "elapsed_ms": math.ceil((monotonic() - started) * 1000)}
        return handle.go_on(engine, Op.ADVANCE, fact | now)

    def perform(effect: str) -> dict[str, Any]:
        if effect in ("check", "evaluate"):
            changed = {"args": step["args"]} if "args" in step else {}
            request = {**describe(), **changed}
            if effect == "check":
                result = guard._check(request, step["ids"])
            else:
                result = guard._evaluate(guard._frame(request, step["ids"]))
            handle.waits[wait.caller.wake] = result.approval_id
            return {"result": vars(result)}
        if effect == "exchange":
            reply = guard._link().wire.send(step["path"], step.get("body"), held=step["ms"] / 1000)
            if reply.status in (401, 403) and step["path"].startswith("/status/"):
                raise reply.error()
            return reply._asdict()
        if effect == "resolve":
            try:
                guard._resolve(step["id"], step["resolution"])
            except TollbarError as error:
                return {"error": str(error)}
        elif effect == "ask":
            handler.start(guard._on_approval, to_approval(step["approval"]))
        else:
            wait.sleep(0 if handler.facts else step["ms"] / 1000)
            return handler.facts.pop() if handler.facts else {}
        return {}

    handle.waits[wait.caller.wake] = awaited
    try:
        while step["effect"] != "done":
            wait.stop_if_abandoned()
            step = advance(perform(step["effect"]))
    finally:
        handle.waits.pop(wait.caller.wake, None)
        handler.caller.leave()
        if step["effect"] != "done":
            with suppress(TollbarError):
                advance({"cancel": True})
    rest = {name: step[name] for name in Outcome._fields[1:] if name in step}
    return Outcome(
        CheckResult(**step["result"] | {"args": step.get("args")}), **rest, handle=handle
    )


class _Handler:
    """Runs `on_approval` in a thread, and wakes the wait with what came of it."""

    def __init__(self, wait: Wait) -> None:
        self._waiter, self.caller = wait.caller, Caller(None)
        self.facts: list[dict[str, Any]] = []

    def start(self, on_approval: Any, approval: Approval) -> None:
        self.caller.leave()
        caller, facts = self.caller, self.facts = Caller(self._waiter.loop), list[dict[str, Any]]()

        def ask() -> None:
            try:
                given = on_approval(approval)
                answer = caller.wait_for(given) if isawaitable(given) else given
                if not isinstance(answer, bool | Answer | None):
                    raise TypeError("it must give True, False, an `Answer` or None")
                fields = answer._asdict() if isinstance(answer, Answer) else answer
                facts.append({"answer": fields, "handler": "on_approval"})
            except BaseException as error:
                facts.append({"error": ascii(error), "handler": "on_approval"})
            self._waiter.wake.set()

        caller.start(ask)
