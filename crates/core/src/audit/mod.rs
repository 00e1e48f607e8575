//! The audit trail: records, their chain, and the masking of secrets.

mod chain;
mod excerpt;
mod mask;
mod record;
mod secrets;
mod verify;

pub use chain::Head;
pub(crate) use excerpt::DIGEST_LABEL;
pub use mask::masked_request;
pub(crate) use mask::{Masked, Masker, REDACTED};
pub use record::{AllowedBy, LOCAL_TENANT, Record, RecordKind};
pub use verify::{Fault, Verifier};
