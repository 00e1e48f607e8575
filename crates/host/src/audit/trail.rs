//! A tenant's whole trail, in the order of its chain.

use std::time::Instant;

use tollbar_core::{Fault, Head, Millis, Record, RecordKind, Verifier};

use super::category;
use super::lines::rows_after;
use crate::error::{Error, Result};
use crate::store::{Cell, Connection, Purpose, Row, give_way};
use crate::tables::{self, RECORDS};
use crate::tenant::Tenant;

const ROWS_AT_ONCE: u64 = 256;
/// One commit removes this many, so that decisions go on in between.
const PRUNED_AT_ONCE: u64 = 5000;
const LINE: usize = 9;

/// A trail that is whole.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// How many records it has.
    pub records: u64,
    /// Its end.
    pub head: Head,
}

impl Tenant {
    /// The end of the trail.
    pub fn head(&self) -> Result<Head> {
        Ok(self
            .host
            .pool
            .with(Purpose::Read, |it| tables::head(it, &self.name, ""))?
            .unwrap_or_default())
    }

    /// Up to `limit` lines that follow the record `seq`, each with its number. It ends at 4 MiB.
    #[doc(hidden)]
    pub fn lines_after(&self, seq: u64, limit: u64) -> Result<Vec<(u64, String)>> {
        let read =
            |it: &mut dyn Connection| rows_after(it, &self.name, "seq, line", seq.into(), limit);
        let line = |row: &Row| Ok((row.number(0)?, row.text(1).unwrap_or_default().into()));
        self.host.pool.with(Purpose::Read, read)?.iter().map(line).collect()
    }

    /// The record with this id.
    pub fn record(&self, id: &str) -> Result<Option<Record>> {
        let sql = "SELECT line FROM tollbar_records WHERE tenant = $1 AND id = $2";
        self.query(Purpose::Read, sql, &[id.into()])?.first().map(|row| row.json(0)).transpose()
    }

    /// Calls `each` with every line of the trail as it is now, until that gives `false`.
    pub fn export(&self, mut each: impl FnMut(&str) -> bool) -> Result<()> {
        self.host.pool.with(Purpose::Read, |it| self.rows(it, &mut |row| Ok(each(row.text(LINE)?))))
    }

    /// Checks every record, in constant memory. With a [`Checkpoint`](crate::Checkpoint)'s head,
    /// the trail must pass through that. `progress` is given each record's number.
    pub fn verify(
        &self,
        checkpoint: Option<Head>,
        mut progress: impl FnMut(u64),
    ) -> Result<Verified> {
        self.verify_each(checkpoint, |seq, _| {
            progress(seq);
            Ok(())
        })
    }

    /// The same, and calls `each` with every record that has passed, after its number.
    #[doc(hidden)]
    pub fn verify_each(
        &self,
        checkpoint: Option<Head>,
        mut each: impl FnMut(u64, &Record) -> Result<()>,
    ) -> Result<Verified> {
        let mut verifier = Verifier::new(checkpoint);
        let stated = self.host.pool.with(Purpose::Read, |connection| {
            self.rows(connection, &mut |row| {
                let line = row.text(LINE).unwrap_or_default();
                let (record, seq) = (verifier.take(line)?, verifier.head().seq);
                // An earlier release that still runs leaves the category to `catch_up`.
                let stored = row.0.strip_suffix(&[category::UNSET]).unwrap_or(&row.0);
                if !tables::record_row(&record, seq, line.into()).starts_with(stored) {
                    return Err(
                        Fault::new(seq, "its row was changed, so that searches miss it").into()
                    );
                }
                each(seq, &record)?;
                Ok(true)
            })?;
            Ok(tables::head(connection, &self.name, "")?.unwrap_or_default())
        })?;
        let (records, head) = (verifier.finish()?, verifier.head());
        match stated.seq.cmp(&head.seq) {
            std::cmp::Ordering::Greater => {
                Err(Fault::new(head.seq + 1, "it is missing from the end").into())
            }
            _ if stated != head => {
                Err(Fault::new(head.seq, "it is not the one that the chain ends in").into())
            }
            _ => Ok(Verified { records, head }),
        }
    }

    /// Removes the oldest records up to the first that the store got at or after `before`, gives
    /// their number, and frees their space. The trail records that, and still verifies. One that is
    /// not whole is left alone.
    pub fn prune(&self, before: Millis, mut progress: impl FnMut(u64)) -> Result<u64> {
        let mut kept = None;
        let Verified { records, head } = self.verify_each(None, |seq, record| {
            // Not `at` alone, or an agent could backdate a record to have it removed early.
            if record.received_at.unwrap_or(record.at) >= before {
                kept.get_or_insert(seq);
            }
            progress(seq);
            Ok(())
        })?;
        let last = kept.map_or(head.seq, |seq| seq - 1);
        let first = head.seq - records;
        let mut done = first;
        while done < last {
            done = last.min(done + PRUNED_AT_ONCE);
            let started = Instant::now();
            self.remove_through(done)?;
            give_way(started);
            progress(done);
        }
        // A rejection stands for good.
        let sql = "DELETE FROM tollbar_approvals WHERE tenant = $1 AND state <> 'denied' AND expires < $2";
        self.host
            .writer
            .write(&self.name, move |it| it.query(sql, &[before.min(it.now).into()]))?;
        if done > first {
            self.host.pool.connect()?.free_space()?;
        }
        Ok(done - first)
    }

    fn remove_through(&self, seq: u64) -> Result<()> {
        let author = self.author.clone();
        self.host.writer.write(&self.name, move |transaction| {
            let sql = "SELECT line FROM tollbar_records WHERE tenant = $1 AND seq = $2";
            // Another host may have pruned it.
            let Some(row) = transaction.query(sql, &[seq.into()])?.pop() else { return Ok(()) };
            let mut record = transaction.update().record(RecordKind::Prune);
            record.by.clone_from(&author.name);
            record.pruned = Some(Head::around(row.text(0)?).map_err(Error::damaged)?.1);
            transaction.totals()?.remove_through(seq)?;
            transaction.append(&record);
            Ok(())
        })
    }

    fn rows(
        &self,
        connection: &mut dyn Connection,
        each: &mut dyn FnMut(&Row) -> Result<bool>,
    ) -> Result<()> {
        // Below 1 too, where a row could hide that only searches find.
        let mut after = Cell::Number(i64::MIN);
        loop {
            let rows = rows_after(connection, &self.name, RECORDS.columns, after, ROWS_AT_ONCE)?;
            for row in &rows {
                if !each(row)? {
                    return Ok(());
                }
            }
            let Some(last) = rows.last() else { return Ok(()) };
            after = last.number(1)?.into();
        }
    }
}
