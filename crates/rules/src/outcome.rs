//! A decision, with its reason, as owned data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::approvers::Approvers;
use crate::cause::Cause;

/// The three answers, from the mildest to the most severe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Decision {
    /// The action may run.
    Allow,
    /// The action may run once a person agrees.
    RequireApproval,
    /// The action must not run.
    Deny,
}

impl Decision {
    /// The policy's word for it, which also opens `matched_rule`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::RequireApproval => "require_approval",
            Self::Deny => "deny",
        }
    }
}

impl std::str::FromStr for Decision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Allow, Self::Deny, Self::RequireApproval].into_iter();
        all.find(|it| it.keyword().eq_ignore_ascii_case(text))
            .or(text.eq_ignore_ascii_case("ask").then_some(Self::RequireApproval))
            .ok_or("write ALLOW, DENY or REQUIRE_APPROVAL")
    }
}

/// A decision in the form that callers keep and send.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Received")]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub decision: Decision,
    /// Why, for a person or a model. The wording may change.
    pub reason: String,
    /// The rule that decided; empty on a default deny.
    pub matched_rule: String,
    /// What kind of thing decided.
    pub cause: Cause,
    /// In observe mode, what would have been decided; `decision` is then always `ALLOW`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<Decision>,
    /// The approval that the action waits for, or that decided it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<String>,
    /// Names the call's audit record, and its booking for `settle`, if it has either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// If it asks, who must approve. Empty if any one answer will do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approvers: Vec<Approvers>,
    /// With [`Cause::Changed`], the arguments that were approved, not masked. A check of these with
    /// the same `approval_id` uses the approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<Box<Value>>,
}

/// An older server sends no `cause`.
#[derive(Deserialize)]
struct Received {
    decision: Decision,
    reason: String,
    #[serde(default)]
    matched_rule: String,
    cause: Option<Cause>,
    observed: Option<Decision>,
    approval_id: Option<String>,
    id: Option<String>,
    #[serde(default)]
    approvers: Vec<Approvers>,
    args: Option<Box<Value>>,
}

#[doc(hidden)]
impl From<Received> for Outcome {
    fn from(received: Received) -> Self {
        let Received {
            decision,
            reason,
            matched_rule,
            cause,
            observed,
            approval_id,
            id,
            approvers,
            args,
        } = received;
        let cause = cause.unwrap_or_else(|| Cause::of_matched_rule(&matched_rule));
        Self { decision, reason, matched_rule, cause, observed, approval_id, id, approvers, args }
    }
}

impl Outcome {
    /// With no id and no approval, and with the cause that `matched_rule` suggests.
    pub fn new(decision: Decision, matched_rule: String, reason: String) -> Self {
        Self::with_cause(decision, Cause::of_matched_rule(&matched_rule), matched_rule, reason)
    }

    pub(crate) fn with_cause(
        decision: Decision,
        cause: Cause,
        matched_rule: String,
        reason: String,
    ) -> Self {
        Self {
            decision,
            reason,
            matched_rule,
            cause,
            observed: None,
            approval_id: None,
            id: None,
            approvers: Vec::new(),
            args: None,
        }
    }

    /// A decision that no listed rule made. `label` is what follows the decision in `matched_rule`.
    #[doc(hidden)]
    pub fn built_in(
        decision: Decision,
        cause: Cause,
        label: &str,
        reason: impl Into<String>,
    ) -> Self {
        Self::with_cause(decision, cause, [decision.keyword(), label].join(":"), reason.into())
    }

    /// As [`Outcome::built_in`], for a denial.
    #[doc(hidden)]
    pub fn denial(cause: Cause, label: &str, reason: impl Into<String>) -> Self {
        Self::built_in(Decision::Deny, cause, label, reason)
    }

    /// The denial of a request that has this `problem`.
    #[doc(hidden)]
    pub fn invalid_request(problem: &str) -> Self {
        let reason = format!("The request is invalid: {problem}");
        Self::denial(Cause::InvalidRequest, "request:invalid", reason)
    }

    /// As the caller is to get it: if the policy only `observes`, all that is not paused is allowed.
    #[doc(hidden)]
    pub fn in_mode(self, observes: bool) -> Self {
        match observes && self.cause != Cause::Paused {
            true => Self { decision: Decision::Allow, observed: Some(self.decision), ..self },
            false => self,
        }
    }
}
