//! Pages of records, each found through an index however long the trail is.

use std::fmt;
use std::str::FromStr;

use tollbar_core::{Decision, Millis, Record};

use super::sql::Parameters;
use super::totals::Totals;
use super::{Found, category, lines};
use crate::error::{Error, Result};
use crate::store::{Connection, Purpose};
use crate::tables::{CHANGE, decision_column, is_rejection};
use crate::tenant::Tenant;

const MAX_PAGE: usize = 1000;
/// What no totals count is counted one by one, up to this.
const MAX_COUNTED: usize = 1000;

/// Which records to find. Start from `Query::default()` and set fields; an empty one is no filter.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Query {
    /// Who acted.
    pub agent_id: String,
    /// In which session.
    pub session_id: String,
    /// In the sessions that this one started.
    pub parent_session_id: String,
    /// What was decided; in observe mode, what would have been. `Deny` also finds a person's no.
    pub decision: Option<Decision>,
    /// Find the changes of keys, tools, tenants and policies, which no other search does. It takes
    /// the place of `decision`.
    pub changes: bool,
    /// The request's scope; `tool` for a tool call. A coding agent's call is found by
    /// `coding_agent`, and by one of `shell`, `filesystem`, `network` and `tool`.
    pub scope: String,
    /// The request's `meta.transport`; `sdk` if it has none.
    #[doc(hidden)]
    pub transport: String,
    /// One group of the overview. Only a store has these, so [`Query::matches`] ignores it.
    #[doc(hidden)]
    pub topic: String,
    /// From this time on.
    pub since: Option<Millis>,
    /// Before this time.
    pub until: Option<Millis>,
    /// The order. Oldest first by default.
    pub newest_first: bool,
    /// From 1 to 1,000; 100 by default.
    pub limit: usize,
    /// How many records to pass over. Unlike `after`, it takes time for each.
    #[doc(hidden)]
    pub offset: u64,
    /// The [`Page::next`] of the page before.
    pub after: Option<Cursor>,
}

impl Default for Query {
    fn default() -> Self {
        let [agent_id, session_id, parent_session_id, scope, transport, topic] = Default::default();
        let (decision, since, until, newest_first, after) = Default::default();
        Self {
            agent_id,
            session_id,
            parent_session_id,
            decision,
            changes: false,
            scope,
            since,
            until,
            newest_first,
            limit: 100,
            offset: 0,
            transport,
            topic,
            after,
        }
    }
}

impl Query {
    /// Whether `record` passes the filters, for a trail that is not in a store.
    pub fn matches(&self, record: &Record) -> bool {
        let decision = if is_rejection(record) { "deny" } else { decision_column(record) };
        let scope = if record.is_in_scope(&self.scope) { &self.scope } else { record.scope() };
        let fields = [
            &self.topic,
            &record.session_id,
            &record.parent_session_id,
            &record.agent_id,
            decision,
            scope,
            record.transport(),
        ];
        self.filters()
            .iter()
            .zip(fields)
            .all(|((_, wanted), found)| wanted.is_empty() || *wanted == found)
            && self.changes == (decision == CHANGE)
            && (self.since.unwrap_or(0)..self.until.unwrap_or(Millis::MAX)).contains(&record.at)
    }

    /// Whether it has no filter.
    #[doc(hidden)]
    pub fn is_unfiltered(&self) -> bool {
        self.filters().iter().all(|(_, wanted)| wanted.is_empty())
            && self.since.or(self.until).is_none()
    }

    /// Those that usually leave the fewest records come first.
    fn filters(&self) -> [(&'static str, &str); 7] {
        [
            ("topic", &self.topic),
            ("session_id", &self.session_id),
            ("parent_session_id", &self.parent_session_id),
            ("agent_id", &self.agent_id),
            (
                "decision",
                if self.changes { CHANGE } else { self.decision.map_or("", Decision::keyword) },
            ),
            ("scope", &self.scope),
            ("transport", &self.transport),
        ]
    }
}

/// A place between two pages. It can be kept as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    pub(super) at: Millis,
    pub(super) seq: u64,
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.at, self.seq)
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read =
            |(at, seq): (&str, &str)| Some(Self { at: at.parse().ok()?, seq: seq.parse().ok()? });
        text.split_once('.')
            .and_then(read)
            .ok_or_else(|| Error::Invalid("this is not a page's cursor".into()))
    }
}

/// Records in order of their time.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Page {
    /// Each as it is chained. [`Record::from_line`] reads one.
    pub lines: Vec<String>,
    /// Where the next page starts, if there is one.
    pub next: Option<Cursor>,
}

/// How many a search finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Count {
    /// All of them.
    Exactly(u64),
    /// Counting stopped here.
    MoreThan(u64),
}

impl Count {
    pub(super) fn up_to(most: usize, found: usize) -> Self {
        if found > most { Self::MoreThan(most as u64) } else { Self::Exactly(found as u64) }
    }
}

impl Tenant {
    /// One page of the records that `query` asks for. It also ends once it has 4 MiB, so only
    /// [`Page::next`] tells whether there are more.
    pub fn records(&self, query: &Query) -> Result<Page> {
        let limit = query.limit.clamp(1, MAX_PAGE);
        self.host.pool.with(Purpose::Read, |connection| {
            let mut found = find(connection, &self.name, query, limit + 1)?;
            let all = found.len();
            found.truncate(limit);
            let lines = lines::read(connection, &self.name, &found)?;
            let last = found.iter().take(lines.len()).next_back().filter(|_| lines.len() < all);
            Ok(Page { next: last.map(Found::cursor), lines: lines.into_iter().flatten().collect() })
        })
    }

