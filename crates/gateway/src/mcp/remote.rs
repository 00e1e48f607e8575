//! A server that speaks Streamable HTTP.

use std::collections::VecDeque;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use http_body_util::BodyExt;
use serde_json::{Value, json};

use super::connection::Peer;
use super::dispatch::Forward;
use super::headers::SESSION;
use super::message::{self, Message};
use super::outbox::{Outbox, Outgoing};
use crate::sse::{Decoder, Event};
use crate::{Failure, Upstream, read_body};

pub const JSON: HeaderValue = HeaderValue::from_static("application/json");
pub const EVENT_STREAM: &str = "text/event-stream";
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;
const MAX_ERROR_BYTES: usize = 1 << 20;
const SHORTEST_RETRY: Duration = Duration::from_millis(100);
const USUAL_RETRY: Duration = Duration::from_secs(1);

/// Its URL, and the headers that the operator adds to each request.
pub struct Remote {
    pub(super) upstream: Upstream,
    headers: HeaderMap,
}

impl Remote {
    /// Each of `headers` is `Name: value`. The error names the cause.
    pub fn new(url: &str, headers: &[String]) -> Result<Self, String> {
        let parsed = |line: &String| {
            let (name, value) = line.split_once(':')?;
            Some((HeaderName::try_from(name.trim()).ok()?, value.trim().parse().ok()?))
        };
        let headers = headers.iter().map(parsed).collect::<Option<_>>();
        // It is not quoted, since it may hold a secret.
        let headers = headers.ok_or("write each --header as `Name: value`")?;
        Ok(Self { upstream: Upstream::new(url)?, headers })
    }

    pub(super) async fn send(
        &self,
        method: Method,
        headers: &HeaderMap,
        body: Vec<u8>,
    ) -> Result<Response, Failure> {
        let mut headers = headers.clone();
        headers.extend(self.headers.clone());
        // The server must read the body as we did, in no other charset or coding.
        headers.remove(header::CONTENT_ENCODING);
        if method == Method::POST {
            headers.insert(header::CONTENT_TYPE, JSON);
        }
        let response =
            self.upstream.send(method, self.upstream.url(), &headers, body.into()).await?;
        match response.headers().get(header::CONTENT_ENCODING) {
            Some(coding) if coding != "identity" => Err(broken("it is compressed")),
            _ => Ok(response),
        }
    }

    /// Sends the line of `forward`, which it takes.
    pub(super) async fn post(
        &self,
        headers: &HeaderMap,
        forward: &mut Forward,
    ) -> Result<Response, Failure> {
        self.send(Method::POST, headers, std::mem::take(&mut forward.line)).await
    }

    /// Hands the messages of `response` to `outbox`. A request always gets an answer.
    pub(super) async fn relay(
        &self,
        peer: &Peer,
        headers: &HeaderMap,
        request: &Forward,
        response: Result<Response, Failure>,
        outbox: &Outbox,
    ) {
        let mut stream = Stream::new(peer, Some(request), outbox);
        let relayed = async {
            let mut response = response?;
            let mut headers = headers.clone();
            if let Some(id) = response.headers().get(SESSION) {
                headers.insert(SESSION, id.clone());
            }
            while response.status().is_success() {
                if request.id.is_none() {
                    return Ok(());
                }
                let read = stream.read(response).await;
                if stream.is_answered {
                    return Ok(());
                }
                // A server may close a stream early, and have its client fetch the rest.
                if stream.last_id.is_none() {
                    return read.and(Err(broken("it ends with no result")));
                }
                response = stream.resume(self, &headers).await?;
            }
            report_status(response, request, outbox).await
        };
        match (relayed.await, &request.id) {
            (Err(failure), Some(id)) => outbox.fail(id, &failure.message).await,
            (Err(failure), None) => tracing::warn!("{failure}"),
            (Ok(()), _) => {}
        }
    }

    /// Relays what the server says unasked, until it offers no such stream.
    pub(super) async fn listen(&self, peer: &Peer, headers: &HeaderMap, outbox: &Outbox) {
        let mut stream = Stream::new(peer, None, outbox);
        let mut opened = stream.open(self, headers).await;
        loop {
            match opened {
                Ok(it) if it.status().is_success() && is_event_stream(&it) => {
                    let _ = stream.read(it).await;
                }
                Ok(it) if !it.status().is_server_error() => return,
                _ => {}
            }
            opened = stream.resume(self, headers).await;
        }
    }
}

/// What the server sends for one request, over one connection or several.
struct Stream<'a> {
    peer: &'a Peer,
    request: Option<&'a Forward>,
    outbox: &'a Outbox,
    last_id: Option<HeaderValue>,
    retry: Duration,
    is_answered: bool,
}

