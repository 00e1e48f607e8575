//! The one API behind Tollbar's WebAssembly fronts, so that a binding only moves bytes.
//!
//! [`Guard`] is a policy with its ledger. [`Port`] offers it over a byte buffer. Neither does IO.

mod command;
mod frame;
mod guard;
mod port;

pub use command::Command;
pub use guard::{Guard, Options};
pub use port::{Call, Port};
