//! OpenAI's Responses.

mod item;

use std::collections::HashSet;

use super::order::{Held, Kind, Order, Place};
use super::{Ending, Events, Progress, Summary, named};
use crate::Failure;
use crate::proxy::api::Api;
use crate::proxy::call::Rule;
use crate::proxy::json::{Object, Parsed};
use crate::proxy::usage::Tokens;
use crate::sse::Event;
use item::{call_id, is_call};

const ITEM_DONE: &str = "response.output_item.done";
const SEQUENCE: &str = "sequence_number";

pub(super) fn summarize(response: &Object, summary: &mut Summary) -> Parsed<()> {
    summary.id = response.text("id")?;
    let tokens = Tokens::of_openai(&response.object("usage")?, "input_tokens", "output_tokens")?;
    summary.usage.report(tokens);
    Ok(())
}

pub(super) fn ruled(response: Object, rule: Rule<'_>) -> Parsed<Object> {
    let (items, mut output) = (response.list("output")?, Vec::new());
    let count = items.len();
    for (nth, item) in items.into_iter().enumerate() {
        let is_whole = nth + 1 < count || is_finished(&response, &item)?;
        output.push(item::ruled(item, is_whole, rule)?);
    }
    Ok(response.with("output", output))
}

/// Whether the last item of `response` is known to be whole.
fn is_finished(response: &Object, item: &Object) -> Parsed<bool> {
    Ok(matches!(&*response.text("status")?, "completed" | "")
        || item.text("status")? == "completed")
}

#[derive(Default)]
struct Partial {
    item: Object,
    is_done: bool,
}

#[derive(Default)]
pub(super) struct Items {
    order: Order<Partial>,
    /// The sequence number of the next event.
    sequence: u64,
    /// Once an event has been held or added, the upstream's numbers no longer do.
    renumbers: bool,
    /// For items that come with no index and no id.
    unnamed: u64,
    last: Object,
    last_bytes: Vec<u8>,
}

impl Items {
    /// `unchanged` is the event that has `data`, if there is one.
    fn pass(&mut self, data: Object, unchanged: Option<&Event>, out: &mut Vec<u8>) -> Parsed<()> {
        let own = data.get(SEQUENCE)?;
        let number = own.filter(|_| !self.renumbers).unwrap_or(self.sequence);
        self.sequence = number.saturating_add(1);
        match unchanged.filter(|_| own.is_none_or(|own| own == number)) {
            Some(event) => out.extend(&event.bytes),
            None => out.extend(named(&data.with(SEQUENCE, number)).bytes),
        }
        Ok(())
    }

    fn item(&mut self, kind: &str, data: Object, event: &Event, out: &mut Vec<u8>) -> Parsed<()> {
        let (index, item) = (data.get::<u64>("output_index")?, data.get::<Object>("item")?);
        let id = item.as_ref().map_or_else(|| data.text("item_id"), |item| item.text("id"))?;
        self.unnamed += 1;
        let key = match index {
            Some(index) => index.to_string(),
            None if id.is_empty() => format!("#{}", self.unnamed),
            None => format!(":{id}"),
        };
        let has_call = item.as_ref().map_or(Ok(false), is_call)?;
        if let Some(item) = item.as_ref().filter(|_| self.order.place(&key).is_none()) {
            let other = if item.text("type")? == "message" { Kind::Text } else { Kind::Other };
            self.order.open(&key, if has_call { Kind::Call } else { other })?;
            self.renumbers |= has_call;
        }
        let is_of_call = has_call || kind.contains("function_call") || kind.contains("tool_call");
        match self.order.place(&key) {
            Some(Place::Held(Held::Call(call))) => {
                if let Some(item) = item {
                    *call = Partial { item, is_done: kind == ITEM_DONE };
                }
                Ok(())
            }
            // The finished item has all that its pieces say.
            None if kind.contains("_call") => Ok(()),
            _ if is_of_call => Err("an item turns into a tool call".into()),
            Some(Place::Held(Held::Events(events))) => {
                events.push(data);
                Ok(())
            }
            Some(Place::Passes(number)) if index.is_some_and(|index| index != number) => {
                self.pass(data.with("output_index", number), None, out)
            }
            _ => self.pass(data, Some(event), out),
        }
    }
}

