//! What the overview counts a record by. These columns rest on more than the record's line, so
//! `verify` does not check them.

use tollbar_core::{Cause, Decision, Millis, Money, Record, RecordKind};

use super::subject;
use super::totals::Totals;
use crate::error::Result;
use crate::notices::is_final_answer;
use crate::store::{Cell, Connection, Table};
use crate::tables;

/// [`tables::RECORDS`], followed by [`Figures::cells`].
pub(crate) const WITH_FIGURES: Table = Table {
    name: "tollbar_records",
    columns: "tenant, seq, id, at, agent_id, session_id, parent_session_id, decision, scope, line, transport, subagent, category, topic, cost, waited",
    on_conflict: "",
};

/// The topic of an allowed call that has a cost.
pub const COST_TOPIC: &str = "cost";
/// The topics of answers, each with the wait at which the next one begins.
pub const WAIT_TOPICS: [(&str, Millis); 5] = [
    ("under 10 seconds", 10_000),
    ("10 to 60 seconds", 60_000),
    ("1 to 10 minutes", 600_000),
    ("10 to 60 minutes", 3_600_000),
    ("over an hour", Millis::MAX),
];
/// In the topic of a prompt or denial, this stands between the rule and the subject.
pub const TOPIC_SEPARATOR: &str = "\t";
/// A check with one of these causes only takes up the question of an earlier one.
pub const FOLLOW_UPS: [Cause; 4] =
    [Cause::Approved, Cause::Rejected, Cause::Changed, Cause::Pending];
/// Of a rule and of a subject. With an agent's id, they must fit into a key of PostgreSQL's.
const MAX_PART_BYTES: usize = 110;

#[derive(Default)]
pub(crate) struct Figures {
    topic: String,
    cost: Money,
    waited: Millis,
}

impl Figures {
    /// `booked` is what a budget was charged, and `asked_at` when the record's approval was opened.
    pub(crate) fn of(record: &Record, booked: Option<Money>, asked_at: Option<Millis>) -> Self {
        if let Some(asked_at) = asked_at.filter(|_| is_final_answer(record)) {
            let waited = record.at.saturating_sub(asked_at);
            let topic = WAIT_TOPICS.iter().find(|(_, end)| waited < *end).map_or("", |it| it.0);
            return Self { topic: topic.into(), waited, ..Self::default() };
        }
        let Some(cause) = record.cause() else { return Self::default() };
        let estimate = || Money::from_dollars(record.request.get("est_cost")?.as_f64()?);
        let cost =
            booked.or_else(estimate).filter(|_| record.real_decision() == Some(Decision::Allow));
        let (cost, is_stopped) = (
            cost.unwrap_or_default(),
            record.real_decision().is_some_and(|it| it != Decision::Allow),
        );
        let topic = if is_stopped && !FOLLOW_UPS.contains(&cause) {
            [part(&record.matched_rule), part(&subject::of(record))].join(TOPIC_SEPARATOR)
        } else if cost.0 > 0 {
            COST_TOPIC.into()
        } else {
            String::new()
        };
        Self { topic, cost, waited: 0 }
    }

    pub(crate) fn cells(self) -> [Cell; 3] {
        [self.topic.into(), self.cost.0.into(), self.waited.into()]
    }
}

fn part(text: &str) -> String {
    match text.split_at(text.floor_char_boundary(MAX_PART_BYTES)) {
        (start, "") => start.replace(TOPIC_SEPARATOR, " "),
        (start, _) => start.replace(TOPIC_SEPARATOR, " ") + "…",
    }
}

/// Puts a settlement's cost in place of its call's estimate. It needs the tenant's lock.
pub(crate) fn settle(connection: &mut dyn Connection, tenant: &str, record: &Record) -> Result<()> {
    let Some(cost) = record.cost.and_then(Money::from_dollars) else { return Ok(()) };
    let sql = "SELECT seq FROM tollbar_records WHERE tenant = $1 AND id = $2";
    let call = connection.query(sql, &[tenant.into(), record.settles.as_str().into()])?.pop();
    let Some(Ok(seq)) = call.map(|row| row.number(0)) else { return Ok(()) };
    let changes =
        "cost = $3, settled = 1, topic = CASE WHEN topic = '' AND $3 > 0 THEN $4 ELSE topic END";
    Totals::new(connection, tenant)?.amend(seq, changes, &[cost.0.into(), COST_TOPIC.into()])
}

/// Gives its figures to a record that an earlier release wrote. It needs the tenant's lock.
pub(super) fn fill_in(
    connection: &mut dyn Connection,
    tenant: &str,
    (seq, category): (u64, u64),
    record: &Record,
) -> Result<()> {
    if record.kind == RecordKind::Settlement && !record.reported {
        return settle(connection, tenant, record);
    }
    let mut asked_at = None;
    if is_final_answer(record) {
        let id = [tenant.into(), record.approval_id.as_str().into()];
        // A damaged approval must not keep the store from opening.
        let found = tables::approvals(connection, "id = $2", &id).unwrap_or_default();
        asked_at = found.first().map(|it| it.created_at);
    }
    let figures = Figures::of(record, None, asked_at);
    if figures.topic.is_empty() && !is_final_answer(record) {
        return Ok(());
    }
    let values = [&figures.cells()[..], &[category.into()]].concat();
    let changes = "topic = $3, cost = $4, waited = $5, category = $6";
    Totals::new(connection, tenant)?.amend(seq, changes, &values)
}
