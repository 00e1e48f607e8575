//! Clicks on the buttons of a notice in Slack.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde::Deserialize;
use serde_json::Value;
use tollbar_core::{Approval, ApprovalState, Approvers, Resolution, ResolveError, printable};
use tollbar_host::{Credential, Error, SlackApp, SlackButton, Tenant, time};
use utoipa::ToSchema;

use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::input;

const MAX_BODY_BYTES: usize = 1 << 20;
/// Slack shows an error unless it has an answer within three seconds.
const ACKNOWLEDGE_AFTER: Duration = Duration::from_secs(2);

#[derive(Deserialize, ToSchema)]
pub(super) struct SlackForm {
    /// Slack's `block_actions` payload, as JSON.
    payload: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Click {
    r#type: String,
    user: User,
    actions: Vec<Action>,
    message: Message,
    response_url: String,
}

#[derive(Default, Deserialize)]
struct User {
    id: String,
}

#[derive(Deserialize)]
struct Action {
    value: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    blocks: Vec<Value>,
}

/// Take a click on a button in Slack
///
/// It is the Request URL of a Slack app, and needs Slack's signature in place of a key.
#[utoipa::path(post, path = "/slack/actions", security(()),
    params(("X-Slack-Signature" = String, Header), ("X-Slack-Request-Timestamp" = String, Header)),
    request_body(content = SlackForm, content_type = "application/x-www-form-urlencoded"),
    responses((status = 200, description = "The click has arrived; what came of it goes to its `response_url`")))]
pub(super) async fn slack_actions(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    body: Body,
) -> Answer<()> {
    let slack = app.slack.as_ref().ok_or_else(|| {
        Failure::new(StatusCode::NOT_FOUND, "this server has no signing secret for Slack")
    })?;
    let body = input::bytes(body, MAX_BODY_BYTES).await?;
    let [timestamp, signature] = ["x-slack-request-timestamp", "x-slack-signature"]
        .map(|name| headers.get(name).and_then(|it| it.to_str().ok()).unwrap_or_default());
    if !slack.has_signed(timestamp, signature, &body, time::now()) {
        return Err(Failure::forbidden("Slack's signature is wrong, or over five minutes old"));
    }
    let form: SlackForm = serde_urlencoded::from_bytes(&body)
        .map_err(|error| Failure::bad(format!("the form is invalid: {error}")))?;
    let click: Click = input::object(form.payload.unwrap_or_default().as_bytes())?;
    // The app may have other shortcuts, and Slack checks the URL with no payload.
    if click.r#type != "block_actions" {
        return Ok(());
    }
    let button = click.actions.first().and_then(|it| slack.button(it.value.as_ref()?));
    // A task of its own, which goes on after Slack has been acknowledged.
    let taken = tokio::spawn(take(app, click, button));
    let _ = tokio::time::timeout(ACKNOWLEDGE_AFTER, taken).await;
    Ok(())
}

async fn take(app: Arc<App>, click: Click, button: Option<SlackButton>) {
    let Click { user, message, response_url, .. } = click;
    let outcome = match button {
        Some(button) => answer(&app, button, user.id).await,
        None => Err(Failure::bad("this button is not from Tollbar, or is older than its secret")),
    };
    let reply = move || {
        let sent = match outcome {
            Ok(approval) => {
                let waits = approval.state == ApprovalState::Pending;
                SlackApp::update(&response_url, message.blocks, &status(&approval), waits)
            }
            Err(Failure { error, .. }) => {
                SlackApp::tell(&response_url, &format!("Your answer was not taken: {error}."))
            }
        };
        sent.map_err(Error::Engine)
    };
    tokio::spawn(async move {
        if let Err(error) = app.calls.run(reply).await {
            tracing::warn!("Slack was not told what came of a click: {error}");
        }
    });
}

/// Gives the approval as it then stands.
async fn answer(app: &Arc<App>, button: SlackButton, user: String) -> Answer<Approval> {
    let served = app.tenant(&button.tenant).await?.ok_or_else(|| Failure::not_found("tenant"))?;
    let base_url = app.base_url.clone();
    let answer = move || Ok(answer_as(&served.tenant, &button, &user, &base_url));
    let approval = app.store.run(answer).await??;
    app.pulse.look_now.notify_one();
    app.answered.notify_one();
    Ok(approval)
}

fn answer_as(
    tenant: &Tenant,
    button: &SlackButton,
    user: &str,
    base_url: &str,
) -> Answer<Approval> {
    let keys = tenant.keys_of_slack_user(user)?.ok_or_else(|| {
        Failure::forbidden(format!(
            "you are not a reviewer yet. An admin can add you with `tollbar reviewers add NAME --slack-user {user}`"
        ))
    })?;
    let mut outcome = Err(Failure::forbidden(format!(
        "you have no reviewer's key or sign-in that still counts. Sign in at {base_url}/sign-in and click again"
    )));
    let (approved, revision) = (button.approves, Some(button.revision));
    // Each key may be in other groups.
    for key in &keys {
        let given = key.signed(Resolution { approved, revision, ..Resolution::default() });
        let signed = (given, Credential::new(key, Some(user)));
        match tenant.resolve_signed(None, &button.id, signed, "approval:resolved:slack") {
            Ok(approval) if approval.state != ApprovalState::Pending => return Ok(approval),
            Ok(approval) => outcome = Ok(approval),
            Err(Error::Resolve(ResolveError::Expired)) => return Ok(tenant.approval(&button.id)?),
            Err(Error::Resolve(ResolveError::AlreadyResolved)) => {
                let first = tenant.approval(&button.id)?.answer_in_words();
                return Err(Failure::bad(format!("the first answer is final. {first}")));
            }
            Err(Error::Resolve(ResolveError::Changed)) => {
                let problem = "the arguments have been changed since this message; answer in the newer one or in the inbox";
                return Err(Failure::bad(problem));
            }
            Err(error @ Error::Resolve(ResolveError::NotAnApprover)) => {
                outcome = outcome.or(Err(error.into()));
            }
            Err(error) => return Err(error.into()),
        }
    }
    outcome
}

fn status(approval: &Approval) -> String {
    let names: Vec<_> = approval.approved_by.iter().map(|it| it.by.as_str()).collect();
    printable(&match (approval.state, &approval.resolution) {
        (ApprovalState::Pending, _) => {
            let missing = Approvers::missing_in_words(&approval.approvers);
            format!("Approved by {}. It still needs {missing}.", names.join(", "))
        }
        (_, None) => "Nobody answered in time.".into(),
        (ApprovalState::Expired, _) => format!("{}. It lapsed unused.", approval.answer_in_words()),
        _ if approval.original_args.is_some() => {
            format!("{}, after a change of its arguments.", approval.answer_in_words())
        }
        _ => format!("{}.", approval.answer_in_words()),
    })
}
