//! Where guards store their audit records. Guards that share a sink share its chain.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Error;

/// Stores each line of an audit trail before its step takes effect. Clones add to one chain.
#[derive(Clone)]
pub struct AuditSink(Arc<Mutex<Trail>>);

type Store = dyn FnMut(&str) -> io::Result<()> + Send;

pub(crate) struct Trail {
    /// Empty while the trail has none.
    pub(crate) last_line: String,
    store: Box<Store>,
}

impl AuditSink {
    /// Starts a trail. `store` is given each line, without a line feed, and must have stored it when
    /// it returns. If it fails or panics, the step is taken back. It must not call a guard that
    /// records to it, since that guard is waiting for it.
    pub fn new(store: impl FnMut(&str) -> io::Result<()> + Send + 'static) -> Self {
        Self::after("", store)
    }

    /// The same, but continues the trail that ends with `last_line`.
    pub fn after(
        last_line: &str,
        store: impl FnMut(&str) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let trail = Trail { last_line: last_line.trim().into(), store: Box::new(store) };
        Self(Arc::new(Mutex::new(trail)))
    }

    /// Held for a whole step, so that no other guard's line comes between.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Trail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Trail {
    pub(crate) fn add(&mut self, line: &str) -> Result<(), Error> {
        catch_unwind(AssertUnwindSafe(|| (self.store)(line)))
            .unwrap_or_else(|_| Err(io::Error::other("the sink panicked")))
            .map_err(|cause| Error::Audit(cause.to_string()))?;
        line.clone_into(&mut self.last_line);
        Ok(())
    }
}
