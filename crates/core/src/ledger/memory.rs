//! A ledger in memory, with a bounded size.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::snapshot::{self, SnapshotError};
use super::{Booking, Effect, Entry, Fact, Facts, Key, LedgerOptions, SettleError};
use crate::duration::Millis;
use crate::money::Money;
use crate::policy::Policy;
use crate::request::Request;
use crate::verdict::{Builtin, Decision, Verdict};

/// What an entry takes beside its key's text. Fixed, so that every runtime fills up alike.
const ENTRY_BYTES: usize = 192;

/// An older booking can no longer be settled, and its estimate stands.
const MAX_BOOKINGS: usize = 10_000;

/// Dropping expired entries reads them all, so it is done at most this often.
const SWEEP_EVERY: Millis = 60_000;
const SWEEP_WHEN_FULL_EVERY: Millis = 1_000;

/// Counts, spend and history in memory. When it is full it refuses new entries and keeps the live
/// ones, so a flood of new ids cannot free a budget.
#[derive(Debug, Default)]
pub struct MemoryLedger {
    options: LedgerOptions,
    // Ordered rather than hashed: ids come from outside, and there is no randomness to seed with.
    entries: BTreeMap<Key, Entry>,
    /// The latest ones with their ids, oldest first.
    bookings: VecDeque<(String, Booking)>,
    booked: u64,
    bytes: usize,
    swept_at: Millis,
    lost: bool,
}

