//! One audit record, in a list or on a page of its own.

use axum::http::header;
use axum::response::IntoResponse;
use maud::{Markup, html};
use serde::Deserialize;
use tollbar_core::{Decision, Head, Money, Record, RecordKind};
use tollbar_host::{Found, Tenant};

use super::excerpt::Excerpt;
use super::layout::with_query;
use super::text::{agent, brief, fields, moment, prose, shown};
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

const BYTES_IN_LIST: usize = 4 << 10;
const BYTES_ALONE: usize = 128 << 10;

pub(super) fn badge(record: &Record) -> Markup {
    match record.real_decision().filter(|_| record.kind == RecordKind::Check) {
        Some(decision) => decision_badge(decision, record.observed.is_some()),
        None if record.kind == RecordKind::Change => html! { span.badge { "change" } },
        None if record.kind == RecordKind::Settlement => html! { span.badge { "settled" } },
        None => {
            let is_no = record.resolution.as_ref().is_some_and(|it| !it.approved);
            html! { span.badge.deny[is_no] { (brief(&record.event())) } }
        }
    }
}

pub(super) fn decision_badge(decision: Decision, is_observed: bool) -> Markup {
    html! { span.badge.(decision.keyword()) {
        (decision.keyword().replace("require_approval", "ask"))
        @if is_observed { " (observed)" }
    } }
}

/// What a page says of a record besides its own fields.
#[derive(Default)]
pub(super) struct Notes {
    /// After its badge.
    pub(super) badge: Markup,
    /// Before its reason, and after it.
    pub(super) reason: [Markup; 2],
}

impl<const WHO: u8> Access<WHO> {
    pub(super) fn session_link(&self, id: &str) -> Markup {
        html! { a href=(with_query(&self.to("session"), [("id", id)])) { (brief(id)) } }
    }

    /// One line, which opens to show more.
    pub(super) fn record(&self, found: &Found, line: &str, notes: &Notes) -> Markup {
        self.record_within(BYTES_IN_LIST, found, line, notes)
    }

    fn record_within(&self, bytes: usize, found: &Found, line: &str, notes: &Notes) -> Markup {
        let (is_alone, seq) = (bytes == BYTES_ALONE, found.seq);
        let download =
            html! { a href={ (self.to("record.json")) "?seq=" (seq) } { "Download all of it" } };
        let Ok(record) = Record::from_line(line) else {
            return html! { details.record.damaged open[is_alone] {
                summary {
                    span.faint { (moment(found.at)) }
                    span { span.badge.deny { "damaged" } }
                    span.who {}
                    span.what { "Record " (seq) " cannot be read." }
                }
                div.more { p { "Its line in the store is no longer a record. " (download) } }
            } };
        };
        let (mut excerpt, flaw) = (Excerpt::new(bytes), Head::around(line).err());
        let is_change = record.kind == RecordKind::Change;
        let answer = record.resolution.as_ref();
        let answer = answer.filter(|_| record.reason.is_empty() || record.is_partial_approval());
        let (reason, answer) =
            (excerpt.text(&record.reason), answer.map(|it| excerpt.text(&it.reason())));
        let details = excerpt.value(if is_change { &record.change } else { &record.request });
        let (rule, [before, after]) = (excerpt.text(&record.matched_rule), &notes.reason);
        html! { details.record.damaged[flaw.is_some()] open[is_alone] {
            summary {
                span.faint { (moment(record.at)) }
                span { (badge(&record)) (notes.badge) @if flaw.is_some() { " " span.badge.deny { "damaged" } } }
                @if is_change {
                    span.who { (brief(&record.by)) }
                    span.what { (brief(&record.reason)) }
                } @else if record.kind == RecordKind::Settlement {
                    span.who {}
                    span.what { "A call’s real cost was " (record.cost.and_then(Money::from_dollars).unwrap_or_default()) }
                } @else {
                    span.who { (agent(&record.agent_id)) }
                    code.what {
                        (brief(&record.brief_action()))
                        @if let Some(cost) = found.settled { " " span.tag { "settled at " (cost) } }
                    }
                }
            }
            div.more {
                @if let Some(flaw) = flaw { p.notice.deny { "Do not trust this record: " (flaw) "." } }
                @if !reason.is_empty() { p { (before) (shown(&reason)) } }
                (after)
                @if let Some(answer) = answer { p.comment { (prose(&answer)) } }
                @if excerpt.is_cut { p.notice {
                    "This shows only a part of the record. "
                    @if !is_alone { a href={ (self.to("record")) "?seq=" (seq) } { "Show more" } " · " }
                    (download)
                } }
                @if let Some(details) = details.as_object() { (fields(details)) }
                p.faint {
                    a href={ (self.to("record")) "?seq=" (seq) } { (brief(&record.id)) }
                    @if !rule.is_empty() { " · " code { (shown(&rule)) } }
                    @if !record.settles.is_empty() {
                        " · follows " a href=(with_query(&self.to("record"), [("id", &*excerpt.text(&record.settles))])) { (brief(&record.settles)) }
                    }
                    @if record.reported { " · decided and reported by the agent's own guard" }
                    @if let Some(at) = record.received_at { " · received " (moment(at)) }
                    @if record.key_revoked { " · its key no longer counted by then" }
                    @if !record.session_id.is_empty() { " · session " (self.session_link(&record.session_id)) }
                }
            }
        } }
    }
}

/// A record's number, or else its id.
#[derive(Deserialize)]
pub(super) struct Which {
    seq: Option<u64>,
    #[serde(default)]
    id: String,
}

async fn read(access: &Access<REVIEW>, which: Answer<Asked<Which>>) -> Answer<(Found, String)> {
    let Asked(Which { seq, id }) = which?;
    let read = move |tenant: &Tenant| {
        let seq = if seq.is_some() { seq } else { tenant.number_of(id.trim())? };
        let found = seq.map(|seq| tenant.find_numbered(seq)).transpose()?.flatten();
        Ok(tenant.take_lines(&mut Vec::from_iter(found))?.pop())
    };
    access.scan(read).await?.ok_or_else(|| Failure::not_found("record"))
}

pub(super) async fn page(Visit(access): Visit<REVIEW>, which: Answer<Asked<Which>>) -> Shown {
    let (found, line) = read(&access, which).await?;
    let title = format!("Record {}", found.seq);
    Ok(access.page(
        "audit",
        &title,
        html! {
            h1 { (title) }
            div.list { (access.record_within(BYTES_ALONE, &found, &line, &Notes::default())) }
        },
    ))
}

pub(super) async fn download(Visit(access): Visit<REVIEW>, which: Answer<Asked<Which>>) -> Shown {
    let (found, line) = read(&access, which).await?;
    let name = format!("attachment; filename=\"record-{}.json\"", found.seq);
    let headers =
        [(header::CONTENT_TYPE, "application/json"), (header::CONTENT_DISPOSITION, &name)];
    Ok((headers, line + "\n").into_response())
}
