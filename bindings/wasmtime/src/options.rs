//! What a guard is created with.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tollbar_core::{LedgerOptions, Millis, Pause};

use crate::audit::AuditSink;

/// Gives the time in milliseconds since the Unix epoch.
pub type Clock = Arc<dyn Fn() -> Millis + Send + Sync>;

/// The settings of a [`Guard`](crate::Guard). Start from `Options::default()` and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// For requests that name no agent.
    pub agent_id: String,
    /// For requests that name no session.
    pub session_id: String,
    /// Where relative paths in rules lie: an absolute path, or empty if unknown. The working
    /// folder by default.
    pub root: String,
    /// What `~` and `$HOME` are, likewise. The user's home folder by default.
    pub home: String,
    /// A session's spend is forgotten after this long without a call. A day by default.
    pub session_ttl: Duration,
    /// How long an approval waits for an answer. An hour by default.
    pub approval_ttl: Duration,
    /// How long an approved action may wait to run. Five minutes by default.
    pub approval_validity: Duration,
    /// How many approvals one agent may have pending. 100 by default.
    pub max_pending: usize,
    /// The most memory that the ledger takes, roughly: 64 MiB by default, and never more than a
    /// quarter of `max_memory_bytes`.
    pub max_ledger_bytes: usize,
    /// The most memory that the guard's instance takes. 512 MiB by default.
    pub max_memory_bytes: usize,
    /// The system's clock by default.
    pub clock: Clock,
    /// Stores a record of each check, settlement and answer. None by default.
    pub audit: Option<AuditSink>,
}

impl Default for Options {
    fn default() -> Self {
        let text = |path: Option<std::path::PathBuf>| {
            path.unwrap_or_default().to_string_lossy().into_owned()
        };
        let usual = LedgerOptions::default();
        Self {
            agent_id: String::new(),
            session_id: String::new(),
            root: text(std::env::current_dir().ok()),
            home: text(std::env::home_dir()),
            session_ttl: Duration::from_millis(usual.session_ttl),
            approval_ttl: Duration::from_millis(usual.approval_ttl),
            approval_validity: Duration::from_millis(usual.approval_validity),
            max_pending: usual.max_pending,
            max_ledger_bytes: usual.max_ledger_bytes,
            max_memory_bytes: 512 << 20,
            clock: Arc::new(|| {
                millis(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default())
            }),
            audit: None,
        }
    }
}

impl Options {
    pub(crate) fn for_engine(&self, ledger_lost: bool, pauses: &[Pause]) -> tollbar_embed::Options {
        let ledger_bytes = self.max_ledger_bytes.min(self.max_memory_bytes / 4);
        tollbar_embed::Options {
            agent_id: self.agent_id.clone(),
            session_id: self.session_id.clone(),
            root: self.root.clone(),
            home: self.home.clone(),
            approval_ttl_ms: Some(millis(self.approval_ttl)),
            approval_validity_ms: Some(millis(self.approval_validity)),
            max_pending: Some(self.max_pending.try_into().unwrap_or(u32::MAX)),
            session_ttl_ms: Some(millis(self.session_ttl)),
            max_ledger_bytes: Some(ledger_bytes.try_into().unwrap_or(u32::MAX)),
            ledger_lost,
            pauses: pauses.to_vec(),
        }
    }
}

fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}