    /// Up to `query.limit` records without their lines, however many that is, and where the next
    /// ones start.
    #[doc(hidden)]
    pub fn find(&self, query: &Query) -> Result<(Vec<Found>, Option<Cursor>)> {
        let count = query.limit.saturating_add(1);
        let mut found =
            self.host.pool.with(Purpose::Read, |it| find(it, &self.name, query, count))?;
        let has_more = found.len() == count;
        found.truncate(query.limit);
        let next = found.last().filter(|_| has_more).map(Found::cursor);
        Ok((found, next))
    }

    /// How many records pass the query's filters, on all its pages.
    #[doc(hidden)]
    pub fn count(&self, query: &Query) -> Result<Count> {
        let query = Query { after: None, offset: 0, ..query.clone() };
        self.host.pool.with(Purpose::Read, |connection| {
            if let Some(count) = Totals::new(connection, &self.name)?.count(&query)? {
                return Ok(Count::Exactly(count));
            }
            let Some((page, parameters)) = page(connection, &self.name, &query, MAX_COUNTED + 1)?
            else {
                return Ok(Count::Exactly(0));
            };
            let rows = connection.query(&format!("SELECT seq FROM {page}"), &parameters)?;
            Ok(Count::up_to(MAX_COUNTED, rows.len()))
        })
    }
}

fn find(
    connection: &mut dyn Connection,
    tenant: &str,
    query: &Query,
    count: usize,
) -> Result<Vec<Found>> {
    let Some((page, parameters)) = page(connection, tenant, query, count)? else {
        return Ok(Vec::new());
    };
    let sql = format!("SELECT {} FROM {page}", Found::columns("page.seq"));
    Ok(connection.query(&sql, &parameters)?.iter().filter_map(Found::of).collect())
}

/// The SQL of a table `page`, with the `at` and `seq` of up to `count` records that pass the
/// filters, in order. `None` if no record can.
fn page(
    connection: &mut dyn Connection,
    tenant: &str,
    query: &Query,
    count: usize,
) -> Result<Option<(String, Parameters)>> {
    let mut filters = query.filters().into_iter().filter(|(_, it)| !it.is_empty()).peekable();
    // An index starts with one id at most. The category that follows stands for the other filters.
    let id = filters.next_if(|(column, _)| column.ends_with("_id") || *column == "topic");
    let mut parameters = Parameters::new(tenant);
    let mut indexed = String::from("tenant = $1");
    indexed.extend(id.map(|(column, wanted)| parameters.indexed(column, &[wanted])));
    let expression = match id {
        Some(("session_id" | "parent_session_id", _)) => "category",
        _ => category::SHARED,
    };
    // That of topics has no category, since the records of one are alike.
    let listed = filters
        .peek()
        .filter(|_| query.topic.is_empty())
        .map(|_| category::list(connection, expression, &indexed, &parameters));
    // Each of these ranges of an index gives its rows in order.
    let ranges: Vec<_> = match listed.transpose()?.flatten() {
        Some(categories) => (categories.into_iter().filter(|it| category::may_match(*it, query)))
            .map(|it| format!("{indexed} AND {expression} = {}", parameters.add(it)))
            .collect(),
        None => vec![indexed],
    };
    if ranges.is_empty() {
        return Ok(None);
    }
    let mut rest = String::new();
    for (column, wanted) in filters {
        let test = format!("{}{column} = {}", connection.unindexed(), parameters.add(wanted));
        let other = match (column, wanted) {
            ("scope", _) => category::has_tool_in(wanted),
            ("decision", "deny") => Some(category::is_rejection()),
            _ => None,
        };
        rest += &match other {
            Some(other) => format!(" AND ({test} OR {other})"),
            None => format!(" AND {test}"),
        };
    }
    if !query.changes {
        rest += &format!(" AND decision <> '{CHANGE}'");
    }
    let mut slot = |number: u64| parameters.add(number);
    let (beyond, order) = if query.newest_first { ("<", "DESC") } else { (">", "ASC") };
    // The cursor replaces the bound that it has passed, so that the index is entered there.
    let (since, until) = match query.after {
        Some(cursor) if query.newest_first => {
            (query.since, query.until.filter(|until| *until <= cursor.at))
        }
        Some(cursor) => (query.since.filter(|since| *since > cursor.at), query.until),
        None => (query.since, query.until),
    };
    rest.extend(since.map(|since| format!(" AND at >= {}", slot(since))));
    rest.extend(until.map(|until| format!(" AND at < {}", slot(until))));
    if let Some(Cursor { at, seq }) = query.after {
        rest += &format!(" AND (at, seq) {beyond} ({}, {})", slot(at), slot(seq));
    }
    let order = format!("ORDER BY at {order}, seq {order}");
    let [reach, count, offset] =
        [query.offset.saturating_add(count as u64), count as u64, query.offset].map(slot);
    let select = |range: &String| {
        format!(
            "SELECT * FROM (SELECT at, seq FROM tollbar_records WHERE {range}{rest} {order} LIMIT {reach}) part"
        )
    };
    let merged = ranges.iter().map(select).collect::<Vec<_>>().join(" UNION ALL ");
    Ok(Some((format!("({merged} {order} LIMIT {count} OFFSET {offset}) page {order}"), parameters)))
}
