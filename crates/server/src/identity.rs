//! Who sent a request: a key, a browser that has signed in with one, or nobody.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};
use cookie::{Cookie, SameSite};
use tollbar_core::{LOCAL_TENANT, Millis, sha256};
use tollbar_host::{ApiKey, Host, Login, Role, time};

use crate::app::{App, locked};
use crate::failure::{Answer, Failure};
use crate::wrong_keys::LONG_KEY;

/// How long a server may still take a key that has been revoked.
pub const KEY_LAG: Duration = Duration::from_millis(500);

const MAX_KNOWN_KEYS: usize = 10_000;
const COOKIE: &str = "tollbar_session";
const SESSION: &str = "ts_";
const SESSION_LIFETIME: Millis = 12 * 3_600_000;
const LINK: &str = "tl_";
const LINK_LIFETIME: Millis = 3_600_000;
/// The id of the key that the server was started with.
pub(crate) const GIVEN: &str = "given";

#[derive(Debug, Clone)]
pub(crate) struct Identity {
    pub(crate) key: Arc<ApiKey>,
    /// The token of its cookie, if it came by one.
    pub(crate) session: Option<String>,
}

impl Identity {
    /// What a browser must send with each change.
    pub(crate) fn csrf_token(&self) -> String {
        sha256(&[b"csrf ", self.session.as_deref().unwrap_or_default().as_bytes()])
    }

    pub(crate) fn confirm(&self, csrf_token: &str) -> Answer<()> {
        // Hashed again, so that the time of comparing tells nothing.
        let is_right = sha256(&[csrf_token.as_bytes()]) == sha256(&[self.csrf_token().as_bytes()]);
        is_right
            .then_some(())
            .ok_or_else(|| Failure::forbidden("the CSRF token is missing or old; reload the page"))
    }
}

/// The keys that were looked up a moment ago, by hash.
#[derive(Default)]
pub(crate) struct KnownKeys(Mutex<HashMap<String, (Instant, Arc<ApiKey>)>>);

pub(crate) fn open_link(host: &Host, key_id: String) -> tollbar_host::Result<Login> {
    host.open_login(LINK, LINK_LIFETIME, |_| key_id)
}

/// The key that a request comes with.
pub(crate) fn secret(headers: &HeaderMap) -> Option<&str> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default().trim());
    let bearer = text(header::AUTHORIZATION.as_str()).map(|value| match value.split_once(' ') {
        Some((scheme, secret)) if scheme.eq_ignore_ascii_case("bearer") => secret.trim(),
        _ => "",
    });
    text("x-api-key").or(bearer)
}

pub(crate) fn sent_cookie(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines =
        headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookie = lines.flat_map(Cookie::split_parse).flatten().find(|it| it.name() == name);
    cookie.map(|it| it.value().to_owned())
}

/// Refuses a key that has ended.
pub(crate) fn confirm_active(key: &ApiKey) -> Answer<()> {
    match key.revoked_at {
        Some(_) => Err(Failure::unauthorized("the key has been revoked")),
        None if key.is_active(time::now()) => Ok(()),
        None => Err(Failure::unauthorized("the key has expired")),
    }
}

impl App {
    /// A key that is wrong is an error, never nobody.
    pub(crate) async fn identify(&self, headers: &HeaderMap) -> Answer<Option<Identity>> {
        match secret(headers) {
            Some(secret) => {
                Ok(Some(Identity { key: self.key_with_secret(secret).await?, session: None }))
            }
            None => self.signed_in(headers).await,
        }
    }

    pub(crate) async fn signed_in(&self, headers: &HeaderMap) -> Answer<Option<Identity>> {
        let Some(token) = sent_cookie(headers, COOKIE).filter(|it| it.starts_with(SESSION)) else {
            return Ok(None);
        };
        let (host, wanted) = (self.host.clone(), token.clone());
        let key = match self.store.run(move || host.login(&wanted)).await? {
            Some(id) if Some(&id) == self.given_key_id(&token).as_ref() => Some(given_key()),
            Some(id) => self.stored_key(id).await?,
            None => None,
        };
        Ok(key.map(|key| Identity { key, session: Some(token) }))
    }

