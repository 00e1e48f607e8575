//! What a guard does besides deciding. Each takes text and gives `{"ok": …}` or `{"error": …}`.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tollbar_core::{
    Approval, Cause, Decision, Diagnostic, Millis, Outcome, Pause, Policy, PolicyError, Resolution,
    ResolveError, Settings,
};

use crate::audit_file::Recovery;
use crate::client::{Client, News};
use crate::guard::{Guard, Options};
use crate::tracker::{JsonTracker, Step};
use crate::{lock_file, options, prompt, session};

const LOAD_BYTES_PER_POLICY_BYTE: usize = 24;
const MIN_SEED_BYTES: usize = 32;
const MAX_PREGROWN_BYTES: usize = 128 << 20;

/// A call that is rare enough to go through JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Takes [`Options`](crate::Options), and starts again with no policy and an empty ledger.
    Open = 16,
    /// Takes a policy's text, and gives [`Loaded`]. It voids all stock numbers.
    Load,
    /// Takes a policy's text, and gives its diagnostics.
    Validate,
    /// Takes a [`Settlement`].
    Settle,
    /// Gives the ledger as text.
    Snapshot,
    /// Takes that text.
    Restore,
    /// Takes at least 32 characters of random text, from which ids are drawn.
    Seed,
    /// Takes the last line of an audit trail, or nothing, and records each step after it.
    Follow,
    /// Takes back the step just before, whose line could not be stored. Given the cause, it
    /// answers with the error for that step.
    Undo,
    /// Takes an [`Answered`], and gives the approval.
    Resolve,
    /// Takes an id, and gives that approval.
    Approval,
    /// Gives the approvals that wait for an answer.
    Pending,
    /// Gives the policy's [`Settings`].
    Settings,
    /// Takes a client's options, and makes the guard one that has a host.
    Connect,
    /// Takes `flush` or nothing, and gives the requests to make of the host.
    PollExchanges,
    /// Takes what came of one.
    HandleReply,
    /// Takes a [`Pause`], and gives all that is then paused.
    Pause,
    /// Takes the same, and gives what is still paused.
    Resume,
    /// Gives all that is paused.
    Pauses,
    /// Takes a fact, and gives the next step of the loop that [`Operation::Begin`](crate::Operation::Begin) began.
    Advance = 40,
    /// Takes sessions within sessions, and gives the ids and context of the innermost.
    Session,
    /// Checks the options that a binding's user gave, and gives those for [`Command::Open`].
    ReadOptions = 48,
    /// Takes an approval, and gives the question for a terminal.
    Question,
    /// Takes what was typed there, and gives whether it approves.
    IsYes,
    /// Takes what is known of an audit file's lock, and gives who holds it.
    Holder,
}

impl Command {
    /// The command with this number on the boundary.
    pub fn numbered(number: u32) -> Option<Self> {
        let all = [
            Self::Open,
            Self::Load,
            Self::Validate,
            Self::Settle,
            Self::Snapshot,
            Self::Restore,
            Self::Seed,
            Self::Follow,
            Self::Undo,
            Self::Resolve,
            Self::Approval,
            Self::Pending,
            Self::Settings,
            Self::Connect,
            Self::PollExchanges,
            Self::HandleReply,
            Self::Pause,
            Self::Resume,
            Self::Pauses,
            Self::Advance,
            Self::Session,
            Self::ReadOptions,
            Self::Question,
            Self::IsYes,
            Self::Holder,
        ];
        all.into_iter().find(|command| *command as u32 == number)
    }
}

/// What a [`Command`] answers.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply<T> {
    /// It was done.
    Ok(T),
    /// It changed nothing.
    Error(Failure),
}

impl<T> From<Result<T, Failure>> for Reply<T> {
    fn from(result: Result<T, Failure>) -> Self {
        result.map_or_else(Self::Error, Self::Ok)
    }
}

