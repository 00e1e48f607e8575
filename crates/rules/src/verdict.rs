//! What the policy says of a request, and why.

use serde::{Deserialize, Serialize};
use tollbar_plan::Effect;

use crate::approvers::Approvers;
use crate::cause::Cause;
use crate::demands::Demands;
use crate::outcome::{Decision, Outcome};
use crate::policy::effects::EffectRule;
use crate::policy::{Policy, Rule};

/// What decided one step, or a whole request.
#[derive(Debug, Clone)]
pub(crate) enum Ruling<'p> {
    Rule(&'p Rule),
    Effect(&'p EffectRule),
    NoRule,
    /// Nothing decides, and there is more to say than that: its answer, and what would pass.
    Otherwise(Box<Outcome>, &'static str),
    /// Anything else, such as a limit, a person, or input that cannot be judged.
    Other(Box<Outcome>),
}

impl From<Outcome> for Ruling<'_> {
    fn from(outcome: Outcome) -> Self {
        Self::Other(Box::new(outcome))
    }
}

impl Ruling<'_> {
    /// Also in observe mode.
    #[inline]
    pub(crate) fn decision(&self) -> Decision {
        match self {
            Self::Rule(rule) => rule.decision,
            Self::Effect(rule) => rule.decision,
            Self::NoRule => Decision::Deny,
            Self::Otherwise(outcome, _) | Self::Other(outcome) => {
                outcome.observed.unwrap_or(outcome.decision)
            }
        }
    }

    /// Orders rulings by severity. Of two equals, one with a rule says more than one without.
    pub(crate) fn weight(&self) -> (Decision, bool) {
        (self.decision(), !matches!(self, Self::NoRule | Self::Otherwise(..)))
    }

    pub(crate) fn matched_rule(&self) -> &str {
        match self {
            Self::Rule(rule) => &rule.name,
            Self::Effect(rule) => rule.matched_rule(),
            Self::NoRule => "",
            Self::Otherwise(outcome, _) | Self::Other(outcome) => &outcome.matched_rule,
        }
    }

    pub(crate) fn line(&self) -> Option<u32> {
        match self {
            Self::Rule(rule) => Some(rule.at.line),
            Self::Effect(rule) => Some(rule.line),
            _ => None,
        }
    }

    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::Rule(rule) => rule.reason(),
            Self::Effect(rule) => rule.reason(),
            Self::NoRule => "No rule allows this",
            Self::Otherwise(outcome, _) | Self::Other(outcome) => &outcome.reason,
        }
    }
}

/// A decision that still borrows from its policy, so that reaching it allocates nothing.
#[derive(Debug, Clone)]
pub struct Verdict<'p> {
    pub(crate) ruling: Ruling<'p>,
    /// The step that decided, where that is not the whole request.
    pub(crate) part: Option<String>,
    pub(crate) demands: Option<Box<Demands>>,
    pub(crate) observes: bool,
    pub(crate) is_plain_call: bool,
    /// Empty unless it was reached for a record.
    pub(crate) steps: Vec<StepEffects>,
    /// Those of all the rules that ask.
    pub(crate) approvers: Vec<Approvers>,
}

/// One command of a request, with what it does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StepEffects {
    /// The start of the command.
    pub text: String,
    /// Empty if Tollbar does not know them.
    pub effects: Vec<Effect>,
}

/// A [`Verdict`] that owns its data, so that it can leave the thread or the wasm.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assessment {
    /// What the rules alone decide, whatever the mode.
    pub outcome: Outcome,
    /// The policy is in observe mode.
    pub observes: bool,
    /// It is a tool call in which no rule saw a file or command.
    #[serde(default)]
    pub is_plain_call: bool,
    /// The limits that are still to be applied.
    pub demands: Demands,
    /// The effects of its commands, for the record.
    pub steps: Vec<StepEffects>,
}

impl From<Outcome> for Assessment {
    /// A decision that stands as it is, even in observe mode.
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            observes: false,
            is_plain_call: false,
            demands: Demands::default(),
            steps: Vec::new(),
        }
    }
}

impl Policy {
    /// The answer to a request that could not be read.
    #[doc(hidden)]
    pub fn invalid_request(&self, problem: &str) -> Verdict<'static> {
        let ruling = Outcome::invalid_request(problem).into();
        Verdict {
            ruling,
            part: None,
            demands: None,
            approvers: Vec::new(),
            observes: self.observes,
            is_plain_call: false,
            steps: Vec::new(),
        }
    }
}

