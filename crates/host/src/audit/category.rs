//! What searches filter a record by, packed into one number.
//!
//! A trail has few different ones. So a search lists them from an index and reads only those that
//! can match, and a mix of filters with no hit costs no more than one with many.
//! Stores hold these numbers, and `verify` checks them: a change here needs a migration.

use sha2::{Digest, Sha256};
use tollbar_core::{AGENT_TOOL_SCOPES, Decision, Record};

use super::sql::Parameters;
use super::{Query, figures};
use crate::error::Result;
use crate::store::{Cell, Connection};
use crate::tables::{self, CHANGE};

/// A category without its agent and parent session, of which a tenant may have any number.
pub(super) const SHARED: &str = "category % 4294967296";
/// That of a row which an earlier release wrote.
pub(super) const UNSET: Cell = Cell::Number(0);
/// The decision of a person's no. Its column `decision` is empty, as the first release left it.
const REJECTION: u64 = 6;
/// That of a row whose line is no record. No search asks for it.
const DAMAGED: u64 = 7;
/// Scopes and transports are the agents' own words, so there can be more.
const MAX_LISTED: usize = 256;
const FILLED_AT_ONCE: usize = 500;

/// Some of a category's bits.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    width: u32,
}

const DECISION: Field = Field { shift: 0, width: 3 };
const TOOL_SCOPE: Field = Field { shift: 3, width: 3 };
const SCOPE: Field = Field { shift: 6, width: 13 };
const TRANSPORT: Field = Field { shift: 19, width: 13 };
const AGENT: Field = Field { shift: 32, width: 15 };
const PARENT: Field = Field { shift: 47, width: 15 };

impl Field {
    fn with(self, value: u64) -> u64 {
        (value % (1 << self.width)) << self.shift
    }

    fn holds(self, category: u64, value: u64) -> bool {
        category & self.with(u64::MAX) == self.with(value)
    }
}

/// Texts that share one only cost time, since a search tests the columns too.
fn hash(text: &str) -> u64 {
    Sha256::digest(text).iter().take(2).fold(0, |sum, byte| sum << 8 | u64::from(*byte))
}

/// From 1, so that no category is 0. `decision` is as in the records' column.
fn decision_code(decision: &str) -> u64 {
    match decision {
        "" => 1,
        "allow" => 2,
        "deny" => 3,
        "require_approval" => 4,
        _ => 5,
    }
}

fn tool_scope_code(is_it: impl Fn(&str) -> bool) -> Option<u64> {
    (1..).zip(AGENT_TOOL_SCOPES).find(|(_, scope)| is_it(scope)).map(|(code, _)| code)
}

/// `decision` and `transport` are as in the record's row.
pub(crate) fn of(record: &Record, decision: &str, transport: &str) -> u64 {
    let tool_scope = tool_scope_code(|scope| scope != record.scope() && record.is_in_scope(scope));
    DECISION.with(if tables::is_rejection(record) { REJECTION } else { decision_code(decision) })
        | TOOL_SCOPE.with(tool_scope.unwrap_or_default())
        | SCOPE.with(hash(record.scope()))
        | TRANSPORT.with(hash(transport))
        | AGENT.with(hash(&record.agent_id))
        | PARENT.with(hash(&record.parent_session_id))
}

/// The SQL that is true of a person's no.
pub(super) fn is_rejection() -> String {
    format!("(category & {}) = {}", DECISION.with(u64::MAX), DECISION.with(REJECTION))
}

/// The SQL that is true of a coding agent's calls to the tools of `scope`, if that has any.
pub(super) fn has_tool_in(scope: &str) -> Option<String> {
    let code = tool_scope_code(|it| it == scope)?;
    Some(format!("(category & {}) = {}", TOOL_SCOPE.with(u64::MAX), TOOL_SCOPE.with(code)))
}

/// Whether records of `category` may pass `query`.
pub(super) fn may_match(category: u64, query: &Query) -> bool {
    let has = |field: Field, wanted: &str| wanted.is_empty() || field.holds(category, hash(wanted));
    let has_tool =
        tool_scope_code(|it| it == query.scope).is_some_and(|it| TOOL_SCOPE.holds(category, it));
    let is_shared = query.session_id.is_empty() && query.parent_session_id.is_empty();
    let decision = query.decision.filter(|_| !query.changes);
    query.changes == DECISION.holds(category, decision_code(CHANGE))
        && decision.is_none_or(|it| {
            DECISION.holds(category, decision_code(it.keyword()))
                || it == Decision::Deny && DECISION.holds(category, REJECTION)
        })
        && (has(SCOPE, &query.scope) || has_tool)
        && has(TRANSPORT, &query.transport)
        && (is_shared || has(AGENT, &query.agent_id) && has(PARENT, &query.parent_session_id))
}

/// Each value of the indexed `expression` among the records that meet `condition`, unless there are
/// too many. It steps from one to the next, since DISTINCT would read every record.
pub(super) fn list(
    connection: &mut dyn Connection,
    expression: &str,
    condition: &str,
    parameters: &Parameters,
) -> Result<Option<Vec<u64>>> {
    let next = |after: &str| {
        format!(
            "(SELECT {expression} FROM tollbar_records WHERE {condition} AND {expression} > {after}
                ORDER BY {expression} LIMIT 1)"
        )
    };
    let sql = format!(
        "WITH RECURSIVE steps (found) AS
            (SELECT {} UNION ALL SELECT {} FROM steps WHERE found IS NOT NULL)
        SELECT found FROM steps WHERE found IS NOT NULL LIMIT {}",
        next("0"),
        next("steps.found"),
        MAX_LISTED + 1
    );
    let rows = connection.query(&sql, parameters)?;
    (rows.len() <= MAX_LISTED).then(|| rows.iter().map(|row| row.number(0)).collect()).transpose()
}

/// Fills in some of the categories that are unset, and their figures, from the time `since` on. Gives the time from
/// which to go on, if there may be more.
pub(super) fn fill_in(
    connection: &mut dyn Connection,
    tenant: &str,
    since: u64,
) -> Result<Option<u64>> {
    let sql = format!(
        "SELECT seq, at, line, decision, transport FROM tollbar_records
            WHERE tenant = $1 AND {SHARED} = 0 AND at >= $2 ORDER BY at, seq LIMIT {FILLED_AT_ONCE}"
    );
    let rows = connection.query(&sql, &[tenant.into(), since.into()])?;
    let (mut numbers, mut cases, mut last) = (Vec::new(), String::new(), since);
    for row in &rows {
        // Damage is for `verify` to report, and must not keep the store from opening.
        let (Ok(seq), Ok(at)) = (row.number(0), row.number(1)) else { continue };
        let mut category = DAMAGED;
        if let (Ok(record), Ok(decision), Ok(transport)) = (row.json(2), row.text(3), row.text(4)) {
            category = of(&record, decision, transport);
            figures::fill_in(connection, tenant, (seq, category), &record)?;
        }
        cases += &format!(" WHEN {seq} THEN {category}");
        numbers.push(seq.to_string());
        last = at;
    }
    if numbers.is_empty() {
        return Ok(None);
    }
    let sql = format!(
        "UPDATE tollbar_records SET category = CASE seq{cases} END WHERE tenant = $1 AND seq IN ({})",
        numbers.join(", ")
    );
    connection.query(&sql, &[tenant.into()])?;
    Ok((rows.len() == FILLED_AT_ONCE).then_some(last))
}
