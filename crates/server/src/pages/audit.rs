//! Searching the trail, and whether its chain is whole.

use maud::{Markup, html};
use tollbar_core::Decision;
use tollbar_host::{COST_TOPIC, Count, Error, TOPIC_SEPARATOR, Tenant};

use super::form::Form;
use super::paging::counted;
use super::record_list::{RecordList, Start};
use super::records::Notes;
use super::text::{brief, shown};
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;

/// A trail beyond either of these is verified only when asked.
const ALWAYS_VERIFIED: u64 = 5000;
const ALWAYS_VERIFIED_BYTES: u64 = 16 << 20;

pub(super) async fn page(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let (Asked(mut form), path) = (form?, access.to("audit"));
    let mut found = None;
    match form.query().and_then(|query| Ok((query, Start::of(&form)?))) {
        Ok((query, start)) => {
            let own = access.clone();
            let read = move |tenant: &Tenant| {
                let query = tenant.respelt(query)?;
                let show = |found: &_, line: &_| own.record(found, line, &Notes::default());
                Ok((tenant.count(&query)?, RecordList::read(tenant, [query], start, show)?))
            };
            found = Some(access.scan(read).await?);
        }
        Err(failure) => form = form.refused(failure),
    }
    let verify_link = form.link(&path, &[("verify", "1")]);
    let chain = chain(&access, !form.get("verify").is_empty(), verify_link).await?;
    let decision = form.get("decision").trim().parse().map_or("", Decision::keyword);
    let decisions =
        [("", "Any"), ("allow", "Allow"), ("deny", "Deny"), ("require_approval", "Ask")];
    Ok(form.respond(access.page("audit", "Audit", html! {
        h1 { "Audit trail" }
        (chain)
        form.filters role="search" {
            (form.input("Agent", "agent_id", ""))
            (form.input("Session", "session_id", ""))
            (form.input("Scope", "scope", ""))
            (form.input("Since", "since", "24h"))
            (form.input("Until", "until", "2026-03-01"))
            (super::form::select("Decision", "decision", &decisions, decision))
            (super::form::select("Records of", "changes", &[("", "Calls and answers"), ("true", "Changes")], form.get("changes")))
            @for name in ["topic", "parent_session_id", "transport"] { (form.hidden(name)) }
            button { "Search" }
        }
        (form.problem())
        @for (name, words) in [("topic", "Only "), ("parent_session_id", "Only sessions started by "), ("transport", "Only the transport ")] {
            @if !form.get(name).is_empty() { p.notice {
                (words) @if name == "topic" { (topic(form.get(name))) } @else { (brief(form.get(name))) } ". "
                a href=(form.link(&path, &[(name, "")])) { "Drop this filter" }
            } }
        }
        @if let Some((count, list)) = found {
            @if list.rows.is_empty() && count == Count::Exactly(0) {
                p.faint { "No record matches." }
            } @else {
                p.row {
                    strong #count { (counted(count, "record")) }
                    a href=(form.link(&access.to("audit/export.csv"), &[])) { "Export as CSV" }
                    a href=(form.link(&access.to("audit/export.jsonl"), &[])) { "Export as JSONL" }
                }
            }
            div.list { @for row in &list.rows { (row) } }
            (list.paging(&form, &path))
        }
    })))
}

fn topic(topic: &str) -> Markup {
    html! { @match topic.split_once(TOPIC_SEPARATOR) {
        Some(("", subject)) => { code { (brief(subject)) } ", which no rule matched" }
        Some((rule, subject)) => { code { (brief(subject)) } " by the rule " code { (brief(rule)) } }
        None if topic == COST_TOPIC => "calls that had a cost",
        None => { "answers that took " (brief(topic)) }
    } }
}

async fn chain(access: &Access<REVIEW>, is_wanted: bool, verify_link: String) -> Answer<Markup> {
    let look = move |tenant: &Tenant| {
        let head = tenant.head()?;
        if !is_wanted
            && (head.seq > ALWAYS_VERIFIED || tenant.trail_bytes()? > ALWAYS_VERIFIED_BYTES)
        {
            return Ok(html! { p.notice #chain {
                "The chain ends at record " (head.seq) ", " code { (format!("{:.16}", head.hash)) } ". " a href=(verify_link) { "Verify it" }
            } });
        }
        match tenant.verify(None, |_| ()) {
            Ok(whole) => Ok(html! { p.notice.allow #chain {
                "The chain is whole. Records: " (whole.records) ". Last hash: " code { (format!("{:.16}", whole.head.hash)) }
            } }),
            Err(Error::Trail(fault)) => Ok(
                html! { p.notice.deny #chain role="alert" { "The chain is broken at " (shown(&fault.to_string())) } },
            ),
            Err(error) => Err(error),
        }
    };
    access.scan(look).await
}
