//! Joins what two policies say of one request.

use tollbar_core::{Assessment, Decision, Millis};

/// Gives `standing` the tighter limits of the two, and the answer of `other` if that is stricter,
/// which it says.
pub fn stricter(standing: &mut Assessment, other: Assessment) -> bool {
    let weight = |it: &Assessment| {
        (if it.observes { Decision::Allow } else { it.outcome.decision }, it.outcome.decision)
    };
    let demands = &other.demands;
    let has_limits =
        !(demands.rates.is_empty() && demands.budgets.is_empty() && demands.quotas.is_empty());
    // A limit refuses nothing while its assessment only observes.
    let is_stricter =
        weight(&other) > weight(standing) || has_limits && standing.observes && !other.observes;
    let mut approvers = standing.outcome.approvers.clone();
    let added = other.outcome.approvers.iter().filter(|it| it.add_to(&mut approvers)).count();
    let is_stricter = is_stricter || added > 0 && weight(&other) == weight(standing);
    standing.is_plain_call &= other.is_plain_call;
    let (own, more) = (&mut standing.demands, other.demands);
    own.cost = own.cost.max(more.cost);
    own.approval_ttl = least(own.approval_ttl, more.approval_ttl);
    for rate in more.rates {
        let calls = |max: u64, window: Millis| u128::from(max) * u128::from(window);
        match own.rates.iter_mut().find(|it| it.scope == rate.scope) {
            Some(known) if calls(rate.max, known.window) < calls(known.max, rate.window) => {
                *known = rate
            }
            Some(_) => {}
            None => own.rates.push(rate),
        }
    }
    for budget in more.budgets {
        match own.budgets.iter_mut().find(|it| it.scope == budget.scope) {
            Some(known) => {
                known.max_per_session = least(known.max_per_session, budget.max_per_session);
                known.max_per_agent = least(known.max_per_agent, budget.max_per_agent);
            }
            None => own.budgets.push(budget),
        }
    }
    more.met_conditions.into_iter().for_each(|(key, window)| own.add_met_condition(key, window));
    more.marks.iter().for_each(|(name, sets)| own.add_mark(name, *sets));
    // The ledger adds a call to a count once, however many quotas share it.
    own.quotas.extend(more.quotas);
    if is_stricter {
        (standing.outcome, standing.observes) = (other.outcome, other.observes);
    }
    if standing.outcome.decision == Decision::RequireApproval {
        standing.outcome.approvers = approvers;
    }
    is_stricter
}

fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}
