"""Shows a guard's options to the engine, which checks them by its table."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from inspect import iscoroutinefunction
from typing import Any

from ._engine import Op
from ._engine_handle import spare

_IDS = {"agent_id", "session_id"}


def checked(options: Mapping[str, Any], is_hosted: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those of `options` that are given, and those of them that an engine is opened with."""
    groups = "guard session hosted" if is_hosted else "guard session local ledger"
    described = {name: _described(value) for name, value in options.items()}
    with spare as engine:
        reply = engine.ask(Op.OPTIONS, {"groups": groups, "given": described})
    if error := reply.get("error"):
        raise (TypeError if error["code"] == "unknown_option" else ValueError)(error["message"])
    given = {name: value for name, value in options.items() if value is not None}
    # Guards with other ids may share the engine.
    own = {name: given[name] for name in {*reply["ok"], "clock"} - _IDS if name in given}
    return given, own | {name: _absolute(own[name]) for name in ("root", "home") if name in own}


def _described(value: object) -> object:
    """What JSON cannot hold becomes a list with the name of its kind."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ["object"]
    if callable(value):
        return ["async function" if iscoroutinefunction(value) else "function"]
    return value if isinstance(value, str | int | None) else []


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
