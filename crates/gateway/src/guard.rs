//! Where the fronts have their calls decided.

use std::sync::Arc;

use tollbar_core::{KeyAgents, Outcome, Policy, Request};
use tollbar_embed::Begin;

/// A `ToolCallTracker` on the ledger, store or host that a hook's flags name. Its methods block, so
/// async code goes through a [`Caller`](crate::Caller).
pub trait Guard: Send + Sync {
    /// The policy that is in force. The error names the cause.
    fn policy(&self) -> Result<Arc<Policy>, String>;

    /// Who acts in place of the `usual` agent, since a host's key may be tied to another.
    fn agent(&self, usual: &str) -> String;

    /// Takes a call as far as it gets without waiting for a person. Here and in [`Self::wait`], an
    /// allowed call must run with the outcome's `args`, if it has any.
    fn track(&self, begin: Begin, request: &Request<'_>) -> Option<Outcome>;

    /// Waits for the answer to the question `asked`, and uses it. It gives an allowance or a denial,
    /// or nothing once the call `is_abandoned`.
    fn wait(
        &self,
        begin: Begin,
        request: &Request<'_>,
        asked: &Outcome,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Option<Outcome>;

    /// Records the denial of input that could not be read. `seen` is what is known of its call.
    fn refuse(&self, seen: Request<'_>, problem: &str) -> Outcome;

    /// Replaces the estimate of the check that gave `id`. With no `dollars`, the call had no effect.
    fn settle(&self, id: &str, dollars: Option<f64>) -> Result<(), String>;

    /// Whether it has a store or host, which knows agents' keys.
    fn has_keys(&self) -> bool;

    /// Whether a host decides, so that even [`Self::agent`] may block.
    fn is_remote(&self) -> bool;

    /// Its part of the store, if it has one.
    fn tenant(&self) -> Option<tollbar_host::Tenant>;

    /// Nothing unless `secret` is that of an agent's key that still counts, for this tenant.
    fn key_holder(self: Arc<Self>, secret: &str) -> Result<Option<KeyHolder>, String>;
}

/// Whoever has shown an agent's key.
pub struct KeyHolder {
    /// Those that the key may act as.
    pub agents: KeyAgents,
    /// What decides its calls. A host is asked with that key.
    pub guard: Arc<dyn Guard>,
}