impl Events for Items {
    fn handle(
        &mut self,
        event: &Event,
        summary: &mut Summary,
        out: &mut Vec<u8>,
    ) -> Parsed<Progress> {
        let data = Object::parse(&event.data())?;
        let kind = data.text("type")?;
        let has_failed = matches!(&*kind, "error" | "response.failed") || data.has("error");
        summary.usage.written_bytes += data.raw("delta").map_or(0, str::len) as u64;
        let Some(response) = data.get::<Object>("response")? else {
            self.item(&kind, data, event, out)?;
            return Ok(if has_failed { Progress::Failed } else { Progress::More });
        };
        if ["item", "item_id", "output_index"].iter().any(|key| data.has(key)) {
            return Err("an event is about both an item and the whole response".into());
        }
        summarize(&response, summary)?;
        if matches!(&*kind, "response.completed" | "response.incomplete") {
            (self.last, self.last_bytes) = (data, event.bytes.clone());
            return Ok(Progress::Whole);
        }
        // Only the last event's figures are those of the whole answer.
        summary.usage.is_final &= has_failed;
        let (calls, others) = split(&response)?;
        match calls.is_empty() {
            true => self.pass(data, Some(event), out)?,
            false => {
                self.pass(data.with("response", response.with("output", others)), None, out)?
            }
        }
        Ok(if has_failed { Progress::Failed } else { Progress::More })
    }

    /// Codex's timer takes no comment for a sign of life.
    fn keep_alive(&mut self) -> Event {
        let event = named(&Object::of_type("keepalive").with(SEQUENCE, self.sequence));
        (self.sequence, self.renumbers) = (self.sequence.saturating_add(1), true);
        event
    }

    /// The API describes it with flat fields, and the clients raise what is under `error`.
    fn error(&self, failure: &Failure) -> Event {
        let mut data = Api::Responses.error(failure);
        data.extend(data.object("error").unwrap_or_default());
        named(&data.with("type", "error").with(SEQUENCE, self.sequence))
    }
}

impl Ending for Items {
    fn rest(&self, rule: Rule<'_>) -> Parsed<Vec<u8>> {
        let response = self.last.object("response")?;
        let (mut listed_calls, mut output) = split(&response)?;
        if !self.renumbers && listed_calls.is_empty() {
            return Ok(self.last_bytes.clone());
        }
        // The events of each item that is still to come, and the item as it ends.
        let mut rest: Vec<(Vec<Object>, Option<Object>)> = Vec::new();
        let mut judged = |item, is_whole| -> Parsed<_> {
            let item = item::ruled(item, is_whole, rule)?;
            Ok((item::events_of(&item)?, Some(item)))
        };
        let mut held_ids = HashSet::new();
        for (nth, held) in self.order.held.iter().enumerate() {
            rest.push(match held {
                Held::Events(events) => {
                    let items = events.iter().rev().map(|event| event.get::<Object>("item"));
                    let item = items.filter_map(Result::transpose).next().transpose()?;
                    held_ids.extend(item.as_ref().map(|it| it.text("id")).transpose()?);
                    (events.clone(), item)
                }
                Held::Call(Partial { item, is_done }) => {
                    let id = call_id(item)?;
                    held_ids.insert(item.text("id")?);
                    let at = listed_calls.iter().position(|it| call_id(it).as_ref() == Ok(&id));
                    let listed = at.map(|at| listed_calls.remove(at)).filter(|_| !is_done);
                    let is_there = *is_done || listed.is_some();
                    let item = listed.unwrap_or_else(|| item.clone());
                    let is_last = !is_done || nth + 1 == self.order.held.len();
                    let is_whole = is_there && (!is_last || is_finished(&response, &item)?);
                    judged(item, is_whole)?
                }
            });
        }
        // Some servers name a call only here.
        for item in listed_calls {
            let is_whole = is_finished(&response, &item)?;
            rest.push(judged(item, is_whole)?);
        }
        output.retain(|item| {
            !item.text("id").is_ok_and(|id| !id.is_empty() && held_ids.contains(&id))
        });
        let mut events = Vec::new();
        for ((own, item), index) in rest.into_iter().zip(self.order.passed..) {
            events.extend(own.into_iter().map(|event| event.with("output_index", index)));
            output.extend(item);
        }
        // A server that lists no item here leaves it to the client to collect them.
        let lists_items = !response.list("output")?.is_empty();
        let response = if lists_items { response.with("output", output) } else { response };
        events.push(self.last.clone().with("response", response));
        let numbered = events.into_iter().zip(self.sequence..u64::MAX);
        Ok(numbered
            .flat_map(|(event, number)| named(&event.with(SEQUENCE, number)).bytes)
            .collect())
    }
}

/// Its calls, and its other items.
fn split(response: &Object) -> Parsed<(Vec<Object>, Vec<Object>)> {
    let (mut calls, mut others) = (Vec::new(), Vec::new());
    for item in response.list("output")? {
        if is_call(&item)? { calls.push(item) } else { others.push(item) }
    }
    Ok((calls, others))
}
