//! What a call leaves behind whichever rule decides it: marks, and its share of quotas.

use super::rule_set::RuleSet;
use crate::amount::Amount;
use crate::duration::Millis;
use crate::outcome::Outcome;

/// The marking rules and the quotas of one scope.
#[derive(Debug, Default)]
pub(crate) struct Counted {
    /// They match as broadly as deny rules, so that no spelling goes uncounted.
    pub(crate) rules: RuleSet,
    /// By the numbers of those rules, which rise.
    pub(crate) counts: Vec<(u32, Count)>,
}

#[derive(Debug)]
pub(crate) enum Count {
    Marks(Vec<String>),
    Quota(QuotaRule),
}

#[derive(Debug)]
pub(crate) struct QuotaRule {
    /// Its scope and pattern. With `sum` and `per` they name the count, so that a new `max`,
    /// `window` or `over` goes on with it.
    pub(crate) name: String,
    /// A path into the request. Without one, calls are counted.
    pub(crate) sum: Option<String>,
    /// `agent`, `session` and such paths, in order.
    pub(crate) per: Vec<String>,
    pub(crate) max: Amount,
    pub(crate) window: Millis,
    /// What a call that is over gets.
    pub(crate) over: Outcome,
}

impl Counted {
    pub(crate) fn count_of(&self, rule: u32) -> Option<&Count> {
        let place = self.counts.partition_point(|(number, _)| *number < rule);
        self.counts.get(place).map(|(_, count)| count)
    }
}
