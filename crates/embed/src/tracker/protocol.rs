//! What a [`ToolCallTracker`](super::ToolCallTracker) is told, and what it asks for.

use serde::Serialize;
use serde_json::Value;
use tollbar_core::{
    Approval, ApprovalState, CallIds, Cause, Decision, Millis, Outcome, Resolution,
};

/// What a loop is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// Checks, waits for a person if need be, and uses the approval.
    #[default]
    Authorize,
    /// Waits for the answer to the request's `approval_id`, and uses nothing.
    Wait,
    /// As `Authorize`, for a tool call that may come several times and runs once.
    Call,
    /// Opens a call's approval if it needs one, and uses none.
    Open,
    /// Takes a no. A request with no `args` stands for the question with its `tool` and `call_id`.
    Reject,
    /// The tool itself has paused, so the call's next coming is the rest of the same run.
    Suspend,
}

/// How a loop begins.
#[derive(Debug, Clone, Default)]
pub struct Begin {
    /// What it is for.
    pub kind: Kind,
    /// How long it waits for a person; without end if `None`.
    pub timeout: Option<Millis>,
    /// How long it rests between two looks at a host that does not hold its answer.
    pub poll_interval: Option<Millis>,
    /// The approvals are not in this process.
    pub has_host: bool,
    /// It may use [`Effect::Ask`].
    pub has_handler: bool,
    /// An approval that the host does not know is waited for like a pending one, as Vanzik does.
    pub outwaits_unknown: bool,
    /// A second question is not waited for.
    pub asks_once: bool,
    /// The caller runs [`Done::args`] in place of the call's own.
    pub takes_args: bool,
    /// For [`Kind::Suspend`], those that the call runs with, if it is not known under this id.
    pub changed_args: Option<Value>,
    /// The framework brings back a call that was paused.
    pub is_resumed: bool,
    /// What a person told the framework. It implies `is_resumed`.
    pub answer: Option<Resolution>,
    /// The call may come again before it runs, so being allowed does not finish it.
    pub repeats: bool,
    /// [`Done::ids`] of the call, if the framework has stored them.
    pub paused: Option<CallIds>,
    /// Keeps apart the calls of guards that share a tracker.
    pub owner: String,
    /// The request only inherits its agent, so a resumed call may keep an earlier one.
    pub inherits_agent: bool,
    /// The same, for its session.
    pub inherits_session: bool,
    /// Set if a person has paused the caller. A suspended call goes on with no check, and must not then.
    pub pause_denial: Option<Outcome>,
}

/// What the caller must do next. All but `Done` are answered with a [`Fact`].
#[derive(Debug)]
pub enum Effect {
    /// Check the request with these ids laid over it, and give [`Fact::Decided`].
    Check(CallIds),
    /// The same, with these arguments in place of the request's.
    CheckChanged(CallIds, Value),
    /// As `Check`, with no side effect.
    Evaluate(CallIds),
    /// Ask the host for the questions of the call with this key, and give [`Fact::Found`].
    Find(String),
    /// Give the [`Fact::Status`] of the approval. A host may hold it for so long while it is pending.
    Look(String, Millis),
    /// Answer the approval, and give [`Fact::Resolved`].
    Resolve(String, Resolution),
    /// Start the handler, and give [`Fact::Woken`] without waiting for it.
    Ask(Box<Approval>),
    /// Sleep for at most so long, and give [`Fact::Woken`].
    Sleep(Millis),
    /// The loop is over.
    Done(Box<Done>),
}

/// What came of an [`Effect`].
#[derive(Debug)]
pub enum Fact {
    /// The decision.
    Decided(Outcome),
    /// The ids of each session's last question.
    Found(Vec<CallIds>),
    /// Nothing if the host cannot be reached.
    Status(Option<Status>),
    /// The error says why the answer was not taken.
    Resolved(Result<(), String>),
    /// With the handler's answer, if it has given one.
    Woken(Option<Resolution>),
}

