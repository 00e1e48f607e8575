//! OpenAI's Chat Completions.

use std::collections::BTreeMap;

use super::{Ending, Events, MAX_CALLS, Progress, Summary, TOO_MANY_CALLS, comment};
use crate::Failure;
use crate::proxy::api::Api;
use crate::proxy::call::{Call, Input, Rule, Ruling};
use crate::proxy::json::{Object, Parsed};
use crate::proxy::usage::Tokens;
use crate::sse::Event;

const DONE: &[u8] = b"[DONE]";
/// The second is the older form, for one call.
const CALL_KEYS: [&str; 2] = ["tool_calls", "function_call"];

pub(super) fn summarize(body: &Object, summary: &mut Summary) -> Parsed<()> {
    let tokens = Tokens::of_openai(&body.object("usage")?, "prompt_tokens", "completion_tokens")?;
    summary.usage.report(tokens);
    Ok(())
}

pub(super) fn ruled(body: Object, rule: Rule<'_>) -> Parsed<Object> {
    let mut choices = body.list("choices")?;
    for choice in &mut choices {
        let message = choice.object("message")?;
        let mut calls = Calls::default();
        calls.add(&message, false)?;
        if calls.0.is_empty() {
            continue;
        }
        let ruled = calls.ruled(&choice.text("finish_reason")?, false, rule);
        let mut message = message.without(&CALL_KEYS);
        if !ruled.notices.is_empty() {
            match message.get::<Vec<Object>>("content") {
                Ok(Some(mut parts)) => {
                    parts.push(Object::of_type("text").with("text", ruled.notices));
                    message.set("content", parts);
                }
                _ => {
                    let text = [message.text("content")?, ruled.notices].join("\n\n");
                    message.set("content", text.strip_prefix("\n\n").unwrap_or(&text));
                }
            }
            // They spell the call token by token.
            choice.set("logprobs", ());
        }
        message.extend(ruled.calls);
        choice.set("message", message);
        choice.set("finish_reason", ruled.finish_reason);
    }
    Ok(body.with("choices", choices))
}

/// The calls of one choice.
#[derive(Default)]
struct Calls(Vec<Partial>);

#[derive(Default)]
struct Partial {
    is_legacy: bool,
    is_custom: bool,
    index: Option<u64>,
    id: String,
    name: String,
    input: String,
    /// Such as the signature of a model's thoughts, which its provider wants back.
    others: Object,
}

struct Ruled {
    /// The fields of a message or delta that have the calls which may run.
    calls: Object,
    notices: String,
    finish_reason: String,
}

impl Calls {
    /// Takes a whole message, or a delta that may continue earlier calls.
    fn add(&mut self, message: &Object, is_delta: bool) -> Parsed<()> {
        for piece in message.list("tool_calls")? {
            let (index, id) = (piece.get("index")?, piece.text("id")?);
            // Some providers give every call the same index, or none.
            let known = self.0.iter().rposition(|it| !it.is_legacy && it.index == index);
            let is_same = |at: &usize| {
                let is_its = |it: &Partial| id.is_empty() || it.id.is_empty() || it.id == id;
                is_delta && self.0.get(*at).is_some_and(is_its)
            };
            let call = self.at(known.filter(is_same))?;
            call.index = index;
            if !id.is_empty() {
                call.id = id;
            }
            let has_both = piece.has("custom") && piece.has("function");
            match piece.text("type")?.as_str() {
                "" | "function" | "custom" if !has_both => {}
                _ => return Err("a tool call is of an unknown type".into()),
            }
            call.is_custom |= piece.has("custom");
            call.append(&piece.object(call.keys().0)?)?;
            call.others.extend(piece.without(&["index", "id", "type", "function", "custom"]));
        }
        // Some providers put an empty one in every message.
        let piece = message.object("function_call")?;
        if has_content(&piece) {
            let call = self.at(self.0.iter().position(|it| it.is_legacy))?;
            call.is_legacy = true;
            call.append(&piece)?;
        }
        Ok(())
    }

    fn at(&mut self, known: Option<usize>) -> Parsed<&mut Partial> {
        let at = known.unwrap_or(self.0.len());
        self.0.extend(known.is_none().then(Partial::default));
        self.0.get_mut(at).filter(|_| at < MAX_CALLS).ok_or_else(|| TOO_MANY_CALLS.into())
    }

    fn ruled(&self, finish_reason: &str, is_delta: bool, rule: Rule<'_>) -> Ruled {
        let is_cut = matches!(finish_reason, "length" | "content_filter")
            || is_delta && finish_reason.is_empty();
        let (mut calls, mut listed, mut notices) = (Object::default(), Vec::new(), Vec::new());
        for (nth, call) in self.0.iter().enumerate() {
            let input = match call.is_custom {
                _ if is_cut && nth + 1 == self.0.len() => Input::Unfinished,
                true => Input::Text(call.input.clone()),
                false => Input::Json(call.input.clone()),
            };
            let ((kind, key), id, name) = (call.keys(), call.id.clone(), call.name.clone());
            let changed = match rule(Call { id, kind: kind.into(), name, input }) {
                Ruling::Run(changed) => changed,
                Ruling::Stop(notice) => {
                    notices.push(notice);
                    continue;
                }
            };
            let inner = Object::default().with("name", &call.name);
            let inner = inner.with(key, changed.as_ref().unwrap_or(&call.input));
            if call.is_legacy {
                calls.set("function_call", inner);
                continue;
            }
            let whole =
                call.others.clone().with("id", &call.id).with("type", kind).with(kind, inner);
            listed.push(if is_delta { whole.with("index", listed.len()) } else { whole });
        }
        if !listed.is_empty() {
            calls.set("tool_calls", listed);
        }
        let finish_reason = match finish_reason {
            "tool_calls" | "function_call" | "" if notices.len() == self.0.len() => "stop",
            "" => "tool_calls",
            other => other,
        };
        Ruled { calls, notices: notices.join("\n\n"), finish_reason: finish_reason.into() }
    }
}

