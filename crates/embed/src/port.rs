//! A guard behind one kept buffer: a request goes in as a frame, and mostly a number comes back.

use serde::Serialize;
use tollbar_core::{
    Diagnostic, Explanation, MAX_REQUEST_BYTES, Millis, Outcome, PolicyError, Request, Verdict,
};

use crate::frame;
use crate::guard::{Guard, Options};

/// A binding must reserve three bytes for each UTF-16 unit before it knows the true length.
const MAX_BUFFER_BYTES: usize = 4 * MAX_REQUEST_BYTES;

const LOAD_BYTES_PER_POLICY_BYTE: usize = 24;
const MAX_PREGROWN_BYTES: usize = 128 << 20;

/// What to do with a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Call {
    /// [`Guard::evaluate`].
    Evaluate,
    /// [`Guard::check`].
    Check,
    /// [`Guard::explain`].
    Explain,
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
#[serde(rename_all = "snake_case")]
enum Loaded<'a> {
    Policy { name: &'a str, warnings: &'a [Diagnostic] },
    Error(PolicyError),
}

#[derive(Serialize)]
struct Answer {
    result: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    stock: Option<u32>,
}

impl Port {
    /// Creates a guard from [`Options`] as JSON. The error names the cause.
    pub fn new(options: &str) -> Result<Self, String> {
        let options: Options =
            serde_json::from_slice(options.as_bytes()).map_err(|error| error.to_string())?;
        Ok(Self { guard: Guard::new(options), buffer: Vec::new(), answers: Answers::default() })
    }

    /// Replaces the policy, and gives `{"policy": {name, warnings}}` or `{"error": …}`. A new
    /// policy voids all stock numbers.
    pub fn load(&mut self, text: &str) -> String {
        // Wasm memory otherwise grows by 64 kB at a time, and each step is slow in V8.
        let expected =
            text.len().saturating_mul(LOAD_BYTES_PER_POLICY_BYTE).min(MAX_PREGROWN_BYTES);
        drop(std::hint::black_box(Vec::<u8>::with_capacity(expected)));
        match self.guard.load(text) {
            Ok(policy) => {
                self.answers.sent.clear();
                json(&Loaded::Policy { name: policy.name(), warnings: policy.warnings() })
            }
            Err(error) => json(&Loaded::Error(error)),
        }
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
            (Call::Explain, Ok(())) => {
                self.answers.explain(&self.guard.explain(&mut request, clock()))
            }
            (Call::Explain, Err(problem)) => {
                self.answers.explain(&Verdict::invalid_request(&problem).into())
            }
            (_, Err(problem)) => self.answers.give(&Verdict::invalid_request(&problem)),
        }
    }

    /// The last answer as JSON: an explanation, or `{result, stock}`, where `stock`, if present, is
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

    fn explain(&mut self, explanation: &Explanation) -> Option<u32> {
        self.json = json(explanation);
        None
    }
}

fn json(value: &impl Serialize) -> String {
    // These types cannot fail to serialise; an empty text would fail the caller's parse, and deny.
    serde_json::to_string(value).unwrap_or_default()
}
