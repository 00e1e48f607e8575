//! The audit trail: records, their chain, and the masking of secrets.

mod chain;
mod mask;
mod record;
mod replay;
mod secrets;
mod verify;

pub use chain::Head;
pub(crate) use mask::{Masked, Masker};
pub use record::{AllowedBy, LOCAL_TENANT, Record, RecordKind};
pub use replay::{Change, Replay};
pub use verify::{Fault, Verifier};
