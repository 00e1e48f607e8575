use super::*;
pub(super) const PROGRAMS: &[Program] = &[];
