//! A guard behind one kept buffer: a request goes in as a frame, and mostly a number comes back.

use serde::Serialize;
use tollbar_core::{Explanation, MAX_REQUEST_BYTES, Millis, Outcome, Request, Verdict};

use crate::command::{self, Command, Reply};
use crate::frame;
use crate::guard::{Guard, Options};

/// A binding must reserve three bytes for each UTF-16 unit before it knows the true length.
const MAX_BUFFER_BYTES: usize = 4 * MAX_REQUEST_BYTES;

/// What to do with a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// [`Guard::evaluate`].
    Evaluate,
    /// [`Guard::check`].
    Check,
    /// [`Guard::explain`].
    Explain,
    /// [`Guard::paths`].
    Paths,
}

impl Call {
    /// The call with this number on the boundary.
    pub fn numbered(number: u32) -> Option<Self> {
        [Self::Evaluate, Self::Check, Self::Explain, Self::Paths].get(number as usize).copied()
    }
}

/// A [`Guard`] for callers on the other side of a wasm boundary.
#[derive(Debug)]
pub struct Port {
    guard: Guard,
    buffer: Vec<u8>,
    answers: Answers,
}

#[derive(Debug, Default)]
struct Answers {
    json: String,
    /// By stock number: the caller has that text already.
    sent: Vec<bool>,
}

#[derive(Serialize)]
struct Answer {
    result: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<u32>,
}

impl Default for Port {
    fn default() -> Self {
        Self {
            guard: Guard::new(Options::default()),
            buffer: Vec::new(),
            answers: Answers::default(),
        }
    }
}

impl Port {
    /// Runs `command` on `text`, and gives the reply as JSON.
    pub fn command(&mut self, command: Command, text: &str, now: Millis) -> String {
        let result = command::run(&mut self.guard, command, text, now);
        if result.is_ok() && matches!(command, Command::Open | Command::Load) {
            self.answers.sent.clear();
        }
        json(&result.map_or_else(Reply::Error, Reply::Ok))
    }

    /// The buffer for frames, with its content, grown to `bytes`; `None` past the request limit.
    pub fn reserve(&mut self, bytes: usize) -> Option<&mut [u8]> {
        if bytes > MAX_BUFFER_BYTES {
            return None;
        }
        self.buffer.resize(bytes.max(self.buffer.len()), 0);
        Some(&mut self.buffer)
    }

    /// Decides on the frame in the first `length` bytes of the buffer. Gives the stock number of
    /// an answer that the caller has seen, or else `None`, and [`Port::take_answer`] has it.
    pub fn decide(
        &mut self,
        call: Call,
        length: usize,
        clock: impl FnOnce() -> Millis,
    ) -> Option<u32> {
        let mut request = Request::default();
        let read = match self.buffer.get(..length) {
            Some(frame) => frame::read(frame, &mut request),
            None => Err("it is longer than the buffer".into()),
        };
        match (call, read) {
            (Call::Evaluate, Ok(())) => {
                self.answers.give(&self.guard.evaluate(&mut request, clock))
            }
            (Call::Check, Ok(())) => self.answers.give(&self.guard.check(&mut request, clock())),
            (Call::Explain, Ok(())) => self.answers.put(&self.guard.explain(&mut request, clock())),
            (Call::Paths, _) => self.answers.put(&self.guard.paths(&mut request)),
            (Call::Explain, Err(problem)) => {
                self.answers.put(&Explanation::from(self.guard.policy().invalid_request(&problem)))
            }
            (_, Err(problem)) => self.answers.give(&self.guard.policy().invalid_request(&problem)),
        }
    }

    /// The last answer as JSON: an explanation, a list of paths, or `{result, stock}`, where `stock`, if present, is
    /// the number that will stand for `result` from now on.
    pub fn take_answer(&mut self) -> String {
        std::mem::take(&mut self.answers.json)
    }
}

impl Answers {
    fn give(&mut self, verdict: &Verdict<'_>) -> Option<u32> {
        let stock = verdict.stock_number();
        if let Some(number) = stock.map(|number| number as usize) {
            if self.sent.get(number) == Some(&true) {
                return stock;
            }
            self.sent.resize(self.sent.len().max(number + 1), false);
            *self.sent.get_mut(number)? = true;
        }
        self.json = json(&Answer { result: verdict.outcome(), stock });
        None
    }

    fn put(&mut self, answer: &impl Serialize) -> Option<u32> {
        self.json = json(answer);
        None
    }
}

fn json(value: &impl Serialize) -> String {
    // These types cannot fail to serialise; an empty text would fail the caller's parse, and deny.
    serde_json::to_string(value).unwrap_or_default()
}
