//! An HTTP server for a client on stdio. The gateway keeps the session that the client cannot.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::timeout;

use super::closing::{Closing, TO_ANSWER};
use super::connection::Peer;
use super::dispatch::{Forward, Server};
use super::headers::{self, SESSION, VERSION};
use super::locked;
use super::message::{self, Message};
use super::outbox::{Outbox, Outgoing};
use super::remote::Remote;

/// For the request that ends the session.
const FAREWELL: Duration = Duration::from_secs(1);

pub struct Bridge {
    remote: Remote,
    peer: Peer,
    /// With the session's id and protocol, once they are known.
    headers: Mutex<HeaderMap>,
    /// Messages on their way out, in order.
    queue: Mutex<Option<mpsc::UnboundedSender<(Forward, Outbox)>>>,
    /// Why the requests that are still open get no answer.
    end: watch::Sender<Option<String>>,
    has_lost_session: watch::Sender<bool>,
    sender: Mutex<JoinSet<()>>,
}

impl Bridge {
    /// `outbox` gets what the server says unasked.
    pub fn start(remote: Remote, peer: Peer, outbox: Outbox) -> Arc<Self> {
        let accept = HeaderValue::from_static("application/json, text/event-stream");
        let (queue, queued) = mpsc::unbounded_channel();
        let bridge = Arc::new(Self {
            remote,
            peer,
            headers: HeaderMap::from_iter([(header::ACCEPT, accept)]).into(),
            queue: Some(queue).into(),
            end: watch::Sender::default(),
            has_lost_session: watch::Sender::default(),
            sender: Mutex::default(),
        });
        locked(&bridge.sender).spawn(bridge.clone().send_all(queued, outbox));
        bridge
    }

    /// Ready once the server no longer knows the session.
    pub async fn ended(&self) {
        let _ = self.has_lost_session.subscribe().wait_for(|it| *it).await;
    }

    /// Gives open requests their time, and ends the session. It tells how the server has ended.
    pub async fn stop(&self, closing: &mut Closing) -> String {
        locked(&self.queue).take();
        let mut sender = std::mem::take(&mut *locked(&self.sender));
        closing.allow(TO_ANSWER, sender.join_next()).await;
        sender.detach_all();
        let headers = self.headers();
        if *self.has_lost_session.borrow() {
            return "it no longer knows the session".into();
        }
        if headers.contains_key(SESSION) {
            let _ = timeout(FAREWELL, self.remote.send(Method::DELETE, &headers, Vec::new())).await;
        }
        "the session is closed".into()
    }

    /// Answers the open requests with this error.
    pub fn fail_all(&self, cause: &str) {
        self.end.send_replace(Some(cause.into()));
    }

    async fn send_all(
        self: Arc<Self>,
        mut queued: mpsc::UnboundedReceiver<(Forward, Outbox)>,
        unasked: Outbox,
    ) {
        let (mut requests, mut open) = (JoinSet::new(), HashMap::<Value, AbortHandle>::new());
        while let Some((forward, outbox)) = queued.recv().await {
            while requests.try_join_next().is_some() {}
            open.retain(|_, task| !task.is_finished());
            if let Some(id) = &forward.cancels {
                open.remove(id).inspect(|task| task.abort());
                // With no `initialize`, closing the stream is how a request is cancelled.
                if !self.headers().contains_key(VERSION) {
                    continue;
                }
            }
            match (forward.id.clone(), &*forward.method) {
                // What follows needs its session and protocol.
                (_, "initialize") => self.initialize(forward, outbox).await,
                (Some(id), _) => {
                    let is_endless = forward.is_endless();
                    let bridge = self.clone();
                    let exchange = async move { bridge.exchange(forward, outbox).await };
                    let task = match is_endless {
                        true => tokio::spawn(exchange).abort_handle(),
                        false => requests.spawn(exchange),
                    };
                    open.insert(id, task);
                }
                (None, method) => {
                    let is_ready = method == "notifications/initialized";
                    self.exchange(forward, outbox).await;
                    if is_ready {
                        tokio::spawn(self.clone().listen(unasked.clone()));
                    }
                }
            }
        }
        while requests.join_next().await.is_some() {}
    }

    async fn listen(self: Arc<Self>, outbox: Outbox) {
        let headers = self.headers();
        tokio::select! {
            _ = self.end() => {}
            () = self.remote.listen(&self.peer, &headers, &outbox) => {}
        }
    }

    async fn end(&self) -> Option<String> {
        self.end.subscribe().wait_for(Option::is_some).await.ok()?.clone()
    }

    async fn initialize(&self, forward: Forward, outbox: Outbox) {
        let (watched, mut outgoing) = Outbox::new();
        let watch = async {
            while let Some(next) = outgoing.recv().await {
                if let Outgoing::Answer(answer) = &next
                    && let Some(answer) = Message::read(answer)
                    && let Some(version) =
                        message::field::<String>(&answer.result, "protocolVersion")
                    && let Ok(version) = version.parse()
                {
                    locked(&self.headers).insert(VERSION, version);
                }
                outbox.send(next).await;
            }
        };
        tokio::join!(self.exchange(forward, watched), watch);
    }

    async fn exchange(&self, mut forward: Forward, outbox: Outbox) {
        let (id, mut headers) = (forward.id.clone(), self.headers());
        if let Some(message) = Message::read(&forward.line) {
            headers::describe(&mut headers, &message, forward.call.as_deref());
        }
        let exchange = async {
            let response = self.remote.post(&headers, &mut forward).await;
            if let Ok(response) = &response {
                if let Some(id) = response.headers().get(SESSION) {
                    locked(&self.headers).insert(SESSION, id.clone());
                }
                if response.status() == StatusCode::NOT_FOUND && headers.contains_key(SESSION) {
                    self.has_lost_session.send_replace(true);
                }
            }
            self.remote.relay(&self.peer, &headers, &forward, response, &outbox).await;
        };
        let cause = tokio::select! {
            biased;
            cause = self.end() => cause,
            () = exchange => None,
        };
        if let Some((id, cause)) = id.zip(cause) {
            outbox.fail(&id, &cause).await;
        }
    }

    fn headers(&self) -> HeaderMap {
        locked(&self.headers).clone()
    }
}

impl Server for Bridge {
    fn forward(self: Arc<Self>, forward: Forward, outbox: Outbox) {
        // The server may be waiting for this answer before it takes up the queue again.
        if forward.method.is_empty() {
            tokio::spawn(async move { self.exchange(forward, outbox).await });
        } else if let Some(queue) = &*locked(&self.queue) {
            let _ = queue.send((forward, outbox));
        }
    }
}
