"""Asks about one approval at a time on the terminal."""

import getpass
import json
import os
import select
import sys
import threading
from contextlib import suppress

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
        fields = (f"  {name}: {_visible(value)}\n" for name, value in approval.request.items())
        question = f"\n{_visible(approval.reason)}\n{''.join(fields)}Allow this once? [y/N] "
        print(question, end="", file=sys.stderr, flush=True)
        while sys.platform != "win32" and not select.select([0], [], [], 0.1)[0]:
            if caller.is_gone:
                return None
        return Answer(os.read(0, 4096).strip().lower() in (b"y", b"yes"), _user())


def _drop_what_was_typed_ahead() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(0, termios.TCIFLUSH)


def _visible(value: object) -> str:
    """Spells out what could steer the terminal, or hide or reorder text."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)


def _user() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "terminal"
