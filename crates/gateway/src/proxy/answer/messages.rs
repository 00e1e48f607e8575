//! Anthropic's Messages.

use serde_json::json;
use serde_json::value::RawValue;

use super::order::{Held, Kind, Order, Place};
use super::{Ending, Events, Progress, Summary, named};
use crate::Failure;
use crate::proxy::api::Api;
use crate::proxy::call::{Call, Input, Rule, Ruling};
use crate::proxy::json::{Object, Parsed};
use crate::sse::Event;

const CALL: &str = "tool_use";

pub(super) fn summarize(message: &Object, summary: &mut Summary) -> Parsed<()> {
    summary.id = message.text("id")?;
    count(message, summary)
}

fn count(holder: &Object, summary: &mut Summary) -> Parsed<()> {
    if let Some(usage) = holder.get("usage")? {
        let tokens = summary.usage.reported.unwrap_or_default().with_anthropic(&usage)?;
        summary.usage.report(Some(tokens));
    }
    Ok(())
}

pub(super) fn ruled(mut message: Object, rule: Rule<'_>) -> Parsed<Object> {
    let (blocks, stop_reason) = (message.list("content")?, message.text("stop_reason")?);
    let (count, mut content, mut notices) = (blocks.len(), Vec::new(), Vec::new());
    let mut first_call = None;
    for (nth, block) in blocks.into_iter().enumerate() {
        if block.text("type")? != CALL {
            content.push(block);
            continue;
        }
        let call = Partial { block, is_whole: true, input: String::new() };
        match call.ruled(is_cut(&stop_reason) && nth + 1 == count, rule)? {
            Ok(input) => {
                first_call.get_or_insert(content.len());
                content.push(call.block.with("input", RawValue::from_string(input).ok()));
            }
            Err(notice) => notices.push(notice),
        }
    }
    if !notices.is_empty() {
        content.insert(first_call.unwrap_or(content.len()), text_block(&notices.join("\n\n")));
    }
    end_turn_unless(first_call.is_some(), &mut message)?;
    Ok(message.with("content", content))
}

/// Whether the model was stopped, so that its last block may only look whole.
fn is_cut(stop_reason: &str) -> bool {
    !matches!(stop_reason, CALL | "end_turn" | "pause_turn")
}

fn end_turn_unless(has_call: bool, holder: &mut Object) -> Parsed<()> {
    if !has_call && holder.text("stop_reason")? == CALL {
        holder.set("stop_reason", "end_turn");
    }
    Ok(())
}

fn text_block(text: &str) -> Object {
    Object::of_type("text").with("text", text)
}

#[derive(Default)]
struct Partial {
    block: Object,
    /// From its deltas, which replace the block's own.
    input: String,
    is_whole: bool,
}

impl Partial {
    /// The JSON of the input that it runs with, or else the notice.
    fn ruled(&self, is_cut: bool, rule: Rule<'_>) -> Parsed<Result<String, String>> {
        let own = self.block.raw("input").unwrap_or("{}");
        let json = if self.input.is_empty() { own } else { &self.input };
        let input =
            if self.is_whole && !is_cut { Input::Json(json.into()) } else { Input::Unfinished };
        let (id, name) = (self.block.text("id")?, self.block.text("name")?);
        Ok(match rule(Call { id, kind: CALL.into(), name, input }) {
            Ruling::Run(changed) => Ok(changed.unwrap_or_else(|| json.into())),
            Ruling::Stop(notice) => Err(notice),
        })
    }
}

#[derive(Default)]
pub(super) struct Blocks {
    order: Order<Partial>,
    ends_in_call: bool,
    /// The `message_delta` events that follow a call.
    deltas: Vec<Object>,
    stop_reason: String,
    stop: Vec<u8>,
}

impl Blocks {
    fn open(&mut self, key: &str, block: Object, is_whole: bool) -> Parsed<()> {
        let kind = match block.text("type")?.as_str() {
            CALL => Kind::Call,
            "text" => Kind::Text,
            _ => Kind::Other,
        };
        self.order.open(key, kind)?;
        self.ends_in_call = kind == Kind::Call;
        if let Some(Place::Held(Held::Call(call))) = self.order.place(key) {
            *call = Partial { block, is_whole, input: String::new() };
        }
        Ok(())
    }

    /// A message may start with its blocks and stop reason, as when its code calls a tool.
    fn start(&mut self, data: Object, event: &Event, out: &mut Vec<u8>) -> Parsed<()> {
        let (mut message, mut content) = (data.object("message")?, Vec::new());
        for (nth, block) in message.list("content")?.into_iter().enumerate() {
            let key = nth.to_string();
            self.open(&key, block.clone(), true)?;
            match self.order.place(&key) {
                Some(Place::Passes(_)) => content.push(block),
                Some(Place::Held(Held::Events(events))) => events.extend(events_of(block, None)),
                _ => {}
            }
        }
        if self.order.held.is_empty() {
            out.extend(&event.bytes);
            return Ok(());
        }
        if message.has("stop_reason") {
            self.stop_reason = message.text("stop_reason")?;
            let delta = json!({ "stop_reason": self.stop_reason, "stop_sequence": null });
            let delta = Object::of_type("message_delta").with("delta", delta);
            self.deltas.push(delta.with("usage", message.object("usage")?));
            message.set("stop_reason", ());
        }
        out.extend(named(&data.with("message", message.with("content", content))).bytes);
        Ok(())
    }

