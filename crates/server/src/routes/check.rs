//! Deciding.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use axum::Json;
use axum::body::Body;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tollbar_core::{
    Approvers, Asking, Assessment, Cause, Decision, Evaluator, FOLDER_KEYS, Facts,
    MAX_REQUEST_BYTES, Millis, Outcome, Request, Settings, check_json_size, json_outline,
    json_problem, read_meta, with_numbers_as_written,
};
use tollbar_host::{approval_url, time};
use utoipa::ToSchema;

use crate::access::{ACT, Access, CHECK};
use crate::app::App;
use crate::deadline::Deadline;
use crate::failure::{Answer, Failure};
use crate::input;
use crate::telemetry::Subject;

/// Vanzik's clients change the rest of `meta` between a question and its use.
const BOUND_META: &[&str] = &[
    "args_digest",
    tollbar_core::CONVERSATION,
    FOLDER_KEYS[0],
    FOLDER_KEYS[1],
    tollbar_core::CHANGED_TOOL,
];
const MAX_FOLDER_BYTES: usize = 4096;

/// An action. Unknown fields are ignored.
#[derive(Default, Deserialize, ToSchema)]
pub(super) struct Action {
    /// `v1`, if given.
    #[schema(value_type = Option<String>)]
    schema_version: Option<Value>,
    scope: Option<String>,
    action: Option<String>,
    command: Option<String>,
    path: Option<String>,
    domain: Option<String>,
    url: Option<String>,
    cwd: Option<String>,
    /// A tool's name, in place of `scope`.
    tool: Option<String>,
    args: Option<Value>,
    /// What the program knows of the call, such as its user. Rules can test it.
    #[schema(value_type = Option<Object>)]
    context: Option<Value>,
    agent_id: Option<String>,
    session_id: Option<String>,
    parent_session_id: Option<String>,
    /// In dollars.
    est_cost: Option<f64>,
    /// Notes. A value that is no string is kept as its JSON text.
    #[serde(default, deserialize_with = "notes")]
    #[schema(value_type = Option<Object>)]
    meta: BTreeMap<String, String>,
    approval_id: Option<String>,
    call_id: Option<String>,
    /// The folder of the rules' relative paths, in place of the server's.
    root: Option<String>,
    /// What `~` stands for, likewise.
    home: Option<String>,
    /// Where those of its paths lead that pass through a link.
    real_paths: Option<BTreeMap<String, String>>,
    /// The text of each file that defines its tasks, by path.
    task_files: Option<BTreeMap<String, String>>,
    /// The caller asks a person itself, so a question is recorded and opens no approval, unless it has `approvers`.
    delegated: Option<bool>,
}

fn notes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, String>, D::Error> {
    read_meta(Value::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// The fields whose numbers are kept exact. The whole body is not read again, since a field that is
/// ignored may hold what no `Value` can.
#[derive(Deserialize)]
struct Numbered<'j> {
    #[serde(borrow)]
    args: Option<&'j RawValue>,
    #[serde(borrow)]
    context: Option<&'j RawValue>,
    #[serde(borrow)]
    meta: Option<&'j RawValue>,
}

impl Action {
    /// With the numbers of `json`, which it was read from, kept exact.
    fn into_exact_request<const WHO: u8>(
        mut self,
        json: &[u8],
        access: &Access<WHO>,
    ) -> Answer<Request<'static>> {
        let Numbered { args, context, meta } = serde_json::from_slice(json)
            .map_err(|error| Failure::bad(format!("the JSON is invalid: {error}")))?;
        let [args, context, meta] =
            [args, context, meta].map(|field| with_numbers_as_written(field?.get().as_bytes()));
        if let Some(meta) = meta {
            self.meta = read_meta(meta).map_err(Failure::bad)?;
        }
        let mut request = self.into_request(access)?;
        request.note_exact_numbers(args.as_ref(), context.as_ref());
        Ok(request)
    }

    fn into_request<const WHO: u8>(self, access: &Access<WHO>) -> Answer<Request<'static>> {
        let text = |field: Option<String>| field.unwrap_or_default().into();
        // Never from `meta` itself, which may hold what a model wrote.
        let mut meta = self.meta;
        for (key, folder) in FOLDER_KEYS.into_iter().zip([self.root, self.home]) {
            meta.remove(key);
            meta.extend(folder.map(|folder| (key.into(), folder)));
        }
        Ok(Request {
            agent_id: access.agent(self.agent_id.as_deref().unwrap_or_default())?.into(),
            scope: text(self.scope),
            action: text(self.action),
            command: text(self.command),
            path: text(self.path),
            domain: text(self.domain),
            url: text(self.url),
            cwd: text(self.cwd),
            tool: text(self.tool),
            session_id: text(self.session_id),
            parent_session_id: text(self.parent_session_id),
            approval_id: text(self.approval_id),
            call_id: text(self.call_id),
            args: self.args,
            context: self.context,
            est_cost: self.est_cost.unwrap_or_default(),
            meta,
            real_paths: self.real_paths.unwrap_or_default(),
            task_files: self.task_files.unwrap_or_default(),
        })
    }
}

