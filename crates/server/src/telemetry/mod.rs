//! Metrics and spans. Decisions are counted as the host commits them, whichever way they came.

mod labels;
pub(crate) mod metrics;
mod otlp;
pub(crate) mod spans;

use std::sync::Arc;
use std::time::Instant;

use axum::http::HeaderMap;
use serde_json::Value;
use tollbar_core::{Cause, Decision, Outcome, Record, RecordKind, Request};
use tollbar_host::{Committed, Error, Observer, Result};

use metrics::Metrics;
use spans::Spans;

/// A caller chooses its ids, and a model a tool's name.
const MAX_TEXT_BYTES: usize = 256;

pub(crate) struct Telemetry {
    pub(crate) metrics: Metrics,
    pub(crate) spans: Spans,
}

impl Telemetry {
    pub(crate) fn new() -> Result<Arc<Self>> {
        let metrics = Metrics::new().map_err(|error| Error::Engine(error.to_string()))?;
        Ok(Arc::new(Self { metrics, spans: Spans::from_environment() }))
    }

    pub(crate) fn observer(self: &Arc<Self>) -> Observer {
        let this = self.clone();
        Arc::new(move |step| this.handle_committed(step))
    }

    fn handle_committed(&self, Committed { record, waited, trace, .. }: &Committed) {
        if let Some((waited, answer)) = waited.zip(record.resolution.as_ref()) {
            self.metrics.count_answer(&record.tenant, answer.approved, waited);
        }
        let Some(decision) = record.decision.filter(|_| record.kind == RecordKind::Check) else {
            return;
        };
        let (subject, ruling) = (Subject::of_record(record), Ruling::of_record(record, decision));
        self.metrics.count(&subject, &ruling, record.reported);
        if let Some(trace) = trace {
            let took = std::time::Duration::from_micros(record.duration_us.unwrap_or_default());
            self.spans.add(trace, took, &subject, &ruling);
        }
    }

    /// For a check whose caller waits. Its span lasts until the record is durable.
    pub(crate) fn handle_check(
        &self,
        (headers, started): (&HeaderMap, Instant),
        subject: &Subject,
        outcome: &Outcome,
    ) {
        let (ruling, took) = (Ruling::of_outcome(outcome), started.elapsed());
        self.metrics.time(took);
        // The store has failed, so no commit tells of this denial.
        if outcome.cause == Cause::Failure && outcome.id.is_none() {
            self.metrics.count(subject, &ruling, false);
        }
        if let Some(trace) = self.spans.trace_of(headers) {
            self.spans.add(&trace, took, subject, &ruling);
        }
    }
}

/// Who asked, and in which scope. What the action holds may be secret, and is left out.
#[derive(Default)]
pub(crate) struct Subject {
    tenant: String,
    agent: String,
    session: String,
    scope: String,
    tool: String,
}

impl Subject {
    pub(crate) fn of_request(tenant: &str, request: &Request<'_>) -> Self {
        let Request { agent_id, session_id, scope, tool, .. } = request;
        let scope = if scope.is_empty() && !tool.is_empty() { "tool" } else { scope };
        Self::new([tenant, agent_id, session_id, scope, tool])
    }

    fn of_record(record: &Record) -> Self {
        let tool = record.request.get("tool").and_then(Value::as_str).unwrap_or_default();
        Self::new([&record.tenant, &record.agent_id, &record.session_id, record.scope(), tool])
    }

    fn new(texts: [&str; 5]) -> Self {
        let [tenant, agent, session, scope, tool] = texts.map(|text| cut(text).into());
        Self { tenant, agent, session, scope, tool }
    }
}

struct Ruling<'a> {
    decision: Decision,
    observed: Option<Decision>,
    cause: Cause,
    matched_rule: &'a str,
    approval_id: &'a str,
    record_id: &'a str,
}

impl<'a> Ruling<'a> {
    fn of_outcome(outcome: &'a Outcome) -> Self {
        Self {
            decision: outcome.decision,
            observed: outcome.observed,
            cause: outcome.cause,
            matched_rule: &outcome.matched_rule,
            approval_id: outcome.approval_id.as_deref().unwrap_or_default(),
            record_id: outcome.id.as_deref().unwrap_or_default(),
        }
    }

    fn of_record(record: &'a Record, decision: Decision) -> Self {
        Self {
            decision,
            observed: record.observed,
            cause: record.cause().unwrap_or(Cause::Other),
            matched_rule: &record.matched_rule,
            approval_id: &record.approval_id,
            record_id: &record.id,
        }
    }
}

fn cut(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(MAX_TEXT_BYTES)).0
}
