//! A policy with the ledger that outlives it.

use serde::{Deserialize, Serialize};
use tollbar_core::{
    Approval, Diagnostic, Explanation, Folders, Head, KeyAgents, LedgerOptions, Lookups,
    MemoryLedger, Millis, Pause, Policy, PolicyError, Request, Resolution, ResolveError,
    SettleError, SnapshotError, Verdict,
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
    /// A session's spend is forgotten after this long without a call. A day by default.
    pub session_ttl_ms: Option<Millis>,
    /// The most memory that the ledger takes, roughly. 64 MiB by default.
    pub max_ledger_bytes: Option<u32>,
    /// How long an approval waits for an answer. An hour by default.
    pub approval_ttl_ms: Option<Millis>,
    /// How long an approved action may wait to run. Five minutes by default.
    pub approval_validity_ms: Option<Millis>,
    /// How many approvals one agent may have pending. 100 by default.
    pub max_pending: Option<u32>,
    /// This guard replaces one that trapped: whatever needs its ledger is denied.
    pub ledger_lost: bool,
    /// What was paused in the guard that it replaces.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pauses: Vec<Pause>,
}

/// Decides on requests, first giving each the agent and session of its [`Options`] where it names
/// none. Until it has a policy, it denies them all.
#[derive(Debug)]
pub struct Guard {
    pub(crate) policy: Policy,
    pub(crate) ledger: MemoryLedger,
    pub(crate) options: Options,
    /// Those of its key, if a server has said that it is an agent's.
    pub(crate) agents: Option<KeyAgents>,
    /// The end of its audit trail, and what that becomes with the step that waits for its commit.
    head: Head,
    next_head: Option<Head>,
}

impl Guard {
    /// A guard with no policy yet.
    pub fn new(mut options: Options) -> Self {
        let usual = LedgerOptions::default();
        let limits = LedgerOptions {
            session_ttl: options.session_ttl_ms.unwrap_or(usual.session_ttl),
            max_ledger_bytes: options
                .max_ledger_bytes
                .map_or(usual.max_ledger_bytes, |bytes| bytes as usize),
            approval_ttl: options.approval_ttl_ms.unwrap_or(usual.approval_ttl),
            approval_validity: options.approval_validity_ms.unwrap_or(usual.approval_validity),
            max_pending: options.max_pending.map_or(usual.max_pending, |count| count as usize),
        };
        let mut ledger = match options.ledger_lost {
            true => MemoryLedger::lost(limits),
            false => MemoryLedger::new(limits),
        };
        ledger.set_pauses(std::mem::take(&mut options.pauses));
        Self {
            policy: Policy::default(),
            ledger,
            options,
            agents: None,
            head: Head::default(),
            next_head: None,
        }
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

    /// As [`Options::complete`], and with the agent that its server would take it for.
    #[inline]
    pub(crate) fn complete<'a, 'r>(&'a self, request: &'r mut Request<'a>) -> &'r Request<'a> {
        self.options.complete(request);
        if let Some(agents) = &self.agents {
            agents.name_in(request, &self.policy);
        }
        request
    }

    /// See [`Policy::paths`].
    pub fn paths<'a>(&'a self, request: &mut Request<'a>) -> Vec<String> {
        self.policy.paths(self.complete(request))
    }