/// How an approval stands.
#[derive(Debug)]
pub struct Status {
    /// Its cause is `Pending`, `Approved`, `Rejected` or `Expired`; `HostNotFound` if there is no
    /// such approval; or `HostAuth`.
    pub(super) outcome: Outcome,
    /// Vanzik's server gives none, and holds no answer.
    pub(super) approval: Option<Box<Approval>>,
}

impl Status {
    /// That of an approval that the ledger does not have.
    pub fn unknown() -> Self {
        Self { outcome: Outcome::denial(Cause::HostNotFound, "", ""), approval: None }
    }
}

impl From<Approval> for Status {
    fn from(approval: Approval) -> Self {
        let outcome = match &approval.resolution {
            _ if approval.state == ApprovalState::Expired => expired("The approval has expired"),
            Some(answer) => answered(answer.approved, approval.answer_in_words()),
            None => {
                let mut outcome = pending(&approval.reason);
                outcome.matched_rule.clone_from(&approval.matched_rule);
                outcome
            }
        };
        Self { outcome, approval: Some(approval.into()) }
    }
}

/// How a loop ended.
#[derive(Debug)]
pub struct Done {
    /// The decision. For [`Kind::Wait`], how the approval stands.
    pub result: Outcome,
    /// Why the action may not run.
    pub error: Option<Refusal>,
    /// For [`Kind::Wait`], the approval as it was last seen.
    pub approval: Option<Box<Approval>>,
    /// What the call is checked under.
    pub ids: CallIds,
    /// The arguments that must run, if a reviewer has changed them.
    pub args: Option<Value>,
}

/// Why an action may not run. Each is an error's code in the bindings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// By the policy, a limit or a failure.
    Denied,
    /// By a person.
    ApprovalDenied,
    /// It needs an approval, which was not waited for.
    ApprovalRequired,
    /// Nobody answered in time. The approval is still pending.
    ApprovalTimeout,
    /// The approval lapsed.
    ApprovalExpired,
    /// There is no such approval.
    UnknownId,
    /// The host refused the key.
    Auth,
}

impl Refusal {
    pub(super) fn of(outcome: &Outcome) -> Option<Self> {
        Some(match (outcome.decision, outcome.cause) {
            (Decision::Allow, _) => return None,
            (Decision::RequireApproval, _) => Self::ApprovalRequired,
            (_, Cause::Rejected) => Self::ApprovalDenied,
            (_, Cause::Expired) => Self::ApprovalExpired,
            (_, Cause::HostAuth) => Self::Auth,
            _ => Self::Denied,
        })
    }
}

/// What a model is told in place of the result of a call that did not run.
pub fn for_model(refusal: &Outcome) -> String {
    let why = match refusal.decision {
        Decision::RequireApproval => "it needs a person's approval, and has none yet",
        _ => "Tollbar denied it",
    };
    ["This call did not run: ", why, ". ", &refusal.reason].concat()
}

pub(super) fn answered(approved: bool, reason: String) -> Outcome {
    match approved {
        true => Outcome::built_in(Decision::Allow, Cause::Approved, "approved", reason),
        false => Outcome::denial(Cause::Rejected, "approved", reason),
    }
}

pub(super) fn pending(reason: &str) -> Outcome {
    Outcome::built_in(Decision::RequireApproval, Cause::Pending, "pending", reason)
}

pub(super) fn expired(reason: &str) -> Outcome {
    Outcome::denial(Cause::Expired, "approval:expired", reason)
}

pub(super) fn unchanged(cause: &str) -> Outcome {
    let reason = ["The changed arguments were not taken: ", cause].concat();
    Outcome::denial(Cause::Changed, "approval:changed", reason)
}

pub(super) fn failed(cause: &str) -> Outcome {
    Outcome::denial(Cause::Failure, "engine:failure", ["The guard failed: ", cause].concat())
}
