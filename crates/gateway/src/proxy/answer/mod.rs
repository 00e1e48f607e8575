//! Reads a model's answer, with no IO. Text goes on at once, and tool calls are held to its end.
//!
//! So an answer that breaks off releases no call and spends no approval, and the upstream is done
//! before anybody is asked. A released call is written anew from what was judged.

mod chat;
mod messages;
mod order;
mod responses;
#[cfg(test)]
mod tests;

use axum::http::StatusCode;

use super::api::Api;
use super::call::{Call, Rule, Ruling};
use super::json::{Object, Parsed};
use super::usage::Usage;
use crate::Failure;
use crate::sse::{Decoder, Event};

/// The most of one answer that is kept back.
pub(super) const MAX_HELD_BYTES: usize = 256 << 20;
const MAX_CALLS: usize = 1000;
const TOO_MANY_CALLS: &str = "it has more than 1,000 tool calls";

/// What is known of an answer besides its calls.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub id: String,
    pub usage: Usage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    More,
    Whole,
    /// The upstream has reported an error, which has been passed on.
    Failed,
}

/// An answer that has been read to its end.
pub(super) trait Ending: Send + Sync {
    /// What the client has yet to get, with each call as `rule` says.
    fn rest(&self, rule: Rule<'_>) -> Parsed<Vec<u8>>;

    fn calls(&self) -> Parsed<Vec<Call>> {
        let mut calls = Vec::new();
        self.rest(&mut |call| {
            calls.push(call);
            Ruling::Run(None)
        })?;
        if calls.len() > MAX_CALLS { Err(TOO_MANY_CALLS.into()) } else { Ok(calls) }
    }

    /// `rulings` are those on its [`Self::calls`].
    fn ruled(&self, rulings: &[Ruling]) -> Parsed<Vec<u8>> {
        let mut rulings = rulings.iter().cloned();
        self.rest(&mut |_| rulings.next().unwrap_or(Ruling::Stop(String::new())))
    }
}

/// One API's events.
trait Events: Ending {
    /// Adds to `out` what may go on at once.
    fn handle(
        &mut self,
        event: &Event,
        summary: &mut Summary,
        out: &mut Vec<u8>,
    ) -> Parsed<Progress>;

    /// Whether the stream may end here, without its last event.
    fn is_whole(&self) -> bool {
        false
    }

    /// Something that the client takes for a sign of life, and otherwise ignores.
    fn keep_alive(&mut self) -> Event;

    fn error(&self, failure: &Failure) -> Event;
}

/// A streamed answer.
pub(super) struct Stream {
    decoder: Decoder,
    events: Box<dyn Events>,
    held_bytes: usize,
    pub summary: Summary,
}

impl Stream {
    /// It `hides_usage` if only the proxy has asked for that.
    pub fn new(api: Api, hides_usage: bool) -> Self {
        let events: Box<dyn Events> = match api {
            Api::Chat => Box::new(chat::Chunks::new(hides_usage)),
            Api::Responses => Box::<responses::Items>::default(),
            Api::Messages => Box::<messages::Blocks>::default(),
        };
        Self { decoder: Decoder::default(), events, held_bytes: 0, summary: Summary::default() }
    }

    /// Adds to `out` what may go on at once. It takes no more after anything but `More`.
    pub fn handle_bytes(&mut self, bytes: &[u8], out: &mut Vec<u8>) -> Parsed<Progress> {
        for event in self.decoder.push(bytes) {
            let (name, data) = (event.field("event").unwrap_or_default(), event.data());
            if data.is_empty() {
                out.extend(comment().bytes);
                continue;
            }
            // No other line goes on. A client may find data in one, as after a byte order mark.
            let event = Event::new(&String::from_utf8_lossy(name), &data);
            let sent = out.len();
            let progress = self.events.handle(&event, &mut self.summary, out)?;
            if progress != Progress::More {
                return Ok(progress);
            }
            self.held_bytes += event.bytes.len().saturating_sub(out.len() - sent);
        }
        match self.held_bytes + self.decoder.held_bytes() > MAX_HELD_BYTES {
            true => Err(format!("more than {} MiB of it must be held", MAX_HELD_BYTES >> 20)),
            false => Ok(Progress::More),
        }
    }

    /// Takes the news that the upstream has ended its body.
    pub fn handle_end(&mut self, out: &mut Vec<u8>) -> Parsed<Progress> {
        // Some servers leave out the last blank line. Half an event is not JSON.
        match self.handle_bytes(b"\n\n\n", out)? {
            Progress::More if self.events.is_whole() => Ok(Progress::Whole),
            Progress::More => Err("it ends too early".into()),
            progress => Ok(progress),
        }
    }

    pub fn is_holding(&self) -> bool {
        self.held_bytes > 0
    }

    pub fn ending(&self) -> &dyn Ending {
        &*self.events
    }

    pub fn keep_alive(&mut self) -> Vec<u8> {
        self.events.keep_alive().bytes
    }

    /// The event that ends the stream because of `problem`.
    pub fn error(&self, problem: &str) -> Vec<u8> {
        self.events.error(&unreadable(problem)).bytes
    }
}

/// An answer that is not streamed.
pub(super) struct Whole {
    api: Api,
    bytes: Vec<u8>,
    body: Object,
    pub summary: Summary,
}

impl Whole {
    pub fn read(api: Api, bytes: Vec<u8>) -> Parsed<Self> {
        let (body, mut summary) = (Object::parse(&bytes)?, Summary::default());
        summary.usage.written_bytes = bytes.len() as u64;
        match api {
            Api::Chat => chat::summarize(&body, &mut summary)?,
            Api::Responses => responses::summarize(&body, &mut summary)?,
            Api::Messages => messages::summarize(&body, &mut summary)?,
        }
        Ok(Self { api, bytes, body, summary })
    }
}

impl Ending for Whole {
    fn rest(&self, rule: Rule<'_>) -> Parsed<Vec<u8>> {
        let mut is_changed = false;
        let mut watched = |call| {
            let ruling = rule(call);
            is_changed |= !matches!(ruling, Ruling::Run(None));
            ruling
        };
        let body = match self.api {
            Api::Chat => chat::ruled(self.body.clone(), &mut watched)?,
            Api::Responses => responses::ruled(self.body.clone(), &mut watched)?,
            Api::Messages => messages::ruled(self.body.clone(), &mut watched)?,
        };
        Ok(if is_changed { body.bytes() } else { self.bytes.clone() })
    }
}

pub(super) fn unreadable(problem: &str) -> Failure {
    let message =
        format!("Tollbar cannot read the model's answer, so no tool was called: {problem}");
    Failure::new(StatusCode::BAD_GATEWAY, message)
}

fn comment() -> Event {
    Event { bytes: ": keep-alive\n\n".into() }
}

/// An event that is named by its data's `type`.
fn named(data: &Object) -> Event {
    Event::new(&data.text("type").unwrap_or_default().replace(['\r', '\n'], ""), &data.bytes())
}
