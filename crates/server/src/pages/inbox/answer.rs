//! The form on a card, and taking its answer.

use axum::extract::Path;
use axum::http::StatusCode;
use maud::{Markup, html};
use serde_json::Value;
use tollbar_core::{
    Approval, ApprovalState, Resolution, ResolveError, is_unprintable, masked_comment,
};

use crate::access::{Access, REVIEW};
use crate::exact;
use crate::failure::{Answer, Failure};
use crate::pages::form::{Form, text_area};
use crate::pages::visit::{Shown, Submitted};

/// Escaped for a form, it must still fit that form's limit.
const MAX_EDITED_BYTES: usize = 256 << 10;
const MAX_ROWS: usize = 16;

/// With what was typed into `sent`. There is none once the approval is answered.
pub(super) fn form(access: &Access<REVIEW>, approval: &Approval, sent: &Form) -> Markup {
    // Arguments that were typed for another revision would undo the change since.
    let typed = Some(sent.get("args"))
        .filter(|it| !it.is_empty() && sent.get("revision") == approval.revision.to_string());
    html! { @if approval.state == ApprovalState::Pending {
        // Firefox would refill a reloaded form by its place, which may now be another card's.
        form method="post" autocomplete="off" action=(access.to(&format!("approvals/{}", approval.id))) {
            (access.csrf_field())
            input type="hidden" name="revision" value=(approval.revision);
            @if let Some(args) = editable_args(approval) {
                details.editor data-args=(args) open[typed.is_some_and(|it| it != args)] {
                    summary { "Change the arguments" }
                    (text_area("Arguments as JSON. Approve runs the call with these.", "args", args.lines().count().min(MAX_ROWS), typed.unwrap_or(&args)))
                }
            }
            // A text area, since Enter in a field would press the first button.
            (text_area("Comment, which the agent is told", "comment", 1, sent.get("comment")))
            button.allow name="choice" value="approve" { "Approve" }
            button.deny name="choice" value="deny" { "Deny" }
        }
    } }
}

/// Where a comment stays that came too late. The script fills it too.
pub(super) fn unsent(approval: &Approval, sent: &Form) -> Markup {
    let comment = Some(sent.get("comment"))
        .filter(|it| !it.is_empty() && approval.state != ApprovalState::Pending);
    html! { div.unsent.notice hidden[comment.is_none()] {
        p { "What you wrote was not sent:" }
        pre dir="auto" { (comment.unwrap_or_default()) }
        button.plain type="button" hidden { "Dismiss" }
    } }
}

/// As JSON, with an escape for each character that a text area would hide or obey.
fn editable_args(approval: &Approval) -> Option<String> {
    let args = approval.request.get("args").filter(|it| it.is_object() || it.is_array())?;
    let mut text = String::new();
    for c in format!("{args:#}").chars() {
        match is_unprintable(c) && c != '\n' {
            true => {
                text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")))
            }
            false => text.push(c),
        }
    }
    Some(text).filter(|it| it.len() <= MAX_EDITED_BYTES && !approval.has_rounded_args())
}

pub(in crate::pages) async fn answer(
    Path(id): Path<String>,
    Submitted(access, form): Submitted<REVIEW, Form>,
) -> Shown {
    match take(&access, &id, &form).await {
        Ok(()) => Ok(access.go_to(&format!("approvals/{id}"))),
        Err(failure) => Ok(super::approval_page(&access, &id, &form.refused(failure)).await?),
    }
}

async fn take(access: &Access<REVIEW>, id: &str, form: &Form) -> Answer<()> {
    let approved = match form.get("choice") {
        "approve" => true,
        "deny" => false,
        _ => return Err(Failure::bad("press Approve or Deny")),
    };
    let revision =
        Some(form.get("revision")).filter(|it| !it.is_empty()).map(str::parse).transpose();
    let revision =
        revision.map_err(|_| Failure::bad("the form is invalid: `revision` is a number"))?;
    let mut args: Option<Value> = None;
    if let Some(json) =
        form.fields().find(|(name, _)| approved && *name == "args").map(|(_, json)| json)
    {
        let (typed, asked) = (exact::value(json)?, access.approval(id).await?);
        args = Some(typed).filter(|it| Some(it) != asked.request.get("args"));
    }
    let comment = form.get("comment").trim();
    let answer =
        Resolution { approved, comment: comment.into(), args, revision, ..Resolution::default() };
    let approval =
        access.answer(id.into(), answer).await.map_err(|failure| match failure.code {
            Some(code) if code == ResolveError::Changed.code() => Failure {
                error:
                    "the arguments have been changed since you saw them, so nothing was approved"
                        .into(),
                ..failure
            },
            _ => failure,
        })?;
    // An answer that repeats the standing one is no error to the store, which drops its comment.
    let (kept, mut answers) =
        (masked_comment(comment), approval.resolution.iter().chain(&approval.approved_by));
    let problem = match approval.state {
        _ if comment.is_empty() || answers.any(|it| it.comment == kept) => return Ok(()),
        ApprovalState::Pending if approval.revision != revision.unwrap_or_default() => {
            return Ok(());
        }
        ApprovalState::Pending => "your yes was counted before, so this comment was not added",
        _ => "the same answer had been given a moment before, so yours changed nothing",
    };
    Err(Failure::new(StatusCode::CONFLICT, problem))
}
