//! Signing in from a script.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::app::App;
use crate::failure::Answer;
use crate::input::Sent;
use crate::time_text::Time;

#[derive(Deserialize, ToSchema)]
pub(super) struct Credentials {
    /// A reviewer's or an admin's.
    api_key: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SignedIn {
    /// Each POST with the cookie needs it as `X-CSRF-Token`.
    csrf_token: String,
    expires_at: Time,
}

/// Trade a key for a cookie
#[utoipa::path(post, path = "/auth/login", request_body = Credentials, security(()),
    responses((status = 200, description = "The cookie is set", body = SignedIn)))]
pub(super) async fn login(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    Sent(sent): Sent<Credentials>,
) -> Answer<impl IntoResponse> {
    app.same_origin(&headers)?;
    let (identity, expires_at, cookie) =
        app.sign_in(app.key_with_secret(sent.api_key.trim()).await?).await?;
    Ok((
        [(header::SET_COOKIE, cookie)],
        Json(SignedIn { csrf_token: identity.csrf_token(), expires_at: Time(expires_at) }),
    ))
}
