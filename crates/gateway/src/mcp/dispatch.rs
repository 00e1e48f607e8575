//! What the gateway does with each message of a client's.

use std::sync::Arc;

use serde_json::Value;
use tollbar_core::{check_json_size, json_outline};

use super::calls::Call;
use super::connection::Peer;
use super::message::{self, Message, PARSE_ERROR};
use super::outbox::Outbox;
use super::waiting::Waiting;
use super::{OURS, elicitation};

const MAX_BATCH: usize = 1000;

pub enum Step {
    Nothing,
    Answer(Vec<u8>),
    /// The answer to what is no message.
    Invalid(Vec<u8>),
    Forward(Forward),
    Wait(Box<Waiting>),
}

/// A message for the server.
#[derive(Default)]
pub struct Forward {
    pub line: Vec<u8>,
    /// If it is a request.
    pub id: Option<Value>,
    /// Empty for an answer.
    pub method: String,
    /// The id of the request that it cancels.
    pub cancels: Option<Value>,
    /// If it has been judged.
    pub call: Option<Box<Call>>,
}

impl Forward {
    /// Whether it stays open for as long as its client does, so that no answer is to be waited for.
    pub fn is_endless(&self) -> bool {
        self.method == "subscriptions/listen"
    }
}

/// The far side of the gateway.
pub trait Server: Send + Sync {
    /// Returns at once, since a slow server must not hold up a denial or a cancellation. What comes
    /// of it goes to `outbox`.
    fn forward(self: Arc<Self>, forward: Forward, outbox: Outbox);
}

impl Peer {
    /// Takes a message or a batch. It does not wait for a person or for the server.
    pub async fn take(&self, line: &[u8], server: &Arc<dyn Server>, outbox: &Outbox) {
        let Some(items) = items_of(line) else {
            return self.carry_out(self.judge(line).await, server, outbox).await;
        };
        let outbox = outbox.for_batch();
        for item in items {
            self.carry_out(self.judge(item).await, server, &outbox).await;
        }
    }

    pub async fn carry_out(&self, step: Step, server: &Arc<dyn Server>, outbox: &Outbox) {
        let Step::Wait(waiting) = step else { return deliver(step, server, outbox).await };
        let (peer, server, outbox) = (self.clone(), server.clone(), outbox.clone());
        tokio::spawn(async move {
            deliver(waiting.finish(&peer, &outbox).await, &server, &outbox).await;
        });
    }

    pub async fn judge(&self, line: &[u8]) -> Step {
        if let Err(problem) = check_json_size(line) {
            return self.refuse_large(line, problem).await;
        }
        let message = match Message::read_strictly(line) {
            Ok(message) => message,
            Err(answer) => return Step::Invalid(answer),
        };
        let mut cancels = None;
        match (message.method.as_deref(), &message.id) {
            (None, Some(id)) if id.as_str().is_some_and(|id| id.starts_with(OURS)) => {
                self.connection().answer_question(id, serde_json::to_value(&message.result).ok());
                return Step::Nothing;
            }
            (Some("tools/call" | "resources/read"), _) => {
                if let Some(step) = self.call(&message, line).await {
                    return step;
                }
            }
            (Some("initialize"), _) => {
                let is_offered = elicitation::is_offered(message.param("capabilities").as_ref());
                self.connection().offers_elicitation = is_offered;
            }
            (Some("notifications/cancelled"), _) => {
                cancels = message.param("requestId");
                if cancels.as_ref().is_some_and(|id| self.connection().cancel(id)) {
                    return Step::Nothing;
                }
            }
            (Some(method @ ("tasks/get" | "tasks/result" | "tasks/cancel")), Some(id)) => {
                let task: String = message.param("taskId").unwrap_or_default();
                if task.starts_with(OURS) {
                    return Step::Answer(self.connection().tasks.answer(id, method, &task));
                }
            }
            _ => {}
        }
        let id = message.request_id().cloned();
        let method = message.method.unwrap_or_default();
        Step::Forward(Forward { line: line.into(), id, method, cancels, call: None })
    }

    async fn refuse_large(&self, line: &[u8], problem: &str) -> Step {
        let outline = json_outline(line.iter().copied()).to_string();
        match Message::read(outline.as_bytes()) {
            Some(seen) if seen.method.as_deref() == Some("tools/call") => {
                self.refuse(&seen, problem).await
            }
            seen => {
                let id = seen.as_ref().and_then(Message::request_id);
                Step::Invalid(message::unreadable(id, PARSE_ERROR, problem))
            }
        }
    }
}

/// Nothing unless `line` is a batch that can be taken. [`Peer::judge`] refuses any other list.
pub fn items_of(line: &[u8]) -> Option<Vec<&[u8]>> {
    let is_list = line.trim_ascii_start().starts_with(b"[") && check_json_size(line).is_ok();
    is_list.then(|| message::batch(line))?.filter(|it| (1..=MAX_BATCH).contains(&it.len()))
}

async fn deliver(step: Step, server: &Arc<dyn Server>, outbox: &Outbox) {
    match step {
        Step::Answer(answer) | Step::Invalid(answer) => outbox.answer(answer).await,
        Step::Forward(forward) => server.clone().forward(forward, outbox.clone()),
        Step::Nothing | Step::Wait(_) => {}
    }
}
