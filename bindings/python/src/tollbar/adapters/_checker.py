"""Hands a framework's tool calls to the engine, which keeps track of them."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from .._calls import Describe, Outcome, drive
from .._errors import TollbarAuthError, TollbarError
from .._guard import Guard
from .._json import to_json
from .._results import Answer, CheckResult, failure
from .._threads import off_loop
from .._wait import Wait

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


@dataclass(frozen=True)
class Checker:
    """An adapter's settings, and what `wrap` was told of one tool."""

    guard: Guard
    pauses: bool
    timeout: float | None
    raises: bool
    hides: bool
    read_context: Callable[[Any], Any] | None
    run_context: Any = None
    name: str = ""
    est_cost: float | None = None
    prefix: str = ""

    def of_server(self, own_name: str = "") -> Checker:
        """Its tools are known as `server:tool`, if the server has a name."""
        name = self.name or own_name
        return replace(self, name="", prefix=name and f"{name}:")

    def within(self, run_context: object) -> Checker:
        """For a call in a run that has this context of the framework's own."""
        return replace(self, run_context=run_context)

    def request(self, describe: Describe) -> dict[str, Any]:
        request = {**describe(), "est_cost": self.est_cost}
        if self.read_context:
            request["context"] = self.read_context(self.run_context)
        if UUID.fullmatch(self.name):
            request["tool"] = self.guard._link().tool_name(self.name)
        elif "tool" in request:
            request["tool"] = self.name or self.prefix + request["tool"]
        return request

    def may_allow(self, tool: str) -> bool:
        """If that cannot be told, the tool is offered, and the refusal of its call says why."""
        with suppress(Exception):
            request = self.request(lambda: {"tool": tool})
            return self.guard.may_allow(request.pop("tool"), **request)
        return True

    async def offers(self, tool: str) -> bool:
        return not self.hides or await off_loop(self.may_allow, tool)

    def decide(
        self,
        describe: Describe,
        kind: str = "call",
        *,
        waits: bool = True,
        answer: Answer | None = None,
        parse: Callable[[Any], object] | None = None,
        **options: Any,
    ) -> Outcome:
        """`kind` and `options` are those of docs/abi.md. A call that cannot be read is refused.

        Who can run a reviewer's arguments gives `parse`, which says what the tool would get of them.
        """
        try:
            request, wait = self.request(describe), Wait(self.timeout if waits else 0)
            options |= {"answer": answer and answer._asdict(), "owner": repr(self.guard._ids)}
            outcome = drive(
                self.guard, kind, lambda: request, wait, takes_args=bool(parse), **options
            )
            if parse and outcome.result.args is not None:
                self._verify(outcome, request, parse)
            return outcome
        except Exception as error:
            if self.raises and isinstance(error, TollbarAuthError):
                raise
            return refusal(error)

    def _verify(self, changed: Outcome, request: Any, parse: Callable[[Any], object]) -> None:
        """A framework converts values, drops unknown ones and fills in defaults."""
        try:
            approved, real = changed.result.args, json.loads(to_json(parse(changed.result.args)))
            if real | approved != real:
                raise ValueError("the tool would not get the changed arguments as they are")
            if real != approved and self._denies_defaults(changed, request, real):
                raise ValueError("with the tool's defaults, the changed arguments are denied")
        except Exception:
            with suppress(TollbarError):
                self.guard.settle(changed.result.id, 0, failed=True)
            raise

    def _denies_defaults(self, changed: Outcome, request: Any, real: dict[str, Any]) -> bool:
        approved, own = changed.result.args or {}, json.loads(to_json(request["args"]))
        without, filled = (
            self.guard._evaluate(self.guard._frame(request | {"args": it}, changed.ids))
            for it in (approved, real)
        )
        # A connected guard lacks the server's history, so it may deny the approved arguments too.
        # Defaults that the agent's own call had were judged with that history.
        were_judged = real == {key: own.get(key) for key in real} | approved
        is_same = without.denied and without.matched_rule == filled.matched_rule
        return filled.denied and not (is_same and were_judged)

    async def decide_async(self, describe: Describe, kind: str = "call", **options: Any) -> Outcome:
        return await off_loop(self.decide, describe, kind, **options)

    async def reject(self, name: str, id: str, comment: str, conversation: str | None = "") -> None:
        """For a framework that tells of a rejection by the call's id, and does not bring it again."""
        request, answer = tool_call(name, None, id, conversation), Answer(False, "", comment)
        await self.decide_async(lambda: request, "reject", answer=answer)

    def paused_ids(self, asked: dict[str, Any]) -> dict[str, str]:
        """Those of a stored `question`. The first release left out the guard's own."""
        named = {name: asked[name] for name in ("call_id", "approval_id")}
        return {**self.guard._ids, **asked["ids"], **named}

    def told(self, refused: Outcome) -> str:
        """What the model gets in place of a result, unless the user wants an error."""
        if self.raises:
            refused.or_raise()
        return refused.text


def tool_call(name: str, args: object, id: str | None = "", conversation: str | None = "") -> Any:
    meta = {"tollbar_conversation": conversation} if conversation else None
    return {"tool": name, "args": args, "call_id": id, "meta": meta}


def question(tool: str, asked: Outcome) -> dict[str, Any]:
    """What a paused run shows to a person."""
    ids, result = dict(asked.ids), asked.result
    named = {name: ids.pop(name, "") for name in ("approval_id", "call_id")}
    shown = {"tool": tool, "reason": result.reason, "approval_url": result.approval_url}
    needed = {"approvers": result.approvers} if result.approvers else {}
    return {"type": "tollbar_approval", **shown, **needed, **named, "ids": ids}


def refusal(cause: str | Exception) -> Outcome:
    """One that no rule has made."""
    if isinstance(cause, str):
        result = CheckResult("DENY", cause)
    else:
        result = failure("adapter", "The call cannot be judged", cause)
    return Outcome(result, "denied", f"This call did not run: Tollbar denied it. {result.reason}")
