//! Comparing a request's fields with a rule's, each in its canonical form.

pub(crate) mod glob;
pub(crate) mod host;
pub(crate) mod index;
pub(crate) mod path;
