//! A person's answer: whether it counts, and whether it is enough.

use serde_json::{Map, Value};
use tollbar_plan::Request;
use tollbar_rules::digest::sha256;
use tollbar_rules::{Approvers, Cause, Decision};

use super::change::{is_masked, whole_number};
use super::{Changes, LedgerUpdate};
use crate::approval::{Approval, ApprovalState, Resolution, ResolveError};
use crate::audit::{Masker, Record, RecordKind, masked_comment};
use crate::evaluator::Evaluator;

const MAX_NAME_BYTES: usize = 1024;
const MAX_COMMENT_BYTES: usize = 16 << 10;
/// The requester of a request whose user's id is no name. It could be anybody.
const ANYBODY: &str = "*";

impl LedgerUpdate<'_> {
    /// Takes a person's answer, and gives the approval as it then stands. `evaluator` judges changed
    /// arguments now. They are judged in any case when they are used.
    pub fn resolve(
        &mut self,
        id: &str,
        mut answer: Resolution,
        evaluator: Option<&dyn Evaluator>,
    ) -> Result<(Approval, Changes), ResolveError> {
        let mut approval = self.ledger.approval(id).ok_or(ResolveError::UnknownId)?.at(self.now);
        (answer.comment, answer.at) = (masked_comment(&answer.comment), self.now);
        answer.groups.iter_mut().for_each(|group| *group = group.trim().to_lowercase());
        let name_bytes = answer.groups.iter().fold(answer.by.len(), |most, it| most.max(it.len()));
        if name_bytes > MAX_NAME_BYTES || answer.comment.len() > MAX_COMMENT_BYTES {
            return Err(ResolveError::TooLong);
        }
        let (args, seen) = (answer.args.take().filter(|_| answer.approved), answer.revision.take());
        let changed = match &args {
            Some(args) => approval.changed_to(args)?,
            None => None,
        };
        match &approval.resolution {
            Some(first) if first.approved != answer.approved || changed.is_some() => {
                return Err(ResolveError::AlreadyResolved);
            }
            _ if approval.state == ApprovalState::Expired => return Err(ResolveError::Expired),
            Some(_) => return Ok((approval.shown_at(self.now), Changes::default())),
            None => {}
        }
        let asked = approval.request.clone();
        if answer.approved {
            admit(&approval, &answer)?;
            let repeats_version = args.is_some() && changed.is_none();
            // A yes that names no version may be to the one in the first notice.
            let seen = seen.or(args.is_none().then_some(0));
            if seen.is_some_and(|seen| seen != approval.revision) && !repeats_version {
                return Err(ResolveError::Changed);
            }
            if let Some(changed) = changed {
                self.revise(&mut approval, changed, evaluator)?;
                answer.args = Some(approval.shown_args());
            }
            let is_news = count(&mut approval, &answer) || answer.args.is_some();
            if !is_news && !approval.approvers.is_empty() {
                return Ok((approval.shown_at(self.now), Changes::default()));
            }
        }
        answer.is_unverified = false;
        let mut reason = String::new();
        if answer.approved && !approval.meets(approval.approvers.clone()) {
            reason =
                ["It still needs ", &Approvers::missing_in_words(&approval.approvers)].concat();
        } else {
            approval.state =
                if answer.approved { ApprovalState::Approved } else { ApprovalState::Denied };
            approval.whole_args.take_if(|_| !answer.approved);
            approval.expires_at = self.now.saturating_add(self.options.approval_validity);
            approval.resolution = Some(answer.clone());
        }
        let record = self.records.then(|| Record {
            approval_id: approval.id.clone(),
            resolution: Some(answer),
            reason,
            ..self.record(RecordKind::Resolution).about(asked)
        });
        let shown = approval.clone().shown_at(self.now);
        Ok((shown, Changes { approval: Some(approval), record, ..Changes::default() }))
    }

    /// Makes `approval` a question about `args`, which nobody has approved yet.
    fn revise(
        &self,
        approval: &mut Approval,
        args: Value,
        evaluator: Option<&dyn Evaluator>,
    ) -> Result<(), ResolveError> {
        let judged = evaluator.and_then(|evaluator| {
            let json = approval.request.to_string();
            let mut request = Request::from_json(json.as_bytes()).ok()?;
            let (before, _) = evaluator.assess(&request, self.ledger, self.now).ok()?;
            request.args = Some(args.clone());
            let (after, settings) = evaluator.assess(&request, self.ledger, self.now).ok()?;
            // The rules may need what the masked copy hides.
            let is_in_doubt = before.outcome.decision == Decision::Deny
                || after.outcome.cause == Cause::NoRule && is_masked(&json);
            Some(((!is_in_doubt).then_some(after), settings))
        });
        let (assessment, settings) = judged.unzip();
        let masker = settings.as_deref().map(Masker::of).unwrap_or_default();
        let mut fields = Map::new();
        fields.insert("args".into(), args.clone());
        let masked = masker.fields(fields.into());
        if let Some(assessment) = assessment.flatten() {
            let outcome = assessment.outcome;
            if outcome.decision == Decision::Deny {
                return Err(ResolveError::ChangeDenied);
            }
            if outcome.decision == Decision::RequireApproval {
                approval.reason = masked.reason(masker, &outcome.reason);
                approval.matched_rule = outcome.matched_rule;
            }
            if let Some(ttl) = assessment.demands.approval_ttl {
                approval.expires_at = self.now.saturating_add(ttl);
            }
            approval.approvers = outcome.approvers;
        }
        let shown = masked.request.get("args").cloned().unwrap_or_default();
        let original = approval.original_args.take().unwrap_or_else(|| approval.shown_args());
        approval.original_args = (original != args).then_some(original);
        approval.whole_args = (shown != args).then_some(args);
        if let Some(fields) = approval.request.as_object_mut() {
            fields.insert("args".into(), shown);
        }
        approval.revision = approval.revision.saturating_add(1);
        approval.approved_by.clear();
        approval.changed_digest.clear();
        Ok(())
    }
}

