//! One module for each command, with its `Options` and `run`.

pub mod check;
pub mod explain;
pub mod init;
pub mod schema;
pub mod test;
pub mod validate;
