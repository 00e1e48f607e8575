"""Checks a guard's options, since a misspelt one would silently drop a limit."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from inspect import iscoroutinefunction
from typing import Any

_Check = tuple[str, Callable[[Any], bool]]


def _count(most: int) -> _Check:
    return f"a whole number from 1 to {most}", lambda it: type(it) is int and 1 <= it <= most


_TEXT: _Check = "a string", lambda it: isinstance(it, str)
_FLAG: _Check = "True or False", lambda it: isinstance(it, bool)
_FOLDER: _Check = "a path", lambda it: isinstance(it, str | os.PathLike)
_FUNCTION: _Check = "a function", callable

_ANY_GUARD = {
    "agent_id": _TEXT,
    "session_id": _TEXT,
    "parent_session_id": _TEXT,
    "root": _FOLDER,
    "home": _FOLDER,
    "follow_symlinks": _FLAG,
}
LEDGER = {
    "session_ttl_ms": _count(2**53),
    "max_ledger_bytes": _count(2**30),
    "approval_ttl_ms": _count(2**48),
    "approval_validity_ms": _count(2**48),
    "max_pending": _count(10_000),
    "clock": _FUNCTION,
}
_LOCAL = LEDGER | {
    "own_ledger": _FLAG,
    "on_approval": _FUNCTION,
    "audit": (
        "a function that is not async: it stores each record before it returns",
        lambda it: callable(it) and not iscoroutinefunction(it),
    ),
}
_HOSTED = {"wait_for_host": _FLAG, "refresh_ms": _count(2**30), "max_queue": _count(1_000_000)}


def checked(options: Mapping[str, Any], is_hosted: bool) -> dict[str, Any]:
    """Those of `options` that are given."""
    checks = _ANY_GUARD | (_HOSTED if is_hosted else _LOCAL)
    for name, value in options.items():
        if name not in checks and name not in _LOCAL and name not in _HOSTED:
            raise TypeError(f"unknown option `{name}`; the others are {', '.join(checks)}")
        if value is None:
            continue
        if name not in checks:
            raise ValueError(f"`{name}` is for a guard with {'no' if is_hosted else 'a'} host")
        if not checks[name][1](value):
            raise ValueError(f"`{name}` must be {checks[name][0]}")
    return {name: value for name, value in options.items() if value is not None}


def folders(options: Mapping[str, Any]) -> dict[str, Any]:
    """`root` and `home` where given, made absolute."""
    return {name: _absolute(options[name]) for name in ("root", "home") if name in options}


def usual_folders() -> dict[str, Any]:
    home = os.path.expanduser("~")
    return {"root": _absolute("."), "home": "" if home == "~" else home}


def _absolute(folder: str | os.PathLike[str]) -> str:
    # The core reads `~` and drive paths on every system.
    if re.match(r"[a-zA-Z]:[\\/]|[/~]|$", os.fspath(folder)):
        return os.fspath(folder)
    with suppress(FileNotFoundError):
        return os.path.abspath(folder)
    return ""
