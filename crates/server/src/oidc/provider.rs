//! The authorization code flow with PKCE. Its calls to the provider block.

use std::error::Error as StdError;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use openidconnect::core::{
    CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreGenderClaim, CoreJsonWebKeySet,
    CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm, CoreProviderMetadata,
};
use openidconnect::{
    AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, HttpRequest, HttpResponse, IdToken, IssuerUrl, Nonce,
    OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope, TokenResponse,
    UserInfoClaims,
};
use serde::{Deserialize, Serialize};
use tollbar_host::{Error, http_client};
use url::{Host, Url};

use super::{CALLBACK, Claims, Oidc};
use crate::app::locked;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: u64 = 1 << 20;
/// Anybody can begin a sign-in, and each must not cost the provider a request.
const KEEP_METADATA: Duration = Duration::from_secs(60);

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;
type Token =
    IdToken<Claims, CoreGenderClaim, CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm>;

/// A sign-in that has begun. Its browser keeps it, so that any server can finish it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt {
    nonce: String,
    verifier: String,
    /// The page that was wanted.
    pub(crate) next: String,
}

pub(crate) struct Provider {
    pub(crate) config: Oidc,
    issuer: IssuerUrl,
    callback: RedirectUrl,
    metadata: Mutex<Option<(Instant, CoreProviderMetadata)>>,
}

impl Provider {
    /// It asks the provider nothing yet, so keys work while that is down.
    pub(crate) fn new(config: Oidc, base_url: &str) -> Result<Self, Error> {
        let invalid = |problem: &str| Error::Invalid(problem.into());
        let issuer = IssuerUrl::new(config.issuer.clone()).ok().filter(|it| is_secure(it.url()));
        let issuer = issuer.ok_or_else(|| {
            invalid("the OIDC issuer is an https:// URL, or an http:// URL on loopback")
        })?;
        if config.client_id.is_empty() {
            return Err(invalid("the OIDC client id is empty"));
        }
        if config.reviewers.iter().chain(&config.admins).all(String::is_empty) {
            return Err(invalid("nobody could sign in: give --oidc-reviewer or --oidc-admin"));
        }
        let callback = RedirectUrl::new([base_url, CALLBACK].concat());
        let callback = callback.map_err(|error| invalid(&error.to_string()))?;
        Ok(Self { config, issuer, callback, metadata: Mutex::default() })
    }

    /// What people know it by.
    pub(crate) fn name(&self) -> &str {
        self.issuer.url().host_str().unwrap_or_default()
    }

    /// Where to send the browser, and the `state` with which it will come back.
    pub(crate) fn begin(&self, next: String) -> Result<(Url, String, Attempt), String> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let scopes = self.config.scopes.iter().filter(|it| *it != "openid");
        let flow = CoreAuthenticationFlow::AuthorizationCode;
        let (url, state, nonce) = self
            .client(self.metadata()?)
            .authorize_url(flow, CsrfToken::new_random, Nonce::new_random)
            .add_scopes(scopes.cloned().map(Scope::new))
            .set_pkce_challenge(challenge)
            .url();
        let (nonce, verifier) = (nonce.secret().clone(), verifier.secret().clone());
        Ok((url, state.secret().clone(), Attempt { nonce, verifier, next }))
    }

    /// Trades `code` for the person's verified claims.
    pub(crate) fn finish(&self, code: String, attempt: Attempt) -> Result<Claims, String> {
        let metadata = self.metadata()?;
        let tokens = self
            .client(metadata.clone())
            .exchange_code(AuthorizationCode::new(code))
            .map_err(cause)?
            .set_pkce_verifier(PkceCodeVerifier::new(attempt.verifier))
            .request(&send)
            .map_err(cause)?;
        // The provider may have changed its keys a moment ago.
        let keys = CoreJsonWebKeySet::fetch(metadata.jwks_uri(), &send).map_err(cause)?;
        let client = self.client(metadata.set_jwks(keys));
        let token = tokens.id_token().ok_or("it gave no ID token")?;
        let token: Token = token.to_string().parse().map_err(cause)?;
        let verified =
            token.claims(&client.id_token_verifier(), &Nonce::new(attempt.nonce)).map_err(cause)?;
        let own = claims(verified)?;
        if own.suffice_for(&self.config) || client.user_info_url().is_none() {
            return Ok(own);
        }
        let (access, subject) = (tokens.access_token().clone(), verified.subject().clone());
        let info: UserInfoClaims<Claims, CoreGenderClaim> = client
            .user_info(access, Some(subject))
            .map_err(cause)?
            .request(&send)
            .map_err(cause)?;
        let mut all = claims(&info)?;
        all.all.extend(own.all);
        Ok(all)
    }

    fn metadata(&self) -> Result<CoreProviderMetadata, String> {
        let kept = locked(&self.metadata).clone();
        if let Some((_, metadata)) = kept.filter(|(asked, _)| asked.elapsed() < KEEP_METADATA) {
            return Ok(metadata);
        }
        let metadata = CoreProviderMetadata::discover(&self.issuer, &send).map_err(cause)?;
        let endpoints = [
            Some(metadata.authorization_endpoint().url()),
            Some(metadata.jwks_uri().url()),
            metadata.token_endpoint().map(|it| it.url()),
            metadata.userinfo_endpoint().map(|it| it.url()),
        ];
        // Passwords, the client's secret and the signing keys would travel in the clear.
        if let Some(plain) = endpoints.iter().flatten().find(|url| !is_secure(url)) {
            return Err(format!("its endpoint {plain} is not an https:// URL"));
        }
        *locked(&self.metadata) = Some((Instant::now(), metadata.clone()));
        Ok(metadata)
    }

    fn client(&self, metadata: CoreProviderMetadata) -> Client {
        let methods = metadata.token_endpoint_auth_methods_supported();
        let has_basic =
            methods.is_none_or(|all| all.contains(&CoreClientAuthMethod::ClientSecretBasic));
        let id = ClientId::new(self.config.client_id.clone());
        let secret = self.config.client_secret.clone().map(ClientSecret::new);
        CoreClient::from_provider_metadata(metadata, id, secret)
            .set_auth_type(if has_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
            .set_redirect_uri(self.callback.clone())
    }
}

fn is_secure(url: &Url) -> bool {
    let is_loopback = match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    };
    url.scheme() == "https" || url.scheme() == "http" && is_loopback
}

/// The standard claims and all others, side by side.
fn claims(typed: &impl Serialize) -> Result<Claims, String> {
    serde_json::to_value(typed).and_then(serde_json::from_value).map_err(cause)
}

fn send(request: HttpRequest) -> std::io::Result<HttpResponse> {
    let agent = http_client();
    let request = agent.configure_request(request).timeout_global(Some(TIMEOUT)).build();
    let (head, mut body) = agent.run(request).map_err(|it| it.into_io())?.into_parts();
    let body = body.with_config().limit(MAX_ANSWER_BYTES).read_to_vec();
    Ok(HttpResponse::from_parts(head, body.map_err(|it| it.into_io())?))
}

/// The outermost error often says only "Request failed".
fn cause(error: impl StdError) -> String {
    let inner = std::iter::successors(error.source(), |&inner| inner.source());
    inner.fold(error.to_string(), |outer, inner| format!("{outer}: {inner}"))
}
