//! SQLite, with a write-ahead log that is synced at each commit.

use std::fs::{self, OpenOptions};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{ErrorCode, OpenFlags, ToSql, params_from_iter};

use super::{Cell, Connection, Purpose, Row, Store, Table};
use crate::error::{Error, Result};
use crate::options::Options;

/// A longer log lets a checkpoint write each index page once for many commits. What is deleted is
/// overwritten, since it may be an unmasked payload.
const SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = ON;";

pub(super) struct Sqlite {
    path: PathBuf,
    timeout: Duration,
    was_opened: AtomicBool,
}

impl Sqlite {
    /// Only here is the file made. Were it made again after a loss, every budget would be new.
    pub(super) fn new(path: &str, options: &Options) -> Result<Self> {
        let cannot = |error| Error::Store(format!("cannot open {path}: {error}"));
        let mut file = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        // Closing a file that this process has open would drop SQLite's locks on it.
        match options.create.then(|| file.write(true).create_new(true).open(path)) {
            Some(Err(error)) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                return Err(cannot(error));
            }
            _ => {}
        }
        Ok(Self {
            path: fs::canonicalize(path).map_err(cannot)?,
            timeout: options.timeout,
            was_opened: (!options.create).into(),
        })
    }
}

impl Store for Sqlite {
    fn connect(&self) -> Result<Box<dyn Connection>> {
        let (path, started) = (self.path.clone(), Instant::now());
        let identity = identity(&path)?;
        // SQLite would take it for a new one, and delete the log that may still hold records.
        let log = [path.as_os_str(), "-wal".as_ref()].join(std::ffi::OsStr::new(""));
        let has_log = fs::metadata(log).is_ok_and(|it| it.len() > 0);
        if (self.was_opened.swap(true, Ordering::Relaxed) || has_log)
            && fs::metadata(&path).is_ok_and(|it| it.len() == 0)
        {
            return Err(failure(&path, &"the file is empty"));
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let open = || {
            let database = rusqlite::Connection::open_with_flags(&path, flags)?;
            database.busy_timeout(self.timeout)?;
            database.set_prepared_statement_cache_capacity(64);
            database.execute_batch(SETTINGS).map(|()| database)
        };
        loop {
            match open() {
                Ok(database) => return Ok(Box::new(Open { database, path, identity })),
                // Changing a new file's journal mode does not wait for its lock.
                Err(error)
                    if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                        && started.elapsed() < self.timeout =>
                {
                    std::thread::sleep(Duration::from_millis(5));
                }
                Err(error) => return Err(failure(&path, &error)),
            }
        }
    }
}

struct Open {
    database: rusqlite::Connection,
    path: PathBuf,
    identity: u64,
}

impl Open {
    fn named<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| failure(&self.path, &error))
    }
}

impl Connection for Open {
    fn begin(&mut self, purpose: Purpose) -> Result<()> {
        // SQLite would go on writing to a file that nobody can open again.
        if identity(&self.path)? != self.identity {
            return Err(Error::Store(format!("{} was replaced", self.path.display())));
        }
        self.script(if purpose == Purpose::Read { "BEGIN" } else { "BEGIN IMMEDIATE" })
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        self.named(self.database.execute_batch(sql))
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        let run = || {
            let mut statement = self.database.prepare_cached(&sql.replace('$', "?"))?;
            let columns = statement.column_count();
            let row = |row: &rusqlite::Row<'_>| {
                let cells = (0..columns).map(|column| Ok(cell(row.get_ref(column)?)));
                cells.collect::<rusqlite::Result<_>>().map(Row)
            };
            statement.query_map(params_from_iter(parameters), row)?.collect()
        };
        self.named(run())
    }

    fn insert(&mut self, table: &Table, rows: &[Vec<Cell>]) -> Result<()> {
        let Some(first) = rows.first() else { return Ok(()) };
        let Table { name, columns, on_conflict } = table;
        let slots = vec!["?"; first.len()].join(",");
        let run = || {
            let sql = format!("INSERT INTO {name} ({columns}) VALUES ({slots}) {on_conflict}");
            let mut statement = self.database.prepare_cached(&sql)?;
            rows.iter().try_for_each(|row| statement.execute(params_from_iter(row)).map(drop))
        };
        self.named(run())
    }

    fn has_table(&mut self, name: &str) -> Result<bool> {
        Ok(!self.query("SELECT 1 FROM sqlite_schema WHERE name = $1", &[name.into()])?.is_empty())
    }

    fn for_update(&self) -> &'static str {
        ""
    }

    fn unindexed(&self) -> &'static str {
        "+"
    }
}

impl ToSql for Cell {
    fn to_sql(&self, slot: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Number(number) => number.to_sql(slot),
            Self::Text(text) => text.to_sql(slot),
        }
    }
}

/// What the host never wrote becomes a value that every reader takes for damage.
fn cell(value: ValueRef<'_>) -> Cell {
    match value {
        ValueRef::Integer(number) => Cell::Number(number),
        ValueRef::Text(text) => Cell::Text(String::from_utf8_lossy(text).into()),
        _ => Cell::Number(-1),
    }
}

fn failure(path: &Path, error: &dyn std::fmt::Display) -> Error {
    Error::Store(format!("{}: {error}", path.display()))
}

/// Tells the file from another at its path. Windows lets nobody replace a file that is open.
fn identity(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path).map_err(|error| failure(path, &error))?;
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::ino(&metadata));
    #[cfg(not(unix))]
    Ok(u64::from(metadata.is_file()))
}
