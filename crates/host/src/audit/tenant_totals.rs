//! All of a tenant's records, counted by minute, hour and day for each outcome, agent and topic.

use std::ops::Range;

use tollbar_core::{Decision, Millis};

use super::Query;
use super::category::is_rejection;
use super::sql::Parameters;
use super::totals::{LABELS, SPANS, Source, Totals};
use crate::error::Result;
use crate::store::Cell;
use crate::tables::CHANGE;

/// An outcome is this, or else the record's column `decision`.
pub(super) const REJECTED: &str = "rejected";

fn outcome() -> String {
    format!("CASE WHEN {} THEN '{REJECTED}' ELSE decision END", is_rejection())
}

impl Totals<'_> {
    /// Adds the records with these numbers if `sign` is 1, and takes them away if it is -1.
    pub(super) fn count_for_tenant(&mut self, numbers: Range<u64>, sign: i64) -> Result<()> {
        let mut parameters = Parameters::new(self.tenant);
        let records = self.source(&mut parameters, &Source::Numbered(numbers), None);
        let spans = SPANS.map(|span| format!("SELECT {span} AS span")).join(" UNION ALL ");
        let sql = format!(
            "INSERT INTO tollbar_tenant_totals AS known
            SELECT $1, span, at / span * span, outcome, agent_id, topic,
                {sign} * count(*), {sign} * sum(cost), {sign} * sum(waited)
            FROM ({records}) found CROSS JOIN ({spans}) spans WHERE true GROUP BY 2, 3, 4, 5, 6
            ON CONFLICT (tenant, span, start, outcome, agent_id, topic) DO UPDATE SET
                records = known.records + excluded.records, cost = known.cost + excluded.cost,
                waited = known.waited + excluded.waited"
        );
        self.connection.query(&sql, &parameters).map(drop)
    }

    /// Drops the totals up to `last_at` that no longer have a record.
    pub(super) fn drop_empty(&mut self, last_at: Millis) -> Result<()> {
        let spans = SPANS.map(|span| span.to_string()).join(", ");
        let sql = format!(
            "DELETE FROM tollbar_tenant_totals
                WHERE tenant = $1 AND span IN ({spans}) AND start <= $2 AND records <= 0"
        );
        self.connection.query(&sql, &[self.tenant.into(), last_at.into()]).map(drop)
    }

    /// Changes the figures of one record, and the totals that include it. `changes` is the SQL that
    /// sets them to `values`, from `$3` on.
    pub(super) fn amend(&mut self, seq: u64, changes: &str, values: &[Cell]) -> Result<()> {
        let sql = format!("UPDATE tollbar_records SET {changes} WHERE tenant = $1 AND seq = $2");
        self.recount(seq, -1)?;
        self.connection.query(&sql, &[&[self.tenant.into(), seq.into()], values].concat())?;
        self.recount(seq, 1)
    }

    fn recount(&mut self, seq: u64, sign: i64) -> Result<()> {
        if seq > self.summed {
            return Ok(());
        }
        self.count_for_tenant(seq..seq + 1, sign)?;
        let own = |what: &str| {
            format!("(SELECT {what} FROM tollbar_records WHERE tenant = $1 AND seq = $2)")
        };
        for span in SPANS {
            let sql = format!(
                "UPDATE tollbar_session_totals SET cost = cost + {sign} * {}
                    WHERE tenant = $1 AND span = {span} AND session_id = {} AND start = {} AND ({LABELS}) = {}",
                own("cost"),
                own("session_id"),
                own(&format!("at / {span} * {span}")),
                own(LABELS),
            );
            self.connection.query(&sql, &[self.tenant.into(), seq.into()])?;
        }
        Ok(())
    }

    /// A query for `at`, `outcome`, `agent_id`, `topic`, `records`, `cost` and `waited`. Each row is
    /// a record or a total of `source`, within `times`.
    pub(super) fn source(
        &self,
        parameters: &mut Parameters,
        source: &Source,
        times: Option<&Range<Millis>>,
    ) -> String {
        let of_records = format!(
            "SELECT at, {} AS outcome, agent_id, topic, 1 AS records,
                CAST(cost AS DOUBLE PRECISION) AS cost, waited FROM tollbar_records WHERE tenant = $1",
            outcome()
        );
        let rows = match source {
            // The limit, like `+ 0` below, leaves the planner only the index that is meant.
            Source::Numbered(numbers) => {
                let [first, end] = [numbers.start, numbers.end].map(|it| parameters.add(it));
                format!("{of_records} AND seq >= {first} AND seq < {end} LIMIT {end}")
            }
            Source::Summed => {
                format!("{of_records} AND seq + 0 <= {}", parameters.add(self.summed))
            }
            Source::Span(span) => format!(
                "SELECT start AS at, outcome, agent_id, topic, records, cost, waited
                    FROM tollbar_tenant_totals WHERE tenant = $1 AND span = {span}"
            ),
        };
        let Some(times) = times else { return rows };
        let [since, until] = [times.start, times.end].map(|it| parameters.add(it));
        format!("SELECT * FROM ({rows}) part WHERE at >= {since} AND at < {until}")
    }

    /// How many records `query` finds, unless it filters by something that these totals lack.
    pub(super) fn count(&mut self, query: &Query) -> Result<Option<u64>> {
        let others = [&query.session_id, &query.parent_session_id, &query.scope, &query.transport];
        if others.iter().any(|it| !it.is_empty()) {
            return Ok(None);
        }
        let mut parameters = Parameters::new(self.tenant);
        let parts = self.parts(query.since.unwrap_or(0)..query.until.unwrap_or(Millis::MAX));
        let select = |(source, times): &(_, _)| self.source(&mut parameters, source, Some(times));
        let rows = parts.iter().map(select).collect::<Vec<_>>().join(" UNION ALL ");
        if rows.is_empty() {
            return Ok(Some(0));
        }
        let mut condition = match query.decision {
            _ if query.changes => format!("outcome = '{CHANGE}'"),
            None => format!("outcome <> '{CHANGE}'"),
            Some(Decision::Deny) => format!("outcome IN ('deny', '{REJECTED}')"),
            Some(decision) => format!("outcome = '{}'", decision.keyword()),
        };
        for (column, wanted) in [("agent_id", &query.agent_id), ("topic", &query.topic)] {
            if !wanted.is_empty() {
                condition += &format!(" AND {column} || '' = {}", parameters.add(wanted.as_str()));
            }
        }
        let sql = format!(
            "SELECT CAST(coalesce(sum(records), 0) AS BIGINT) FROM ({rows}) found WHERE {condition}"
        );
        Ok(self.connection.query(&sql, &parameters)?.first().and_then(|row| row.number(0).ok()))
    }
}
