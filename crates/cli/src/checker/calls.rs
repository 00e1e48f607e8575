//! Does what the tracker asks, on a checker's ledger, store or host.

use std::sync::{MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tollbar_core::{Approval, Cause, Decision, Outcome, Request, Resolution};
use tollbar_embed::{Begin, Done, Effect, Fact, Refusal, Status, ToolCallTracker};

use super::{Backend, Checker};
use crate::output;
use crate::time::now;

/// How soon a wait notices that its caller has given up.
const HOLD: Duration = Duration::from_secs(1);

impl Checker {
    /// Takes a call as far as it gets without waiting for a person. Here and in [`Self::wait`], an
    /// allowed call must run with the outcome's `args`, if it has any.
    pub fn track(&self, begin: Begin, request: &Request<'_>) -> Option<Outcome> {
        let begin = Begin { timeout: Some(0), ..begin };
        self.drive(begin, request, None, &|| false).map(|done| done.result)
    }

    /// Waits for the answer to the question `asked`, and uses it. It never asks in turn, and gives
    /// nothing once the call `is_abandoned`.
    pub fn wait(
        &self,
        begin: Begin,
        request: &Request<'_>,
        asked: &Outcome,
        is_abandoned: impl Fn() -> bool,
    ) -> Option<Outcome> {
        let refusal = |cause, label, what: &str| {
            Outcome::denial(cause, label, format!("{}. {what}", asked.reason.trim_end_matches('.')))
        };
        let Some(place) = self.where_to_answer(asked) else {
            let what = "That needs a person's approval, and there is no way to ask for it here: Tollbar has neither --store nor --url";
            return Some(refusal(Cause::NobodyToAsk, "approval:nobody_to_ask", what));
        };
        output::note(&format!("Tollbar waits for approval: {place}\n"));
        if let Backend::Store(_, host, _) = &self.backend {
            let host = host.clone();
            // What is not sent stays in the outbox.
            std::thread::spawn(move || host.send_notices());
        }
        let begin = Begin { timeout: Some(self.approval_timeout), asks_once: true, ..begin };
        let Done { result, error, .. } =
            self.drive(begin, request, Some(asked.clone()), &is_abandoned)?;
        Some(match (error, result.decision) {
            (Some(Refusal::ApprovalExpired), _) => {
                refusal(Cause::Expired, "approval:expired", "The approval has expired")
            }
            (_, Decision::RequireApproval) if result.approval_id == asked.approval_id => {
                let what =
                    format!("Nobody answered in time. Try again once it is approved: {place}");
                refusal(Cause::Timeout, "approval:timeout", &what)
            }
            (_, Decision::RequireApproval) => {
                let what = "Its approval is spent, or was for other files";
                refusal(Cause::ApprovalUsed, "approval:used", what)
            }
            _ => result,
        })
    }

    /// `checked` is the outcome of the first check, if that has been made.
    fn drive(
        &self,
        begin: Begin,
        request: &Request<'_>,
        mut checked: Option<Outcome>,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Option<Done> {
        let begin = Begin { has_host: !matches!(self.backend, Backend::Memory(..)), ..begin };
        let started = Instant::now();
        let (ticket, mut effect) = self.tracker().begin(begin, request, now());
        loop {
            let fact = match effect {
                Effect::Done(mut done) => {
                    done.result.args = done.args.take().map(Box::new);
                    return Some(*done);
                }
                Effect::CheckChanged(ids, args) => {
                    let changed = Request { args: Some(args), ..ids.laid_over(request.clone()) };
                    Fact::Decided(self.check(&changed, false))
                }
                Effect::Check(ids) => Fact::Decided(match checked.take() {
                    Some(outcome) => outcome,
                    None => self.check(&ids.laid_over(request.clone()), false),
                }),
                // A gateway's calls end with its process, and a hook's keep their session.
                Effect::Find(_) => Fact::Found(Vec::new()),
                Effect::Look(id, hold) => {
                    let hold = Duration::from_millis(hold).min(HOLD);
                    Fact::Status(self.approval(&id, hold).map(Status::from))
                }
                Effect::Resolve(id, answer) => Fact::Resolved(self.resolve(&id, answer)),
                Effect::Sleep(millis) => {
                    std::thread::sleep(Duration::from_millis(millis));
                    Fact::Woken(None)
                }
                // It has no handler and never only opens a question. The tracker denies on this.
                Effect::Ask(_) | Effect::Evaluate(_) => Fact::Resolved(Err("unasked".into())),
            };
            if is_abandoned() {
                self.tracker().cancel(ticket);
                return None;
            }
            effect = self.tracker().advance(ticket, fact, started.elapsed().as_millis() as u64)?;
        }
    }

    fn tracker(&self) -> MutexGuard<'_, ToolCallTracker> {
        self.tracker.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// Nothing if the store or host fails.
    fn approval(&self, id: &str, hold: Duration) -> Option<Approval> {
        match &self.backend {
            Backend::Memory(_, ledger) => {
                ledger.lock().unwrap_or_else(PoisonError::into_inner).approval(id, now())
            }
            Backend::Store(_, _, tenant) => tenant.wait_for_approval(id, hold).ok(),
            Backend::Remote(remote) => remote.approval(id, hold).ok(),
        }
    }

    fn resolve(&self, id: &str, answer: Resolution) -> Result<(), String> {
        match &self.backend {
            Backend::Memory(_, ledger) => {
                let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
                ledger.resolve(id, answer, now()).map(drop).map_err(|error| error.to_string())
            }
            Backend::Store(_, _, tenant) => {
                tenant.resolve(id, answer, "").map(drop).map_err(|error| error.to_string())
            }
            Backend::Remote(_) => Err("the answer is for the host's reviewers to give".into()),
        }
    }
}
