//! Moves the times in a tenant's rows when its clock has been set. The core says where to.

use std::collections::BTreeMap;

use tollbar_core::{Booking, Entry, EntryWrite, Key, KnownCall, Millis, Shift};

use crate::error::Result;
use crate::ledger::entry_row;
use crate::runs::{Invocation, KEPT_FOR};
use crate::store::{Cell, Row};
use crate::tables::{self, APPROVALS, LEDGER, json};
use crate::transaction::Transaction;

/// How many rows are in memory at once, entries aside.
const PAGE_ROWS: u64 = 5000;

/// It must run before the transaction has read or written any of those rows.
pub(crate) fn apply(
    transaction: &mut Transaction<'_>,
    shift: &Shift,
    session_ttl: Millis,
) -> Result<()> {
    move_ledger(transaction, shift, session_ttl)?;
    move_approvals(transaction, shift)?;
    Invocation::move_all(transaction, shift)
}

fn move_ledger(
    transaction: &mut Transaction<'_>,
    shift: &Shift,
    session_ttl: Millis,
) -> Result<()> {
    let unindexed = transaction.ledger.connection.get_mut().unindexed();
    let sql = format!(
        "SELECT name, expires, body FROM tollbar_ledger
            WHERE tenant = $1 AND name > $2 AND {unindexed}expires > $3 ORDER BY name LIMIT $4"
    );
    let (mut entries, mut last) = (BTreeMap::new(), String::new());
    loop {
        let page = [last.as_str().into(), shift.earliest().into(), PAGE_ROWS.into()];
        let (rows, mut moved) = (transaction.query(&sql, &page)?, Vec::new());
        for row in &rows {
            last = row.text(0)?.into();
            if last.starts_with("entry:") {
                let (amount, since, expires, key): (_, _, _, Key) = row.json(2)?;
                entries.insert(key, Entry { amount, since, expires });
                continue;
            }
            let (expires, body) = moved_row(row, shift)?;
            if expires != row.number(1)? || body != row.text(2)? {
                let tenant = transaction.ledger.tenant;
                moved.push(vec![tenant.into(), last.as_str().into(), expires.into(), body.into()]);
            }
        }
        transaction.ledger.connection.get_mut().insert(&LEDGER, &moved)?;
        if (rows.len() as u64) < PAGE_ROWS {
            break;
        }
    }
    let before = entries.clone();
    shift.move_entries(&mut entries, session_ttl);
    for (key, entry) in entries.into_iter().filter(|(key, entry)| before.get(key) != Some(entry)) {
        let (name, body) = entry_row(&EntryWrite { key, entry });
        transaction.put(name, entry.expires, body);
    }
    Ok(())
}

/// Its expiry and body.
fn moved_row(row: &Row, shift: &Shift) -> Result<(Millis, String)> {
    let (name, expires) = (row.text(0)?, row.number(1)?);
    if name.starts_with("booking:") {
        let mut booking: Booking = row.json(2)?;
        shift.move_booking(&mut booking);
        Ok((booking.expires(), json(&booking)))
    } else if name.starts_with("call:") {
        let mut call: KnownCall = row.json(2)?;
        shift.move_call(&mut call);
        Ok((call.expires, json(&call)))
    } else {
        // No other row is kept for longer.
        Ok((shift.moved(expires, expires.saturating_sub(KEPT_FOR)), row.text(2)?.into()))
    }
}

fn move_approvals(transaction: &mut Transaction<'_>, shift: &Shift) -> Result<()> {
    let tenant = transaction.ledger.tenant;
    let connection = transaction.ledger.connection.get_mut();
    let condition = "state IN ('pending', 'approved') AND expires > $2";
    let open =
        tables::approvals(*connection, condition, &[tenant.into(), shift.earliest().into()])?;
    let row = |mut approval| -> Vec<Cell> {
        shift.move_approval(&mut approval);
        tables::approval_row(tenant, &approval)
    };
    connection.insert(&APPROVALS, &open.into_iter().map(row).collect::<Vec<_>>())
}
