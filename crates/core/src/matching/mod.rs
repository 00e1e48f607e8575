//! Comparing a request's fields with a rule's, each in its canonical form.

pub(crate) mod argument;
pub(crate) mod braces;
pub(crate) mod chain;
pub(crate) mod glob;
pub(crate) mod host;
pub(crate) mod index;
pub(crate) mod path;
pub(crate) mod path_glob;
pub(crate) mod regex;
pub(crate) mod resolve;
mod segment;
pub(crate) mod sequence;
pub(crate) mod shape;
