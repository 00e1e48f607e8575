//! What a request asks of the ledger.

use serde::{Deserialize, Serialize};
use tollbar_plan::Money;

use crate::duration::Millis;
use crate::policy::Condition;
use crate::policy::scope::{Limits, Scope};

/// The limits that only a ledger can apply, and the history that it is to keep.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Demands {
    /// One for each scope with a rate limit that the request touches.
    pub rates: Vec<Rate>,
    /// One for each scope that pays.
    pub budgets: Vec<Budget>,
    /// The conditions that it meets for later calls if it is allowed: scope, pattern and window.
    pub met_conditions: Vec<(String, String, Millis)>,
    /// What each budget pays.
    pub cost: Money,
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

impl Demands {
    /// Whether the request leaves nothing in a ledger.
    pub fn is_empty(&self) -> bool {
        self.rates.is_empty() && self.budgets.is_empty() && self.met_conditions.is_empty()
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

    pub(crate) fn add_met_condition(&mut self, scope: &str, condition: &Condition) {
        let Condition { pattern, window, .. } = condition;
        match self.met_conditions.iter_mut().find(|it| it.0 == scope && it.1 == *pattern) {
            Some((.., known)) => *known = (*known).max(*window),
            None => self.met_conditions.push((scope.into(), pattern.clone(), *window)),
        }
    }
}
