//! Gathers what the approval rules demand. The first of them decides, but all that hit have a say.

use super::Judge;
use crate::approvers::Approvers;
use crate::outcome::Decision;
use crate::policy::scope::Scope;
use crate::policy::{Rule, Subject};

impl<'p> Judge<'p, '_> {
    /// As [`Scope::first_hit`].
    #[inline(always)]
    pub(super) fn hit_in(
        &self,
        scope: &'p Scope,
        subject: &Subject<'_>,
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&'p Rule> {
        let hit = scope.first_hit_in(self.indexed(), subject, &applies);
        if self.policy.has_approval_terms && hit.is_some_and(|it| it.decision != Decision::Allow) {
            self.note_terms(scope, subject, &applies);
        }
        hit
    }

    #[cold]
    fn note_terms(&self, scope: &Scope, subject: &Subject<'_>, applies: &dyn Fn(&Rule) -> bool) {
        // No rule is accepted, so each one that matches is offered.
        scope.first_hit_in(self.indexed(), subject, |rule| {
            if let Some(terms) = rule.terms.as_ref().filter(|_| applies(rule)) {
                let (mut all, timeout) = self.terms.take();
                terms.approvers.iter().for_each(|it| _ = it.add_to(&mut all));
                self.terms.set((all, timeout.into_iter().chain(terms.timeout).min()));
            }
            false
        });
    }

    /// The approvers of a request that ends in `decision`. The shortest timeout joins its demands.
    #[inline]
    pub(super) fn approvers(&mut self, decision: Decision) -> Vec<Approvers> {
        if decision != Decision::RequireApproval {
            return Vec::new();
        }
        let (approvers, timeout) = self.terms.take();
        if timeout.is_some() {
            self.demands.get_or_insert_default().approval_ttl = timeout;
        }
        approvers
    }
}
