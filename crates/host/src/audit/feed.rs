//! Records in the order of their numbers, which is the order of their commits.

use super::lines::{SIZE, fitting};
use crate::error::{Error, Result};
use crate::store::{Connection, Purpose};
use crate::tables;
use crate::tenant::Tenant;

const MAX_RECORDS: usize = 1000;

/// Where a page of the feed starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FeedStart {
    /// With the oldest record that the store has.
    Oldest,
    /// With the record after the one that has this number.
    After(u64),
    /// This many records before the end.
    Last(u64),
}

/// Records whose numbers follow each other.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeedPage {
    /// Each as it is chained.
    pub lines: Vec<String>,
    /// The next page is the one [`FeedStart::After`] this.
    pub next: u64,
}

impl Tenant {
    /// Up to `limit` records, at most 1,000. A reader who goes from page to page gets each record
    /// once, however late it was uploaded. No record is passed over: if the next one has been
    /// pruned, that is [`Error::Gone`], and a start beyond the trail's end is [`Error::Conflict`].
    pub fn feed(&self, start: FeedStart, limit: usize) -> Result<FeedPage> {
        let limit = limit.clamp(1, MAX_RECORDS) as u64;
        self.host.pool.with(Purpose::Read, |it| page(it, &self.name, start, limit))
    }
}

fn page(
    connection: &mut dyn Connection,
    tenant: &str,
    start: FeedStart,
    limit: u64,
) -> Result<FeedPage> {
    let head = tables::head(connection, tenant, "")?.unwrap_or_default().seq;
    let after = match start {
        FeedStart::Oldest => 0,
        FeedStart::After(seq) => seq,
        FeedStart::Last(count) => head.saturating_sub(count),
    };
    if after > head {
        return Err(Error::Conflict(format!(
            "the trail ends at record {head}, before record {after}: this is another store or tenant, or an older copy"
        )));
    }
    let sql = format!(
        "SELECT seq, {SIZE} FROM tollbar_records WHERE tenant = $1 AND seq > $2 ORDER BY seq LIMIT $3"
    );
    let sizes = connection.query(&sql, &[tenant.into(), after.into(), limit.into()])?;
    let before = sizes.first().map_or(Ok(head), |row| row.number(0).map(|seq| seq - 1))?;
    if before > after && start == FeedStart::After(after) {
        return Err(Error::Gone(format!(
            "the records from {} to {before} are no longer in the store; the feed goes on after {before}",
            after + 1
        )));
    }
    let mut last = before;
    for row in sizes.iter().take(fitting(sizes.iter().map(|row| row.number(1).unwrap_or_default())))
    {
        if row.number(0)? != last + 1 {
            break;
        }
        last += 1;
    }
    let sql = "SELECT line FROM tollbar_records WHERE tenant = $1 AND seq > $2 AND seq <= $3 ORDER BY seq";
    let rows = connection.query(sql, &[tenant.into(), before.into(), last.into()])?;
    let lines = rows.iter().map(|row| row.text(0).map(String::from));
    Ok(FeedPage { lines: lines.collect::<Result<_>>()?, next: last })
}
