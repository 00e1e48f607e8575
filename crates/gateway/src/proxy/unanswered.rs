//! Calls that were kept from the client, in a conversation that the provider stores.
//!
//! The provider still has such a call, and refuses to go on until it gets a result.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::json;

use super::api::Api;
use super::json::{Object, Parsed};

const MAX_CALLS: usize = 10_000;

pub(super) struct Stopped {
    /// The id of the answer, or of its conversation.
    pub place: String,
    pub call_id: String,
    /// The API's type for the call.
    pub kind: String,
    pub notice: String,
}

impl Stopped {
    /// Nothing where no text can be a result, as for a call that wants a screenshot.
    fn result(&self) -> Option<Object> {
        let Self { call_id: id, kind, notice, .. } = self;
        let output = Object::of_type(&format!("{kind}_output")).with("call_id", id);
        Some(match kind.as_str() {
            "tool_use" => Object::of_type("tool_result")
                .with("tool_use_id", id)
                .with("content", notice)
                .with("is_error", true),
            "function_call" | "custom_tool_call" => output.with("output", notice),
            "local_shell_call" => output.with("id", id).with("output", notice),
            "apply_patch_call" => output.with("status", "failed").with("output", notice),
            "shell_call" => {
                let outcome = json!({ "type": "exit", "exit_code": 126 });
                output
                    .with("output", json!([{ "stdout": "", "stderr": notice, "outcome": outcome }]))
            }
            "mcp_approval_request" => Object::of_type("mcp_approval_response")
                .with("approval_request_id", id)
                .with("approve", false)
                .with("reason", notice),
            _ => return None,
        })
    }
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Unanswered(Mutex<VecDeque<Stopped>>);

impl Unanswered {
    pub fn add(&self, stopped: Stopped) {
        let mut all = self.all();
        if all.len() >= MAX_CALLS {
            all.pop_front();
        }
        all.push_back(stopped);
    }

    /// A conversation keeps the results that it was once given.
    pub fn forget(&self, conversation: &str) {
        self.all().retain(|it| it.place != conversation);
    }

    /// Adds the results that the request's `body` owes, and gives whether there were any.
    pub fn answer(&self, api: Api, body: &mut Object) -> Parsed<bool> {
        let place = match api {
            Api::Messages => body.object("thread")?.get("previous_message_id")?,
            _ => conversation(body)?.or(body.get("previous_response_id")?),
        };
        let Some(place) = place else { return Ok(false) };
        let mut results: Vec<_> =
            self.all().iter().filter(|it| it.place == place).filter_map(Stopped::result).collect();
        if results.is_empty() {
            return Ok(false);
        }
        if api == Api::Messages {
            // The API joins this to the user's message that follows it.
            let first = Object::default().with("role", "user").with("content", results);
            body.set("messages", [vec![first], body.list("messages")?].concat());
            return Ok(true);
        }
        match body.get::<String>("input") {
            Ok(Some(text)) => {
                results.push(Object::default().with("role", "user").with("content", text));
            }
            _ => results.extend(body.list("input")?),
        }
        body.set("input", results);
        Ok(true)
    }

    fn all(&self) -> MutexGuard<'_, VecDeque<Stopped>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The id of the conversation that a request for a response adds to.
pub(super) fn conversation(body: &Object) -> Parsed<Option<String>> {
    body.get("conversation").or_else(|_| body.object("conversation")?.get("id"))
}
