//! The one API behind Tollbar's WebAssembly fronts, so that a binding only moves bytes.
//!
//! [`Guard`] is a policy with its ledger. [`Port`] offers it over a byte buffer. [`ToolCallTracker`]
//! follows a tool call through its checks and waits. None of them does IO.
//! The bytes are stable, as docs/abi.md has them; this crate's API may change with any release.

mod assess;
mod audit_file;
mod client;
mod command;
pub mod frame;
mod guard;
mod lock_file;
mod options;
mod port;
mod prompt;
mod session;
mod tracker;
mod value;

pub use assess::{Assessed, History};
pub use audit_file::{NotATrail, Recovery, is_torn, recover};
pub use command::{Answered, Command, Failure, Loaded, Reply, Settlement};
pub use guard::{Guard, Options};
pub use port::{ABI_VERSION, Answer, Operation, Port, RESERVE};
pub use tracker::{Begin, Done, Effect, Fact, Kind, Refusal, Status, ToolCallTracker, for_model};
