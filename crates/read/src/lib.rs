//! Reads a request into a [`Plan`](tollbar_plan::Plan) of what it would do, without running it.
//!
//! [`RequestReader::read`] is the entry point. The functions that read one bash line are public too,
//! since a rule's pattern is read as a line is. The API may change with any release.
//!
//! ```
//! use tollbar_read::{Catalog, Step, read};
//!
//! let parts = read(r#"sudo rm -r "$(pwd)""#, Catalog::WHOLE)?;
//! let commands = parts.iter().filter_map(|part| match part {
//!     Step::Command(command) => Some(command.text.as_str()),
//!     _ => None,
//! });
//! assert!(commands.eq(["sudo rm -r $(pwd)", "rm -r $(pwd)", "pwd"]));
//! # Ok::<(), tollbar_read::ReadError>(())
//! ```

mod bash;
pub mod host;
pub mod path;
mod programs;
mod request;
mod tasks;
mod tool;
mod verify;
mod zsh;

pub use bash::plain::is_plain;
pub use bash::walk::{read, trace, trace_plain, trace_powershell};
pub use programs::{Argument, Catalog, Invocation, Usage};
pub use request::{PlainCommand, RequestReader};
pub use tollbar_plan::{Access, Command, File, Form, Group, Joint, Reach, Step, Url, Word};
pub use tollbar_syntax::error::ReadError;
pub use tollbar_syntax::limits::{MAX_DEPTH, MAX_PARTS, MAX_WORK_BYTES};
pub use tollbar_syntax::variables::{is_harmless, steering_assignments};
pub use tool::{
    AGENT_TOOL_SCOPES, SqlArgument, ToolMapping, ToolScopes, agent_tool_scope, built_in_scope,
    canonical_tool_name, names_place,
};
pub use verify::{verify_entry, verify_examples, verify_files};
