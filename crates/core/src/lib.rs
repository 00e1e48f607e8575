//! Decides whether an AI agent's action is allowed, denied or needs a person's approval.
//!
//! The crate reads no clock, randomness, file or environment: time is an argument, and what
//! happened earlier comes in as [`Facts`].
//!
//! ```
//! use tollbar_core::{Decision, MemoryLedger, Policy, Request};
//!
//! let policy = Policy::parse(
//!     "{version: 1, name: demo, rules: [{scope: shell, allow: [{pattern: 'ls *'}]}]}",
//! )?;
//! let request = Request { scope: "shell".into(), command: "ls -l; rm x".into(), ..Request::default() };
//! let verdict = MemoryLedger::default().check(&policy, &request, 0);
//! assert_eq!(verdict.decision(), Decision::Deny);
//! assert_eq!(verdict.reason(), "No rule allows this: `rm x`");
//! # Ok::<(), tollbar_core::PolicyError>(())
//! ```

mod approval;
mod audit;
mod content;
mod evaluator;
mod ids;
mod key_agents;
mod ledger;
mod pause;
mod replay;
mod task_file;

pub use approval::{Approval, ApprovalState, Resolution, ResolveError};
pub use audit::{AllowedBy, Fault, Head, LOCAL_TENANT, Record, RecordKind, Verifier};
pub use evaluator::Evaluator;
pub use ledger::{LedgerOptions, MemoryLedger, SettleError, SnapshotError};
pub use pause::{Pause, PauseError};
pub use replay::{Change, Replay};
pub use tollbar_plan::{
    CODING_AGENT, Effect, MAX_REQUEST_BYTES, MAX_TASK_FILE_BYTES, Money, Request,
    UNREADABLE_TASK_FILE,
};
pub use tollbar_read::path::Folders;
pub use tollbar_rules::duration::Millis;
pub use tollbar_rules::{
    Approvers, Cause, Decision, ExplainedPart, Explanation, Facts, Format, Lookups, Outcome,
    PartKind, Policy, StepEffects, Verdict,
};
pub use tollbar_text::diagnostic::{Code, Diagnostic, PolicyError, Severity};
pub use tollbar_text::yaml::MAX_POLICY_BYTES;
// What is hidden serves Tollbar's other crates, and may change with any release.
#[doc(hidden)]
pub use {
    audit::{DIGEST_LABEL, masked_comment, masked_request},
    content::content_digest,
    ids::Ids,
    key_agents::KeyAgents,
    ledger::{
        Account, Action, Asking, Booking, CHANGED_TOOL, CONVERSATION, CallIds, CallKeys, Changes,
        Clock, EntryWrite, FOLDER_KEYS, KnownCall, LedgerUpdate, LedgerView, Shift,
    },
    replay::ReplayLedger,
    task_file::task_file_text,
    tollbar_plan::{
        CALL_TOO_LARGE, EXACT_KEYS, MAX_CALL_BYTES, MAX_ID_BYTES, MAX_JSON_BYTES,
        TOO_LARGE_TO_READ, check_context, check_json_size, inherit_context, json_outline,
        json_problem, json_text, read_meta, unrounded, with_exact_digits, with_numbers_as_written,
    },
    tollbar_read::AGENT_TOOL_SCOPES,
    tollbar_rules::{
        Assessment, Entry, Fact, Key, KeyKind, Price, Recipient, Settings, digest::sha256,
        duration::parse as parse_duration,
    },
    tollbar_text::{is_unprintable, odd_space_hint, printable},
};
