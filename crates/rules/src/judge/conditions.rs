//! A rule's `conditions`: what happened earlier, and what this request will mean to later ones.

use super::{Judge, values};
use crate::facts::{Fact, Key};
use crate::lineage::Lineage;
use crate::policy::scope::Scope;
use crate::policy::{Condition, Prior, Subject};

impl<'p> Judge<'p, '_> {
    /// Notes which conditions this subject will meet for later calls, should it be allowed.
    pub(super) fn watch(&mut self, scope: Option<&'p Scope>, subject: Subject<'_>) {
        let (Some(_), Some(scope), None) = (&self.demands, scope, self.indirect) else {
            return;
        };
        for prior in scope.watched() {
            let meets = |text: &str| !text.is_empty() && prior.glob.matches(text);
            if (meets(subject.command) || meets(subject.action))
                && let Some(key) = self.history_key(scope, prior)
            {
                self.demands.get_or_insert_default().add_met_condition(key, prior.window);
            }
        }
    }

    /// `None` if the ledger or the request cannot tell.
    pub(super) fn holds(&self, scope: &Scope, condition: &Condition) -> Option<bool> {
        let now = self.facts.time(self.now);
        let prior = match condition {
            Condition::Prior(prior) => prior,
            Condition::Marked(name) => {
                return Lineage::of(self.request, self.facts, now)?.has_mark(name, self.facts, now);
            }
        };
        match self.facts.get(&self.history_key(scope, prior)?).live_at(now) {
            Fact::Known(entry) => {
                let end = entry.since.saturating_add(prior.window);
                let latest_now = now.saturating_add(entry.amount.saturating_sub(1));
                // If the clock was set, its two readings may disagree.
                Some(now < end).filter(|holds| *holds == (latest_now < end))
            }
            Fact::Absent => Some(false),
            Fact::Unknown => None,
        }
    }

    /// `None` if the request lacks the session or a value that `prior` goes by.
    fn history_key(&self, own: &Scope, prior: &Prior) -> Option<Key> {
        let scope = prior.scope.as_deref().unwrap_or(&own.name);
        let owner = match prior.is_per_session {
            true => Some(&*self.request.session_id).filter(|id| !id.is_empty())?,
            false => &self.request.agent_id,
        };
        if !prior.is_per_session && prior.same.is_empty() {
            return Some(Key::history(scope, owner, &prior.name));
        }
        let mut names = vec![prior.name.clone()];
        for path in &prior.same {
            names.push(values::exactly(self.request.value_at(path)?)?);
        }
        Some(Key::history(scope, owner, &values::digest(&names)))
    }
}
