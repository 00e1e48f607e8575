//! A policy with the ledger that outlives it.

use serde::{Deserialize, Serialize};
use tollbar_core::{
    Diagnostic, Explanation, Folders, LedgerOptions, MemoryLedger, Millis, Policy, PolicyError,
    Request, SettleError, SnapshotError, Verdict,
};

/// What a guard is created with.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// For requests that name no agent.
    pub agent_id: String,
    /// For requests that name no session.
    pub session_id: String,
    /// Relative paths in rules lie here, and so do those of a request that has no `cwd`.
    pub root: String,
    /// What `~` and `$HOME` are.
    pub home: String,
    /// Any random text, which sets this guard's ids apart from those of others.
    pub instance: String,
    /// A session's spend is forgotten after this long without a call. A day by default.
    pub session_ttl_ms: Option<Millis>,
    /// The most memory that the ledger takes, roughly. 64 MiB by default.
    pub max_ledger_bytes: Option<u32>,
    /// This guard replaces one that trapped: whatever needs its ledger is denied.
    pub ledger_lost: bool,
}

/// Decides on requests, first giving each the agent and session of its [`Options`] where it names
/// none. Until it has a policy, it denies them all.
#[derive(Debug)]
pub struct Guard {
    policy: Policy,
    ledger: MemoryLedger,
    options: Options,
}

impl Guard {
    /// A guard with no policy yet.
    pub fn new(options: Options) -> Self {
        let usual = LedgerOptions::default();
        let limits = LedgerOptions {
            session_ttl: options.session_ttl_ms.unwrap_or(usual.session_ttl),
            max_bytes: options.max_ledger_bytes.map_or(usual.max_bytes, |bytes| bytes as usize),
            instance: options.instance.clone(),
        };
        let ledger = match options.ledger_lost {
            true => MemoryLedger::lost(limits),
            false => MemoryLedger::new(limits),
        };
        Self { policy: Policy::default(), ledger, options }
    }

    /// Replaces the policy and keeps the ledger. On an error, the old policy stays in force.
    pub fn load(&mut self, text: &str) -> Result<&Policy, PolicyError> {
        self.policy = Policy::parse_in(text, &self.options.folders())?;
        Ok(&self.policy)
    }

    /// The policy in force.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// See [`Policy::validate`]. The policy in force stays.
    pub fn validate(&self, text: &str) -> Vec<Diagnostic> {
        Policy::validate(text, &self.options.folders())
    }

    /// See [`Policy::paths`].
    pub fn paths<'a>(&'a self, request: &mut Request<'a>) -> Vec<String> {
        self.policy.paths(self.options.complete(request))
    }

    /// See [`MemoryLedger::snapshot`].
    pub fn snapshot(&self, now: Millis) -> Result<String, SnapshotError> {
        self.ledger.snapshot(now)
    }

    /// See [`MemoryLedger::restore`].
    pub fn restore(&mut self, snapshot: &str, now: Millis) -> Result<(), SnapshotError> {
        self.ledger.restore(snapshot, now)
    }

    /// Corrects the cost of the call that [`Guard::check`] gave `id`.
    pub fn settle(&mut self, id: &str, dollars: f64, now: Millis) -> Result<(), SettleError> {
        self.ledger.settle(id, dollars, now)
    }

    /// Decides by the rules, with no side effect. Reads `clock` only if the policy has conditions.
    #[inline]
    pub fn evaluate<'a>(
        &'a self,
        request: &mut Request<'a>,
        clock: impl FnOnce() -> Millis,
    ) -> Verdict<'a> {
        let now = if self.policy.has_conditions() { clock() } else { 0 };
        self.policy.evaluate(self.options.complete(request), &self.ledger, now)
    }

    /// As [`Guard::evaluate`], with each part and the rule that decided it.
    pub fn explain<'a>(&'a self, request: &mut Request<'a>, now: Millis) -> Explanation {
        self.policy.explain(self.options.complete(request), &self.ledger, now)
    }

    /// Decides with rate limits and budgets too, and books the call.
    pub fn check<'a>(&'a mut self, request: &mut Request<'a>, now: Millis) -> Verdict<'a> {
        self.ledger.check(&self.policy, self.options.complete(request), now)
    }
}

impl Options {
    /// Refuses what would silently switch a limit or a path rule off.
    pub(crate) fn checked(self) -> Result<Self, &'static str> {
        let is_absolute = |folder: &str| {
            matches!(
                folder.as_bytes(),
                [] | [b'/' | b'\\' | b'~', ..] | [_, b':', b'/' | b'\\', ..]
            )
        };
        if self.session_ttl_ms == Some(0) || self.max_ledger_bytes == Some(0) {
            Err("`session_ttl_ms` and `max_ledger_bytes` must be above 0")
        } else if !is_absolute(&self.root) || !is_absolute(&self.home) {
            Err("`root` and `home` must be absolute")
        } else {
            Ok(self)
        }
    }

    fn folders(&self) -> Folders {
        Folders { root: self.root.clone(), home: self.home.clone() }
    }

    /// In place, because moving a request costs as much as matching it.
    #[inline]
    fn complete<'a, 'r>(&'a self, request: &'r mut Request<'a>) -> &'r Request<'a> {
        if request.agent_id.is_empty() {
            request.agent_id = self.agent_id.as_str().into();
        }
        if request.session_id.is_empty() {
            request.session_id = self.session_id.as_str().into();
        }
        request
    }
}
