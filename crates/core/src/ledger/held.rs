//! What a ledger in memory holds.

use std::collections::BTreeMap;

use tollbar_plan::Money;
use tollbar_rules::duration::Millis;

use super::approvals::Approvals;
use super::entries::Entries;
use super::latest::Latest;
use super::snapshot::{self, SnapshotError};
use super::{
    Booking, Changes, Clock, Entry, EntryWrite, Fact, Facts, Key, KeyKind, KnownCall,
    LedgerOptions, LedgerView, Shift,
};
use crate::approval::{Approval, ApprovalState};

#[derive(Debug, Default)]
pub(super) struct Held {
    pub(super) entries: Entries,
    pub(super) approvals: Approvals,
    pub(super) bookings: Latest<Booking>,
    pub(super) calls: Latest<KnownCall>,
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

    pub(super) fn write(&mut self, Changes { writes, booking, approval, call, .. }: Changes) {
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
        let snapshot::Content { mut entries, mut bookings, mut approvals, mut clock } = theirs;
        if let Some(shift) = clock.advance(now, Clock::MAX_SKEW) {
            shift.move_entries(&mut entries, options.session_ttl);
            approvals.iter_mut().for_each(|approval| shift.move_approval(approval));
            bookings.iter_mut().for_each(|(_, booking)| shift.move_booking(booking));
        }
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
            writes.push(EntryWrite { key, entry: Entry { expires, ..higher.unwrap_or(entry) } });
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
        let own = std::mem::take(&mut self.bookings);
        let mut their_costs = Latest::default();
        for (id, mut booking) in bookings {
            their_costs.put((id.clone(), booking.cost));
            booking.cost = booking.least_held(Money(0), booking.cost, &taken);
            self.bookings.put((id, booking));
        }
        for (id, mut booking) in own.into_items() {
            let their_cost = their_costs.get(&id).copied().unwrap_or_default();
            booking.cost = booking.least_held(booking.cost, their_cost, &taken);
            self.bookings.put((id, booking));
        }
        for approval in approvals.into_iter().filter(|it| it.state != ApprovalState::Approved) {
            let is_news = self
                .approvals
                .get(&approval.id)
                .is_none_or(|own| own.resolution.is_none() && approval.resolution.is_some());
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
}
