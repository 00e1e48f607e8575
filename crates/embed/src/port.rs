//! A guard behind one kept buffer: a request goes in as a frame, and mostly a number comes back.

use serde::{Deserialize, Serialize};
use tollbar_core::{Explanation, Millis, Outcome, Request, Verdict};

use crate::client::Client;
use crate::command::{self, Command, Failure, Reply, Success};
use crate::frame::{self, KEPT_BYTES};
use crate::guard::{Guard, Options};
use crate::tracker::JsonTracker;
use crate::{assess, audit_file};

/// The version of the C ABI. It changes only if an existing embedding would break.
pub const ABI_VERSION: u32 = 1;

/// The number of the operation that grows the buffer.
pub const RESERVE: u32 = 8;

/// Room for the snapshot of a large ledger.
const MAX_BUFFER_BYTES: usize = 1 << 30;

/// What to do with a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// [`Guard::evaluate`].
    Evaluate = 0,
    /// [`Guard::check`].
    Check,
    /// [`Guard::explain`].
    Explain,
    /// [`Guard::paths`].
    Paths,
    /// Decides by the rules for a host, on the history in the frame. It gives an
    /// [`Assessed`](crate::Assessed).
    Assess,
    /// Checks on a guard that has a host. It gives a result, or a request to make of the host.
    Route,
    /// [`Guard::lookups`].
    Lookups,
    /// Begins a loop of a [`ToolCallTracker`](crate::ToolCallTracker), and gives its first step.
    Begin,
    /// [`Guard::may_allow`].
    MayAllow = 9,
    /// [`recover`](crate::recover). In place of a frame it takes a byte that is 1 if the whole
    /// file follows, and then the file's last bytes.
    Recover = 15,
}

impl Operation {
    /// The call with this number on the boundary.
    pub fn numbered(number: u32) -> Option<Self> {
        use Operation::{Assess, Begin, Check, Evaluate, Explain, Lookups, Paths, Recover, Route};
        let in_order = [Evaluate, Check, Explain, Paths, Assess, Route, Lookups, Begin];
        let later = [Self::MayAllow, Recover].into_iter().find(|it| *it as u32 == number);
        in_order.get(number as usize).copied().or(later)
    }
}

/// A [`Guard`] for callers on the other side of a wasm boundary.
#[derive(Debug)]
pub struct Port {
    guard: Guard,
    client: Client,
    calls: JsonTracker,
    buffer: Vec<u8>,
    answers: Answers,
}

#[derive(Debug, Default)]
struct Answers {
    json: Vec<u8>,
    /// By stock number: the caller has that text already.
    sent: Vec<bool>,
}

/// What [`Operation::Evaluate`] and [`Operation::Check`] answer when they give no stock number.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The decision.
    pub result: Outcome,
    /// The number that stands for `result` from now on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<u32>,
}

impl Default for Port {
    fn default() -> Self {
        Self {
            // Should the caller miss that `Open` failed, no budget starts afresh.
            guard: Guard::new(Options { ledger_lost: true, ..Options::default() }),
            client: Client::default(),
            calls: JsonTracker::default(),
            buffer: Vec::new(),
            answers: Answers::default(),
        }
    }
}

impl Port {
    /// Runs `command` on `text`. [`Port::answer`] has the reply.
    pub fn command(&mut self, command: Command, text: &str, now: Millis) {
        let reply =
            command::run(&mut self.guard, &mut self.client, &mut self.calls, command, text, now);
        let has_new_policy = matches!(&reply, Ok(Success::News(news)) if news.policy.is_some());
        if has_new_policy || reply.is_ok() && matches!(command, Command::Open | Command::Load) {
            self.answers.sent.clear();
        }
        self.answers.reply(reply);
        if matches!(command, Command::Settle | Command::Resolve | Command::Pause | Command::Resume)
        {
            self.answers.add_line(self.guard.line());
        }
    }

    /// The same, on the first `length` bytes of the buffer. The buffer may move and shrink.
    pub fn command_from_buffer(&mut self, command: Command, length: usize, now: Millis) {
        let buffer = std::mem::take(&mut self.buffer);
        match buffer.get(..length).map(str::from_utf8) {
            Some(Ok(text)) => self.command(command, text, now),
            _ => {
                let failure = Failure::new(
                    "invalid_argument",
                    "the text is not UTF-8, or is longer than the buffer",
                );
                self.answers.reply(Err(failure));
            }
        }
        if buffer.len() <= KEPT_BYTES {
            self.buffer = buffer;
        }
    }

    /// Grows the buffer to `bytes`, with its content kept, if there is room for that.
    pub fn reserve(&mut self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(self.buffer.len());
        // Doubling would waste much of a large buffer, and each field that is added would move it.
        let spare = if bytes > self.buffer.capacity() { (bytes / 8).min(KEPT_BYTES) } else { 0 };
        let has_room =
            bytes <= MAX_BUFFER_BYTES && self.buffer.try_reserve_exact(more + spare).is_ok();
        if has_room {
            self.buffer.resize(self.buffer.len() + more, 0);
        }
        // An earlier decision must not pass for this call's answer.
        self.answers.reply(Ok(Success::Done));
        has_room
    }

    /// Where the caller writes a frame or a command's text.
    pub fn buffer(&mut self) -> &mut [u8] {
        &mut self.buffer
    }

