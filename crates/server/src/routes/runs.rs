//! The runs protocol: registered tools, called by their ids.

use std::time::Instant;

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tollbar_core::Cause;
use tollbar_core::{ApprovalState, Decision};
use tollbar_host::{Invocation, InvocationState, InvokeRequest, Invoked, Run};
use utoipa::ToSchema;

use super::approvals::Wait;
use crate::access::{ACT, Access};
use crate::exact;
use crate::failure::{Answer, Failure};
use crate::input::{self, Asked, Sent};

impl Access<ACT> {
    /// Another agent's looks unknown.
    async fn run(&self, id: String) -> Answer<Run> {
        let run = self.store(move |tenant| tenant.run(&id)).await?;
        run.filter(|run| self.sees(&run.agent_id)).ok_or_else(|| Failure::not_found("run"))
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Registered {
    id: String,
    /// What the policy's rules match.
    name: String,
}

/// Look up a tool by its id or name
#[utoipa::path(get, path = "/v1/tools/{id}", params(("id" = String, Path)),
    responses((status = 200, description = "The tool", body = Registered)))]
pub(super) async fn tool(access: Access<ACT>, Path(id): Path<String>) -> Answer<Json<Registered>> {
    let tool = access.store(move |tenant| tenant.tool(&id)).await?;
    Ok(Json(Registered { id: tool.id, name: tool.name }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Start {
    /// That of an agent's key by default.
    agent_id: Option<String>,
    /// The run or session that started this one.
    parent_session_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Started {
    /// Also the session of its calls.
    id: String,
}

/// Open a run
#[utoipa::path(post, path = "/v1/runs/start", request_body = Start, responses((status = 200, description = "The run", body = Started)))]
pub(super) async fn start(access: Access<ACT>, Sent(start): Sent<Start>) -> Answer<Json<Started>> {
    let (agent, parent) = (
        access.agent(&start.agent_id.unwrap_or_default())?,
        start.parent_session_id.unwrap_or_default(),
    );
    Ok(Json(Started {
        id: access.store(move |tenant| tenant.start_run(&agent, &parent)).await?.id,
    }))
}

/// End a run
#[utoipa::path(post, path = "/v1/runs/{id}/complete", params(("id" = String, Path)),
    responses((status = 200, description = "It takes no more calls", body = Object)))]
pub(super) async fn complete(access: Access<ACT>, Path(id): Path<String>) -> Answer<Json<Value>> {
    let run = access.run(id).await?;
    access.store(move |tenant| tenant.complete_run(run)).await.map(|_| Json(json!({})))
}

/// A misspelt `idempotency_key` must not go unnoticed, so unknown fields are refused.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Invoke {
    /// The tool's UUID or name.
    tool_id: String,
    #[schema(value_type = Option<Value>)]
    payload: Option<Box<RawValue>>,
    /// In dollars.
    est_cost: Option<f64>,
    /// The approval to use.
    approval_id: Option<String>,
    /// As the `Idempotency-Key` header.
    idempotency_key: Option<String>,
}

#[derive(Default, Serialize, ToSchema)]
pub(super) struct Ruled {
    /// `allow`, `deny` or `require_approval`.
    decision: &'static str,
    /// What the connector answered, if the host ran the call.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matched_rule: Option<String>,
    /// What kind of thing decided, if this answer is a new decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    cause: Option<Cause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    approval_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    approval_url: Option<String>,
    /// The audit record, and what `/v1/settle` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// If an allowed call has none, the agent runs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    invocation: Option<Progress>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Progress {
    /// `pending`, `running`, `completed`, `failed`, `outcome_unknown` or `not_run`; `client` for a
    /// tool with no connector.
    status: &'static str,
    result: Value,
    error: Option<String>,
}

impl From<Invocation> for Progress {
    fn from(call: Invocation) -> Self {
        Self { status: call.state.name(), result: call.result, error: call.error }
    }
}

/// Call a tool
#[utoipa::path(post, path = "/v1/runs/{id}/invoke", request_body = Invoke,
    params(("id" = String, Path), ("Idempotency-Key" = Option<String>, Header, description = "A retry with the same key never runs again")),
    responses(
        (status = 200, description = "Any decision", body = Ruled),
        (status = 502, description = "The host ran it, and it failed or its outcome is unknown", body = Ruled),
    ))]
