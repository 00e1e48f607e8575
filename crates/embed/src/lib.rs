//! The one API behind Tollbar's WebAssembly fronts, so that a binding only moves bytes.
//!
//! [`Guard`] is a policy with its ledger. [`Port`] offers it over a byte buffer. Neither does IO.

mod frame;
mod guard;
mod port;

pub use guard::{Guard, Options};
pub use port::{Call, Port};
