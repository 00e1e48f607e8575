//! Rate limits, budgets, quotas and marks: whether they refuse a call, and the entries that it writes.

use tollbar_plan::{Money, Request};
use tollbar_rules::duration::Millis;
use tollbar_rules::{Amount, Budget, Cause, Decision, Demands, Outcome, Quota, Rate};

use super::quotas::Count;
use super::{Account, Booking, Entry, EntryWrite, Fact, Facts, Key, KeyKind, marks};

/// One call's entries, by the decisions that write them. A later one replaces an earlier.
pub(super) struct Tally<'a> {
    request: &'a Request<'a>,
    facts: &'a dyn Facts,
    now: Millis,
    session_ttl: Millis,
    /// Before the limits.
    decision: Decision,
    always: Vec<EntryWrite>,
    unless_denied: Vec<EntryWrite>,
    if_allowed: Vec<EntryWrite>,
    /// Also if an agent's own prompt is asked, whose answer the ledger never learns.
    if_it_may_run: Vec<EntryWrite>,
    accounts: Vec<Account>,
    cost: Money,
}

type Refusal = Box<Outcome>;

pub(super) fn no_ledger() -> Outcome {
    let reason = "The ledger that this needs is not available";
    Outcome::denial(Cause::Failure, "ledger:unavailable", reason)
}

impl<'a> Tally<'a> {
    pub(super) fn new(
        request: &'a Request<'a>,
        facts: &'a dyn Facts,
        now: Millis,
        session_ttl: Millis,
        decision: Decision,
    ) -> Self {
        let [always, unless_denied, if_allowed, if_it_may_run] = Default::default();
        let (accounts, cost) = Default::default();
        Self {
            request,
            facts,
            now,
            session_ttl,
            decision,
            always,
            unless_denied,
            if_allowed,
            if_it_may_run,
            accounts,
            cost,
        }
    }

    /// A call that `is_counted` already meets no rate limit again. A quota may turn `outcome` into a
    /// question.
    pub(super) fn apply(
        &mut self,
        demands: &Demands,
        is_counted: bool,
        outcome: &mut Outcome,
    ) -> Result<(), Refusal> {
        self.cost = demands.cost;
        let rate =
            demands.rates.iter().filter(|_| !is_counted).try_for_each(|rate| self.count(rate));
        let budget = demands.budgets.iter().try_for_each(|budget| self.charge(budget));
        let now = self.now;
        self.if_allowed.extend(demands.met_conditions.iter().map(|(key, window)| EntryWrite {
            key: key.clone(),
            entry: Entry { amount: 1, since: now, expires: now.saturating_add(*window) },
        }));
        rate.and(budget).and(self.mark(demands))?;
        match self.decision {
            Decision::Deny => Ok(()),
            _ => demands.quotas.iter().try_for_each(|it| self.take(it, &demands.quotas, outcome)),
        }
    }

    /// What to write for the final `decision`, and the booking if a budget or quota paid.
    pub(super) fn finish(
        mut self,
        decision: Decision,
        is_delegated: bool,
    ) -> (Vec<EntryWrite>, Option<Booking>) {
        let mut writes = self.always;
        if decision != Decision::Deny {
            writes.append(&mut self.unless_denied);
        }
        if decision == Decision::Allow || decision == Decision::RequireApproval && is_delegated {
            writes.append(&mut self.if_it_may_run);
        }
        if decision != Decision::Allow {
            return (writes, None);
        }
        writes.append(&mut self.if_allowed);
        let booking = Booking { cost: self.cost, at: self.now, accounts: self.accounts };
        (writes, Some(booking).filter(|booking| !booking.accounts.is_empty()))
    }

    fn fetch(&self, key: &Key) -> Result<Option<Entry>, Refusal> {
        match self.facts.get(key).live_at(self.now) {
            Fact::Known(entry) => Ok(Some(entry)),
            // The rule that denied is the better reason.
            Fact::Unknown if self.decision != Decision::Deny => Err(no_ledger().into()),
            Fact::Absent | Fact::Unknown => Ok(None),
        }
    }

    fn count(&mut self, &Rate { ref scope, max, window }: &Rate) -> Result<(), Refusal> {
        let key = Key::new(KeyKind::Rate, scope, &self.request.agent_id);
        let current = self.current_window(&key, window)?;
        let (calls, since) = current.map_or((0, self.now), |entry| (entry.amount, entry.since));
        let expires = since.saturating_add(window);
        if calls >= max {
            let seconds = expires.saturating_sub(self.now).div_ceil(1000);
            let reason = match max {
                0 => "The rate limit is 0".into(),
                _ => format!("The rate limit of {max} is used up; it resets in {seconds} s"),
            };
            return Err(
                Outcome::denial(Cause::RateLimit, &["ratelimit:", scope].concat(), reason).into()
            );
        }
        self.unless_denied
            .push(EntryWrite { key, entry: Entry { amount: calls + 1, since, expires } });
        Ok(())
    }

