//! Telling people. A notice is stored with its decision's commit, and sent afterwards.

mod delivery;
mod outbox;
mod sender;
mod slack;

use serde::{Deserialize, Serialize};
use tollbar_core::{
    Approval, ApprovalState, Approvers, Cause, Decision, Ids, LOCAL_TENANT, Millis, Recipient,
    Record, Settings,
};

use crate::store::Cell;
use crate::tables::json;

pub use outbox::Backlog;
pub(crate) use outbox::Outbox;
pub(crate) use sender::NoticeSender;
pub use slack::{SlackApp, SlackButton};

/// The body of a webhook.
#[derive(Serialize, Deserialize)]
struct Notice {
    /// `approval_required` or `denied`.
    r#type: String,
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

/// The outbox's rows for `record`, whose step wrote `approval`.
pub(crate) fn rows(
    settings: &Settings,
    record: &Record,
    approval: Option<&Approval>,
    ids: &mut Ids,
    now: Millis,
) -> Vec<Vec<Cell>> {
    let (kind, recipients) = match (approval, record.decision) {
        (Some(opened), _) if opened.state == ApprovalState::Pending => {
            ("approval_required", &settings.approval_required)
        }
        // The call's changed version comes next.
        _ if record.cause() == Some(Cause::Changed) => return Vec::new(),
        (_, Some(Decision::Deny)) => ("denied", &settings.on_deny),
        _ => return Vec::new(),
    };
    let approvers = approval.map(|it| it.approvers.clone()).unwrap_or_default();
    let is_concerned = |to: &&Recipient| {
        to.group.is_empty() || approvers.iter().any(|it| it.group == to.group && it.missing > 0)
    };
    let row = |recipient| {
        let mut record = record.clone();
        if let Some(changed) = approval.filter(|it| it.revision > 0) {
            record.request.clone_from(&changed.request);
        }
        let revision = approval.map(|it| it.revision).filter(|it| *it > 0);
        let body =
            json(&Notice { r#type: kind.into(), record, approvers: approvers.clone(), revision });
        let id = ids.record(now).replacen("rc_", "nt_", 1);
        vec![id.into(), now.into(), 0.into(), json(recipient).into(), body.into(), "".into()]
    };
    recipients.iter().filter(is_concerned).map(row).collect()
}
