//! Who makes a call, and the way from async code to its guard.

use std::cell::Cell;
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::oneshot;
use tollbar_core::{Cause, Outcome, Policy, Request};
use tollbar_embed::Begin;

use crate::guard::Guard;

/// An agent, as its key, its headers and the flags name it. No part of it comes from a body.
#[derive(Clone)]
pub struct Caller {
    /// What decides its calls.
    pub guard: Arc<dyn Guard>,
    /// Who acts.
    pub agent: String,
    /// The session that it names, or else the one of this agent and this run of the gateway.
    pub session: String,
    /// Whether it has named its session.
    pub names_session: bool,
    /// For rules to test.
    pub context: Option<Value>,
    pub(crate) key: Option<String>,
}

impl Caller {
    /// A request with its agent, session and context, and nothing else.
    pub fn request(&self) -> Request<'static> {
        Request {
            agent_id: self.agent.clone().into(),
            session_id: self.session.clone().into(),
            context: self.context.clone(),
            ..Request::default()
        }
    }

    /// Runs `work`, which may block, off the runtime's threads. Nothing if it panics.
    pub async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Guard) -> T + Send + 'static,
    ) -> Option<T> {
        let guard = self.guard.clone();
        tokio::task::spawn_blocking(move || work(&*guard)).await.ok()
    }

    /// See [`Guard::policy`].
    pub async fn policy(&self) -> Result<Arc<Policy>, String> {
        self.blocking(|guard| guard.policy()).await.unwrap_or_else(|| Err(failed().reason))
    }

    /// See [`Guard::track`]. A failure is a denial.
    pub async fn track(&self, begin: Begin, request: Request<'static>) -> Outcome {
        let tracked = self.blocking(move |guard| guard.track(begin, &request)).await;
        tracked.flatten().unwrap_or_else(failed)
    }

    /// See [`Guard::refuse`].
    pub async fn refuse(&self, seen: Request<'static>, problem: &str) -> Outcome {
        let problem = problem.to_owned();
        self.blocking(move |guard| guard.refuse(seen, &problem)).await.unwrap_or_else(failed)
    }

    /// See [`Guard::wait`]. Dropping the future abandons the call, and leaves its approval unused.
    /// It ends in a denial if the caller's key is revoked or expires meanwhile.
    pub async fn wait(&self, begin: Begin, request: Request<'static>, asked: Outcome) -> Outcome {
        let (caller, (sender, outcome)) = (self.clone(), oneshot::channel());
        // A thread of its own, so that many waits cannot use up the pool that checks run on.
        let _ = std::thread::Builder::new().spawn(move || {
            let is_revoked = Cell::new(false);
            let is_abandoned = || {
                is_revoked.set(caller.has_lost_key());
                is_revoked.get() || sender.is_closed()
            };
            let waited = caller.guard.wait(begin, &request, &asked, &is_abandoned);
            let revoked = || {
                Outcome::denial(Cause::HostAuth, "gate:key", "The key is revoked or has expired")
            };
            let _ = sender.send(waited.or_else(|| is_revoked.get().then(revoked)));
        });
        outcome.await.ok().flatten().unwrap_or_else(failed)
    }

    fn has_lost_key(&self) -> bool {
        let is_unknown = |key| matches!(self.guard.clone().key_holder(key), Ok(None));
        self.key.as_deref().is_some_and(is_unknown)
    }
}

fn failed() -> Outcome {
    Outcome::denial(Cause::Failure, "gate:failure", "Nothing could be decided: the guard failed")
}
