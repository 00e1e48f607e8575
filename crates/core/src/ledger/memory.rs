//! A ledger in memory, with a bounded size.

use std::collections::{BTreeMap, VecDeque};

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
    /// The latest ones, numbered up to `booked`.
    bookings: VecDeque<Booking>,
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
        let place = self.place_of(id).ok_or(SettleError::UnknownId)?;
        let effects =
            self.bookings.get(place).ok_or(SettleError::UnknownId)?.settle(cost, self, now)?;
        if !self.write(effects, now) {
            return Err(SettleError::LedgerUnavailable);
        }
        self.bookings.get_mut(place).ok_or(SettleError::UnknownId)?.cost = cost;
        Ok(())
    }

    fn keep(&mut self, booking: Booking) -> String {
        if self.bookings.len() == MAX_BOOKINGS {
            self.bookings.pop_front();
        }
        self.bookings.push_back(booking);
        self.booked += 1;
        format!("bk_{}_{}", self.options.instance, self.booked)
    }

    fn place_of(&self, id: &str) -> Option<usize> {
        let number =
            id.strip_prefix("bk_")?.strip_prefix(&self.options.instance)?.strip_prefix('_')?;
        let later_ones = self.booked.checked_sub(number.parse().ok()?)?;
        self.bookings.len().checked_sub(1)?.checked_sub(later_ones.try_into().ok()?)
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
