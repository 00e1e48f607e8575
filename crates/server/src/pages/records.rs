//! Audit records as a list.

use maud::{Markup, html};
use tollbar_core::{Decision, Record, RecordKind};
use tollbar_host::Error;

use super::layout::with_query;
use super::text::{agent, brief, fields, moment, prose, shown};
use crate::access::Access;
use crate::routes::audit;

pub(super) fn parsed(lines: &[String]) -> Result<Vec<Record>, Error> {
    lines.iter().map(|line| audit::record(line)).collect()
}

pub(super) fn badge(record: &Record) -> Markup {
    match record.real_decision().filter(|_| record.kind == RecordKind::Check) {
        Some(decision) => decision_badge(decision, record.observed.is_some()),
        None if record.kind == RecordKind::Change => html! { span.badge { "change" } },
        None => html! { span.badge { (brief(&record.event())) } },
    }
}

pub(super) fn decision_badge(decision: Decision, is_observed: bool) -> Markup {
    html! { span.badge.(decision.keyword()) {
        (decision.keyword().replace("require_approval", "ask"))
        @if is_observed { " (observed)" }
    } }
}

impl<const WHO: u8> Access<WHO> {
    pub(super) fn session_link(&self, id: &str) -> Markup {
        html! { a href=(with_query(&self.to("session"), [("id", id)])) { (brief(id)) } }
    }

    /// One line, which opens to show all.
    pub(super) fn record(&self, record: &Record) -> Markup {
        html! { details.record {
            summary {
                span.faint { (moment(record.at)) }
                span { (badge(record)) }
                @if record.kind == RecordKind::Change {
                    span.who { (brief(&record.by)) }
                    span.what { (brief(&record.reason)) }
                } @else {
                    span.who { (agent(&record.agent_id)) }
                    code.what { (brief(&record.brief_action())) }
                }
            }
            div.more {
                @if !record.reason.is_empty() { p { (shown(&record.reason)) } }
                @if let Some(answer) = record.resolution.as_ref().filter(|_| record.reason.is_empty() || record.is_partial_approval()) { p.comment { (prose(&answer.reason())) } }
                (fields(record.request.as_object().or(record.change.as_object()).into_iter().flatten()))
                p.faint {
                    (brief(&record.id))
                    @if !record.matched_rule.is_empty() { " · " code { (shown(&record.matched_rule)) } }
                    @if record.reported { " · decided and reported by the agent's own guard" }
                    @if let Some(at) = record.received_at { " · received " (moment(at)) }
                    @if record.key_revoked { " · its key no longer counted by then" }
                    @if !record.session_id.is_empty() { " · session " (self.session_link(&record.session_id)) }
                }
            }
        } }
    }
}
