//! A question to a person, and its life: pending, then approved, denied or expired, then used.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tollbar_rules::duration::Millis;
use tollbar_rules::{Approvers, Cause, Outcome};

/// Where an [`Approval`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApprovalState {
    /// Nobody has answered, or not yet enough people.
    Pending,
    /// The action may run once.
    Approved,
    /// A person refused it.
    Denied,
    /// It was not answered, or not used, in time.
    Expired,
    /// The action was allowed by it.
    Used,
}

impl ApprovalState {
    /// What it is stored and shown as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Denied => "denied",
            Self::Expired => "expired",
            Self::Used => "used",
        }
    }

    /// Whether it may still allow its action.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Approved)
    }
}

/// One action that a person was asked about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approval {
    /// `ap_` and 32 hex digits.
    pub id: String,
    /// Where it stands.
    pub state: ApprovalState,
    /// Names the exact action.
    pub digest: String,
    /// Who asked.
    pub agent_id: String,
    /// The request, with its secrets masked, and with a reviewer's arguments if they were changed.
    pub request: Value,
    /// The rule that asked.
    pub matched_rule: String,
    /// Why it asked.
    pub reason: String,
    /// When it was opened.
    pub created_at: Millis,
    /// When it lapses, if it is still pending or unused.
    pub expires_at: Millis,
    /// The answer that settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// Who must approve. Empty if any one answer will do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approvers: Vec<Approvers>,
    /// Those of its `approvers` who have approved this revision, each once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approved_by: Vec<Resolution>,
    /// The agent's own arguments, masked, if a reviewer has changed them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original_args: Option<Value>,
    /// How often the arguments have been changed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub revision: u32,
    /// Stands for `context.user.id`, which `request` may have masked.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) requester: String,
    /// Names the changed action, once its caller has been told of it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) changed_digest: String,
    /// The changed arguments while it is open, if the reviewer wrote something that is masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) whole_args: Option<Value>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// A person's answer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resolution {
    /// Whether the action may run.
    pub approved: bool,
    /// Who answered.
    pub by: String,
    /// Why.
    pub comment: String,
    /// When. The ledger sets it.
    pub at: Millis,
    /// The groups of whoever answered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    /// With a yes, all of the call's arguments as they are to run. A ledger gives them back masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Value>,
    /// The [`Approval::revision`] that the person saw. If it has another by now, a yes is refused.
    /// With neither this nor `args`, a yes is to the agent's own arguments, which are revision 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    /// `by` is only a label, so a yes does not count where a rule has `approvers`.
    #[serde(rename = "unverified", skip_serializing_if = "std::ops::Not::not")]
    pub is_unverified: bool,
}

impl Resolution {
    pub(crate) fn counts_for(&self, demand: &Approvers) -> bool {
        !self.is_unverified
            && !self.by.trim().is_empty()
            && (demand.group.is_empty() || self.groups.contains(&demand.group))
    }

    /// What the agent is told.
    pub fn reason(&self) -> String {
        let verb = if self.approved { "Approved" } else { "Denied" };
        let by = if self.by.is_empty() { "a person" } else { &self.by };
        let colon = if self.comment.is_empty() { "" } else { ": " };
        [verb, " by ", by, colon, &self.comment].concat()
    }
}

/// Why an answer was not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResolveError {
    /// There is no such approval, or no longer.
    UnknownId,
    /// It lapsed first.
    Expired,
    /// It has another answer.
    AlreadyResolved,
    /// The name or comment is too long.
    TooLong,
    /// The person made the request.
    OwnRequest,
    /// The person is not among those whom the rule needs, or is not known to be.
    NotAnApprover,
    /// The arguments have been changed since the person saw them.
    Changed,
    /// The policy denies the call with the answer's arguments.
    ChangeDenied,
    /// The answer's arguments do not fit the call.
    InvalidArgs,
    /// They hold a masked value that stands for nothing in the call.
    MaskedArgs,
    /// They or the call's own hold a number that would be rounded on its way to the agent.
    RoundedArgs,
}

