//! Who may upload records: a guard whose key counts, or did until a moment ago.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use tollbar_core::Millis;
use tollbar_host::{ApiKey, time};

use crate::access::{ACT, Access};
use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::identity::{self, Identity};

/// A guard decides alone until it learns that its key has ended, and those actions have run.
const GRACE: Millis = 10 * 60_000;

pub(crate) struct Reporter {
    pub(crate) access: Access<ACT>,
    /// Why the key counts for nothing else, if it does not.
    pub(crate) refusal: Option<Failure>,
}

impl FromRequestParts<Arc<App>> for Reporter {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let refusal = match Access::from_request_parts(parts, app).await {
            Err(failure) if failure.status == StatusCode::UNAUTHORIZED => failure,
            other => return other.map(|access| Self { access, refusal: None }),
        };
        let Some(secret) = identity::secret(&parts.headers).map(String::from) else {
            return Err(refusal);
        };
        let host = app.host.clone();
        let key = app.store.run(move || host.key_with_secret(&secret)).await?;
        let is_recent = |ended: Millis| time::now().abs_diff(ended) < GRACE;
        let ended = |key: &ApiKey| key.revoked_at.into_iter().chain(key.expires_at).min();
        let Some(key) = key.filter(|key| ended(key).is_some_and(is_recent)) else {
            return Err(refusal);
        };
        match Access::admit(parts, app, Some(Identity { key: key.into(), session: None })).await {
            Ok(access) => Ok(Self { access, refusal: Some(refusal) }),
            Err(failure) if failure.status.is_server_error() => Err(failure),
            Err(_) => Err(refusal),
        }
    }
}
