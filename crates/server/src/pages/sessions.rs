//! Sessions as a tree, and one session's timeline.

use std::collections::{BTreeMap, HashSet};

use maud::{Markup, html};
use tollbar_core::{Millis, Money, Policy, Record};
use tollbar_host::{Count, Query, Result, Session, Tenant, time};

use super::form::Form;
use super::layout::with_query;
use super::paging::{Numbered, counted, figure};
use super::record_list::{RecordList, Start};
use super::records::Notes;
use super::text::{agent, brief, moment, shown};
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

const DAY: Millis = 86_400_000;
const PAGE_SIZE: usize = 50;
/// Beyond the page itself, sessions are counted up to this.
const MAX_COUNTED: usize = 500;
const MAX_FAMILY: usize = 100;
const MAX_AGENTS: usize = 5;
const MAX_INDENT: usize = 4;

struct Member {
    session: Session,
    budgets: Vec<Budget>,
}

/// A session has one spend in a scope. Each call is held to the limit of the agent that makes it.
struct Budget {
    scope: String,
    /// What counts now. `None` if it has lapsed, or never began.
    spent: Option<Money>,
    /// Each limit, with the agents that have it.
    limits: BTreeMap<Option<Money>, Vec<String>>,
}

fn with_budgets(tenant: &Tenant, policy: &Policy, sessions: Vec<Session>) -> Result<Vec<Member>> {
    let member = |session: Session| {
        let mut agents: Vec<_> = session.spenders.iter().collect();
        if agents.is_empty() {
            agents.extend(session.agents.iter().map(|(id, _)| id));
            agents.dedup();
        }
        let mut scopes = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for agent in agents {
            for (scope, limit) in policy.session_budgets(agent) {
                scopes.entry(scope).or_default().entry(limit).or_default().push(agent.clone());
            }
        }
        let budget = |(scope, limits): (&str, _)| {
            let spent = tenant.session_spend(&session.id, scope)?;
            Ok(Budget { scope: scope.into(), spent, limits })
        };
        let budgets = scopes.into_iter().map(budget).collect::<Result<_>>()?;
        Ok(Member { session, budgets })
    };
    sessions.into_iter().map(member).collect()
}

pub(super) async fn list(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let (Asked(mut form), policy, path) =
        (form?, access.served.policy.clone(), access.to("sessions"));
    let (page, mut found) = (Numbered::of(&form, "page", PAGE_SIZE), None);
    match form.query() {
        Ok(mut query) => {
            let end = query.until.unwrap_or_else(time::now);
            let since = *query.since.get_or_insert(end.saturating_sub(DAY));
            let read = move |tenant: &Tenant| {
                let mut query = tenant.respelt(query)?;
                let count =
                    tenant.count_sessions(&query, MAX_COUNTED.max(page.offset() + PAGE_SIZE))?;
                let page =
                    if let Count::Exactly(all) = count { page.within(all as usize) } else { page };
                (query.offset, query.limit) = (page.offset() as u64, PAGE_SIZE);
                query.session_id.clear();
                Ok((since, count, page, with_budgets(tenant, &policy, tenant.sessions(&query)?)?))
            };
            found = Some(access.scan(read).await?);
        }
        Err(failure) => form = form.refused(failure),
    }
    Ok(form.respond(access.page("sessions", "Sessions", html! {
        h1 { "Sessions" }
        form.filters role="search" {
            (form.input("Agent", "agent_id", ""))
            (form.input("Started by the session", "parent_session_id", ""))
            (form.input("Since", "since", "24h"))
            (form.input("Until", "until", "2026-03-01"))
            button { "Search" }
        }
        (form.problem())
        @if let Some((since, count, page, members)) = found {
            p.row {
                strong #count { (counted(count, "session")) }
                span.faint { "Active since " (moment(since)) }
                @for (age, label) in [("1h", "An hour"), ("1d", "A day"), ("7d", "A week"), ("30d", "A month")] {
                    a href=(form.link(&path, &[("since", age), ("until", "")])) { (label) }
                }
            }
            @if members.is_empty() { p.faint { "No request has named a session in that time." } }
            (tree(&access, &members))
            (page.paging(count, &form, &path))
        }
    })))
}

