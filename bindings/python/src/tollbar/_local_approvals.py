"""Where callers wait for a person. The engine alone says what an approval allows."""

from __future__ import annotations

from collections.abc import Awaitable
from functools import partial
from inspect import isawaitable
from typing import TYPE_CHECKING

from ._engine import Op
from ._engine_handle import EngineHandle
from ._errors import TollbarError
from ._results import Answer, Approval, CheckResult, standing_of, to_approval
from ._threads import Caller
from ._trail import Trail
from ._wait import Wait

if TYPE_CHECKING:
    from ._keywords import ApprovalHandler

# An answer wakes its waiters at once. This is for expiry, since the guard may have its own clock.
_LOOK_EVERY_SECONDS = 0.25


class LocalApprovals:
    def __init__(self, handle: EngineHandle) -> None:
        self._handle = handle
        self._waits: set[Wait] = set()
        self._askers: dict[str, Caller] = {}

    def resolve(self, approval_id: str, answer: Answer, trail: Trail | None) -> None:
        with self._handle as engine:
            engine.step(Op.RESOLVE, {"id": approval_id, "resolution": answer._asdict()}, trail)
        for wait in self._waits.copy():
            wait.caller.wake.set()

    def standing(
        self, approval_id: str, wait: Wait, handler: ApprovalHandler | None, trail: Trail | None
    ) -> CheckResult:
        """Waits for the answer. The handler is asked once, however many callers wait."""
        asker, answers = Caller(wait.caller.loop), list[Answer]()

        def ask(approval: Approval, handler: ApprovalHandler) -> None:
            answers.extend(filter(None, [_ask(handler, approval, asker)]))
            wait.caller.wake.set()

        self._waits.add(wait)
        try:
            while True:
                with self._handle as engine:
                    approval = to_approval(engine.command(Op.APPROVAL, approval_id))
                if approval.state == "pending" and answers:
                    self._resolve_unless_late(approval_id, answers.pop(), trail)
                    continue
                if approval.state != "pending" or wait.left == 0:
                    return standing_of(approval)
                is_new = approval_id not in self._askers
                if handler and is_new and self._askers.setdefault(approval_id, asker) is asker:
                    asker.start(partial(ask, approval, handler))
                wait.sleep(_LOOK_EVERY_SECONDS)
        finally:
            self._waits.discard(wait)
            asker.leave()
            if self._askers.get(approval_id) is asker:
                del self._askers[approval_id]

    def _resolve_unless_late(self, approval_id: str, answer: Answer, trail: Trail | None) -> None:
        try:
            self.resolve(approval_id, answer, trail)
        except TollbarError as error:
            if error.code not in ("already_resolved", "approval_expired"):
                raise


def _ask(handler: ApprovalHandler, approval: Approval, asker: Caller) -> Answer | None:
    try:
        given = handler(approval)
        answer = _awaited(given, asker) if isawaitable(given) else given
        if answer is None:
            return None
        if isinstance(answer, bool):
            return Answer(answer, "on_approval")
        # Such as the text "no", which must not pass for a yes.
        if not isinstance(answer, Answer) or not isinstance(answer.approved, bool):
            raise TypeError("it must give True, False, an `Answer` or None")
        return answer._replace(by=answer.by or "on_approval")
    except BaseException as error:
        cause = ascii(error)[:1000]
        return Answer(False, "on_approval", f"the handler failed: {cause}")


def _awaited(given: Awaitable[object], asker: Caller) -> object:
    """On the waiting caller's event loop, if it has one."""
    import asyncio

    async def answer() -> object:
        return await given

    if asker.loop is None:
        return asyncio.run(answer())
    future = asyncio.run_coroutine_threadsafe(answer(), asker.loop)
    future.add_done_callback(lambda _: asker.wake.set())
    asker.wake.wait()
    return None if asker.is_gone and future.cancel() else future.result()
