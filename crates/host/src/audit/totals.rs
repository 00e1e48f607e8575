//! Each session's records, counted by minute, hour and day.
//!
//! Any window of time is a few of each, and up to a minute of records at either end. The newest
//! records are counted many at a time, so that most commits write no totals.

use std::collections::BTreeMap;
use std::ops::Range;

use tollbar_core::{Millis, sha256};

use super::sql::{COST_SUM, Parameters};
use crate::error::Result;
use crate::store::{Cell, Connection, Row, Table};
use crate::tables::json;

/// The totals are brought up to date after this many records.
pub(crate) const SUMMED_EVERY: u64 = 512;
const SUMMED_AT_ONCE: u64 = 5000;
const SESSIONS_AT_ONCE: usize = 500;

const MINUTE: Millis = 60_000;
pub(super) const HOUR: Millis = 60 * MINUTE;
pub(super) const DAY: Millis = 24 * HOUR;
pub(super) const SPANS: [Millis; 3] = [MINUTE, HOUR, DAY];
/// The end of the last day that a store can hold.
const END: Millis = i64::MAX as Millis / DAY * DAY;

pub(super) const LABELS: &str =
    "session_id, parent_session_id, agent_id, subagent, transport, decision";
const TOTALS: Table = Table {
    name: "tollbar_session_totals AS known",
    columns: "tenant, span, start, digest, session_id, parent_session_id, agent_id, subagent, transport, decision, records, first_at, last_at, first_seq, cost",
    on_conflict: "ON CONFLICT (tenant, span, session_id, start, digest) DO UPDATE SET
        records = known.records + excluded.records, cost = known.cost + excluded.cost,
        first_at = CASE WHEN excluded.first_at < known.first_at THEN excluded.first_at ELSE known.first_at END,
        last_at = CASE WHEN excluded.last_at > known.last_at THEN excluded.last_at ELSE known.last_at END",
};

/// Records that agree in their session, parent session, agent, subagent, transport and decision.
#[derive(Clone)]
pub(super) struct Total {
    pub(super) labels: [String; 6],
    pub(super) records: u64,
    pub(super) first_at: Millis,
    pub(super) last_at: Millis,
    pub(super) first_seq: u64,
    pub(super) cost: u64,
}

impl Total {
    fn of(row: &Row) -> Result<Self> {
        let text = |column| row.text(column).map(String::from);
        Ok(Self {
            labels: [text(0)?, text(1)?, text(2)?, text(3)?, text(4)?, text(5)?],
            records: row.number(6)?,
            first_at: row.number(7)?,
            last_at: row.number(8)?,
            first_seq: row.number(9)?,
            cost: row.number(10)?,
        })
    }

    pub(super) fn session(&self) -> &str {
        let [session, ..] = &self.labels;
        session
    }

    fn add(&mut self, other: &Self) {
        self.records += other.records;
        self.cost = self.cost.saturating_add(other.cost);
        self.first_at = self.first_at.min(other.first_at);
        self.last_at = self.last_at.max(other.last_at);
        self.first_seq = self.first_seq.min(other.first_seq);
    }
}

/// Where the counts of a part of a window come from.
#[derive(Clone)]
pub(super) enum Source {
    /// The records with these numbers.
    Numbered(Range<u64>),
    /// The records that the totals include.
    Summed,
    /// The totals of this span.
    Span(Millis),
}

/// Columns, each with the values that it may have. The first one's index is used.
pub(super) type Filters<'a> = [(&'a str, &'a [&'a str])];

/// One tenant's totals, within a transaction.
pub(crate) struct Totals<'a> {
    pub(super) connection: &'a mut dyn Connection,
    pub(super) tenant: &'a str,
    /// The last record that they include.
    pub(super) summed: u64,
    /// The last record of the trail.
    head: u64,
}

impl<'a> Totals<'a> {
    pub(crate) fn new(connection: &'a mut dyn Connection, tenant: &'a str) -> Result<Self> {
        let sql = "SELECT summed, seq FROM tollbar_chains WHERE tenant = $1";
        let chain = connection.query(sql, &[tenant.into()])?.pop();
        let number = |column| chain.as_ref().map_or(Ok(0), |row| row.number(column));
        Ok(Self { connection, tenant, summed: number(0)?, head: number(1)? })
    }

