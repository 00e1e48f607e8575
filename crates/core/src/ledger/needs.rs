//! What a request asks of the ledger.

use serde::{Deserialize, Serialize};

use crate::duration::Millis;
use crate::money::Money;
use crate::policy::Condition;
use crate::policy::scope::Scope;
use crate::verdict::Verdict;

/// As it is gathered while a request is judged.
#[derive(Debug, Clone, Default)]
pub(crate) struct Needs<'p> {
    /// The scopes with limits or conditions that it touches.
    scopes: Vec<&'p Scope>,
    /// Those whose budgets pay.
    charged: Vec<&'p Scope>,
    /// The conditions that it meets for later calls, if it is allowed.
    met_conditions: Vec<(&'p Scope, &'p Condition)>,
    pub(crate) cost: Money,
}

impl<'p> Needs<'p> {
    pub(crate) fn add_scope(&mut self, scope: &'p Scope) {
        add_once(&mut self.scopes, scope);
    }

    /// Whether `scope` is new among those that pay.
    pub(crate) fn add_charged(&mut self, scope: &'p Scope) -> bool {
        add_once(&mut self.charged, scope)
    }

    pub(crate) fn add_met_condition(&mut self, scope: &'p Scope, condition: &'p Condition) {
        let is_same = |(known_scope, known): &&mut (&Scope, &Condition)| {
            std::ptr::eq(*known_scope, scope) && known.pattern == condition.pattern
        };
        match self.met_conditions.iter_mut().find(is_same) {
            Some((_, known)) if known.window < condition.window => *known = condition,
            Some(_) => {}
            None => self.met_conditions.push((scope, condition)),
        }
    }
}

fn add_once<'p>(scopes: &mut Vec<&'p Scope>, scope: &'p Scope) -> bool {
    let is_new = !scopes.iter().any(|known| std::ptr::eq(*known, scope));
    scopes.extend(is_new.then_some(scope));
    is_new
}

impl Verdict<'_> {
    /// Whether the request has a part in a scope with limits or conditions.
    #[doc(hidden)]
    pub fn needs_ledger(&self) -> bool {
        self.needs.is_some()
    }
}

/// The same, without the policy.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Demands {
    pub(super) rates: Vec<Rate>,
    pub(super) budgets: Vec<Budget>,
    /// Scope, pattern and window.
    pub(super) met_conditions: Vec<(String, String, Millis)>,
    pub(super) cost: Money,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Rate {
    pub(super) scope: String,
    pub(super) max: u64,
    pub(super) window: Millis,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Budget {
    pub(super) scope: String,
    pub(super) max_per_session: Option<Money>,
    pub(super) max_per_agent: Option<(Money, Millis)>,
    pub(super) has_default_session: bool,
}

impl Demands {
    pub(crate) fn forget_rates(&mut self) {
        self.rates.clear();
    }

    pub(crate) fn forget_cost(&mut self) {
        self.cost = Money(0);
    }
}

impl From<&Needs<'_>> for Demands {
    fn from(needs: &Needs<'_>) -> Self {
        let rate = |scope: &&Scope| {
            let limit = scope.rate_limit?;
            Some(Rate { max: limit.max_requests?, window: limit.window, scope: scope.name.clone() })
        };
        let budget = |scope: &&Scope| {
            scope.limits.map(|limits| Budget {
                scope: scope.name.clone(),
                max_per_session: limits.max_per_session,
                max_per_agent: limits.max_per_agent,
                has_default_session: limits.has_default_session,
            })
        };
        let met = |(scope, condition): &(&Scope, &Condition)| {
            (scope.name.clone(), condition.pattern.clone(), condition.window)
        };
        Self {
            rates: needs.scopes.iter().filter_map(rate).collect(),
            budgets: needs.charged.iter().filter_map(budget).collect(),
            met_conditions: needs.met_conditions.iter().map(met).collect(),
            cost: needs.cost,
        }
    }
}
