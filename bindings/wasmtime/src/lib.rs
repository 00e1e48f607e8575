//! Runs `tollbar.wasm` under wasmtime, as a typed [`Guard`].
//!
//! Compile the [`Module`] once, and make any number of guards from it. Each has its own memory and
//! ledger, and can be shared between threads.
//!
//! ```no_run
//! use tollbar_wasmtime::{Decision, Guard, Module, Options, Request};
//!
//! let module = Module::new(&std::fs::read("tollbar.wasm")?)?;
//! let guard = Guard::load(&module, &std::fs::read_to_string("tollbar.yaml")?, Options::default())?;
//! let request = Request { scope: "shell".into(), command: "git status".into(), ..Request::default() };
//! assert_eq!(guard.check(&request).decision, Decision::Allow);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod error;
mod guard;
mod instance;
mod module;
mod options;

pub use audit::AuditSink;
pub use error::Error;
pub use guard::Guard;
pub use module::Module;
pub use options::{Clock, Options};
pub use tollbar_core::{
    Approval, ApprovalState, Approvers, Cause, Code, Decision, Diagnostic, ExplainedPart,
    Explanation, Outcome, PartKind, Pause, PolicyError, Record, Request, Resolution, Severity,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
