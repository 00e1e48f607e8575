//! The connections of all that is not a tenant's step.

use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Result;
use crate::store::{Cell, Connection, Purpose, Row, Store};

const MAX_IDLE: usize = 8;

pub(crate) struct Pool {
    store: Arc<dyn Store>,
    idle: Mutex<Vec<Box<dyn Connection>>>,
}

impl Pool {
    pub(crate) fn new(store: Arc<dyn Store>, first: Box<dyn Connection>) -> Self {
        Self { store, idle: Mutex::new(vec![first]) }
    }

    /// A connection of its own, outside any transaction.
    pub(crate) fn connect(&self) -> Result<Box<dyn Connection>> {
        self.store.connect()
    }

    /// Runs one statement.
    pub(crate) fn query(
        &self,
        purpose: Purpose,
        sql: &str,
        parameters: &[Cell],
    ) -> Result<Vec<Row>> {
        self.with(purpose, |connection| connection.query(sql, parameters))
    }

    /// Runs `work` in a transaction.
    pub(crate) fn with<T>(
        &self,
        purpose: Purpose,
        work: impl FnOnce(&mut dyn Connection) -> Result<T>,
    ) -> Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut connection = begin(&*self.store, kept, purpose)?;
        let value = work(&mut *connection)?;
        connection.script("COMMIT")?;
        let mut idle = idle();
        if idle.len() < MAX_IDLE {
            idle.push(connection);
        }
        Ok(value)
    }
}

/// Starts a transaction on `kept`, or on a new connection: the server may have closed an idle one.
pub(crate) fn begin(
    store: &dyn Store,
    kept: Option<Box<dyn Connection>>,
    purpose: Purpose,
) -> Result<Box<dyn Connection>> {
    let begun =
        |mut connection: Box<dyn Connection>| connection.begin(purpose).map(|()| connection);
    kept.and_then(|kept| begun(kept).ok()).map_or_else(|| begun(store.connect()?), Ok)
}