/// Why a command failed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    /// Stable, unlike the message.
    pub code: String,
    /// The cause, for a person.
    pub message: String,
    /// With the code `invalid_policy`, all that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Box<PolicyError>>,
    /// The decision that it is about, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Box<Outcome>>,
    /// The HTTP status, if it comes from a host; 0 if that did not answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u32>,
}

impl Failure {
    pub(crate) fn new(code: &str, cause: impl ToString) -> Self {
        Self {
            code: code.into(),
            message: cause.to_string(),
            policy: None,
            result: None,
            status: None,
        }
    }
}

impl From<ResolveError> for Failure {
    fn from(error: ResolveError) -> Self {
        Self::new(error.code(), error)
    }
}

/// A policy that is now in force.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Loaded {
    /// Its `name`.
    pub name: String,
    /// What loaded, but may not mean what it seems to.
    pub warnings: Vec<Diagnostic>,
}

impl From<&Policy> for Loaded {
    fn from(policy: &Policy) -> Self {
        Self { name: policy.name().into(), warnings: policy.warnings().into() }
    }
}

/// The real cost of a booked call.
#[derive(Debug, Serialize, Deserialize)]
pub struct Settlement {
    /// What `check` gave.
    pub id: String,
    /// In dollars. JSON has `null` for what is not a number.
    pub cost: Option<f64>,
    /// The call had no effect, so its quotas get back what it took.
    #[serde(default)]
    pub failed: bool,
}

/// A person's answer to the approval with this id.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answered {
    /// What `check` gave.
    pub id: String,
    /// The answer.
    pub resolution: Resolution,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Success {
    Done,
    Policy(Loaded),
    Diagnostics(Vec<Diagnostic>),
    Text(String),
    Approval(Approval),
    Approvals(Vec<Approval>),
    Paused { pauses: Vec<Pause> },
    Settings(Settings),
    News(News),
    Step(Step),
    Recovery(Recovery),
    Holder(Option<(String, Option<u64>)>),
    Json(Value),
}

