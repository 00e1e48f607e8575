//! What kind of thing made a decision.

use serde::{Deserialize, Serialize};

/// What decided. Programs branch on this, and leave `matched_rule` to people and logs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A rule that the policy lists.
    Rule,
    /// A command's effect, by the policy's `effects`.
    Effect,
    /// Nothing else decides, and the policy's `otherwise` asks.
    Otherwise,
    /// No rule allows it.
    NoRule,
    /// No rule is against a coding agent's own tool.
    Unopposed,
    /// The request is malformed.
    InvalidRequest,
    /// A tool's arguments do not show what the call does.
    InvalidArguments,
    /// A line, script or host cannot be read.
    Unreadable,
    /// A command, path or host is known only at run time.
    UnknownTarget,
    /// A path leads out of the working folder.
    PathTraversal,
    /// A rate limit is used up.
    RateLimit,
    /// The cost limits: they allow, deny or ask.
    CostLimit,
    /// Its approval still waits for an answer.
    Pending,
    /// A person agreed.
    Approved,
    /// A person refused.
    Rejected,
    /// A person changed the arguments, so the call does not run with its own.
    Changed,
    /// Its approval lapsed.
    Expired,
    /// The caller stopped waiting for an answer.
    Timeout,
    /// The call has used its approval already.
    ApprovalUsed,
    /// The agent has too many approvals waiting.
    TooManyPending,
    /// There is no way to ask a person.
    NobodyToAsk,
    /// A call with the same idempotency key was allowed already.
    IdempotencyKeyUsed,
    /// A person has paused the agent, its session or the tenant.
    Paused,
    /// The server refused the key.
    HostAuth,
    /// The server has no such tenant or route.
    HostNotFound,
    /// The server is down, so the fail mode decided.
    HostUnreachable,
    /// The server's answer is of no use.
    HostFailure,
    /// The engine, the ledger, the store or the audit trail failed.
    Failure,
    /// The call is over a quota.
    Quota,
    /// A cause that this release has no name for.
    #[serde(other)]
    Other,
}

impl Cause {
    /// The cause of a result that comes without one: an audit record, or an older server's answer.
    /// Nothing else may look into the text of `matched_rule`.
    #[doc(hidden)]
    pub fn of_matched_rule(matched_rule: &str) -> Self {
        let Some((decision, label)) = matched_rule.split_once(':') else {
            return if matched_rule.is_empty() { Self::NoRule } else { Self::Other };
        };
        match label.split_once(':').unwrap_or((label, "")) {
            ("approved", "") if decision == "allow" => Self::Approved,
            ("approved", "") => Self::Rejected,
            ("effect", _) => Self::Effect,
            ("otherwise", "") => Self::Otherwise,
            ("pending", "") => Self::Pending,
            ("paused", "") => Self::Paused,
            ("approval", "changed") => Self::Changed,
            ("approval", "expired") => Self::Expired,
            ("approval", "timeout") => Self::Timeout,
            ("approval", "used") => Self::ApprovalUsed,
            ("approval", "too_many") => Self::TooManyPending,
            ("approval", "nobody_to_ask") => Self::NobodyToAsk,
            ("idempotency", "used") => Self::IdempotencyKeyUsed,
            ("request", "invalid") | ("cost", "negative_value") => Self::InvalidRequest,
            ("tool", "invalid_arguments") => Self::InvalidArguments,
            ("tool", "unopposed") => Self::Unopposed,
            ("shell", "unparseable_command" | "unparseable_script" | "powershell")
            | (_, "invalid_host") => Self::Unreadable,
            (_, "unknown_command" | "unknown_path" | "unknown_host") => Self::UnknownTarget,
            ("filesystem", "path_traversal") => Self::PathTraversal,
            ("ratelimit", _) => Self::RateLimit,
            ("quota", _) => Self::Quota,
            ("cost", "within_limits")
            | (_, "max_per_action" | "max_per_session" | "max_per_agent" | "alert_threshold") => {
                Self::CostLimit
            }
            ("host", "auth") => Self::HostAuth,
            ("host", "not_found") => Self::HostNotFound,
            ("host", "unreachable") => Self::HostUnreachable,
            ("host", "failure") => Self::HostFailure,
            ("adapter" | "audit" | "engine" | "gate", "failure")
            | ("ledger" | "store", "full" | "unavailable") => Self::Failure,
            _ => Self::Rule,
        }
    }
}