/// A decision.
#[derive(Serialize, ToSchema)]
pub(super) struct Decided {
    schema_version: &'static str,
    #[schema(value_type = String, pattern = "^(ALLOW|DENY|REQUIRE_APPROVAL)$")]
    decision: Decision,
    reason: String,
    /// Absent on a default deny.
    #[serde(skip_serializing_if = "Option::is_none")]
    matched_rule: Option<String>,
    /// What kind of thing decided, such as `rule`, `no_rule` or `rate_limit`.
    #[schema(value_type = String)]
    cause: Cause,
    /// In observe mode, what would have been decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    observed: Option<Decision>,
    #[serde(skip_serializing_if = "Option::is_none")]
    approval_id: Option<String>,
    /// Where a person answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    approval_url: Option<String>,
    /// The audit record, and what `/v1/settle` takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    /// If it asks, who must approve: each has a `group`, a `count` and how many are `missing`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Option<Vec<Object>>)]
    approvers: Vec<Approvers>,
    /// With the cause `changed`, the arguments that were approved. Check these with the same `approval_id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Value>,
}

impl<const WHO: u8> Access<WHO> {
    pub(super) fn approval_url(&self, id: &str) -> String {
        approval_url(&self.app.base_url, self.served.tenant.name(), id)
    }

    pub(super) fn decided(&self, outcome: Outcome) -> Decided {
        Decided::new(outcome, |id| Some(self.approval_url(id)))
    }

    fn subject(&self, request: &Request<'_>) -> Subject {
        Subject::of_request(self.served.tenant.name(), request)
    }

    async fn refuse(&self, request: Request<'_>, denial: Outcome) -> tollbar_host::Result<Outcome> {
        let refusal = Refusal(denial.into(), self.served.policy.settings().clone());
        self.served.tenant.check_async(Arc::new(refusal), request).await
    }
}

impl Decided {
    fn new(outcome: Outcome, url_of: impl Fn(&str) -> Option<String>) -> Self {
        let Outcome {
            decision,
            reason,
            matched_rule,
            cause,
            observed,
            approval_id,
            id,
            approvers,
            args,
            ..
        } = outcome;
        let asked = approval_id.as_ref().filter(|_| decision == Decision::RequireApproval);
        Self {
            schema_version: "v1",
            approval_url: asked.and_then(|id| url_of(id)),
            matched_rule: Some(matched_rule).filter(|rule| !rule.is_empty()),
            decision,
            reason,
            cause,
            observed,
            approval_id,
            id,
            approvers,
            args: args.map(|args| *args),
        }
    }
}

struct Refusal(Assessment, Arc<Settings>);

impl Evaluator for Refusal {
    fn assess(
        &self,
        _: &Request<'_>,
        _: &dyn Facts,
        _: Millis,
    ) -> Result<(Assessment, Arc<Settings>), String> {
        Ok((self.0.clone(), self.1.clone()))
    }
}

/// Decide on an action, book it and record it
///
/// A field of the wrong type and a store that fails give `DENY`, since a client may take any status
/// but 200 for an outage, and fail open. So does a store that is slower than the client, whose
/// timeout is taken from `X-Tollbar-Timeout-Ms`, or else to be five seconds.
#[utoipa::path(post, path = "/v1/check", request_body = Action, security((), ("bearer" = [])),
    responses((status = 200, description = "Any decision", body = Decided)))]
pub(super) async fn check(
    State(app): State<Arc<App>>,
    mut parts: Parts,
    body: Body,
) -> Answer<Response> {
    let (mut deadline, arrived) = (Deadline::of(&parts.headers), Instant::now());
    let access = match deadline.wait(Access::<CHECK>::from_request_parts(&mut parts, &app)).await {
        Err(failure) if failure.status == StatusCode::SERVICE_UNAVAILABLE => {
            let denial = undecided(failure);
            app.telemetry.handle_check((&parts.headers, arrived), &Subject::default(), &denial);
            return Ok(Json(Decided::new(denial, |_| None)).into_response());
        }
        access => access?,
    };
    let bytes = access.sent_action(body).await?;
    if bytes.len() > MAX_REQUEST_BYTES {
        // Judging it may take longer, and no guard fails open on a call of this size.
        deadline = Deadline::NONE;
    }
    let (json, started) = (input::without_bom(&bytes).trim_ascii(), Instant::now());
    access.served.last_request_at.store(time::now(), Ordering::Relaxed);
    if !json.starts_with(b"{") {
        return Err(Failure::bad("the body must be a JSON object"));
    }
    let (subject, outcome) = match read_action(json)? {
        Ok(Action { schema_version: Some(received), .. }) if received != "v1" && received != "" => {
            let error = json!({ "error": "unsupported schema_version; this server speaks v1", "received": received });
            return Ok((StatusCode::BAD_REQUEST, Json(error)).into_response());
        }
        Ok(action) => {
            let (is_delegated, request) =
                (action.delegated == Some(true), action.into_exact_request(json, &access)?);
            (access.subject(&request), deadline.wait(decide(&access, is_delegated, request)).await)
        }
        Err(problem) => {
            let seen: Action =
                serde_json::from_value(json_outline(json.iter().copied())).unwrap_or_default();
            let denial = Outcome::invalid_request(&problem);
            let seen = seen.into_request(&access)?;
            (access.subject(&seen), deadline.wait(access.refuse(seen, denial)).await)
        }
    };
    let outcome = outcome.unwrap_or_else(|error| undecided(error.into()));
    let took = started.elapsed();
    access.app.telemetry.handle_check((&parts.headers, started), &subject, &outcome);
    let timing = [("x-vanzik-total-ms", format!("{:.3}", took.as_secs_f64() * 1000.0))];
    Ok((timing, Json(access.decided(outcome))).into_response())
}

