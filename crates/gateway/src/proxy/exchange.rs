//! One request to a model, from the guard's leave to the last byte of its answer.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::Response;
use futures_util::StreamExt;
use tokio::sync::{Notify, mpsc, oneshot};
use tokio::time::{Instant, sleep};
use tollbar_core::{Cause, Decision, Outcome, printable};
use url::Url;

use super::Proxy;
use super::answer::{Ending, MAX_HELD_BYTES, Progress, Stream, Summary, Whole, unreadable};
use super::api::Api;
use super::call::{Call, Ruling};
use super::json::Parsed;
use super::judge::Judge;
use super::prepare::{Charge, Prepared};
use super::unanswered::Stopped;
use super::usage::Usage;
use crate::{Failure, read_body};

const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// How long an answer that is not streamed is awaited for its usage, once its client has gone.
const LINGER: Duration = Duration::from_secs(600);

pub(super) struct Exchange {
    pub proxy: Arc<Proxy>,
    pub api: Api,
    pub judge: Judge,
    pub prepared: Prepared,
}

enum Answer {
    /// The upstream's own refusal.
    Error(Response),
    Streamed(Response),
    Whole(Response<Whole>),
}

impl Exchange {
    /// It outlives a client that hangs up, so that what was spent is booked.
    pub async fn run(mut self, url: Url, headers: HeaderMap, mut reply: oneshot::Sender<Response>) {
        let booking = tokio::select! {
            biased;
            booking = self.authorize() => booking,
            () = reply.closed() => return,
        };
        let booking = match booking {
            Ok(booking) => booking,
            Err(failure) => return drop(reply.send(self.api.refusal(&failure))),
        };
        let body = std::mem::take(&mut self.prepared.body);
        let linger =
            if self.prepared.is_stream || booking.is_none() { Duration::ZERO } else { LINGER };
        let answer = tokio::select! {
            answer = self.fetch(&url, headers, body, booking.as_deref()) => answer,
            () = async { reply.closed().await; sleep(linger).await } => return,
        };
        let response = match answer {
            Ok(Answer::Error(response)) => response,
            Ok(Answer::Streamed(response)) => {
                let ((head, body), (client, mut chunks)) =
                    (response.into_parts(), mpsc::channel(4));
                let chunks = futures_util::stream::poll_fn(move |cx| chunks.poll_recv(cx));
                let chunks = Body::from_stream(chunks.map(Ok::<Vec<u8>, Infallible>));
                drop(reply.send(Response::from_parts(head, chunks)));
                return self.relay(body, &client, booking).await;
            }
            Ok(Answer::Whole(response)) => {
                let (head, whole) = response.into_parts();
                self.settle(booking.as_deref(), Some(whole.summary.usage)).await;
                let body = tokio::select! {
                    biased;
                    () = reply.closed() => return,
                    body = self.finish_whole(&whole) => body,
                };
                match body {
                    Ok(body) => Response::from_parts(head, body.into()),
                    Err(problem) => self.api.refusal(&unreadable(&problem)),
                }
            }
            Err(failure) => self.api.refusal(&failure),
        };
        drop(reply.send(response));
    }

    /// Gives the id under which the estimate is booked, if there is a budget.
    async fn authorize(&self) -> Result<Option<String>, Failure> {
        for tool in &self.prepared.provider_tools {
            allowed(self.judge.authorize(tool.clone(), None).await)?;
        }
        let Some(charge) = &self.prepared.charge else { return Ok(None) };
        let outcome =
            allowed(self.judge.authorize(charge.request.clone(), charge.checked.clone()).await)?;
        // In observe mode, what would have been refused is not booked.
        Ok(outcome.id.filter(|_| outcome.observed.is_none_or(|it| it == Decision::Allow)))
    }

    async fn fetch(
        &self,
        url: &Url,
        headers: HeaderMap,
        body: Bytes,
        booking: Option<&str>,
    ) -> Result<Answer, Failure> {
        let sent = self.proxy.upstream.send(Method::POST, url, &headers, body.into()).await;
        let response = match sent {
            Ok(response) if response.status().is_success() => response,
            other => {
                self.settle(booking, None).await;
                return other.and_then(super::without_redirect).map(Answer::Error);
            }
        };
        if let Some(conversation) = &self.prepared.conversation {
            self.proxy.unanswered.forget(conversation);
        }
        let (head, body) = response.into_parts();
        if super::is_compressed(&head.headers) {
            return Err(unreadable("it is compressed, although the proxy asked for it plain"));
        }
        let kind = head.headers.get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
        let kind = kind.unwrap_or_default().to_ascii_lowercase();
        if kind.contains("event-stream") || self.prepared.is_stream && !kind.contains("json") {
            return Ok(Answer::Streamed(Response::from_parts(head, body)));
        }
        let bytes = read_body(body, MAX_HELD_BYTES).await.map_err(|it| unreadable(&it.message))?;
        let whole = Whole::read(self.api, bytes.into()).map_err(|problem| unreadable(&problem))?;
        Ok(Answer::Whole(Response::from_parts(head, whole)))
    }

