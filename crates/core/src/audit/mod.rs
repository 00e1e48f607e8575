//! The audit trail: records, their chain, and the masking of secrets.

mod chain;
mod excerpt;
mod mask;
mod record;
mod stand_ins;
mod verify;

pub use chain::Head;
pub use excerpt::DIGEST_LABEL;
pub(crate) use mask::{Masked, Masker, REDACTED_CARD};
pub use mask::{masked_comment, masked_request};
pub use record::{AllowedBy, LOCAL_TENANT, Record, RecordKind};
pub(crate) use stand_ins::StandIns;
pub(crate) use tollbar_rules::sensitive::secrets::REDACTED;
pub use verify::{Fault, Verifier};