pub(crate) fn run(
    guard: &mut Guard,
    client: &mut Client,
    calls: &mut JsonTracker,
    command: Command,
    text: &str,
    now: Millis,
) -> Result<Success, Failure> {
    if command != Command::Undo {
        guard.commit(true);
    }
    match command {
        Command::Open => {
            let options = parse::<Options>(text, "invalid_option")?.checked();
            *guard =
                Guard::new(options.map_err(|problem| Failure::new("invalid_option", problem))?);
            *client = Client::default();
            *calls = JsonTracker::default();
        }
        Command::Load => {
            pregrow(text.len());
            let policy = guard.load(text).map_err(|error| Failure {
                policy: Some(Box::new(error.clone())),
                ..Failure::new("invalid_policy", error)
            })?;
            return Ok(Success::Policy(policy.into()));
        }
        Command::Validate => return Ok(Success::Diagnostics(guard.validate(text))),
        Command::Snapshot => {
            return guard
                .snapshot(now)
                .map(Success::Text)
                .map_err(|error| Failure::new(error.code(), error));
        }
        Command::Restore => {
            guard.restore(text, now).map_err(|error| Failure::new(error.code(), error))?
        }
        Command::Settle if client.is_connected => {
            return Ok(Success::News(client.settle(parse(text, "invalid_argument")?)));
        }
        Command::Settle => {
            let Settlement { id, cost, failed } = parse(text, "invalid_argument")?;
            guard
                .ledger
                .correct(&id, cost.unwrap_or(f64::NAN), failed, now)
                .map_err(|error| Failure::new(error.code(), error))?;
        }
        Command::Seed if text.len() < MIN_SEED_BYTES => {
            return Err(Failure::new("invalid_argument", "a seed has at least 32 characters"));
        }
        Command::Seed => {
            guard.seed(text.as_bytes());
            calls.tracker.seed(text.as_bytes());
        }
        Command::Follow => guard.follow(text).map_err(|cause| {
            Failure::new(
                "invalid_trail",
                ["the audit trail's last record is bad: ", cause].concat(),
            )
        })?,
        Command::Undo => {
            guard.commit(false);
            if !text.is_empty() {
                return Err(unrecorded(text));
            }
        }
        Command::Resolve => {
            let Answered { id, resolution } = parse(text, "invalid_argument")?;
            return Ok(match client.is_connected {
                true => Success::News(client.resolve(&id, resolution)),
                false => Success::Approval(guard.resolve(&id, resolution, now)?),
            });
        }
        Command::Approval if client.is_connected => return Ok(Success::News(client.status(text))),
        Command::Approval => {
            return Ok(Success::Approval(
                guard.approval(text, now).ok_or(ResolveError::UnknownId)?,
            ));
        }
        Command::Pending => return Ok(Success::Approvals(guard.pending(now))),
        Command::Pause | Command::Resume => {
            let (order, stops) = (parse(text, "invalid_argument")?, command == Command::Pause);
            if client.is_connected {
                let route = if stops { "/pause" } else { "/resume" };
                return Ok(Success::News(client.order(route, order)));
            }
            let ledger = &mut guard.ledger;
            let pauses = if stops { ledger.pause(&order, now) } else { ledger.resume(&order, now) };
            let pauses = pauses.map_err(|error| Failure::new("invalid_argument", error))?;
            return Ok(Success::Paused { pauses });
        }
        Command::Pauses if client.is_connected => return Ok(Success::News(client.pauses())),
        Command::Pauses => return Ok(Success::Paused { pauses: guard.ledger.pauses() }),
        Command::Connect => {
            *client = Client::new(parse(text, "invalid_option")?, guard);
            calls.has_host = true;
        }
        Command::Advance => {
            return Ok(calls.advance(guard, text, now)?.map_or(Success::Done, Success::Step));
        }
        Command::Session => return Ok(Success::Json(session::open(text, guard, now)?)),
        Command::PollExchanges => {
            return Ok(Success::News(client.poll_exchanges(now, text == "flush")));
        }
        Command::HandleReply => {
            return Ok(Success::News(client.handle_reply(
                guard,
                &parse(text, "invalid_argument")?,
                now,
            )));
        }
        Command::ReadOptions => {
            return options::read(&parse(text, "invalid_option")?).map(Success::Json);
        }
        Command::Question => {
            return Ok(Success::Text(prompt::question(&parse(text, "invalid_argument")?)));
        }
        Command::IsYes => return Ok(Success::Json(prompt::is_yes(text).into())),
        Command::Holder => {
            return Ok(Success::Holder(lock_file::holder(&parse(text, "invalid_argument")?)));
        }
        Command::Settings => {
            return Ok(Success::Settings(Settings::clone(guard.policy().settings())));
        }
    }
    Ok(Success::Done)
}

fn unrecorded(cause: &str) -> Failure {
    let reason = ["The audit record cannot be written: ", cause].concat();
    let failure = Failure::new("audit_failure", &reason);
    let result = Outcome::built_in(Decision::Deny, Cause::Failure, "audit:failure", reason);
    Failure { result: Some(result.into()), ..failure }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, code: &'static str) -> Result<T, Failure> {
    serde_json::from_slice(json.as_bytes()).map_err(|error| Failure::new(code, error))
}

/// Wasm memory otherwise grows by 64 kB at a time, and each step is slow in V8.
fn pregrow(policy_bytes: usize) {
    let expected = policy_bytes.saturating_mul(LOAD_BYTES_PER_POLICY_BYTE).min(MAX_PREGROWN_BYTES);
    let mut room = Vec::<u8>::new();
    // Under a memory cap, the policy may fit although this guess does not.
    let _ = room.try_reserve(expected);
    drop(std::hint::black_box(room));
}
