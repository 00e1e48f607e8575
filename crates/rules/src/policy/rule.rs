//! Rules in the form that is matched.

use std::sync::OnceLock;

use tollbar_text::diagnostic::Position;

use super::rule_set::RuleSet;
use crate::approvers::Approvers;
use crate::duration::Millis;
use crate::matching::argument::ArgumentTest;
use crate::matching::glob::Glob;
use crate::outcome::Decision;

/// A listed rule. What it matches is in its [`Clause`](super::clause::Clause)s.
#[derive(Debug)]
pub(crate) struct Rule {
    /// Unique in the policy.
    pub(crate) number: u32,
    pub(crate) decision: Decision,
    /// Its `matched_rule`.
    pub(crate) name: String,
    /// Its `message`, or else made on first use.
    pub(crate) reason: OnceLock<String>,
    pub(crate) conditions: Vec<Condition>,
    /// The tests of its `context` and `when`.
    pub(crate) when: Vec<ArgumentTest>,
    /// Its pattern spells out a run-time word such as `$CC`, so it may allow a command that has one.
    pub(crate) names_expansion: bool,
    pub(crate) at: Position,
    pub(crate) has_effect: bool,
    /// Compiled as allow rules.
    pub(crate) unless: Option<Box<RuleSet>>,
    pub(crate) terms: Option<Box<ApprovalTerms>>,
}

/// What an approval rule demands. It holds wherever the rule hits, even if another one hits first.
#[derive(Debug)]
pub(crate) struct ApprovalTerms {
    pub(crate) approvers: Option<Approvers>,
    pub(crate) timeout: Option<Millis>,
}

impl Rule {
    /// Whether hitting a subject is not yet enough.
    pub(crate) fn is_conditional(&self) -> bool {
        !self.conditions.is_empty()
            || !self.when.is_empty()
            || self.has_effect
            || self.unless.is_some()
    }

    /// What stands for it in `matched_rule`, such as its pattern.
    pub(crate) fn label(&self) -> &str {
        self.name.splitn(3, ':').nth(2).unwrap_or_default()
    }

    pub(crate) fn reason(&self) -> &str {
        self.reason.get_or_init(|| {
            let verb = match self.decision {
                Decision::Allow => "Allowed",
                Decision::RequireApproval => "Approval is required",
                Decision::Deny => "Denied",
            };
            format!("{verb} by the rule on line {}", self.at.line)
        })
    }
}

/// What a rule asks of the past.
#[derive(Debug)]
pub(crate) enum Condition {
    Prior(Prior),
    /// The session has the mark of this name.
    Marked(String),
}

/// Something that must have been allowed within `window`.
#[derive(Debug, Clone)]
pub(crate) struct Prior {
    /// Its pattern, with its `per` and `same` if it has them. History is kept under this.
    pub(crate) name: String,
    pub(crate) glob: Glob,
    pub(crate) window: Millis,
    /// Set if it has one of `scope`, `per` and `same`. Every agent's calls there are then watched.
    pub(crate) scope: Option<String>,
    pub(crate) is_per_session: bool,
    /// Paths into the request.
    pub(crate) same: Vec<String>,
}