impl Approval {
    /// Whether the request's `context.user.id` is this name.
    #[doc(hidden)]
    pub fn is_requester(&self, name: &str) -> bool {
        self.requester == ANYBODY || self.requester == person(name)
    }
}

/// Whether the person may say yes.
fn admit(approval: &Approval, yes: &Resolution) -> Result<(), ResolveError> {
    let approvers = &approval.approvers;
    if approval.is_requester(&yes.by) {
        Err(ResolveError::OwnRequest)
    } else if approvers.is_empty() || approvers.iter().any(|demand| yes.counts_for(demand)) {
        Ok(())
    } else {
        Err(ResolveError::NotAnApprover)
    }
}

/// Counts the person if the approval needs them, and tells whether that is news.
fn count(approval: &mut Approval, yes: &Resolution) -> bool {
    if !approval.approvers.iter().any(|demand| yes.counts_for(demand)) {
        return false;
    }
    let who = person(&yes.by);
    let Some(earlier) = approval.approved_by.iter_mut().find(|it| person(&it.by) == who) else {
        approval.approved_by.push(Resolution { args: None, ..yes.clone() });
        return true;
    };
    // Their other key may be in other groups.
    let known = earlier.groups.len();
    for group in &yes.groups {
        if !earlier.groups.contains(group) {
            earlier.groups.push(group.clone());
        }
    }
    earlier.groups.len() > known
}

/// What [`Approval::requester`] is for `request`.
pub(super) fn requester(request: &Request<'_>) -> String {
    match request.value_at("context.user.id") {
        None => String::new(),
        Some(Value::String(id)) if id.trim().is_empty() => String::new(),
        Some(Value::String(id)) => person(id),
        Some(id @ Value::Number(_)) => person(&whole_number(id).as_ref().unwrap_or(id).to_string()),
        Some(_) => ANYBODY.into(),
    }
}

/// The same for two spellings of a name that differ only in case or in the space around them.
fn person(name: &str) -> String {
    sha256(&[name.trim().to_lowercase().as_bytes()])
}
