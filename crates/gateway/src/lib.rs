//! Guards agents whose code cannot be changed, by standing between them and what they call.
//!
//! This crate serves the `tollbar` command, and may change with any release.

mod admission;
mod caller;
mod failure;
mod guard;
mod listener;
pub mod mcp;
pub mod proxy;
mod signals;
pub mod sse;
mod unambiguous;
mod upstream;

pub use admission::Admission;
pub use caller::Caller;
pub use failure::Failure;
pub use guard::{Guard, KeyHolder};
pub use listener::{Listener, read_body};
pub use upstream::Upstream;
