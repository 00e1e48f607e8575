//! Reading the lines of records. One may take megabytes, so few are held at once.

use std::collections::HashMap;

use tollbar_core::{Millis, Money};

use super::Cursor;
use crate::error::Result;
use crate::store::{Cell, Connection, Purpose, Row};
use crate::tenant::Tenant;

/// What is read at once ends with the line that reaches this.
const MAX_BYTES: u64 = 4 << 20;
const MAX_LINES: usize = 1000;
pub(super) const SIZE: &str = "CAST(octet_length(line) AS BIGINT)";

/// A record that a search has found, without its line. They sort oldest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    /// Its time.
    pub at: Millis,
    /// Its number.
    pub seq: u64,
    /// The length of its line.
    pub bytes: u64,
    /// What its call was settled at, if it was.
    pub settled: Option<Money>,
}

impl Found {
    /// What to select for [`Found::of`], for the record of the tenant `$1` with the number `seq`.
    pub(crate) fn columns(seq: &str) -> String {
        let own = |what| {
            format!(
                "coalesce((SELECT {what} FROM tollbar_records own WHERE own.tenant = $1 AND own.seq = {seq}), -1)"
            )
        };
        let [at, size, settled] = ["at", SIZE, "CASE WHEN settled = 1 THEN cost END"].map(own);
        format!("{at}, {seq}, {size}, {settled}")
    }

    /// `None` if there is no such record.
    pub(crate) fn of(row: &Row) -> Option<Self> {
        Some(Self {
            at: row.number(0).unwrap_or_default(),
            seq: row.number(1).unwrap_or_default(),
            bytes: row.number(2).ok()?,
            settled: row.number(3).ok().map(Money),
        })
    }

    /// Where a search goes on after it.
    pub fn cursor(&self) -> Cursor {
        Cursor { at: self.at, seq: self.seq }
    }
}

/// How many lines of these sizes are read at once.
pub(super) fn fitting(sizes: impl IntoIterator<Item = u64>) -> usize {
    let mut bytes = 0;
    let fits = |size: &u64| {
        let had_room = bytes < MAX_BYTES;
        bytes += size;
        had_room
    };
    sizes.into_iter().take_while(fits).count()
}

/// The `columns` of the next records after the number `after`: up to `limit`, as far as they fit.
pub(super) fn rows_after(
    connection: &mut dyn Connection,
    tenant: &str,
    columns: &str,
    after: Cell,
    limit: u64,
) -> Result<Vec<Row>> {
    let mut select = |columns: &str, limit: u64| {
        let sql = format!(
            "SELECT {columns} FROM tollbar_records WHERE tenant = $1 AND seq > $2 ORDER BY seq LIMIT $3"
        );
        connection.query(&sql, &[tenant.into(), after.clone(), limit.into()])
    };
    match fitting(select(SIZE, limit)?.iter().map(|row| row.number(0).unwrap_or_default())) {
        0 => Ok(Vec::new()),
        count => select(columns, count as u64),
    }
}

/// The lines of the first of `found`, as far as they fit. A line is `None` if it has been pruned
/// since, and empty if it is no text.
pub(super) fn read(
    connection: &mut dyn Connection,
    tenant: &str,
    found: &[Found],
) -> Result<Vec<Option<String>>> {
    let found = found.iter().take(fitting(found.iter().map(|it| it.bytes))).take(MAX_LINES);
    let numbers: Vec<_> = found.clone().map(|it| it.seq.to_string()).collect();
    if numbers.is_empty() {
        return Ok(Vec::new());
    }
    let sql = format!(
        "SELECT seq, line FROM tollbar_records WHERE tenant = $1 AND seq IN ({})",
        numbers.join(", ")
    );
    let rows = connection.query(&sql, &[tenant.into()])?;
    let line = |row: &Row| Some((row.number(0).ok()?, row.text(1).unwrap_or_default().to_owned()));
    let mut lines: HashMap<_, _> = rows.iter().filter_map(line).collect();
    Ok(found.map(|it| lines.remove(&it.seq)).collect())
}

#[doc(hidden)]
impl Tenant {
    /// Takes the first of `found` away, as many as are read at once, and gives them with their
    /// lines. Those that have been pruned since are left out.
    pub fn take_lines(&self, found: &mut Vec<Found>) -> Result<Vec<(Found, String)>> {
        let lines = self.host.pool.with(Purpose::Read, |it| read(it, &self.name, found))?;
        let taken = found.drain(..lines.len()).zip(lines);
        Ok(taken.filter_map(|(found, line)| Some((found, line?))).collect())
    }

    /// The record with this number.
    pub fn find_numbered(&self, seq: u64) -> Result<Option<Found>> {
        let sql = format!("SELECT {}", Found::columns("$2"));
        Ok(self.query(Purpose::Read, &sql, &[seq.into()])?.first().and_then(Found::of))
    }

    /// The number of the record with this id.
    pub fn number_of(&self, id: &str) -> Result<Option<u64>> {
        let sql = "SELECT seq FROM tollbar_records WHERE tenant = $1 AND id = $2";
        self.query(Purpose::Read, sql, &[id.into()])?.first().map(|row| row.number(0)).transpose()
    }

    /// The bytes of all its lines. It takes time for each.
    pub fn trail_bytes(&self) -> Result<u64> {
        let sql = format!(
            "SELECT CAST(coalesce(sum({SIZE}), 0) AS BIGINT) FROM tollbar_records WHERE tenant = $1"
        );
        self.query(Purpose::Read, &sql, &[])?.first().map_or(Ok(0), |row| row.number(0))
    }
}
