//! Listing, answering and waiting for approvals.

use std::time::Duration;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tollbar_core::{Approval, ApprovalState, Decision, Outcome, Resolution};
use utoipa::{IntoParams, ToSchema};

use super::check::Decided;
use crate::access::{ACT, Access, POLL, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::{Asked, Sent};
use crate::time_text::Time;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Wait {
    /// Hold the answer for up to this many seconds, at most 60, while it is pending.
    wait: Option<f64>,
}

impl Wait {
    pub(super) fn duration(&self) -> Answer<Duration> {
        Duration::try_from_secs_f64(self.wait.unwrap_or_default())
            .map_err(|_| Failure::bad("`wait` is a number of seconds"))
    }
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Remark {
    /// The agent is told.
    comment: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Answered {
    id: String,
    /// `approved` or `denied`.
    status: &'static str,
}

impl<const WHO: u8> Access<WHO> {
    /// It is recorded under the key's name, which the caller cannot choose.
    async fn give_answer(&self, id: String, approved: bool, comment: String) -> Answer<Approval> {
        let identity =
            self.identity.as_ref().ok_or_else(|| Failure::unauthorized("this needs a key"))?;
        let label = if identity.session.is_some() {
            "approval:resolved:session"
        } else {
            "approval:resolved:bearer"
        };
        let answer = Resolution { approved, by: identity.key.name.clone(), comment, at: 0 };
        let approval = self.store(move |tenant| tenant.resolve(&id, answer, label)).await?;
        self.app.pulse.look_now.notify_one();
        self.app.answered.notify_one();
        Ok(approval)
    }
}

impl Access<REVIEW> {
    pub(crate) async fn answer(
        &self,
        id: String,
        approved: bool,
        comment: String,
    ) -> Answer<Approval> {
        self.give_answer(id, approved, comment).await
    }
}

/// The person's answer, which stands even once the approval is used or has lapsed.
fn answer_of(approval: &Approval) -> &'static str {
    match &approval.resolution {
        Some(answer) if answer.approved => "approved",
        Some(_) => "denied",
        None => approval.state.name(),
    }
}

async fn resolve<const WHO: u8>(
    access: Access<WHO>,
    id: String,
    approved: bool,
    remark: Remark,
) -> Answer<Response> {
    let approval =
        match access.give_answer(id.clone(), approved, remark.comment.unwrap_or_default()).await {
            Err(failure) if failure.status == StatusCode::CONFLICT => {
                access.store(move |tenant| tenant.approval(&id)).await?
            }
            answered => answered?,
        };
    let (status, id) = (answer_of(&approval), approval.id);
    let error = match approval.resolution {
        Some(first) if first.approved == approved => {
            return Ok(Json(Answered { id, status }).into_response());
        }
        Some(_) => "already resolved",
        None => "the approval has expired",
    };
    Ok((StatusCode::CONFLICT, Json(json!({ "error": error, "id": id, "status": status })))
        .into_response())
}

/// Let an action run once
#[utoipa::path(post, path = "/v1/approve/{id}", params(("id" = String, Path)), request_body = Option<Remark>,
    responses((status = 200, description = "It is approved", body = Answered)))]
pub(super) async fn approve(
    access: Access<REVIEW>,
    Path(id): Path<String>,
    Sent(remark): Sent<Remark>,
) -> Answer<Response> {
    resolve(access, id, true, remark).await
}

/// Refuse an action
#[utoipa::path(post, path = "/v1/deny/{id}", params(("id" = String, Path)), request_body = Option<Remark>,
    responses((status = 200, description = "It is denied", body = Answered)))]
pub(super) async fn deny(
    access: Access<REVIEW>,
    Path(id): Path<String>,
    Sent(remark): Sent<Remark>,
) -> Answer<Response> {
    resolve(access, id, false, remark).await
}

/// Take back an agent's own question
///
/// It is denied, as when a person has said no to the agent's framework.
#[utoipa::path(post, path = "/v1/withdraw/{id}", params(("id" = String, Path)), request_body = Option<Remark>,
    responses((status = 200, description = "It is denied", body = Answered)))]
pub(super) async fn withdraw(
    access: Access<ACT>,
    Path(id): Path<String>,
    Sent(remark): Sent<Remark>,
) -> Answer<Response> {
    access.approval(&id).await?;
    resolve(access, id, false, remark).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Status {
    id: String,
    /// `pending` or `resolved`.
    status: &'static str,
    /// Once resolved: `ALLOW` if a person approved, and `DENY` otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    decision: Option<Decision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The whole approval, for a caller with a key. Without one, it lacks the request.
    #[schema(value_type = Object)]
    approval: Approval,
}

/// Where an approval stands
///
/// It uses nothing: only a check with the id does.
#[utoipa::path(get, path = "/v1/status/{id}", params(("id" = String, Path), Wait), security((), ("bearer" = [])),
    responses((status = 200, description = "Its status", body = Status)))]
pub(super) async fn status(
    access: Access<POLL>,
    Path(id): Path<String>,
    Asked(wait): Asked<Wait>,
) -> Answer<Json<Status>> {
    let look =
        async || access.approval(&id).await.map(|it| (it.state != ApprovalState::Pending, it));
    let mut approval = access.wait_for(wait.duration()?, |counts| counts.answered, look).await?;
    access.confirm_key().await?;
    let (decision, reason) = match (&approval.resolution, approval.state) {
        (_, ApprovalState::Pending) => None,
        (Some(answer), _) => {
            Some((if answer.approved { Decision::Allow } else { Decision::Deny }, answer.reason()))
        }
        (None, _) => Some((Decision::Deny, "Nobody answered in time".into())),
    }
    .unzip();
    approval.digest.clear();
    if access.identity.is_none() {
        (approval.request, approval.reason, approval.agent_id) =
            (json!({}), String::new(), String::new());
    }
    let status = if decision.is_some() { "resolved" } else { "pending" };
    Ok(Json(Status { id: approval.id.clone(), status, decision, reason, approval }))
}

impl<const WHO: u8> Access<WHO> {
    /// Another agent's looks unknown.
    pub(crate) async fn approval(&self, id: &str) -> Answer<Approval> {
        let id = id.to_owned();
        let approval = self.store(move |tenant| tenant.approval(&id)).await?;
        let unknown = tollbar_host::Error::Resolve(tollbar_core::ResolveError::UnknownId);
        self.sees(&approval.agent_id).then_some(approval).ok_or_else(|| unknown.into())
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Pending {
    id: String,
    tenant_id: String,
    /// With its secrets masked.
    request: Value,
    result: Decided,
    created_at: Time,
    expires_at: Time,
    resolved: bool,
}

/// The approvals that wait for an answer, oldest first
#[utoipa::path(get, path = "/api/pending", responses((status = 200, description = "The approvals", body = [Pending])))]
pub(super) async fn pending(access: Access<REVIEW>) -> Answer<Json<Vec<Pending>>> {
    let shown = |approval: Approval| Pending {
        result: {
            let mut asked =
                Outcome::new(Decision::RequireApproval, approval.matched_rule, approval.reason);
            asked.approval_id = Some(approval.id.clone());
            access.decided(asked)
        },
        id: approval.id,
        tenant_id: access.served.tenant.name().into(),
        request: approval.request,
        created_at: Time(approval.created_at),
        expires_at: Time(approval.expires_at),
        resolved: false,
    };
    Ok(Json(access.store(|tenant| tenant.pending()).await?.into_iter().map(shown).collect()))
}
