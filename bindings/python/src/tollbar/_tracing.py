"""A span for each check. OpenTelemetry is imported only once a program asks for spans."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from ._errors import TollbarAuthError
from ._results import CheckResult, result_of

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer, TracerProvider

# A caller chooses its ids, and a model a tool's name.
_MAX_TEXT_LENGTH = 256
_FAILURES = ("failure", "host_auth", "host_not_found", "host_unreachable", "host_failure")

tracer: Tracer | None = None


def instrument(provider: TracerProvider | None = None) -> None:
    """Has each guard make a span of each check from now on; by default with the global provider."""
    global tracer
    try:
        from opentelemetry import trace
    except ModuleNotFoundError as missing:
        message = f'{missing}; `instrument` needs `pip install "tollbar[opentelemetry]"`'
        raise ModuleNotFoundError(message, name=missing.name) from None
    if provider is not None and not hasattr(provider, "get_tracer"):
        raise TypeError("`instrument` takes a tracer provider, or nothing for the global one")
    tracer = trace.get_tracer("tollbar", tracer_provider=provider)


def uninstrument() -> None:
    """Ends what `instrument` began."""
    global tracer
    tracer = None


def traced(
    request: Mapping[str, Any], ids: Mapping[str, str], check: Callable[[], CheckResult]
) -> CheckResult:
    """Runs `check` within a span. `ids` are those for a request that names none.

    A fault in tracing must not change a decision, so each is suppressed.
    """
    span, result, stack = None, None, ExitStack()
    with suppress(Exception):
        if tracer is not None:
            span = stack.enter_context(tracer.start_as_current_span("tollbar.check"))
    try:
        result = check()
        return result
    except TollbarAuthError:
        result = result_of("host_auth", "")
        raise
    finally:
        with suppress(Exception), stack:
            if span is not None and span.is_recording():
                _describe(span, request, ids, result)


def trace_headers() -> dict[str, str]:
    """Those that put the host's span within the current one. Baggage is not passed on."""
    headers: dict[str, str] = {}
    if tracer is not None:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        with suppress(Exception):
            TraceContextTextMapPropagator().inject(headers)
    return headers


def _describe(
    span: Span, request: Mapping[str, Any], ids: Mapping[str, str], result: CheckResult | None
) -> None:
    """What the action holds may be secret, and so may a reason, which quotes it. Both are left out."""
    from opentelemetry.trace import StatusCode

    attributes = {
        "tollbar.scope": request.get("scope") or (request.get("tool") and "tool"),
        "gen_ai.tool.name": request.get("tool"),
        "gen_ai.agent.id": request.get("agent_id") or ids.get("agent_id"),
        "session.id": request.get("session_id") or ids.get("session_id"),
    }
    if result is None or result.cause in _FAILURES:
        span.set_status(StatusCode.ERROR)
    if result is not None:
        attributes |= {
            "tollbar.decision": result.decision.lower(),
            "tollbar.observed": (result.observed or "").lower(),
            "tollbar.cause": result.cause,
            "tollbar.matched_rule": result.matched_rule,
            "tollbar.approval_id": result.approval_id,
            "tollbar.record_id": result.id,
        }
    for key, text in attributes.items():
        if isinstance(text, str) and text:
            # An exporter can lose a whole batch to one broken character.
            span.set_attribute(key, text[:_MAX_TEXT_LENGTH].encode(errors="replace").decode())
