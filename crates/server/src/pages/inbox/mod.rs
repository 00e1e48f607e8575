//! The approvals that wait, and the page of each.

mod answer;
mod card;
mod list;
mod plan;
mod progress;
mod standing;

use std::time::Duration;

use axum::extract::Path;
use axum::http::HeaderMap;
use axum::response::Response;
use maud::{Markup, html};
use serde::Deserialize;
use tollbar_core::sha256;
use tollbar_host::{Tenant, Waiting};

pub(super) use self::answer::answer;
use self::card::Room;
use self::list::{Filter, List};
use self::standing::Standing;
use super::form::Form;
use super::visit::{Shown, Trouble, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// How many cards one page can keep live.
const MAX_WATCHED: usize = 100;

pub(super) async fn page(Visit(access): Visit<REVIEW>, Asked(filter): Asked<Filter>) -> Shown {
    Ok(inbox(&access, &filter, &[]).await?)
}

/// With a card for each of the `watched` ids too, whatever has become of it.
async fn inbox(access: &Access<REVIEW>, filter: &Filter, watched: &[String]) -> Answer<Response> {
    let waiting = access.store(|tenant| tenant.waiting()).await?;
    let version = version(access, &waiting);
    let list = List::find(access, filter, waiting).await?;
    let mut ids: Vec<_> = list.page().iter().map(|it| &it.id).collect();
    let others: Vec<_> = watched.iter().filter(|id| !ids.contains(id)).collect();
    ids.extend(others);
    let cards = cards_of(access, ids, Room::InList).await?;
    Ok(access.page("inbox", "Inbox", html! {
        h1 { "Waiting for approval" }
        (live())
        div #inbox data-version=(version) data-count=(list.total) data-source=(filter.address(access, "inbox/cards")) {
            (list.search(access))
            div #cards { (cards) }
            div #paging data-part="paging" { (list.paging(access)) }
            details #answered hidden { summary { "Recently answered" } }
        }
    }))
}

async fn cards_of(access: &Access<REVIEW>, ids: Vec<&String>, room: Room) -> Answer<Markup> {
    let mut cards = Vec::new();
    for id in ids {
        cards.extend(card::of(access, id, room, &Form::default()).await?);
    }
    Ok(html! { @for card in cards { (card) } })
}

pub(super) async fn approval(Visit(access): Visit<REVIEW>, Path(id): Path<String>) -> Shown {
    Ok(approval_page(&access, &id, &Form::default()).await?)
}

async fn approval_page(access: &Access<REVIEW>, id: &str, form: &Form) -> Answer<Response> {
    let card = card::of(access, id, Room::OwnPage, form).await?;
    let card = card.ok_or_else(|| Failure::not_found("approval"))?;
    let source = access.to(&format!("inbox/cards?only={id}"));
    Ok(form.respond(access.page("inbox", "Approval", html! {
        h1 { "Approval" }
        (live())
        div #inbox data-version=(version(access, &[])) data-source=(source) { div #cards { (card) } }
        p { a href=(access.to("inbox")) { "All that is waiting" } }
    })))
}

/// The cards' style, and what keeps them live.
fn live() -> Markup {
    html! {
        link rel="stylesheet" href="/assets/inbox.css";
        script type="module" src="/assets/inbox.js" {}
        p #link .notice.require_approval role="status" hidden { "The server cannot be reached, so this page may be old." }
    }
}

/// What a page has now.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Seen {
    /// Its [`version`].
    seen: String,
    /// Each card as `ID.VERSION`, with commas between.
    cards: String,
    /// The approval whose own page it is.
    only: Option<String>,
}

/// The page anew, once it differs from what has been seen.
pub(super) async fn cards(
    Visit(access): Visit<REVIEW>,
    headers: HeaderMap,
    Asked(filter): Asked<Filter>,
    Asked(Seen { seen, cards, only }): Asked<Seen>,
) -> Shown {
    let watched = cards.split(',').filter_map(|card| card.split_once('.')).take(MAX_WATCHED);
    let (ids, versions): (Vec<String>, Vec<String>) =
        watched.map(|(id, version)| (id.into(), version.into())).unzip();
    let look = async || {
        let (viewer, ids, versions) = (access.clone(), ids.clone(), versions.clone());
        let (seen, is_list) = (seen.clone(), only.is_none());
        let has_changed = move |tenant: &Tenant| {
            let waiting = if is_list { tenant.waiting()? } else { Vec::new() };
            let mut has_changed = version(&viewer, &waiting) != seen;
            for (id, seen) in ids.iter().zip(&versions) {
                has_changed = has_changed
                    || Standing::of(tenant, id)?.is_some_and(|it| it.version() != *seen);
            }
            Ok(has_changed)
        };
        let has_changed = access.store(has_changed).await?;
        // The sign-in may have ended during the wait.
        let is_signed_in = access.app.signed_in(&headers).await?.is_some();
        Ok((has_changed || !is_signed_in, is_signed_in))
    };
    if !access.wait_for(LONGEST_WAIT, |counts| counts.asked + counts.answered, look).await? {
        return Err(Trouble::SignInFirst { next: access.to("inbox") });
    }
    Ok(match &only {
        Some(id) => approval_page(&access, id, &Form::default()).await?,
        None => inbox(&access, &filter, &ids).await?,
    })
}

/// Changes with who is looking, and with what is `waiting`.
fn version(access: &Access<REVIEW>, waiting: &[Waiting]) -> String {
    let viewer = access.identity.as_ref().map(|it| it.csrf_token()).unwrap_or_default();
    let ids = waiting.iter().map(|it| it.id.as_bytes());
    sha256(&[viewer.as_bytes()].into_iter().chain(ids).collect::<Vec<_>>())
}
