//! One module for each command, with its `Options` and `run`.

pub mod allow;
pub mod approvals;
pub mod audit;
pub mod check;
pub mod diff;
pub mod doctor;
pub mod explain;
pub mod hook;
pub mod import;
pub mod init;
pub mod keys;
pub mod learn;
pub mod mcp;
pub mod notices;
pub mod pause;
pub mod policy;
pub mod programs;
pub mod replay;
pub mod reviewers;
pub mod schema;
pub mod serve;
pub mod tenants;
pub mod test;
pub mod tools;
pub mod trust;
pub mod validate;