impl Partial {
    /// That of its name and input, and within it that of the input.
    fn keys(&self) -> (&'static str, &'static str) {
        if self.is_custom { ("custom", "input") } else { ("function", "arguments") }
    }

    fn append(&mut self, piece: &Object) -> Parsed<()> {
        // Some providers repeat the name in each piece.
        let name = piece.text("name")?;
        if name != self.name {
            self.name += &name;
        }
        self.input += &piece.text(self.keys().1)?;
        Ok(())
    }
}

pub(super) struct Chunks {
    hides_usage: bool,
    choices: BTreeMap<u64, Choice>,
    /// The last chunk with no choice, which reports the usage.
    report: Vec<u8>,
}

#[derive(Default)]
struct Choice {
    calls: Calls,
    has_text: bool,
    finish_reason: String,
    /// The other fields of its last chunk, once it has calls.
    envelope: Object,
}

impl Chunks {
    pub fn new(hides_usage: bool) -> Self {
        Self { hides_usage, choices: BTreeMap::new(), report: Vec::new() }
    }
}

impl Events for Chunks {
    fn handle(
        &mut self,
        event: &Event,
        summary: &mut Summary,
        out: &mut Vec<u8>,
    ) -> Parsed<Progress> {
        let data = event.data();
        if data.trim_ascii() == DONE {
            return Ok(Progress::Whole);
        }
        let chunk = Object::parse(&data)?;
        summarize(&chunk, summary)?;
        if chunk.has("error") {
            out.extend(event.with_data(&chunk.without(&["choices"]).bytes()).bytes);
            return Ok(Progress::Failed);
        }
        let pieces = chunk.list("choices")?;
        if pieces.is_empty() && chunk.has("usage") {
            if !self.hides_usage {
                self.report.clone_from(&event.bytes);
            }
            return Ok(Progress::More);
        }
        let (mut passing, mut is_changed) = (Vec::new(), false);
        for piece in pieces {
            let (index, delta) = (piece.get("index")?.unwrap_or(0), piece.object("delta")?);
            let choice = self.choices.entry(index).or_default();
            summary.usage.count(&delta);
            choice.calls.add(&delta, true)?;
            choice.has_text |= delta.raw("content").is_some_and(|text| text != "\"\"");
            let finish_reason = piece.text("finish_reason")?;
            if !finish_reason.is_empty() {
                choice.finish_reason = finish_reason;
            }
            // Some providers repeat the whole message, and a client may take it for its own.
            let has_message = piece.has("message");
            is_changed |= has_message || !choice.calls.0.is_empty();
            if choice.calls.0.is_empty() {
                passing.push(piece.without(&["message"]));
                continue;
            }
            choice.envelope = chunk.clone().without(&["choices"]);
            let delta = delta.without(&CALL_KEYS);
            if has_content(&delta) {
                passing.push(choice_of(index, delta, None));
            }
        }
        if !is_changed {
            out.extend(&event.bytes);
        } else if !passing.is_empty() {
            out.extend(event.with_data(&chunk.with("choices", passing).bytes()).bytes);
        }
        Ok(Progress::More)
    }

    fn is_whole(&self) -> bool {
        !self.choices.is_empty() && self.choices.values().all(|it| !it.finish_reason.is_empty())
    }

    fn keep_alive(&mut self) -> Event {
        comment()
    }

    fn error(&self, failure: &Failure) -> Event {
        Event::new("", &Api::Chat.error(failure).bytes())
    }
}

impl Ending for Chunks {
    fn rest(&self, rule: Rule<'_>) -> Parsed<Vec<u8>> {
        let mut out = Vec::new();
        for (index, choice) in self.choices.iter().filter(|(_, it)| !it.calls.0.is_empty()) {
            let ruled = choice.calls.ruled(&choice.finish_reason, true, rule);
            let mut send = |delta, finish_reason: Option<&str>| {
                let skipped: &[&str] = if finish_reason.is_some() { &[] } else { &["usage"] };
                let chunk = choice.envelope.clone().without(skipped);
                let chunk = chunk.with("choices", [choice_of(*index, delta, finish_reason)]);
                out.extend(Event::new("", &chunk.bytes()).bytes);
            };
            if !ruled.notices.is_empty() {
                let text = [if choice.has_text { "\n\n" } else { "" }, &ruled.notices].concat();
                send(Object::default().with("content", text), None);
            }
            if ruled.calls.values().next().is_some() {
                send(ruled.calls, None);
            }
            send(Object::default(), Some(&ruled.finish_reason));
        }
        Ok([out, self.report.clone(), Event::new("", DONE).bytes].concat())
    }
}

fn has_content(fields: &Object) -> bool {
    fields.values().any(|value| value != "\"\"")
}

fn choice_of(index: u64, delta: Object, finish_reason: Option<&str>) -> Object {
    Object::default().with("index", index).with("delta", delta).with("finish_reason", finish_reason)
}
