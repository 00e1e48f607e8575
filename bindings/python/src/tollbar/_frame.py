"""Writes a request in the form that docs/abi.md calls a frame."""

import os
from collections.abc import Mapping
from itertools import islice
from struct import Struct
from typing import Any

from ._json import arguments_json, to_json

_TEXTS = (
    "scope action command path domain url cwd agent_id session_id parent_session_id tool "
    "approval_id call_id"
)
_TAGS = {name: tag for tag, name in enumerate(_TEXTS.split(), 1)}
_EST_COST, REAL_PATHS, TASK_FILES, BEGIN, _PROBLEM = 32, 35, 38, 48, 255
_TAGS |= {"est_cost": _EST_COST, "args": 33, "meta": 34, "context": 39}
_MAX_FIELD_BYTES = 128 << 20
# A session's tags lie this far beyond those of the request's own ids.
_AROUND = 6
_AROUND_CONTEXT = 40

_header = Struct("<BI").pack
_double = Struct("<d").pack


def write(fields: Mapping[str, Any], defaults: bytes = b"") -> bytes:
    """Never raises: what cannot be written becomes a frame that says why."""
    frame = defaults
    for name, value in fields.items():
        tag = _TAGS.get(name, _PROBLEM)
        try:
            is_text = type(value) is str and tag < _EST_COST
            content = value.encode() if is_text else _other(name, tag, value)
            if len(content) > _MAX_FIELD_BYTES:
                raise ValueError(f"it is larger than {1 if is_text else 64} MiB")
            if content:
                frame += _header(tag, len(content)) + content
        except Exception as error:
            # The other fields are still written, so that the record says which call was refused.
            is_broken = isinstance(error, UnicodeEncodeError)
            cause = f"`{name}` holds a lone surrogate" if is_broken else str(error)
            frame += _field(_PROBLEM, cause[:300].encode(errors="replace"))
            if name == "args" and isinstance(value, dict):
                frame += json_field(tag, _short_texts(value))
    return frame


def json_field(tag: int, value: object) -> bytes:
    return _field(tag, to_json(value).encode())


def context(around: Mapping[str, Any] | None) -> bytes:
    """The field that has the context of the session around a request."""
    return json_field(_AROUND_CONTEXT, around) if around else b""


def session(ids: Mapping[str, str]) -> bytes:
    """The fields of the session around a request."""
    texts = {_TAGS[name]: id.encode(errors="surrogatepass") for name, id in ids.items() if id}
    return b"".join(_field(tag + _AROUND, text) for tag, text in texts.items())


def _other(name: str, tag: int, value: object) -> bytes:
    if tag == _PROBLEM:
        raise TypeError(f"unknown field `{name:.60}`; the fields are {', '.join(_TAGS)}")
    if value is None:
        return b""
    if tag > _EST_COST:
        return arguments_json(value).encode()
    if tag == _EST_COST:
        if isinstance(value, bool) or not hasattr(value, "__float__"):
            raise TypeError("`est_cost` must be a number")
        return _double(float(value))
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"`{name}` must be a string")
    return os.fsdecode(value).encode()


def _short_texts(args: dict[Any, Any]) -> dict[str, str]:
    """What is recorded of arguments that cannot be written, such as their path."""
    short = (it for it in args.items() if all(type(x) is str and len(x) <= 4096 for x in it))
    return dict(islice(short, 64))


def _field(tag: int, content: bytes) -> bytes:
    return _header(tag, len(content)) + content
