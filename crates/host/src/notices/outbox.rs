//! Claims the notices that are due, and notes what became of each.

use std::sync::Arc;

use tollbar_core::{Millis, Recipient};

use super::delivery::Sender;
use super::queue;
use super::retry::{NEVER, Undelivered, too_late};
use crate::error::Result;
use crate::options::{Clock, Options};
use crate::pool::Pool;
use crate::store::{Connection, Purpose, Row};

const AT_ONCE: u64 = 16;
/// How long beyond its timeout a claimed notice is left to its host, which may have died.
const CLAIM_MARGIN: Millis = 10_000;

/// The notices that have not been delivered.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Backlog {
    /// Those that will be tried, or tried again.
    pub waiting: u64,
    /// Those that failed too often, or whose recipient is gone. They stay in the table `tollbar_outbox`.
    pub given_up: u64,
    /// Why one of them last failed.
    pub last_error: Option<String>,
}

pub(crate) struct Outbox {
    pool: Arc<Pool>,
    sender: Sender,
    clock: Clock,
}

impl Outbox {
    pub(crate) fn new(pool: Arc<Pool>, options: &Options) -> Result<Self> {
        Ok(Self { pool, sender: Sender::new(options)?, clock: options.clock.clone() })
    }

    pub(crate) fn send_due(&self) -> Result<usize> {
        let (now, mut sent) = ((self.clock)(), 0);
        for queue in self.due_queues()? {
            while let Some(count) = self.send_some_due_at(&queue, now)? {
                sent += count;
            }
        }
        Ok(sent)
    }

    /// Those of approvals come first.
    pub(crate) fn due_queues(&self) -> Result<Vec<String>> {
        self.pool.with(Purpose::Read, |connection| queue::due(connection, (self.clock)()))
    }

    /// Tries a few of the notices that are due in `queue`.
    pub(crate) fn send_some(&self, queue: &str) -> Result<()> {
        self.send_some_due_at(queue, (self.clock)()).map(drop)
    }

    pub(crate) fn clear_given_up(&self) -> Result<usize> {
        let sql = "DELETE FROM tollbar_outbox WHERE due = $1 RETURNING attempts";
        Ok(self.pool.query(Purpose::Write, sql, &[NEVER.into()])?.len())
    }

    pub(crate) fn backlog(&self) -> Result<Backlog> {
        self.pool.with(Purpose::Read, |connection| {
            let mut count = |sql| connection.query(sql, &[NEVER.into()])?.first().map_or(Ok(0), |row| row.number(0));
            let waiting = count("SELECT count(*) FROM tollbar_outbox WHERE due < $1")?;
            let given_up = count("SELECT count(*) FROM tollbar_outbox WHERE due = $1")?;
            let sql = "SELECT last_error FROM tollbar_outbox WHERE last_error <> '' ORDER BY id DESC LIMIT 1";
            let last_error = connection.query(sql, &[])?.first().map(|row| row.text(0).map(String::from)).transpose()?;
            Ok(Backlog { waiting, given_up, last_error })
        })
    }

    /// How many of a few due notices went; `None` if none was due.
    fn send_some_due_at(&self, queue: &str, time: Millis) -> Result<Option<usize>> {
        // Reading first spares an idle host the write lock.
        let sql = "SELECT id, due, attempts, recipient, body FROM tollbar_outbox
            WHERE queue = $1 AND due >= $2 AND due <= $3 ORDER BY due LIMIT $4";
        let now = (self.clock)();
        let due = self.pool.with(Purpose::Read, |connection| {
            if queue::held_until(connection, queue, now)?.is_some() {
                return Ok(Vec::new());
            }
            let mut between = |first: Millis, last: Millis| {
                connection.query(sql, &[queue.into(), first.into(), last.into(), AT_ONCE.into()])
            };
            let due = between(0, time)?;
            if due.is_empty() { between(too_late(now), NEVER - 1) } else { Ok(due) }
        })?;
        if due.is_empty() {
            return Ok(None);
        }
        let claimed = self.pool.with(Purpose::Write, |connection| self.claim(connection, due))?;
        let results: Vec<_> = std::thread::scope(|scope| {
            let sending: Vec<_> =
                claimed.iter().map(|row| scope.spawn(|| self.deliver(row))).collect();
            sending
                .into_iter()
                .map(|it| {
                    it.join().unwrap_or_else(|_| Err(String::from("sending it panicked").into()))
                })
                .collect()
        });
        let now = (self.clock)();
        let not_before = results.iter().filter_map(|it| it.as_ref().err()?.not_before(now)).max();
        self.pool.with(Purpose::Write, |connection| {
            if let Some(until) = not_before {
                queue::hold(connection, queue, until, now)?;
            }
            claimed
                .iter()
                .zip(&results)
                .try_for_each(|(row, result)| self.note(connection, row, result))
        })?;
        Ok(Some(results.iter().flatten().count()))
    }

    /// Those of `due` that no other host has taken since.
    fn claim(&self, connection: &mut dyn Connection, mut due: Vec<Row>) -> Result<Vec<Row>> {
        let timeouts =
            due.iter().filter_map(|row| row.json::<Recipient>(3).ok()).map(|it| it.timeout);
        let until = (self.clock)()
            .saturating_add(timeouts.max().unwrap_or_default())
            .saturating_add(CLAIM_MARGIN);
        let sql = "UPDATE tollbar_outbox SET due = $1 WHERE id = $2 AND due = $3 RETURNING id";
        // In one order on every host, so that none waits for another's rows.
        due.sort_by(|a, b| a.text(0).ok().cmp(&b.text(0).ok()));
        let mut claimed = Vec::new();
        for row in due {
            if !connection
                .query(sql, &[until.into(), row.text(0)?.into(), row.number(1)?.into()])?
                .is_empty()
            {
                claimed.push(row);
            }
        }
        Ok(claimed)
    }

    fn deliver(&self, row: &Row) -> std::result::Result<(), Undelivered> {
        let read = || Ok((row.text(0)?, row.json(3)?, row.text(4)?));
        let (id, recipient, body) = read().map_err(|error: crate::Error| error.to_string())?;
        self.sender.send(id, &recipient, body, (self.clock)())
    }

    fn note(
        &self,
        connection: &mut dyn Connection,
        row: &Row,
        result: &std::result::Result<(), Undelivered>,
    ) -> Result<()> {
        let (id, attempts) = (row.text(0)?, row.number(2)? + 1);
        let Err(failure) = result else {
            return connection
                .query("DELETE FROM tollbar_outbox WHERE id = $1", &[id.into()])
                .map(drop);
        };
        let (cause, due) = (&failure.cause, failure.next_attempt(attempts, (self.clock)()));
        let end = if due == NEVER { "; it is given up" } else { "" };
        tracing::warn!("attempt {attempts} to send the notice {id} failed: {cause}{end}");
        let sql =
            "UPDATE tollbar_outbox SET due = $1, attempts = $2, last_error = $3 WHERE id = $4";
        connection
            .query(sql, &[due.into(), attempts.into(), cause.as_str().into(), id.into()])
            .map(drop)
    }
}
