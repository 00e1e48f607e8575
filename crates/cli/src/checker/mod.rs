//! Where a hook or gateway has its calls decided: in memory, on a store, or by a host.

mod calls;
mod flags;
mod gateway;
mod guarded;
mod remote;

use std::sync::{Arc, Mutex, PoisonError};

use tollbar_core::{Asking, CHANGED_TOOL, Cause, MemoryLedger, Millis, Outcome, Policy, Request};
use tollbar_embed::ToolCallTracker;
use tollbar_host::{Host, Tenant};

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::time::now;
use crate::{links, task_files};
pub use flags::{CheckerFlags, api_key};
use remote::Remote;
pub use remote::base_url;

pub struct Checker {
    backend: Backend,
    tracker: Arc<Mutex<ToolCallTracker>>,
    approval_timeout: Millis,
    answer_flags: String,
    notice: Option<guarded::Notice>,
}

enum Backend {
    Memory(Arc<Engine>, Box<Mutex<MemoryLedger>>),
    Store(Arc<Engine>, Host, Tenant),
    Remote(Arc<Remote>),
}

impl Checker {
    pub fn policy(&self) -> Result<Arc<Policy>> {
        match &self.backend {
            Backend::Memory(engine, _) | Backend::Store(engine, ..) => Ok(engine.policy.clone()),
            Backend::Remote(remote) => remote.policy(),
        }
    }

    /// A host logs those of its own policy.
    pub fn show_warnings(&self) {
        if let Backend::Memory(engine, _) | Backend::Store(engine, ..) = &self.backend {
            engine.show_warnings();
        }
    }

    /// A host's key may be tied to another agent than the `usual` one.
    pub fn agent(&self, usual: &str) -> String {
        let tied = match &self.backend {
            Backend::Remote(remote) => remote.agent(usual),
            _ => None,
        };
        tied.unwrap_or_else(|| usual.into())
    }

    /// What the user should be told of the policy, such as that it has changed. It is given once
    /// in each `session`.
    pub fn notice(&self, session: &str) -> Option<&str> {
        self.notice.as_ref().filter(|it| it.is_news(session)).map(|it| it.text.as_str())
    }

    /// One that decides by the same policy, but spends, records and awaits nothing.
    pub fn without_records(self) -> Result<Self> {
        let engine = match self.backend {
            Backend::Memory(engine, _) | Backend::Store(engine, ..) => engine,
            Backend::Remote(remote) => {
                Arc::new(crate::project::LayeredPolicy::of(remote.policy()?, String::new()).into())
            }
        };
        Ok(Self { backend: Backend::Memory(engine, Box::default()), notice: None, ..self })
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.backend, Backend::Remote(_))
    }

    /// A failure is a denial. If `is_delegated`, the caller puts any question to a person itself.
    pub fn check(&self, request: &Request<'_>, is_delegated: bool) -> Outcome {
        self.try_check(request.clone(), is_delegated).unwrap_or_else(|error| failed(&error))
    }

    /// Records the denial of input that could not be read. `seen` is what is known of its call.
    pub fn refuse(&self, mut seen: Request<'_>, problem: &str) -> Outcome {
        seen.agent_id = self.agent(&seen.agent_id).into();
        // The denial stands whether or not it is recorded.
        match &self.backend {
            Backend::Memory(..) => {}
            Backend::Store(engine, _, tenant) => drop(tenant.refuse(&**engine, seen, problem)),
            Backend::Remote(remote) => drop(remote.refuse(&seen, problem)),
        }
        Outcome::invalid_request(problem)
    }

    /// Takes the news that a call has run, which is recorded if its question was delegated.
    pub fn ran(&self, request: &Request<'_>) {
        // The call is over, so a failure, or a host too old for this, must not trouble the agent.
        match &self.backend {
            Backend::Memory(..) => {}
            Backend::Store(_, _, tenant) => drop(tenant.ran(request)),
            Backend::Remote(remote) => drop(remote.ran(request)),
        }
    }

    fn try_check(&self, mut request: Request<'_>, is_delegated: bool) -> Result<Outcome> {
        request.agent_id = self.agent(&request.agent_id).into();
        match &self.backend {
            Backend::Memory(engine, ledger) => {
                let request = engine.with_disk(request);
                let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(engine.book(&mut ledger, &request, now()))
            }
            // A retry after a wait comes in another turn, and must find its approval.
            Backend::Store(engine, _, tenant) => Ok(tenant.check_with(
                engine.clone(),
                engine.with_disk(request),
                Asking { bound_meta: Some(&[CHANGED_TOOL]), is_delegated },
            )?),
            Backend::Remote(remote) => {
                let paths = task_files::read(&*remote.policy()?, &mut request);
                request.real_paths = links::real_paths(paths);
                remote.check(&request, is_delegated)
            }
        }
    }
}

pub fn seed() -> Result<[u8; 32]> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| Error::Message(error.to_string()))?;
    Ok(seed)
}

pub fn failed(error: &Error) -> Outcome {
    Outcome::denial(Cause::Failure, "gate:failure", format!("Nothing could be decided: {error}"))
}
