//! The text that people write for Tollbar: YAML read into typed values, each fault with its line,
//! and excerpts that are safe to show.
//!
//! Policies and the catalog of programs share it. Its API may change with any release.
#![allow(missing_docs, reason = "what `tollbar-core` re-exports is documented")]

mod chars;
mod decimal;
pub mod diagnostic;
pub mod read;
mod scalars;
mod sequence;
mod syntax;
pub mod yaml;

pub use chars::*;
pub use decimal::parse_decimal;
pub use sequence::matches_in_order;
pub use serde_json;
pub use syntax::syntax_error;
