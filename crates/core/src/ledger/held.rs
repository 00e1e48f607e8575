//! What a ledger in memory holds.

use std::collections::BTreeMap;

use tollbar_plan::{MAX_ID_BYTES, Money};
use tollbar_rules::duration::Millis;

use super::approvals::Approvals;
use super::entries::Entries;
use super::latest::Latest;
use super::snapshot::{self, SnapshotError};
use super::{
    Booking, Changes, Clock, Entry, EntryWrite, Fact, Facts, Key, KeyKind, KnownCall,
    LedgerOptions, LedgerView, Shift, pauses,
};
use crate::approval::{Approval, ApprovalState};
use crate::pause::Pause;

#[derive(Debug, Default)]
pub(super) struct Held {
    pub(super) entries: Entries,
    pub(super) approvals: Approvals,
    pub(super) bookings: Latest<Booking>,
    pub(super) calls: Latest<KnownCall>,
    pub(super) pauses: Vec<Pause>,
    /// Each session's parent, so that a pause finds the sessions below its own.
    pub(super) parents: Latest<String>,
    pub(super) clock: Clock,
    pub(super) lost: bool,
}

impl Held {
    /// Takes a `reading` of the clock, and gives the ledger's time.
    #[inline]
    pub(super) fn advance(&mut self, reading: Millis, options: &LedgerOptions) -> Millis {
        if let Some(shift) = self.clock.advance(reading, Clock::JITTER) {
            self.shift(&shift, options.session_ttl);
        }
        self.clock.now()
    }

    #[cold]
    fn shift(&mut self, shift: &Shift, session_ttl: Millis) {
        shift.move_entries(&mut self.entries.all, session_ttl);
        self.approvals.iter_mut().for_each(|approval| shift.move_approval(approval));
        self.bookings.values_mut().for_each(|booking| shift.move_booking(booking));
        self.calls.values_mut().for_each(|call| shift.move_call(call));
    }

    pub(super) fn pending(&self, now: Millis) -> impl Iterator<Item = &Approval> {
        self.approvals.iter().filter(move |it| it.state_at(now) == ApprovalState::Pending)
    }

    #[inline(never)]
    pub(super) fn note_parent(&mut self, session: &str, parent: &str) {
        if self.parents.get(session).is_none() && session.len().max(parent.len()) <= MAX_ID_BYTES {
            self.parents.put((session.into(), parent.into()));
        }
    }

    pub(super) fn write(&mut self, changes: Changes) {
        let Changes { writes, booking, approval, call, pauses, .. } = changes;
        if let Some(pauses) = pauses {
            self.pauses = pauses;
        }
        let replaced = writes.iter().filter_map(|write| self.clock.replaced(write, self)).collect();
        self.entries.write(replaced);
        self.entries.write(writes);
        approval.into_iter().for_each(|approval| self.approvals.write(approval));
        booking.into_iter().for_each(|booking| self.bookings.put(booking));
        call.into_iter().for_each(|call| self.calls.put(call));
    }

