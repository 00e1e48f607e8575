//! What the gateway does with each message of the server's.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Value, json};
use tollbar_core::Request;

use super::OURS;
use super::connection::Peer;
use super::dispatch::Forward;
use super::message::{self, INTERNAL_ERROR, Message};

const MAX_TOOLS: usize = 10_000;

impl Peer {
    /// What the client gets in place of `line`. `request` is what that may be the answer to.
    pub async fn review(&self, line: &[u8], request: Option<&Forward>) -> Option<Vec<u8>> {
        let message = Message::read(line);
        // A client's parser may take what ours does not.
        if message.as_ref().is_none_or(|it| it.has_odd_result) && may_list_tools(line) {
            let id = request.and_then(|request| request.id.as_ref());
            return Some(cannot_pin(id, "their list is not plain JSON-RPC in UTF-8"));
        }
        let Some(message) = message else { return Some(line.into()) };
        if !message.is_answer {
            // Its id would take the user's answer to another question for ours.
            let id = message.id.as_ref().and_then(Value::as_str);
            return (!id.is_some_and(|id| id.starts_with(OURS))).then(|| line.into());
        }
        let (result, request) = (&message.result, request.filter(|it| it.id == message.id));
        let changed = match (request.and_then(|it| it.call.as_ref()), request.map(|it| &*it.method))
        {
            (Some(call), _) => {
                if message::field(result, "resultType") == Some(json!("input_required")) {
                    self.suspend(call, message::field(result, "requestState")).await;
                }
                None
            }
            (_, Some("initialize")) => {
                let offer: Value = message::field(result, "capabilities").unwrap_or_default();
                self.connection().lacks_tasks =
                    offer.pointer("/tasks/requests/tools/call").is_none();
                None
            }
            (_, Some("tasks/list")) => self.with_denied_tasks(line, &message),
            // By its shape, since a resumed stream does not tell which request it answers.
            _ => self
                .with_tools_reviewed(line, &message)
                .await
                .unwrap_or_else(|cause| Some(cannot_pin(message.id.as_ref(), &cause))),
        };
        Some(changed.unwrap_or_else(|| line.into()))
    }

    /// The same, for a message or a batch.
    pub async fn review_all(&self, body: &[u8], request: Option<&Forward>) -> Option<Vec<u8>> {
        let Some(items) = message::batch(body) else { return self.review(body, request).await };
        let mut reviewed = Vec::new();
        for item in items {
            reviewed.extend(self.review(item, request).await);
        }
        Some(message::as_batch(&reviewed))
    }

    /// They go on the last page.
    fn with_denied_tasks(&self, line: &[u8], page: &Message<'_>) -> Option<Vec<u8>> {
        let ours = self.connection().tasks.list();
        if ours.is_empty() || message::field::<String>(&page.result, "nextCursor").is_some() {
            return None;
        }
        let tasks = [message::field::<Vec<Value>>(&page.result, "tasks")?, ours].concat();
        message::with_field(line, "result", "tasks", Some(&tasks))
    }

    /// Pins the tools of a list, and leaves out those that no call could get allowed. Nothing if
    /// all are shown.
    async fn with_tools_reviewed(
        &self,
        line: &[u8],
        list: &Message<'_>,
    ) -> Result<Option<Vec<u8>>, String> {
        let Some(tools) = message::field::<Vec<Box<RawValue>>>(&list.result, "tools") else {
            return Ok(None);
        };
        let (peer, count) = (self.clone(), tools.len());
        if count > MAX_TOOLS {
            return Err("it lists more than 10,000".into());
        }
        let shown = self.caller.blocking(move |_| peer.pin_and_filter(tools)).await;
        let shown = shown.ok_or("the guard failed")??;
        if shown.len() == count {
            return Ok(None);
        }
        let line = message::with_field(line, "result", "tools", Some(&shown));
        // The list is now this caller's own.
        Ok(match list.result.contains_key("cacheScope") {
            true => line
                .and_then(|it| message::with_field(&it, "result", "cacheScope", Some(&"private"))),
            false => line,
        })
    }

    /// It blocks.
    fn pin_and_filter(&self, tools: Vec<Box<RawValue>>) -> Result<Vec<Box<RawValue>>, String> {
        let guard = &self.caller.guard;
        let (policy, agent) = (guard.policy().ok(), guard.agent(&self.caller.agent));
        let (mut shown, mut definitions) = (Vec::new(), BTreeMap::new());
        for listed in tools {
            let fields = message::fields(&listed).unwrap_or_default();
            let Some(name) = message::field::<String>(&fields, "name") else { continue };
            let (tool, definition) = (self.gateway.tool(&name), definition(&fields));
            // A model sees both of two tools with one name.
            definitions.entry(tool.clone()).or_insert_with(Vec::new).push(definition);
            let call = Request {
                tool: tool.into(),
                agent_id: agent.clone().into(),
                ..self.caller.request()
            };
            if policy.as_ref().is_none_or(|policy| policy.may_allow(&call)) {
                shown.push(listed);
            }
        }
        for (tool, all) in definitions {
            let definition = <[Value; 1]>::try_from(all).map_or_else(Value::from, |[one]| one);
            match self.gateway.pins.see(&tool, definition)? {
                Some(changed) => self.connection().changed_tools.insert(tool, changed),
                None => self.connection().changed_tools.remove(&tool),
            };
        }
        Ok(shown)
    }
}

fn cannot_pin(id: Option<&Value>, cause: &str) -> Vec<u8> {
    message::error(id, INTERNAL_ERROR, &format!("Tollbar cannot pin the server's tools: {cause}"))
}

/// Whether it has the key `tools`, or an escape that could spell it, also in UTF-16 or UTF-32.
fn may_list_tools(text: &[u8]) -> bool {
    let text: Vec<u8> = text.iter().copied().filter(|byte| *byte != 0).collect();
    ["\"tools\"", "\\u006", "\\u007"]
        .iter()
        .any(|sign| memchr::memmem::find(&text, sign.as_bytes()).is_some())
}

/// The same for any order of keys and any spacing.
fn definition(tool: &message::Fields<'_>) -> Value {
    let part = |name| {
        let text = tool.get(name)?.get();
        Some((name, serde_json::from_str(text).unwrap_or_else(|_| Value::from(text))))
    };
    let parts = ["description", "inputSchema", "outputSchema"].into_iter().filter_map(part);
    let mut definition: Value = parts.filter(|(_, value)| !value.is_null()).collect();
    definition.sort_all_objects();
    definition
}
