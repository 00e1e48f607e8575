//! Gives the records that an earlier release wrote their place in searches and totals.

use std::time::Instant;

use super::category::{self, SHARED};
use super::totals::{SUMMED_EVERY, Totals};
use crate::error::Result;
use crate::host::Host;
use crate::store::{Connection, Purpose, give_way};
use crate::tables;

impl Host {
    /// It takes one query unless there is work, which it does in short commits. So it can be
    /// stopped at any point, and other hosts go on deciding.
    #[doc(hidden)]
    pub fn catch_up(&self) -> Result<()> {
        let sql = format!(
            "SELECT tenant FROM tollbar_chains chains WHERE summed + {SUMMED_EVERY} < seq OR 0 =
                (SELECT {SHARED} FROM tollbar_records WHERE tenant = chains.tenant ORDER BY {SHARED} LIMIT 1)"
        );
        for row in self.0.pool.query(Purpose::Read, &sql, &[])? {
            let (tenant, mut next) = (row.text(0)?, Some(0));
            while let Some(since) = next {
                next = self.locked(tenant, |it| category::fill_in(it, tenant, since))?;
            }
            while !self.locked(tenant, |it| Totals::new(it, tenant)?.add_up())? {}
        }
        Ok(())
    }

    fn locked<T>(
        &self,
        tenant: &str,
        work: impl FnOnce(&mut dyn Connection) -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        let done = self.0.pool.with(Purpose::Write, |connection| {
            let lock = connection.for_update();
            tables::head(connection, tenant, lock)?;
            work(connection)
        })?;
        give_way(started);
        Ok(done)
    }
}
