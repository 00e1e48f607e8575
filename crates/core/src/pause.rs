//! A person's order that an agent, a session or a whole tenant do nothing for now.

use std::fmt;

use serde::{Deserialize, Serialize};
use tollbar_plan::MAX_ID_BYTES;
use tollbar_rules::duration::Millis;
use tollbar_rules::{Cause, Outcome};

/// While it stands, every check that it covers is denied. It names exactly one of `all`, `agent_id`
/// and `session_id`, so that an id which is missing by mistake does not mean everybody.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pause {
    /// It covers the whole tenant, or all of a local guard.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
    /// The agent that it covers.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub agent_id: String,
    /// The session that it covers, with those below it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub session_id: String,
    /// The sessions that are known to lie below that one. The ledger sets them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<String>,
    /// Who ordered it.
    pub by: String,
    /// Why. The agent is told.
    pub reason: String,
    /// When. The ledger sets it.
    pub at: Millis,
}

impl Pause {
    /// Of the whole tenant, or all of a local guard.
    pub fn all() -> Self {
        Self { all: true, ..Self::default() }
    }

    /// Of one agent.
    pub fn agent(id: &str) -> Self {
        Self { agent_id: id.into(), ..Self::default() }
    }

    /// Of one session and those below it.
    pub fn session(id: &str) -> Self {
        Self { session_id: id.into(), ..Self::default() }
    }

    /// With who orders it, and why.
    pub fn by(self, name: &str, reason: &str) -> Self {
        Self { by: name.into(), reason: reason.into(), ..self }
    }

    /// Whether it stops this agent's calls in this session, which has this parent.
    #[doc(hidden)]
    pub fn covers(&self, [agent, session, parent]: [&str; 3]) -> bool {
        self.all
            || !agent.is_empty() && self.agent_id == agent
            || self.has_session(session)
            || self.has_session(parent)
    }

    /// Whether both name the same agent, session or tenant.
    #[doc(hidden)]
    pub fn has_same_target(&self, other: &Self) -> bool {
        self.all == other.all
            && self.agent_id == other.agent_id
            && self.session_id == other.session_id
    }

    pub(crate) fn has_session(&self, id: &str) -> bool {
        !id.is_empty() && (self.session_id == id || self.children.iter().any(|child| child == id))
    }

    pub(crate) fn check(&self) -> Result<(), PauseError> {
        let Self { all, agent_id, session_id, by, reason, .. } = self;
        if u8::from(*all) + u8::from(!agent_id.is_empty()) + u8::from(!session_id.is_empty()) != 1 {
            return Err(PauseError::NoTarget);
        }
        match [agent_id, session_id, by, reason].iter().any(|text| text.len() > MAX_ID_BYTES) {
            true => Err(PauseError::TooLong),
            false => Ok(()),
        }
    }

    pub(crate) fn denial(&self) -> Outcome {
        let subject = match self {
            Self { all: true, .. } => "Every agent",
            _ if self.session_id.is_empty() => "This agent",
            _ => "This session",
        };
        let by = if self.by.is_empty() { "a person" } else { &self.by };
        let colon = if self.reason.is_empty() { "" } else { ": " };
        let reason = [subject, " is paused by ", by, colon, &self.reason].concat();
        Outcome::denial(Cause::Paused, "paused", reason)
    }
}

/// Why an order to pause or resume was not taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PauseError {
    /// It names nobody, or more than one.
    NoTarget,
    /// An id, the name or the reason is too long.
    TooLong,
    /// Too many agents and sessions are paused already.
    TooMany,
}

impl fmt::Display for PauseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoTarget => "name exactly one of an agent, a session and `all`",
            Self::TooLong => "an id, a name and a reason may each have 1,024 bytes",
            Self::TooMany => "1,000 agents and sessions are paused; resume some, or pause all",
        })
    }
}

impl std::error::Error for PauseError {}
