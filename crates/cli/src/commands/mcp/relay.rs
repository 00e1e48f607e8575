//! The two pipes, and the requests that are still owed an answer.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use tollbar_core::Request;

use super::message;

const SERVER_GONE: i32 = -32000;

/// What a request waits for.
#[derive(Clone, PartialEq)]
pub enum Owed {
    Person,
    ToolList,
    /// The result of this call, with the arguments that a reviewer gave it.
    ToolResult(Box<Request<'static>>, Option<Value>),
    Other,
}

pub struct Relay(Mutex<State>);

#[derive(Default)]
struct State {
    to_server: Option<Sender<Vec<u8>>>,
    owed: HashMap<Value, Owed>,
    /// Why nothing reaches the server any more.
    end: Option<String>,
    has_reported_end: bool,
}

impl Relay {
    pub fn new(server: Option<ChildStdin>) -> Self {
        // A server that is slow to read must not hold up a denial or a cancellation.
        let (sender, lines) = mpsc::channel::<Vec<u8>>();
        std::thread::spawn(move || {
            let mut server = server?;
            lines.iter().try_for_each(|line| server.write_all(&line)).ok()
        });
        Self(Mutex::new(State { to_server: Some(sender), ..State::default() }))
    }

    pub fn send_to_client(&self, line: &[u8]) {
        let mut stdout = io::stdout().lock();
        // A client that has gone is noticed where its input ends.
        let _ = stdout.write_all(&[line, b"\n"].concat()).and_then(|()| stdout.flush());
    }

    pub fn send_to_server(&self, line: &[u8]) {
        if let Some(server) = &self.state().to_server {
            let _ = server.send([line, b"\n"].concat());
        }
    }

    /// Notes a request of the client's. False if the server is gone, as the client is then told.
    pub fn owe(&self, id: Option<&Value>, owed: Owed) -> bool {
        let mut state = self.state();
        match (id, state.end.clone()) {
            (Some(id), None) => drop(state.owed.insert(id.clone(), owed)),
            (Some(id), Some(end)) => {
                self.send_to_client(&message::error(id, SERVER_GONE, &end));
                state.has_reported_end = true;
            }
            (None, _) => {}
        }
        state.end.is_none()
    }

    /// What the request waited for, unless it is answered or cancelled.
    pub fn settle(&self, id: &Value) -> Option<Owed> {
        self.state().owed.remove(id)
    }

    pub fn waits_for_person(&self, id: &Value) -> bool {
        self.state().owed.get(id) == Some(&Owed::Person)
    }

    pub fn is_expecting(&self) -> bool {
        !self.state().owed.is_empty()
    }

    pub fn has_reported_end(&self) -> bool {
        self.state().has_reported_end
    }

    /// The client has left, so a call that still waits for a person never runs.
    pub fn close(&self) {
        let mut state = self.state();
        state.owed.retain(|_, owed| *owed != Owed::Person);
        state.to_server = None;
    }

    /// Answers all that is owed, now and later, with this error.
    pub fn end(&self, notice: &str) {
        let mut state = self.state();
        state.end = Some(notice.into());
        for (id, _) in std::mem::take(&mut state.owed) {
            self.send_to_client(&message::error(&id, SERVER_GONE, notice));
            state.has_reported_end = true;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
