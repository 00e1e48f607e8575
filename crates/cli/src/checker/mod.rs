//! Where a hook or gateway has its calls decided: in memory, on a store, or by a host.

mod flags;
mod guarded;
mod remote;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tollbar_core::{
    ApprovalState, Asking, Cause, Decision, MemoryLedger, Outcome, Policy, Request, Resolution,
};
use tollbar_host::{Host, Tenant};

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::time::now;
use crate::{links, output, task_files};
pub use flags::CheckerFlags;
use remote::Remote;

/// How soon a wait notices that its caller has given up.
const HOLD: Duration = Duration::from_secs(1);

pub struct Checker {
    backend: Backend,
    approval_timeout: Duration,
    answer_flags: String,
    notice: Option<guarded::Notice>,
}

enum Backend {
    Memory(Arc<Engine>, Box<Mutex<MemoryLedger>>),
    Store(Arc<Engine>, Host, Tenant),
    Remote(Remote),
}

impl Checker {
    pub fn policy(&self) -> Result<Arc<Policy>> {
        match &self.backend {
            Backend::Memory(engine, _) | Backend::Store(engine, ..) => Ok(engine.policy.clone()),
            Backend::Remote(remote) => remote.policy(),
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

    /// Records the denial of input that could not be read.
    pub fn refuse(&self, problem: &str) -> Outcome {
        // The denial stands whether or not it is recorded.
        match &self.backend {
            Backend::Memory(..) => {}
            Backend::Store(engine, _, tenant) => drop(tenant.refuse(&**engine, problem)),
            Backend::Remote(remote) => drop(remote.refuse(problem)),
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

    /// Gives a person's `answer` to the question of an earlier check, and checks again.
    pub fn answered(&self, request: &Request<'_>, id: &str, answer: Resolution) -> Outcome {
        // If it is not taken, the check says how the approval stands.
        match &self.backend {
            Backend::Memory(_, ledger) => {
                drop(ledger.lock().unwrap_or_else(PoisonError::into_inner).resolve(
                    id,
                    answer,
                    now(),
                ));
            }
            Backend::Store(_, _, tenant) => drop(tenant.resolve(id, answer, "")),
            Backend::Remote(_) => {}
        }
        self.check(&Request { approval_id: id.into(), ..request.clone() }, false)
    }

    /// Waits for the answer to the question `asked`, and uses it. It never asks in turn, and gives
    /// nothing once the call `is_abandoned`.
    pub fn wait(
        &self,
        request: &Request<'_>,
        asked: &Outcome,
        is_abandoned: impl Fn() -> bool,
    ) -> Option<Outcome> {
        let refusal = |cause, label, what: &str| {
            Outcome::denial(cause, label, format!("{}. {what}", asked.reason.trim_end_matches('.')))
        };
        let (Some(id), Some(place)) = (&asked.approval_id, self.where_to_answer(asked)) else {
            let what = "That needs a person's approval, and there is no way to ask for it here: Tollbar has neither --store nor --url";
            return Some(refusal(Cause::NobodyToAsk, "approval:nobody_to_ask", what));
        };
        output::note(&format!("Tollbar waits for approval: {place}\n"));
        if let Backend::Store(_, host, _) = &self.backend {
            let host = host.clone();
            // What is not sent stays in the outbox.
            std::thread::spawn(move || host.send_notices());
        }
        let started = Instant::now();
        loop {
            let left = self.approval_timeout.saturating_sub(started.elapsed());
            let state = self.state(id, left.min(HOLD));
            if is_abandoned() {
                return None;
            }
            match state {
                Ok(ApprovalState::Pending) | Err(_) if left.is_zero() => {
                    let what =
                        format!("Nobody answered in time. Try again once it is approved: {place}");
                    return Some(refusal(Cause::Timeout, "approval:timeout", &what));
                }
                Ok(ApprovalState::Pending) => {}
                // The host may be restarting.
                Err(_) => std::thread::sleep(left.min(HOLD)),
                Ok(ApprovalState::Expired) => {
                    return Some(refusal(
                        Cause::Expired,
                        "approval:expired",
                        "The approval has expired",
                    ));
                }
                Ok(_) => break,
            }
        }
        let outcome = self.check(&Request { approval_id: id.into(), ..request.clone() }, false);
        Some(match outcome.decision {
            Decision::RequireApproval => refusal(
                Cause::ApprovalUsed,
                "approval:used",
                "Its approval is spent, or was for other files",
            ),
            _ => outcome,
        })
    }

    fn where_to_answer(&self, asked: &Outcome) -> Option<String> {
        let id = asked.approval_id.as_ref()?;
        match &self.backend {
            Backend::Memory(..) => None,
            Backend::Store(..) => {
                Some(format!("a person runs `tollbar approvals approve {id}{}`", self.answer_flags))
            }
            Backend::Remote(remote) => Some(remote.approval_url(id)),
        }
    }

    fn state(&self, id: &str, hold: Duration) -> Result<ApprovalState> {
        match &self.backend {
            Backend::Memory(..) => Ok(ApprovalState::Expired),
            Backend::Store(_, _, tenant) => Ok(tenant.wait_for_approval(id, hold)?.state),
            Backend::Remote(remote) => remote.state(id, hold),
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
                Asking { bound_meta: Some(&[]), is_delegated },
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

/// The tool result of a call that did not run.
pub fn for_model(refusal: &Outcome) -> String {
    format!("This call did not run: Tollbar denied it. {}", refusal.reason)
}
