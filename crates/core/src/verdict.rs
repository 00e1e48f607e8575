//! What the policy says of a request, and why.

use serde::{Deserialize, Serialize};

use crate::ledger::Needs;
use crate::policy::{Policy, Rule};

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
            .ok_or("write ALLOW, DENY or REQUIRE_APPROVAL")
    }
}

/// A decision in the form that callers keep and send.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub decision: Decision,
    /// Why, for a person or a model. The wording may change.
    pub reason: String,
    /// The rule that decided; empty on a default deny.
    #[serde(default)]
    pub matched_rule: String,
    /// In observe mode, what would have been decided; `decision` is then always `ALLOW`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub observed: Option<Decision>,
    /// The approval that the action waits for, or that decided it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<String>,
    /// Names the call's audit record, and its booking for `settle`, if it has either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

impl Outcome {
    /// With no id, and no approval.
    pub fn new(decision: Decision, matched_rule: String, reason: String) -> Self {
        Self { decision, reason, matched_rule, observed: None, approval_id: None, id: None }
    }

    /// The denial of a call that something around the engine kept from being decided or recorded.
    /// `label` is what follows `deny:` in `matched_rule`.
    #[doc(hidden)]
    pub fn failure(label: &str, reason: String) -> Self {
        Self::new(Decision::Deny, ["deny:", label].concat(), reason)
    }
}

/// What decided.
#[derive(Debug, Clone)]
pub(crate) enum Cause<'p> {
    Rule(&'p Rule),
    NoRule,
    Builtin(Box<Builtin>),
}

/// A decision that no listed rule made: a limit, or input that cannot be judged.
#[derive(Debug, Clone)]
pub(crate) struct Builtin {
    decision: Decision,
    matched_rule: String,
    reason: String,
}

impl Builtin {
    pub(crate) fn cause(decision: Decision, label: &str, reason: String) -> Cause<'static> {
        let matched_rule = [decision.keyword(), label].join(":");
        Cause::Builtin(Box::new(Self { decision, matched_rule, reason }))
    }

    pub(crate) fn deny(label: &str, reason: String) -> Cause<'static> {
        Self::cause(Decision::Deny, label, reason)
    }

    /// The default deny, with more to say.
    pub(crate) fn no_rule(reason: String) -> Cause<'static> {
        Cause::Builtin(Box::new(Self {
            decision: Decision::Deny,
            matched_rule: String::new(),
            reason,
        }))
    }

    pub(crate) fn ask(label: &str, reason: String) -> Cause<'static> {
        Self::cause(Decision::RequireApproval, label, reason)
    }
}

impl Cause<'_> {
    pub(crate) fn invalid_request(problem: &str) -> Cause<'static> {
        Builtin::deny("request:invalid", format!("The request is invalid: {problem}"))
    }

    pub(crate) fn decision(&self) -> Decision {
        match self {
            Self::Rule(rule) => rule.decision,
            Self::NoRule => Decision::Deny,
            Self::Builtin(builtin) => builtin.decision,
        }
    }

    /// Orders causes by severity. Of two denials, one with a rule says more than one without.
    pub(crate) fn weight(&self) -> (Decision, bool) {
        (self.decision(), !matches!(self, Self::NoRule))
    }

    pub(crate) fn matched_rule(&self) -> &str {
        match self {
            Self::Rule(rule) => &rule.name,
            Self::NoRule => "",
            Self::Builtin(builtin) => &builtin.matched_rule,
        }
    }

    pub(crate) fn line(&self) -> Option<u32> {
        match self {
            Self::Rule(rule) => Some(rule.at.line),
            _ => None,
        }
    }

    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::Rule(rule) => rule.reason(),
            Self::NoRule => "No rule allows this",
            Self::Builtin(builtin) => &builtin.reason,
        }
    }
}

