//! What each kind of rule matches, by example and beside simpler or well-known matchers.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

mod arguments;
mod commands;
mod contents;
mod hosts;
mod index_against_naive;
mod paths;
mod paths_against_globset;
mod redaction_patterns;
mod support;
