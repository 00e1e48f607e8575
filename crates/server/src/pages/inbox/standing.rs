//! All about an approval that can change while its card is on a page.

use serde_json::Value;
use tollbar_core::{Approval, ResolveError, sha256};
use tollbar_host::{Error, Invocation, InvocationState, Result, Tenant};

pub(super) struct Standing {
    pub(super) approval: Approval,
    /// The call that the server makes for it, once that no longer waits.
    pub(super) call: Option<Invocation>,
    pub(super) is_paused: bool,
    earlier_version: u64,
}

impl Standing {
    /// `None` if there is no such approval, or no longer.
    pub(super) fn of(tenant: &Tenant, id: &str) -> Result<Option<Self>> {
        let approval = match tenant.approval(id) {
            Err(Error::Resolve(ResolveError::UnknownId)) => return Ok(None),
            found => found?,
        };
        let ids = ["agent_id", "session_id", "parent_session_id"]
            .map(|key| approval.request.get(key).and_then(Value::as_str).unwrap_or_default());
        Ok(Some(Self {
            call: tenant.invocation(id)?.filter(|it| it.state != InvocationState::Pending),
            is_paused: approval.state.is_open()
                && tenant.pauses()?.iter().any(|pause| pause.covers(ids)),
            earlier_version: tenant.checks_before_version(&approval)?,
            approval,
        }))
    }

    pub(super) fn version(&self) -> String {
        let Approval { state, revision, expires_at, approvers, approved_by, .. } = &self.approval;
        let call = self.call.as_ref().map(|it| it.state.name());
        let all = (
            state,
            revision,
            expires_at,
            approvers,
            approved_by,
            call,
            self.is_paused,
            self.earlier_version,
        );
        sha256(&[&serde_json::to_vec(&all).unwrap_or_default()]).chars().take(12).collect()
    }
}
