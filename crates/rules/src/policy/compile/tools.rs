//! The entries of `tool_scope_map`.

use tollbar_plan::scope::{SHELL, TOOL};
use tollbar_read::{SqlArgument, ToolMapping};
use tollbar_text::diagnostic::Code;
use tollbar_text::read::At;

use super::Compiler;
use crate::matching::glob::Glob;
use crate::policy::document::{SqlDialect, ToolScope};

impl Compiler {
    pub(super) fn check_tool_scope(&mut self, entry: &At<ToolScope>) {
        let what = "a `tool_scope_map` entry";
        self.require(entry.at, what, "pattern", entry.pattern.as_deref());
        entry.pattern.iter().for_each(|pattern| self.check_pattern(TOOL, pattern));
        entry.scope.iter().for_each(|scope| self.check_scope_name(scope));
        if entry.sql.is_none() && entry.dialect.is_none() {
            return self.require(entry.at, what, "scope", entry.scope.as_deref());
        }
        self.require(entry.at, what, "sql", entry.sql.as_ref());
        if entry.scope.is_some() {
            let message = "leave out `scope`: SQL meets `effects` and the rules of `scope: shell`";
            self.report.error(entry.at, Code::InvalidValue, message.into());
        }
    }
}

pub(super) fn mapping(entry: At<ToolScope>) -> Option<(Glob, ToolMapping)> {
    let ToolScope { pattern, scope, sql, dialect } = entry.value;
    let dialect = match dialect {
        None => "",
        Some(SqlDialect::Postgres) => "postgres",
        Some(SqlDialect::Mysql) => "mysql",
        Some(SqlDialect::Sqlite) => "sqlite",
        Some(SqlDialect::Duckdb) => "duckdb",
    };
    let scope = if sql.is_some() { SHELL.into() } else { scope?.value };
    let sql = sql.map(|path| SqlArgument { path, dialect });
    Some((Glob::new(&pattern?), ToolMapping { scope, sql }))
}
