//! Keeps web pages from using a browser's way into the server.

use std::net::IpAddr;

use axum::http::{HeaderMap, header};
use tollbar_host::Error;
use url::{Host, Url};

use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::{Config, Keyless};

pub(crate) fn scheme(config: &Config) -> &'static str {
    if config.tls_cert.is_some() { "https" } else { "http" }
}

/// Where people reach the server, with no slash at its end.
pub(crate) fn base_url(config: &Config) -> Result<String, Error> {
    let (scheme, address) = (scheme(config), config.address);
    match &config.options.base_url {
        Some(given) => origin("the base URL", given),
        None if address.ip().is_unspecified() => {
            Ok(format!("{scheme}://localhost:{}", address.port()))
        }
        None => Ok(format!("{scheme}://{address}")),
    }
}

pub(crate) fn cors_origins(given: &[String]) -> Result<Vec<String>, Error> {
    given.iter().map(|it| origin("an origin for CORS", it)).collect()
}

/// `given` as a browser spells it in the `Origin` header.
fn origin(what: &str, given: &str) -> Result<String, Error> {
    let is_bare = |url: &Url| {
        matches!(url.scheme(), "http" | "https") && url.path() == "/" && url.query().is_none()
    };
    let url = Url::parse(given).ok().filter(is_bare).map(|url| url.origin().ascii_serialization());
    url.filter(|it| !it.contains('*')).ok_or_else(|| {
        Error::Invalid(format!(
            "{what} is a scheme and one host with no path, such as https://tollbar.example.com"
        ))
    })
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

impl App {
    /// Refuses what another site's page sends.
    pub(crate) fn same_origin(&self, headers: &HeaderMap) -> Answer<()> {
        let Some(origin) = text(headers, header::ORIGIN) else { return Ok(()) };
        let is_own = origin == self.base_url
            || origin
                .split_once("://")
                .is_some_and(|(_, host)| Some(host) == text(headers, header::HOST));
        is_own
            .then_some(())
            .ok_or_else(|| Failure::forbidden("the Origin header names another site"))
    }

    /// Whether a request with no key may check.
    pub(crate) fn admit_keyless(&self, headers: &HeaderMap) -> Answer<()> {
        let is_local =
            self.config.address.ip().is_loopback() && self.config.trusted_proxies.is_empty();
        let anywhere = match self.config.keyless {
            Keyless::Anywhere => true,
            Keyless::OnLoopback if is_local => false,
            _ => return Err(Failure::unauthorized("this server takes no check without a key")),
        };
        // Any other name may be one that a web page has pointed at this machine.
        let named = text(headers, header::HOST)
            .and_then(|host| Url::parse(&["http://", host].concat()).ok());
        let is_own = match named.as_ref().and_then(Url::host) {
            Some(Host::Domain("localhost")) => true,
            Some(Host::Domain(name)) => {
                anywhere && Url::parse(&self.base_url).is_ok_and(|it| it.host_str() == Some(name))
            }
            Some(Host::Ipv4(address)) => anywhere || address.is_loopback(),
            Some(Host::Ipv6(address)) => anywhere || IpAddr::from(address).is_loopback(),
            None => false,
        };
        if !is_own {
            return Err(Failure::forbidden(
                "with no key, the Host header must be loopback or, with --allow-keyless, an address or the --base-url",
            ));
        }
        match text(headers, header::ORIGIN) {
            Some(origin) if self.config.cors_origins.iter().any(|it| it == origin) => Ok(()),
            _ => self.same_origin(headers),
        }
    }
}
