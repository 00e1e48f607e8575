//! What another policy would have made of recorded calls.

use std::collections::BTreeMap;

use serde::Serialize;
use tollbar_plan::{Money, Request};
use tollbar_rules::{Cause, Decision, Outcome, Policy};

use crate::audit::{AllowedBy, DIGEST_LABEL, REDACTED, REDACTED_CARD, Record, StandIns};
use crate::ledger::{Clock, MemoryLedger};

/// As many as a ledger in memory can settle.
const MAX_BOOKINGS: usize = 10_000;

/// What is decided only after a rule has asked.
const AFTER_ASKING: [Cause; 6] = [
    Cause::Approved,
    Cause::Rejected,
    Cause::Changed,
    Cause::Pending,
    Cause::ApprovalUsed,
    Cause::TooManyPending,
];

/// Plays records in order, at their own times, on a ledger of its own.
#[derive(Debug)]
pub struct Replay<'p> {
    policy: &'p Policy,
    ledger: ReplayLedger,
}

/// What the records so far have spent and counted. Each may be judged by another policy.
#[derive(Debug, Default)]
pub struct ReplayLedger {
    ledger: MemoryLedger,
    clock: Clock,
    /// The ledger's ids, by the recorded ones.
    bookings: BTreeMap<String, String>,
}

/// A decision that would differ.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// What was decided.
    pub was: Decision,
    /// What the new one says.
    pub now: Outcome,
    /// Some of the request is masked or cut, so the original may be decided otherwise.
    pub masked: bool,
    /// It may run a task, whose body no record holds, so the original may be decided otherwise.
    pub runs_task: bool,
}

impl<'p> Replay<'p> {
    /// Starts with no spend, counts or history.
    pub fn new(policy: &'p Policy) -> Self {
        Self { policy, ledger: ReplayLedger::default() }
    }

    /// Takes the next record.
    pub fn take(&mut self, record: &Record) -> Option<Change> {
        self.ledger.take(self.policy, record)
    }
}

impl ReplayLedger {
    /// Takes the next record, and judges it by `policy`.
    pub fn take(&mut self, policy: &Policy, record: &Record) -> Option<Change> {
        // Several machines may have made the records. The ledger sees larger steps for itself.
        self.clock.advance(record.at, Clock::MAX_SKEW);
        let at = self.clock.now();
        if let (Some(id), Some(cost)) = (self.bookings.get(&record.settles), record.cost) {
            // A booking that is gone leaves its estimate in place.
            let _ = self.ledger.correct(id, cost, record.failed, at);
        }
        let (recorded, cause) = record.real_decision().zip(record.cause())?;
        // What could not be read is not recorded whole, and no policy allows it.
        // Nor does any policy lift a pause.
        if matches!(cause, Cause::InvalidRequest | Cause::Paused) {
            return None;
        }
        let mut request: Request<'_> = serde_json::from_value(record.request.clone()).ok()?;
        (request.approval_id, request.call_id) = Default::default();
        let stand_ins = StandIns::new(record.masked_kinds.as_deref());
        request.args.iter_mut().chain(&mut request.context).for_each(|it| stand_ins.put_in(it));
        request.real_paths.clone_from(&record.real_paths);

        let mut assessment = policy.evaluate(&request, &self.ledger, at).assessment();
        assessment.observes = false;
        let had_asked = AFTER_ASKING.contains(&cause);
        if had_asked {
            assessment.demands.rates.clear();
        }
        let still_asks = assessment.outcome.decision == Decision::RequireApproval;
        // A quota may ask about what the rules allow.
        let is_approved = assessment.outcome.decision != Decision::Deny
            && record.allowed_by == Some(AllowedBy::Person);
        if is_approved {
            assessment.outcome =
                Outcome::built_in(Decision::Allow, Cause::Approved, "approved", "");
        }
        // The check that follows the answer is the one that pays.
        let is_free = !had_asked && !record.approval_id.is_empty()
            || had_asked && recorded != Decision::Allow;
        if is_free {
            assessment.demands.cost = Money(0);
        }
        let mut now = self.ledger.assessed(policy, &assessment, &request, at);
        if let Some(id) = now.id.take() {
            if is_free {
                let _ = self.ledger.settle_failed(&id, 0.0, at);
            }
            self.bookings.insert(record.id.clone(), id);
            if self.bookings.len() > MAX_BOOKINGS {
                self.bookings.pop_first();
            }
        }
        now.reason = stand_ins.taken_out(&now.reason);
        let still_asks = still_asks || now.decision == Decision::RequireApproval;
        // A changed tool asks under any policy that would allow it.
        let asks_by_pin = recorded == Decision::RequireApproval
            && now.decision == Decision::Allow
            && request.meta.contains_key(crate::CHANGED_TOOL);
        let is_same = asks_by_pin
            || now.decision == recorded
            || had_asked && still_asks && now.decision != Decision::Deny;
        (!is_same).then(|| Change {
            was: recorded,
            now,
            masked: [REDACTED, REDACTED_CARD, DIGEST_LABEL]
                .iter()
                .any(|it| record.request.to_string().contains(it)),
            runs_task: !policy.lookups(&request).files.is_empty(),
        })
    }
}
