//! Clients that speak Streamable HTTP.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc::Receiver;
use tollbar_core::sha256;

use super::connection::{Connection, Peer};
use super::dispatch::{self, Forward, Server, Step};
use super::headers::{self, SESSION};
use super::message::{self, HEADER_MISMATCH, Message, SERVER_GONE};
use super::outbox::{Outbox, Outgoing};
use super::remote::{self, EVENT_STREAM, Events, JSON, MAX_MESSAGE_BYTES, Remote};
use super::{Gateway, OURS, locked};
use crate::sse::Event;
use crate::{Caller, Failure, Listener, read_body};

const PATH: &str = "/mcp";
/// Where a client looks up how to get a token, with or without the endpoint's path at the end.
const OAUTH_METADATA: [&str; 3] = [
    "/.well-known/oauth-protected-resource",
    "/.well-known/oauth-authorization-server",
    "/.well-known/openid-configuration",
];
const MAX_CONNECTIONS: usize = 10_000;

/// Stands before `remote` at `/mcp`, until SIGINT or SIGTERM.
pub fn serve_http(
    gateway: Gateway,
    listener: Listener,
    remote: Remote,
    on_ready: impl FnOnce(SocketAddr),
) -> io::Result<()> {
    let front = Arc::new(Front { gateway: gateway.into(), remote, connections: Mutex::default() });
    // A store is closed off the runtime, since it may have one of its own.
    let _kept = front.clone();
    listener.run(on_ready, move |request, caller| {
        let front = front.clone();
        async move { front.route(request, caller).await.unwrap_or_else(refusal) }
    })
}

struct Front {
    gateway: Arc<Gateway>,
    remote: Remote,
    connections: Mutex<HashMap<String, Kept>>,
}

struct Kept {
    connection: Arc<Mutex<Connection>>,
    /// The hash of the agent's key that has opened it.
    holder: Option<String>,
    last_used: Instant,
}

/// One HTTP request of a client's.
struct Exchange {
    front: Arc<Front>,
    peer: Peer,
    /// For the server.
    headers: HeaderMap,
}

