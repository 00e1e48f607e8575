//! Calls the addresses that an operator has named.

use std::sync::LazyLock;
use std::time::Duration;

use tollbar_core::Millis;
use ureq::http::Response;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};

/// It keeps no connection: a failure on a stale one would not tell whether the request arrived.
static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(crate::store::tls::provider())
        .root_certs(RootCerts::from(roots));
    Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .max_idle_connections(0)
        .http_status_as_error(false)
        .build()
        .into()
});

/// A client that trusts the system's certificates, and follows no redirect.
pub fn http_client() -> &'static Agent {
    &AGENT
}

/// Sends `json` once, and follows no redirect.
pub(crate) fn post<'a>(
    url: &str,
    headers: impl IntoIterator<Item = (&'a str, String)>,
    json: &str,
    timeout: Millis,
) -> Result<Response<Body>, ureq::Error> {
    let request = AGENT.post(url).content_type("application/json");
    let request =
        headers.into_iter().fold(request, |request, (name, value)| request.header(name, value));
    request.config().timeout_global(Some(Duration::from_millis(timeout))).build().send(json)
}
