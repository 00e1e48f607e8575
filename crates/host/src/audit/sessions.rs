//! Sessions, summed up from their records.

use std::collections::BTreeSet;

use tollbar_core::{Fact, Facts, Key, Millis, Money};

use super::{Counts, Query};
use crate::error::Result;
use crate::ledger::StoredLedger;
use crate::store::{Cell, Connection, Purpose};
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
}

const CHECKS: &str = "tenant = $1 AND at >= $2 AND at < $3 AND session_id <> ''";

impl Tenant {
    /// Up to `query.limit` sessions, the last active first. It heeds the query's times, agent,
    /// session and parent session.
    #[doc(hidden)]
    pub fn sessions(&self, query: &Query) -> Result<Vec<Session>> {
        let (since, until) = (query.since.unwrap_or(0), query.until.unwrap_or(Millis::MAX));
        let window = [(*self.name).into(), since.into(), until.into()];
        let (mut condition, mut parameters) = (String::from(CHECKS), window.to_vec());
        let filters = [
            ("session_id", &query.session_id),
            ("parent_session_id", &query.parent_session_id),
            ("agent_id", &query.agent_id),
        ];
        for (column, wanted) in filters.into_iter().filter(|(_, it)| !it.is_empty()) {
            parameters.push(wanted.as_str().into());
            condition += &format!(" AND {column} <> '' AND {column} = ${}", parameters.len());
        }
        parameters.push((query.limit as u64).into());
        let sql = format!(
            "SELECT session_id FROM tollbar_records WHERE {condition}
                GROUP BY session_id ORDER BY max(at) DESC, session_id LIMIT ${}",
            parameters.len()
        );
        self.host.pool.with(Purpose::Read, |connection| {
            let ids = connection.query(&sql, &parameters)?;
            let sessions = ids.iter().map(|row| summary(connection, &window, row.text(0)?));
            sessions.filter(|it| !it.as_ref().is_ok_and(|it| it.counts.checks() == 0)).collect()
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

fn summary(connection: &mut dyn Connection, window: &[Cell], id: &str) -> Result<Session> {
    let group = "parent_session_id, agent_id, subagent, transport, decision";
    let sql = format!(
        "SELECT {group}, count(*), min(at), max(at) FROM tollbar_records
            WHERE {CHECKS} AND session_id = $4 AND decision <> '' GROUP BY {group} ORDER BY min(seq)"
    );
    let mut session = Session { id: id.into(), first_seen: Millis::MAX, ..Session::default() };
    for row in connection.query(&sql, &[window, &[id.into()]].concat())? {
        if session.parent.is_empty() {
            session.parent = row.text(0)?.into();
        }
        session.agents.insert((row.text(1)?.into(), row.text(2)?.into()));
        session.transports.insert(row.text(3)?.into());
        session.counts.add(row.text(4)?, row.number(5)?);
        session.first_seen = session.first_seen.min(row.number(6)?);
        session.last_seen = session.last_seen.max(row.number(7)?);
    }
    Ok(session)
}
