//! The outbox's queues. Each recipient has one for denials and one for approvals and their answers,
//! so that neither a burst of denials nor another recipient holds up an approval's notice.

use tollbar_core::{Millis, Recipient, sha256};

use super::Event;
use super::retry::{NEVER, is_due};
use crate::error::Result;
use crate::store::Connection;

// The migration to format 2 has these too.
const OF_APPROVALS: &str = "approval:";
const OF_DENIALS: &str = "denied:";
/// Time for an approval's notice to get through a rate limit, before denials use that up again.
const HEAD_START: Millis = 3000;

pub(super) fn name(event: Event, to: &Recipient) -> String {
    let start = if event == Event::Denied { OF_DENIALS } else { OF_APPROVALS };
    format!("{start}{:.16}", sha256(&[to.url.as_bytes()]))
}

pub(super) fn is_of_denials(queue: &str) -> bool {
    queue.starts_with(OF_DENIALS)
}

/// Those that have something to send at the time `now`, with those of approvals first.
pub(super) fn due(connection: &mut dyn Connection, now: Millis) -> Result<Vec<String>> {
    // It steps from one queue to the next, since GROUP BY would read every notice.
    let sql = "SELECT queue, due FROM tollbar_outbox WHERE queue > $1 ORDER BY queue, due LIMIT 1";
    let (mut queues, mut last) = (Vec::new(), String::new());
    while let Some(row) = connection.query(sql, &[last.as_str().into()])?.pop() {
        last = row.text(0)?.into();
        let first = row.number(1)?;
        if first < NEVER && is_due(first, now) && held_until(connection, &last, now)?.is_none() {
            queues.push(last.clone());
        }
    }
    Ok(queues)
}

pub(super) fn held_until(
    connection: &mut dyn Connection,
    queue: &str,
    now: Millis,
) -> Result<Option<Millis>> {
    let sql = "SELECT held_until FROM tollbar_outbox_holds WHERE queue = $1";
    let row = connection.query(sql, &[queue.into()])?.pop();
    Ok(row.map(|row| row.number(0)).transpose()?.filter(|until| !is_due(*until, now)))
}

/// No host sends from `queue` before `until`, not even what is added meanwhile.
pub(super) fn hold(
    connection: &mut dyn Connection,
    queue: &str,
    until: Millis,
    now: Millis,
) -> Result<()> {
    let standing = held_until(connection, queue, now)?;
    let until = standing.map_or(until, |standing| standing.max(until));
    let sql = "INSERT INTO tollbar_outbox_holds (queue, held_until) VALUES ($1, $2)
        ON CONFLICT (queue) DO UPDATE SET held_until = excluded.held_until";
    connection.query(sql, &[queue.into(), until.into()])?;
    match queue.strip_prefix(OF_APPROVALS) {
        Some(to) => hold(connection, &[OF_DENIALS, to].concat(), until + HEAD_START, now),
        None => Ok(()),
    }
}
