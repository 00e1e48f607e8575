//! Sessions, summed up from their records.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use tollbar_core::{Fact, Facts, Key, Millis, Money};

use super::totals::{Source, Total, Totals};
use super::{Count, Counts, Query};
use crate::error::Result;
use crate::ledger::StoredLedger;
use crate::store::{Connection, Purpose};
use crate::tenant::Tenant;

/// What one session's records say of it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Session {
    /// Its `session_id`.
    pub id: String,
    /// The parent that it named first; empty if it named none.
    pub parent: String,
    /// Each agent, with its `meta.subagent` or nothing.
    pub agents: BTreeSet<(String, String)>,
    /// Each `meta.transport`.
    pub transports: BTreeSet<String>,
    /// The time of its first check.
    pub first_seen: Millis,
    /// The time of its last check.
    pub last_seen: Millis,
    /// Its checks.
    pub counts: Counts,
    /// What its calls cost, as far as they were settled, and else as estimated.
    pub cost: Money,
    /// The agents whose calls had a cost.
    pub spenders: BTreeSet<String>,
}

impl Session {
    fn add(&mut self, total: Total) {
        let [_, parent, agent, subagent, transport, decision] = total.labels;
        if self.parent.is_empty() {
            self.parent = parent;
        }
        if total.cost > 0 {
            self.cost.0 = self.cost.0.saturating_add(total.cost);
            self.spenders.insert(agent.clone());
        }
        self.agents.insert((agent, subagent));
        self.transports.insert(transport);
        self.counts.add(&decision, total.records);
        self.first_seen = self.first_seen.min(total.first_at);
        self.last_seen = self.last_seen.max(total.last_at);
    }
}

impl Tenant {
    /// The query's session; or up to `query.limit` of its agent and parent session, the last active
    /// first, after `query.offset` others. Only the records within its times count.
    #[doc(hidden)]
    pub fn sessions(&self, query: &Query) -> Result<Vec<Session>> {
        let window = query.since.unwrap_or(0)..query.until.unwrap_or(Millis::MAX);
        self.host.pool.with(Purpose::Read, |connection| {
            let mut totals = Totals::new(connection, &self.name)?;
            let parts = totals.parts(window);
            let ids = match query.session_id.as_str() {
                "" => {
                    let offset = query.offset as usize;
                    let reach = offset.saturating_add(query.limit);
                    last_active(&mut totals, &parts, query, reach)?
                        .into_iter()
                        .skip(offset)
                        .collect()
                }
                id => vec![id.into()],
            };
            summaries(&mut totals, &parts, &ids)
        })
    }

    /// How many sessions the query's agent, parent session and times have. It counts up to `most`.
    #[doc(hidden)]
    pub fn count_sessions(&self, query: &Query, most: usize) -> Result<Count> {
        let window = query.since.unwrap_or(0)..query.until.unwrap_or(Millis::MAX);
        self.host.pool.with(Purpose::Read, |connection| {
            let mut totals = Totals::new(connection, &self.name)?;
            let parts = totals.parts(window);
            Ok(Count::up_to(most, last_active(&mut totals, &parts, query, most + 1)?.len()))
        })
    }

    /// What the session has spent in `scope`, unless it has been idle for `session_ttl`.
    pub fn session_spend(&self, session: &str, scope: &str) -> Result<Option<Money>> {
        let read = |connection: &mut dyn Connection, _| {
            let ledger = StoredLedger::new(connection, &self.name);
            let spend = ledger.get(&Key::session_spend(scope, session));
            ledger.check().map(|()| spend)
        };
        let (spend, now) = self.read_in_time(read, |_, _, _| false)?;
        Ok(match spend.live_at(now) {
            Fact::Known(entry) => Some(Money(entry.amount)),
            Fact::Absent | Fact::Unknown => None,
        })
    }
}

type Parts = [(Source, Range<Millis>)];

/// Each session that has been seen so far, with the time of its last record.
#[derive(Default)]
struct Activity(HashMap<String, Millis>);

impl Activity {
    fn note(&mut self, session: String, at: Millis) {
        let last = self.0.entry(session).or_default();
        *last = at.max(*last);
    }

    fn count_since(&self, since: Millis) -> usize {
        self.0.values().filter(|at| **at >= since).count()
    }
}

fn last_active(
    totals: &mut Totals<'_>,
    parts: &Parts,
    query: &Query,
    limit: usize,
) -> Result<Vec<String>> {
    let (parent, agent) = ([&*query.parent_session_id], [&*query.agent_id]);
    let mut filters = vec![("parent_session_id", &parent[..]), ("agent_id", &agent[..])];
    filters.retain(|(_, wanted)| *wanted != [""]);
    let mut activity = Activity::default();
    for (source, times) in parts {
        if activity.count_since(times.end) >= limit {
            break;
        }
        let Source::Span(span) = source else {
            for total in totals.read(source, times, &filters)? {
                activity.note(total.session().into(), total.last_at);
            }
            continue;
        };
        // A session has several totals, so it is not known how many it takes.
        let mut count = limit as u64;
        loop {
            count = count.saturating_mul(4);
            let found = totals.latest(*span, times, &filters, count)?;
            let cut_at = found.last().filter(|_| found.len() as u64 == count).map(|(_, at)| *at);
            found.into_iter().for_each(|(session, at)| activity.note(session, at));
            if cut_at.is_none_or(|at| activity.count_since(at + 1) >= limit) {
                break;
            }
        }
    }
    let mut found: Vec<_> = activity.0.into_iter().map(|(id, at)| (Reverse(at), id)).collect();
    found.sort_unstable();
    Ok(found.into_iter().take(limit).map(|(_, id)| id).collect())
}

/// Those of `ids` that have a check, in that order.
fn summaries(totals: &mut Totals<'_>, parts: &Parts, ids: &[String]) -> Result<Vec<Session>> {
    let (ids, mut found): (Vec<_>, _) = (ids.iter().map(String::as_str).collect(), Vec::new());
    for (source, times) in parts.iter().filter(|_| !ids.is_empty()) {
        found.extend(totals.read(source, times, &[("session_id", &ids)])?);
    }
    found.retain(|Total { labels: [.., decision], .. }| !decision.is_empty());
    found.sort_by_key(|total| total.first_seq);
    let mut sessions = HashMap::new();
    for total in found {
        let new =
            |id: &String| Session { id: id.clone(), first_seen: Millis::MAX, ..Session::default() };
        sessions.entry(total.session().to_owned()).or_insert_with_key(new).add(total);
    }
    Ok(ids.into_iter().filter_map(|id| sessions.remove(id)).collect())
}
