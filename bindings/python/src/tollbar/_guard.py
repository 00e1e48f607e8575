"""`Guard`: a judge that also asks people, and keeps the books."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._calls import Describe, drive
from ._errors import TollbarError
from ._hosted import Link
from ._judge import Judge
from ._results import Answer, Approval, CheckResult, result_of, to_approval
from ._threads import off_loop
from ._wait import Wait

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import Request


class Guard(Judge):
    """Decides whether an action is allowed, denied or needs approval. It is thread-safe.

    No `…_async` method blocks the event loop, and their waits can be cancelled.
    """

    def authorize(
        self, scope: str = "", *, timeout: float | None = None, **request: Unpack[Request]
    ) -> CheckResult:
        """Checks, waits for a person if need be, and uses the approval. Raises unless allowed."""
        return self._authorize(lambda: {**request, "scope": scope}, Wait(timeout))

    async def authorize_async(
        self, scope: str = "", *, timeout: float | None = None, **request: Unpack[Request]
    ) -> CheckResult:
        return await off_loop(self.authorize, scope, timeout=timeout, **request)

    def approve(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        """Lets the action of this approval run once. Says whether the answer was taken."""
        return self._answer(approval_id, Answer(True, by, comment))

    def deny(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        """Refuses the action of this approval. Says whether the answer was taken."""
        return self._answer(approval_id, Answer(False, by, comment))

    async def approve_async(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        return await off_loop(self.approve, approval_id, by=by, comment=comment)

    async def deny_async(self, approval_id: str, *, by: str = "", comment: str = "") -> bool:
        return await off_loop(self.deny, approval_id, by=by, comment=comment)

    def wait_for_approval(
        self, approval_id: str, timeout: float | None = 300, poll_interval: float = 2
    ) -> CheckResult:
        """Gives a person's answer, or a denial. Only a check with the id uses the approval."""
        wait = Wait(timeout, poll_interval)
        result = drive(self, "wait", dict, wait, approval_id=approval_id).result
        if result.needs_approval:
            return result_of("timeout", "Approval timed out", approval_id)
        return result

    async def wait_for_approval_async(
        self, approval_id: str, timeout: float | None = 300, poll_interval: float = 2
    ) -> CheckResult:
        return await off_loop(self.wait_for_approval, approval_id, timeout, poll_interval)

    def pending(self) -> list[Approval]:
        """The approvals that wait for an answer, oldest first."""
        with self._ledger("pending") as engine:
            return [to_approval(wire) for wire in engine.command(Op.PENDING)]

    def settle(self, id: str, cost: float) -> None:
        """Corrects the estimate of the call that a check gave `id` to its real cost in dollars."""
        order = {"id": id, "cost": float(cost)}
        if isinstance(self._handle, Link):
            self._handle.request(Op.SETTLE, order)
            return
        with self._handle as engine:
            engine.step(Op.SETTLE, order, self._trail)

    async def settle_async(self, id: str, cost: float) -> None:
        await off_loop(self.settle, id, cost)

    def snapshot(self) -> str:
        """The ledger as text, to store and later `restore`."""
        with self._ledger("snapshot") as engine:
            return str(engine.command(Op.SNAPSHOT))

    def restore(self, snapshot: str) -> None:
        """Takes in a snapshot. Where the guard has a count too, the higher one stands."""
        with self._ledger("restore") as engine:
            engine.command(Op.RESTORE, snapshot)

    def flush(self) -> None:
        """Returns once the host has the records of all decisions so far. Raises if it cannot."""
        if isinstance(self._handle, Link):
            self._handle.flush()

    async def flush_async(self) -> None:
        await off_loop(self.flush)

    def _authorize(self, describe: Describe, wait: Wait, asks_once: bool = False) -> CheckResult:
        outcome = drive(self, "authorize", describe, wait, asks_once=asks_once)
        if outcome.error:
            raise outcome.exception()
        return outcome.result

    def _answer(self, approval_id: str, answer: Answer) -> bool:
        try:
            self._resolve(approval_id, answer)
        except TollbarError:
            return False
        return True

    def _resolve(self, approval_id: str, answer: Answer) -> None:
        if isinstance(self._handle, Link):
            self._handle.resolve(approval_id, answer)
        else:
            with self._handle as engine:
                engine.resolve(approval_id, answer, self._trail)
        for wait in self._handle.waits.copy():
            wait.caller.wake.set()

    def _link(self) -> Link:
        assert isinstance(self._handle, Link)
        return self._handle
