//! From what the rules say to the final decision: approvals, repeated calls and limits.

use tollbar_rules::digest::sha256;
use tollbar_rules::duration::{HOUR, Millis};
use tollbar_rules::{Assessment, Cause, Decision, Outcome};

use super::answer::requester;
use super::limits::{Tally, no_ledger};
use super::{Action, Changes, KnownCall, LedgerUpdate, pauses};
use crate::approval::{Approval, ApprovalState};
use crate::audit::{AllowedBy, Masker, Record, RecordKind};

pub(super) const CALL_TTL: Millis = 24 * HOUR;

impl LedgerUpdate<'_> {
    /// Decides on `action`, of which the rules said `assessment`.
    pub fn check(&mut self, action: &Action<'_>, assessment: &Assessment) -> (Outcome, Changes) {
        if let Some(denial) = pauses::denial(&self.ledger.pauses(), &action.request) {
            return self.by_pause(action, assessment, denial);
        }
        let call_id = action.request.call_id.as_bytes();
        let key = |digest: &str| sha256(&[digest.as_bytes(), call_id]);
        let call_key = (!call_id.is_empty()).then(|| key(action.digest(self.tenant, assessment)));
        let former = || {
            // A call that is simply allowed is spared the second search.
            let has_past = assessment.outcome.decision != Decision::Allow
                || !assessment.demands.is_empty()
                || !action.request.approval_id.is_empty();
            self.ledger
                .call(&key(has_past.then(|| action.former_digest(self.tenant, assessment))??))
        };
        let known = call_key.as_ref().and_then(|key| self.ledger.call(key).or_else(former));
        let known = known.filter(|known| self.now < known.expires);

        let (mut approval, mut rewritten) = (None, None);
        let by_person =
            self.by_person(action, assessment, known.as_ref(), (&mut approval, &mut rewritten));
        let mut outcome = by_person.unwrap_or_else(|| assessment.outcome.clone());
        let mut changes =
            self.by_limits(action, assessment, known.as_ref(), &mut outcome, &mut approval);
        changes.approval = changes.approval.or(rewritten);
        // A changed version may need nobody, but the agent's own still must not go to a prompt.
        if let Some(open) = approval.as_ref().filter(|it| !it.approvers.is_empty()) {
            outcome.approvers.clone_from(&open.approvers);
        }
        outcome.approvers.retain(|_| outcome.decision == Decision::RequireApproval);
        let decision = outcome.decision;
        let mut outcome = outcome.in_mode(assessment.observes);
        outcome.approval_id = approval.as_ref().map(|approval| approval.id.clone());
        let is_repeat = |known: &&KnownCall| {
            known.decision == decision && changes.approval.is_none() && changes.booking.is_none()
        };
        if let Some(known) = known.as_ref().filter(is_repeat) {
            outcome.id = known.id.clone();
            return (outcome, changes);
        }

        changes.record =
            self.records.then(|| self.check_record(action, assessment, &outcome, approval));
        outcome.id = changes.record.as_ref().map(|record| record.id.clone());
        if let Some((id, _)) = &mut changes.booking {
            id.clone_from(outcome.id.get_or_insert_with(|| self.ids.record(self.now)));
        }
        changes.call = call_key.map(|key| (key, self.remembered(&outcome, known)));
        (outcome, changes)
    }

    /// It holds in observe mode too, and spends no limit and no approval.
    fn by_pause(
        &mut self,
        action: &Action<'_>,
        assessment: &Assessment,
        mut denial: Outcome,
    ) -> (Outcome, Changes) {
        let record = self.records.then(|| self.check_record(action, assessment, &denial, None));
        denial.id = record.as_ref().map(|record| record.id.clone());
        let request = &action.request;
        let pauses = self.pauses_with_child(&request.session_id, &request.parent_session_id);
        (denial, Changes { record, pauses, ..Changes::default() })
    }

    /// What the approval that the request or its call names decides, if anything. It puts that
    /// approval in `named`, and also in `rewritten` if it has changed it.
    fn by_person(
        &self,
        action: &Action<'_>,
        assessment: &Assessment,
        known: Option<&KnownCall>,
        (named, rewritten): (&mut Option<Approval>, &mut Option<Approval>),
    ) -> Option<Outcome> {
        if assessment.observes || assessment.outcome.decision == Decision::Deny {
            return None;
        }
        let used = || {
            let reason = "This call has already used its approval";
            Some(Outcome::denial(Cause::ApprovalUsed, "approval:used", reason))
        };
        if known.is_some_and(|known| known.has_used_approval) {
            return used();
        }
        let is_original = |approval: &Approval| {
            approval.digest == action.digest(self.tenant, assessment)
                || action.former_digest(self.tenant, assessment) == Some(&approval.digest)
        };
        let find = |id: &str| {
            let approval = self.ledger.approval(id)?;
            let is_its_own = is_original(&approval) || self.is_changed_version(action, &approval);
            is_its_own.then(|| approval.at(self.now))
        };
        let earlier = known.and_then(|known| find(known.approval_id.as_ref()?));
        let id = &*action.request.approval_id;
        let mut approval = match earlier {
            Some(rejected) if rejected.state == ApprovalState::Denied => rejected,
            // It has run with other arguments, which are booked under another key.
            Some(it) if it.state == ApprovalState::Used && it.original_args.is_some() => {
                return used();
            }
            _ if id.is_empty() => return None,
            _ => match find(id) {
                Some(approval) => approval,
                // It may have been a rejection.
                None => return self.ledger.is_lost().then(no_ledger),
            },
        };
        let (answer, is_original) = (approval.answer_in_words(), is_original(&approval));
        if approval.state == ApprovalState::Approved {
            let changed = is_original.then(|| self.by_change(action, assessment, &mut approval));
            let outcome = changed.flatten().or_else(|| self.reopen(assessment, &mut approval));
            if outcome.is_some() {
                (*named, *rewritten) = (Some(approval.clone()), Some(approval));
                return outcome;
            }
        }
        let outcome = match approval.state {
            ApprovalState::Pending => {
                // The rules allow what only a quota asks about.
                let is_by_quota = assessment.outcome.decision == Decision::Allow;
                let reason =
                    if is_by_quota { &approval.reason } else { &assessment.outcome.reason };
                Outcome::built_in(Decision::RequireApproval, Cause::Pending, "pending", reason)
            }
            ApprovalState::Approved => {
                Outcome::built_in(Decision::Allow, Cause::Approved, "approved", answer)
            }
            ApprovalState::Denied => Outcome::denial(Cause::Rejected, "approved", answer),
            // The rules alone may allow the changed version, and it would then run twice.
            ApprovalState::Used if !is_original => return used(),
            ApprovalState::Expired | ApprovalState::Used => return None,
        };
        *named = Some(approval);
        Some(outcome)
    }

    /// If the rules now need other people than have approved, makes `approval` wait for them, and
    /// gives the question.
    fn reopen(&self, assessment: &Assessment, approval: &mut Approval) -> Option<Outcome> {
        let asked = &assessment.outcome;
        if asked.approvers.is_empty() || approval.meets(asked.approvers.clone()) {
            return None;
        }
        (approval.state, approval.resolution) = (ApprovalState::Pending, None);
        approval.expires_at = self.lapse(assessment);
        approval.matched_rule.clone_from(&asked.matched_rule);
        Some(asked.clone())
    }

    fn lapse(&self, assessment: &Assessment) -> Millis {
        self.now
            .saturating_add(assessment.demands.approval_ttl.unwrap_or(self.options.approval_ttl))
    }

    /// Applies the limits to `outcome`, and opens or spends its `approval` if they let it through.
    fn by_limits(
        &mut self,
        action: &Action<'_>,
        assessment: &Assessment,
        known: Option<&KnownCall>,
        outcome: &mut Outcome,
        approval: &mut Option<Approval>,
    ) -> Changes {
        let (decision, mut changes) = (outcome.decision, Changes::default());
        let is_booked = known.is_some_and(|known| self.is_booked(known, assessment));
        let is_settled = match approval {
            Some(_) => decision != Decision::Allow,
            None => decision == Decision::Allow && is_booked,
        };
        if is_settled {
            return changes;
        }
        let is_counted = approval.is_some() || known.is_some_and(|known| known.is_counted);
        let mut tally =
            Tally::new(&action.request, self.ledger, self.now, self.options.session_ttl, decision);
        if let Err(refusal) = tally.apply(&assessment.demands, is_counted, outcome) {
            (*outcome, *approval) = (*refusal, None);
        } else if let Some(approval) = approval {
            (approval.state, approval.whole_args) = (ApprovalState::Used, None);
            changes.approval = Some(approval.clone());
        } else if outcome.decision == Decision::RequireApproval
            && !assessment.observes
            && !action.is_delegated(assessment)
        {
            let digest = action.digest(self.tenant, assessment);
            *approval = self.ledger.open_approval(digest, self.now).or_else(|| {
                self.ledger.open_approval(action.former_digest(self.tenant, assessment)?, self.now)
            });
            if approval.is_none() {
                *approval = self.new_approval(action, assessment, outcome);
                changes.approval.clone_from(approval);
            }
        }
        let (writes, booking) = tally.finish(outcome.decision, action.is_delegated(assessment));
        Changes { writes, booking: booking.map(|booking| (String::new(), booking)), ..changes }
    }

    /// Whether the call has paid already. Once it has failed, its next try takes from quotas again.
    fn is_booked(&self, known: &KnownCall, assessment: &Assessment) -> bool {
        let booking = || self.ledger.booking(known.id.as_ref()?);
        known.decision == Decision::Allow
            && (assessment.demands.quotas.iter().all(|quota| quota.amount == 0)
                || booking().is_some_and(|booking| booking.holds_quota()))
    }

    /// If the agent has no room for another, `outcome` becomes a denial.
    fn new_approval(
        &mut self,
        action: &Action<'_>,
        assessment: &Assessment,
        outcome: &mut Outcome,
    ) -> Option<Approval> {
        let (agent, max) = (&*action.request.agent_id, self.options.max_pending);
        if self.ledger.pending_count(agent, self.now) >= max {
            let reason = format!("The agent already has {max} actions waiting for approval");
            *outcome = Outcome::denial(Cause::TooManyPending, "approval:too_many", reason);
            return None;
        }
        Some(Approval {
            id: self.ids.approval()?,
            state: ApprovalState::Pending,
            digest: action.digest(self.tenant, assessment).into(),
            agent_id: agent.into(),
            request: action.masked().request.clone(),
            matched_rule: outcome.matched_rule.clone(),
            reason: action.masked().reason(Masker::of(&action.settings), &outcome.reason),
            created_at: self.now,
            expires_at: self.lapse(assessment),
            resolution: None,
            approvers: assessment.outcome.approvers.clone(),
            approved_by: Vec::new(),
            original_args: None,
            revision: 0,
            requester: requester(&action.request),
            changed_digest: String::new(),
            whole_args: None,
        })
    }

    fn check_record(
        &mut self,
        action: &Action<'_>,
        assessment: &Assessment,
        outcome: &Outcome,
        approval: Option<Approval>,
    ) -> Record {
        let masked = action.masked();
        let allowed_by = match (outcome.decision, outcome.observed, &approval) {
            (Decision::Allow, None, Some(_)) => Some(AllowedBy::Person),
            (Decision::Allow, None | Some(Decision::Allow), _) => Some(AllowedBy::Rule),
            (Decision::Allow, ..) => Some(AllowedBy::Observe),
            _ => None,
        };
        Record {
            masked_kinds: masked.kinds.clone(),
            real_paths: action.request.real_paths.clone(),
            decision: Some(outcome.decision),
            observed: outcome.observed,
            matched_rule: outcome.matched_rule.clone(),
            reason: masked.reason(Masker::of(&action.settings), &outcome.reason),
            steps: masked.steps(Masker::of(&action.settings), &assessment.steps),
            allowed_by,
            delegated: action.is_delegated(assessment)
                && outcome.decision == Decision::RequireApproval,
            approval_id: outcome.approval_id.clone().unwrap_or_default(),
            resolution: approval.and_then(|approval| approval.resolution),
            policy_digest: action.settings.policy_digest.clone(),
            ..self.record(RecordKind::Check).about(masked.request.clone())
        }
    }

    fn remembered(&self, outcome: &Outcome, earlier: Option<KnownCall>) -> KnownCall {
        let decision = outcome.observed.unwrap_or(outcome.decision);
        let (was_counted, had_used, earlier_approval) = earlier
            .map(|known| (known.is_counted, known.has_used_approval, known.approval_id))
            .unwrap_or_default();
        KnownCall {
            expires: self.now.saturating_add(CALL_TTL),
            decision,
            id: outcome.id.clone(),
            approval_id: outcome.approval_id.clone().or(earlier_approval),
            is_counted: was_counted || decision != Decision::Deny,
            has_used_approval: had_used
                || (decision == Decision::Allow && outcome.approval_id.is_some()),
        }
    }
}
