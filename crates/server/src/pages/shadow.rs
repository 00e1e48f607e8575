//! Where a shadow policy and the live one differ.

use maud::{Markup, html};
use serde::de::IgnoredAny;
use tollbar_core::Record;
use tollbar_host::{Difference, DifferenceKind, Replacement, Shadow, Tenant};

use super::layout::with_query;
use super::policy::digest;
use super::records::{badge, decision_badge};
use super::text::{agent, brief, fields, moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{ADMIN, Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::audit;
use crate::routes::policies::{OfKind, Paging, Promotion};

pub(super) async fn page(
    Visit(access): Visit<REVIEW>,
    kind: Answer<Asked<OfKind>>,
    paging: Answer<Asked<Paging>>,
) -> Shown {
    let (Asked(OfKind { kind }), Asked(paging)) = (kind?, paging?);
    let limit = paging.limit();
    let Some(shadow) = access.store(Tenant::shadow).await? else {
        return Ok(access.page("policy", "Shadow policy", html! {
            h1 { "Shadow policy" }
            p { "A shadow policy judges each call beside the live one, and decides nothing. This tenant has none. To start one:" }
            pre.card { "tollbar policy shadow start candidate.yaml --tenant " (access.served.tenant.name()) }
        }));
    };
    // One more shows whether there are others.
    let mut found = access.store(move |it| it.differences(kind, paging.before, limit + 1)).await?;
    let has_more = found.len() as u64 > limit;
    found.truncate(limit as usize);
    let older = found.last().filter(|_| has_more).map(|(last, _)| {
        let pairs =
            [("kind", kind.map_or("", DifferenceKind::name)), ("before", &last.seq.to_string())];
        with_query(&access.to("shadow"), pairs)
    });
    Ok(access.page("policy", "Shadow policy", html! {
        h1 { "Shadow policy" }
        (summary(&access, &shadow))
        h2 { @match kind {
            None => "Where it differs",
            Some(DifferenceKind::Looser) => "Where it is looser",
            Some(DifferenceKind::Stricter) => "Where it is stricter",
            Some(DifferenceKind::Inconclusive) => "Where the record is not enough to tell",
        } }
        @if found.is_empty() { p.faint { "There is no such call so far." } }
        div.list { @for (difference, line) in &found { (row(&access, difference, &audit::record(line)?)) } }
        @if let Some(older) = older { p { a href=(older) { "Older differences" } } }
    }))
}

fn summary(
    access: &Access<REVIEW>,
    Shadow { digest: id, at, by, behind, counts, .. }: &Shadow,
) -> Markup {
    let of_each_kind = [counts.looser, counts.stricter, counts.inconclusive];
    html! {
        p { (digest(id)) " runs beside " (digest(access.served.digest())) ", and decides nothing. " (shown(by)) " started it at " (moment(*at)) "." }
        p.row #counts {
            a href=(access.to("shadow")) { (counts.compared) " compared" }
            @for (kind, count) in DifferenceKind::ALL.into_iter().zip(of_each_kind) {
                a href={ (access.to("shadow")) "?kind=" (kind.name()) } { (count) " " (kind.name()) }
            }
            @if *behind > 0 { span.faint { "Records still to compare: " (behind) } }
        }
        @if access.may_change_policy() { div.row {
            @if access.has_policy_file() {
                span.faint { "To put it in force, run " code { "tollbar policy shadow promote" } " where the policy's file lies." }
            } @else {
                (access.confirmed("shadow/promote", ["Promote…", "Put it in force"], ["digest", id]))
            }
            (access.confirmed("shadow/stop", ["Stop…", "Drop it and its differences"], ["digest", id]))
        } }
    }
}

fn row(access: &Access<REVIEW>, difference: &Difference, record: &Record) -> Markup {
    html! { details.record {
        summary {
            span.faint { (moment(record.at)) }
            span { (badge(record)) " → " (decision_badge(difference.decision, false)) }
            span.who { (agent(&record.agent_id)) }
            code.what { (brief(&record.brief_action())) }
        }
        div.more {
            p { strong { "Live: " } (shown(&record.reason)) }
            p { strong { "Shadow: " } (shown(&difference.reason)) }
            (fields(record.request.as_object().into_iter().flatten()))
            p.faint {
                (brief(&record.id))
                @if !record.session_id.is_empty() { " · session " (access.session_link(&record.session_id)) }
            }
        }
    } }
}

pub(super) async fn stop(Submitted(access, _): Submitted<ADMIN, IgnoredAny>) -> Shown {
    access.change_policy(Tenant::stop_shadow).await?;
    Ok(access.go_to("shadow"))
}

pub(super) async fn promote(
    Submitted(access, Promotion { digest }): Submitted<ADMIN, Promotion>,
) -> Shown {
    access.change_policy(|it| it.replace_policy(&Replacement::Shadow(digest), None)).await?;
    Ok(access.go_to("policy"))
}