fn undecided(Failure { error, .. }: Failure) -> Outcome {
    Outcome::denial(Cause::Failure, "store:unavailable", format!("Nothing was decided: {error}"))
}

/// The inner error says why a body that is JSON holds no action.
fn read_action(json: &[u8]) -> Answer<Result<Action, String>> {
    if let Err(problem) = check_json_size(json) {
        return Ok(Err(problem.into()));
    }
    let problem = match serde_json::from_slice(json) {
        Ok(action) => return Ok(Ok(action)),
        Err(problem) => problem,
    };
    serde_json::from_slice::<IgnoredAny>(json)
        .map_err(|error| Failure::bad(format!("the body is not JSON: {error}")))?;
    Ok(Err(match problem.is_syntax() {
        true => json_problem(&problem),
        // The message itself could quote a secret.
        false => format!(
            "a field has the wrong type or bad text, at line {} column {}",
            problem.line(),
            problem.column()
        ),
    }))
}

async fn decide(
    access: &Access<CHECK>,
    is_delegated: bool,
    request: Request<'static>,
) -> tollbar_host::Result<Outcome> {
    let policy = match FOLDER_KEYS.map(|key| request.meta.get(key).cloned()) {
        [None, None] => access.served.policy.clone(),
        folders if folders.iter().flatten().any(|folder| folder.len() > MAX_FOLDER_BYTES) => {
            return access
                .refuse(request, Outcome::invalid_request("a folder is longer than 4,096 bytes"))
                .await;
        }
        folders => {
            access.served.placed(&access.app, folders.map(Option::unwrap_or_default)).await?
        }
    };
    access
        .served
        .tenant
        .check_with_async(policy, request, Asking { bound_meta: Some(BOUND_META), is_delegated })
        .await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Denial {
    /// The record's `matched_rule`.
    rule: String,
    reason: Option<String>,
    request: Option<Action>,
}

/// Record a denial that the caller decided on
#[utoipa::path(post, path = "/v1/audit", request_body = Denial, responses((status = 200, description = "The denial", body = Decided)))]
pub(super) async fn log_denial(
    access: Access<ACT>,
    headers: HeaderMap,
    body: Body,
) -> Answer<Json<Decided>> {
    let bytes = access.sent_action(body).await;
    let content_type =
        headers.get(header::CONTENT_TYPE).map(|it| it.as_bytes().to_ascii_lowercase());
    if !content_type.is_some_and(|it| it.starts_with(b"application/json")) {
        return Err(Failure::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "the body must be application/json",
        ));
    }
    let Denial { rule, reason, request } = input::object(&bytes?)?;
    if rule.trim().is_empty() {
        return Err(Failure::bad("`rule` is blank"));
    }
    let request = request.unwrap_or_default().into_request(&access)?;
    let outcome = access
        .refuse(request, Outcome::new(Decision::Deny, rule, reason.unwrap_or_default()))
        .await?;
    Ok(Json(access.decided(outcome)))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Ran {
    /// The new record. Absent if the call was no delegated question, or its run is already recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
}

/// Record that a delegated question ended in a run
///
/// It takes the request of the check. For any other call, and for a repeat, nothing is written.
#[utoipa::path(post, path = "/v1/ran", request_body = Action, responses((status = 200, description = "It is taken", body = Ran)))]
pub(super) async fn ran(access: Access<ACT>, body: Body) -> Answer<Json<Ran>> {
    let json = access.sent_action(body).await?;
    let mut action: Action = input::object(&json)?;
    // The key's own agent stands in for one that it may not act as, so that a hook need not ask first.
    action.agent_id.take_if(|named| !access.sees(named));
    let request = action.into_exact_request(input::without_bom(&json), &access)?;
    Ok(Json(Ran { id: access.store(move |tenant| tenant.ran(&request)).await? }))
}
