//! Reading, proving and shortening a tenant's trail.

mod catch_up;
pub(crate) mod category;
mod checkpoint;
mod counts;
mod feed;
pub(crate) mod figures;
mod lines;
mod overview;
mod query;
mod sessions;
mod spelling;
mod sql;
mod subject;
mod tenant_totals;
pub(crate) mod totals;
mod trail;

pub use checkpoint::{Checkpoint, SigningKey};
pub use counts::{Counts, Pending};
pub use feed::{FeedPage, FeedStart};
pub use figures::{COST_TOPIC, FOLLOW_UPS, TOPIC_SEPARATOR, WAIT_TOPICS};
pub use lines::Found;
pub use overview::{Interval, Overview, Period};
pub use query::{Count, Cursor, Page, Query};
pub use sessions::Session;
pub use subject::of as subject_of;
pub use trail::Verified;
