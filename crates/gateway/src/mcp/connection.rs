//! What the gateway remembers of one client.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use tokio::sync::oneshot::{self, Receiver, Sender};

use super::tasks::DeniedTasks;
use super::{Gateway, OURS, locked};
use crate::Caller;

/// The sender of a message.
#[derive(Clone)]
pub struct Peer {
    pub gateway: Arc<Gateway>,
    pub caller: Caller,
    pub connection: Arc<Mutex<Connection>>,
}

impl Peer {
    pub fn connection(&self) -> MutexGuard<'_, Connection> {
        locked(&self.connection)
    }

    /// An agent's key must never be enough to approve.
    pub fn may_elicit(&self) -> bool {
        self.gateway.may_elicit && self.caller.key.is_none()
    }
}

/// Ready when a held call must stop: with the error to answer, or with none if it is cancelled.
pub type Stop = Receiver<String>;

/// One run on stdio, or one session over HTTP.
#[derive(Default)]
pub struct Connection {
    /// By the client's `initialize`.
    pub offers_elicitation: bool,
    /// By the server's answer to that.
    pub lacks_tasks: bool,
    pub tasks: DeniedTasks,
    /// The tools that differed from their pins when this client last listed them, as it saw them.
    /// The server may have shown the pinned ones to others since.
    pub changed_tools: HashMap<String, Value>,
    /// The calls that are neither answered nor forwarded yet, by their requests' ids.
    held: Vec<(Value, Sender<String>)>,
    /// By the ids of our own requests.
    questions: Vec<(Value, Sender<Option<Value>>)>,
    questions_asked: u64,
}

impl Connection {
    /// The call is held until the result is dropped.
    pub fn hold(&mut self, id: &Value) -> Stop {
        let (sender, stop) = oneshot::channel();
        self.held.retain(|(_, sender)| !sender.is_closed());
        self.held.push((id.clone(), sender));
        stop
    }

    /// Whether a call with this id was held.
    pub fn cancel(&mut self, id: &Value) -> bool {
        let cancelled = self.held.extract_if(.., |(held, _)| held == id);
        cancelled.filter(|(_, sender)| !sender.is_closed()).count() > 0
    }

    /// The client has left, so a call that still waits never runs.
    pub fn cancel_all(&mut self) {
        self.held.clear();
    }

    /// Has each held call answered with this error, and tells how many there were.
    pub fn fail_all(&mut self, cause: &str) -> usize {
        self.held.drain(..).filter_map(|(_, sender)| sender.send(cause.into()).ok()).count()
    }

    /// The id for a request to the client, and its result to come.
    pub fn open_question(&mut self) -> (Value, Receiver<Option<Value>>) {
        self.questions_asked += 1;
        let id = Value::from(format!("{OURS}{}", self.questions_asked));
        let (sender, result) = oneshot::channel();
        self.questions.retain(|(_, sender)| !sender.is_closed());
        self.questions.push((id.clone(), sender));
        (id, result)
    }

    pub fn answer_question(&mut self, id: &Value, result: Option<Value>) {
        if let Some((_, sender)) = self.questions.extract_if(.., |(own, _)| own == id).next() {
            let _ = sender.send(result);
        }
    }
}
