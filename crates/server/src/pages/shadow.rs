//! Where a shadow policy and the live one differ.

use maud::{Markup, html};
use serde::de::IgnoredAny;
use tollbar_host::{Difference, DifferenceKind, Found, Replacement, Shadow, Tenant};

use super::excerpt::start_of;
use super::form::Form;
use super::paging::figure;
use super::policy::digest;
use super::record_list::fitting;
use super::records::{Notes, decision_badge};
use super::text::{moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{ADMIN, Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::policies::{OfKind, Paging, Promotion};

const MAX_REASON_BYTES: usize = 2000;

pub(super) async fn page(
    Visit(access): Visit<REVIEW>,
    kind: Answer<Asked<OfKind>>,
    paging: Answer<Asked<Paging>>,
    query: Answer<Asked<Form>>,
) -> Shown {
    let (Asked(OfKind { kind }), Asked(paging), Asked(query)) = (kind?, paging?, query?);
    let limit = paging.limit();
    let Some(shadow) = access.store(Tenant::shadow).await? else {
        return Ok(access.page("policy", "Shadow policy", html! {
            h1 { "Shadow policy" }
            p { "A shadow policy judges each call beside the live one, and decides nothing. This tenant has none. To start one:" }
            pre.card { "tollbar policy shadow start candidate.yaml --tenant " (access.served.tenant.name()) }
        }));
    };
    let (own, before) = (access.clone(), paging.before);
    let read = move |tenant: &Tenant| {
        // One more shows whether there are others.
        let mut found = tenant.differences(kind, before, limit + 1)?;
        let has_more = found.len() as u64 > limit;
        found.truncate(limit as usize);
        let show = |record: &Found, line: &str| {
            let difference = found.iter().find(|(_, it)| it == record);
            own.record(record, line, &difference.map(|(it, _)| notes(it)).unwrap_or_default())
        };
        let (rows, is_cut) = fitting(tenant, found.iter().map(|(_, it)| *it).collect(), show)?;
        Ok((rows, has_more || is_cut))
    };
    let ((rows, has_more), path) = (access.scan(read).await?, access.to("shadow"));
    let newest = before.map(|_| ("Newest differences", query.link(&path, &[])));
    let older = rows.last().filter(|_| has_more).map(|(last, _)| {
        ("Older differences", query.link(&path, &[("before", &last.seq.to_string())]))
    });
    Ok(access.page(
        "policy",
        "Shadow policy",
        html! {
            h1 { "Shadow policy" }
            (summary(&access, &shadow))
            h2 { @match kind {
                None => "Where it differs",
                Some(DifferenceKind::Looser) => "Where it is looser",
                Some(DifferenceKind::Stricter) => "Where it is stricter",
                Some(DifferenceKind::Inconclusive) => "Where the record is not enough to tell",
            } }
            @if rows.is_empty() { p.faint { "There is no such call so far." } }
            div.list { @for (_, row) in &rows { (row) } }
            (super::paging::paging(newest, &format!("{} on this page", rows.len()), older))
        },
    ))
}

fn summary(
    access: &Access<REVIEW>,
    Shadow { digest: id, at, by, behind, counts, .. }: &Shadow,
) -> Markup {
    let of_each_kind = [counts.looser, counts.stricter, counts.inconclusive];
    html! {
        p { (digest(id)) " runs beside " (digest(access.served.digest())) ", and decides nothing. " (shown(by)) " started it at " (moment(*at)) "." }
        p.row #counts {
            a href=(access.to("shadow")) { (figure(counts.compared)) " compared" }
            @for (kind, count) in DifferenceKind::ALL.into_iter().zip(of_each_kind) {
                a href={ (access.to("shadow")) "?kind=" (kind.name()) } { (figure(count)) " " (kind.name()) }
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

fn notes(Difference { decision, reason, .. }: &Difference) -> Notes {
    let shadow = html! { p { strong { "Shadow: " } (shown(&start_of(reason, MAX_REASON_BYTES))) } };
    Notes {
        badge: html! { " → " (decision_badge(*decision, false)) },
        reason: [html! { strong { "Live: " } }, shadow],
    }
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
