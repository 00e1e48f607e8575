//! Signing in with a key or a link, and out.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect, Response};
use maud::html;
use serde::Deserialize;
use tollbar_core::LOCAL_TENANT;
use tollbar_host::ApiKey;

use super::layout::{document, with_query};
use super::text::sentence;
use super::visit::{Shown, Token, Visit, read_form};
use crate::access::REVIEW;
use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::input::Asked;

pub(super) async fn home(State(app): State<Arc<App>>, headers: HeaderMap) -> Shown {
    let inbox =
        |key: &ApiKey| format!("/t/{}/inbox", key.tenant.as_deref().unwrap_or(LOCAL_TENANT));
    let place = app.signed_in(&headers).await?.map_or("/sign-in".into(), |it| inbox(&it.key));
    Ok(Redirect::to(&place).into_response())
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Arrival {
    token: String,
    api_key: String,
    next: String,
}

pub(super) async fn form(State(app): State<Arc<App>>, Asked(arrival): Asked<Arrival>) -> Response {
    match arrival.token.is_empty() {
        true => page(&app, &arrival.next, None),
        false => enter(&app, app.key_of_link(arrival.token).await, &arrival.next).await,
    }
}

/// A link's preview asks with HEAD, which must not use the link up.
pub(super) async fn preview(State(app): State<Arc<App>>) -> Response {
    page(&app, "", None)
}

/// Only the header, by which an open page learns who is signed in now.
pub(super) async fn account(Visit(access): Visit<REVIEW>) -> Response {
    access.page("", "Account", html! {})
}

pub(super) async fn submit(State(app): State<Arc<App>>, headers: HeaderMap, body: Body) -> Shown {
    app.same_origin(&headers)?;
    let Arrival { api_key, next, .. } = read_form(body).await?;
    Ok(enter(&app, app.key_with_secret(api_key.trim()).await, &next).await)
}

pub(super) async fn enter(app: &Arc<App>, key: Answer<Arc<ApiKey>>, next: &str) -> Response {
    let is_here = next.starts_with('/')
        && !next.starts_with("//")
        && next.bytes().all(|it| it.is_ascii_graphic() && it != b'\\');
    match async { app.sign_in(key?).await }.await {
        Ok((_, _, cookie)) => {
            ([(header::SET_COOKIE, cookie)], Redirect::to(if is_here { next } else { "/" }))
                .into_response()
        }
        Err(failure) => (failure.status, page(app, next, Some(&failure))).into_response(),
    }
}

fn page(app: &App, next: &str, failure: Option<&Failure>) -> Response {
    document(
        "Sign in",
        html! { main.narrow {
            h1 { "Sign in to Tollbar" }
            @if let Some(failure) = failure { p.notice.deny role="alert" { (sentence(&failure.error)) } }
            @if let Some(provider) = &app.oidc {
                // Under the base URL, since the provider sends the browser back there for its cookie.
                @let start = with_query(&format!("{}/sign-in/oidc", app.base_url), [("next", next)]);
                p { a.button href=(start) autofocus { "Sign in with " (provider.name()) } }
            }
            form.filters method="post" action="/sign-in" {
                input type="hidden" name="next" value=(next);
                label { "Your key" input type="password" name="api_key" required autofocus[app.oidc.is_none()] autocomplete="current-password"; }
                button { "Sign in" }
            }
            p.faint { "An operator makes one with " code { "tollbar keys create --role reviewer --name NAME" } "." }
        } },
    )
}

pub(super) async fn sign_out(State(app): State<Arc<App>>, headers: HeaderMap, body: Body) -> Shown {
    let (Token { csrf }, away) = (read_form(body).await?, Redirect::to("/sign-in"));
    let Some(identity) = app.signed_in(&headers).await? else { return Ok(away.into_response()) };
    identity.confirm(&csrf)?;
    Ok(([(header::SET_COOKIE, app.sign_out(identity).await?)], away).into_response())
}
