//! Compiles policy text to a [`Policy`], which judges a request's plan and gives a [`Verdict`].
//!
//! Limits that need a ledger are only noted, as [`Demands`]. This crate's API may change with any
//! release, apart from what `tollbar-core` re-exports.

mod amount;
mod approvers;
mod cause;
mod demands;
pub mod digest;
pub mod duration;
mod facts;
mod judge;
mod lineage;
mod matching;
mod outcome;
mod policy;
pub mod sensitive;
mod validate;
mod verdict;

pub use amount::Amount;
pub use approvers::Approvers;
pub use cause::Cause;
pub use demands::{Budget, Demands, Quota, Rate};
pub use facts::{Entry, Fact, Facts, Key, KeyKind};
pub use judge::{ExplainedPart, Explanation, Lookups, PartKind};
pub use lineage::{Lineage, SESSION_LIFE, SessionDigest};
pub use matching::regex::Regex;
pub use outcome::{Decision, Outcome};
pub use policy::{Format, Policy, Price, Recipient, Settings};
pub use verdict::{Assessment, StepEffects, Verdict};
