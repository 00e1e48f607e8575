"""Functions as agents that open a run, and as tools that the host runs."""

from collections.abc import Callable, Coroutine
from functools import partial, wraps
from inspect import iscoroutinefunction
from typing import Any, ParamSpec, TypeVar

from ._client import AsyncClient, current_run
from ._errors import TollbarError, TollbarExecutionError
from ._signatures import arguments_of
from ._threads import off_loop

P = ParamSpec("P")
T = TypeVar("T")
Async = Callable[P, Coroutine[Any, Any, T]]


def tollbar_agent(client: AsyncClient | None = None) -> Callable[[Async[P, T]], Async[P, T]]:
    """Opens one run for each call of the function. Its tools and tasks find that by themselves."""
    if not isinstance(client, AsyncClient | None):
        raise TypeError("write `@tollbar_agent(client=client)`, or `@tollbar_agent()`")

    async def agent(function: Any, args: Any, kwargs: Any) -> Any:
        async with (client or AsyncClient()).run():
            return await function(*args, **kwargs)

    return partial(_replaced, agent)


def tollbar_tool(
    tool_id: str, *, poll_interval: float = 2.0, timeout: float | None = 300.0
) -> Callable[[Async[P, T]], Async[P, T]]:
    """Has the host run this tool on the function's arguments. The function's body never runs."""
    if not isinstance(tool_id, str):
        raise TypeError('`tollbar_tool` takes the id or name of a tool: `@tollbar_tool("send")`')

    async def tool(function: Any, args: Any, kwargs: Any) -> Any:
        if (run := current_run.get()) is None:
            message = f"`{function.__name__}` needs a run: call it within `@tollbar_agent`"
            raise TollbarError(message, code="invalid_argument")
        call = {"payload": arguments_of(function, args, kwargs)}
        if invocation := await off_loop(run._invoke, tool_id, call, timeout, poll_interval):
            return invocation["result"]
        error = TollbarExecutionError(f"Nothing ran: the tool {tool_id} has no connector")
        error.status = "not_run"
        raise error

    return partial(_replaced, tool)


def _replaced(body: Async[..., T], function: Async[P, T]) -> Async[P, T]:
    if not iscoroutinefunction(function):
        raise TypeError(f"`{function.__name__}` must be an `async def`")

    @wraps(function)
    async def replacement(*args: P.args, **kwargs: P.kwargs) -> T:
        return await body(function, args, kwargs)

    return replacement
