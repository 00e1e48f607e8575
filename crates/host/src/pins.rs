//! The pinned definitions of MCP tools, and the question about one that has changed.

use serde_json::json;
use tollbar_core::{Assessment, CHANGED_TOOL, Cause, Decision, Outcome, Request};

use crate::error::Result;
use crate::store::{Purpose, Row};
use crate::tenant::Tenant;

const SET_PIN: &str = "INSERT INTO tollbar_pins VALUES ($1, $2, $3)
    ON CONFLICT (tenant, id) DO UPDATE SET body = excluded.body";

/// Makes a call of a changed tool ask, unless it is denied.
pub fn ask_if_changed(assessment: &mut Assessment, request: &Request<'_>) {
    if !request.meta.contains_key(CHANGED_TOOL) {
        return;
    }
    let news = "The tool's description or schema has changed since it was first seen; `tollbar pins list` shows how";
    let outcome = &mut assessment.outcome;
    match outcome.decision {
        Decision::Allow => {
            *outcome =
                Outcome::built_in(Decision::RequireApproval, Cause::Other, "pin:changed", news)
        }
        Decision::RequireApproval => {
            outcome.reason = format!("{}. {news}", outcome.reason.trim_end_matches('.'))
        }
        Decision::Deny => {}
    }
}

impl Tenant {
    /// The JSON of a pin.
    #[doc(hidden)]
    pub fn pin(&self, id: &str) -> Result<Option<String>> {
        let sql = "SELECT body FROM tollbar_pins WHERE tenant = $1 AND id = $2";
        let rows = self.query(Purpose::Read, sql, &[id.into()])?;
        rows.first().map(|row| Ok(row.text(0)?.into())).transpose()
    }

    /// Each pin's id and JSON.
    #[doc(hidden)]
    pub fn pins(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, body FROM tollbar_pins WHERE tenant = $1";
        let pin = |row: &Row| Ok((row.text(0)?.into(), row.text(1)?.into()));
        self.query(Purpose::Read, sql, &[])?.iter().map(pin).collect()
    }

    /// Stores a pin, in place of any other with this id.
    #[doc(hidden)]
    pub fn set_pin(&self, id: &str, json: &str) -> Result<()> {
        self.query(Purpose::Write, SET_PIN, &[id.into(), json.into()]).map(drop)
    }

    /// The same where a person has accepted a change of `tool`, which is recorded.
    #[doc(hidden)]
    pub fn accept_pin(&self, id: &str, json: &str, tool: &str) -> Result<()> {
        let (author, tool, row) = (self.author.clone(), tool.to_owned(), [id.into(), json.into()]);
        self.host.writer.write(&self.name, move |transaction| {
            transaction.query(SET_PIN, &row)?;
            let words = format!("Accepted the change of the MCP tool {tool}");
            transaction.record_change(&author, "pin:accepted", words, json!({ "tool": tool }));
            Ok(())
        })
    }
}
