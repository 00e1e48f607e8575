//! From what the rules say to the final decision: approvals, repeated calls and limits.

use super::limits::Tally;
use super::{Action, Changes, Clerk, KnownCall};
use crate::approval::{Approval, ApprovalState};
use crate::assessment::{Assessment, Ruling};
use crate::audit::{AllowedBy, Record, RecordKind};
use crate::digest::sha256;
use crate::duration::{HOUR, Millis};
use crate::verdict::{Decision, Outcome};

const CALL_TTL: Millis = 24 * HOUR;

/// A decision, with the approval that it rests on or waits for.
struct Standing {
    ruling: Ruling,
    approval: Option<Approval>,
}

impl From<Ruling> for Standing {
    fn from(ruling: Ruling) -> Self {
        Self { ruling, approval: None }
    }
}

impl Clerk<'_> {
    /// Decides on `action`, of which the rules said `assessment`.
    pub fn check(&mut self, action: &Action<'_>, assessment: &Assessment) -> (Outcome, Changes) {
        let call_id = action.request.call_id.as_bytes();
        let call_key = (!call_id.is_empty())
            .then(|| sha256(&[action.digest(self.tenant).as_bytes(), call_id]));
        let known = call_key.as_ref().and_then(|key| self.books.call(key));
        let known = known.filter(|known| self.now < known.expires);

        let mut standing = self.by_person(action, assessment, known.as_ref());
        let mut changes = self.by_limits(action, assessment, known.as_ref(), &mut standing);
        let Standing { ruling, approval } = standing;
        let decision = ruling.decision;
        let mut outcome = Outcome {
            decision: if assessment.observes { Decision::Allow } else { decision },
            reason: ruling.reason,
            matched_rule: ruling.matched_rule,
            observed: assessment.observes.then_some(decision),
            approval_id: approval.as_ref().map(|approval| approval.id.clone()),
            id: None,
        };
        let is_repeat = |known: &&KnownCall| {
            known.decision == decision && changes.approval.is_none() && changes.booking.is_none()
        };
        if let Some(known) = known.as_ref().filter(is_repeat) {
            outcome.id = known.id.clone();
            return (outcome, changes);
        }

        changes.record = self.records.then(|| self.check_record(action, &outcome, approval));
        outcome.id = changes.record.as_ref().map(|record| record.id.clone());
        if let Some((id, _)) = &mut changes.booking {
            id.clone_from(outcome.id.get_or_insert_with(|| self.ids.record(self.now)));
        }
        changes.call = call_key.map(|key| (key, self.remembered(&outcome, known)));
        (outcome, changes)
    }

    /// What the approval that the request or its call names makes of the rules' answer.
    fn by_person(
        &self,
        action: &Action<'_>,
        assessment: &Assessment,
        known: Option<&KnownCall>,
    ) -> Standing {
        let by_rules = || Standing::from(assessment.ruling.clone());
        if assessment.observes || assessment.ruling.decision == Decision::Deny {
            return by_rules();
        }
        if known.is_some_and(|known| known.has_used_approval) {
            return Ruling::deny("approval:used", "This call has already used its approval").into();
        }
        let find = |id: &str| {
            let approval = self.books.approval(id)?;
            (approval.digest == action.digest(self.tenant)).then(|| approval.at(self.now))
        };
        let earlier = known.and_then(|known| find(known.approval_id.as_ref()?));
        let id = &*action.request.approval_id;
        let approval = match earlier {
            Some(rejected) if rejected.state == ApprovalState::Denied => rejected,
            _ if id.is_empty() => return by_rules(),
            _ => match find(id) {
                Some(named) => named,
                // It may have been a rejection.
                None if self.books.is_lost() => return Ruling::no_ledger().into(),
                None => return by_rules(),
            },
        };
        let ruling = match approval.state {
            ApprovalState::Pending => {
                Ruling::new(Decision::RequireApproval, "pending", &*assessment.ruling.reason)
            }
            ApprovalState::Approved => Ruling::new(Decision::Allow, "approved", answer(&approval)),
            ApprovalState::Denied => Ruling::deny("approved", answer(&approval)),
            ApprovalState::Expired | ApprovalState::Used => return by_rules(),
        };
        Standing { ruling, approval: Some(approval) }
    }

    /// Applies the limits to `standing`, and opens or spends its approval if they let it through.
    fn by_limits(
        &mut self,
        action: &Action<'_>,
        assessment: &Assessment,
        known: Option<&KnownCall>,
        standing: &mut Standing,
    ) -> Changes {
        let (decision, mut changes) = (standing.ruling.decision, Changes::default());
        let is_booked = known.is_some_and(|known| known.decision == Decision::Allow);
        let is_settled = match standing.approval {
            Some(_) => decision != Decision::Allow,
            None => decision == Decision::Allow && is_booked,
        };
        if is_settled {
            return changes;
        }
        let is_counted = standing.approval.is_some() || known.is_some_and(|known| known.is_counted);
        let mut tally =
            Tally::new(&action.request, self.books, self.now, self.options.session_ttl, decision);
        if let Err(refusal) = tally.apply(&assessment.demands, is_counted) {
            *standing = refusal.into();
        } else if let Some(approval) = &mut standing.approval {
            approval.state = ApprovalState::Used;
            changes.approval = Some(approval.clone());
        } else if decision == Decision::RequireApproval
            && !assessment.observes
            && !action.asking.is_delegated
        {
            changes.approval = self.ask(action, standing);
        }
        let (effects, booking) = tally.finish(standing.ruling.decision);
        Changes { effects, booking: booking.map(|booking| (String::new(), booking)), ..changes }
    }

    /// Gives `standing` the open approval of its action. Returns that, if it is new.
    fn ask(&mut self, action: &Action<'_>, standing: &mut Standing) -> Option<Approval> {
        let (digest, agent) = (action.digest(self.tenant), &*action.request.agent_id);
        standing.approval = self.books.open_approval(digest, self.now);
        if standing.approval.is_some() {
            return None;
        }
        let max = self.options.max_pending;
        if self.books.pending_count(agent, self.now) >= max {
            let reason = format!("The agent already has {max} actions waiting for approval");
            *standing = Ruling::deny("approval:too_many", reason).into();
            return None;
        }
        standing.approval = Some(Approval {
            id: self.ids.approval()?,
            state: ApprovalState::Pending,
            digest: digest.into(),
            agent_id: agent.into(),
            request: action.masked().request.clone(),
            matched_rule: standing.ruling.matched_rule.clone(),
            reason: action.masked().reason(action.settings.masker(), &standing.ruling.reason),
            created_at: self.now,
            expires_at: self.now.saturating_add(self.options.approval_ttl),
            resolution: None,
        });
        standing.approval.clone()
    }

    fn check_record(
        &mut self,
        action: &Action<'_>,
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
            real_paths: action.request.real_paths.clone(),
            decision: Some(outcome.decision),
            observed: outcome.observed,
            matched_rule: outcome.matched_rule.clone(),
            reason: masked.reason(action.settings.masker(), &outcome.reason),
            allowed_by,
            delegated: action.asking.is_delegated && outcome.decision == Decision::RequireApproval,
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

fn answer(approval: &Approval) -> String {
    approval.resolution.clone().unwrap_or_default().reason()
}
