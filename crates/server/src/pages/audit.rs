//! Searching the trail, and whether its chain is whole.

use axum::extract::RawQuery;
use maud::{Markup, html};
use tollbar_host::{Error, Tenant};

use super::layout::with_query;
use super::records::parsed;
use super::text::shown;
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::audit::Filters;

/// A longer trail is verified only when asked.
const ALWAYS_VERIFIED: u64 = 5000;

pub(super) async fn page(
    Visit(access): Visit<REVIEW>,
    RawQuery(raw): RawQuery,
    filters: Answer<Asked<Filters>>,
) -> Shown {
    let pairs: Vec<_> =
        url::form_urlencoded::parse(raw.as_deref().unwrap_or_default().as_bytes()).collect();
    let given =
        |name: &str| pairs.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value);
    let link = |page: &str, more: Option<(&str, &str)>| {
        let kept = pairs
            .iter()
            .filter(|(key, value)| !value.is_empty() && key != "cursor" && key != "verify");
        with_query(&access.to(page), kept.map(|(key, value)| (&**key, &**value)).chain(more))
    };
    let found = match filters.and_then(|Asked(filters)| filters.into_query()) {
        Ok(mut query) => {
            query.newest_first = true;
            let page = access.scan(move |tenant| tenant.records(&query)).await?;
            html! {
                @if page.lines.is_empty() { p.faint { "No record matches." } }
                div.list { @for record in parsed(&page.lines)? { (access.record(&record)) } }
                p.row {
                    @if let Some(next) = page.next { a href=(link("audit", Some(("cursor", &next.to_string())))) { "Older records" } }
                    a href=(link("audit/export.csv", None)) { "Export as CSV" }
                    a href=(link("audit/export.jsonl", None)) { "Export as JSONL" }
                }
            }
        }
        Err(failure) => {
            html! { p.notice.deny role="alert" { (super::text::sentence(&failure.error)) } }
        }
    };
    let chain =
        chain(&access, !given("verify").is_empty(), link("audit", Some(("verify", "1")))).await?;
    let fields = [
        ("agent_id", "Agent", ""),
        ("session_id", "Session", ""),
        ("scope", "Scope", ""),
        ("since", "Since", "24h"),
        ("until", "Until", "2026-03-01"),
    ];
    Ok(access.page("audit", "Audit", html! {
        h1 { "Audit trail" }
        (chain)
        form.filters role="search" {
            @for (name, label, example) in fields { label { (label) input name=(name) value=(given(name)) placeholder=(example); } }
            label { "Decision" select name="decision" {
                @for (value, label) in [("", "Any"), ("allow", "Allow"), ("deny", "Deny"), ("require_approval", "Ask")] {
                    option value=(value) selected[given("decision").eq_ignore_ascii_case(value)] { (label) }
                }
            } }
            label { "Records of" select name="changes" {
                option value="" { "Calls and answers" }
                option value="true" selected[given("changes") == "true"] { "Changes" }
            } }
            button { "Search" }
        }
        (found)
    }))
}

async fn chain(access: &Access<REVIEW>, is_wanted: bool, verify_link: String) -> Answer<Markup> {
    let look = move |tenant: &Tenant| {
        let head = tenant.head()?;
        if !is_wanted && head.seq > ALWAYS_VERIFIED {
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
