//! Listing, answering and waiting for approvals.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use tollbar_core::{
    Approval, ApprovalState, Approvers, Decision, MAX_REQUEST_BYTES, Outcome, Resolution,
};
use tollbar_host::{Credential, Tenant};
use utoipa::{IntoParams, ToSchema};

use super::check::Decided;
use crate::access::{ACT, Access, POLL, REVIEW};
use crate::exact;
use crate::failure::{Answer, Failure};
use crate::input::{self, Asked, Sent};
use crate::listing::BRACKETS;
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

#[derive(Deserialize, ToSchema)]
pub(super) struct Consent {
    /// The agent is told.
    comment: Option<String>,
    /// All of the call's arguments, as they are to run. A masked value that is left as it is stands for the agent's own.
    args: Option<Value>,
    /// That of the approval as the reviewer saw it. If it has another by now, the answer is refused.
    revision: Option<u32>,
    #[serde(flatten)]
    #[schema(ignore)]
    others: Map<String, Value>,
}

impl Consent {
    async fn read(body: Body) -> Answer<Self> {
        #[derive(Deserialize)]
        struct Written {
            args: Option<Box<RawValue>>,
        }
        let bytes = input::bytes(body, MAX_REQUEST_BYTES).await?;
        let (consent, Written { args }) = (input::object(&bytes)?, input::object(&bytes)?);
        Ok(Self { args: args.map(|json| exact::value(json.get())).transpose()?, ..consent })
    }

    /// Other keys are ignored, as clients may send their own. A misplaced change must not be, or
    /// the call would run in full.
    fn misplaced_change(&self, approval: &Approval) -> Option<&String> {
        let asked = approval.request.get("args");
        let is_change = |key: &str, value: &Value| {
            let own = asked.and_then(|args| args.get(key));
            key.to_lowercase().starts_with("arg")
                || own.is_some_and(|it| it.is_number() && it != value)
        };
        self.others.iter().find(|(key, value)| is_change(key, value)).map(|(key, _)| key)
    }
}

impl From<Consent> for Resolution {
    fn from(Consent { comment, args, revision, .. }: Consent) -> Self {
        let comment = comment.unwrap_or_default();
        Self { approved: true, comment, args, revision, ..Self::default() }
    }
}

impl From<Remark> for Resolution {
    fn from(Remark { comment }: Remark) -> Self {
        Self { comment: comment.unwrap_or_default(), ..Self::default() }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Answered {
    id: String,
    /// `approved` or `denied`; `pending` if more people must approve.
    status: &'static str,
    /// Who must approve, and how many are missing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Option<Vec<Object>>)]
    approvers: Vec<Approvers>,
    /// How often the arguments have been changed, if at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
}

impl<const WHO: u8> Access<WHO> {
    pub(super) async fn is_paused(&self, approval: &Approval) -> Answer<bool> {
        let ids = ["agent_id", "session_id", "parent_session_id"]
            .map(|key| approval.request.get(key).and_then(Value::as_str).unwrap_or_default());
        Ok(self.store(|tenant| tenant.pauses()).await?.iter().any(|pause| pause.covers(ids)))
    }

    /// It is recorded under the key's name and groups, which the caller cannot choose.
    async fn give_answer(&self, id: String, answer: Resolution) -> Answer<Approval> {
        let identity =
            self.identity.as_ref().ok_or_else(|| Failure::unauthorized("this needs a key"))?;
        let label = if identity.session.is_some() {
            "approval:resolved:session"
        } else {
            "approval:resolved:bearer"
        };
        let (answer, policy) = (
            (identity.key.signed(answer), Credential::new(&identity.key, None)),
            self.served.policy.clone(),
        );
        let approval = self
            .store(move |tenant| tenant.resolve_signed(Some(policy), &id, answer, label))
            .await?;
        self.app.pulse.look_now.notify_one();
        self.app.answered.notify_one();
        Ok(approval)
    }
}

impl Access<REVIEW> {
    pub(crate) async fn answer(&self, id: String, answer: Resolution) -> Answer<Approval> {
        self.give_answer(id, answer).await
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
    answer: Resolution,
) -> Answer<Response> {
    let (approved, has_args) = (answer.approved, answer.args.is_some());
    let (approval, is_taken) = match access.give_answer(id.clone(), answer).await {
        Err(failure) if failure.status == StatusCode::CONFLICT && failure.code.is_none() => {
            (access.store(move |tenant| tenant.approval(&id)).await?, false)
        }
        answered => (answered?, true),
    };
    let (status, id) = (answer_of(&approval), approval.id);
    let is_repeat = |first: &Resolution| first.approved == approved && !has_args;
    if is_taken || approval.resolution.as_ref().is_some_and(is_repeat) {
        let revision = Some(approval.revision).filter(|it| *it > 0);
        let approvers = approval.approvers;
        return Ok(Json(Answered { id, status, approvers, revision }).into_response());
    }
    let error =
        if approval.resolution.is_some() { "already resolved" } else { "the approval has expired" };
    Ok((StatusCode::CONFLICT, Json(json!({ "error": error, "id": id, "status": status })))
        .into_response())
}

/// Let an action run once
///
/// If its rule has `approvers`, the key must be a reviewer's, and the approval stays pending until
/// enough people have approved.
#[utoipa::path(post, path = "/v1/approve/{id}", params(("id" = String, Path)), request_body = Option<Consent>,
    responses((status = 200, description = "It is approved", body = Answered)))]
pub(super) async fn approve(
    access: Access<REVIEW>,
    Path(id): Path<String>,
    body: Body,
) -> Answer<Response> {
    let consent = Consent::read(body).await?;
    if consent.args.is_none() && !consent.others.is_empty() {
        let wanted = id.clone();
        let approval = access.store(move |tenant| tenant.approval(&wanted)).await?;
        if let Some(key) = consent.misplaced_change(&approval) {
            let advice = "to change the call, put all of its arguments in `args`";
            return Err(Failure::bad(format!("`{key}` would be ignored; {advice}")));
        }
    }
    resolve(access, id, consent.into()).await
}

/// Let a call run once with other arguments
///
/// It is `/v1/approve` with `args`. An older server, which would ignore them, does not have this route.
#[utoipa::path(post, path = "/v1/change/{id}", params(("id" = String, Path)), request_body = Consent,
    responses((status = 200, description = "The change is taken", body = Answered)))]
