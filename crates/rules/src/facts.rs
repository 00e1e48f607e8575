//! What a ledger knows of earlier calls.

use serde::{Deserialize, Serialize};

use crate::duration::Millis;

/// What an [`Entry`] counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KeyKind {
    /// An agent's calls in the current window.
    Rate,
    /// A session's spend.
    SessionSpend,
    /// What an agent spent in requests that name no session.
    SessionlessSpend,
    /// An agent's spend in the current window.
    AgentSpend,
    /// When an agent was last allowed something that a condition asks about.
    History,
    /// What some calls took from a quota.
    Quota,
    /// A session's mark.
    Mark,
    /// Leads from a session to one with which it shares its marks.
    SessionLink,
}

impl KeyKind {
    /// What it is stored as.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Rate => "rate",
            Self::SessionSpend => "session_spend",
            Self::SessionlessSpend => "sessionless_spend",
            Self::AgentSpend => "agent_spend",
            Self::History => "history",
            Self::Quota => "quota",
            Self::Mark => "mark",
            Self::SessionLink => "session_link",
        }
    }

    /// The kind with this [`name`](Self::name).
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            Self::Rate,
            Self::SessionSpend,
            Self::SessionlessSpend,
            Self::AgentSpend,
            Self::History,
            Self::Quota,
            Self::Mark,
            Self::SessionLink,
        ];
        all.into_iter().find(|kind| kind.name() == name)
    }
}

/// Names one [`Entry`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    /// What is counted.
    pub kind: KeyKind,
    /// The agent or session, or a digest that names a quota's count.
    pub owner: String,
    /// The scope, a mark's name, or the place in a quota's count.
    pub scope: String,
    /// The condition's pattern; empty for other kinds.
    pub detail: String,
}

impl Key {
    /// A key with no detail.
    pub fn new(kind: KeyKind, scope: &str, owner: &str) -> Self {
        Self { kind, owner: owner.into(), scope: scope.into(), detail: String::new() }
    }

    /// What a session has spent in a scope.
    #[doc(hidden)]
    pub fn session_spend(scope: &str, session: &str) -> Self {
        Self::new(KeyKind::SessionSpend, scope, session)
    }

    /// When `agent` last did what `pattern` describes.
    pub fn history(scope: &str, agent: &str, pattern: &str) -> Self {
        Self { detail: pattern.into(), ..Self::new(KeyKind::History, scope, agent) }
    }
}

/// One count in the ledger.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    /// Calls, nano-dollars, or a quota's millionths. For history it is 1, plus the milliseconds by
    /// which the call may be older than `since` says, because the clock was set.
    pub amount: u64,
    /// When the count began.
    pub since: Millis,
    /// From this time on the entry counts as absent, and a store may drop it.
    pub expires: Millis,
}

/// What a store knows of a [`Key`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    /// It has this entry.
    Known(Entry),
    /// It has no entry.
    Absent,
    /// It cannot tell. What depends on the entry is not allowed.
    Unknown,
}

impl Fact {
    /// The same, with an entry that has expired at `now` taken as absent.
    pub fn live_at(self, now: Millis) -> Self {
        match self {
            Self::Known(entry) if entry.expires <= now => Self::Absent,
            other => other,
        }
    }
}

/// Read access to a ledger, such as a `MemoryLedger`. Only Tollbar's crates implement it.
pub trait Facts {
    /// What is known of `key`. An expired entry may be returned.
    #[doc(hidden)]
    fn get(&self, key: &Key) -> Fact;

    /// Says that all of `keys` are about to be asked for, so that a store reads them at once.
    #[doc(hidden)]
    fn prefetch(&self, _keys: &[Key]) {}

    /// The ledger's time, when its clock shows `reading`.
    #[doc(hidden)]
    fn time(&self, reading: Millis) -> Millis {
        reading
    }
}
