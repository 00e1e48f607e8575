//! One loop: from a call's coming, through its checks, to whether it runs.

use serde_json::Value;
use tollbar_core::{CallIds, Cause, Decision, Millis, Outcome, Resolution};

use super::calls::{Calls, Coming};
use super::protocol::{answered, expired, failed, pending, unchanged};
use super::wait::{Wait, Waited};
use super::{Done, Effect, Fact, Kind, Refusal};

#[derive(Debug, Default)]
pub(super) struct Life {
    pub(super) call: Coming,
    /// Of its known call; 0 if it has none.
    serial: u64,
    /// What it is checked under.
    ids: CallIds,
    stage: Stage,
    /// The denial that it ends in, whatever the check that puts this on the trail says.
    refusal: Option<Outcome>,
    /// A reviewer's arguments, while they are checked and once they are allowed.
    args: Option<Value>,
    pub(super) wait: Option<Wait>,
}

/// What the next fact is about, where its own kind does not say.
#[derive(Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Checking,
    /// Whether the host must be asked about the call at all.
    Screening,
    Evaluating,
    Delivering,
    /// The same, for an answer with other arguments.
    Changing,
    Waiting,
}

impl Life {
    pub(super) fn new(call: Coming) -> Self {
        Self { call, ..Self::default() }
    }

    pub(super) fn start(&mut self, calls: &mut Calls) -> Effect {
        let Coming { begin, keys, ids, .. } = &self.call;
        match (begin.kind, keys, &begin.paused) {
            (Kind::Authorize, ..) => Effect::Check(CallIds::default()),
            (Kind::Wait, ..) => {
                let mut asked = pending(&ids.approval_id);
                asked.approval_id = Some(ids.approval_id.clone());
                self.wait_for(asked)
            }
            (_, Some(_), Some(paused)) => {
                calls.learn(&self.call, paused.clone());
                self.take_up(calls)
            }
            (kind, Some(_), _) if begin.has_host && begin.is_resumed && kind != Kind::Suspend => {
                // Such a framework cannot tell a resume from a first coming, so most calls are new.
                if begin.repeats && begin.answer.is_none() {
                    self.stage = Stage::Screening;
                    return Effect::Evaluate(ids.clone());
                }
                self.find()
            }
            _ => self.take_up(calls),
        }
    }

    /// `may_ask` is whether no other loop has given the same approval to a handler.
    pub(super) fn advance(
        &mut self,
        calls: &mut Calls,
        fact: Fact,
        elapsed: Millis,
        may_ask: bool,
    ) -> Effect {
        match (&self.stage, fact, &mut self.wait) {
            (Stage::Checking, Fact::Found(found), _) => {
                let own = &self.call.ids.agent_id;
                // An admin's key is shown the questions of all agents.
                for ids in found.into_iter().filter(|it| own.is_empty() || it.agent_id == *own) {
                    calls.learn(&self.call, ids);
                }
                self.take_up(calls)
            }
            (Stage::Screening, Fact::Decided(outcome), _) => match outcome.decision {
                Decision::Allow => self.take_up(calls),
                _ => self.find(),
            },
            (Stage::Evaluating, Fact::Decided(outcome), _) => match outcome.decision {
                Decision::Allow => self.done(outcome),
                _ => self.check(),
            },
            (Stage::Delivering, Fact::Resolved(taken), _) => match self.refusal.take() {
                // Checked while the ledger does not know of the no, it could use an approval.
                Some(no) if taken.is_err() || self.call.begin.kind != Kind::Call => self.done(no),
                refusal => {
                    self.refusal = refusal;
                    self.check()
                }
            },
            (Stage::Changing, Fact::Resolved(taken), _) => match taken {
                Ok(()) => self.check(),
                // Somebody else's yes would let it run as it is.
                Err(cause) => self.done(unchanged(&cause)),
            },
            (Stage::Checking, Fact::Decided(outcome), _) => self.decided(calls, outcome),
            (Stage::Waiting, fact, Some(wait)) => {
                match wait.advance(&self.call.begin, fact, elapsed, may_ask) {
                    Waited::Not(effect) => effect,
                    Waited::For(standing) => self.waited(standing),
                }
            }
            _ => self.done(failed("it was told what it had not asked")),
        }
    }

    fn find(&mut self) -> Effect {
        self.stage = Stage::Checking;
        let keys = self.call.keys.clone().unwrap_or_default();
        Effect::Find(if self.call.is_bare { keys.by_id } else { keys.by_action })
    }

