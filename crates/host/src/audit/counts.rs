//! How many records of each sort a trail has had.

use std::collections::BTreeMap;

use tollbar_core::{Decision, Millis, Record, RecordKind};

use crate::error::Result;
use crate::host::Host;
use crate::store::{Purpose, Row};

/// Pruning lowers none of them. In observe mode, a check counts as what would have been decided.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Records of any kind.
    pub records: u64,
    /// Checks that allowed.
    pub allowed: u64,
    /// Checks that denied.
    pub denied: u64,
    /// Checks that asked for approval.
    pub asked: u64,
    /// Answers to approvals, given or taken back, and executions.
    pub answered: u64,
}

impl Counts {
    /// The number of checks.
    pub fn checks(&self) -> u64 {
        self.allowed + self.denied + self.asked
    }

    pub(crate) fn count(&mut self, record: &Record) {
        self.answered +=
            u64::from(matches!(record.kind, RecordKind::Resolution | RecordKind::Execution));
        self.add(record.real_decision().map_or("", Decision::keyword), 1);
    }

    /// `decision` is as in the records' column.
    pub(super) fn add(&mut self, decision: &str, records: u64) {
        self.records += records;
        match decision {
            "allow" => self.allowed += records,
            "deny" => self.denied += records,
            "require_approval" => self.asked += records,
            _ => {}
        }
    }
}

/// One tenant's approvals that wait for an answer.
#[non_exhaustive]
pub struct Pending {
    /// Its name.
    pub tenant: String,
    /// How many there are.
    pub count: u64,
    /// How long the oldest has waited.
    pub longest_wait: Millis,
}

impl Host {
    /// The counts of each tenant that has a trail. It reads one row for each.
    #[doc(hidden)]
    pub fn counts(&self) -> Result<BTreeMap<String, Counts>> {
        let sql = "SELECT tenant, seq, allowed, denied, asked, answered FROM tollbar_chains";
        let counts = |row: &Row| {
            let [records, allowed, denied, asked, answered] =
                [1, 2, 3, 4, 5].map(|it| row.number(it));
            let counts = Counts {
                records: records?,
                allowed: allowed?,
                denied: denied?,
                asked: asked?,
                answered: answered?,
            };
            Ok((row.text(0)?.into(), counts))
        };
        self.0.pool.query(Purpose::Read, sql, &[])?.iter().map(counts).collect()
    }

    /// The approvals that wait for an answer, for each tenant that has some.
    #[doc(hidden)]
    pub fn pending_counts(&self) -> Result<Vec<Pending>> {
        let sql = "SELECT tenant, count(*), coalesce(min(nullif(created_at, 0)), $1) FROM tollbar_approvals
            WHERE tenant IN (SELECT tenant FROM tollbar_chains) AND state = 'pending' AND expires > $1
            GROUP BY tenant";
        let now = (self.0.clock)();
        let pending = |row: &Row| {
            let longest_wait = now.saturating_sub(row.number(2)?);
            Ok(Pending { tenant: row.text(0)?.into(), count: row.number(1)?, longest_wait })
        };
        self.0.pool.query(Purpose::Read, sql, &[now.into()])?.iter().map(pending).collect()
    }
}