impl Front {
    async fn route(
        self: Arc<Self>,
        request: Request,
        caller: Result<Caller, Failure>,
    ) -> Result<Response, Failure> {
        let (head, body) = request.into_parts();
        let path = head.uri.path().trim_end_matches('/');
        if head.method == Method::GET && OAUTH_METADATA.contains(&path.trim_end_matches(PATH)) {
            // It is public, and clients fetch it without their headers.
            return match caller {
                Err(failure) if failure.status != StatusCode::UNAUTHORIZED => Err(failure),
                _ => self.oauth_metadata(path).await,
            };
        }
        let mut caller = caller?;
        if path != PATH {
            return Err(Failure::new(StatusCode::NOT_FOUND, "the MCP endpoint is /mcp"));
        }
        let (mut headers, session) = (head.headers.clone(), head.headers.get(SESSION));
        let is_own_session = session.is_some_and(|id| id.as_bytes().starts_with(OURS.as_bytes()));
        if is_own_session {
            headers.remove(SESSION);
        }
        let key = connection_key(&caller, session);
        if let Some(id) = session.filter(|_| !caller.names_session) {
            caller.session = recorded_session(&caller.agent, id);
        }
        // On a 404 a client opens a new session, as it must once it has a new key.
        let foreign = || Failure::new(StatusCode::NOT_FOUND, "the session is another caller's");
        let connection = self.connection(&key, &caller, Arc::default()).ok_or_else(foreign)?;
        let peer = Peer { gateway: self.gateway.clone(), caller, connection };
        let exchange = Exchange { front: self.clone(), peer, headers };
        match head.method {
            Method::POST => exchange.post(&read_body(body, MAX_MESSAGE_BYTES).await?).await,
            Method::GET => {
                let response = self.remote.send(Method::GET, &exchange.headers, Vec::new()).await?;
                reviewed(exchange.peer, None, response).await
            }
            Method::DELETE => {
                if session.is_some() {
                    exchange.peer.connection().cancel_all();
                    locked(&self.connections).remove(&key);
                }
                match is_own_session {
                    true => Ok(StatusCode::OK.into_response()),
                    false => self.remote.send(Method::DELETE, &exchange.headers, Vec::new()).await,
                }
            }
            _ => Ok((StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, POST, DELETE")])
                .into_response()),
        }
    }

    async fn oauth_metadata(&self, path: &str) -> Result<Response, Failure> {
        let (upstream, mut url) = (&self.remote.upstream, self.remote.upstream.url().clone());
        let endpoint = if path.ends_with(PATH) { upstream.url().path() } else { "" };
        url.set_path(&[path.trim_end_matches(PATH), endpoint.trim_end_matches('/')].concat());
        url.set_query(None);
        upstream.send(Method::GET, &url, &HeaderMap::new(), Body::empty()).await
    }

    /// It keeps `new` if it has none. Nothing if another agent's key has opened it: the server
    /// cannot tell them apart, and would give this caller the other's results and questions.
    fn connection(
        &self,
        key: &str,
        caller: &Caller,
        new: Arc<Mutex<Connection>>,
    ) -> Option<Arc<Mutex<Connection>>> {
        let holder = caller.key.as_ref().map(|secret| sha256(&[secret.as_bytes()]));
        let (mut all, now) = (locked(&self.connections), Instant::now());
        if all.len() >= MAX_CONNECTIONS && !all.contains_key(key) {
            // Few clients end their sessions.
            let idle = all.iter().filter(|(_, kept)| Arc::strong_count(&kept.connection) == 1);
            let oldest = idle.min_by_key(|(_, kept)| kept.last_used).map(|(key, _)| key.clone());
            oldest.and_then(|key| all.remove(&key));
        }
        let new = Kept { connection: new, holder: holder.clone(), last_used: now };
        let kept = all.entry(key.into()).or_insert(new);
        (kept.holder == holder).then(|| {
            kept.last_used = now;
            kept.connection.clone()
        })
    }
}

/// By the MCP session, or else by all that tells callers apart.
fn connection_key(caller: &Caller, session: Option<&HeaderValue>) -> String {
    let of_caller = || serde_json::json!([caller.key, caller.agent, caller.session]).to_string();
    match session {
        Some(id) => sha256(&[b"session ", id.as_bytes()]),
        None => sha256(&[of_caller().as_bytes()]),
    }
}

/// An MCP session's id is a secret, so only its hash is recorded.
fn recorded_session(agent: &str, id: &HeaderValue) -> String {
    format!("mcp_{:.24}", sha256(&[sha256(&[agent.as_bytes()]).as_bytes(), id.as_bytes()]))
}

impl Exchange {
    async fn post(mut self, body: &[u8]) -> Result<Response, Failure> {
        let (outbox, outgoing) = Outbox::new();
        let items = dispatch::items_of(body);
        for line in items.as_deref().unwrap_or(&[body]) {
            let Some(message) = Message::read(line) else { continue };
            if let Some(name) = headers::mismatch(&self.headers, &message) {
                let problem = format!("The {name} header does not match the body");
                let error = message::error(message.request_id(), HEADER_MISMATCH, &problem);
                return Ok(json(StatusCode::BAD_REQUEST, error));
            }
            if message.method.as_deref() == Some("initialize") {
                self.peer.connection = Arc::default();
            }
        }
        let peer = self.peer.clone();
        if items.is_some() {
            let (server, body): (Arc<dyn Server>, _) = (Arc::new(self), body.to_vec());
            tokio::spawn(async move { peer.take(&body, &server, &outbox).await });
            return Ok(response_of(outgoing).await);
        }
        match peer.judge(body).await {
            Step::Invalid(error) => Ok(json(StatusCode::BAD_REQUEST, error)),
            Step::Forward(forward) => self.pass(forward).await,
            step => {
                peer.carry_out(step, &(Arc::new(self) as Arc<dyn Server>), &outbox).await;
                drop(outbox);
                Ok(response_of(outgoing).await)
            }
        }
    }

    /// Gives the server's own response, with its status, its headers and its events' ids.
    async fn pass(self, mut forward: Forward) -> Result<Response, Failure> {
        let posted = self.front.remote.post(&self.headers_for(&forward), &mut forward).await;
        let mut response = match posted {
            Ok(response) => response,
            Err(Failure { status, message }) => {
                return Ok(json(
                    status,
                    message::error(forward.id.as_ref(), SERVER_GONE, &message),
                ));
            }
        };
        if forward.method == "initialize" && response.status().is_success() {
            self.open_session(response.headers_mut());
        }
        reviewed(self.peer, Some(forward), response).await
    }

