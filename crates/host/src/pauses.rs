//! Pausing a tenant, or its agents and sessions. Each check reads the pauses under the tenant's lock.

use tollbar_core::{Changes, LedgerUpdate, LedgerView, Pause, PauseError};

use crate::error::{Error, Result};
use crate::ledger::StoredLedger;
use crate::store::Purpose;
use crate::tenant::Tenant;

type Step =
    fn(&mut LedgerUpdate<'_>, &Pause) -> std::result::Result<(Vec<Pause>, Changes), PauseError>;

impl Tenant {
    /// Denies every check that `order` covers, on every host of the store, from now until
    /// [`Tenant::resume`]. It gives all that is then paused.
    pub fn pause(&self, order: Pause) -> Result<Vec<Pause>> {
        self.take_order(order, |update, order| update.pause(order))
    }

    /// Lifts the pause that names the same as `order`, if there is one, and gives those that remain.
    pub fn resume(&self, order: Pause) -> Result<Vec<Pause>> {
        self.take_order(order, |update, order| update.resume(order))
    }

    /// All that is paused, oldest first.
    pub fn pauses(&self) -> Result<Vec<Pause>> {
        self.host.pool.with(Purpose::Read, |connection| {
            let ledger = StoredLedger::new(connection, &self.name);
            let pauses = ledger.pauses();
            ledger.check().map(|()| pauses)
        })
    }

    fn take_order(&self, order: Pause, step: Step) -> Result<Vec<Pause>> {
        self.host.writer.write(&self.name, move |transaction| {
            // A session's children are found by their records.
            transaction.flush_records()?;
            match step(&mut transaction.update(), &order) {
                Ok((pauses, changes)) => transaction.apply(changes, None).map(|()| Ok(pauses)),
                Err(error) => Ok(Err(Error::Invalid(error.to_string()))),
            }
        })?
    }
}
