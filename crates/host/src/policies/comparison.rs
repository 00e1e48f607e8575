//! Gives each new record to its tenant's shadow policy.
//!
//! It reads only what is committed, keeps its counts and spend in memory, and never takes the
//! tenant's lock. So it cannot change a decision, a budget or an approval.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tollbar_core::{Change, Decision, FOLDER_KEYS, Folders, Policy, Record, ReplayLedger};

use super::shadow::{Difference, DifferenceKind, ShadowCounts};
use crate::error::Result;
use crate::host::Host;
use crate::store::{Cell, Connection, Purpose, Table};
use crate::tables::json;
use crate::tenant::Tenant;

/// How many earlier records are played first, for the spend, counts and marks that they left.
const WARM_UP: u64 = 20_000;
const READ_AT_ONCE: u64 = 100;
const READS_PER_COMMIT: usize = 20;
const KEPT_OF_EACH_KIND: u64 = 10_000;
const MAX_POLICIES: usize = 64;
const MAX_TEXT_BYTES: usize = 1000;

const DIFFERENCES: Table =
    Table { name: "tollbar_differences", columns: "tenant, seq, kind, body", on_conflict: "" };

/// Runs the shadow policies of a store. Any number of them can: each record is counted once.
pub struct ShadowRunner {
    host: Host,
    folders: Folders,
    running: HashMap<String, Comparison>,
}

impl ShadowRunner {
    /// `folders` are for the records that name none.
    pub fn new(host: Host, folders: Folders) -> Self {
        Self { host, folders, running: HashMap::new() }
    }

    /// Takes some new records of each tenant, and tells whether there may be more.
    pub fn step(&mut self) -> Result<bool> {
        let sql = "SELECT tenant, started, compared_through FROM tollbar_shadows";
        let shadows = self.host.0.pool.query(Purpose::Read, sql, &[])?;
        let (mut earlier, mut has_more) = (std::mem::take(&mut self.running), Ok(false));
        for row in shadows {
            let (name, started, done) = (row.text(0)?, row.number(1)?, row.number(2)?);
            let from = done.saturating_sub(WARM_UP);
            let kept = earlier.remove(name);
            let kept = kept.filter(|it| it.started == started && (from..=done).contains(&it.seen));
            let advance = || {
                let begin = || Comparison::new(self.host.tenant(name)?, started, from);
                let mut comparison = kept.map_or_else(begin, Ok)?;
                comparison.advance(done, &self.folders).map(|is_behind| (comparison, is_behind))
            };
            // One that fails starts afresh at the next step, and holds up no other tenant's.
            match advance() {
                Ok((comparison, is_behind)) => {
                    self.running.insert(name.into(), comparison);
                    has_more = has_more.map(|it| it || is_behind);
                }
                Err(error) => has_more = Err(error),
            }
        }
        has_more
    }
}

/// One shadow policy on its way through a trail.
struct Comparison {
    /// The record that started it, which tells it from a later one.
    started: u64,
    seen: u64,
    policies: Policies,
    shadow: ReplayLedger,
    /// Plays each record under the policy that decided it. Where even that differs, the record
    /// does not hold all that mattered.
    live: ReplayLedger,
}

/// A decision that was judged again: its record's number, and any difference.
type Judged = (u64, Option<Difference>);

impl Comparison {
    fn new(tenant: Tenant, started: u64, seen: u64) -> Result<Self> {
        let policies = Policies { shadow: tenant.shadow_text()?, tenant, loaded: HashMap::new() };
        Ok(Self {
            started,
            seen,
            policies,
            shadow: ReplayLedger::default(),
            live: ReplayLedger::default(),
        })
    }

    /// Records through `done` are counted already.
    fn advance(&mut self, done: u64, folders: &Folders) -> Result<bool> {
        let (mut judged, mut is_behind) = (Vec::new(), true);
        let end = self.policies.tenant.head()?.seq;
        for _ in 0..READS_PER_COMMIT {
            let lines = self.policies.tenant.lines_after(self.seen, READ_AT_ONCE)?;
            for (seq, line) in &lines {
                // `audit verify` reports a damaged record.
                if let Ok(record) = Record::from_line(line) {
                    let difference = self.judge(*seq, &record, folders)?;
                    judged.extend(record.decision.map(|_| (*seq, difference)));
                }
                self.seen = *seq;
            }
            if lines.is_empty() || self.seen >= end {
                is_behind = false;
                break;
            }
        }
        if self.seen > done {
            self.policies.tenant.host.pool.with(Purpose::Write, |it| self.save(it, &judged))?;
        }
        Ok(is_behind)
    }

