//! A span for each decision, in its caller's trace.

use std::time::{Duration, SystemTime};

use axum::http::HeaderMap;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{Span, SpanKind, Status, Tracer, TracerProvider};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use tollbar_core::{Cause, Decision};
use tollbar_host::TraceHeaders;

use super::{Ruling, Subject, cut, otlp};

/// What W3C Trace Context asks a server to pass on.
const MAX_HEADER_BYTES: usize = 512;

/// With no endpoint it has no provider, and does nothing.
pub(crate) struct Spans(Option<(SdkTracerProvider, SdkTracer)>);

impl Spans {
    /// The variables are often set for a whole machine, so a bad one does not stop the server.
    pub(super) fn from_environment() -> Self {
        let provider = otlp::provider().unwrap_or_else(|problem| {
            tracing::error!("no spans are exported: {problem}");
            None
        });
        Self(provider.map(|provider| (provider.clone(), provider.tracer("tollbar"))))
    }

    /// `None` if no spans are made. It is empty if the caller names no trace.
    pub(crate) fn trace_of(&self, headers: &HeaderMap) -> Option<TraceHeaders> {
        let header = |name: &str| {
            let value = headers.get(name).filter(|value| value.len() <= MAX_HEADER_BYTES)?;
            Some((name.into(), value.to_str().ok()?.into()))
        };
        self.0
            .as_ref()
            .map(|_| ["traceparent", "tracestate"].into_iter().filter_map(header).collect())
    }

    /// A decision that has just been made, and `took` so long.
    pub(super) fn add(
        &self,
        trace: &TraceHeaders,
        took: Duration,
        subject: &Subject,
        ruling: &Ruling<'_>,
    ) {
        let Some((_, tracer)) = &self.0 else { return };
        let cause = serde_json::to_value(ruling.cause).unwrap_or_default();
        let attributes = [
            ("tollbar.decision", ruling.decision.keyword()),
            ("tollbar.observed", ruling.observed.map_or("", Decision::keyword)),
            ("tollbar.cause", cause.as_str().unwrap_or_default()),
            ("tollbar.matched_rule", ruling.matched_rule),
            ("tollbar.approval_id", ruling.approval_id),
            ("tollbar.record_id", ruling.record_id),
            ("tollbar.tenant", &subject.tenant),
            ("tollbar.scope", &subject.scope),
            ("gen_ai.agent.id", &subject.agent),
            ("gen_ai.tool.name", &subject.tool),
            ("session.id", &subject.session),
        ];
        let attributes = attributes.into_iter().filter(|(_, text)| !text.is_empty());
        let parent = TraceContextPropagator::new().extract_with_context(&Context::new(), trace);
        let mut span = tracer
            .span_builder("tollbar.check")
            .with_kind(SpanKind::Server)
            .with_start_time(SystemTime::now() - took)
            .with_attributes(attributes.map(|(key, text)| KeyValue::new(key, cut(text).to_owned())))
            .start_with_context(tracer, &parent);
        if ruling.cause == Cause::Failure {
            span.set_status(Status::error(""));
        }
        span.end();
    }

    /// Exports those that wait.
    pub(crate) fn shut_down(&self) {
        if let Some(Err(error)) = self.0.as_ref().map(|(provider, _)| provider.shutdown()) {
            tracing::warn!("the last spans were not exported: {error}");
        }
    }
}
