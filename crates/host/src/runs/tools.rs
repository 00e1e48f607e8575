//! The tools that an operator has registered.

use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::Connector;
use crate::error::{Error, Result};
use crate::store::{Cell, Purpose};
use crate::tables::json;
use crate::tenant::Tenant;

/// A tool that agents call by its id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tool {
    /// A UUID.
    pub id: String,
    /// What the policy's rules match.
    pub name: String,
    /// Where the host runs its calls. With none, the agent does.
    pub connector: Option<Connector>,
}

impl Tenant {
    /// Registers a tool, under `id` or a new UUID.
    pub fn add_tool(
        &self,
        name: &str,
        id: Option<&str>,
        connector: Option<Connector>,
    ) -> Result<Tool> {
        let is_plain =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-:/".contains(&byte));
        if !is_plain || !(1..=128).contains(&name.len()) || Uuid::try_parse(name).is_ok() {
            return Err(Error::Invalid(
                "a tool's name is 1 to 128 letters, digits, `.`, `_`, `-`, `:` and `/`, and not a UUID".into(),
            ));
        }
        let id = id.map_or(Ok(Uuid::new_v4()), Uuid::try_parse);
        let id = id.map_err(|_| Error::Invalid("a tool's id must be a UUID".into()))?.to_string();
        let tool = Tool { id, name: name.into(), connector };
        let sql = "INSERT INTO tollbar_tools VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING body";
        let row = [tool.id.as_str().into(), name.into(), json(&tool).into()];
        let added = self.change_tool(sql, row.into(), "tool:added", "Added")?;
        added.ok_or_else(|| Error::Conflict("a tool has that name or id already".into()))
    }

    /// Its tools, by name.
    pub fn tools(&self) -> Result<Vec<Tool>> {
        let sql = "SELECT body FROM tollbar_tools WHERE tenant = $1 ORDER BY name";
        self.query(Purpose::Read, sql, &[])?.iter().map(|row| row.json(0)).collect()
    }

    /// The tool with this id or name.
    pub fn tool(&self, wanted: &str) -> Result<Tool> {
        let sql = "SELECT body FROM tollbar_tools WHERE tenant = $1 AND (id = $2 OR name = $2)";
        self.query(Purpose::Read, sql, &[spelt(wanted)])?.first().ok_or_else(unknown)?.json(0)
    }

    /// Removes the tool with this id or name. Its calls that wait for approval never run.
    pub fn remove_tool(&self, wanted: &str) -> Result<Tool> {
        let sql =
            "DELETE FROM tollbar_tools WHERE tenant = $1 AND (id = $2 OR name = $2) RETURNING body";
        self.change_tool(sql, vec![spelt(wanted)], "tool:removed", "Removed")?.ok_or_else(unknown)
    }

    /// Runs `sql`, which returns the tool that it changed, if any, and records that.
    fn change_tool(
        &self,
        sql: &'static str,
        parameters: Vec<Cell>,
        event: &'static str,
        verb: &'static str,
    ) -> Result<Option<Tool>> {
        let author = self.author.clone();
        self.host.writer.write(&self.name, move |transaction| {
            let Some(row) = transaction.query(sql, &parameters)?.pop() else { return Ok(None) };
            let tool: Tool = row.json(0)?;
            let connector = tool.connector.as_ref().map(Connector::origin);
            let details = json!({ "id": tool.id, "name": tool.name, "connector": connector });
            transaction.record_change(
                &author,
                event,
                format!("{verb} the tool {}", tool.name),
                details,
            );
            Ok(Some(tool))
        })
    }
}

/// A UUID may come in capitals, or without its hyphens.
fn spelt(wanted: &str) -> Cell {
    Uuid::try_parse(wanted).map_or(wanted.into(), |id| id.to_string().into())
}

fn unknown() -> Error {
    Error::NotFound("there is no tool with that id or name".into())
}
