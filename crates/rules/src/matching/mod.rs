//! Comparing a request's fields with a rule's, each in its canonical form.

pub(crate) mod argument;
pub(crate) mod chain;
mod filter;
pub(crate) mod glob;
pub(crate) mod index;
pub(crate) mod path_glob;
pub(crate) mod regex;
mod segment;
pub(crate) mod sequence;
pub(crate) mod shape;
pub(crate) mod spread;
pub(crate) mod value_index;