pub(super) async fn change(
    access: Access<REVIEW>,
    Path(id): Path<String>,
    body: Body,
) -> Answer<Response> {
    let consent = Consent::read(body).await?;
    if consent.args.is_none() {
        return Err(Failure::bad("a change needs `args`"));
    }
    resolve(access, id, consent.into()).await
}

/// Refuse an action
#[utoipa::path(post, path = "/v1/deny/{id}", params(("id" = String, Path)), request_body = Option<Remark>,
    responses((status = 200, description = "It is denied", body = Answered)))]
pub(super) async fn deny(
    access: Access<REVIEW>,
    Path(id): Path<String>,
    Sent(remark): Sent<Remark>,
) -> Answer<Response> {
    resolve(access, id, remark.into()).await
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
    resolve(access, id, remark.into()).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Status {
    id: String,
    /// `pending` or `resolved`.
    status: &'static str,
    /// Once resolved: `ALLOW` if a person approved it as it was asked, and `DENY` otherwise.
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
        // A client that knows only this field would run the call, and with its own arguments.
        (_, ApprovalState::Approved) if access.is_paused(&approval).await? => {
            Some((Decision::Deny, "It is approved, but its agent or session is paused".into()))
        }
        (Some(answer), _) => Some(match approval.denial_of_original() {
            Some(denial) => (Decision::Deny, denial.reason),
            None if answer.approved => (Decision::Allow, approval.answer_in_words()),
            None => (Decision::Deny, answer.reason()),
        }),
        (None, _) => Some((Decision::Deny, "Nobody answered in time".into())),
    }
    .unzip();
    approval.digest.clear();
    if access.identity.is_none() {
        (approval.request, approval.reason, approval.agent_id) =
            (json!({}), String::new(), String::new());
        approval.original_args.iter_mut().for_each(|args| *args = json!({}));
        approval.resolution.iter_mut().for_each(|answer| answer.args = None);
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
    /// The names of those who have approved so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Option<Vec<String>>)]
    approved_by: Vec<String>,
    /// The agent's own arguments, if `request` has a reviewer's.
    #[serde(skip_serializing_if = "Option::is_none")]
    original_args: Option<Value>,
    /// How often the arguments have been changed, if at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
}

/// The approvals that wait for an answer, oldest first
#[utoipa::path(get, path = "/api/pending", responses((status = 200, description = "The approvals", body = [Pending])))]
pub(super) async fn pending(access: Access<REVIEW>) -> Answer<Response> {
    let shown = |access: &Access<REVIEW>, approval: Approval| Pending {
        result: {
            let mut asked =
                Outcome::new(Decision::RequireApproval, approval.matched_rule, approval.reason);
            asked.approval_id = Some(approval.id.clone());
            asked.approvers = approval.approvers;
            access.decided(asked)
        },
        id: approval.id,
        tenant_id: access.served.tenant.name().into(),
        request: approval.request,
        created_at: Time(approval.created_at),
        expires_at: Time(approval.expires_at),
        resolved: false,
        approved_by: approval.approved_by.into_iter().map(|it| it.by).collect(),
        original_args: approval.original_args,
        revision: Some(approval.revision).filter(|it| *it > 0),
    };
    let waiting = access.store(Tenant::waiting).await?;
    Ok(access
        .listing(BRACKETS, waiting, Tenant::take_pending, move |it, read| Some(shown(it, read))))
}
