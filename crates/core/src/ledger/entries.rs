//! Counts in memory, with a bounded size.

use std::collections::BTreeMap;

use tollbar_rules::duration::Millis;

use super::{Clock, Entry, EntryWrite, Key};

/// What an entry takes beside its key's text. Fixed, so that every runtime fills up alike.
const ENTRY_BYTES: usize = 192;

/// Dropping expired entries reads them all, so it is done at most this often.
const SWEEP_EVERY: Millis = 60_000;
const SWEEP_WHEN_FULL_EVERY: Millis = 1_000;

#[derive(Debug, Default)]
pub(super) struct Entries {
    // Ordered rather than hashed: ids come from outside, and there is no randomness to seed with.
    pub(super) all: BTreeMap<Key, Entry>,
    bytes: usize,
    swept_at: Millis,
}

impl Entries {
    /// Whether `writes` fit, once what has expired is dropped.
    pub(super) fn make_room(
        &mut self,
        writes: &[EntryWrite],
        max_bytes: usize,
        clock: &Clock,
    ) -> bool {
        let now = clock.now();
        // Only a full ledger drops what a wrong reading may have made look expired.
        let (pause, horizon) = match self.fits(writes, max_bytes) {
            true => (SWEEP_EVERY, clock.horizon()),
            false => (SWEEP_WHEN_FULL_EVERY, now),
        };
        if now.abs_diff(self.swept_at) >= pause {
            self.all.retain(|_, entry| entry.expires > horizon);
            self.bytes = self.all.keys().map(size).sum();
            self.swept_at = now;
        }
        self.fits(writes, max_bytes)
    }

    pub(super) fn write(&mut self, writes: Vec<EntryWrite>) {
        for EntryWrite { key, entry } in writes {
            let bytes = size(&key);
            if self.all.insert(key, entry).is_none() {
                self.bytes += bytes;
            }
        }
    }

    fn fits(&self, writes: &[EntryWrite], max_bytes: usize) -> bool {
        let room = max_bytes.saturating_sub(self.bytes);
        let keys = || writes.iter().map(|write| &write.key);
        keys().map(size).sum::<usize>() <= room
            || keys().filter(|key| !self.all.contains_key(key)).map(size).sum::<usize>() <= room
    }
}

fn size(key: &Key) -> usize {
    ENTRY_BYTES + key.owner.len() + key.scope.len() + key.detail.len()
}
