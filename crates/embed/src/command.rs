//! What a guard does besides deciding. Each takes text and gives `{"ok": …}` or `{"error": …}`.

use serde::{Deserialize, Serialize};
use tollbar_core::{Diagnostic, Millis, PolicyError};

use crate::guard::Guard;

const LOAD_BYTES_PER_POLICY_BYTE: usize = 24;
const MAX_PREGROWN_BYTES: usize = 128 << 20;

/// A call that is rare enough to go through JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Takes [`Options`](crate::Options), and starts again with no policy and an empty ledger.
    Open,
    /// Takes a policy's text, and gives `{name, warnings}`. It voids all stock numbers.
    Load,
    /// Takes a policy's text, and gives its diagnostics.
    Validate,
    /// Takes `{id, cost}`.
    Settle,
}

impl Command {
    /// The command with this number on the boundary.
    pub fn numbered(number: u32) -> Option<Self> {
        let all = [Self::Open, Self::Load, Self::Validate, Self::Settle];
        all.get(number.checked_sub(16)? as usize).copied()
    }
}

/// Why a command failed.
#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Box<PolicyError>>,
}

impl Failure {
    pub(crate) fn new(code: &'static str, cause: impl ToString) -> Self {
        Self { code, message: cause.to_string(), policy: None }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Success<'a> {
    Done,
    Policy { name: &'a str, warnings: &'a [Diagnostic] },
    Diagnostics(Vec<Diagnostic>),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply<'a> {
    Ok(Success<'a>),
    Error(Failure),
}

#[derive(Deserialize)]
struct Settlement {
    id: String,
    cost: Option<f64>,
}

pub(crate) fn run<'g>(
    guard: &'g mut Guard,
    command: Command,
    text: &str,
    now: Millis,
) -> Result<Success<'g>, Failure> {
    match command {
        Command::Open => *guard = Guard::new(parse(text, "invalid_option")?),
        Command::Load => {
            pregrow(text.len());
            let policy = guard.load(text).map_err(|error| Failure {
                policy: Some(Box::new(error.clone())),
                ..Failure::new("invalid_policy", error)
            })?;
            return Ok(Success::Policy { name: policy.name(), warnings: policy.warnings() });
        }
        Command::Validate => return Ok(Success::Diagnostics(guard.validate(text))),
        Command::Settle => {
            let Settlement { id, cost } = parse(text, "invalid_argument")?;
            guard
                .settle(&id, cost.unwrap_or(f64::NAN), now)
                .map_err(|error| Failure::new(error.code(), error))?;
        }
    }
    Ok(Success::Done)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, code: &'static str) -> Result<T, Failure> {
    serde_json::from_slice(json.as_bytes()).map_err(|error| Failure::new(code, error))
}

/// Wasm memory otherwise grows by 64 kB at a time, and each step is slow in V8.
fn pregrow(policy_bytes: usize) {
    let expected = policy_bytes.saturating_mul(LOAD_BYTES_PER_POLICY_BYTE).min(MAX_PREGROWN_BYTES);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(expected)));
}
