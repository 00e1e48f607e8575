//! One approval, as a reviewer reads it. The script replaces what has a `data-part` as it changes.

use std::sync::Arc;

use maud::{Markup, html};
use serde_json::Value;
use tollbar_core::{
    Approval, DIGEST_LABEL, Decision, EXACT_KEYS, ExplainedPart, FOLDER_KEYS, PartKind, Policy,
    Record, Request,
};
use tollbar_host::Tenant;

use super::standing::Standing;
use super::{answer, plan, progress};
use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::pages::form::Form;
use crate::pages::json::{field, fields};
use crate::pages::records::badge;
use crate::pages::text::{agent, brief, moment, shown};

const EARLIER: usize = 5;
const MAX_NAMED_PARTS: usize = 200;
/// A longer card is read and answered on its own page.
const MAX_LISTED_BYTES: usize = 64 << 10;
/// What is done, in the order in which it reads best. The other fields are shown below these.
const DEED: [&str; 7] = ["tool", "action", "command", "path", "url", "domain", "args"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    InList,
    OwnPage,
}

/// What the card says beyond the approval itself.
struct Background {
    plan: String,
    /// Each part of the request that the policy asks about.
    asking: Vec<ExplainedPart>,
    /// Whether those tell why it asked. A quota, a link, a task's body or an older policy may have.
    is_explained: bool,
    earlier: Vec<Option<Record>>,
}

/// `None` if there is no such approval. `form` is an answer to it that was refused.
pub(super) async fn of(
    access: &Access<REVIEW>,
    id: &str,
    room: Room,
    form: &Form,
) -> Answer<Option<Markup>> {
    let id = id.to_owned();
    let Some(standing) = access.store(move |tenant| Standing::of(tenant, &id)).await? else {
        return Ok(None);
    };
    let policy = policy_of(access, &standing.approval).await?;
    let read =
        move |tenant: &Tenant| Ok((Background::of(tenant, &policy, &standing.approval)?, standing));
    let (background, standing) = access.store(read).await?;
    let Approval { id, agent_id, request, created_at, revision, state, .. } = &standing.approval;
    let own_page = access.to(&format!("approvals/{id}"));
    let fits = |bytes| room == Room::OwnPage || bytes <= MAX_LISTED_BYTES;
    let whole = fits(tollbar_plan::json_bytes(request))
        .then(|| {
            (
                action(&standing.approval, &background),
                answer::form(access, &standing.approval, form),
            )
        })
        .filter(|(action, form)| fits(action.0.len() + form.0.len()));
    let (action, answer_form) = whole.unwrap_or_else(|| {
        let link = html! { p.notice { "This request is too long for the list. " a href=(own_page) { "Read and answer it on its own page" } "." } };
        (link, html! {})
    });
    Ok(Some(html! {
        article.card id=(id) data-state=(state.name()) data-revision=(revision) data-version=(standing.version()) aria-labelledby={ (id) "-title" } {
            header {
                h2 id={ (id) "-title" } { (shown(&capitalised(&background.plan))) }
                p.faint {
                    b { (agent(agent_id)) } " · " a href=(own_page) { (moment(*created_at)) }
                    @if let Some(session) = request.get("session_id").and_then(Value::as_str) { " · session " (access.session_link(session)) }
                }
            }
            (action)
            div data-part="earlier" { (earlier(&background.earlier)) }
            div.approvers data-part="approvers" role="status" { (progress::approvers(access, &standing.approval)) }
            div.answer tabindex="-1" {
                div data-part="outcome" role="status" { (progress::outcome(&standing)) }
                (answer_form)
                (form.problem())
                (answer::unsent(&standing.approval, form))
            }
        }
    }))
}

/// As the guard that asked has it, in that guard's folders.
async fn policy_of(access: &Access<REVIEW>, approval: &Approval) -> Answer<Arc<Policy>> {
    let folder = |key| approval.request.get("meta")?.get(key)?.as_str().map(String::from);
    Ok(match FOLDER_KEYS.map(folder) {
        [None, None] => access.served.policy.clone(),
        folders => {
            access.served.placed(&access.app, folders.map(Option::unwrap_or_default)).await?
        }
    })
}

impl Background {
    /// The store has only the masked request, so that is what is read again.
    fn of(tenant: &Tenant, policy: &Policy, approval: &Approval) -> tollbar_host::Result<Self> {
        let request: Request<'_> =
            serde_json::from_value(approval.request.clone()).unwrap_or_default();
        let mut asking = tenant.explain(policy, &request)?.parts;
        asking.retain(|part| part.decision == Decision::RequireApproval);
        // A rule that hits a command often hits its whole line too.
        let of_parts: Vec<_> = asking
            .iter()
            .filter(|it| it.kind != PartKind::Request)
            .map(|it| it.matched_rule.clone())
            .collect();
        asking.retain(|part| {
            part.kind != PartKind::Request || !of_parts.contains(&part.matched_rule)
        });
        Ok(Self {
            plan: plan::in_words(policy, &request),
            is_explained: asking.iter().any(|part| part.matched_rule == approval.matched_rule),
            asking,
            earlier: tenant.checks_before(approval, EARLIER)?,
        })
    }
}

