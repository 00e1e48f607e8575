//! SQLite, with a write-ahead log that is synced at each commit.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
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

const ADVICE: &str = "restore the store from a backup, or remove its files to start a new one";

pub(super) struct Sqlite {
    path: PathBuf,
    timeout: Duration,
}

impl Sqlite {
    /// Only here is the file made. Were it made again after a loss, every budget would be new.
    pub(super) fn new(path: &str, options: &Options) -> Result<Self> {
        let cannot = |error| Error::Store(format!("cannot open {path}: {error}"));
        if options.create {
            create(path).map_err(cannot)?;
        }
        Ok(Self { path: fs::canonicalize(path).map_err(cannot)?, timeout: options.timeout })
    }
}

/// Makes the file if there is none. It gets its name only once it has a header, so an empty file
/// is never one that another process is still making, but always a loss.
fn create(path: &str) -> io::Result<()> {
    // In this order, since another process may make both meanwhile.
    let has_log = fs::metadata(format!("{path}-wal")).is_ok_and(|it| it.len() > 0);
    if fs::symlink_metadata(path).is_ok() {
        return Ok(());
    }
    if has_log {
        return Err(io::Error::other(format!(
            "the file is missing, but its `-wal` file is not; {ADVICE}"
        )));
    }
    let folder = Path::new(path).parent().unwrap_or(Path::new(""));
    // Only its owner can read it.
    let draft = tempfile::Builder::new().prefix(".tollbar-").tempfile_in(folder)?.into_temp_path();
    // The first lets pruning shrink the file. It counts only before the header is written.
    let settings = format!("PRAGMA auto_vacuum = INCREMENTAL; {SETTINGS}");
    rusqlite::Connection::open(&draft)
        .and_then(|database| database.execute_batch(&settings))
        .map_err(io::Error::other)?;
    match draft.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
        _ => Ok(()),
    }
}

impl Store for Sqlite {
    fn connect(&self) -> Result<Box<dyn Connection>> {
        let (path, started) = (self.path.clone(), Instant::now());
        let identity = identity(&path)?;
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

    fn pragma(&mut self, name: &str) -> Result<u64> {
        self.query(&format!("PRAGMA {name}"), &[])?.first().map_or(Ok(0), |row| row.number(0))
    }

    /// The file shrinks only at a checkpoint. Writers wait while that waits for readers, so it gives
    /// up soon, and a later one does it.
    fn shorten_log(&mut self) -> Result<()> {
        self.script(
            "PRAGMA wal_checkpoint(PASSIVE); PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)",
        )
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

    fn size(&mut self) -> Result<u64> {
        Ok(self.pragma("page_count")? * self.pragma("page_size")?)
    }

    /// A file of the first release does not shrink so, until it has been compacted.
    fn free_space(&mut self) -> Result<()> {
        let mut before = u64::MAX;
        loop {
            let (free, started) = (self.pragma("freelist_count")?, Instant::now());
            if free == 0 || free >= std::mem::replace(&mut before, free) {
                return self.shorten_log();
            }
            self.query("PRAGMA incremental_vacuum(2000)", &[])?;
            super::give_way(started);
        }
    }

    fn compact(&mut self) -> Result<()> {
        self.script("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
        self.shorten_log()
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
    // SQLite takes a file of one byte, as `echo >` leaves it, for a new one too.
    if metadata.len() <= 1 {
        return Err(failure(path, &format_args!("the file is empty; {ADVICE}")));
    }
    #[cfg(unix)]
    return Ok(std::os::unix::fs::MetadataExt::ino(&metadata));
    #[cfg(not(unix))]
    Ok(u64::from(metadata.is_file()))
}
