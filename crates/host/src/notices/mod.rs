//! Telling people. A notice is stored with its decision's commit, and sent afterwards.

mod delivery;
mod outbox;
mod queue;
mod retry;
mod sender;
mod slack;

use serde::{Deserialize, Serialize};
use tollbar_core::{
    Approval, ApprovalState, Approvers, Cause, Decision, LOCAL_TENANT, Recipient, Record,
    RecordKind, Settings,
};

use crate::error::Result;
use crate::store::Cell;
use crate::tables::json;
use crate::transaction::Transaction;

pub use outbox::Backlog;
pub(crate) use outbox::Outbox;
pub(crate) use sender::NoticeSender;
pub use slack::{SlackApp, SlackButton};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    ApprovalRequired,
    Approved,
    Rejected,
    /// A check was.
    Denied,
}

/// The body of a webhook.
#[derive(Serialize, Deserialize)]
struct Notice {
    r#type: Event,
    record: Record,
    /// Who must approve, if the rule says.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    approvers: Vec<Approvers>,
    /// How often the arguments have been changed, if at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
}

/// Where a person answers this approval, on the server at `base_url`.
pub fn approval_url(base_url: &str, tenant: &str, id: &str) -> String {
    match tenant {
        LOCAL_TENANT => format!("{base_url}/v1/approve/{id}"),
        _ => format!("{base_url}/v1/t/{tenant}/approve/{id}"),
    }
}

/// The outbox's rows for `record`, whose step wrote `approval`. `settings` are the policy's, if one decided.
pub(crate) fn rows(
    transaction: &mut Transaction<'_>,
    settings: Option<&Settings>,
    record: &Record,
    approval: Option<&Approval>,
) -> Result<Vec<Vec<Cell>>> {
    let (event, recipients) = match (approval, settings) {
        (Some(answered), _) if is_final_answer(record) => {
            let is_yes = answered.state == ApprovalState::Approved;
            let event = if is_yes { Event::Approved } else { Event::Rejected };
            (event, answer_recipients(transaction, answered)?)
        }
        (Some(opened), Some(settings)) if opened.state == ApprovalState::Pending => {
            keep_answer_recipients(transaction, opened, &settings.on_answer)?;
            (Event::ApprovalRequired, settings.approval_required.clone())
        }
        // The call's changed version comes next.
        _ if record.cause() == Some(Cause::Changed) => return Ok(Vec::new()),
        (_, Some(settings)) if record.decision == Some(Decision::Deny) => {
            (Event::Denied, settings.on_deny.clone())
        }
        _ => return Ok(Vec::new()),
    };
    let approvers = approval.map(|it| it.approvers.clone()).unwrap_or_default();
    let is_concerned = |to: &&Recipient| {
        let mut own = approvers.iter().filter(|it| it.group == to.group);
        to.group.is_empty() || own.any(|it| it.missing > 0 || event != Event::ApprovalRequired)
    };
    let row = |recipient| {
        let mut record = record.clone();
        if let Some(changed) = approval.filter(|it| it.revision > 0) {
            record.request.clone_from(&changed.request);
        }
        let revision = approval.map(|it| it.revision).filter(|it| *it > 0);
        let body = json(&Notice { r#type: event, record, approvers: approvers.clone(), revision });
        let (now, queue) = (transaction.now, queue::name(event, recipient));
        let id = transaction.update().ids.record(now).replacen("rc_", "nt_", 1);
        vec![
            id.into(),
            now.into(),
            0.into(),
            json(recipient).into(),
            body.into(),
            "".into(),
            queue.into(),
        ]
    };
    Ok(recipients.iter().filter(is_concerned).map(row).collect())
}

/// Whether it is the answer that settled its approval.
pub(crate) fn is_final_answer(record: &Record) -> bool {
    record.kind == RecordKind::Resolution && !record.is_partial_approval()
}

/// They are kept with the approval, since whoever answers it may have only the store and no policy.
fn keep_answer_recipients(
    transaction: &mut Transaction<'_>,
    approval: &Approval,
    recipients: &[Recipient],
) -> Result<()> {
    if recipients.is_empty() {
        return Ok(());
    }
    let sql = "UPDATE tollbar_approvals SET on_answer = $3 WHERE tenant = $1 AND id = $2";
    transaction.query(sql, &[approval.id.as_str().into(), json(&recipients).into()]).map(drop)
}

fn answer_recipients(
    transaction: &mut Transaction<'_>,
    approval: &Approval,
) -> Result<Vec<Recipient>> {
    let id = [approval.id.as_str().into()];
    let sql = "SELECT on_answer FROM tollbar_approvals WHERE tenant = $1 AND id = $2 AND on_answer <> '[]'";
    let Some(row) = transaction.query(sql, &id)?.pop() else { return Ok(Vec::new()) };
    // Their URLs are secrets, and a rejection is never pruned. A yes may yet be taken back and given anew.
    if approval.state == ApprovalState::Denied {
        let sql = "UPDATE tollbar_approvals SET on_answer = '[]' WHERE tenant = $1 AND id = $2";
        transaction.query(sql, &id)?;
    }
    row.json(0)
}
