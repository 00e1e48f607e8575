//! Making and revoking keys.

use std::cmp::Reverse;

use axum::response::Response;
use maud::{Markup, html};
use openidconnect::CsrfToken;
use serde_json::json;
use tollbar_core::Millis;
use tollbar_host::{ApiKey, Count, NewKey, Role, Tenant, time};

use super::excerpt::start_of;
use super::form::{Form, problem, select};
use super::paging::{Numbered, counted};
use super::text::{moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::KEY_LAG;
use crate::access::{ADMIN, Access};
use crate::failure::{Answer, Failure};
use crate::identity::GIVEN;
use crate::input::Asked;

pub(super) const PAGE_SIZE: usize = 50;
const ROLES: [Role; 3] = [Role::Agent, Role::Reviewer, Role::Admin];
/// A form that is sent again within this time shows its key again, since the first answer may have
/// been lost.
const SHOWN_AGAIN_FOR: Millis = 60_000;
const MAX_LIST_BYTES: usize = 1000;

/// The tenant's, and for an admin of all tenants those that count in all.
async fn keys(access: &Access<ADMIN>) -> Answer<Vec<ApiKey>> {
    let host = access.app.host.clone();
    let mut keys = access.store(move |_| host.keys()).await?;
    keys.retain(|key| {
        key.tenant.as_ref().map_or(access.is_everywhere(), |it| it == access.served.tenant.name())
    });
    Ok(keys)
}

/// What the page has besides its lists.
#[derive(Default)]
pub(super) struct State {
    pub(super) query: Form,
    pub(super) notice: Markup,
    pub(super) new_key: Form,
    pub(super) new_reviewer: Form,
}

pub(super) async fn page(Visit(access): Visit<ADMIN>, query: Answer<Asked<Form>>) -> Shown {
    Ok(render(&access, &State { query: query?.0, ..State::default() }).await?)
}

pub(super) async fn render(access: &Access<ADMIN>, state: &State) -> Answer<Response> {
    let State { query, notice, new_key: form, new_reviewer } = state;
    let reviewers = super::reviewers::section(access, query, new_reviewer).await?;
    let (mut keys, now, wanted) =
        (keys(access).await?, time::now(), query.get("q").trim().to_lowercase());
    let has_many = keys.len() > PAGE_SIZE;
    keys.retain(|key| [&key.name, &key.id].iter().any(|it| it.to_lowercase().contains(&wanted)));
    keys.sort_by_key(|key| Reverse((key.is_active(now), key.created_at)));
    let (count, page) = (
        Count::Exactly(keys.len() as u64),
        Numbered::of(query, "page", PAGE_SIZE).within(keys.len()),
    );
    let page = access.page("keys", "Keys", html! {
        h1 { "Keys" }
        (notice)
        (form.problem())
        form.filters method="post" action=(access.to("keys")) {
            (access.csrf_field())
            input type="hidden" name="once" value=(CsrfToken::new_random().secret());
            (select("Role", "role", &ROLES.map(|it| (it.name(), it.name())), form.get("role")))
            (form.required("Agent id, or person's name", "name", 256))
            (form.input("May also act as", "may_act_as", "researcher, worker-*"))
            (form.input("A reviewer's groups", "groups", "finance, legal"))
            (form.input("Expires", "expires", "90d, or a date"))
            button { "Make a key" }
        }
        @if has_many || !wanted.is_empty() { form.filters role="search" action=(access.to("keys")) {
            (query.input("Find a key by its name or id", "q", ""))
            button { "Search" }
        } }
        @if keys.is_empty() {
            p.faint { @if wanted.is_empty() { "The tenant has no keys yet." } @else { "No key matches." } }
        } @else {
            p { strong #count { (counted(count, "key")) } }
        }
        ul.list.items { @for key in page.items(&keys) { li { (row(access, key, now)) } } }
        (page.paging(count, query, &access.to("keys")))
        (reviewers)
    });
    Ok(form.respond(new_reviewer.respond(page)))
}

/// A list of names after `words`, unless it is empty.
pub(super) fn names(words: &str, names: &[String]) -> Markup {
    html! { @if !names.is_empty() { p { (words) (shown(&start_of(&names.join(", "), MAX_LIST_BYTES))) } } }
}

fn row(access: &Access<ADMIN>, key: &ApiKey, now: Millis) -> Markup {
    let button = if key.issuer.is_some() { "End their sign-ins" } else { "Revoke for good" };
    html! {
        div {
            strong { (shown(&key.name)) } " " span.tag { (key.role.name()) }
            @if key.tenant.is_none() { " " span.tag { "all tenants" } }
            (names("May also act as ", &key.may_act_as))
            (names("In ", &key.groups))
            (names("Also ", &key.aliases))
            p.faint {
                (key.id) " · made " (moment(key.created_at))
                @if let Some(issuer) = &key.issuer { " · signed in with " (shown(issuer)) }
                @if let Some(at) = key.expires_at { (if at > now { " · expires " } else { " · expired " }) (moment(at)) }
            }
        }
        @match key.revoked_at {
            Some(at) => span.faint { "Revoked " (moment(at)) },
            None => (access.confirmed("keys/revoke", ["Revoke…", button], ["id", &key.id])),
        }
    }
}

pub(super) async fn create(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    let mut state = State::default();
    match make(&access, form.clone()).await {
        Ok((key, secret))
            if key.revoked_at.is_none() && time::now() < key.created_at + SHOWN_AGAIN_FOR =>
        {
            state.notice = html! { p.notice.allow role="status" {
                "Copy the key of " (shown(&key.name)) " now; it cannot be shown later. " code #secret { (secret) }
            } };
        }
        Ok((key, _)) => {
            state.notice = html! { p.notice role="status" {
                "This form has already made the key " (key.id) " of " (shown(&key.name)) ". No other was made."
            } };
        }
        Err(failure) => state.new_key = form.refused(failure),
    }
    Ok(render(&access, &state).await?)
}

async fn make(access: &Access<ADMIN>, form: Form) -> Answer<(ApiKey, String)> {
    let role = ROLES.into_iter().find(|it| it.name() == form.get("role"));
    let role = role.ok_or_else(|| Failure::bad("a role is agent, reviewer or admin"))?;
    let expires = Some(form.get("expires").trim()).filter(|it| !it.is_empty());
    let expires_at = expires.map(time::parse_future).transpose().map_err(Failure::bad)?;
    // The cookie is in no page, and `once` is in no other. So only this form, sent again, gives this key.
    let cookie = access.identity.as_ref().and_then(|it| it.session.as_ref());
    let seed = cookie.filter(|_| !form.get("once").is_empty()).map(|cookie| {
        json!([cookie, access.served.tenant.name(), Vec::from_iter(form.fields())]).to_string()
    });
    let host = access.app.host.by(access.author());
    let create = move |tenant: &Tenant| {
        let (others, groups) = (form.list("may_act_as"), form.list("groups"));
        let mut new = NewKey::new(role, form.get("name").trim(), Some(tenant.name()));
        (new.may_act_as, new.groups, new.expires_at) = (&others, &groups, expires_at);
        new.seed = seed.as_deref();
        host.create_key_from(new)
    };
    access.store(create).await
}

pub(super) async fn revoke(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    let key = keys(&access).await?.into_iter().find(|key| key.id == form.get("id"));
    let key = key.ok_or_else(|| Failure::not_found("key"))?;
    let host = access.app.host.by(access.author());
    // Whoever has the server's own key keeps a way in.
    let revoker = access.identity.as_ref().map(|it| it.key.id.clone()).filter(|id| id != GIVEN);
    if let Err(failure) = access.store(move |_| host.revoke_key_as(&key.id, revoker)).await {
        let page =
            render(&access, &State { notice: problem(&failure), ..State::default() }).await?;
        return Ok(form.refused(failure).respond(page));
    }
    tokio::time::sleep(KEY_LAG).await;
    Ok(access.go_to("keys"))
}
