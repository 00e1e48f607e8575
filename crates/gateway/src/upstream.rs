//! The server that a front stands before.

use std::error::Error;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, Method, Request, StatusCode, header};
use axum::response::Response;
use hyper_rustls::{ConfigBuilderExt, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use rustls::{ClientConfig, RootCertStore};
use url::Url;

use crate::admission::OWN_HEADERS;
use crate::failure::Failure;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Below the 5 s after which Node and Uvicorn close an idle connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);
/// These describe one connection, or a body's framing on it.
const HOP_BY_HOP: [&str; 10] = [
    "connection",
    "content-length",
    "expect",
    "keep-alive",
    "proxy-authenticate",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

/// An HTTP client for one server. It trusts the system's certificates, and follows no redirect.
pub struct Upstream {
    url: Url,
    client: Client<HttpsConnector<HttpConnector>, Body>,
}

impl Upstream {
    /// The error names the cause.
    pub fn new(url: &str) -> Result<Self, String> {
        let url = Url::parse(url.trim()).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        let url = url.ok_or("--upstream must be a URL that starts with https:// or http://")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err("--upstream takes no user or password; send them in a header".into());
        }
        #[allow(deprecated, reason = "ring builds far faster than aws-lc")]
        let provider = rustls::crypto::ring::default_provider().into();
        let tls = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?;
        let tls = match url.scheme() {
            "https" => tls.with_native_roots().map_err(|error| error.to_string())?,
            _ => tls.with_root_certificates(RootCertStore::empty()),
        };
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        tcp.set_nodelay(true);
        tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
        let connector = HttpsConnectorBuilder::new().with_tls_config(tls.with_no_client_auth());
        let client = Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(IDLE_TIMEOUT)
            .build(connector.https_or_http().enable_http1().wrap_connector(tcp));
        Ok(Self { url, client })
    }

    /// As it was given.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// Sends a client's request on to `url`, without the headers that were for the gateway. The answer
    /// is asked for uncompressed, and its head is fit to go back to the client with any body.
    pub async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: &HeaderMap,
        body: Body,
    ) -> Result<Response, Failure> {
        let mut request =
            Request::builder().method(method).uri(url.as_str()).body(body).map_err(unreachable)?;
        let is_own =
            |name: &str| matches!(name, "host" | "origin") || name.starts_with(OWN_HEADERS);
        *request.headers_mut() = end_to_end(headers, is_own);
        request.headers_mut().insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        let (mut head, body) =
            self.client.request(request).await.map_err(unreachable)?.into_parts();
        // Which pages may read an answer is for the gateway to say.
        head.headers = end_to_end(&head.headers, |name| name.starts_with("access-control-"));
        head.version = Default::default();
        Ok(Response::from_parts(head, Body::new(body)))
    }
}

fn end_to_end(headers: &HeaderMap, is_left_out: impl Fn(&str) -> bool) -> HeaderMap {
    let passes = |name: &str| !HOP_BY_HOP.contains(&name) && !is_left_out(name);
    let passing = headers.iter().filter(|(name, _)| passes(name.as_str()));
    passing.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// It leaves out the URL, whose query may hold a key.
fn unreachable(error: impl Error + 'static) -> Failure {
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    Failure::new(StatusCode::BAD_GATEWAY, format!("Tollbar cannot reach its upstream: {cause}"))
}
