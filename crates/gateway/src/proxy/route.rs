//! Which requests are judged, which pass, and which are refused.

use axum::http::{Method, Uri};
use percent_encoding::percent_decode_str;
use url::Url;

use super::api::Api;
use super::json::Object;

/// Beneath these, a model's tool calls are made, stored or run.
const WITH_CALLS: &str = "agents assistants batches chat chatkit conversations deployment_runs \
    evals invocations live messages realtime responses sessions threads work";

/// Nothing that is sent to these is answered with a tool call. Another provider's route may be.
const WITHOUT_CALLS: &str = "audio completions containers content_provenance_checks decisions \
    embeddings files fine_tuning images moderations organization organizations rerank skills \
    tokenize uploads vector_stores videos webhook_endpoints";

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Route {
    Judged(Api),
    Passes,
    /// It passes unless it [`starts_model`].
    NewConversation,
    Refused,
}

impl Route {
    /// Providers put their own folders before a route, so its end tells what it is.
    pub fn of(method: &Method, path: &str) -> Self {
        let path = percent_decode_str(path).decode_utf8_lossy().to_lowercase();
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        // An upstream may read such a path as another.
        if path.contains(['\\', ';', '%', '?', '#']) || parts.iter().any(|it| it.ends_with('.')) {
            return Self::Refused;
        }
        let is_among = |names: &str| names.split(' ').any(|name| parts.contains(&name));
        match (method.as_str(), &*parts) {
            ("POST", [.., "chat", "completions"]) => Self::Judged(Api::Chat),
            ("POST", [.., "responses"] | [.., "responses", "compact"]) => {
                Self::Judged(Api::Responses)
            }
            ("POST", [.., "threads", _, "messages"]) => Self::Refused,
            ("POST", [.., "conversations"]) => Self::NewConversation,
            ("POST", [.., "messages"]) => Self::Judged(Api::Messages),
            ("POST", [.., "messages", "count_tokens"] | [.., "responses", "input_tokens"])
            | ("HEAD" | "OPTIONS", _) => Self::Passes,
            // This one gives back the whole conversation.
            ("DELETE", [.., "items", _]) => Self::Refused,
            ("DELETE", _) => Self::Passes,
            _ if is_among(WITH_CALLS) => Self::Refused,
            ("GET", _) => Self::Passes,
            _ if is_among(WITHOUT_CALLS) => Self::Passes,
            _ => Self::Refused,
        }
    }
}

/// OpenAI only stores a new conversation. Another provider's, with other fields, is answered.
pub(super) fn starts_model(body: &[u8]) -> bool {
    const STORED: [&str; 3] = ["items", "metadata", "safety_identifier"];
    let only_stores = |it: Object| it.without(&STORED).values().next().is_none();
    !body.is_empty() && !Object::parse(body).is_ok_and(only_stores)
}

/// Where a request for `uri` goes. A `/v1` that both name is there once.
pub(super) fn target(upstream: &Url, uri: &Uri) -> Url {
    let (base, mut url) = (upstream.path().trim_end_matches('/'), upstream.clone());
    let path = uri.path().strip_prefix("/v1/").filter(|_| base.ends_with("/v1"));
    url.set_path(&[base, path.unwrap_or(uri.path().trim_start_matches('/'))].join("/"));
    let queries: Vec<_> = upstream.query().into_iter().chain(uri.query()).collect();
    url.set_query(Some(&*queries.join("&")).filter(|query| !query.is_empty()));
    url
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_routes_without_tool_calls_pass() {
        let routes = [
            (Route::Judged(Api::Chat), "POST /v1/chat/completions,POST /v1/chat/%63ompletions/"),
            (Route::Judged(Api::Chat), "POST /openai/deployments/m/chat/completions"),
            (Route::Judged(Api::Responses), "POST /responses,POST /v1/responses/compact"),
            (Route::Judged(Api::Messages), "POST /v1/messages,POST //v1/Messages"),
            (Route::Passes, "GET /v1/models/a%2Fb,POST /v1/embeddings,POST /v1/completions"),
            (Route::Passes, "POST /v1/messages/count_tokens,DELETE /v1/responses/r,HEAD /"),
            (Route::Refused, "GET /v1/responses/r,POST /v1/responses/r/cancel,POST /v1/batches"),
            (Route::Refused, "GET /v1/chat/completions,POST /v1/chat/completions/c"),
            (Route::Refused, "GET /v1/messages/batches/b/results,POST /v1/threads/t/runs"),
            (Route::Refused, "POST /v1/realtime/calls,GET /v1/conversations/c/items"),
            (Route::Refused, "POST /api/generate,POST /v1beta/models/m:generateContent"),
            (Route::Refused, "POST /v1/files/../new,POST /v1/files/%2e%2e/new,PUT /v1/messages"),
        ];
        for (expected, requests) in routes {
            for (method, path) in requests.split(',').filter_map(|it| it.split_once(' ')) {
                assert_eq!(Route::of(&method.parse().unwrap(), path), expected, "{method} {path}");
            }
        }
    }

    #[test]
    fn a_path_lies_beneath_the_upstream() {
        for (upstream, uri, expected) in [
            ("http://a", "/v1/messages?beta=true", "http://a/v1/messages?beta=true"),
            ("http://a/v1/", "/v1/responses", "http://a/v1/responses"),
            ("http://a/x/v1?v=1", "/responses?b=2", "http://a/x/v1/responses?v=1&b=2"),
            ("http://a", "//b/models", "http://a/b/models"),
        ] {
            let url = target(&upstream.parse().unwrap(), &uri.parse().unwrap());
            assert_eq!(url.as_str(), expected);
        }
    }
}