    fn mark(&mut self, demands: &Demands) -> Result<(), Refusal> {
        if demands.marks.is_empty() {
            return Ok(());
        }
        match marks::writes(self.request, &demands.marks, self.facts, self.now, self.session_ttl) {
            Some([mut kept, mut new]) => {
                self.always.append(&mut kept);
                self.if_it_may_run.append(&mut new);
            }
            None if demands.sets_mark() && self.decision != Decision::Deny => {
                return Err(no_ledger().into());
            }
            None => {}
        }
        Ok(())
    }

    /// Takes the call's share of `quota`, which is one of `all` that it falls under.
    fn take(&mut self, quota: &Quota, all: &[Quota], outcome: &mut Outcome) -> Result<(), Refusal> {
        let count = Count::read(&quota.count, self.facts, self.now).ok_or_else(no_ledger)?;
        let used = count.within(quota.window);
        if used.saturating_add(quota.amount) > quota.max {
            let [used, max, amount] = [used, quota.max, quota.amount].map(Amount);
            let opening = quota.over.reason.trim_end_matches('.');
            let mut over = quota.over.clone();
            over.reason = format!("{opening}: {used} of {max} is used, and this needs {amount}");
            match outcome.decision {
                _ if over.decision == Decision::Deny => return Err(over.into()),
                _ if matches!(outcome.cause, Cause::Approved | Cause::Quota) => {}
                Decision::Allow => *outcome = over,
                // The rule says who may answer, and they must know of the quota too.
                _ => {
                    outcome.reason = [outcome.reason.trim_end_matches('.'), &over.reason].join(". ")
                }
            }
        }
        let key = Count::key(&quota.count);
        if !self.accounts.iter().any(|account| account.key == key) {
            let windows = all.iter().filter(|it| it.count == quota.count).map(|it| it.window);
            let (shortest, lifetime) =
                windows.fold((Millis::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
            self.if_it_may_run.extend(count.add(quota.amount, shortest, lifetime));
            self.accounts.push(Account { key, lifetime, amount: quota.amount });
        }
        Ok(())
    }

    fn current_window(&self, key: &Key, window: Millis) -> Result<Option<Entry>, Refusal> {
        Ok(self.fetch(key)?.filter(|entry| self.now < entry.since.saturating_add(window)))
    }

    fn charge(&mut self, budget: &Budget) -> Result<(), Refusal> {
        self.charge_session(budget)?;
        let Some((max, window)) = budget.max_per_agent else { return Ok(()) };
        let key = Key::new(KeyKind::AgentSpend, &budget.scope, &self.request.agent_id);
        let current = self.current_window(&key, window)?;
        let (amount, since) = current.map_or((0, self.now), |entry| (entry.amount, entry.since));
        let entry = Entry { amount, since, expires: since.saturating_add(window) };
        self.spend(Account { key, lifetime: window, amount: 0 }, entry, ("agent", Some(max)))
    }

    fn charge_session(&mut self, budget: &Budget) -> Result<(), Refusal> {
        let scope = &budget.scope;
        let key = match &*self.request.session_id {
            "" if !budget.has_default_session => return Ok(()),
            "" => Key::new(KeyKind::SessionlessSpend, scope, &self.request.agent_id),
            session => Key::session_spend(scope, session),
        };
        let expires = self.now.saturating_add(self.session_ttl);
        let known =
            self.fetch(&key)?.map(|entry| Entry { expires: expires.max(entry.expires), ..entry });
        // A session that keeps trying is not idle, and must not get its budget back by waiting.
        self.always.extend(known.map(|entry| EntryWrite { key: key.clone(), entry }));
        let entry = known.unwrap_or(Entry { amount: 0, since: self.now, expires });
        let account = Account { key, lifetime: self.session_ttl, amount: 0 };
        self.spend(account, entry, ("session", budget.max_per_session))
    }

    fn spend(
        &mut self,
        account: Account,
        entry: Entry,
        (payer, max): (&str, Option<Money>),
    ) -> Result<(), Refusal> {
        let cost = self.cost;
        let total = Money(entry.amount.saturating_add(cost.0));
        if let Some(max) = max.filter(|max| total > *max)
            && self.decision != Decision::Deny
        {
            let spent = Money(entry.amount);
            let reason = format!("The {payer} has spent {spent} of {max}; {cost} more is too much");
            let label = [&account.key.scope, ":max_per_", payer].concat();
            return Err(Outcome::denial(Cause::CostLimit, &label, reason).into());
        }
        if cost.0 > 0 {
            self.if_allowed.push(EntryWrite {
                key: account.key.clone(),
                entry: Entry { amount: total.0, ..entry },
            });
        }
        self.accounts.push(account);
        Ok(())
    }
}