    async fn finish_whole(&self, whole: &Whole) -> Parsed<Vec<u8>> {
        let calls = whole.calls()?;
        let rulings = self.judge.rule(&calls, || {}).await;
        self.remember(&whole.summary, &calls, &rulings);
        whole.ruled(&rulings)
    }

    async fn relay(&self, body: Body, client: &mpsc::Sender<Vec<u8>>, booking: Option<String>) {
        let mut stream = Stream::new(self.api, self.prepared.hides_usage);
        let read = tokio::select! {
            read = pass_text(body, &mut stream, client) => Some(read),
            () = client.closed() => None,
        };
        // Before the stream's end, so that the client's next request meets the new spend.
        self.settle(booking.as_deref(), Some(stream.summary.usage)).await;
        let rest = match read {
            Some(Ok(Progress::Whole)) => tokio::select! {
                biased;
                () = client.closed() => return,
                rest = self.finish_stream(&mut stream, client) => rest,
            },
            Some(Err(problem)) => Err(problem),
            _ => return,
        };
        drop(client.send(rest.unwrap_or_else(|problem| stream.error(&problem))).await);
    }

    async fn finish_stream(
        &self,
        stream: &mut Stream,
        client: &mpsc::Sender<Vec<u8>>,
    ) -> Parsed<Vec<u8>> {
        let (calls, waits) = (stream.ending().calls()?, Notify::new());
        let mut ruling = pin!(self.judge.rule(&calls, || waits.notify_one()));
        let rulings = loop {
            tokio::select! {
                rulings = &mut ruling => break rulings,
                () = waits.notified() => {}
                () = sleep(KEEP_ALIVE) => {}
            }
            drop(client.send(stream.keep_alive()).await);
        };
        self.remember(&stream.summary, &calls, &rulings);
        stream.ending().ruled(&rulings)
    }

    fn remember(&self, summary: &Summary, calls: &[Call], rulings: &[Ruling]) {
        let place = self.prepared.conversation.as_ref().unwrap_or(&summary.id);
        for (call, ruling) in calls.iter().zip(rulings).filter(|_| !place.is_empty()) {
            let Ruling::Stop(notice) = ruling else { continue };
            let (place, call_id, notice) = (place.clone(), call.id.clone(), notice.clone());
            self.proxy.unanswered.add(Stopped { place, call_id, kind: call.kind.clone(), notice });
        }
    }

    /// Replaces the estimate. With no `usage`, the model did not run.
    async fn settle(&self, booking: Option<&str>, usage: Option<Usage>) {
        let (Some(id), Some(Charge { price, estimate, .. })) = (booking, &self.prepared.charge)
        else {
            return;
        };
        let (id, cost) = (id.to_owned(), usage.map(|it| it.tokens(*estimate).dollars(price)));
        let settled = self.judge.caller.blocking(move |guard| guard.settle(&id, cost)).await;
        if let Some(Err(cause)) = settled {
            tracing::warn!("an answer's cost was not booked, so its estimate stands: {cause}");
        }
    }
}

/// Reads the upstream's answer to its end, and sends on all that need not be held.
async fn pass_text(
    body: Body,
    stream: &mut Stream,
    client: &mpsc::Sender<Vec<u8>>,
) -> Parsed<Progress> {
    let (mut chunks, mut last_sent) = (body.into_data_stream(), Instant::now());
    loop {
        let mut out = Vec::new();
        let progress = match chunks.next().await {
            Some(Ok(chunk)) => stream.handle_bytes(&chunk, &mut out),
            Some(Err(_)) => Err("it broke off".into()),
            None => stream.handle_end(&mut out),
        };
        // A model may write one call for minutes. A silent upstream gets no such cover.
        if out.is_empty() && stream.is_holding() && last_sent.elapsed() >= KEEP_ALIVE {
            out = stream.keep_alive();
        }
        if !out.is_empty() {
            drop(client.send(out).await);
            last_sent = Instant::now();
        }
        if progress == Ok(Progress::Whole) {
            // A connection can serve again only once its body has been read.
            tokio::spawn(tokio::time::timeout(KEEP_ALIVE, chunks.count()));
            return progress;
        }
        if progress != Ok(Progress::More) {
            return progress;
        }
    }
}

fn allowed(outcome: Outcome) -> Result<Outcome, Failure> {
    let status = match outcome.cause {
        _ if outcome.decision == Decision::Allow => return Ok(outcome),
        Cause::CostLimit => StatusCode::PAYMENT_REQUIRED,
        Cause::RateLimit => StatusCode::TOO_MANY_REQUESTS,
        Cause::Failure => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::FORBIDDEN,
    };
    // Codex shows its own words for a spent budget.
    tracing::warn!("a request was denied: {}", printable(&outcome.reason));
    Err(Failure::new(status, format!("Tollbar denied this request. {}", outcome.reason)))
}
