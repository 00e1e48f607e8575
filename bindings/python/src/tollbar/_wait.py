"""How long one caller waits for a person, over however many approvals."""

import math
from time import monotonic

from ._threads import Abandoned, current_caller


class Wait:
    def __init__(self, timeout: float | None, poll_interval: float = 0.5) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError("a timeout is a number of seconds, or None")
        self.timeout = timeout
        self.poll_interval = max(poll_interval, 0.01)
        self.caller = current_caller()
        self._deadline = math.inf if timeout is None else monotonic() + timeout

    @property
    def left(self) -> float:
        return max(self._deadline - monotonic(), 0)

    def stop_if_abandoned(self) -> None:
        if self.caller.is_gone:
            raise Abandoned

    def sleep(self, seconds: float) -> None:
        """Ends early if the wait does, or the caller is woken."""
        self.stop_if_abandoned()
        self.caller.wake.wait(min(seconds, self.left))
        self.caller.wake.clear()
        self.stop_if_abandoned()
