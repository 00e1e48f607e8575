//! The way to the identity provider, and back.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use tollbar_core::{Millis, printable};
use tollbar_host::ApiKey;

use super::sign_in;
use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::identity::sent_cookie;
use crate::input::Asked;
use crate::oidc::{Attempt, CALLBACK, Claims, Provider};

/// The `state` follows, so that several tabs can sign in at once.
const COOKIE: &str = "tollbar_oidc_";
const ATTEMPT_LIFETIME: Millis = 600_000;
/// A browser drops a cookie above 4,096 bytes, and escaping may triple these.
const MAX_NEXT_BYTES: usize = 1200;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Departure {
    next: String,
}

pub(super) async fn begin(
    State(app): State<Arc<App>>,
    Asked(Departure { next }): Asked<Departure>,
) -> Response {
    let wanted = if next.len() <= MAX_NEXT_BYTES { next.clone() } else { String::new() };
    match app.ask_provider(|provider| provider.begin(wanted)).await {
        Ok((url, state, attempt)) => {
            let attempt = serde_urlencoded::to_string(attempt).unwrap_or_default();
            let cookie =
                app.cookie((&[COOKIE, &state].concat(), &attempt), CALLBACK, ATTEMPT_LIFETIME);
            ([(header::SET_COOKIE, cookie)], Redirect::to(url.as_str())).into_response()
        }
        Err(failure) => sign_in::enter(&app, Err(failure), &next).await,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Return {
    state: String,
    code: String,
    error: Option<String>,
    error_description: Option<String>,
}

pub(super) async fn finish(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    Asked(Return { state, code, error, error_description }): Asked<Return>,
) -> Response {
    let name = [COOKIE, &state].concat();
    let attempt = sent_cookie(&headers, &name).and_then(|it| serde_urlencoded::from_str(&it).ok());
    let Some::<Attempt>(attempt) = attempt else {
        let problem = "the sign-in took too long, or began in another browser; try again";
        return sign_in::enter(&app, Err(Failure::bad(problem)), "").await;
    };
    let next = attempt.next.clone();
    let key = async {
        if let Some(why) = error_description.or(error) {
            return Err(Failure::forbidden(format!("the provider refused the sign-in: {why}")));
        }
        app.key_of_claims(app.ask_provider(|provider| provider.finish(code, attempt)).await?).await
    };
    let mut response = sign_in::enter(&app, key.await, &next).await;
    if let Ok(ended) = HeaderValue::try_from(app.cookie((&name, ""), CALLBACK, 0)) {
        response.headers_mut().append(header::SET_COOKIE, ended);
    }
    response
}

impl App {
    fn provider(&self) -> Answer<Arc<Provider>> {
        self.oidc.clone().ok_or_else(|| {
            Failure::new(StatusCode::NOT_FOUND, "this server has no identity provider")
        })
    }

    async fn ask_provider<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Provider) -> Result<T, String> + Send + 'static,
    ) -> Answer<T> {
        let provider = self.provider()?;
        self.sign_ins.run(move || Ok(work(&provider))).await?.map_err(|cause| {
            tracing::warn!("a sign-in with OpenID Connect failed: {}", printable(&cause));
            let problem =
                "the identity provider gave no valid answer; the server's log has the cause";
            Failure::new(StatusCode::BAD_GATEWAY, problem)
        })
    }

    /// A person who is refused loses their earlier sign-ins too.
    async fn key_of_claims(self: &Arc<Self>, claims: Claims) -> Answer<Arc<ApiKey>> {
        let (host, provider) = (self.host.clone(), self.provider()?);
        let mut account = claims.account(&provider.config);
        let tenant = account.as_ref().ok().and_then(|it| it.tenant.clone());
        if let Some(name) = &tenant
            && self.tenant(name).await?.is_none()
        {
            account = Err(format!("this server has no tenant `{name}`"));
        }
        let lifetime = self.sign_in_lifetime(tenant.as_deref()).await?;
        let save = move || {
            let subject = (provider.config.issuer.as_str(), claims.subject());
            match account {
                Ok(account) => host.open_account(subject, account, lifetime).map(Ok),
                Err(why) => host.close_account(subject).map(|()| Err(why)),
            }
        };
        self.store.run(save).await?.map(Arc::new).map_err(|why| {
            tracing::warn!("a sign-in with OpenID Connect was refused: {}", printable(&why));
            Failure::forbidden(why)
        })
    }
}
