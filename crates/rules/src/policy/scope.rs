//! Everything that governs one scope for one agent.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tollbar_plan::scope::{
    BROWSER, COST, DATA, FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL, UNMAPPED,
};
use tollbar_plan::{Money, Request};

use super::clause::Subject;
use super::counted::Counted;
use super::document::Otherwise;
use super::rule::{Prior, Rule};
use super::rule_set::RuleSet;
use crate::duration::Millis;
use crate::outcome::Decision;

/// What is done to a file.
pub(crate) const USUAL_ACTIONS: [&str; 3] = ["read", "write", "delete"];

#[derive(Debug)]
pub(crate) struct Scope {
    pub(crate) name: String,
    pub(crate) rules: RuleSet,
    /// The base scope whose deny and approval rules an override keeps. Shared, never copied.
    pub(crate) inherited: Option<Arc<Scope>>,
    pub(crate) rate_limit: Option<RateLimit>,
    pub(crate) limits: Option<Limits>,
    pub(crate) otherwise: Option<Otherwise>,
    /// The history of this scope that rules ask about: each pattern once, with its longest window.
    pub(crate) own_watched: Vec<Prior>,
    /// One of its rules, or of those that it inherits, asks about the past.
    pub(crate) has_conditions: bool,
    /// Its marking rules and quotas, after those that it inherits.
    pub(crate) counted: Vec<Arc<Counted>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RateLimit {
    /// `None` is no limit.
    pub(crate) max_requests: Option<u64>,
    pub(crate) window: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) max_per_action: Option<Money>,
    pub(crate) max_per_session: Option<Money>,
    pub(crate) alert_threshold: Option<Money>,
    /// With its window.
    pub(crate) max_per_agent: Option<(Money, Millis)>,
    /// An agent's requests that name no session make up one.
    pub(crate) has_default_session: bool,
}

impl Scope {
    /// The most severe rule that hits; among equals, an inherited one, then the first in the file.
    pub(crate) fn first_hit(
        &self,
        subject: &Subject<'_>,
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        self.first_hit_in(None, subject, applies)
    }

    /// See [`RuleSet::first_hit_in`].
    pub(crate) fn first_hit_in(
        &self,
        request: Option<&Request<'_>>,
        subject: &Subject<'_>,
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        let own = self.rules.first_hit_in(request, subject, &applies);
        let Some(base) = &self.inherited else { return own };
        let inherited = base.rules.first_hit_in(request, subject, &applies).filter(|rule| {
            rule.decision != Decision::Allow && own.is_none_or(|own| rule.decision >= own.decision)
        });
        inherited.or(own)
    }

    /// See [`RuleSet::may_read_arguments`].
    pub(crate) fn may_read_arguments(&self, program: &str) -> bool {
        self.rules.may_read_arguments(program)
            || self.inherited.as_ref().is_some_and(|base| base.rules.may_read_arguments(program))
            || self.counted.iter().any(|counted| counted.rules.may_read_arguments(program))
    }

    pub(crate) fn watched(&self) -> impl Iterator<Item = &Prior> {
        self.inherited.iter().flat_map(|base| &base.own_watched).chain(&self.own_watched)
    }

    /// Whether a check in this scope reads or writes the ledger.
    #[inline(always)]
    pub(crate) fn uses_ledger(&self) -> bool {
        self.rate_limit.is_some()
            || self.limits.is_some()
            || self.has_conditions
            || !self.own_watched.is_empty()
    }
}

/// Scopes by name.
#[derive(Debug, Default)]
pub(crate) struct Scopes {
    /// By `usual_place`, which is quicker than hashing.
    usual: [Option<Arc<Scope>>; USUAL_SCOPES.len()],
    custom: FxHashMap<String, Arc<Scope>>,
}

pub(crate) const USUAL_SCOPES: [&str; 9] =
    [SHELL, FILESYSTEM, NETWORK, BROWSER, DATA, COST, MCP_TOOL, TOOL, UNMAPPED];

#[inline(always)]
fn usual_place(name: &str) -> Option<usize> {
    USUAL_SCOPES.iter().position(|usual| *usual == name)
}

impl Scopes {
    #[inline(always)]
    pub(crate) fn get(&self, name: &str) -> Option<&Arc<Scope>> {
        match usual_place(name) {
            Some(place) => self.usual.get(place)?.as_ref(),
            None => self.custom.get(name),
        }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &Arc<Scope>> {
        self.usual.iter().flatten().chain(self.custom.values())
    }
}

impl FromIterator<Scope> for Scopes {
    fn from_iter<I: IntoIterator<Item = Scope>>(all: I) -> Self {
        let mut scopes = Self::default();
        for scope in all.into_iter().map(Arc::new) {
            match usual_place(&scope.name).and_then(|place| scopes.usual.get_mut(place)) {
                Some(slot) => *slot = Some(scope),
                None => drop(scopes.custom.insert(scope.name.clone(), scope)),
            }
        }
        scopes
    }
}
