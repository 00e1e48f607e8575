//! The audit trail: records, their chain, and the masking of secrets.

mod chain;
mod excerpt;
mod mask;
mod record;
mod stand_ins;
mod verify;

pub use chain::Head;
pub(crate) use excerpt::DIGEST_LABEL;
pub use mask::masked_request;
pub(crate) use mask::{Masked, Masker, REDACTED_CARD};
pub use record::{AllowedBy, LOCAL_TENANT, Record, RecordKind};
pub(crate) use stand_ins::StandIns;
pub(crate) use tollbar_rules::sensitive::secrets::REDACTED;
pub use verify::{Fault, Verifier};
