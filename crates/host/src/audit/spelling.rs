//! Filters as a person types them: with a stray space, or in another case.

use super::Query;
use super::sql::Parameters;
use super::totals::{DAY, Totals};
use crate::error::Result;
use crate::store::Purpose;
use crate::tenant::Tenant;

type Field = fn(&mut Query) -> &mut String;

const AGENTS: (&str, &str) = ("tollbar_tenant_totals", "agent_id");
const SESSIONS: (&str, &str) = ("tollbar_session_totals", "session_id");

impl Tenant {
    /// `query` with its texts spelt as records have them. One that a record has stays as it is.
    /// It may name another agent than it did, so it is not for a caller who may see only some.
    #[doc(hidden)]
    pub fn respelt(&self, mut query: Query) -> Result<Query> {
        let fields: [(Field, _); 5] = [
            (|it| &mut it.agent_id, Some(AGENTS)),
            (|it| &mut it.session_id, Some(SESSIONS)),
            (|it| &mut it.parent_session_id, Some(SESSIONS)),
            (|it| &mut it.scope, None),
            (|it| &mut it.transport, None),
        ];
        for (field, totals) in fields {
            let text = field(&mut query);
            if text.is_empty() || self.has(field, text)? {
                continue;
            }
            *text = text.trim().into();
            if text.is_empty() || self.has(field, text)? {
                continue;
            }
            let stored = match totals {
                Some(totals) => self.in_any_case(totals, text)?,
                None => Some(text.to_lowercase()),
            };
            *text = stored.unwrap_or_else(|| text.clone());
        }
        Ok(query)
    }

    fn has(&self, field: Field, text: &str) -> Result<bool> {
        let mut query = Query { limit: 1, ..Query::default() };
        *field(&mut query) = text.into();
        Ok(!self.find(&query)?.0.is_empty())
    }

    fn in_any_case(&self, (table, column): (&str, &str), id: &str) -> Result<Option<String>> {
        self.host.pool.with(Purpose::Read, |connection| {
            let summed = Totals::new(connection, &self.name)?.summed;
            let mut parameters = Parameters::new(&self.name);
            // SQLite's `lower` knows only ASCII.
            let [typed, lowered] = [id.into(), id.to_lowercase()].map(|it| parameters.add(it));
            let is_it = format!("lower({column}) IN (lower({typed}), {lowered})");
            // Only an ordered range, of one spelling, makes both engines seek in the index of spellings.
            let among_totals = |spelling: &str| {
                format!(
                    "SELECT * FROM (SELECT {column} FROM {table} WHERE tenant = $1 AND span = {DAY}
                    AND lower({column}) BETWEEN {spelling} AND {spelling}
                    ORDER BY lower({column}) LIMIT 1) summed"
                )
            };
            let (first, second) = (among_totals(&format!("lower({typed})")), among_totals(&lowered));
            let sql = format!(
                "{first} UNION ALL {second}
                UNION ALL SELECT {column} FROM
                    (SELECT {column} FROM tollbar_records WHERE tenant = $1 AND seq > {} LIMIT {}) newest
                WHERE {is_it} LIMIT 1",
                parameters.add(summed),
                i64::MAX
            );
            let found = connection.query(&sql, &parameters)?;
            Ok(found.first().and_then(|row| row.text(0).ok()).map(String::from))
        })
    }
}