impl Verdict<'_> {
    /// The answer: in observe mode always [`Decision::Allow`].
    #[inline]
    pub fn decision(&self) -> Decision {
        if self.observes { Decision::Allow } else { self.real_decision() }
    }

    /// In observe mode, what would have been decided.
    pub fn observed(&self) -> Option<Decision> {
        self.observes.then(|| self.real_decision())
    }

    /// What is decided, or in observe mode would have been.
    #[doc(hidden)]
    #[inline]
    pub fn real_decision(&self) -> Decision {
        self.ruling.decision()
    }

    /// What kind of thing decided.
    pub fn cause(&self) -> Cause {
        match &self.ruling {
            Ruling::Rule(_) => Cause::Rule,
            Ruling::NoRule => Cause::NoRule,
            Ruling::Effect(_) => Cause::Effect,
            Ruling::Otherwise(outcome, _) | Ruling::Other(outcome) => outcome.cause,
        }
    }

    /// The rule that decided; empty on a default deny.
    pub fn matched_rule(&self) -> &str {
        self.ruling.matched_rule()
    }

    /// Why, naming the part of a shell line that decided.
    pub fn reason(&self) -> String {
        let mut reason = match &self.part {
            Some(part) => [self.ruling.reason(), ": `", part, "`"].concat(),
            None => self.ruling.reason().into(),
        };
        let hint = match &self.ruling {
            Ruling::Effect(rule) => rule.hint,
            Ruling::Otherwise(_, hint) => hint,
            _ => "",
        };
        if !hint.is_empty() {
            reason.extend([". ", hint, "."]);
        }
        if !self.approvers.is_empty() {
            let needed = Approvers::missing_in_words(&self.approvers);
            reason = [reason.trim_end_matches('.'), ". It needs ", &needed].concat();
        }
        reason
    }

    /// The decision as owned text.
    pub fn outcome(&self) -> Outcome {
        self.real_outcome().in_mode(self.observes)
    }

    fn real_outcome(&self) -> Outcome {
        let (rule, reason) = (self.matched_rule().into(), self.reason());
        let mut outcome = Outcome::with_cause(self.real_decision(), self.cause(), rule, reason);
        outcome.approvers.clone_from(&self.approvers);
        if let Ruling::Other(booked) = &self.ruling {
            if self.approvers.is_empty() {
                outcome.approvers.clone_from(&booked.approvers);
            }
            outcome.args.clone_from(&booked.args);
            (outcome.id, outcome.approval_id) = (booked.id.clone(), booked.approval_id.clone());
        }
        outcome
    }

    /// The verdict as owned data.
    #[doc(hidden)]
    pub fn assessment(&self) -> Assessment {
        let demands = self.demands.as_deref().cloned().unwrap_or_default();
        Assessment {
            outcome: self.real_outcome(),
            observes: self.observes,
            is_plain_call: self.is_plain_call,
            demands,
            steps: self.steps.clone(),
        }
    }

    /// Whether the request has a step in a scope with limits or conditions.
    #[doc(hidden)]
    #[inline]
    pub fn needs_ledger(&self) -> bool {
        self.demands.is_some()
    }

    /// Gives up the limits that are still to be applied, so that it asks nothing of a ledger.
    #[doc(hidden)]
    pub fn take_demands(&mut self) -> Demands {
        self.demands.take().map(|demands| *demands).unwrap_or_default()
    }

    /// With `outcome` in the place of what the rules said.
    #[doc(hidden)]
    pub fn replaced_by(self, outcome: Outcome) -> Self {
        // A rule's own answer keeps its stock number.
        let is_same = matches!(outcome.cause, Cause::Rule | Cause::Effect | Cause::NoRule)
            && outcome.id.is_none()
            && outcome.approval_id.is_none();
        let observes = self.observes && outcome.cause != Cause::Paused;
        if is_same {
            self
        } else {
            Self { ruling: outcome.into(), part: None, observes, approvers: Vec::new(), ..self }
        }
    }

    /// A small number that all verdicts of one policy with the same [`Outcome`] may share, so that
    /// a binding need not copy the same text again. `None` if the text depends on the request.
    #[doc(hidden)]
    #[inline]
    pub fn stock_number(&self) -> Option<u32> {
        match (&self.ruling, &self.part) {
            _ if !self.approvers.is_empty() => None,
            (Ruling::NoRule, None) => Some(0),
            (
                Ruling::Rule(Rule { number, .. }) | Ruling::Effect(EffectRule { number, .. }),
                None,
            ) => number.checked_add(1),
            _ => None,
        }
    }
}