    /// The records that they do not include yet.
    pub(super) fn unsummed(&self) -> Source {
        Source::Numbered(self.summed + 1..self.head + 1)
    }

    /// Parts that together hold each record of `window` once, the latest end first.
    pub(super) fn parts(&self, window: Range<Millis>) -> Vec<(Source, Range<Millis>)> {
        let (mut source, mut rest) = (Source::Summed, window.start.min(END)..window.end.min(END));
        let mut parts = vec![(self.unsummed(), rest.clone())];
        for span in SPANS {
            let whole = rest.start.next_multiple_of(span)..rest.end / span * span;
            if whole.is_empty() {
                break;
            }
            parts.push((source.clone(), rest.start..whole.start));
            parts.push((source, whole.end..rest.end));
            (source, rest) = (Source::Span(span), whole);
        }
        parts.push((source, rest));
        parts.retain(|(_, times)| !times.is_empty());
        parts.sort_by_key(|(_, times)| std::cmp::Reverse(times.end));
        parts
    }

    /// What `source` has within `times`.
    pub(super) fn read(
        &mut self,
        source: &Source,
        times: &Range<Millis>,
        filters: &Filters<'_>,
    ) -> Result<Vec<Total>> {
        self.read_by(END, source, times, filters)
    }

    /// The `count` totals of `span` within `times` that end last, each as its session and that end.
    pub(super) fn latest(
        &mut self,
        span: Millis,
        times: &Range<Millis>,
        filters: &Filters<'_>,
        count: u64,
    ) -> Result<Vec<(String, Millis)>> {
        let mut parameters = Parameters::new(self.tenant);
        let condition = self.condition(&mut parameters, "last_at", times, filters);
        let sql = format!(
            "SELECT session_id, last_at FROM tollbar_session_totals
                WHERE tenant = $1 AND span = {span} AND records > 0 AND {condition}
                ORDER BY last_at DESC LIMIT {}",
            parameters.add(count)
        );
        let rows = self.connection.query(&sql, &parameters)?;
        rows.iter().map(|row| Ok((row.text(0)?.into(), row.number(1)?))).collect()
    }

    /// Counts some of the records that are not yet included, and tells whether that was all. It
    /// needs the tenant's lock.
    pub(crate) fn add_up(mut self) -> Result<bool> {
        let sql =
            "SELECT seq FROM tollbar_records WHERE tenant = $1 AND seq > $2 ORDER BY seq LIMIT 1";
        let next = self.connection.query(sql, &[self.tenant.into(), self.summed.into()])?.pop();
        let first = next.map_or(Ok(self.head + 1), |row| row.number(0))?;
        let last = self.head.min(first + SUMMED_AT_ONCE);
        let totals = self.read_by(MINUTE, &Source::Numbered(first..last + 1), &(0..END), &[])?;
        SPANS.into_iter().try_for_each(|span| self.write(span, &totals))?;
        self.count_for_tenant(first..last + 1, 1)?;
        let sql = "UPDATE tollbar_chains SET summed = $2 WHERE tenant = $1";
        self.connection.query(sql, &[self.tenant.into(), last.into()])?;
        Ok(last == self.head)
    }

    /// Removes the records up to `seq`, and counts their sessions again up to the time of the last
    /// one. It needs the tenant's lock.
    pub(super) fn remove_through(mut self, seq: u64) -> Result<()> {
        let included = 0..seq.min(self.summed) + 1;
        let removed = self.read(&Source::Numbered(included.clone()), &(0..END), &[])?;
        self.count_for_tenant(included, -1)?;
        let sql = "DELETE FROM tollbar_records WHERE tenant = $1 AND seq <= $2 RETURNING at";
        let times = self.connection.query(sql, &[self.tenant.into(), seq.into()])?;
        self.drop_empty(
            times.iter().filter_map(|row| row.number(0).ok()).max().unwrap_or_default(),
        )?;
        let last_at = removed.iter().map(|it| it.last_at).max().unwrap_or_default();
        let mut sessions: Vec<_> = removed.iter().map(Total::session).collect();
        sessions.sort_unstable();
        sessions.dedup();
        for sessions in sessions.chunks(SESSIONS_AT_ONCE) {
            let (filters, mut finer) = ([("session_id", sessions)], Source::Summed);
            for span in SPANS {
                let times = 0..(last_at + 1).next_multiple_of(span);
                let mut parameters = Parameters::new(self.tenant);
                let sql = format!(
                    "DELETE FROM tollbar_session_totals WHERE tenant = $1 AND span = {span} AND {}",
                    self.condition(&mut parameters, "start", &times, &filters)
                );
                self.connection.query(&sql, &parameters)?;
                let totals = self.read_by(span, &finer, &times, &filters)?;
                self.write(span, &totals)?;
                finer = Source::Span(span);
            }
        }
        Ok(())
    }

