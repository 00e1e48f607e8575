//! What an agent's request would do, as data: a [`Plan`] of [`Step`]s.
//!
//! `tollbar-read` makes plans and `tollbar-rules` judges them, so readers know no rules and rules
//! know no syntax. This crate's API may change with any release, apart from what `tollbar-core`
//! re-exports.

mod context;
mod effect;
mod exact;
mod json;
mod money;
mod request;
pub mod scope;
mod shell;
mod step;
mod wire;

pub use context::*;
pub use effect::{Effect, Effects};
pub use exact::*;
pub use json::*;
pub use money::Money;
pub use request::*;
pub use shell::*;
pub use step::*;
