"""`@guarded`: a check before each call of a function."""

from __future__ import annotations

import inspect
import os
import shlex
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._errors import TollbarDenied
from ._guard import Guard
from ._keywords import Request
from ._results import result_of
from ._signatures import arguments_of
from ._threads import off_loop
from ._wait import Wait

if TYPE_CHECKING:
    from typing_extensions import Unpack

F = TypeVar("F", bound=Callable[..., Any])


def guarded(
    scope: str,
    guard: Guard | None = None,
    *,
    wait_for_approval: bool = False,
    approval_timeout: float | None = 300,
    approval_poll_interval: float = 2,
    **request: Unpack[Request],
) -> Callable[[F], F]:
    """Runs the function only once its call is allowed, and raises otherwise.

    In the scope `tool` that is a tool call, and in any other, the function's first argument.
    """
    if not isinstance(scope, str):
        raise TypeError('`guarded` takes a scope, as in `@guarded("shell")`')

    def decorate(function: F) -> F:
        def describe(args: Any, kwargs: Any) -> Any:
            if scope == "tool":
                named = arguments_of(function, args, kwargs)
                return {"tool": function.__name__, "args": named, **request}
            first = _first_argument(scope, function, args, kwargs)
            return {**_subject(scope, first, request), **request, "scope": scope}

        def authorize(args: Any, kwargs: Any) -> None:
            judge = guard or Guard()
            has_handler = judge._on_approval is not None
            timeout = approval_timeout if wait_for_approval or has_handler else 0
            wait = Wait(timeout, approval_poll_interval)
            judge._authorize(lambda: describe(args, kwargs), wait, asks_once=not has_handler)

        return preceded(function, authorize)

    return decorate


def preceded(function: F, first: Callable[[Any, Any], None]) -> F:
    """A function of the same kind that calls `first(args, kwargs)` before it runs."""

    @wraps(function)
    def plain(*args: Any, **kwargs: Any) -> Any:
        first(args, kwargs)
        return function(*args, **kwargs)

    @wraps(function)
    async def awaited(*args: Any, **kwargs: Any) -> Any:
        await off_loop(first, args, kwargs)
        return await function(*args, **kwargs)

    @wraps(function)
    async def streamed(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
        await off_loop(first, args, kwargs)
        async with aclosing(function(*args, **kwargs)) as items:
            async for item in items:
                yield item

    if inspect.isasyncgenfunction(function):
        return cast(F, streamed)
    return cast(F, awaited if inspect.iscoroutinefunction(function) else plain)


def _first_argument(scope: str, function: Callable[..., Any], args: Any, kwargs: Any) -> object:
    """One that is given as `command` or `cmd` counts as the first. In a shell, `*args` follow it."""
    named = arguments_of(function, args, kwargs)
    bound = inspect.signature(function).bind(*args, **kwargs)
    commands = [name for name in ("command", "cmd") if named.get(name) is not None]
    given = [name for name in named if name in bound.arguments or name in kwargs]
    order = [*(name for name in commands if name in given), *given[:1], *commands, *named]
    first = named[order[0]] if order else None
    spread = [it.name for it in bound.signature.parameters.values() if it.kind is it.VAR_POSITIONAL]
    if scope == "shell" and spread and spread[0] != order[0] and named[spread[0]]:
        opening = _line(scope, first) if isinstance(first, list | tuple) else _text(first)
        return f"{opening} {_line(scope, named[spread[0]])}"
    return first


def _subject(scope: str, value: object, request: Request) -> dict[str, str]:
    if isinstance(value, list | tuple):
        # `*args` that hold one list are that list.
        return _subject(scope, value[0] if len(value) == 1 else _line(scope, value), request)
    text = "" if value is None else _text(value)
    if scope == "filesystem":
        return {"command": text, "path": text}
    if scope in ("network", "browser") and not request.keys() & {"url", "domain"}:
        return {"command": text, "url" if "/" in text else "domain": text}
    return {"command": text}


def _line(scope: str, words: list[object] | tuple[object, ...]) -> str:
    if scope in ("filesystem", "network", "browser") and words:
        reason = f"`guarded` judges one path or URL in the scope `{scope}`, and not several"
        raise TollbarDenied(reason, result_of("invalid_request", reason))
    return shlex.join(map(_text, words))


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, bytes | str | os.PathLike) else str(value)
