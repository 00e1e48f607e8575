//! Finds secrets and personal data in text, for a rule's `contains` and for masking.

pub mod cards;
pub(crate) mod ibans;
pub mod secrets;
mod words;