    /// As [`Totals::read`], with separate totals for each `span`.
    fn read_by(
        &mut self,
        span: Millis,
        source: &Source,
        times: &Range<Millis>,
        filters: &Filters<'_>,
    ) -> Result<Vec<Total>> {
        let mut parameters = Parameters::new(self.tenant);
        let of_records = "count(*), min(at), max(at), min(seq)";
        let (time, sums, from) = match source {
            // The limit, like `+ 0` below, leaves the planner only the index that is meant.
            Source::Numbered(numbers) => {
                let [first, end] = [numbers.start, numbers.end].map(|it| parameters.add(it));
                let from = format!(
                    "(SELECT {LABELS}, at, seq, cost FROM tollbar_records
                        WHERE tenant = $1 AND seq >= {first} AND seq < {end} LIMIT {end}) numbered
                    WHERE session_id <> ''"
                );
                ("at", of_records, from)
            }
            Source::Summed => {
                let summed = parameters.add(self.summed);
                let condition = format!("seq + 0 <= {summed} AND session_id || '' <> ''");
                ("at", of_records, format!("tollbar_records WHERE tenant = $1 AND {condition}"))
            }
            Source::Span(span) => (
                "start",
                "CAST(sum(records) AS BIGINT), min(first_at), max(last_at), min(first_seq)",
                format!("tollbar_session_totals WHERE tenant = $1 AND span = {span}"),
            ),
        };
        let sql = format!(
            "SELECT {LABELS}, {sums}, {COST_SUM} FROM {from} AND {} GROUP BY {LABELS}, {time} / {span}",
            self.condition(&mut parameters, time, times, filters)
        );
        // Damage is for `verify` to report, and must not fail the commits that add up.
        let rows = self.connection.query(&sql, &parameters)?;
        Ok(rows.iter().filter_map(|row| Total::of(row).ok()).collect())
    }

    fn condition(
        &self,
        parameters: &mut Parameters,
        time: &str,
        times: &Range<Millis>,
        filters: &Filters<'_>,
    ) -> String {
        let [since, until] = [times.start, times.end].map(|it| parameters.add(it));
        let mut condition = format!("{time} >= {since} AND {time} < {until}");
        for (nth, (column, values)) in filters.iter().enumerate() {
            let sign = if nth == 0 { "" } else { self.connection.unindexed() };
            condition += &parameters.indexed(&format!("{sign}{column}"), values);
        }
        condition
    }

    /// Adds `totals`, each of which lies within one `span`, to those that are stored.
    fn write(&mut self, span: Millis, totals: &[Total]) -> Result<()> {
        let mut merged = BTreeMap::<_, Total>::new();
        for total in totals {
            let place = merged.entry((&total.labels, total.first_at / span * span));
            place.and_modify(|it| it.add(total)).or_insert_with(|| total.clone());
        }
        let row = |((_, start), total): ((_, Millis), Total)| {
            let digest = format!("{:.32}", sha256(&[json(&total.labels).as_bytes()]));
            let key = [self.tenant.into(), span.into(), start.into(), digest.into()];
            let numbers =
                [total.records, total.first_at, total.last_at, total.first_seq, total.cost];
            let rest = total.labels.map(Cell::from).into_iter().chain(numbers.map(Cell::from));
            key.into_iter().chain(rest).collect()
        };
        let rows: Vec<_> = merged.into_iter().map(row).collect();
        self.connection.insert(&TOTALS, &rows)
    }
}
