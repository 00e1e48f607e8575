//! What an inbox reads. A request may take a megabyte, so few are held at once.

use tollbar_core::{Approval, ApprovalState, Explanation, Millis, Policy, Record, Request};

use crate::error::Result;
use crate::ledger::StoredLedger;
use crate::store::{Cell, Purpose};
use crate::tables;
use crate::tenant::Tenant;

const READ_AT_ONCE: usize = 16;
/// The checks of one commit share their time, and a commit takes up to 512.
const MAX_LOOKED_AT: u64 = 600;
/// A late upload that lands further back changes nothing on a card.
const WATCHED_CHECKS: u64 = 16;

/// A pending approval, without its request. They sort oldest first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waiting {
    /// When it was opened.
    pub created_at: Millis,
    /// The approval's id.
    pub id: String,
    /// Who asked.
    pub agent_id: String,
}

#[doc(hidden)]
impl Tenant {
    /// As [`Tenant::pending`], without the requests.
    pub fn waiting(&self) -> Result<Vec<Waiting>> {
        let sql = "SELECT created_at, id, agent_id, expires FROM tollbar_approvals
            WHERE tenant = $1 AND state = 'pending' AND expires > $2";
        let (rows, now) = self.read_in_time(
            |connection, then| connection.query(sql, &[self.name().into(), then.into()]),
            |rows, _, now| rows.iter().any(|row| row.number(3).is_ok_and(|end| end <= now)),
        )?;
        let mut waiting = Vec::new();
        for row in rows.iter().filter(|row| row.number(3).is_ok_and(|end| end > now)) {
            let created_at = match row.number(0)? {
                // Format 1 had no such column.
                0 => self.approval(row.text(1)?)?.created_at,
                at => at,
            };
            waiting.push(Waiting {
                created_at,
                id: row.text(1)?.into(),
                agent_id: row.text(2)?.into(),
            });
        }
        waiting.sort();
        Ok(waiting)
    }

    /// Those of `waiting` whose approval `is_wanted`.
    pub fn search_waiting(
        &self,
        waiting: &[Waiting],
        is_wanted: impl Fn(&Approval) -> bool,
    ) -> Result<Vec<Waiting>> {
        let (mut left, mut found) = (waiting.to_vec(), Vec::new());
        while !left.is_empty() {
            let mut approvals = self.take_pending(&mut left)?;
            approvals.retain(&is_wanted);
            let place =
                |Approval { created_at, id, agent_id, .. }| Waiting { created_at, id, agent_id };
            found.extend(approvals.into_iter().map(place));
        }
        Ok(found)
    }

    /// Takes the first few of `waiting` away, and gives the approvals of those that are still pending.
    pub fn take_pending(&self, waiting: &mut Vec<Waiting>) -> Result<Vec<Approval>> {
        let some: Vec<_> = waiting.drain(..waiting.len().min(READ_AT_ONCE)).collect();
        if some.is_empty() {
            return Ok(Vec::new());
        }
        let places: Vec<_> = (2..).zip(&some).map(|(place, _)| format!("${place}")).collect();
        let condition = format!("id IN ({})", places.join(", "));
        let ids = some.iter().map(|it| it.id.as_str());
        let parameters: Vec<_> = [self.name()].into_iter().chain(ids).map(Cell::from).collect();
        let mut approvals = self
            .host
            .pool
            .with(Purpose::Read, |it| tables::approvals(it, &condition, &parameters))?;
        approvals.retain(|it| it.state == ApprovalState::Pending);
        approvals.sort_by_key(|approval| some.iter().position(|it| it.id == approval.id));
        // `waiting` has left out those whose time had passed.
        Ok(approvals.into_iter().map(|it| it.shown_at(0)).collect())
    }

    /// The last `count` checks of the agent before it asked, in order. A damaged one is `None`.
    pub fn checks_before(&self, approval: &Approval, count: usize) -> Result<Vec<Option<Record>>> {
        let mut found = Vec::new();
        for (seq, at) in self.last_checks(approval, MAX_LOOKED_AT)? {
            if found.len() >= count && at < approval.created_at {
                break;
            }
            let sql = "SELECT line FROM tollbar_records WHERE tenant = $1 AND seq = $2";
            let Some(row) = self.query(Purpose::Read, sql, &[seq.into()])?.pop() else { continue };
            match Record::from_line(row.text(0)?).ok() {
                // Those so far came after the question, in the same millisecond.
                Some(own) if own.approval_id == approval.id => found.clear(),
                record if found.len() < count => found.push(record),
                _ => {}
            }
        }
        found.reverse();
        Ok(found)
    }

    /// A number that changes when [`Tenant::checks_before`] does, as a guard uploads its checks late.
    pub fn checks_before_version(&self, approval: &Approval) -> Result<u64> {
        let checks = self.last_checks(approval, WATCHED_CHECKS)?;
        Ok(checks.into_iter().map(|(seq, _)| seq).max().unwrap_or_default())
    }

    /// The number and time of each, newest first.
    fn last_checks(&self, approval: &Approval, limit: u64) -> Result<Vec<(u64, Millis)>> {
        let sql = "SELECT seq, at FROM tollbar_records WHERE tenant = $1 AND agent_id = $2 AND at <= $3
            AND decision IN ('allow', 'deny', 'require_approval') ORDER BY at DESC, seq DESC LIMIT $4";
        let parameters =
            [approval.agent_id.as_str().into(), approval.created_at.into(), limit.into()];
        let rows = self.query(Purpose::Read, sql, &parameters)?;
        rows.iter().map(|row| Ok((row.number(0)?, row.number(1)?))).collect()
    }

    /// As [`Policy::explain`], with this tenant's history.
    pub fn explain(&self, policy: &Policy, request: &Request<'_>) -> Result<Explanation> {
        self.host.pool.with(Purpose::Read, |connection| {
            let ledger = StoredLedger::new(connection, &self.name);
            let explanation = policy.explain(request, &ledger, ledger.clock()?.now());
            ledger.check().map(|()| explanation)
        })
    }
}
