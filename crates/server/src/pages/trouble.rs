//! The page of a failure, with the header of whoever is signed in.

use std::sync::{Arc, OnceLock};

use axum::extract::Request;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::form::problem;
use super::layout::document;
use crate::access::{Access, REVIEW};
use crate::app::App;
use crate::failure::Failure;
use crate::identity::Identity;

const TITLE: &str = "That did not work";

/// Who made a request, once that is known.
#[derive(Clone, Default)]
struct Viewer(Arc<OnceLock<Access<REVIEW>>>);

/// What a response says, if it is the page of a failure.
#[derive(Clone)]
struct Problem(Markup);

/// Without a header, which [`with_header`] adds if it can.
pub(super) fn page(failure: &Failure) -> Response {
    let body = html! { main.narrow {
        h1 { (TITLE) }
        (problem(failure))
        p { a href="/" { "Back to the inbox" } }
    } };
    let mut page = (failure.status, document(TITLE, body)).into_response();
    page.extensions_mut().insert(Problem(problem(failure)));
    page
}

/// Notes whose header a failure of this request would have.
pub(super) async fn note_viewer(parts: &Parts, app: &Arc<App>, identity: Option<&Identity>) {
    let access = Access::admit(parts, app, identity.cloned()).await;
    if let (Some(Viewer(slot)), Ok(access)) = (parts.extensions.get(), access) {
        slot.get_or_init(|| access);
    }
}

pub(super) async fn with_header(mut request: Request, next: Next) -> Response {
    let viewer = Viewer::default();
    request.extensions_mut().insert(viewer.clone());
    let response = next.run(request).await;
    match (response.extensions().get(), viewer.0.get()) {
        (Some(Problem(problem)), Some(access)) => {
            let page = access.page("", TITLE, html! { h1 { (TITLE) } (problem) });
            (response.status(), page).into_response()
        }
        _ => response,
    }
}