    pub(super) fn merge(
        &mut self,
        theirs: snapshot::Content,
        options: &LedgerOptions,
    ) -> Result<(), SnapshotError> {
        let (now, max_bytes) = (self.clock.now(), options.max_ledger_bytes);
        let snapshot::Content { mut entries, mut bookings, mut approvals, mut clock, pauses } =
            theirs;
        pauses::merge(&mut self.pauses, pauses);
        if let Some(shift) = clock.advance(now, Clock::MAX_SKEW) {
            shift.move_entries(&mut entries, options.session_ttl);
            approvals.iter_mut().for_each(|approval| shift.move_approval(approval));
            bookings.iter_mut().for_each(|(_, booking)| shift.move_booking(booking));
        }
        let was_empty = self.entries.all.is_empty();
        let (mut writes, mut in_doubt, mut taken) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (key, entry) in entries {
            let own = self.entries.all.get(&key).copied();
            if entry.expires <= now {
                let is_kept = own.is_none() && entry.expires > clock.horizon();
                in_doubt.extend(is_kept.then_some(EntryWrite { key, entry }));
                continue;
            }
            let own = own.filter(|own| own.expires > now);
            let rank = |it: &Entry| match key.kind {
                KeyKind::History => (it.since, it.amount),
                _ => (it.amount, it.since),
            };
            let higher = own.filter(|own| rank(own) >= rank(&entry));
            taken.extend(higher.is_none().then(|| (key.clone(), entry)));
            let expires = entry.expires.max(own.map_or(0, |own| own.expires));
            let mut merged = Entry { expires, ..higher.unwrap_or(entry) };
            if key.kind == KeyKind::Quota {
                // Its amount counts from this time on.
                merged.since = entry.since.max(own.map_or(0, |own| own.since));
            }
            writes.push(EntryWrite { key, entry: merged });
        }
        if !self.entries.make_room(&writes, max_bytes, &self.clock) {
            return Err(SnapshotError::TooLarge);
        }
        self.entries.write(writes);
        self.clock.learn_from(&clock);
        if self.entries.make_room(&in_doubt, max_bytes, &self.clock) {
            in_doubt.iter().for_each(|write| _ = taken.insert(write.key.clone(), write.entry));
            self.entries.write(in_doubt);
        }
        let has_taken_quota = taken.keys().any(|key| key.kind == KeyKind::Quota);
        let own = std::mem::take(&mut self.bookings);
        let mut their_costs = Latest::default();
        for (id, mut booking) in bookings {
            their_costs.put((id.clone(), booking.cost));
            booking.cost = booking.least_held(Money(0), booking.cost, &taken);
            // Where two ledgers' counts have mixed, nothing tells whose calls they hold.
            if !was_empty {
                booking.forget_quotas();
            }
            self.bookings.put((id, booking));
        }
        for (id, mut booking) in own.into_items() {
            let their_cost = their_costs.get(&id).copied().unwrap_or_default();
            booking.cost = booking.least_held(booking.cost, their_cost, &taken);
            if has_taken_quota {
                booking.forget_quotas();
            }
            self.bookings.put((id, booking));
        }
        for approval in approvals.into_iter().filter(|it| it.state != ApprovalState::Approved) {
            let progress =
                |it: &Approval| (it.resolution.is_some(), it.revision, it.approved_by.len());
            let is_news = self
                .approvals
                .get(&approval.id)
                .is_none_or(|own| own.resolution.is_none() && progress(own) < progress(&approval));
            if is_news && self.approvals.make_room(&approval, max_bytes, now) {
                self.approvals.write(approval);
            }
        }
        Ok(())
    }
}

impl Facts for Held {
    fn get(&self, key: &Key) -> Fact {
        match self.entries.all.get(key) {
            _ if self.lost => Fact::Unknown,
            Some(entry) => Fact::Known(*entry),
            None => Fact::Absent,
        }
    }
}

impl LedgerView for Held {
    fn is_lost(&self) -> bool {
        self.lost
    }

    fn approval(&self, id: &str) -> Option<Approval> {
        self.approvals.get(id).cloned()
    }

    fn open_approval(&self, digest: &str, now: Millis) -> Option<Approval> {
        self.approvals.iter().rfind(|it| it.state_at(now).is_open() && it.digest == digest).cloned()
    }

    fn pending_count(&self, agent: &str, now: Millis) -> usize {
        self.pending(now).filter(|approval| approval.agent_id == agent).count()
    }

    fn call(&self, key: &str) -> Option<KnownCall> {
        self.calls.get(key).cloned()
    }

    fn booking(&self, id: &str) -> Option<Booking> {
        self.bookings.get(id).cloned()
    }

    fn pauses(&self) -> Vec<Pause> {
        self.pauses.clone()
    }

    fn children(&self, session: &str, limit: usize) -> Vec<String> {
        let children = self.parents.iter().filter(|(_, parent)| parent == session);
        children.take(limit).map(|(child, _)| child.clone()).collect()
    }
}