impl ResolveError {
    /// A stable name.
    pub fn code(self) -> &'static str {
        match self {
            Self::UnknownId => "unknown_id",
            Self::Expired => "approval_expired",
            Self::AlreadyResolved => "already_resolved",
            Self::TooLong | Self::InvalidArgs | Self::MaskedArgs | Self::RoundedArgs => {
                "invalid_argument"
            }
            Self::OwnRequest | Self::NotAnApprover => "not_an_approver",
            Self::Changed => "approval_changed",
            Self::ChangeDenied => "change_denied",
        }
    }
}

impl fmt::Display for ResolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownId => "there is no approval with that id",
            Self::Expired => "the approval has expired",
            Self::AlreadyResolved => "the approval already has the other answer, which is final",
            Self::TooLong => "a name may have 1,024 bytes, and a comment 16 KiB",
            Self::OwnRequest => "whoever `context.user.id` names cannot approve the request, and nobody can if it is neither text nor a number",
            Self::NotAnApprover => "the rule has `approvers`, and this answer is not from one of them",
            Self::Changed => "the arguments have been changed since; look again, and name the `revision`",
            Self::ChangeDenied => "the policy denies the call with these arguments",
            Self::InvalidArgs => "`args` must be all of a call's arguments, in their form, and at most 1 MiB and 64 levels deep",
            Self::MaskedArgs => "a masked value in `args` must stay as and where it is, or be replaced whole",
            Self::RoundedArgs => "a number has more digits than changed arguments can keep",
        })
    }
}

impl std::error::Error for ResolveError {}

impl Approval {
    /// Its state at `now`.
    pub fn state_at(&self, now: Millis) -> ApprovalState {
        let has_lapsed = self.state.is_open() && now >= self.expires_at;
        if has_lapsed { ApprovalState::Expired } else { self.state }
    }

    /// As it stands at `now`.
    pub fn at(self, now: Millis) -> Self {
        Self { state: self.state_at(now), ..self }
    }

    /// What the agent is told of the answer, with all who approved and their comments.
    #[doc(hidden)]
    pub fn answer_in_words(&self) -> String {
        let mut answer = self.resolution.clone().unwrap_or_default();
        if answer.approved && !self.approved_by.is_empty() {
            let names: Vec<_> = self.approved_by.iter().map(|it| it.by.as_str()).collect();
            answer.by = names.join(", ");
            let comments = self.approved_by.iter().map(|it| it.comment.as_str());
            let mut comments: Vec<_> =
                comments.filter(|it| !it.is_empty() && *it != answer.comment).collect();
            comments.extend(Some(&*answer.comment).filter(|it| !it.is_empty()));
            answer.comment = comments.join("; ");
        }
        answer.reason()
    }

    /// If it was approved with other arguments, the denial of the call with its own.
    #[doc(hidden)]
    pub fn denial_of_original(&self) -> Option<Outcome> {
        self.original_args.as_ref().and(self.resolution.as_ref()).filter(|it| it.approved)?;
        let why = "A reviewer changed the arguments, so the call does not run with its own. Only a caller that takes changed arguments can run the new ones. ";
        let reason = [why, &self.answer_in_words()].concat();
        Some(Outcome::denial(Cause::Changed, "approval:changed", reason))
    }

    /// As it stands at `now`, without what only its ledger may see.
    #[doc(hidden)]
    pub fn shown_at(mut self, now: Millis) -> Self {
        (self.requester, self.changed_digest, self.whole_args) = Default::default();
        self.at(now)
    }

    /// Makes `approvers` its demands, and tells whether those who have approved meet them.
    #[doc(hidden)]
    pub fn meets(&mut self, approvers: Vec<Approvers>) -> bool {
        self.approvers = approvers;
        for demand in &mut self.approvers {
            let counted = self.approved_by.iter().filter(|it| it.counts_for(demand)).count();
            demand.missing = demand.count.saturating_sub(counted as u32);
        }
        self.approvers.iter().all(|demand| demand.missing == 0)
    }
}
