//! One page of a list of records. It is bounded in bytes, whatever the records hold.

use maud::Markup;
use tollbar_host::{Cursor, Found, Query, Result, Tenant};

use super::form::Form;
use super::paging::paging;
use crate::failure::Answer;

/// A page ends with the record that reaches one of these.
const MAX_READ_BYTES: u64 = 16 << 20;
const MAX_SHOWN_BYTES: usize = 512 << 10;
const MAX_RECORDS: usize = 100;

/// What `show` makes of the first of `found`, as many as fit on a page. Also tells whether any are left.
pub(super) fn fitting(
    tenant: &Tenant,
    mut found: Vec<Found>,
    show: impl Fn(&Found, &str) -> Markup,
) -> Result<(Vec<(Found, Markup)>, bool)> {
    let (mut rows, mut read, mut shown) = (Vec::new(), 0, 0);
    let is_full = |read, shown| read >= MAX_READ_BYTES || shown >= MAX_SHOWN_BYTES;
    while !found.is_empty() && !is_full(read, shown) {
        for (record, line) in tenant.take_lines(&mut found)? {
            if is_full(read, shown) {
                return Ok((rows, true));
            }
            let row = show(&record, &line);
            (read, shown) = (read + record.bytes, shown + row.0.len());
            rows.push((record, row));
        }
    }
    Ok((rows, !found.is_empty()))
}

/// Where a page starts: with the newest record, or beside one.
#[derive(Clone, Copy)]
pub(super) struct Start {
    beside: Option<Cursor>,
    goes_back: bool,
}

impl Start {
    pub(super) fn of(form: &Form) -> Answer<Self> {
        let goes_back = form.get("newer").is_empty();
        let text = Some(form.get(if goes_back { "cursor" } else { "newer" }));
        Ok(Self {
            beside: text.filter(|it| !it.is_empty()).map(str::parse).transpose()?,
            goes_back,
        })
    }
}

pub(super) struct RecordList {
    /// Newest first.
    pub(super) rows: Vec<Markup>,
    newer: Option<Cursor>,
    older: Option<Cursor>,
}

impl RecordList {
    /// Of the records that any of `queries` finds. No two of them may find the same one.
    pub(super) fn read(
        tenant: &Tenant,
        queries: impl IntoIterator<Item = Query>,
        Start { beside, goes_back }: Start,
        show: impl Fn(&Found, &str) -> Markup,
    ) -> Result<Self> {
        let (mut found, mut has_more, mut limit) = (Vec::new(), false, MAX_RECORDS);
        for mut query in queries {
            limit = limit.min(query.limit);
            (query.after, query.newest_first, query.limit) = (beside, goes_back, limit);
            query.offset = 0;
            let (own, next) = tenant.find(&query)?;
            found.extend(own);
            has_more |= next.is_some();
        }
        found.sort_unstable();
        if goes_back {
            found.reverse();
        }
        has_more |= found.len() > limit;
        found.truncate(limit);
        let (mut rows, is_cut) = fitting(tenant, found, show)?;
        let onward = rows.last().filter(|_| has_more || is_cut).map(|(it, _)| it.cursor());
        let back = beside.map(|beside| rows.first().map_or(beside, |(it, _)| it.cursor()));
        if !goes_back {
            rows.reverse();
        }
        let (newer, older) = if goes_back { (back, onward) } else { (onward, back) };
        Ok(Self { rows: rows.into_iter().map(|(_, row)| row).collect(), newer, older })
    }

    /// The links to the pages beside it, which keep the filters of `form`.
    pub(super) fn paging(&self, form: &Form, path: &str) -> Markup {
        let link = |name, cursor: Cursor| form.link(path, &[(name, &cursor.to_string())]);
        paging(
            self.newer.map(|it| ("Newer records", link("newer", it))),
            &format!("{} on this page", self.rows.len()),
            self.older.map(|it| ("Older records", link("cursor", it))),
        )
    }
}