/// A decision that still borrows from its policy, so that reaching it allocates nothing.
#[derive(Debug, Clone)]
pub struct Verdict<'p> {
    pub(crate) cause: Cause<'p>,
    /// The part that decided, where that is not the whole request.
    pub(crate) part: Option<String>,
    pub(crate) needs: Option<Box<Needs<'p>>>,
    pub(crate) observes: bool,
    /// What a ledger made of it, where that differs.
    pub(crate) checked: Option<Box<Outcome>>,
}

impl Policy {
    /// The answer to a request that could not be read.
    #[doc(hidden)]
    pub fn invalid_request(&self, problem: &str) -> Verdict<'static> {
        Verdict::new(Cause::invalid_request(problem), self)
    }
}

impl<'p> Verdict<'p> {
    pub(crate) fn new(cause: Cause<'p>, policy: &Policy) -> Self {
        Self { cause, part: None, needs: None, observes: policy.observes, checked: None }
    }

    /// Whether the rules allow it, also outside observe mode.
    #[doc(hidden)]
    pub fn is_allowed_by_rules(&self) -> bool {
        self.cause.decision() == Decision::Allow
    }

    /// Whether the rules deny it, also in observe mode.
    #[doc(hidden)]
    pub fn is_denied_by_rules(&self) -> bool {
        self.cause.decision() == Decision::Deny
    }

    /// The same, asking nothing of a ledger.
    #[doc(hidden)]
    pub fn without_limits(self) -> Self {
        Self { needs: None, ..self }
    }

    /// Another decision in its place, which asks nothing of a ledger. `label` is what follows the
    /// decision in `matched_rule`.
    #[doc(hidden)]
    pub fn overruled(self, decision: Decision, label: &str, reason: String) -> Self {
        Self { cause: Builtin::cause(decision, label, reason), part: None, needs: None, ..self }
    }

    /// Puts what a ledger decided in place of what the rules said.
    pub(crate) fn conclude(mut self, outcome: Outcome) -> Self {
        let is_same = outcome.matched_rule == self.matched_rule()
            && outcome.id.is_none()
            && outcome.approval_id.is_none();
        self.checked = (!is_same).then(|| Box::new(outcome));
        self
    }

    fn real_decision(&self) -> Decision {
        match &self.checked {
            Some(outcome) => outcome.observed.unwrap_or(outcome.decision),
            None => self.cause.decision(),
        }
    }

    /// The answer: in observe mode always [`Decision::Allow`].
    pub fn decision(&self) -> Decision {
        if self.observes { Decision::Allow } else { self.real_decision() }
    }

    /// In observe mode, what would have been decided.
    pub fn observed(&self) -> Option<Decision> {
        self.observes.then(|| self.real_decision())
    }

    /// The rule that decided; empty on a default deny.
    pub fn matched_rule(&self) -> &str {
        self.checked.as_ref().map_or(self.cause.matched_rule(), |outcome| &outcome.matched_rule)
    }

    /// Why, naming the part of a shell line that decided.
    pub fn reason(&self) -> String {
        let reason = self.cause.reason();
        match (&self.checked, &self.part) {
            (Some(outcome), _) => outcome.reason.clone(),
            (None, Some(part)) => [reason, ": `", part, "`"].concat(),
            (None, None) => reason.into(),
        }
    }

    /// A small number that all verdicts of one policy with the same [`Outcome`] may share, so that
    /// a binding need not copy the same text again. `None` if the text depends on the request.
    #[doc(hidden)]
    pub fn stock_number(&self) -> Option<u32> {
        match (&self.cause, &self.part, &self.checked) {
            (Cause::NoRule, None, None) => Some(0),
            (Cause::Rule(rule), None, None) => rule.number.checked_add(1),
            _ => None,
        }
    }

    /// The decision as owned text.
    pub fn outcome(&self) -> Outcome {
        if let Some(outcome) = &self.checked {
            return (**outcome).clone();
        }
        Outcome {
            decision: self.decision(),
            reason: self.reason(),
            matched_rule: self.matched_rule().into(),
            observed: self.observed(),
            approval_id: None,
            id: None,
        }
    }
}
