//! One module for each command, with its `Options` and `run`.

pub mod approvals;
pub mod audit;
pub mod check;
pub mod explain;
pub mod init;
pub mod notices;
pub mod replay;
pub mod schema;
pub mod test;
pub mod validate;
