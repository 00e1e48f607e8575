//! Stands before a model's API, and judges the tool calls in its answers.

mod answer;
mod api;
mod call;
mod exchange;
mod json;
mod judge;
mod offer;
mod prepare;
mod route;
mod script;
mod unanswered;
mod usage;

use std::sync::Arc;

use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use tokio::sync::oneshot;

use crate::{Caller, Failure, Upstream, read_body};
use api::Api;
use exchange::Exchange;
use judge::Judge;
use route::Route;
use unanswered::Unanswered;

/// Of a request whose answer is judged. It may hold images and files.
const MAX_REQUEST_BYTES: usize = 128 << 20;

/// The front for a [`Listener`](crate::Listener).
pub struct Proxy {
    upstream: Upstream,
    is_coding_agent: bool,
    unanswered: Unanswered,
}

impl Proxy {
    /// If its client `is_coding_agent`, calls are judged as that agent's hook would judge them.
    pub fn new(upstream: Upstream, is_coding_agent: bool) -> Arc<Self> {
        Arc::new(Self { upstream, is_coding_agent, unanswered: Unanswered::default() })
    }

    /// Answers one request.
    pub async fn handle(
        self: Arc<Self>,
        request: Request,
        caller: Result<Caller, Failure>,
    ) -> Response {
        let route = Route::of(request.method(), request.uri().path());
        let api = match route {
            Route::Judged(api) => api,
            _ if request.headers().contains_key("anthropic-version") => Api::Messages,
            _ => Api::Chat,
        };
        self.serve(route, request, caller).await.unwrap_or_else(|failure| api.refusal(&failure))
    }

    async fn serve(
        self: Arc<Self>,
        route: Route,
        request: Request,
        caller: Result<Caller, Failure>,
    ) -> Result<Response, Failure> {
        let (caller, (head, body)) = (caller?, request.into_parts());
        let url = route::target(self.upstream.url(), &head.uri);
        let api = match route {
            // On this status, Codex turns to HTTP.
            _ if head.headers.get(header::UPGRADE).is_some_and(|it| it != "h2c") => {
                let problem = "a WebSocket's tool calls cannot be judged; use HTTP";
                return Err(Failure::new(StatusCode::UPGRADE_REQUIRED, problem));
            }
            Route::Judged(api) => api,
            Route::Passes => {
                return self.upstream.send(head.method, &url, &head.headers, body).await;
            }
            Route::NewConversation => {
                let body = read_body(body, MAX_REQUEST_BYTES).await?;
                if route::starts_model(&body) {
                    return Err(unjudged(&head));
                }
                return self.upstream.send(head.method, &url, &head.headers, body.into()).await;
            }
            Route::Refused => return Err(unjudged(&head)),
        };
        if is_compressed(&head.headers) {
            let problem =
                "a compressed request cannot be judged; turn the client's compression off";
            return Err(Failure::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, problem));
        }
        let body = read_body(body, MAX_REQUEST_BYTES).await?;
        let judge = Judge::new(caller, &head.headers, self.is_coding_agent);
        let exchange = tokio::task::spawn_blocking(move || {
            let prepared = prepare::prepare(api, body, &judge, &self.unanswered)?;
            Ok(Exchange { proxy: self, api, judge, prepared })
        });
        let failed = || Failure::new(StatusCode::INTERNAL_SERVER_ERROR, "Tollbar failed");
        let (exchange, (reply, response)) =
            (exchange.await.map_err(|_| failed())??, oneshot::channel());
        tokio::spawn(exchange.run(url, head.headers, reply));
        response.await.map_err(|_| failed())
    }
}

fn unjudged(Parts { method, uri, .. }: &Parts) -> Failure {
    let problem =
        format!("{method} {:.200} could return a tool call that is not judged", uri.path());
    Failure::new(StatusCode::FORBIDDEN, problem)
}

fn is_compressed(headers: &HeaderMap) -> bool {
    headers.get_all(header::CONTENT_ENCODING).iter().any(|it| it != "identity")
}

/// A client that followed one would get its answer past the proxy.
fn without_redirect(response: Response) -> Result<Response, Failure> {
    if !response.status().is_redirection() {
        return Ok(response);
    }
    let problem =
        "the upstream answers with a redirect; give --upstream the address that it leads to";
    Err(Failure::new(StatusCode::BAD_GATEWAY, problem))
}
