//! One tenant's part of a commit: it holds the lock, answers the core, and gathers what to write.

use std::collections::BTreeMap;

use tollbar_core::{
    Changes, Clock, Head, Ids, LedgerOptions, LedgerUpdate, Millis, Record, RecordKind, Settings,
};

use crate::audit::Counts;
use crate::audit::figures::{self, Figures, WITH_FIGURES};
use crate::audit::totals::{SUMMED_EVERY, Totals};
use crate::error::{Error, Result};
use crate::ledger::{CLOCK, PAUSES, StoredLedger, entry_row};
use crate::observer::{Committed, TraceHeaders};
use crate::store::{Cell, Connection, Row};
use crate::tables::{self, APPROVALS, LEDGER, OUTBOX, json};
use crate::{notices, shift};

/// How many expired rows one commit removes.
const SWEEP_ROWS: u64 = 2000;

pub(crate) struct Transaction<'a> {
    pub(crate) ledger: StoredLedger<'a>,
    pub(crate) now: Millis,
    clock: Clock,
    ids: &'a mut Ids,
    options: &'a LedgerOptions,
    pub(crate) head: Head,
    added: Counts,
    records: Vec<Vec<Cell>>,
    rows: BTreeMap<String, (Millis, String)>,
    notices: Vec<Vec<Cell>>,
    /// Set if the host has an observer.
    pub(crate) observed: Option<Vec<Committed>>,
}

impl<'a> Transaction<'a> {
    /// Waits for the tenant's lock, and only then reads the clock. `read_clock` gives the reading, and
    /// how far it may lie behind the tenant's time without meaning that the clock was set back.
    pub(crate) fn lock(
        connection: &'a mut dyn Connection,
        tenant: &'a str,
        ids: &'a mut Ids,
        options: &'a LedgerOptions,
        read_clock: impl FnOnce() -> (Millis, Millis),
    ) -> Result<Self> {
        let lock = connection.for_update();
        let mut head = tables::head(connection, tenant, lock)?;
        if head.is_none() {
            let sql = "INSERT INTO tollbar_chains (tenant, seq, hash) VALUES ($1, 0, $2) ON CONFLICT DO NOTHING";
            connection.query(sql, &[tenant.into(), Head::default().hash.into()])?;
            head = tables::head(connection, tenant, lock)?;
        }
        let head = head.ok_or_else(|| Error::damaged("the tenant has no chain"))?;
        let ledger = StoredLedger::new(connection, tenant);
        ledger.prefetch()?;
        let (added, records, rows, notices) = Default::default();
        let (before, (reading, tolerance)) = (ledger.clock()?, read_clock());
        let mut clock = before;
        let shift = clock.advance(reading, tolerance);
        let mut transaction = Self {
            ledger,
            now: clock.now(),
            clock,
            ids,
            options,
            head,
            added,
            records,
            rows,
            notices,
            observed: None,
        };
        if let Some(shift) = shift {
            if reading < before.now() {
                let behind = before.now() - reading;
                tracing::warn!(
                    "the clock is {behind} ms behind the last step of the tenant {tenant}"
                );
            }
            shift::apply(&mut transaction, &shift, options.session_ttl)?;
        }
        if clock != before {
            transaction.put(CLOCK.into(), Millis::MAX, json(&clock.stored()));
        }
        Ok(transaction)
    }

