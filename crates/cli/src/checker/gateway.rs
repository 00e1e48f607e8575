//! A [`Checker`] as the guard of a gateway or proxy.

use std::sync::{Arc, PoisonError};

use tollbar_core::{Outcome, Policy, Request};
use tollbar_embed::Begin;
use tollbar_gateway::{Guard, KeyHolder};

use super::{Backend, Checker};
use crate::error::Result;
use crate::time::now;

impl Guard for Checker {
    fn policy(&self) -> std::result::Result<Arc<Policy>, String> {
        self.policy().map_err(|error| error.to_string())
    }

    fn agent(&self, usual: &str) -> String {
        self.agent(usual)
    }

    fn track(&self, begin: Begin, request: &Request<'_>) -> Option<Outcome> {
        self.track(begin, request)
    }

    fn wait(
        &self,
        begin: Begin,
        request: &Request<'_>,
        asked: &Outcome,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Option<Outcome> {
        self.wait(begin, request, asked, is_abandoned)
    }

    fn refuse(&self, seen: Request<'_>, problem: &str) -> Outcome {
        self.refuse(seen, problem)
    }

    fn settle(&self, id: &str, dollars: Option<f64>) -> std::result::Result<(), String> {
        let (cost, failed) = (dollars.unwrap_or(0.0), dollars.is_none());
        match &self.backend {
            Backend::Memory(_, ledger) => {
                let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
                ledger.correct(id, cost, failed, now()).map_err(|error| error.to_string())
            }
            Backend::Store(_, _, tenant) => {
                let settled =
                    if failed { tenant.settle_failed(id, cost) } else { tenant.settle(id, cost) };
                settled.map_err(|error| error.to_string())
            }
            Backend::Remote(remote) => {
                remote.settle(id, cost, failed).map(drop).map_err(|error| error.to_string())
            }
        }
    }

    fn has_keys(&self) -> bool {
        !matches!(self.backend, Backend::Memory(..))
    }

    fn is_remote(&self) -> bool {
        self.is_remote()
    }

    fn tenant(&self) -> Option<tollbar_host::Tenant> {
        match &self.backend {
            Backend::Store(_, _, tenant) => Some(tenant.clone()),
            _ => None,
        }
    }

    fn key_holder(self: Arc<Self>, secret: &str) -> std::result::Result<Option<KeyHolder>, String> {
        self.holder_of(secret).map_err(|error| error.to_string())
    }
}

impl Checker {
    fn holder_of(self: Arc<Self>, secret: &str) -> Result<Option<KeyHolder>> {
        match &self.backend {
            Backend::Memory(..) => Ok(None),
            Backend::Store(_, host, tenant) => {
                let key = host.key_with_secret(secret)?.filter(|key| {
                    key.is_active(tollbar_host::time::now())
                        && key.tenant.as_deref() == Some(tenant.name())
                });
                Ok(key.and_then(|key| key.agents()).map(|agents| KeyHolder { agents, guard: self }))
            }
            Backend::Remote(remote) => {
                let Some((remote, agents)) = remote.with_key(secret)? else { return Ok(None) };
                let guard = Arc::new(Self {
                    backend: Backend::Remote(remote),
                    tracker: self.tracker.clone(),
                    approval_timeout: self.approval_timeout,
                    answer_flags: String::new(),
                    notice: None,
                });
                Ok(Some(KeyHolder { agents, guard }))
            }
        }
    }
}