pub(super) async fn invoke(
    access: Access<ACT>,
    Path(id): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Answer<(StatusCode, Json<Ruled>)> {
    let sent: Invoke = input::object(&access.sent_action(body).await?)?;
    let (run, started, mut call) =
        (access.run(id).await?, Instant::now(), InvokeRequest::default());
    let in_header = headers
        .get("idempotency-key")
        .map(|key| String::from_utf8_lossy(key.as_bytes()).into_owned());
    call.idempotency_key = match [in_header, sent.idempotency_key]
        .map(|key| key.filter(|it| !it.is_empty()))
    {
        [Some(one), Some(other)] if one != other => {
            return Err(Failure::bad("the header and the body have different idempotency keys"));
        }
        [one, other] => one.or(other).unwrap_or_default(),
    };
    call.payload = exact::value(sent.payload.as_deref().map_or("{}", RawValue::get))?;
    (call.est_cost, call.approval_id) =
        (sent.est_cost.unwrap_or_default(), sent.approval_id.unwrap_or_default());
    call.key_id = access.identity.as_ref().map(|it| it.key.id.clone()).unwrap_or_default();
    call.trace = access.app.telemetry.spans.trace_of(&headers);
    let (served, tool) =
        (access.served.clone(), access.store(move |tenant| tenant.tool(&sent.tool_id)).await?);
    let lane = if tool.connector.is_some() { &access.app.calls } else { &access.app.store };
    let (status, mut ruled) = match lane
        .run(move || served.tenant.invoke(served.policy.clone(), &run, tool, call))
        .await?
    {
        Invoked::Taken(call) => taken(call),
        Invoked::Decided(outcome) => {
            access.app.telemetry.metrics.time(started.elapsed());
            let ruled = Ruled {
                decision: outcome.decision.keyword(),
                reason: Some(outcome.reason),
                matched_rule: Some(outcome.matched_rule).filter(|rule| !rule.is_empty()),
                cause: Some(outcome.cause),
                approval_id: outcome.approval_id,
                id: outcome.id,
                ..Ruled::default()
            };
            (StatusCode::OK, ruled)
        }
    };
    let asked = ruled
        .approval_id
        .as_ref()
        .filter(|_| ruled.decision == Decision::RequireApproval.keyword());
    ruled.approval_url = asked.map(|id| access.approval_url(id));
    Ok((status, Json(ruled)))
}

/// A failure is not 200: `allow` with no result would tell the agent to run the call itself.
fn taken(call: Invocation) -> (StatusCode, Ruled) {
    let (status, decision) = match call.state {
        InvocationState::Pending => (StatusCode::OK, Decision::RequireApproval),
        InvocationState::NotRun => (StatusCode::OK, Decision::Deny),
        InvocationState::Completed => (StatusCode::OK, Decision::Allow),
        _ => (StatusCode::BAD_GATEWAY, Decision::Allow),
    };
    let ruled = Ruled {
        decision: decision.keyword(),
        result: (call.state == InvocationState::Completed).then(|| call.result.clone()),
        error: call.error.clone().filter(|_| !status.is_success()),
        reason: call.error.clone(),
        approval_id: call.approval_id().map(String::from),
        id: call.record_id.clone(),
        invocation: Some(call.into()),
        ..Ruled::default()
    };
    (status, ruled)
}

#[derive(Serialize, ToSchema)]
pub(super) struct Standing {
    id: String,
    /// `pending`, `approved`, `denied` or `expired`. It stays `pending` while the host runs the call,
    /// and while an agent that is to run it is paused.
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    invocation: Progress,
}

/// Where a call's approval stands, and what became of the call
#[utoipa::path(get, path = "/v1/approvals/{id}", params(("id" = String, Path), Wait),
    responses((status = 200, description = "Its status", body = Standing)))]
pub(super) async fn approval(
    access: Access<ACT>,
    Path(id): Path<String>,
    Asked(wait): Asked<Wait>,
) -> Answer<Json<Standing>> {
    let look = async || standing(&access, &id).await.map(|it| (it.status != "pending", it));
    let standing = access.wait_for(wait.duration()?, |counts| counts.answered, look).await?;
    access.confirm_key().await.map(|()| Json(standing))
}

async fn standing(access: &Access<ACT>, id: &str) -> Answer<Standing> {
    let (approval, wanted) = (access.approval(id).await?, id.to_owned());
    let call = access.store(move |tenant| tenant.invocation(&wanted)).await?;
    // An agent that runs the call itself would run its own arguments.
    let changed = approval.denial_of_original().filter(|_| call.is_none());
    let status = match approval.state {
        _ if changed.is_some() => "denied",
        ApprovalState::Approved | ApprovalState::Used
            if call.as_ref().is_some_and(|it| it.state.is_open()) =>
        {
            "pending"
        }
        // The agent would take `approved` as leave to run it.
        ApprovalState::Approved if call.is_none() && access.is_paused(&approval).await? => {
            "pending"
        }
        ApprovalState::Used => "approved",
        state => state.name(),
    };
    let by_client = Progress { status: "client", result: Value::Null, error: None };
    let mut invocation = call.map_or(by_client, Progress::from);
    if status != "pending" && invocation.status == InvocationState::Pending.name() {
        invocation.status = InvocationState::NotRun.name();
    }
    let answer = approval.resolution.as_ref().map(|_| approval.answer_in_words());
    Ok(Standing {
        id: approval.id,
        status,
        reason: changed.map(|denial| denial.reason).or(answer),
        invocation,
    })
}