    pub(crate) fn update(&mut self) -> LedgerUpdate<'_> {
        LedgerUpdate {
            ledger: &self.ledger,
            ids: self.ids,
            options: self.options,
            tenant: self.ledger.tenant,
            records: true,
            now: self.now,
        }
    }

    /// Runs `sql`, in which `$1` is the tenant.
    pub(crate) fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        self.ledger
            .connection
            .get_mut()
            .query(sql, &[&[self.ledger.tenant.into()], parameters].concat())
    }

    /// With `settings`, those whom the policy names are told.
    pub(crate) fn apply(&mut self, changes: Changes, settings: Option<&Settings>) -> Result<()> {
        self.apply_traced(changes, settings, None)
    }

    /// The same, and the observer is given `trace` with the record.
    pub(crate) fn apply_traced(
        &mut self,
        changes: Changes,
        settings: Option<&Settings>,
        trace: Option<TraceHeaders>,
    ) -> Result<()> {
        self.ledger.check()?;
        let Changes { writes, booking, approval, call, pauses, record } = changes;
        if let Some(pauses) = pauses {
            self.put(PAUSES.into(), Millis::MAX, json(&pauses));
        }
        for write in writes {
            for write in self.clock.replaced(&write, &self.ledger).into_iter().chain([write]) {
                let (name, body) = entry_row(&write);
                self.put(name, write.entry.expires, body);
            }
        }
        let booked = booking.as_ref().map(|(_, it)| it.cost);
        if let Some((id, booking)) = booking {
            self.put(format!("booking:{id}"), booking.expires(), json(&booking));
        }
        if let Some((key, call)) = call {
            self.put(format!("call:{key}"), call.expires, json(&call));
        }
        if let Some(approval) = &approval {
            let row = tables::approval_row(self.ledger.tenant, approval);
            self.ledger.connection.get_mut().insert(&APPROVALS, &[row])?;
        }
        if let Some(record) = record {
            let rows = notices::rows(self, settings, &record, approval.as_ref())?;
            self.notices.extend(rows);
            let asked_at = approval.as_ref().map(|it| it.created_at);
            self.append_with(&record, Figures::of(&record, booked, asked_at));
            if record.kind == RecordKind::Settlement && !record.reported {
                self.flush_records()?;
                figures::settle(
                    &mut **self.ledger.connection.get_mut(),
                    self.ledger.tenant,
                    &record,
                )?;
            }
            if let Some(observed) = &mut self.observed {
                let settled = approval.filter(|_| notices::is_final_answer(&record));
                let waited = settled.map(|it| self.now.saturating_sub(it.created_at));
                observed.push(Committed { record, waited, trace });
            }
        }
        Ok(())
    }

    pub(crate) fn append(&mut self, record: &Record) {
        self.append_with(record, Figures::of(record, None, None));
    }

    fn append_with(&mut self, record: &Record, figures: Figures) {
        let (line, head) = self.head.extended(record);
        let mut row = tables::record_row(record, head.seq, line);
        row.extend(figures.cells());
        self.records.push(row);
        self.head = head;
        self.added.count(record);
    }

    /// Counts a change of an approval as an answer, since that count is what those who wait watch.
    pub(crate) fn wake_waiters(&mut self) {
        self.added.answered += 1;
    }

    /// Writes the records so far, so that a query finds them.
    pub(crate) fn flush_records(&mut self) -> Result<()> {
        self.ledger.connection.get_mut().insert(&WITH_FIGURES, &std::mem::take(&mut self.records))
    }

    pub(crate) fn totals(&mut self) -> Result<Totals<'_>> {
        Totals::new(&mut **self.ledger.connection.get_mut(), self.ledger.tenant)
    }

    /// Removes some of what has expired, and tells whether that was all.
    pub(crate) fn sweep(&mut self) -> Result<bool> {
        let sql = "DELETE FROM tollbar_ledger WHERE tenant = $1 AND name IN
            (SELECT name FROM tollbar_ledger WHERE tenant = $1 AND expires <= $2 LIMIT $3) RETURNING expires";
        let removed = self.query(sql, &[self.clock.horizon().into(), SWEEP_ROWS.into()])?;
        Ok((removed.len() as u64) < SWEEP_ROWS)
    }

    /// Writes what was gathered, and tells whether that includes a notice.
    pub(crate) fn finish(mut self) -> Result<bool> {
        self.ledger.check()?;
        self.flush_records()?;
        let Counts { allowed, denied, asked, answered, .. } = self.added;
        let head = [self.head.seq.into(), self.head.hash.as_str().into()];
        self.query(
            "UPDATE tollbar_chains SET seq = $2, hash = $3, allowed = allowed + $4, denied = denied + $5,
                asked = asked + $6, answered = answered + $7 WHERE tenant = $1 AND seq <> $2",
            &[&head[..], &[allowed, denied, asked, answered].map(Cell::from)].concat(),
        )?;
        if self.head.seq % SUMMED_EVERY < self.added.records {
            self.totals()?.add_up()?;
        }
        let row = |(name, (expires, body)): (String, (Millis, String))| {
            vec![self.ledger.tenant.into(), name.into(), expires.into(), body.into()]
        };
        let connection = self.ledger.connection.into_inner();
        connection.insert(&LEDGER, &self.rows.into_iter().map(row).collect::<Vec<_>>())?;
        connection.insert(&OUTBOX, &self.notices)?;
        Ok(!self.notices.is_empty())
    }

    /// Keeps `body` in `tollbar_ledger`, at least until it `expires`.
    pub(crate) fn put(&mut self, name: String, expires: Millis, body: String) {
        self.ledger.known.get_mut().insert(name.clone(), Some(body.clone()));
        self.rows.insert(name, (expires, body));
    }
}
