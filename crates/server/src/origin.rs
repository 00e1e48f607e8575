//! Keeps web pages from using a browser's way into the server.

use std::net::{IpAddr, SocketAddr};

use axum::http::{HeaderMap, header};
use tollbar_host::Error;
use url::{Host, Url};

use crate::Keyless;
use crate::app::App;
use crate::failure::{Answer, Failure};

/// Where people reach the server, with no slash at its end.
pub(crate) fn base_url(given: Option<&str>, address: SocketAddr) -> Result<String, Error> {
    let Some(given) = given else {
        return Ok(match address.ip().is_unspecified() {
            true => format!("http://localhost:{}", address.port()),
            false => format!("http://{address}"),
        });
    };
    let is_bare = |url: &Url| {
        matches!(url.scheme(), "http" | "https") && url.path() == "/" && url.query().is_none()
    };
    let url = Url::parse(given).ok().filter(is_bare).map(|url| url.origin().ascii_serialization());
    url.ok_or_else(|| {
        Error::Invalid(
            "the base URL is a scheme and a host with no path, such as https://tollbar.example.com"
                .into(),
        )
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
        let anywhere = match self.config.keyless {
            Keyless::Anywhere => true,
            Keyless::OnLoopback if self.config.address.ip().is_loopback() => false,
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
        self.same_origin(headers)
    }
}
