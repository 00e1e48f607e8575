//! What earlier calls left behind: rate counts, spend, history and approvals.
//!
//! A store only answers the questions of [`LedgerView`] and writes [`Changes`]. The steps between them
//! are those of [`LedgerUpdate`].

mod action;
mod answer;
mod approvals;
mod booking;
mod call;
mod change;
mod check;
mod clock;
mod entries;
mod held;
mod latest;
mod limits;
mod marks;
mod memory;
mod pauses;
mod quotas;
mod shift;
mod snapshot;
mod update;

pub use action::{Action, Asking, CHANGED_TOOL, FOLDER_KEYS};
pub use booking::{Account, Booking, SettleError};
pub use call::{CONVERSATION, CallIds, CallKeys};
pub use clock::Clock;
pub use memory::MemoryLedger;
pub use shift::Shift;
pub use snapshot::SnapshotError;
use tollbar_rules::duration::{HOUR, Millis};
use tollbar_rules::{Entry, Fact, Facts, Key, KeyKind};
pub use update::{Changes, KnownCall, LedgerUpdate, LedgerView};

/// An entry to write. Those of one call are written together or not at all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EntryWrite {
    /// Which entry.
    pub key: Key,
    /// Its new value.
    pub entry: Entry,
}

/// How long and how much a ledger keeps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LedgerOptions {
    /// A session's spend is forgotten after this long without a call.
    pub session_ttl: Millis,
    /// The most memory that a [`MemoryLedger`] takes, roughly.
    pub max_ledger_bytes: usize,
    /// How long an approval waits for an answer.
    pub approval_ttl: Millis,
    /// How long an approved action may wait to run.
    pub approval_validity: Millis,
    /// How many approvals one agent may have pending.
    pub max_pending: usize,
}

impl Default for LedgerOptions {
    fn default() -> Self {
        Self {
            session_ttl: 24 * HOUR,
            max_ledger_bytes: 64 << 20,
            approval_ttl: HOUR,
            approval_validity: 5 * 60_000,
            max_pending: 100,
        }
    }
}