impl MemoryLedger {
    /// An empty ledger.
    pub fn new(options: LedgerOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Stands in for a ledger whose entries were lost: whatever needs one is denied.
    pub fn lost(options: LedgerOptions) -> Self {
        Self { lost: true, ..Self::new(options) }
    }

    /// Decides on `request` with all limits, and books it.
    pub fn check<'p>(
        &mut self,
        policy: &'p Policy,
        request: &Request<'_>,
        now: Millis,
    ) -> Verdict<'p> {
        self.book(policy.evaluate(request, self, now), request, now)
    }

    /// Books `request` as if the rules had allowed it, to set the scene for a policy's test.
    pub fn assume_allowed(&mut self, policy: &Policy, request: &Request<'_>, now: Millis) {
        let mut verdict = policy.evaluate(request, self, now);
        verdict.overrule(Builtin::cause(Decision::Allow, "assumed", String::new()));
        self.book(verdict, request, now);
    }

    fn book<'p>(
        &mut self,
        mut verdict: Verdict<'p>,
        request: &Request<'_>,
        now: Millis,
    ) -> Verdict<'p> {
        let (effects, booking) = verdict.apply_limits(request, self, now, &self.options);
        if effects.is_empty() || self.lost || self.write(effects, now) {
            verdict.id = booking.map(|booking| self.keep(booking));
        } else {
            let reason = "The ledger is full; it frees up as idle entries expire".into();
            verdict.overrule(Builtin::deny("ledger:full", reason));
        }
        verdict
    }

    /// Corrects the cost of the call that `check` gave `id` to `dollars`.
    pub fn settle(&mut self, id: &str, dollars: f64, now: Millis) -> Result<(), SettleError> {
        let cost = Money::from_dollars(dollars).ok_or(SettleError::InvalidCost)?;
        let mut bookings = self.bookings.iter().enumerate().rev();
        let (place, (_, booking)) =
            bookings.find(|(_, (known, _))| known == id).ok_or(SettleError::UnknownId)?;
        let effects = booking.settle(cost, self, now)?;
        if !self.write(effects, now) {
            return Err(SettleError::LedgerUnavailable);
        }
        self.bookings.get_mut(place).ok_or(SettleError::UnknownId)?.1.cost = cost;
        Ok(())
    }

    /// The live entries and bookings as text, for [`MemoryLedger::restore`].
    pub fn snapshot(&self, now: Millis) -> Result<String, SnapshotError> {
        if self.lost {
            return Err(SnapshotError::LedgerLost);
        }
        let entries = self.entries.iter().filter(|(_, entry)| entry.expires > now);
        let bookings = self.bookings.iter().filter(|(_, booking)| booking.is_live(now));
        Ok(snapshot::write(entries, bookings))
    }

    /// Takes in a snapshot. Where this ledger has the same entry, the higher count stands, so an
    /// old snapshot frees no budget. On an error, a ledger that holds nothing yet counts as lost;
    /// any other stays as it is.
    pub fn restore(&mut self, text: &str, now: Millis) -> Result<(), SnapshotError> {
        let merged = self.merge(text, now);
        self.lost = merged.is_err() && (self.lost || self.entries.is_empty());
        merged
    }

    fn merge(&mut self, text: &str, now: Millis) -> Result<(), SnapshotError> {
        let (entries, bookings) = snapshot::read(text)?;
        let (mut effects, mut taken) = (Vec::new(), BTreeSet::new());
        for Effect { key, entry } in entries.into_iter().filter(|it| it.entry.expires > now) {
            let own = self.entries.get(&key).copied().filter(|own| own.expires > now);
            let higher = own.filter(|own| (own.amount, own.since) >= (entry.amount, entry.since));
            taken.extend(higher.is_none().then(|| key.clone()));
            let expires = entry.expires.max(own.map_or(0, |own| own.expires));
            effects.push(Effect { key, entry: Entry { expires, ..higher.unwrap_or(entry) } });
        }
        if !self.write(effects, now) {
            return Err(SnapshotError::TooLarge);
        }
        let mut theirs = BTreeMap::new();
        theirs.extend(bookings.iter().map(|(id, booking)| (id.clone(), booking.cost)));
        for (id, booking) in &mut self.bookings {
            let their_cost = theirs.remove(id).unwrap_or_default();
            booking.cost = booking.least_held(booking.cost, their_cost, &taken);
        }
        let new = bookings.into_iter().rev().filter(|(id, _)| theirs.contains_key(id));
        for (id, mut booking) in new.take(MAX_BOOKINGS - self.bookings.len()) {
            booking.cost = booking.least_held(Money(0), booking.cost, &taken);
            self.bookings.push_front((id, booking));
        }
        Ok(())
    }

    fn keep(&mut self, booking: Booking) -> String {
        if self.bookings.len() == MAX_BOOKINGS {
            self.bookings.pop_front();
        }
        self.booked += 1;
        // The time keeps ids apart even where two ledgers were given one `instance`.
        let id = format!("bk_{}_{:x}_{:x}", self.options.instance, booking.at, self.booked);
        self.bookings.push_back((id.clone(), booking));
        id
    }

    /// Writes all of `effects` or, if they do not fit, none.
    fn write(&mut self, effects: Vec<Effect>, now: Millis) -> bool {
        let pause = if self.fits(&effects) { SWEEP_EVERY } else { SWEEP_WHEN_FULL_EVERY };
        if now.abs_diff(self.swept_at) >= pause {
            self.sweep(now);
        }
        if !self.fits(&effects) {
            return false;
        }
        for Effect { key, entry } in effects {
            let bytes = size(&key);
            if self.entries.insert(key, entry).is_none() {
                self.bytes += bytes;
            }
        }
        true
    }

    fn fits(&self, effects: &[Effect]) -> bool {
        let room = self.options.max_bytes.saturating_sub(self.bytes);
        let keys = || effects.iter().map(|effect| &effect.key);
        keys().map(size).sum::<usize>() <= room
            || keys().filter(|key| !self.entries.contains_key(key)).map(size).sum::<usize>() <= room
    }

    fn sweep(&mut self, now: Millis) {
        self.entries.retain(|_, entry| entry.expires > now);
        self.bytes = self.entries.keys().map(size).sum();
        self.swept_at = now;
    }
}

fn size(key: &Key) -> usize {
    ENTRY_BYTES + key.owner.len() + key.scope.len() + key.detail.len()
}

impl Facts for MemoryLedger {
    fn get(&self, key: &Key) -> Fact {
        match self.entries.get(key) {
            _ if self.lost => Fact::Unknown,
            Some(entry) => Fact::Known(*entry),
            None => Fact::Absent,
        }
    }
}