    pub(crate) async fn key_with_secret(&self, secret: &str) -> Answer<Arc<ApiKey>> {
        let hash = sha256(&[secret.as_bytes()]);
        let given = self.config.api_key.as_ref().map(|given| sha256(&[given.as_bytes()]));
        let (is_given, is_short) = (given.as_ref() == Some(&hash), secret.len() < LONG_KEY);
        if is_short {
            self.wrong_keys.note(&hash, is_given)?;
        }
        if is_given {
            return Ok(given_key());
        }
        let unknown = || Failure::unauthorized("the key is unknown or revoked");
        if is_short {
            return Err(unknown());
        }
        let known = || locked(&self.known_keys.0);
        if let Some((_, key)) = known().get(&hash).filter(|(asked, _)| asked.elapsed() < KEY_LAG) {
            return confirm_active(key).map(|()| key.clone());
        }
        let (host, secret, asked) = (self.host.clone(), secret.to_owned(), Instant::now());
        let found = self.store.run(move || host.key_with_secret(&secret)).await?;
        if found.is_none() {
            self.wrong_keys.note(&hash, false)?;
        }
        let key = found.filter(|key| key.revoked_at.is_none()).map(Arc::new);
        let key = key.ok_or_else(unknown)?;
        confirm_active(&key)?;
        let mut known = known();
        if known.len() >= MAX_KNOWN_KEYS {
            known.clear();
        }
        known.insert(hash, (asked, key.clone()));
        Ok(key)
    }

    /// The key that a sign-in link stands for. The link is then used up.
    pub(crate) async fn key_of_link(&self, token: String) -> Answer<Arc<ApiKey>> {
        let host = self.host.clone();
        let close =
            move || if token.starts_with(LINK) { host.close_login(&token) } else { Ok(None) };
        let id = self.store.run(close).await?.unwrap_or_default();
        self.stored_key(id)
            .await?
            .ok_or_else(|| Failure::unauthorized("the link is used or too old; sign in with a key"))
    }

    pub(crate) async fn still_counts(&self, key: &ApiKey) -> bool {
        key.id == GIVEN || matches!(self.stored_key(key.id.clone()).await, Ok(Some(_)))
    }

    /// Gives the browser's identity, when that ends, and its `Set-Cookie` header.
    pub(crate) async fn sign_in(
        self: &Arc<Self>,
        key: Arc<ApiKey>,
    ) -> Answer<(Identity, Millis, String)> {
        if key.role == Role::Agent {
            return Err(Failure::forbidden("an agent's key cannot sign in"));
        }
        let lifetime = self.sign_in_lifetime(key.tenant.as_deref()).await?;
        let (app, id) = (self.clone(), key.id.clone());
        let open = move || {
            let key_id =
                |token: &str| app.given_key_id(token).filter(|_| id == GIVEN).unwrap_or(id);
            app.host.open_login(SESSION, lifetime, key_id)
        };
        let Login { token, expires_at, .. } = self.store.run(open).await?;
        let cookie = self.cookie((COOKIE, &token), "/", lifetime);
        let expires_at = key.expires_at.map_or(expires_at, |end| end.min(expires_at));
        Ok((Identity { key, session: Some(token) }, expires_at, cookie))
    }

    pub(crate) async fn sign_in_lifetime(self: &Arc<Self>, tenant: Option<&str>) -> Answer<Millis> {
        let served = self.tenant(tenant.unwrap_or(LOCAL_TENANT)).await?;
        Ok(served
            .and_then(|it| it.policy.settings().server.sign_in_ttl)
            .unwrap_or(SESSION_LIFETIME))
    }

    /// Gives the `Set-Cookie` header.
    pub(crate) async fn sign_out(&self, identity: Identity) -> Answer<String> {
        let host = self.host.clone();
        self.store.run(move || host.close_login(&identity.session.unwrap_or_default())).await?;
        Ok(self.cookie((COOKIE, ""), "/", 0))
    }

    /// Lax, so that it comes with a link in a notice, and with the way back from a provider.
    pub(crate) fn cookie(&self, pair: (&str, &str), path: &str, lifetime: Millis) -> String {
        let cookie = Cookie::build(pair).path(path).http_only(true).same_site(SameSite::Lax);
        let lifetime = cookie::time::Duration::milliseconds(lifetime as i64);
        cookie.secure(self.base_url.starts_with("https:")).max_age(lifetime).to_string()
    }

    /// Ends with the given key, and tells nothing of it to whoever lacks `token`.
    fn given_key_id(&self, token: &str) -> Option<String> {
        Some(sha256(&[token.as_bytes(), self.config.api_key.as_ref()?.as_bytes()]))
    }

    async fn stored_key(&self, id: String) -> Answer<Option<Arc<ApiKey>>> {
        let host = self.host.clone();
        let key = self.store.run(move || host.key(&id)).await?;
        Ok(key.filter(|key| key.is_active(time::now())).map(Arc::new))
    }
}

fn given_key() -> Arc<ApiKey> {
    Arc::new(ApiKey::unstored_admin(GIVEN))
}
