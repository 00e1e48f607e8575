"""The arguments of a call to a function, by name."""

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, signature
from typing import Any


def arguments_of(
    function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]
) -> dict[str, Any]:
    """With their defaults, and without `self` or `cls`. Raises `TypeError` as the call would."""
    bound = signature(function).bind(*args, **kwargs)
    bound.apply_defaults()
    named: dict[str, Any] = {}
    for place, (name, value) in enumerate(bound.arguments.items()):
        if bound.signature.parameters[name].kind is Parameter.VAR_KEYWORD:
            if clashes := named.keys() & value.keys():
                raise TypeError(f"`{min(clashes)}` is given twice")
            named |= value
        elif place > 0 or name not in ("self", "cls"):
            named[name] = value
    return named
