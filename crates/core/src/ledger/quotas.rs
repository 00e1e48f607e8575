//! What a quota has counted. Its window slides, so no stretch of that length holds more than `max`.
//!
//! Each call has an entry with its own time, until the count's entries are all in use. An amount
//! then moves to the next later entry, where it counts for a little longer than it must.

use tollbar_rules::duration::Millis;

use super::{Entry, EntryWrite, Fact, Facts, Key, KeyKind};

/// With one window, an amount stays for at most 2/31 of it too long. Stores hold these keys.
const ENTRIES: usize = 32;

pub(super) struct Count {
    /// Oldest first.
    live: Vec<EntryWrite>,
    free: Option<Key>,
    now: Millis,
}

impl Count {
    /// What stands for all entries of the count with this `name`.
    pub(super) fn key(name: &str) -> Key {
        Key::new(KeyKind::Quota, "", name)
    }

    /// `None` if the ledger cannot tell.
    pub(super) fn read(name: &str, facts: &dyn Facts, now: Millis) -> Option<Self> {
        let key = |place: usize| Key::new(KeyKind::Quota, &place.to_string(), name);
        let keys: Vec<_> = (0..ENTRIES).map(key).collect();
        facts.prefetch(&keys);
        let (mut live, mut free) = (Vec::<EntryWrite>::new(), None);
        for key in keys {
            match facts.get(&key).live_at(now) {
                Fact::Unknown => return None,
                Fact::Known(entry) if entry.amount > 0 => {
                    let place = live.partition_point(|it| it.entry.since <= entry.since);
                    live.insert(place, EntryWrite { key, entry });
                }
                Fact::Known(_) | Fact::Absent => free = free.or(Some(key)),
            }
        }
        Some(Self { live, free, now })
    }

    /// What the calls of the last `window` took.
    pub(super) fn within(&self, window: Millis) -> u64 {
        let counts = |it: &&EntryWrite| self.now < it.entry.since.saturating_add(window);
        self.live.iter().filter(counts).fold(0, |sum, it| sum.saturating_add(it.entry.amount))
    }

    /// The entries that add a call, for quotas whose windows run from `shortest` to `longest`.
    pub(super) fn add(mut self, amount: u64, shortest: Millis, longest: Millis) -> Vec<EntryWrite> {
        let new = Entry { amount, since: self.now, expires: self.now.saturating_add(longest) };
        let is_of_now = self.live.last().is_some_and(|last| last.entry.since >= self.now);
        let moved = match self.free.take() {
            _ if amount == 0 => return Vec::new(),
            _ if is_of_now => self.live.len() - 1,
            Some(key) => return vec![EntryWrite { key, entry: new }],
            None => self.cheapest_to_move(shortest),
        };
        let mut rest = self.live.into_iter().skip(moved);
        match (rest.next(), rest.next()) {
            (Some(EntryWrite { key, entry }), Some(next)) => {
                vec![joined(next, entry), EntryWrite { key, entry: new }]
            }
            (last, _) => last.map(|last| joined(last, new)).into_iter().collect(),
        }
    }

    /// The entry that takes `amount` back from the call that was allowed `at` this time.
    pub(super) fn give_back(self, amount: u64, at: Millis) -> Option<EntryWrite> {
        let mut holder = self.live.into_iter().find(|it| it.entry.since >= at)?;
        holder.entry.amount = holder.entry.amount.saturating_sub(amount);
        Some(holder)
    }

    /// The entry whose neighbours lie closest together. Past the `shortest` window, the older they
    /// are the less that matters.
    fn cheapest_to_move(&self, shortest: Millis) -> usize {
        let since = |place: usize| self.live.get(place).map_or(self.now, |it| it.entry.since);
        let cost = |place: &usize| {
            let (before, after) = (since(place - 1), since(place + 1));
            let age = self.now.saturating_sub(after).max(shortest).max(1);
            after.saturating_sub(before).saturating_mul(1 << 16) / age
        };
        (1..self.live.len()).min_by_key(cost).unwrap_or_default()
    }
}

fn joined(mut write: EntryWrite, other: Entry) -> EntryWrite {
    let Entry { amount, since, expires } = write.entry;
    write.entry = Entry {
        amount: amount.saturating_add(other.amount),
        since: since.max(other.since),
        expires: expires.max(other.expires),
    };
    write
}
