//! The matchers, beside simpler or well-known ones.

mod index_against_naive;
mod paths_against_globset;
