//! What the host needs of a database. All SQL above this is the same for both engines.

mod postgres;
pub(crate) mod schema;
mod sqlite;
pub(crate) mod tls;
mod verifier;

use std::time::Instant;

use crate::error::{Error, Result};
use crate::options::Options;

/// A database.
pub trait Store: Send + Sync {
    /// A new connection. One that has failed is dropped, and never used again.
    fn connect(&self) -> Result<Box<dyn Connection>>;
}

/// The SQLite file or `postgres://` URL at `location`.
pub fn at(location: &str, options: &Options) -> Result<Box<dyn Store>> {
    match location.split_once("://") {
        Some(("postgres" | "postgresql", _)) => {
            Ok(Box::new(postgres::Postgres::new(location, options)?))
        }
        None if !matches!(location, "" | ":memory:") => {
            Ok(Box::new(sqlite::Sqlite::new(location, options)?))
        }
        _ => Err(Error::Invalid("a store is a file's path or a postgres:// URL".into())),
    }
}

/// Pauses between the commits of a long job, the last of which `started` then. SQLite has no queue
/// for its lock, so other processes get it only in such a pause.
pub(crate) fn give_way(started: Instant) {
    std::thread::sleep(started.elapsed() / 2);
}

/// What a transaction is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It sees one moment throughout.
    Read,
    /// Its commit is durable.
    Write,
    /// The same, and no other migration runs beside it.
    Migrate,
}

/// One connection. Parameters are written `$1`, `$2` and so on.
pub trait Connection: Send {
    /// Starts a transaction.
    fn begin(&mut self, purpose: Purpose) -> Result<()>;
    /// Runs statements that have no parameters, such as `COMMIT`.
    fn script(&mut self, sql: &str) -> Result<()>;
    /// The same for statements whose time grows with the store, so that no usual limit applies.
    fn long_script(&mut self, sql: &str) -> Result<()> {
        self.script(sql)
    }
    /// Runs one statement, and gives its rows.
    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>>;
    /// Adds `rows` to `table`.
    fn insert(&mut self, table: &Table, rows: &[Vec<Cell>]) -> Result<()>;
    /// Whether the database has this table.
    fn has_table(&mut self, name: &str) -> Result<bool>;
    /// What makes a `SELECT` lock its rows, where a write does not lock all anyway.
    fn for_update(&self) -> &'static str;
    /// What keeps the planner from using a column's index, where it has no statistics to go by.
    fn unindexed(&self) -> &'static str;
    /// The bytes that the tables and indexes take.
    fn size(&mut self) -> Result<u64>;
    /// Frees the space of deleted rows, as far as that holds nobody up. Like the next, it needs a
    /// connection of its own, outside a transaction.
    fn free_space(&mut self) -> Result<()>;
    /// Writes the trail anew with no free space, while writers wait.
    fn compact(&mut self) -> Result<()>;
}

/// Where [`Connection::insert`] writes.
#[derive(Debug)]
pub struct Table {
    /// The table's name.
    pub name: &'static str,
    /// The names of its columns, in the order of a row, with commas between.
    pub columns: &'static str,
    /// An `ON CONFLICT` clause, or nothing.
    pub on_conflict: &'static str,
}

/// A value in a row. No column is null.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    /// `BIGINT`.
    Number(i64),
    /// `TEXT`.
    Text(String),
}

impl From<u64> for Cell {
    /// What is larger is beyond every limit and time anyway.
    fn from(number: u64) -> Self {
        Self::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// One row of an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row(pub Vec<Cell>);

impl Row {
    /// The number in this column, from 0.
    pub fn number(&self, column: usize) -> Result<u64> {
        match self.0.get(column) {
            Some(Cell::Number(number)) => u64::try_from(*number).map_err(Error::damaged),
            _ => Err(Error::damaged("a number is missing")),
        }
    }

    /// The text in this column, from 0.
    pub fn text(&self, column: usize) -> Result<&str> {
        match self.0.get(column) {
            Some(Cell::Text(text)) => Ok(text),
            _ => Err(Error::damaged("a text is missing")),
        }
    }

    pub(crate) fn json<T: serde::de::DeserializeOwned>(&self, column: usize) -> Result<T> {
        serde_json::from_str(self.text(column)?).map_err(Error::damaged)
    }
}
