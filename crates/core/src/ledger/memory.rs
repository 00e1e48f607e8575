//! A ledger in memory, with a bounded size.

use std::collections::BTreeMap;

use super::{Effect, Entry, Fact, Facts, Key, LedgerOptions};
use crate::duration::Millis;
use crate::policy::Policy;
use crate::request::Request;
use crate::verdict::{Builtin, Verdict};

/// What an entry takes beside its key's text. Fixed, so that every runtime fills up alike.
const ENTRY_BYTES: usize = 192;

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
        let mut verdict = policy.evaluate(request, self, now);
        let effects = verdict.apply_limits(request, self, now, &self.options);
        if effects.is_empty() || self.lost || self.write(effects, now) {
            return verdict;
        }
        let reason = "The ledger is full; it frees up as idle entries expire".into();
        Builtin::deny("ledger:full", reason).into()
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
