//! Reading, proving and shortening a tenant's trail.

mod checkpoint;
mod query;
mod trail;

pub use checkpoint::{Checkpoint, SigningKey};
pub use query::{Cursor, Page, Query};
pub use trail::Verified;
