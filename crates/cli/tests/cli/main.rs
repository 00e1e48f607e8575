//! Runs the real binary. Commands and hosts in requests are data: nothing runs or fetches them.
#![cfg(test)]

mod allow;
#[cfg(unix)]
mod audit;
mod business;
mod check;
#[cfg(unix)]
mod context;
mod diff;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod doctor;
#[cfg(unix)]
mod hook;
mod hook_dialects;
#[cfg(unix)]
mod hook_install;
#[cfg(unix)]
mod import;
mod init;
#[cfg(unix)]
mod layers;
#[cfg(target_os = "linux")]
mod learn;
mod limits;
#[cfg(unix)]
mod links;
#[cfg(unix)]
mod machine;
mod pause;
mod programs;
#[cfg(unix)]
mod project;
#[cfg(unix)]
mod scenarios;
mod schema;
#[cfg(unix)]
mod store;
mod stream;
mod support;
#[cfg(unix)]
mod tasks;
mod test;
#[cfg(unix)]
mod trail;
#[cfg(unix)]
mod trust;
mod validate;
