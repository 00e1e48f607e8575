//! A ledger's time, from readings of a clock that may jump ahead or be set back.
//!
//! Every step takes its time from [`Clock::advance`]. Between two [`Shift`]s that time never runs
//! backwards, so the rest of the ledger can compare times plainly.

use tollbar_rules::duration::{HOUR, Millis};

use super::shift::{self, Shift};
use super::{Entry, EntryWrite, Fact, Facts, KeyKind};

/// A longer gap between two readings may be a wrong reading.
const JUMP: Millis = 60_000;
/// A jump is believed once the clock has stayed ahead for this long.
const DOUBT_FOR: Millis = HOUR;

/// A [`Clock`] as a store or a snapshot keeps it.
pub type StoredClock = [Millis; 5];

/// What a ledger remembers of its clock's readings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Clock {
    latest: Option<Millis>,
    /// The time before the last jump, and when that jump will be believed.
    jumped_from: Millis,
    believed_at: Millis,
    /// The last step back.
    set_back_from: Millis,
    set_back_by: Millis,
}

impl Clock {
    /// How far out of order the readings of one clock may arrive, as from several threads.
    pub const JITTER: Millis = 1_000;
    /// How far apart the clocks of two machines may be.
    pub const MAX_SKEW: Millis = 60_000;

    /// The ledger's time.
    pub fn now(&self) -> Millis {
        self.latest.unwrap_or_default()
    }

    /// What had expired at this time may be dropped. A wrong reading does not move it.
    pub fn horizon(&self) -> Millis {
        if self.is_in_doubt() { self.jumped_from.min(self.now()) } else { self.now() }
    }

    /// Takes a `reading`. If it is behind by no more than `tolerance`, time stands still. The caller
    /// must apply a shift to all that the ledger holds.
    #[inline]
    pub fn advance(&mut self, reading: Millis, tolerance: Millis) -> Option<Shift> {
        match self.latest {
            Some(latest) if reading <= latest && latest - reading <= tolerance => None,
            _ => self.move_to(reading),
        }
    }

    /// If `write` opens a new window only because of a jump that is still in doubt, this is the
    /// window that it replaces. It counts again should the jump be taken back.
    pub fn replaced(&self, write: &EntryWrite, facts: &dyn Facts) -> Option<EntryWrite> {
        let counts_nothing =
            matches!(write.key.kind, KeyKind::History | KeyKind::Mark | KeyKind::SessionLink);
        if !self.is_in_doubt() || counts_nothing {
            return None;
        }
        let Fact::Known(entry @ Entry { since, expires, .. }) = facts.get(&write.key) else {
            return None;
        };
        (since != write.entry.since && (since..expires).contains(&self.jumped_from))
            .then(|| EntryWrite { key: shift::replaced_key(&write.key), entry })
    }

    /// For [`Clock::restored`].
    pub fn stored(&self) -> Option<StoredClock> {
        let Self { latest, jumped_from, believed_at, set_back_from, set_back_by } = *self;
        Some([latest?, jumped_from, believed_at, set_back_from, set_back_by])
    }

    /// The first release stored no clock.
    pub fn restored(stored: Option<StoredClock>) -> Self {
        let [latest, jumped_from, believed_at, set_back_from, set_back_by] =
            stored.unwrap_or_default();
        Self {
            latest: stored.map(|_| latest),
            jumped_from,
            believed_at,
            set_back_from,
            set_back_by,
        }
    }

    /// Takes on what the clock of a snapshot knows, since its ledger may be this one's past.
    pub(super) fn learn_from(&mut self, other: &Self) {
        if other.horizon() < self.horizon() {
            (self.jumped_from, self.believed_at) = (other.jumped_from, other.believed_at);
        }
        if !self.is_set_back() {
            (self.set_back_from, self.set_back_by) = (other.set_back_from, other.set_back_by);
        }
    }

    fn is_in_doubt(&self) -> bool {
        self.now() < self.believed_at
    }

    fn is_set_back(&self) -> bool {
        self.now() < self.set_back_from
    }

    fn move_to(&mut self, reading: Millis) -> Option<Shift> {
        let shift = match self.latest {
            // This mends only what a release with no clock left in the future.
            None => Some(Shift { from: reading, to: reading, kept_until: None }),
            Some(latest) if reading < latest => Some(self.step_back(latest, reading)),
            Some(latest) => self.step_forward(latest, reading),
        };
        self.latest = Some(reading);
        shift
    }

    fn step_back(&mut self, from: Millis, to: Millis) -> Shift {
        // What began before the jump has the right time already, though perhaps another machine's.
        let kept_until = to.saturating_add(Self::MAX_SKEW.min((from - to) / 2));
        let undoes_jump = self.is_in_doubt() && kept_until >= self.jumped_from;
        self.believed_at =
            if undoes_jump { self.believed_at.min(to.saturating_add(DOUBT_FOR)) } else { 0 };
        (self.set_back_from, self.set_back_by) = (from, from - to);
        Shift { from, to, kept_until: undoes_jump.then_some(kept_until) }
    }

    fn step_forward(&mut self, from: Millis, to: Millis) -> Option<Shift> {
        let (gap, set_back_by) = (to - from, self.set_back_by);
        // A leap of about the size of the step back undoes it, and is not time that has passed.
        if self.is_set_back() && gap >= set_back_by && gap - set_back_by <= set_back_by / 4 {
            self.believed_at = 0;
            return Some(Shift { from, to: from + set_back_by, kept_until: None });
        }
        if gap > JUMP && to >= self.believed_at {
            (self.jumped_from, self.believed_at) = (from, to.saturating_add(DOUBT_FOR));
        }
        None
    }
}
