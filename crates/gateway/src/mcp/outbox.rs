//! The way back to a client.

use axum::response::Response;
use serde_json::Value;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::message::{self, SERVER_GONE};

/// A client that reads slowly holds up its server after so many messages.
const ROOM: usize = 16;

pub enum Outgoing {
    /// A notification, or a request to the client.
    Message(Vec<u8>),
    Answer(Vec<u8>),
    /// Keeps an HTTP stream from falling silent.
    KeepAlive,
    /// The server wants a token. It reaches an HTTP client whose response has not begun.
    Challenge(Box<Response>),
}

/// Whoever may still answer a request holds a clone, so an exchange is over when the last is dropped.
#[derive(Clone)]
pub struct Outbox {
    messages: Sender<Outgoing>,
    answers: Sender<Outgoing>,
}

impl Outbox {
    pub fn new() -> (Self, Receiver<Outgoing>) {
        let (sender, receiver) = mpsc::channel(ROOM);
        (Self { messages: sender.clone(), answers: sender }, receiver)
    }

    /// One that gathers its answers, and sends them as one list.
    pub fn for_batch(&self) -> Self {
        let (whole, (answers, mut given)) = (self.clone(), mpsc::channel(ROOM));
        tokio::spawn(async move {
            let mut all = Vec::new();
            while let Some(Outgoing::Answer(answer)) = given.recv().await {
                all.push(answer);
            }
            if !all.is_empty() {
                whole.answer(message::as_batch(&all)).await;
            }
        });
        Self { messages: self.messages.clone(), answers }
    }

    pub async fn send(&self, outgoing: Outgoing) {
        let is_answer = matches!(outgoing, Outgoing::Answer(_));
        // A client that has gone is noticed where its input ends.
        let _ = if is_answer { &self.answers } else { &self.messages }.send(outgoing).await;
    }

    pub async fn tell(&self, message: Vec<u8>) {
        self.send(Outgoing::Message(message)).await;
    }

    pub async fn answer(&self, answer: Vec<u8>) {
        self.send(Outgoing::Answer(answer)).await;
    }

    /// Answers for a server that will not.
    pub async fn fail(&self, id: &Value, cause: &str) {
        self.answer(message::error(Some(id), SERVER_GONE, cause)).await;
    }

    /// Ready once an HTTP client has hung up.
    pub async fn closed(&self) {
        self.messages.closed().await;
    }
}
