//! From a verdict and the ledger's facts to the final decision and the entries to write.

use super::{Account, Booking, Effect, Entry, Fact, Facts, Key, KeyKind, LedgerOptions};
use crate::duration::Millis;
use crate::money::Money;
use crate::policy::Condition;
use crate::policy::scope::{Limits, Scope};
use crate::request::Request;
use crate::verdict::{Builtin, Cause, Decision, Verdict};

/// What a request asks of the ledger.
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
    pub fn needs_ledger(&self) -> bool {
        self.needs.is_some()
    }

    /// Applies rate limits and budgets, which may turn the verdict into a denial, and returns what
    /// to write, with the booking to keep if a budget paid. A denied call is neither counted nor
    /// charged.
    pub fn apply_limits(
        &mut self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
        options: &LedgerOptions,
    ) -> (Vec<Effect>, Option<Booking>) {
        let Some(needs) = self.needs.take() else { return (Vec::new(), None) };
        let mut tally = Tally {
            request,
            facts,
            now,
            session_ttl: options.session_ttl,
            decision: self.cause.decision(),
            if_allowed: Vec::new(),
            unless_denied: Vec::new(),
            always: Vec::new(),
            accounts: Vec::new(),
        };
        let rate = needs.scopes.iter().try_for_each(|scope| tally.count(scope));
        let budget = needs.charged.iter().try_for_each(|scope| tally.charge(scope, needs.cost));
        if let Err(cause) = rate.and(budget) {
            self.overrule(cause);
        }
        tally.if_allowed.extend(needs.met_conditions.iter().map(|(scope, condition)| Effect {
            key: Key::history(&scope.name, &request.agent_id, &condition.pattern),
            entry: Entry { amount: 1, since: now, expires: now.saturating_add(condition.window) },
        }));

        let mut effects = tally.always;
        if self.cause.decision() != Decision::Deny {
            effects.append(&mut tally.unless_denied);
        }
        if self.cause.decision() != Decision::Allow {
            return (effects, None);
        }
        effects.append(&mut tally.if_allowed);
        let booking = Booking { cost: needs.cost, at: now, accounts: tally.accounts };
        (effects, Some(booking).filter(|booking| !booking.accounts.is_empty()))
    }
}

/// One call's entries, by the decisions that write them. A later one replaces an earlier.
struct Tally<'a> {
    request: &'a Request<'a>,
    facts: &'a dyn Facts,
    now: Millis,
    session_ttl: Millis,
    /// By the rules alone.
    decision: Decision,
    always: Vec<Effect>,
    unless_denied: Vec<Effect>,
    if_allowed: Vec<Effect>,
    accounts: Vec<Account>,
}

type Refusal = Cause<'static>;

impl Tally<'_> {
    fn fetch(&self, key: &Key) -> Result<Option<Entry>, Refusal> {
        match self.facts.get(key).live_at(self.now) {
            Fact::Known(entry) => Ok(Some(entry)),
            // The rule that denied is the better reason.
            Fact::Unknown if self.decision != Decision::Deny => {
                let reason = "The ledger that this limit needs is not available".into();
                Err(Builtin::deny("ledger:unavailable", reason))
            }
            Fact::Absent | Fact::Unknown => Ok(None),
        }
    }

    fn count(&mut self, scope: &Scope) -> Result<(), Refusal> {
        let Some((max, window)) = scope.rate_limit.and_then(|l| Some((l.max_requests?, l.window)))
        else {
            return Ok(());
        };
        let key = Key::new(KeyKind::Rate, &scope.name, &self.request.agent_id);
        let current = self.current_window(&key, window)?;
        let (calls, since) = current.map_or((0, self.now), |entry| (entry.amount, entry.since));
        let expires = since.saturating_add(window);
        if calls >= max {
            let seconds = expires.saturating_sub(self.now).div_ceil(1000);
            let reason = match max {
                0 => "The rate limit is 0".into(),
                _ => format!("The rate limit of {max} is used up; it resets in {seconds} s"),
            };
            return Err(Builtin::deny(&["ratelimit:", &scope.name].concat(), reason));
        }
        self.unless_denied.push(Effect { key, entry: Entry { amount: calls + 1, since, expires } });
        Ok(())
    }

    fn current_window(&self, key: &Key, window: Millis) -> Result<Option<Entry>, Refusal> {
        Ok(self.fetch(key)?.filter(|entry| self.now < entry.since.saturating_add(window)))
    }

    fn charge(&mut self, scope: &Scope, cost: Money) -> Result<(), Refusal> {
        let Some(limits) = scope.limits else { return Ok(()) };
        self.charge_session(&scope.name, limits, cost)?;
        let Some((max, window)) = limits.max_per_agent else { return Ok(()) };
        let key = Key::new(KeyKind::AgentSpend, &scope.name, &self.request.agent_id);
        let current = self.current_window(&key, window)?;
        let (amount, since) = current.map_or((0, self.now), |entry| (entry.amount, entry.since));
        let entry = Entry { amount, since, expires: since.saturating_add(window) };
        self.spend(Account { key, lifetime: window }, entry, cost, ("agent", Some(max)))
    }

    fn charge_session(&mut self, scope: &str, limits: Limits, cost: Money) -> Result<(), Refusal> {
        let key = match &*self.request.session_id {
            "" if !limits.has_default_session => return Ok(()),
            "" => Key::new(KeyKind::SessionlessSpend, scope, &self.request.agent_id),
            session => Key::new(KeyKind::SessionSpend, scope, session),
        };
        let expires = self.now.saturating_add(self.session_ttl);
        let known =
            self.fetch(&key)?.map(|entry| Entry { expires: expires.max(entry.expires), ..entry });
        // A session that keeps trying is not idle, and must not get its budget back by waiting.
        self.always.extend(known.map(|entry| Effect { key: key.clone(), entry }));
        let entry = known.unwrap_or(Entry { amount: 0, since: self.now, expires });
        let account = Account { key, lifetime: self.session_ttl };
        self.spend(account, entry, cost, ("session", limits.max_per_session))
    }

    fn spend(
        &mut self,
        account: Account,
        entry: Entry,
        cost: Money,
        (payer, max): (&str, Option<Money>),
    ) -> Result<(), Refusal> {
        let total = Money(entry.amount.saturating_add(cost.0));
        if let Some(max) = max.filter(|max| total > *max)
            && self.decision != Decision::Deny
        {
            let spent = Money(entry.amount);
            let reason = format!("The {payer} has spent {spent} of {max}; {cost} more is too much");
            return Err(Builtin::deny(&[&account.key.scope, ":max_per_", payer].concat(), reason));
        }
        if cost.0 > 0 {
            self.if_allowed.push(Effect {
                key: account.key.clone(),
                entry: Entry { amount: total.0, ..entry },
            });
        }
        self.accounts.push(account);
        Ok(())
    }
}