    /// Where the server has no sessions, the gateway still needs one to tell whose answers and
    /// cancellations it gets.
    fn open_session(&self, headers: &mut HeaderMap) {
        let own = format!("{OURS}{}", sha256(&[self.front.gateway.new_id().as_bytes()]));
        if let (false, Ok(own)) = (headers.contains_key(SESSION), own.parse()) {
            headers.insert(SESSION, own);
        }
        let key = connection_key(&self.peer.caller, headers.get(SESSION));
        self.front.connection(&key, &self.peer.caller, self.peer.connection.clone());
    }

    fn headers_for(&self, forward: &Forward) -> HeaderMap {
        let mut all = self.headers.clone();
        if let Some(call) = forward.call.as_ref().filter(|call| call.changed_args.is_some()) {
            headers::mirror_arguments(&mut all, call);
        }
        all
    }
}

/// For a call that has waited and for the parts of a batch, whose response is the gateway's own.
impl Server for Exchange {
    fn forward(self: Arc<Self>, mut forward: Forward, outbox: Outbox) {
        tokio::spawn(async move {
            let (remote, headers) = (&self.front.remote, self.headers_for(&forward));
            let relay = async {
                let response = remote.post(&headers, &mut forward).await;
                remote.relay(&self.peer, &headers, &forward, response, &outbox).await;
            };
            tokio::select! {
                biased;
                () = outbox.closed() => {}
                () = relay => {}
            }
        });
    }
}

/// Plain JSON if the answer is the first thing to say, and otherwise a stream.
async fn response_of(mut outgoing: Receiver<Outgoing>) -> Response {
    let first = match outgoing.recv().await {
        None => return StatusCode::ACCEPTED.into_response(),
        Some(Outgoing::Answer(answer)) => return json(StatusCode::OK, answer),
        Some(Outgoing::Challenge(response)) => return *response,
        Some(first) => first,
    };
    let all = stream::iter([first]).chain(stream::poll_fn(move |cx| outgoing.poll_recv(cx)));
    let events = all.map(|outgoing| match outgoing {
        Outgoing::Message(it) | Outgoing::Answer(it) => Event::new("message", &it).bytes,
        Outgoing::KeepAlive | Outgoing::Challenge(_) => b":\n\n".into(),
    });
    let headers = [
        ("content-type", EVENT_STREAM),
        ("cache-control", "no-cache"),
        ("x-accel-buffering", "no"),
    ];
    (headers, Body::from_stream(events.map(Ok::<_, Infallible>))).into_response()
}

async fn reviewed(
    peer: Peer,
    request: Option<Forward>,
    response: Response,
) -> Result<Response, Failure> {
    let (is_stream, (head, body)) = (remote::is_event_stream(&response), response.into_parts());
    if !is_stream {
        let body = peer.review_all(&remote::whole(body).await?, request.as_ref()).await;
        return Ok(Response::from_parts(head, body.unwrap_or_default().into()));
    }
    let state = (Events::new(body), peer, request);
    let events = stream::try_unfold(state, |(mut events, peer, request)| async move {
        let next = events.next().await.map_err(|failure| io::Error::other(failure.message))?;
        let Some(event) = next else { return io::Result::Ok(None) };
        let data = event.data();
        let bytes = match peer.review_all(&data, request.as_ref()).await {
            Some(same) if same == data => event.bytes,
            changed => event.with_data(&changed.unwrap_or_default()).bytes,
        };
        Ok(Some((bytes, (events, peer, request))))
    });
    Ok(Response::from_parts(head, Body::from_stream(events)))
}

fn json(status: StatusCode, body: Vec<u8>) -> Response {
    (status, [(header::CONTENT_TYPE, JSON)], body).into_response()
}

/// A client takes 401 for the server's call to sign in, which would not help.
fn refusal(Failure { status, message }: Failure) -> Response {
    let status = if status == StatusCode::UNAUTHORIZED { StatusCode::FORBIDDEN } else { status };
    json(status, message::error(None, SERVER_GONE, &format!("Tollbar: {message}")))
}