    fn block(&mut self, kind: &str, data: Object, event: &Event, out: &mut Vec<u8>) -> Parsed<()> {
        let index: u64 = data.get("index")?.ok_or("a block has no index")?;
        let key = index.to_string();
        if kind == "content_block_start" {
            self.open(&key, data.object("content_block")?, false)?;
        }
        match self.order.place(&key).ok_or("a block has no start")? {
            Place::Passes(number) if number == index => out.extend(&event.bytes),
            Place::Passes(number) => out.extend(named(&data.with("index", number)).bytes),
            Place::Held(Held::Events(events)) => events.push(data),
            Place::Held(Held::Call(call)) if kind == "content_block_stop" => {
                call.is_whole = !data.is_true("incomplete")?;
            }
            Place::Held(Held::Call(call)) => {
                call.input += &data.object("delta")?.text("partial_json")?;
            }
        }
        Ok(())
    }
}

impl Events for Blocks {
    fn handle(
        &mut self,
        event: &Event,
        summary: &mut Summary,
        out: &mut Vec<u8>,
    ) -> Parsed<Progress> {
        let data = Object::parse(&event.data())?;
        let kind = match data.text("type")? {
            // The Python client then goes by the event's name.
            kind if kind.is_empty() => {
                String::from_utf8_lossy(event.field("event").unwrap_or_default()).into()
            }
            kind => kind,
        };
        match kind.as_str() {
            "message_start" => {
                summarize(&data.object("message")?, summary)?;
                summary.usage.is_final = false;
                self.start(data, event, out)?;
            }
            "content_block_start" | "content_block_delta" | "content_block_stop" => {
                summary.usage.count(&data.object("delta")?);
                self.block(&kind, data, event, out)?;
            }
            "message_delta" => {
                count(&data, summary)?;
                let stop_reason = data.object("delta")?.get("stop_reason")?;
                self.stop_reason = stop_reason.unwrap_or(self.stop_reason.clone());
                match self.order.held.is_empty() {
                    true => out.extend(&event.bytes),
                    false => self.deltas.push(data),
                }
            }
            "message_stop" => {
                self.stop.clone_from(&event.bytes);
                return Ok(Progress::Whole);
            }
            "error" => {
                out.extend(&event.bytes);
                return Ok(Progress::Failed);
            }
            // A client may go by the event's name, and not by its type.
            _ if data.has("type") => out.extend(named(&data).bytes),
            _ => out.extend(&event.bytes),
        }
        Ok(Progress::More)
    }

    fn keep_alive(&mut self) -> Event {
        named(&Object::of_type("ping"))
    }

    fn error(&self, failure: &Failure) -> Event {
        named(&Api::Messages.error(failure))
    }
}

impl Ending for Blocks {
    fn rest(&self, rule: Rule<'_>) -> Parsed<Vec<u8>> {
        let (mut blocks, mut notices, mut first_call) = (Vec::new(), Vec::new(), None);
        for (nth, held) in self.order.held.iter().enumerate() {
            let call = match held {
                Held::Call(call) => call,
                Held::Events(events) => {
                    blocks.push(events.clone());
                    continue;
                }
            };
            let is_last = self.ends_in_call && nth + 1 == self.order.held.len();
            match call.ruled(is_last && is_cut(&self.stop_reason), rule)? {
                Ok(input) => {
                    let delta = Object::of_type("input_json_delta").with("partial_json", input);
                    first_call.get_or_insert(blocks.len());
                    blocks
                        .push(events_of(call.block.clone().with("input", json!({})), Some(delta)));
                }
                Err(notice) => notices.push(notice),
            }
        }
        if !notices.is_empty() {
            // It goes before the calls, since their results must follow them directly.
            let delta = Object::of_type("text_delta").with("text", notices.join("\n\n"));
            blocks
                .insert(first_call.unwrap_or(blocks.len()), events_of(text_block(""), Some(delta)));
        }
        let mut out = Vec::new();
        for (events, index) in blocks.into_iter().zip(self.order.passed..) {
            out.extend(events.into_iter().flat_map(|it| named(&it.with("index", index)).bytes));
        }
        for data in &self.deltas {
            let mut delta = data.object("delta")?;
            end_turn_unless(first_call.is_some(), &mut delta)?;
            out.extend(named(&data.clone().with("delta", delta)).bytes);
        }
        out.extend(&self.stop);
        Ok(out)
    }
}

fn events_of(block: Object, delta: Option<Object>) -> Vec<Object> {
    let start = Object::of_type("content_block_start").with("content_block", block);
    let delta = delta.map(|delta| Object::of_type("content_block_delta").with("delta", delta));
    [start].into_iter().chain(delta).chain([Object::of_type("content_block_stop")]).collect()
}
