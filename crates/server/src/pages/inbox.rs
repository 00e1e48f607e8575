//! The approvals that wait, and answering them.

use std::time::Duration;

use axum::extract::Path;
use maud::{Markup, html};
use serde::Deserialize;
use tollbar_core::{Approval, ApprovalState, Approvers, Record, Resolution, sha256};
use tollbar_host::{InvocationState, Query, Tenant};

use super::layout::fragment;
use super::records::{badge, parsed};
use super::text::{agent, brief, fields, moment, sentence, shown, value};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;

const MAX_CARDS: usize = 50;
const EARLIER: usize = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// What is done, in the order in which it reads best. The other fields are shown below these.
const DEED: [&str; 7] = ["tool", "action", "command", "path", "url", "domain", "args"];

pub(super) async fn page(Visit(access): Visit<REVIEW>) -> Shown {
    let list = list(&access, access.store(|tenant| tenant.pending()).await?).await?;
    Ok(access.page("inbox", "Inbox", html! {
        h1 { "Waiting for approval" }
        p #link .notice.require_approval role="status" hidden { "The server cannot be reached, so this list may be old." }
        (list)
        script type="module" src="/assets/inbox.js" {}
    }))
}

#[derive(Deserialize)]
pub(super) struct Seen {
    seen: Option<String>,
}

/// The list, once it is not the one that the page has `seen`.
pub(super) async fn cards(
    Visit(access): Visit<REVIEW>,
    Asked(Seen { seen }): Asked<Seen>,
) -> Shown {
    let look = async || {
        access.store(|tenant| tenant.pending()).await.map(|it| (Some(version(&it)) != seen, it))
    };
    let pending =
        access.wait_for(LONGEST_WAIT, |counts| counts.asked + counts.answered, look).await?;
    Ok(fragment(list(&access, pending).await?))
}

fn version(pending: &[Approval]) -> String {
    let progress = |it: &Approval| format!("{} {} {} ", it.id, it.revision, it.approved_by.len());
    sha256(&[pending.iter().map(progress).collect::<String>().as_bytes()])
}

async fn list(access: &Access<REVIEW>, mut pending: Vec<Approval>) -> Answer<Markup> {
    let (version, count) = (version(&pending), pending.len());
    pending.truncate(MAX_CARDS);
    let with_earlier = |tenant: &Tenant| {
        pending
            .into_iter()
            .map(|it| Ok((earlier(tenant, &it)?, it)))
            .collect::<tollbar_host::Result<Vec<_>>>()
    };
    let cards = access.store(with_earlier).await?;
    Ok(
        html! { div #inbox data-version=(version) data-count=(count) data-source=(access.to("inbox/cards")) {
            p #count .faint role="status" {
                @match count {
                    0 => "Nothing is waiting.",
                    1 => "1 action is waiting.",
                    2..=MAX_CARDS => { (count) " actions are waiting, oldest first." }
                    _ => { (count) " actions are waiting. These are the oldest " (MAX_CARDS) "." }
                }
            }
            @for (earlier, approval) in &cards { (card(access, approval, earlier)) }
        } },
    )
}

/// What the agent did last before it asked, in order.
fn earlier(tenant: &Tenant, approval: &Approval) -> tollbar_host::Result<Vec<Record>> {
    let mut query = Query::default();
    query.agent_id.clone_from(&approval.agent_id);
    (query.until, query.newest_first, query.limit) =
        (Some(approval.created_at + 1), true, 2 * EARLIER);
    let is_other = |it: &Record| {
        it.agent_id == approval.agent_id && it.decision.is_some() && it.approval_id != approval.id
    };
    let mut records: Vec<_> = parsed(&tenant.records(&query)?.lines)?
        .into_iter()
        .filter(is_other)
        .take(EARLIER)
        .collect();
    records.reverse();
    Ok(records)
}

pub(super) async fn approval(Visit(access): Visit<REVIEW>, Path(id): Path<String>) -> Shown {
    let approval = access.approval(&id).await?;
    let read =
        move |tenant: &Tenant| Ok((earlier(tenant, &approval)?, tenant.invocation(&id)?, approval));
    let (earlier, call, approval) = access.store(read).await?;
    Ok(access.page(
        "inbox",
        "Approval",
        html! {
            h1 { "Approval" }
            (card(&access, &approval, &earlier))
            @if let Some(call) = call.filter(|it| it.state != InvocationState::Pending) {
                p #call .notice.(if call.error.is_some() { "deny" } else { "allow" }) {
                    "The server's call: " (call.state.name().replace('_', " ")) "."
                    @if let Some(error) = &call.error { " " (sentence(error)) }
                }
            }
            p { a href=(access.to("inbox")) { "All that is waiting" } }
        },
    ))
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Choice {
    Approve,
    Deny,
}

