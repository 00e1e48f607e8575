//! Moves the times in a ledger when its clock has been set.
//!
//! Nothing tells which of the two readings was wrong. So a limit stays in force if either reading
//! says so, for one window at most, and a permission only if both do.

use std::collections::BTreeMap;

use tollbar_rules::duration::Millis;

use super::check::CALL_TTL;
use super::{Booking, Entry, Key, KeyKind, KnownCall};
use crate::approval::{Approval, ApprovalState};

/// The `detail` of the key under which a replaced window waits.
const REPLACED: &str = "replaced";
/// What lasts without limit expires at this time or later. A store has no larger number.
const NEVER: Millis = i64::MAX as Millis;

/// The clock has gone from one time to another, and no time has passed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    pub(super) from: Millis,
    pub(super) to: Millis,
    /// If it takes back a jump, what began by this time stays where it is.
    pub(super) kept_until: Option<Millis>,
}

pub(super) fn replaced_key(key: &Key) -> Key {
    Key { detail: REPLACED.into(), ..key.clone() }
}

impl Shift {
    /// What had expired at this time need not be moved.
    pub fn earliest(&self) -> Millis {
        self.from.min(self.to)
    }

    /// Where the `time` of something that began at `start` now lies.
    pub fn moved(&self, time: Millis, start: Millis) -> Millis {
        let from = self.from.max(start);
        match self.keeps(start) || time >= NEVER {
            true => time,
            false if from > self.to => time.saturating_sub(from - self.to),
            false => time.saturating_add(self.to - from),
        }
    }

    /// Moves counts, spend and history.
    pub fn move_entries(&self, entries: &mut BTreeMap<Key, Entry>, session_ttl: Millis) {
        let mut reopened = Vec::new();
        for (key, entry) in entries.iter_mut() {
            self.move_entry(key.kind, entry, session_ttl);
            let is_replaced = key.kind != KeyKind::History && key.detail == REPLACED;
            if is_replaced && self.keeps(entry.since) && entry.expires > self.to {
                reopened.push((Key::new(key.kind, &key.scope, &key.owner), *entry));
                entry.expires = 0;
            }
        }
        // What was counted during the jump belongs to the window that was open before it.
        for (key, mut entry) in reopened {
            if let Some(later) = entries.get(&key) {
                entry.amount = entry.amount.saturating_add(later.amount);
                if is_session(key.kind) || key.kind == KeyKind::Quota {
                    entry.expires = entry.expires.max(later.expires);
                }
                if key.kind == KeyKind::Quota {
                    entry.since = entry.since.max(later.since);
                }
            }
            entries.insert(key, entry);
        }
    }

    /// Leaves an approval the time that it had left.
    pub fn move_approval(&self, approval: &mut Approval) {
        approval.state = approval.state_at(self.from);
        // A leap forward may be time that has passed after all, which only a question can ignore.
        let moves = approval.state == ApprovalState::Pending
            || approval.state == ApprovalState::Approved && self.to <= self.from;
        if moves {
            let start = approval.created_at;
            approval.expires_at =
                Self { kept_until: None, ..*self }.moved(approval.expires_at, start);
            approval.created_at = self.moved(start, start);
        }
    }

    /// Moves a booking with the budgets that paid for it.
    pub fn move_booking(&self, booking: &mut Booking) {
        booking.at = self.moved(booking.at, booking.at);
    }

    /// Moves the time for which a call is remembered.
    pub fn move_call(&self, call: &mut KnownCall) {
        call.expires = self.moved(call.expires, call.expires.saturating_sub(CALL_TTL));
    }

    fn keeps(&self, start: Millis) -> bool {
        self.kept_until.is_some_and(|until| start <= until)
    }

    fn move_entry(&self, kind: KeyKind, entry: &mut Entry, session_ttl: Millis) {
        let Entry { amount, since, expires } = *entry;
        (entry.since, entry.expires) = (self.moved(since, since), self.moved(expires, since));
        if kind == KeyKind::History && (self.keeps(since) || self.to > self.from) {
            // It may be that much older than it now looks.
            entry.amount = amount.saturating_add(self.from.abs_diff(self.to));
        } else if is_session(kind) && self.keeps(since) {
            // A call during the jump may have prolonged it.
            let left = session_ttl.max(expires.saturating_sub(self.from));
            entry.expires = expires.min(self.to.saturating_add(left));
        }
    }
}

fn is_session(kind: KeyKind) -> bool {
    matches!(kind, KeyKind::SessionSpend | KeyKind::SessionlessSpend)
}
