//! The reviewer's pages. They are made here and work without scripts; one keeps the inbox live.

mod audit;
mod direction;
mod excerpt;
mod export;
mod form;
mod inbox;
mod json;
mod keys;
mod layout;
mod oidc;
mod overview;
mod paging;
mod policy;
mod record_list;
mod records;
mod resend;
mod reviewers;
mod search;
mod sessions;
mod shadow;
mod sign_in;
mod text;
mod tools;
mod trouble;
mod visit;

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};

use crate::app::App;

pub(crate) fn router() -> Router<Arc<App>> {
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    let script = |text| asset("text/javascript; charset=utf-8", text);
    Router::new()
        .route("/", get(sign_in::home))
        .route("/dashboard", get(sign_in::home))
        .route("/sign-in", get(sign_in::form).head(sign_in::preview).post(sign_in::submit))
        .route("/sign-in/oidc", get(oidc::begin))
        .route(crate::oidc::CALLBACK, get(oidc::finish))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/account", get(sign_in::account))
        .route("/inbox", get(inbox::page))
        .route("/inbox/cards", get(inbox::cards))
        .route("/v1/approve/{id}", get(inbox::approval))
        .route("/approvals/{id}", get(inbox::approval).post(inbox::answer))
        .route("/overview", get(overview::page))
        .route("/record", get(records::page))
        .route("/record.json", get(records::download))
        .route("/audit", get(audit::page))
        .route("/audit/export.csv", get(export::csv))
        .route("/audit/export.jsonl", get(export::jsonl))
        .route("/sessions", get(sessions::list))
        .route("/session", get(sessions::timeline))
        .route("/policy", get(policy::page))
        .route("/policy/text", get(policy::text))
        .route("/policy/rollback", post(policy::roll_back))
        .route("/shadow", get(shadow::page))
        .route("/shadow/stop", post(shadow::stop))
        .route("/shadow/promote", post(shadow::promote))
        .route("/keys", get(keys::page).post(keys::create))
        .route("/keys/revoke", post(keys::revoke))
        .route("/reviewers", post(reviewers::add))
        .route("/reviewers/remove", post(reviewers::remove))
        .route("/tools", get(tools::page).post(tools::add))
        .route("/tools/remove", post(tools::remove))
        .route(
            "/assets/style.css",
            asset("text/css; charset=utf-8", include_str!("assets/style.css")),
        )
        .route("/assets/account.js", script(include_str!("assets/account.js")))
        .route("/assets/card.js", script(include_str!("assets/card.js")))
        .route("/assets/drafts.js", script(include_str!("assets/drafts.js")))
        .route("/assets/forms.js", script(include_str!("assets/forms.js")))
        .route(
            "/assets/overview.css",
            asset("text/css; charset=utf-8", include_str!("assets/overview.css")),
        )
        .route("/assets/inbox.js", script(include_str!("assets/inbox.js")))
        .route(
            "/assets/inbox.css",
            asset("text/css; charset=utf-8", include_str!("assets/inbox.css")),
        )
        .route("/assets/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .route_layer(axum::middleware::from_fn(trouble::with_header))
}