#[derive(Deserialize)]
pub(super) struct Answered {
    choice: Choice,
    #[serde(default)]
    comment: String,
    revision: Option<u32>,
}

pub(super) async fn answer(
    Path(id): Path<String>,
    Submitted(access, form): Submitted<REVIEW, Answered>,
) -> Shown {
    let answer = Resolution {
        approved: matches!(form.choice, Choice::Approve),
        comment: form.comment.trim().into(),
        revision: form.revision,
        ..Resolution::default()
    };
    let approval = access.answer(id, answer).await?;
    Ok(access.go_to(&format!("approvals/{}", approval.id)))
}

fn card(access: &Access<REVIEW>, approval: &Approval, earlier: &[Record]) -> Markup {
    let Approval { id, request, reason, .. } = approval;
    let (why, part) =
        reason.strip_suffix('`').and_then(|it| it.split_once(": `")).unwrap_or((reason, ""));
    let others = request
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| !DEED.contains(&name.as_str()) && *name != "agent_id");
    html! { article.card id=(id) data-revision=(approval.revision) aria-labelledby={ (id) "-title" } {
        header {
            h2 id={ (id) "-title" } { (agent(&approval.agent_id)) }
            span.faint { (moment(approval.created_at)) }
        }
        dl.deed { @for name in DEED { @if let Some(field) = request.get(name) { dt { (name) } dd { pre { (value(field)) } } } } }
        @if let Some(original) = &approval.original_args {
            h3 { "A reviewer has changed the arguments. The agent asked for" }
            pre { (value(original)) }
        }
        p.why { (shown(why)) @if !part.is_empty() { ": " mark { code { (shown(part)) } } } }
        p.faint { "Rule " code { (shown(&approval.matched_rule)) } }
        (fields(others))
        @if !earlier.is_empty() {
            h3 { "Just before" }
            ol.earlier { @for record in earlier { li { (badge(record)) code { (brief(&record.brief_action())) } } } }
        }
        @if let Some(session) = request.get("session_id").and_then(|it| it.as_str()) {
            p.faint { "Timeline of " (access.session_link(session)) }
        }
        p.approvers role="status" hidden[approval.approvers.is_empty()] { (shown(&progress(approval))) }
        div.answer tabindex="-1" { (standing(access, approval)) }
    } }
}

/// Who must approve, who has, and how many are missing.
fn progress(approval: &Approval) -> String {
    let demand = |Approvers { group, count, missing, .. }: &Approvers| {
        let group = if group.is_empty() { "any group" } else { group };
        format!("Needs {count} from {group}: {missing} missing. ")
    };
    let names: Vec<_> = approval.approved_by.iter().map(|it| it.by.as_str()).collect();
    let mut text: String = approval.approvers.iter().map(demand).collect();
    if !names.is_empty() {
        text += &format!("Approved by {}.", names.join(", "));
    }
    text
}

fn standing(access: &Access<REVIEW>, approval: &Approval) -> Markup {
    html! {
        @match (&approval.resolution, approval.state) {
            (_, ApprovalState::Pending) => form method="post" action=(access.to(&format!("approvals/{}", approval.id))) {
                (access.csrf_field())
                input type="hidden" name="revision" value=(approval.revision);
                // A text area, since Enter in a field would press the first button.
                label { "Comment, which the agent is told" textarea name="comment" rows="1" maxlength="4000" {} }
                button.allow name="choice" value="approve" { "Approve" }
                button.deny name="choice" value="deny" { "Deny" }
                span.faint { "Lapses " (moment(approval.expires_at)) }
            },
            (Some(answer), state) => p.notice.(if answer.approved { "allow" } else { "deny" }) {
                (shown(&approval.answer_in_words()))
                @match state {
                    ApprovalState::Used => " · used",
                    ApprovalState::Expired => " · lapsed unused",
                    _ => {}
                }
                @if answer.approved && approval.request.get("tool").is_some() {
                    " · " a href=(access.to(&format!("approvals/{}", approval.id))) { "See how it went" }
                }
            },
            (None, _) => p.notice { "Nobody answered in time." },
        }
    }
}
