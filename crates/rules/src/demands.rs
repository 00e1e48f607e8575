//! What a request asks of the ledger.

use serde::{Deserialize, Serialize};
use tollbar_plan::Money;

use crate::duration::Millis;
use crate::facts::Key;
use crate::outcome::Outcome;
use crate::policy::scope::{Limits, Scope};

/// The limits that only a ledger can apply, and the history that it is to keep.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Demands {
    /// One for each scope with a rate limit that the request touches.
    pub rates: Vec<Rate>,
    /// One for each scope that pays.
    pub budgets: Vec<Budget>,
    /// The conditions that it meets for later calls if it is allowed, each with its window.
    pub met_conditions: Vec<(Key, Millis)>,
    /// One for each quota that it falls under.
    pub quotas: Vec<Quota>,
    /// All the policy's marks, each with whether the request sets it.
    pub marks: Vec<(String, bool)>,
    /// What each budget pays.
    pub cost: Money,
    /// How long its approval waits for an answer, if a rule says.
    pub approval_ttl: Option<Millis>,
}

/// A scope's rate limit.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Rate {
    /// Whose it is.
    pub scope: String,
    /// How many calls one window takes.
    pub max: u64,
    /// How long a window lasts.
    pub window: Millis,
}

/// A scope's limits on what is spent over time.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Budget {
    /// Whose it is.
    pub scope: String,
    /// For one session.
    pub max_per_session: Option<Money>,
    /// For one agent, with its window.
    pub max_per_agent: Option<(Money, Millis)>,
    /// An agent's requests that name no session make up one.
    pub has_default_session: bool,
}

/// What a request takes from one quota. Amounts are in millionths.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Quota {
    /// Names what is added up, and for whom. Quotas that differ only in their limits share it.
    pub count: String,
    /// What the request adds.
    pub amount: u64,
    /// The most that any stretch of `window` may hold.
    pub max: u64,
    /// How long an amount counts.
    pub window: Millis,
    /// What a call that is over gets.
    pub over: Outcome,
}

impl Demands {
    /// Whether the request leaves nothing in a ledger.
    pub fn is_empty(&self) -> bool {
        self.rates.is_empty()
            && self.budgets.is_empty()
            && self.met_conditions.is_empty()
            && self.quotas.is_empty()
            && self.marks.is_empty()
    }

    pub(crate) fn add_rate(&mut self, scope: &Scope) {
        if let Some(limit) = scope.rate_limit
            && let Some(max) = limit.max_requests
            && !self.rates.iter().any(|known| known.scope == scope.name)
        {
            self.rates.push(Rate { scope: scope.name.clone(), max, window: limit.window });
        }
    }

    /// Whether `scope` is new among those that pay.
    pub(crate) fn add_budget(&mut self, scope: &str, limits: Limits) -> bool {
        let Limits { max_per_session, max_per_agent, has_default_session, .. } = limits;
        let is_new = !self.budgets.iter().any(|known| known.scope == scope);
        if is_new {
            let scope = scope.into();
            self.budgets.push(Budget {
                scope,
                max_per_session,
                max_per_agent,
                has_default_session,
            });
        }
        is_new
    }

    /// Notes the history under `key`, which is to be kept for the longest of its windows.
    pub fn add_met_condition(&mut self, key: Key, window: Millis) {
        match self.met_conditions.iter_mut().find(|(known, _)| *known == key) {
            Some((_, known)) => *known = window.max(*known),
            None => self.met_conditions.push((key, window)),
        }
    }

    /// Notes one of the policy's marks, and whether the request `sets` it.
    pub fn add_mark(&mut self, name: &str, sets: bool) {
        match self.marks.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) => *known |= sets,
            None => self.marks.push((name.into(), sets)),
        }
    }

    /// Whether the request marks its session if it runs.
    pub fn sets_mark(&self) -> bool {
        self.marks.iter().any(|(_, sets)| *sets)
    }
}