    /// Decides on the frame in the first `length` bytes of the buffer. Gives the stock number of
    /// an answer that the caller has seen, or else `None`, and [`Port::answer`] has it.
    pub fn decide(
        &mut self,
        call: Operation,
        length: usize,
        clock: impl FnOnce() -> Millis,
    ) -> Option<u32> {
        self.guard.commit(true);
        let (mut request, mut history) = (Request::default(), &[][..]);
        let read = match self.buffer.get(..length) {
            Some(frame) => frame::read(frame, &mut request, &mut history),
            None => Err("it is longer than the buffer".into()),
        };
        match (call, read) {
            (Operation::Evaluate, Ok(())) => {
                self.answers.give(&self.guard.evaluate(&mut request, clock))
            }
            (Operation::Begin, read) => {
                let frame = self.buffer.get(..length).unwrap_or_default();
                let step = self.calls.begin(&self.guard, frame, (request, read.is_ok()), clock());
                self.answers.reply(step.map(Success::Step))
            }
            (Operation::Recover, _) => {
                drop(request);
                self.recover(length)
            }
            (_, read) => {
                let Self { guard, client, answers, .. } = self;
                answers.decide(call, guard, client, (request, read, history), clock())
            }
        }
    }

    #[inline(never)]
    fn recover(&mut self, length: usize) -> Option<u32> {
        let input = self.buffer.get(..length).and_then(<[u8]>::split_first);
        let (flag, tail) = input.unwrap_or((&0, &[]));
        let recovery = audit_file::recover(tail, *flag == 1).map(Success::Recovery);
        self.answers.reply(recovery.map_err(|it| Failure::new("invalid_trail", it)))
    }

    /// The last answer, as JSON: an [`Answer`], an explanation, a list of paths or a [`Reply`].
    /// If the step was recorded, a line feed and its line for the audit trail follow.
    pub fn answer(&self) -> &[u8] {
        &self.answers.json
    }
}

/// What was read of a frame: the request, whether that is whole, and a host's history.
type Framed<'a> = (Request<'a>, Result<(), String>, &'a [u8]);

impl Answers {
    /// Apart from [`Port::decide`], which each front compiles for speed and not for size.
    #[inline(never)]
    fn decide(
        &mut self,
        call: Operation,
        guard: &mut Guard,
        client: &mut Client,
        (request, read, history): Framed<'_>,
        now: Millis,
    ) -> Option<u32> {
        // Rebound, so that it may borrow from the guard.
        let mut request = request;
        match (call, read) {
            (Operation::Check, read) => {
                let verdict = match read {
                    Ok(()) => guard.check(&mut request, now),
                    Err(problem) => guard.refuse(&mut request, &problem, now),
                };
                if verdict.stock_number().is_some() {
                    return self.give(&verdict);
                }
                let result = verdict.outcome();
                drop((verdict, request));
                self.put(&Answer { result, stock: None });
                self.add_line(guard.line());
                None
            }
            (Operation::Assess, read) => {
                self.put(&assess::run(guard.policy(), read.map(|()| &request), history, now))
            }
            (Operation::Route, read) => self.put(&client.route(guard, request, read, now)),
            (Operation::MayAllow, read) => {
                self.put(&(read.is_err() || client.lacks_policy() || guard.may_allow(&mut request)))
            }
            (Operation::Paths, _) => self.put(&guard.paths(&mut request)),
            (Operation::Lookups, Ok(())) => self.put(&guard.lookups(&mut request)),
            // Its files may lie past the fault, and would then be asked for without end.
            (Operation::Lookups, Err(_)) => self.put(&tollbar_core::Lookups::default()),
            (Operation::Explain, Ok(())) => self.put(&guard.explain(&mut request, now)),
            (Operation::Explain, Err(problem)) => {
                self.put(&Explanation::from(guard.policy().invalid_request(&problem)))
            }
            (Operation::Evaluate | Operation::Begin | Operation::Recover, read) => {
                self.give(&guard.policy().invalid_request(&read.err().unwrap_or_default()))
            }
        }
    }

    /// Not generic, or each front would compile the writers of all replies once more.
    #[inline(never)]
    fn reply(&mut self, reply: Result<Success, Failure>) -> Option<u32> {
        self.put(&Reply::from(reply))
    }

    fn give(&mut self, verdict: &Verdict<'_>) -> Option<u32> {
        let stock = verdict.stock_number();
        if let Some(number) = stock.map(|number| number as usize) {
            if self.sent.get(number) == Some(&true) {
                return stock;
            }
            self.sent.resize(self.sent.len().max(number + 1), false);
            *self.sent.get_mut(number)? = true;
        }
        self.put(&Answer { result: verdict.outcome(), stock })
    }

    /// Within the JSON, it would be escaped and parsed once more.
    fn add_line(&mut self, line: Option<String>) {
        if let Some(line) = line {
            self.json.push(b'\n');
            self.json.extend_from_slice(line.as_bytes());
        }
    }

    fn put(&mut self, answer: &impl Serialize) -> Option<u32> {
        self.json.clear();
        // A snapshot may have made it huge.
        self.json.shrink_to(KEPT_BYTES);
        // These types cannot fail to serialise; a cut text would fail the caller's parse, and deny.
        let _ = serde_json::to_writer(&mut self.json, answer);
        None
    }
}
