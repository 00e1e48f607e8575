//! Exports spans by OTLP over HTTP, as OpenTelemetry's environment variables say.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use opentelemetry::Key;
use opentelemetry_http::{Bytes, HttpClient, HttpError, Request, Response};
use opentelemetry_otlp::{SpanExporter, WithHttpConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tollbar_host::http_client;
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(10);

/// `None` unless an endpoint is set. By itself, the library would send to a port of this machine.
pub(super) fn provider() -> Result<Option<SdkTracerProvider>, String> {
    let is_off = variable("OTEL_SDK_DISABLED").is_some_and(|it| it.eq_ignore_ascii_case("true"))
        || variable("OTEL_TRACES_EXPORTER").is_some_and(|names| {
            !names.split(',').any(|it| it.trim().eq_ignore_ascii_case("otlp"))
        });
    let Some(endpoint) = setting("ENDPOINT").filter(|_| !is_off) else { return Ok(None) };
    if !Url::parse(&endpoint).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
        return Err("the OTLP endpoint must be a URL that starts with https:// or http://".into());
    }
    if setting("PROTOCOL").is_some_and(|it| !it.eq_ignore_ascii_case("http/protobuf")) {
        return Err("the OTLP protocol must be http/protobuf, whose usual port is 4318".into());
    }
    let exporter = SpanExporter::builder().with_http().with_http_client(Client::default());
    let exporter = exporter.build().map_err(|error| error.to_string())?;
    let provider = SdkTracerProvider::builder().with_batch_exporter(exporter);
    Ok(Some(provider.with_resource(resource()).build()))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// That for traces, or else that for all signals.
fn setting(name: &str) -> Option<String> {
    ["OTEL_EXPORTER_OTLP_TRACES_", "OTEL_EXPORTER_OTLP_"]
        .into_iter()
        .find_map(|start| variable(&[start, name].concat()))
}

fn resource() -> Resource {
    let given = Resource::builder().build();
    match given.get(&Key::new("service.name")) {
        Some(name) if !name.as_str().starts_with("unknown_service") => given,
        _ => Resource::builder().with_service_name("tollbar").build(),
    }
}

/// The host's client. It blocks, which holds up only the exporter's own thread.
#[derive(Debug, Default)]
struct Client {
    is_failing: AtomicBool,
}

#[async_trait::async_trait]
impl HttpClient for Client {
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let response = send(request);
        let problem = match &response {
            Ok(response) if response.status().is_success() => None,
            Ok(response) => Some(format!("it answered {}", response.status())),
            Err(error) => Some(error.to_string()),
        };
        // Once for each outage.
        let was_failing = self.is_failing.swap(problem.is_some(), Ordering::Relaxed);
        if let Some(problem) = problem.filter(|_| !was_failing) {
            tracing::warn!("the OTLP endpoint takes no spans: {problem}");
        }
        response
    }
}

fn send(request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
    let request = http_client().configure_request(request.map(Vec::from));
    let response = http_client().run(request.timeout_global(Some(TIMEOUT)).build())?;
    let (parts, mut body) = response.into_parts();
    Ok(Response::from_parts(parts, body.read_to_vec()?.into()))
}
