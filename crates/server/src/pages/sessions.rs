//! Sessions as a tree, and one session's timeline.

use std::collections::HashSet;

use maud::{Markup, html};
use serde::Deserialize;
use tollbar_core::{Millis, Money, Policy, Record};
use tollbar_host::{Query, Result, Session, Tenant};

use super::records::parsed;
use super::text::{agent, brief, moment, shown};
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::Failure;
use crate::input::Asked;
use crate::routes::sessions::{Window, some_sessions};

const MAX_FAMILY: usize = 100;
const MAX_RECORDS: usize = 300;
const MAX_INDENT: usize = 4;

struct Member {
    session: Session,
    /// Each scope in which it has spent, with its budget.
    spend: Vec<(String, Money, Option<Money>)>,
}

fn with_spend(tenant: &Tenant, policy: &Policy, sessions: Vec<Session>) -> Result<Vec<Member>> {
    let member = |session: Session| {
        let (agent, mut spend) =
            (session.agents.first().map_or("", |(agent, _)| agent), Vec::new());
        for (scope, budget) in policy.session_budgets(agent) {
            spend.extend(
                tenant
                    .session_spend(&session.id, scope)?
                    .map(|spent| (scope.into(), spent, budget)),
            );
        }
        Ok(Member { session, spend })
    };
    sessions.into_iter().map(member).collect()
}

pub(super) async fn list(Visit(access): Visit<REVIEW>, Asked(window): Asked<Window>) -> Shown {
    let (query, policy) = (window.for_list(), access.served.policy.clone());
    let since = query.since.unwrap_or_default();
    let read = move |tenant: &Tenant| {
        let (sessions, has_more) = some_sessions(tenant, &query)?;
        Ok((with_spend(tenant, &policy, sessions)?, has_more))
    };
    let (members, has_more) = access.scan(read).await?;
    Ok(access.page("sessions", "Sessions", html! {
        h1 { "Sessions" }
        p.row {
            span.faint { "Active since " (moment(since)) }
            @for (age, label) in [("1h", "An hour"), ("1d", "A day"), ("7d", "A week"), ("30d", "A month")] { a href={ "?since=" (age) } { (label) } }
        }
        @if members.is_empty() { p.faint { "No request has named a session in that time." } }
        (tree(&access, &members))
        @if has_more { p.faint { "Only the last active ones are shown." } }
    }))
}

#[derive(Deserialize)]
pub(super) struct Which {
    id: String,
}

pub(super) async fn timeline(
    Visit(access): Visit<REVIEW>,
    Asked(Which { id }): Asked<Which>,
) -> Shown {
    let policy = access.served.policy.clone();
    let read = move |tenant: &Tenant| {
        let family = family(tenant, id)?;
        Ok((latest_records(tenant, &family)?, with_spend(tenant, &policy, family)?))
    };
    let (records, members) = access.scan(read).await?;
    let own = &members.first().ok_or_else(|| Failure::not_found("session"))?.session;
    let depths = in_tree_order(&members);
    let depth_of = |record: &Record| {
        depths
            .iter()
            .find(|(_, it)| it.session.id == record.session_id)
            .map_or(0, |(depth, _)| *depth)
    };
    Ok(access.page("sessions", "Session", html! {
        h1 { "Session " (shown(&own.id)) }
        @if !own.parent.is_empty() { p { "Started by " (access.session_link(&own.parent)) } }
        (tree(&access, &members))
        h2 { "Timeline" }
        @if records.len() == MAX_RECORDS { p.faint { "These are the last " (MAX_RECORDS) " records. The audit page has all." } }
        div.list { @for record in &records { div data-depth=(depth_of(record).min(MAX_INDENT)) { (access.record(record)) } } }
    }))
}

/// The session, then its descendants.
fn family(tenant: &Tenant, id: String) -> Result<Vec<Session>> {
    let mut query = Query::default();
    query.session_id = id;
    let (mut family, mut done) = (tenant.sessions(&query)?, 0);
    query.session_id.clear();
    while let Some(parent) = family.get(done).filter(|_| family.len() < MAX_FAMILY) {
        (query.parent_session_id, query.limit) = (parent.id.clone(), MAX_FAMILY - family.len());
        let mut children = tenant.sessions(&query)?;
        children.retain(|child| family.iter().all(|known| known.id != child.id));
        children.sort_by_key(|child| child.first_seen);
        family.extend(children);
        done += 1;
    }
    Ok(family)
}

fn latest_records(tenant: &Tenant, family: &[Session]) -> Result<Vec<Record>> {
    let (mut query, mut records) = (Query::default(), Vec::new());
    (query.newest_first, query.limit) = (true, MAX_RECORDS);
    for session in family {
        query.session_id.clone_from(&session.id);
        records.extend(parsed(&tenant.records(&query)?.lines)?);
        records.sort_by_key(|record| std::cmp::Reverse(record.at));
        records.truncate(MAX_RECORDS);
    }
    records.reverse();
    Ok(records)
}

/// Each below its parent, with its depth. Agents name their parents, so these may form a ring.
fn in_tree_order(members: &[Member]) -> Vec<(usize, &Member)> {
    let is_top =
        |member: &&Member| members.iter().all(|other| other.session.id != member.session.parent);
    let mut stack: Vec<_> =
        members.iter().filter(is_top).chain(members).rev().map(|it| (0, it)).collect();
    let (mut seen, mut ordered) = (HashSet::new(), Vec::new());
    while let Some((depth, member)) = stack.pop() {
        if seen.insert(&member.session.id) {
            ordered.push((depth, member));
            stack.extend(
                members
                    .iter()
                    .rev()
                    .filter(|it| it.session.parent == member.session.id)
                    .map(|it| (depth + 1, it)),
            );
        }
    }
    ordered
}

fn tree(access: &Access<REVIEW>, members: &[Member]) -> Markup {
    let start = members.iter().map(|it| it.session.first_seen).min().unwrap_or_default();
    let span =
        members.iter().map(|it| it.session.last_seen - start).max().unwrap_or_default().max(1);
    let percent = |at: Millis| (at - start) as f64 * 98.0 / span as f64;
    html! { ol.list.sessions {
        @for (depth, Member { session, spend }) in in_tree_order(members) {
            li {
                div data-depth=(depth.min(MAX_INDENT)) {
                    strong { (access.session_link(&session.id)) }
                    p.faint { @for (id, subagent) in session.agents.iter().take(5) {
                        (agent(id)) @if !subagent.is_empty() { " (" (brief(subagent)) ")" } " "
                    } }
                }
                div {
                    svg.span height="8" aria-hidden="true" {
                        @let left = percent(session.first_seen);
                        rect x=(format!("{left:.1}%")) width=(format!("{:.1}%", percent(session.last_seen) - left + 2.0)) height="8" rx="4" {}
                    }
                    p.faint { (moment(session.first_seen)) ", " (session.counts.allowed) " allowed, " (session.counts.asked) " asked, " (session.counts.denied) " denied" }
                }
                div { @for (scope, spent, budget) in spend {
                    @if let Some(budget) = budget {
                        meter value=(spent.0) max=(budget.0) high=(budget.0 / 5 * 4) optimum="0" aria-label="Spend against budget" {}
                    }
                    p.faint { (spent) @if let Some(budget) = budget { " of " (budget) } " in " (brief(scope)) }
                } }
            }
        }
    } }
}
