//! A rule's `unless`.

use super::Judge;
use crate::policy::scope::Scope;
use crate::policy::{Detail, Rule, Subject};

impl Judge<'_, '_> {
    /// Whether one of the rule's exceptions matches `subject`, as strictly as an allow would.
    #[inline(always)]
    pub(super) fn is_excepted(&self, scope: &Scope, rule: &Rule, subject: &Subject<'_>) -> bool {
        rule.unless.is_some() && self.meets_exception(scope, rule, subject, &|_| true)
    }

    /// The same, among the exceptions that `counts` accepts.
    pub(super) fn meets_exception(
        &self,
        scope: &Scope,
        rule: &Rule,
        subject: &Subject<'_>,
        counts: &dyn Fn(&Rule) -> bool,
    ) -> bool {
        let Some(unless) = &rule.unless else { return false };
        let applies = |exception: &Rule| counts(exception) && self.applies(scope, exception);
        let at = |path| Subject { path, detail: None, ..*subject };
        match subject.detail {
            Some(Detail::Pipeline(steps) | Detail::Script(steps)) => {
                unless.first_sequence_hit(steps, applies).is_some()
            }
            Some(Detail::Unread) => false,
            Some(Detail::Files(spread)) => {
                let is_met =
                    |path: &str| unless.first_hit(&Subject { path, ..at("") }, &applies).is_some();
                // An exception's `?` matches one star, but not all that the star stands for.
                let covers = |path: &str| is_met(path) && is_met(&path.replace('*', "**"));
                if !spread.is_tree {
                    return covers(spread.path);
                }
                // A tree is excepted whole, or else by its name if that is all that the rule is about.
                let inside = [spread.path, "/*/*"].concat();
                let hits =
                    |path| scope.first_hit(&at(path), |it| it.number == rule.number).is_some();
                covers(&inside) || covers(spread.path) && hits(spread.path) && !hits(&inside)
            }
            _ => unless.first_hit_in(self.indexed(), subject, &applies).is_some(),
        }
    }
}
