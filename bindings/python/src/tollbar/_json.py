"""Writes a tool's arguments as JSON that hides nothing of them from the policy."""

import dataclasses
import enum
import json
import math
import numbers
import os
import re
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any


def _plain(value: Any) -> object:
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="backslashreplace")
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if isinstance(value, deque):
        return list(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    # Pydantic's own dump would leave out excluded fields, which the tool still gets.
    if hasattr(value, "__fields_set__" if "__config__" in dir(value) else "model_fields_set"):
        return value.root if getattr(value, "__pydantic_root_model__", False) else dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Number):
        return _exact(value)
    if any("__str__" in vars(kind) for kind in type(value).__mro__[:-1]):
        return value.isoformat() if hasattr(value, "isoformat") else str(value)
    raise TypeError(f"it holds a {type(value).__name__}, whose content JSON cannot show")


def _exact(number: Any) -> object:
    """A `Decimal` is a number where that changes nothing, and else text. NaN is refused later."""
    near = float(number)
    return near if math.isnan(near) or type(number)(repr(near)) == number else str(number)


_encoder = partial(json.JSONEncoder, allow_nan=False, separators=(",", ":"), default=_plain)
to_json = _encoder().encode
# Escapes would make a text of other letters up to three times as large.
_unescaped = _encoder(ensure_ascii=False).encode
_find_converted_key = re.compile(r'"(?:-?[0-9][-+.e0-9]*|true|false|null)":').search


def arguments_json(value: object) -> str:
    """Refuses keys such as `1` and `"1"` side by side, as the policy would see only one value."""
    text = _unescaped(value)
    if _find_converted_key(text):
        json.loads(text, object_pairs_hook=_refuse_twins)
    return text


def _refuse_twins(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("two of its keys are the same in JSON")
