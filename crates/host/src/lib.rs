//! Keeps approvals, budgets and the audit trail in SQLite or PostgreSQL.
//!
//! A call returns only once its record and its effects are on disk, and an error means that the
//! action must not run. Threads share a [`Host`], and their steps share commits.
//!
//! ```no_run
//! use std::sync::Arc;
//! use tollbar_host::{Decision, Host, Options, Policy, Request};
//!
//! let host = Host::open("tollbar.db", Options::default())?;
//! let policy = Arc::new(Policy::parse(&std::fs::read_to_string("tollbar.yaml")?)?);
//! let request = Request { scope: "shell".into(), command: "git status".into(), ..Request::default() };
//! assert_eq!(host.tenant("local")?.check(policy, request)?.decision, Decision::Allow);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod access;
mod audit;
#[doc(hidden)]
pub mod certificates;
mod changes;
mod check;
mod delegated;
mod error;
mod host;
mod http;
mod inbox;
mod ledger;
mod notices;
mod observer;
mod options;
mod paused;
mod pauses;
mod pins;
mod policies;
mod pool;
mod probe;
mod runs;
mod shift;
mod signers;
mod space;
#[doc(hidden)]
pub mod store;
mod tables;
mod tenant;
#[doc(hidden)]
pub mod time;
mod transaction;
mod writer;

pub use access::{ApiKey, NewKey, Reviewer, Role};
pub use audit::{Checkpoint, Cursor, FeedPage, FeedStart, Page, Query, SigningKey, Verified};
pub use changes::Author;
pub use error::{Error, Result};
pub use host::Host;
pub use notices::Backlog;
pub use options::{Clock, Options};
pub use policies::PolicyVersion;
pub use runs::{Connector, Tool};
pub use tenant::Tenant;
pub use tollbar_core::{
    Approval, ApprovalState, Approvers, Cause, Decision, Evaluator, Fault, Folders, Head, Lookups,
    Outcome, Pause, Policy, Record, RecordKind, Request, Resolution,
};

// What is hidden serves Tollbar's other crates, and may change with any release.
#[doc(hidden)]
pub use {
    access::{Account, Login},
    audit::{
        COST_TOPIC, Count, Counts, FOLLOW_UPS, Found, Interval, Overview, Pending, Period, Session,
        TOPIC_SEPARATOR, WAIT_TOPICS, subject_of,
    },
    http::http_client,
    inbox::Waiting,
    notices::{SlackApp, SlackButton, approval_url},
    observer::{Committed, Observer, TraceHeaders},
    pins::ask_if_changed,
    policies::{Difference, DifferenceKind, Replacement, Shadow, ShadowCounts, ShadowRunner},
    runs::{Invocation, InvocationState, InvokeRequest, Invoked, Run},
    signers::Credential,
    tables::RECORDS,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/host.md")]
struct Manual;