    /// See [`Policy::may_allow`].
    pub fn may_allow<'a>(&'a self, request: &mut Request<'a>) -> bool {
        self.policy.may_allow(self.complete(request))
    }

    /// See [`Policy::lookups`].
    pub fn lookups<'a>(&'a self, request: &mut Request<'a>) -> Lookups {
        self.policy.lookups(self.complete(request))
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

    /// See [`MemoryLedger::settle_failed`].
    pub fn settle_failed(
        &mut self,
        id: &str,
        dollars: f64,
        now: Millis,
    ) -> Result<(), SettleError> {
        self.ledger.settle_failed(id, dollars, now)
    }

    /// See [`MemoryLedger::seed`].
    pub fn seed(&mut self, seed: &[u8]) {
        self.ledger.seed(seed);
    }

    /// See [`MemoryLedger::resolve_with`].
    pub fn resolve(
        &mut self,
        id: &str,
        answer: Resolution,
        now: Millis,
    ) -> Result<Approval, ResolveError> {
        self.ledger.resolve_with(Some(&self.policy), id, answer, now)
    }

    /// See [`MemoryLedger::approval`].
    pub fn approval(&self, id: &str, now: Millis) -> Option<Approval> {
        self.ledger.approval(id, now)
    }

    /// See [`MemoryLedger::pending`].
    pub fn pending(&self, now: Millis) -> Vec<Approval> {
        self.ledger.pending(now)
    }

    /// Records each step from now on, after `last_line` of a trail; empty for a new one.
    pub(crate) fn follow(&mut self, last_line: &str) -> Result<(), &'static str> {
        self.head = if last_line.is_empty() { Head::default() } else { Head::around(last_line)?.1 };
        self.ledger.start_recording();
        Ok(())
    }

    /// The last step's line for the audit trail, if it has one.
    #[inline]
    pub(crate) fn line(&mut self) -> Option<String> {
        let (line, head) = self.head.extended(self.ledger.record()?);
        self.next_head = Some(head);
        Some(line)
    }

    /// Lets the last step take effect, or drops it if its line could not be `stored`.
    #[inline]
    pub(crate) fn commit(&mut self, stored: bool) {
        if let Some(head) = self.next_head.take() {
            self.ledger.commit(stored);
            if stored {
                self.head = head;
            }
        }
    }

    /// As [`Guard::check`], on what could be read of a request that has this `problem`.
    pub(crate) fn refuse<'a>(
        &'a mut self,
        request: &mut Request<'a>,
        problem: &str,
        now: Millis,
    ) -> Verdict<'a> {
        let verdict = self.policy.invalid_request(problem);
        self.ledger.book(&self.policy, verdict, self.options.complete(request), now)
    }

    /// Decides by the rules, with no side effect. Reads `clock` only if the policy has conditions.
    #[inline]
    pub fn evaluate<'a>(
        &'a self,
        request: &mut Request<'a>,
        clock: impl FnOnce() -> Millis,
    ) -> Verdict<'a> {
        let now = if self.policy.has_conditions() { clock() } else { 0 };
        self.policy.evaluate(self.complete(request), &self.ledger, now)
    }

    /// As [`Guard::evaluate`], with each part and the rule that decided it.
    pub fn explain<'a>(&'a self, request: &mut Request<'a>, now: Millis) -> Explanation {
        self.policy.explain(self.complete(request), &self.ledger, now)
    }

    /// Decides with rate limits and budgets too, and books the call.
    pub fn check<'a>(&'a mut self, request: &mut Request<'a>, now: Millis) -> Verdict<'a> {
        self.ledger.check(&self.policy, self.options.complete(request), now)
    }
}

impl Options {
    /// Refuses what would silently switch a limit or a path rule off.
    pub(crate) fn checked(self) -> Result<Self, &'static str> {
        let times = [self.session_ttl_ms, self.approval_ttl_ms, self.approval_validity_ms];
        if times.contains(&Some(0)) || [self.max_ledger_bytes, self.max_pending].contains(&Some(0))
        {
            Err("a time or size among the options must be above 0")
        } else if !Folders::accepts(&self.root) || !Folders::accepts(&self.home) {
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
    pub(crate) fn complete<'a, 'r>(&'a self, request: &'r mut Request<'a>) -> &'r Request<'a> {
        if request.agent_id.is_empty() {
            request.agent_id = self.agent_id.as_str().into();
        }
        if request.session_id.is_empty() {
            request.session_id = self.session_id.as_str().into();
        }
        request
    }
}
