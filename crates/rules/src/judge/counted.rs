//! Notes the marks that a request sets, and what it takes from quotas.

use serde_json::Value;
use tollbar_plan::Request;
use tollbar_text::parse_decimal;

use super::{About, ExplainedPart, Judge, values};
use crate::amount::Amount;
use crate::cause::Cause;
use crate::demands::Quota;
use crate::outcome::{Decision, Outcome};
use crate::policy::Subject;
use crate::policy::counted::{Count, QuotaRule};
use crate::policy::scope::Scope;

impl<'p> Judge<'p, '_> {
    /// Every marking rule and quota that hits counts, not only the first.
    #[inline(never)]
    pub(super) fn note_counts(&self, scope: &'p Scope, subject: &Subject<'_>) {
        for counted in &scope.counted {
            counted.rules.first_hit_in(self.indexed(), subject, &|rule| {
                let count = counted.count_of(rule.number);
                let count = count.filter(|_| {
                    self.applies(scope, rule) && !self.is_excepted(scope, rule, subject)
                });
                let mut counts = self.counts.borrow_mut();
                let is_new = |count: &&Count| !counts.iter().any(|it| std::ptr::eq(*it, *count));
                if let Some(count) = count.filter(is_new) {
                    counts.push(count);
                }
                false
            });
        }
    }

    /// Turns what was noted into demands, once all steps are judged.
    #[inline(never)]
    pub(super) fn demand_counts(&mut self) {
        if self.worst.is_none() {
            self.worst = Some((self.otherwise(About::idle(self.request)), None));
        }
        for count in self.counts.take() {
            match count {
                Count::Quota(quota) => self.demand_quota(quota),
                Count::Marks(names) => {
                    for name in names {
                        self.demands.get_or_insert_default().add_mark(name, true);
                        self.explain_count(["It marks the session as `", name, "`"].concat());
                    }
                }
            }
        }
        // The ledger must learn of each child, and that a marked session is still alive.
        if self.demands.is_some() || !self.request.parent_session_id.is_empty() {
            for name in &self.policy.marks {
                self.demands.get_or_insert_default().add_mark(name, false);
            }
        }
    }

    fn demand_quota(&mut self, quota: &QuotaRule) {
        let (mut amount, mut unread) = (Amount::ONE, None);
        if let Some(path) = &quota.sum {
            let value = self.request.value_at(path);
            let read = value.and_then(Value::as_number).and_then(Amount::of_number);
            unread = read.is_none().then_some((path, "` is not a number from 0 up"));
            // A person may still approve "600", which must then count.
            let as_text = || Amount::of(parse_decimal(value?.as_str()?.trim())?);
            amount = read.or_else(as_text).unwrap_or(Amount(0));
        }
        let mut names = vec![quota.name.clone(), quota.sum.clone().unwrap_or_default()];
        for per in &quota.per {
            let owner = owner(self.request, per);
            if owner.is_none() {
                unread = Some((per, "` is missing, or is neither text nor a number"));
            }
            names.extend([per.clone(), owner.unwrap_or_default()]);
        }
        let QuotaRule { max, window, ref over, .. } = *quota;
        match unread {
            Some((path, problem)) => {
                let reason = [over.reason.trim_end_matches('.'), ": `", path, problem].concat();
                self.record(About::whole(self.request), Outcome { reason, ..over.clone() }.into());
            }
            None => self.explain_count(format!("It counts as {amount} in a quota of {max}")),
        }
        self.demands.get_or_insert_default().quotas.push(Quota {
            count: values::digest(&names),
            amount: amount.0,
            max: max.0,
            window,
            over: over.clone(),
        });
    }

    fn explain_count(&mut self, reason: String) {
        if let Some(trace) = &mut self.trace {
            let note = Outcome::with_cause(Decision::Allow, Cause::Other, String::new(), reason);
            trace.push(ExplainedPart::new(About::whole(self.request), &note.into()));
        }
    }
}

/// Whose count it is. A guard that names no agent is one agent.
fn owner(request: &Request<'_>, per: &str) -> Option<String> {
    match per {
        "agent" => Some((*request.agent_id).into()),
        "session" => Some(String::from(&*request.session_id)).filter(|id| !id.is_empty()),
        path => values::loosely(request.value_at(path)?),
    }
}