    /// Goes on from where the call was left.
    fn take_up(&mut self, calls: &mut Calls) -> Effect {
        self.serial = calls.find(&self.call);
        let (kind, answer) = (self.call.begin.kind, self.call.begin.answer.take());
        let no = answer.as_ref().filter(|answer| !answer.approved);
        let is_change = answer.as_ref().is_some_and(|answer| answer.args.is_some());
        let unasked = || unchanged("the call has no question that they could answer");
        let Some(known) = calls.get(self.serial) else {
            let call_id = calls.random.record(self.call.now);
            self.ids = CallIds { call_id, ..self.call.ids.clone() };
            return match no {
                Some(no) => self.done(rejection(no)),
                None if kind == Kind::Suspend => self.done(goes_on()),
                None if is_change => self.done(unasked()),
                None => self.first_check(),
            };
        };
        self.ids = known.ids.clone();
        if kind == Kind::Suspend || known.is_suspended && kind != Kind::Reject {
            if let Some(denial) = self.call.begin.pause_denial.take_if(|_| kind == Kind::Call) {
                return self.done(denial);
            }
            known.args = self.call.begin.changed_args.take().or(known.args.take());
            if kind == Kind::Call && known.args.is_some() && !self.call.begin.takes_args {
                return self.done(unchanged("this caller cannot run them"));
            }
            self.args = known.args.clone().filter(|_| kind == Kind::Call);
            known.is_suspended = kind != Kind::Call;
            return self.done(goes_on());
        }
        if known.has_run {
            if !known.has_asked() || kind != Kind::Call {
                return self.done(has_run());
            }
            self.refusal = Some(has_run());
            return self.check();
        }
        if let Some(no) = &known.rejection {
            return self.done(rejection(no));
        }
        // An answer may not reach the ledger, and a no must hold all the same.
        known.rejection = no.cloned();
        self.refusal = no.map(rejection);
        match answer.filter(|_| known.has_asked()) {
            Some(answer) => {
                self.stage = if is_change { Stage::Changing } else { Stage::Delivering };
                Effect::Resolve(self.ids.approval_id.clone(), answer)
            }
            None => match self.refusal.take() {
                Some(no) => self.done(no),
                None if is_change => self.done(unasked()),
                None => self.first_check(),
            },
        }
    }

    fn first_check(&mut self) -> Effect {
        if self.call.begin.kind != Kind::Open {
            return self.check();
        }
        self.stage = Stage::Evaluating;
        Effect::Evaluate(self.ids.clone())
    }

    fn check(&mut self) -> Effect {
        self.stage = Stage::Checking;
        let mut ids = self.ids.clone();
        if self.call.begin.kind == Kind::Open {
            ids.approval_id.clear();
        }
        Effect::Check(ids)
    }

    fn decided(&mut self, calls: &mut Calls, mut outcome: Outcome) -> Effect {
        let (offered, changed) = (outcome.args.take(), self.args.take());
        if let Some(mut refusal) = self.refusal.take() {
            refusal.id = outcome.id;
            return self.done(refusal);
        }
        if matches!(outcome.cause, Cause::HostUnreachable | Cause::Paused)
            && outcome.decision == Decision::Deny
            && self.was_paused()
        {
            // A denial would end the run, and with it an approval that still stands.
            outcome = pending(&outcome.reason);
            outcome.approval_id = Some(self.ids.approval_id.clone()).filter(|id| !id.is_empty());
        }
        let asked = outcome.approval_id.clone().filter(|id| !id.is_empty());
        let is_new = asked.as_ref().is_some_and(|id| *id != self.ids.approval_id);
        if changed.is_some() && outcome.decision != Decision::Deny && (is_new || asked.is_none()) {
            return self.done(unchanged("they are not those of the approval"));
        }
        let begin = &self.call.begin;
        if let Some(id) = &asked {
            self.ids.approval_id.clone_from(id);
        }
        if let Some(args) = offered.filter(|_| begin.takes_args && changed.is_none()) {
            (self.stage, self.args) = (Stage::Checking, Some((*args).clone()));
            return Effect::CheckChanged(self.ids.clone(), *args);
        }
        if let Some(known) = calls.get(self.serial) {
            known.ids.approval_id.clone_from(&self.ids.approval_id);
            if outcome.decision == Decision::Allow && begin.kind == Kind::Call {
                // Its twin was quicker. Two resumes are one call; two first comings are two.
                match (&known.rejection, known.has_run) {
                    (Some(no), _) => return self.done(rejection(no)),
                    (_, true) if begin.is_resumed => return self.done(has_run()),
                    (_, true) => return self.take_up(calls),
                    _ => (known.has_run, known.args) = (!begin.repeats, changed.clone()),
                }
            }
        } else if self.serial != 0 && !begin.is_resumed && outcome.decision == Decision::Allow {
            // A third twin: the second has taken the known call's place.
            return self.take_up(calls);
        }
        // The same approval waits again if it has turned out to need more people.
        let needs_more = !is_new && !outcome.approvers.is_empty();
        let may_wait = self.wait.is_none() || needs_more || is_new && !begin.asks_once;
        self.args = changed.filter(|_| outcome.decision == Decision::Allow);
        match outcome.decision == Decision::RequireApproval && asked.is_some() && may_wait {
            true => self.wait_for(outcome),
            false => self.done(outcome),
        }
    }

