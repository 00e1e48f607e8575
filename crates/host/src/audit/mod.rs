//! Reading, proving and shortening a tenant's trail.

mod catch_up;
pub(crate) mod category;
mod checkpoint;
mod counts;
mod feed;
mod query;
mod sessions;
mod sql;
pub(crate) mod totals;
mod trail;

pub use checkpoint::{Checkpoint, SigningKey};
pub use counts::{Counts, Pending};
pub use feed::{FeedPage, FeedStart};
pub use query::{Cursor, Page, Query};
pub use sessions::Session;
pub use trail::Verified;
