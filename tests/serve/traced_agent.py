"""One turn of an agent whose program has OpenTelemetry. tracing.test.mjs reads its spans."""

import asyncio
import sys

import tollbar
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

collector, url, key, tool_id = sys.argv[1:]
provider = TracerProvider(resource=Resource({"service.name": "python-agent"}))
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{collector}/v1/traces")))
trace.set_tracer_provider(provider)
tollbar.instrument()


async def turn() -> None:
    guard = tollbar.Guard(url, api_key=key, agent_id="coder", session_id="s1")
    with trace.get_tracer("agent").start_as_current_span("turn"):
        guard.check("shell", command="cat private-notes.txt")
        await guard.check_tool_async("pay", {"amount": 600, "to": "private-account"})
        async with tollbar.AsyncClient(base_url=url, api_key=key).run() as run:
            await run.invoke(tool_id, {"order": 1})
    guard.flush()


asyncio.run(turn())
