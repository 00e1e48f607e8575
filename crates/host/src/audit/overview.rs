//! A tenant's decisions, prompts, waits and spend over some hours or days, read from its totals.

use tollbar_core::{Decision, Millis, Money};

use super::figures::WAIT_TOPICS;
use super::sql::{COST_SUM, Parameters};
use super::tenant_totals::REJECTED;
use super::totals::{DAY, HOUR, Source, Totals};
use crate::error::Result;
use crate::store::{Purpose, Row};
use crate::tenant::Tenant;

const MAX_LISTED: usize = 10;

/// The hours or days in UTC that an overview has. The last is the one that is running.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Period {
    /// This many hours.
    Hours(u64),
    /// This many days.
    Days(u64),
}

/// The decisions and costs of a stretch of time. In observe mode, a check counts as what would have
/// been decided.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Interval {
    /// When it begins.
    pub start: Millis,
    /// Checks that allowed.
    pub allowed: u64,
    /// Checks that asked.
    pub asked: u64,
    /// Checks that denied, and answers that rejected.
    pub denied: u64,
    /// What its calls cost.
    pub cost: Money,
}

impl Interval {
    fn add(&mut self, outcome: &str, records: u64, cost: u64) {
        self.cost.0 = self.cost.0.saturating_add(cost);
        match outcome {
            "allow" => self.allowed += records,
            "require_approval" => self.asked += records,
            "deny" | REJECTED => self.denied += records,
            _ => {}
        }
    }
}

/// Each list starts with its largest number, and has up to ten.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Overview {
    /// The length of each interval.
    pub step: Millis,
    /// Oldest first, the empty ones too.
    pub intervals: Vec<Interval>,
    /// All of them together.
    pub whole: Interval,
    /// The topics of checks that asked, with their numbers.
    pub prompts: Vec<(String, u64)>,
    /// The same for checks that denied.
    pub denials: Vec<(String, u64)>,
    /// The number of answers for each of [`WAIT_TOPICS`].
    pub waits: [u64; WAIT_TOPICS.len()],
    /// How long all of them took together.
    pub waited: Millis,
    /// Agents, with what they spent.
    pub spenders: Vec<(String, Money)>,
}

impl Tenant {
    /// It takes about as long however many records the period has.
    #[doc(hidden)]
    pub fn overview(&self, period: Period) -> Result<Overview> {
        let (step, count) = match period {
            Period::Hours(count) => (HOUR, count),
            Period::Days(count) => (DAY, count),
        };
        let end = ((self.host.clock)() / step + 1) * step;
        let times = end.saturating_sub(step.saturating_mul(count))..end;
        self.host.pool.with(Purpose::Read, |connection| {
            let (totals, mut parameters) =
                (Totals::new(connection, &self.name)?, Parameters::new(&self.name));
            let sources = [totals.unsummed(), Source::Span(step)];
            let rows = sources.map(|it| totals.source(&mut parameters, &it, Some(&times)));
            let rows = rows.join(" UNION ALL ");
            let mut select = |columns: &str, rest: &str| -> Result<Vec<Row>> {
                let sql = format!("SELECT {columns} FROM ({rows}) found WHERE records > 0 {rest}");
                connection.query(&sql, &parameters)
            };
            let records = "CAST(sum(records) AS BIGINT)";
            let empty = |start| Interval { start, ..Interval::default() };
            let mut overview = Overview {
                step,
                intervals: times.clone().step_by(step as usize).map(empty).collect(),
                whole: empty(times.start),
                ..Overview::default()
            };
            let columns = format!("at / {step} * {step}, outcome, {records}, {COST_SUM}");
            for row in select(&columns, "GROUP BY 1, 2")? {
                let (start, outcome) = (row.number(0)?, row.text(1).unwrap_or_default());
                let own = overview.intervals.iter_mut().filter(|it| it.start == start);
                for interval in own.chain([&mut overview.whole]) {
                    interval.add(outcome, row.number(2)?, row.number(3)?);
                }
            }
            let largest = format!("GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {MAX_LISTED}");
            for (decision, list) in [
                (Decision::RequireApproval, &mut overview.prompts),
                (Decision::Deny, &mut overview.denials),
            ] {
                let rest =
                    format!("AND outcome = '{}' AND topic <> '' {largest}", decision.keyword());
                *list = pairs(&select(&format!("topic, {records}"), &rest)?).collect();
            }
            let spenders =
                select(&format!("agent_id, {COST_SUM}"), &format!("AND cost > 0 {largest}"))?;
            overview.spenders =
                pairs(&spenders).map(|(agent, cost)| (agent, Money(cost))).collect();
            let columns = format!("topic, {records}, CAST(sum(waited) AS BIGINT)");
            let answers =
                select(&columns, &format!("AND outcome IN ('', '{REJECTED}') GROUP BY 1"))?;
            for ((topic, _), count) in WAIT_TOPICS.iter().zip(&mut overview.waits) {
                if let Some(row) = answers.iter().find(|row| row.text(0) == Ok(topic)) {
                    *count = row.number(1)?;
                    overview.waited += row.number(2)?;
                }
            }
            Ok(overview)
        })
    }
}

/// Damage is for `verify` to report.
fn pairs(rows: &[Row]) -> impl Iterator<Item = (String, u64)> {
    rows.iter().filter_map(|row| Some((row.text(0).ok()?.into(), row.number(1).ok()?)))
}
