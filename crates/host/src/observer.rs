//! Tells a server what its host has committed, for metrics and spans.

use std::collections::HashMap;
use std::sync::Arc;

use tollbar_core::{Millis, Record};

/// It runs on the writer's thread, so it must be quick.
pub type Observer = Arc<dyn Fn(&Committed) + Send + Sync>;

/// The headers that name a caller's trace.
pub type TraceHeaders = HashMap<String, String>;

/// A step that is durable.
#[non_exhaustive]
pub struct Committed {
    /// Its record.
    pub record: Record,
    /// If it is the answer that settled an approval, how long that had waited.
    pub waited: Option<Millis>,
    /// If it is the check of a registered tool's call that is traced, the trace.
    pub trace: Option<TraceHeaders>,
}