    /// Where a call repeats, only its question tells a resume from a first coming.
    fn was_paused(&self) -> bool {
        let begin = &self.call.begin;
        begin.kind == Kind::Call
            && begin.is_resumed
            && !(begin.repeats && self.ids.approval_id.is_empty())
    }

    fn wait_for(&mut self, asked: Outcome) -> Effect {
        self.stage = Stage::Waiting;
        self.wait.insert(Wait::new(asked)).look(0)
    }

    fn waited(&mut self, standing: Outcome) -> Effect {
        let (kind, timeout) = (self.call.begin.kind, self.call.begin.timeout);
        let asked = self.wait.as_ref().map_or(&standing, |wait| &wait.asked).clone();
        let (result, error) = match (standing.cause, kind) {
            (Cause::Pending, _) => (
                if kind == Kind::Wait { standing } else { asked },
                if timeout == Some(0) {
                    Refusal::ApprovalRequired
                } else {
                    Refusal::ApprovalTimeout
                },
            ),
            (Cause::HostNotFound, Kind::Wait) => {
                (expired("The approval is unknown"), Refusal::UnknownId)
            }
            (Cause::Expired | Cause::HostNotFound, Kind::Authorize) => {
                (asked, Refusal::ApprovalExpired)
            }
            (Cause::Expired | Cause::HostNotFound, Kind::Call | Kind::Open) => (
                expired(&["The approval has expired: ", &asked.reason].concat()),
                Refusal::ApprovalExpired,
            ),
            (Cause::Approved | Cause::Rejected, Kind::Authorize | Kind::Call) => {
                // A refusal is checked too, so that it is on the trail.
                self.refusal = (standing.cause == Cause::Rejected).then_some(standing);
                return self.check();
            }
            (Cause::Approved, Kind::Wait) if !self.call.begin.takes_args => {
                // Its caller may take a yes for leave to run the call.
                let approval = self.wait.as_ref().and_then(|wait| wait.approval.as_ref());
                let denial = approval.and_then(|approval| approval.denial_of_original());
                return self.done(denial.unwrap_or(standing));
            }
            _ => return self.done(standing),
        };
        self.end(result, Some(error))
    }

    fn done(&mut self, result: Outcome) -> Effect {
        let error = Refusal::of(&result);
        self.end(result, error)
    }

    fn end(&mut self, mut result: Outcome, error: Option<Refusal>) -> Effect {
        let is_wait = self.call.begin.kind == Kind::Wait;
        let id = if is_wait { &self.call.ids.approval_id } else { &self.ids.approval_id };
        if !id.is_empty() && (is_wait || result.cause == Cause::Rejected) {
            result.approval_id = Some(id.clone());
        }
        let approval = self.wait.take().and_then(|wait| wait.approval).filter(|_| is_wait);
        Effect::Done(
            Done { result, error, approval, ids: self.ids.clone(), args: self.args.take() }.into(),
        )
    }
}

fn rejection(no: &Resolution) -> Outcome {
    answered(false, no.reason())
}

fn has_run() -> Outcome {
    Outcome::denial(Cause::ApprovalUsed, "approval:used", "This call has already run")
}

fn goes_on() -> Outcome {
    Outcome::built_in(Decision::Allow, Cause::Other, "resumed", "It goes on after its own pause")
}