    fn judge(&mut self, seq: u64, record: &Record, usual: &Folders) -> Result<Option<Difference>> {
        let notes = record.request.get("meta");
        let folders = match FOLDER_KEYS.map(|key| notes?.get(key)?.as_str()) {
            [None, None] => [&*usual.root, &usual.home],
            named => named.map(Option::unwrap_or_default),
        };
        // A settlement names no policy, and any will do for it.
        let digest = record.decision.map(|_| &*record.policy_digest);
        let live = self.policies.get(digest, folders)?;
        let is_reproduced = live.map(|policy| self.live.take(policy, record).is_none());
        let shadow = self.policies.get(None, folders)?;
        let change = shadow.and_then(|policy| self.shadow.take(policy, record));
        Ok(change.map(|Change { was, now, masked, runs_task, .. }| Difference {
            seq,
            kind: match (was, now.decision) {
                _ if !is_reproduced.unwrap_or(!masked && !runs_task) => {
                    DifferenceKind::Inconclusive
                }
                (Decision::Deny, _) | (_, Decision::Allow) => DifferenceKind::Looser,
                _ => DifferenceKind::Stricter,
            },
            decision: now.decision,
            matched_rule: shortened(now.matched_rule),
            reason: shortened(now.reason),
        }))
    }

    fn save(&self, connection: &mut dyn Connection, judged: &[Judged]) -> Result<()> {
        let tenant = || Cell::from(self.policies.tenant.name());
        let sql = format!(
            "SELECT compared_through, counts FROM tollbar_shadows WHERE tenant = $1 AND started = $2{}",
            connection.for_update()
        );
        // It may have been stopped since, and another server may have been quicker.
        let Some(row) = connection.query(&sql, &[tenant(), self.started.into()])?.pop() else {
            return Ok(());
        };
        let (done, mut counts) = (row.number(0)?, row.json::<ShadowCounts>(1)?);
        let mut rows = Vec::new();
        for (seq, difference) in judged.iter().filter(|(seq, _)| *seq > done) {
            counts.compared += 1;
            let Some(difference) = difference else { continue };
            match difference.kind {
                DifferenceKind::Looser => counts.looser += 1,
                DifferenceKind::Stricter => counts.stricter += 1,
                DifferenceKind::Inconclusive => counts.inconclusive += 1,
            }
            let kind = difference.kind.name().into();
            rows.push(vec![tenant(), (*seq).into(), kind, json(difference).into()]);
        }
        connection.insert(&DIFFERENCES, &rows)?;
        for kind in DifferenceKind::ALL.into_iter().filter(|_| !rows.is_empty()) {
            let sql = "DELETE FROM tollbar_differences WHERE tenant = $1 AND kind = $2 AND seq <=
                (SELECT seq FROM tollbar_differences WHERE tenant = $1 AND kind = $2 ORDER BY seq DESC LIMIT 1 OFFSET $3)";
            connection.query(sql, &[tenant(), kind.name().into(), KEPT_OF_EACH_KIND.into()])?;
        }
        // A reason may quote a record that has been pruned.
        let sql = "DELETE FROM tollbar_differences
            WHERE tenant = $1 AND seq < (SELECT min(seq) FROM tollbar_records WHERE tenant = $1)";
        connection.query(sql, &[tenant()])?;
        let sql = "UPDATE tollbar_shadows SET compared_through = $2, counts = $3 WHERE tenant = $1";
        connection
            .query(sql, &[tenant(), self.seen.max(done).into(), json(&counts).into()])
            .map(drop)
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > MAX_TEXT_BYTES {
        text.replace_range(text.floor_char_boundary(MAX_TEXT_BYTES).., "…");
    }
    text
}

/// A tenant's policies, each compiled for the folders of the calls that need it.
struct Policies {
    tenant: Tenant,
    shadow: String,
    loaded: HashMap<(Option<String>, [String; 2]), Option<Policy>>,
}

impl Policies {
    /// The version with this `digest`, if the history has one; with none, the shadow policy.
    fn get(&mut self, digest: Option<&str>, folders: [&str; 2]) -> Result<Option<&Policy>> {
        if self.loaded.len() > MAX_POLICIES {
            self.loaded.clear();
        }
        let place = match self.loaded.entry((digest.map(String::from), folders.map(String::from))) {
            Entry::Occupied(known) => return Ok(known.into_mut().as_ref()),
            Entry::Vacant(place) => place,
        };
        let [root, home] = folders.map(String::from);
        let parse = |text: &str| Policy::parse_in(text, &Folders { root, home }).ok();
        let policy = match digest {
            None => parse(&self.shadow),
            Some(digest) => {
                let sql = "SELECT policy FROM tollbar_policy_versions WHERE tenant = $1 AND digest = $2 LIMIT 1";
                let rows = self.tenant.query(Purpose::Read, sql, &[digest.into()])?;
                rows.first().map(|row| row.text(0)).transpose()?.and_then(parse)
            }
        };
        Ok(place.insert(policy).as_ref())
    }
}