pub(super) async fn timeline(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let Asked(form) = form?;
    let (start, own, query) = (Start::of(&form)?, access.clone(), of_session(form.get("id")));
    let read = move |tenant: &Tenant| {
        let family = family(tenant, tenant.respelt(query)?)?;
        let members = with_budgets(tenant, &own.served.policy, family)?;
        let depths = in_tree_order(&members);
        let show = |found: &_, line: &str| {
            let session = Record::from_line(line).map(|it| it.session_id).unwrap_or_default();
            let depth = depths.iter().find(|(_, it)| it.session.id == session).map_or(0, |it| it.0);
            html! { div data-depth=(depth.min(MAX_INDENT)) { (own.record(found, line, &Notes::default())) } }
        };
        let queries = members.iter().map(|it| of_session(&it.session.id));
        Ok((RecordList::read(tenant, queries, start, show)?, members))
    };
    let (list, members) = access.scan(read).await?;
    let own = &members.first().ok_or_else(|| Failure::not_found("session"))?.session;
    let records = |filter| with_query(&access.to("audit"), [(filter, &*own.id)]);
    let calls = members.iter().map(|it| it.session.counts.checks()).sum();
    Ok(access.page("sessions", "Session", html! {
        h1 { "Session " (shown(&own.id)) }
        @if !own.parent.is_empty() { p { "Started by " (access.session_link(&own.parent)) } }
        (tree(&access, &members))
        @if members.len() >= MAX_FAMILY { p.faint {
            "This page has only " (MAX_FAMILY) " sessions. "
            a href=(with_query(&access.to("sessions"), [("parent_session_id", &*own.id), ("since", "1970-01-01")])) { "All that it started" }
        } }
        h2 { "Timeline" }
        p.row {
            strong #count { (counted(Count::Exactly(calls), "call")) }
            a href=(records("session_id")) { "Search or export its records" }
        }
        (list.paging(&form, &access.to("session")))
        div.list { @for row in list.rows.iter().rev() { (row) } }
    }))
}

fn of_session(id: &str) -> Query {
    let mut query = Query::default();
    query.session_id = id.into();
    query
}

/// The query's session, then its descendants.
fn family(tenant: &Tenant, mut query: Query) -> Result<Vec<Session>> {
    if query.session_id.is_empty() {
        return Ok(Vec::new());
    }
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
        @for (depth, Member { session, budgets }) in in_tree_order(members) {
            li {
                div data-depth=(depth.min(MAX_INDENT)) {
                    strong { (access.session_link(&session.id)) }
                    p.faint { @for (nth, (id, subagent)) in session.agents.iter().take(MAX_AGENTS).enumerate() {
                        @if nth > 0 { ", " }
                        (agent(id)) @if !subagent.is_empty() { " (" (brief(subagent)) ")" }
                    } @if session.agents.len() > MAX_AGENTS { " and " (session.agents.len() - MAX_AGENTS) " more" } }
                }
                div {
                    svg.span height="8" aria-hidden="true" {
                        @let left = percent(session.first_seen);
                        rect x=(format!("{left:.1}%")) width=(format!("{:.1}%", percent(session.last_seen) - left + 2.0)) height="8" rx="4" {}
                    }
                    p.faint { (moment(session.first_seen)) ", " (figure(session.counts.allowed)) " allowed, " (figure(session.counts.asked)) " asked, " (figure(session.counts.denied)) " denied" }
                }
                div.spend { (spend(session, budgets)) }
            }
        }
    } }
}

fn spend(session: &Session, budgets: &[Budget]) -> Markup {
    let counting = budgets.iter().filter_map(|it| it.spent).max();
    // With nothing in the ledger, the budgets are named only if the session has spent.
    let listed =
        budgets.iter().filter(|it| it.spent.is_some() || counting.is_none() && session.cost.0 > 0);
    html! {
        @if session.cost > counting.unwrap_or_default() { p { (session.cost) " spent" } }
        @for Budget { scope, spent, limits } in listed {
            @for (limit, agents) in limits.iter().take(MAX_AGENTS) {
                @if let Some((spent, limit)) = spent.zip(*limit) {
                    meter value=(spent.0) max=(limit.0) high=(limit.0 / 5 * 4) optimum="0" aria-label="Spend against budget" {}
                }
                @if spent.is_some() || limit.is_some() { p.faint {
                    @match (spent, limit) {
                        (Some(spent), Some(limit)) => { (spent) " of " (limit) }
                        (Some(spent), None) => (spent),
                        (None, limit) => { "None of it now counts against " (limit.unwrap_or_default()) }
                    }
                    " in " (brief(scope))
                    @if let Some(id) = agents.first().filter(|_| limits.len() > 1) {
                        " for " (agent(id)) @if agents.len() > 1 { " and " (agents.len() - 1) " more" }
                    }
                } }
            }
        }
    }
}
