//! Reads a bash line into the commands and files it touches, without running it.

mod part;

pub use part::*;
