"""Runs blocking work for async code, on a thread that stops waiting when its caller is gone."""

from __future__ import annotations

import threading
from collections.abc import Awaitable, Callable
from contextvars import ContextVar, copy_context
from typing import TYPE_CHECKING, ParamSpec, TypeVar

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

P = ParamSpec("P")
T = TypeVar("T")


class Abandoned(BaseException):
    """Ends work whose result nobody wants any more."""


class Caller:
    """Whoever waits for a thread."""

    def __init__(self, loop: AbstractEventLoop | None) -> None:
        self.loop = loop
        self.is_gone = False
        self.threads: list[threading.Thread] = []
        self.wake = threading.Event()

    def leave(self) -> None:
        self.is_gone = True
        self.wake.set()

    def start(self, work: Callable[[], None]) -> None:
        """Not in a pool, which long waits would fill, and which holds up the program's end."""
        context = copy_context()
        context.run(_caller.set, self)
        thread = threading.Thread(target=context.run, args=[work], name="tollbar", daemon=True)
        self.threads.append(thread)
        thread.start()

    def wait_for(self, given: Awaitable[T]) -> T | None:
        """Awaits it on the caller's event loop, if there is one, until the caller is gone."""
        import asyncio

        async def awaited() -> T:
            return await given

        if self.loop is None:
            return asyncio.run(awaited())
        future = asyncio.run_coroutine_threadsafe(awaited(), self.loop)
        future.add_done_callback(lambda _: self.wake.set())
        self.wake.wait()
        return None if self.is_gone and future.cancel() else future.result()


_caller: ContextVar[Caller | None] = ContextVar("tollbar_caller", default=None)


def current_caller() -> Caller:
    """A thread that a tool starts copies the context, but has a life of its own."""
    caller = _caller.get()
    return caller if caller and threading.current_thread() in caller.threads else Caller(None)


async def off_loop(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    import asyncio
    from concurrent.futures import Future

    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work(*args, **kwargs))
            except StopIteration as error:
                # asyncio would drop it, and wait for ever.
                outcome.set_exception(RuntimeError(f"a function raised {error!r}"))
            except BaseException as error:
                outcome.set_exception(error)

    caller = Caller(asyncio.get_running_loop())
    caller.start(run)
    try:
        return await asyncio.wrap_future(outcome)
    finally:
        caller.leave()
