//! Reading, proving and shortening a tenant's trail.

mod checkpoint;
mod counts;
mod query;
mod sessions;
mod trail;

pub use checkpoint::{Checkpoint, SigningKey};
pub use counts::Counts;
pub use query::{Cursor, Page, Query};
pub use sessions::Session;
pub use trail::Verified;