impl<'a> Stream<'a> {
    fn new(peer: &'a Peer, request: Option<&'a Forward>, outbox: &'a Outbox) -> Self {
        Self { peer, request, outbox, last_id: None, retry: USUAL_RETRY, is_answered: false }
    }

    async fn open(&self, remote: &Remote, headers: &HeaderMap) -> Result<Response, Failure> {
        let mut headers = headers.clone();
        headers.insert(header::ACCEPT, HeaderValue::from_static(EVENT_STREAM));
        if let Some(id) = &self.last_id {
            headers.insert("last-event-id", id.clone());
        }
        remote.send(Method::GET, &headers, Vec::new()).await
    }

    async fn resume(&self, remote: &Remote, headers: &HeaderMap) -> Result<Response, Failure> {
        tokio::time::sleep(self.retry.max(SHORTEST_RETRY)).await;
        self.open(remote, headers).await
    }

    async fn read(&mut self, response: Response) -> Result<(), Failure> {
        if !is_event_stream(&response) {
            self.last_id = None;
            self.take(&whole(response.into_body()).await?).await;
            return Ok(());
        }
        let mut events = Events::new(response.into_body());
        while !self.is_answered
            && let Some(event) = events.next().await?
        {
            if let Some(id) = event.field("id") {
                self.last_id = HeaderValue::from_bytes(id).ok().filter(|id| !id.is_empty());
            }
            let retry = event.field("retry").and_then(|it| str::from_utf8(it).ok()?.parse().ok());
            self.retry = retry.map_or(self.retry, Duration::from_millis);
            if matches!(event.field("event"), None | Some(b"" | b"message")) {
                self.take(&event.data()).await;
            }
        }
        Ok(())
    }

    async fn take(&mut self, body: &[u8]) {
        for line in message::each(body) {
            let Some(message) = Message::read(line) else { continue };
            let Some(reviewed) = self.peer.review(line, self.request).await else { continue };
            let id = self.request.and_then(|request| request.id.as_ref());
            if message.is_answer && id.is_some() && message.id.as_ref() == id {
                self.is_answered = true;
                self.outbox.answer(reviewed).await;
            } else {
                self.outbox.tell(reviewed).await;
            }
        }
    }
}

/// The events of a body.
pub struct Events {
    body: Body,
    decoder: Decoder,
    ready: VecDeque<Event>,
}

impl Events {
    pub fn new(body: Body) -> Self {
        Self { body, decoder: Decoder::default(), ready: VecDeque::new() }
    }

    pub async fn next(&mut self) -> Result<Option<Event>, Failure> {
        while self.ready.is_empty() {
            if self.decoder.held_bytes() > MAX_MESSAGE_BYTES {
                return Err(broken("a message is larger than 256 MiB"));
            }
            let Some(frame) = self.body.frame().await else { break };
            if let Some(chunk) = frame.map_err(|_| broken("it broke off"))?.data_ref() {
                self.ready.extend(self.decoder.push(chunk));
            }
        }
        Ok(self.ready.pop_front())
    }
}

pub async fn whole(body: Body) -> Result<Vec<u8>, Failure> {
    Ok(read_body(body, MAX_MESSAGE_BYTES).await.map_err(|it| broken(&it.message))?.into())
}

pub fn is_event_stream(response: &Response) -> bool {
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
    kind.is_some_and(|kind| kind.to_ascii_lowercase().starts_with(EVENT_STREAM))
}

/// Answers with the server's own JSON-RPC error, or else fails with its status.
async fn report_status(
    response: Response,
    request: &Forward,
    outbox: &Outbox,
) -> Result<(), Failure> {
    let (head, body) = response.into_parts();
    let body = read_body(body, MAX_ERROR_BYTES).await.unwrap_or_default();
    let mut problem = format!("The MCP server answered {}", head.status);
    if let Some(challenge) = head.headers.get(header::WWW_AUTHENTICATE) {
        problem +=
            &format!(" and wants a token ({})", String::from_utf8_lossy(challenge.as_bytes()));
        outbox.send(Outgoing::Challenge(Response::from_parts(head, body.into()).into())).await;
        return Err(Failure::new(StatusCode::BAD_GATEWAY, problem));
    }
    let said: Value = serde_json::from_slice(&body).unwrap_or_default();
    match (said.get("error").filter(|it| it.get("code").is_some_and(Value::is_i64)), &request.id) {
        (Some(error), Some(id)) => {
            let answer = json!({ "jsonrpc": "2.0", "id": id, "error": error });
            outbox.answer(answer.to_string().into()).await;
            Ok(())
        }
        _ => Err(Failure::new(StatusCode::BAD_GATEWAY, problem)),
    }
}

fn broken(cause: &str) -> Failure {
    Failure::new(
        StatusCode::BAD_GATEWAY,
        format!("The MCP server's answer cannot be read: {cause}"),
    )
}
