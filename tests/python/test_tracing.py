"""Spans, as OpenTelemetry's SDK sees them. tests/serve has those that reach a host and a collector."""

import asyncio
import subprocess
import sys

import pytest
import tollbar
from opentelemetry import trace
from opentelemetry.sdk.trace import SpanProcessor, TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

POLICY = """tollbar: 1
rules:
  - scope: shell
    allow: [{ pattern: "ls *" }]
  - scope: tool
    require_approval: [{ pattern: pay }]
    allow: [{ pattern: "*" }]
"""


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.delenv("OTEL_SDK_DISABLED")
    yield TracerProvider()
    tollbar.uninstrument()


@pytest.fixture
def spans(provider):
    memory = InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(memory))
    return memory.get_finished_spans


def test_each_check_is_one_span_of_its_caller(provider, spans):
    guard = tollbar.Guard.load(POLICY, agent_id="coder", on_approval=lambda _: True)
    guard.check("shell", command="ls")
    tollbar.instrument(provider)
    with provider.get_tracer("agent").start_as_current_span("turn") as turn:
        guard.evaluate("shell", command="ls")
        with guard.run(agent_id="helper", session_id="s2"):
            guard.check("shell", command="sudo ls")
        asyncio.run(guard.authorize_async(tool="pay", args={"to": "private"}))
        guard.check_tool("x" * 300)
        guard.check_tool("a\ud800", agent_id=7)
        assert trace.get_current_span() is turn
    tollbar.uninstrument()
    guard.check("shell", command="ls")

    checks = spans()[:-1]
    assert {span.parent.span_id for span in checks} == {turn.context.span_id}
    keys = ["gen_ai.agent.id", "gen_ai.tool.name", "tollbar.decision", "tollbar.cause"]
    assert [[span.attributes.get(key) for key in keys] for span in checks] == [
        ["helper", None, "deny", "no_rule"],
        ["coder", "pay", "require_approval", "rule"],
        ["coder", "pay", "allow", "approved"],
        ["coder", "x" * 256, "allow", "rule"],
        [None, "a?", "deny", "invalid_request"],
    ]
    assert all(span.status.is_ok and "private" not in span.to_json() for span in checks)


def test_a_failure_marks_the_span(provider, spans):
    def full_disk(record, line):
        raise OSError("no space")

    tollbar.instrument(provider)
    assert tollbar.Guard.load(POLICY, audit=full_disk).check("shell", command="ls").denied
    assert [span.status.status_code for span in spans()] == [trace.StatusCode.ERROR]


@pytest.mark.parametrize("moment", ["on_start", "on_end"])
def test_a_tracer_that_raises_changes_no_decision(provider, moment):
    def fail(*_, **__):
        raise RuntimeError("the tracer is broken")

    provider.add_span_processor(type("Broken", (SpanProcessor,), {moment: fail})())
    tollbar.instrument(provider)
    guard = tollbar.Guard.load(POLICY)
    assert guard.check("shell", command="ls").allowed and guard.check("shell", command="rm").denied
    with pytest.raises(TypeError, match="takes a tracer provider"):
        tollbar.instrument(provider.get_tracer("agent"))


def test_opentelemetry_is_needed_only_by_instrument():
    program = """import sys, tollbar
assert tollbar.Guard.load(sys.argv[1]).check("shell", command="ls").allowed
assert "opentelemetry" not in sys.modules
sys.modules["opentelemetry"] = None
tollbar.instrument()"""
    ended = subprocess.run(
        [sys.executable, "-c", program, POLICY], capture_output=True, text=True, check=False
    )
    assert 'pip install "tollbar[opentelemetry]"' in ended.stderr
