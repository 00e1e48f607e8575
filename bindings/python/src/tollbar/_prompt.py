"""Asks about one approval at a time on the terminal."""

import getpass
import os
import select
import sys
import threading
from contextlib import suppress

from ._engine import Op
from ._engine_handle import spare
from ._results import Answer, Approval
from ._threads import current_caller

_turn = threading.Lock()


def terminal_prompt(approval: Approval) -> Answer | None:
    """An `on_approval` that takes only `y` or `yes`, and denies if there is no terminal."""
    # Piped input is not a person, and may be what the agent wrote.
    if not os.isatty(0):
        raise OSError("there is no terminal to ask on")
    caller = current_caller()
    with _turn:
        if caller.is_gone:
            return None
        _drop_what_was_typed_ahead()
        with spare as engine:
            question = engine.command(Op.QUESTION, approval._asdict())
        print(question, end="", file=sys.stderr, flush=True)
        while sys.platform != "win32" and not select.select([0], [], [], 0.1)[0]:
            if caller.is_gone:
                return None
        typed = os.read(0, 4096).decode(errors="replace")
        with spare as engine:
            return Answer(engine.command(Op.IS_YES, typed), _user())


def _drop_what_was_typed_ahead() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)


def _user() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "terminal"
