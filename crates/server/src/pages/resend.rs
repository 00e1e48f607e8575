//! A form that was sent after its sign-in had ended, or after another had taken its place.

use axum::response::Response;
use maud::html;

use super::form::Form;
use super::layout::document;
use super::text::{brief, prose, shown};
use crate::failure::Failure;
use crate::identity::Identity;

/// Shows what was typed, and offers to send it to `action` again. `identity` is who is signed in now.
pub(super) fn page(form: Form, action: &str, identity: Option<&Identity>) -> Response {
    let token = identity.map_or_else(|| form.get("csrf").into(), Identity::csrf_token);
    let form = form.refused(match identity {
        Some(Identity { key, .. }) => Failure::forbidden(format!(
            "nothing was done, since this browser has signed in anew, as {}",
            key.name
        )),
        None => Failure::unauthorized("nothing was done, since your sign-in has ended"),
    });
    form.respond(document("Send it again", html! { main.narrow {
        h1 { "Send it again" }
        (form.problem())
        @if identity.is_none() {
            p { a href="/sign-in" target="_blank" { "Sign in in a new tab" } ", and then come back to this one." }
        }
        p { "This is what you sent to " code { (brief(action)) } ":" }
        dl.fields { @for (name, text) in form.fields().filter(|(_, text)| !text.is_empty()) {
            dt { (shown(name)) } dd { code { (prose(text)) } }
        } }
        form.filters method="post" action=(action) {
            input type="hidden" name="csrf" value=(token);
            @for (name, text) in form.fields() { input type="hidden" name=(name) value=(text); }
            button { "Send it again" @if let Some(it) = identity { " as " (shown(&it.key.name)) } }
        }
    } }))
}