fn capitalised(words: &str) -> String {
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The request in full, and why it asks.
fn action(approval: &Approval, background: &Background) -> Markup {
    let Approval { request, original_args, .. } = approval;
    let meta = request.get("meta");
    let mut others = request.as_object().cloned().unwrap_or_default();
    others.retain(|name, _| {
        !DEED.contains(&&**name) && !["agent_id", "session_id"].contains(&&**name)
    });
    let has_only_notes =
        |meta: &Value| meta.as_object().is_some_and(|it| it.keys().all(|key| key == EXACT_KEYS[0]));
    others.retain(|name, value| name != "meta" || !has_only_notes(value));
    let tool = request.get("tool").and_then(Value::as_str).unwrap_or_default();
    let is_in_title = background.plan.split("; ").next() == Some(&plan::calls(tool));
    let deed = DEED.into_iter().filter(|name| *name != "tool" || !is_in_title);
    html! {
        dl.deed { @for name in deed { @if let Some(value) = request.get(name) { dt { (name) } dd { pre { (field(name, value, meta)) } } } } }
        @if request.to_string().contains(DIGEST_LABEL) {
            p.notice.require_approval { "This request is too large to show whole. A yes also covers what is left out." }
        }
        @if approval.has_rounded_args() {
            p.faint { "The rules saw a number here rounded. A yes covers only its exact digits, and the arguments cannot be changed." }
        }
        @if let Some(original) = original_args { (changes(original, request.get("args").unwrap_or(&Value::Null))) }
        (fields(&others))
        (reasons(approval, background))
    }
}

fn reasons(approval: &Approval, Background { asking, is_explained, .. }: &Background) -> Markup {
    let whole = ["command", "tool"].map(|name| approval.request.get(name).and_then(Value::as_str));
    let mut by_rule: Vec<(&ExplainedPart, Vec<String>)> = Vec::new();
    for part in asking.iter().take(MAX_NAMED_PARTS) {
        let is_alike = |first: &ExplainedPart| {
            (&first.matched_rule, &first.reason) == (&part.matched_rule, &part.reason)
        };
        if !by_rule.iter().any(|(first, _)| is_alike(first)) {
            by_rule.push((part, Vec::new()));
        }
        let text = match part.kind {
            PartKind::File => [&*part.action, &part.text].join(" "),
            _ => part.text.clone(),
        };
        if let Some((_, texts)) = by_rule.iter_mut().find(|(first, _)| is_alike(first))
            && !(text.is_empty() || texts.contains(&text) || whole.contains(&Some(&text)))
        {
            texts.push(text);
        }
    }
    let item = |reason: &str, rule: &str, texts: &[String]| {
        html! { li {
            @for text in texts { mark { code { (brief(text)) } } " " }
            (shown(reason)) " " code.faint { (shown(rule)) }
        } }
    };
    html! {
        h3 { "Why it asks" }
        ul.why {
            @if !is_explained { (item(&approval.reason, &approval.matched_rule, &[])) }
            @for (first, texts) in &by_rule { (item(&first.reason, &first.matched_rule, texts)) }
            @if asking.len() > MAX_NAMED_PARTS { li { (asking.len() - MAX_NAMED_PARTS) " more parts ask too." } }
        }
    }
}

/// Each argument that a reviewer has changed, with the agent's value.
fn changes(original: &Value, changed: &Value) -> Markup {
    fn rows(path: &str, was: Option<&Value>, is: Option<&Value>) -> Markup {
        let cell = |value: Option<&Value>| {
            html! { td { @match value {
                Some(text @ Value::String(_)) => code { "\"" (field(path, text, None)) "\"" },
                Some(value) => code { (field(path, value, None)) },
                None => span.faint { "absent" },
            } } }
        };
        html! { @match (was, is) {
            _ if was == is => {}
            (Some(Value::Object(was)), Some(Value::Object(is))) => {
                @for key in was.keys().chain(is.keys().filter(|key| !was.contains_key(*key))) {
                    (rows(&[path, key].join("."), was.get(key), is.get(key)))
                }
            }
            _ => tr { th scope="row" { code { (brief(path.strip_prefix("args.").unwrap_or(path))) } } (cell(was)) (cell(is)) },
        } }
    }
    html! {
        h3 { "A reviewer has changed the arguments" }
        table.changes {
            thead { tr { th { "Name" } th { "The agent asked for" } th { "It is now" } } }
            tbody { (rows("args", Some(original), Some(changed))) }
        }
    }
}

fn earlier(records: &[Option<Record>]) -> Markup {
    html! { @if !records.is_empty() {
        h3 { "Just before" }
        ol.earlier { @for record in records { li { @match record {
            Some(record) => { (badge(record)) code { (brief(&record.brief_action())) } }
            None => { span.badge.deny { "damaged" } "This record cannot be read." }
        } } } }
    } }
}
