//! PostgreSQL, behind blocking calls that each have a time limit.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};
use tokio::task::AbortHandle;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Config, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::Tls;
use super::{Cell, Connection, Purpose, Row, Store, Table};
use crate::error::{Error, Result};
use crate::options::Options;

/// It only drives sockets and timers, so callers may be on any thread, even another runtime's.
static RUNTIME: LazyLock<std::io::Result<Runtime>> = LazyLock::new(|| {
    Builder::new_multi_thread()
        .worker_threads(1)
        .thread_name("tollbar-postgres")
        .enable_all()
        .build()
});

/// "tollbar" in ASCII.
const MIGRATION_LOCK: i64 = 0x0074_6f6c_6c62_6172;
const LONGEST_SCRIPT: Duration = Duration::from_hours(24);
const PRUNED_TABLES: [&str; 4] =
    ["tollbar_records", "tollbar_session_totals", "tollbar_tenant_totals", "tollbar_approvals"];

/// How often a transaction runs a statement before preparing it pays for the extra round trip.
const PREPARE_AFTER: usize = 4;

pub(super) struct Postgres {
    config: Config,
    tls: Tls,
    timeout: Duration,
}

impl Postgres {
    pub(super) fn new(url: &str, options: &Options) -> Result<Self> {
        let (mut config, tls) = Tls::split_from(url)?;
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        Ok(Self { config, tls, timeout: options.timeout })
    }
}

impl Store for Postgres {
    fn connect(&self) -> Result<Box<dyn Connection>> {
        let tls = MakeRustlsConnect::new(self.tls.client_config()?);
        let (client, connection) = wait(self.timeout, self.config.connect(tls))?;
        let socket = runtime()?.spawn(connection).abort_handle();
        Ok(Box::new(Open { client, socket, statements: HashMap::new(), timeout: self.timeout }))
    }
}

fn runtime() -> Result<&'static Runtime> {
    RUNTIME.as_ref().map_err(Error::store)
}

/// A second longer than the server waits for a lock, so that its clearer error comes first.
fn wait<T>(
    timeout: Duration,
    work: impl Future<Output = std::result::Result<T, tokio_postgres::Error>>,
) -> Result<T> {
    let _inside = runtime()?.enter();
    let limited = tokio::time::timeout(timeout.saturating_add(Duration::from_secs(1)), work);
    match pollster::block_on(tokio::task::unconstrained(limited)) {
        Ok(result) => result.map_err(Error::store),
        Err(_) => Err(Error::Store("PostgreSQL did not answer in time".into())),
    }
}

struct Open {
    client: Client,
    socket: AbortHandle,
    /// How often this transaction has run each statement, and the prepared form of the frequent ones.
    /// None outlasts it, since a pooler may run the next transaction on another connection.
    statements: HashMap<String, (usize, Option<Statement>)>,
    timeout: Duration,
}

impl Drop for Open {
    /// Even if the server does not answer, so that it rolls back and frees the locks.
    fn drop(&mut self) {
        self.socket.abort();
    }
}

type Parameter = (Box<dyn ToSql + Sync>, Type);

impl Open {
    fn run(&mut self, sql: &str, parameters: &[Parameter]) -> Result<Vec<tokio_postgres::Row>> {
        let (values, kinds): (Vec<_>, Vec<_>) =
            parameters.iter().map(|(value, kind)| (value.as_ref(), kind.clone())).unzip();
        let (runs, prepared) = self.statements.entry(sql.into()).or_default();
        if *runs == PREPARE_AFTER {
            *prepared = Some(wait(self.timeout, self.client.prepare_typed(sql, &kinds))?);
        }
        *runs += 1;
        match prepared {
            Some(statement) => wait(self.timeout, self.client.query(&*statement, &values)),
            None => {
                let typed: Vec<_> = values.into_iter().zip(kinds).collect();
                wait(self.timeout, self.client.query_typed(sql, &typed))
            }
        }
    }
}

impl Connection for Open {
    fn begin(&mut self, purpose: Purpose) -> Result<()> {
        let millis = self.timeout.as_millis().clamp(1, 1 << 28);
        // A host that hangs must not hold the others up for good. Statistics that were taken while the
        // tables were small would have them scanned once they are large.
        let write = format!(
            "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = on; SET LOCAL lock_timeout = {millis};
             SET LOCAL idle_in_transaction_session_timeout = {}; SET LOCAL enable_seqscan = off; SET LOCAL jit = off",
            millis * 2
        );
        self.script(&match purpose {
            Purpose::Read => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL enable_sort = off; SET LOCAL jit = off".into(),
            Purpose::Write => write,
            Purpose::Migrate => format!("{write}; SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"),
        })
    }

    fn script(&mut self, sql: &str) -> Result<()> {
        // It may end the transaction. Dropping a statement closes it on the server first.
        self.statements.clear();
        wait(self.timeout, self.client.batch_execute(sql))
    }

    fn long_script(&mut self, sql: &str) -> Result<()> {
        wait(LONGEST_SCRIPT, self.client.batch_execute(sql))
    }

    fn query(&mut self, sql: &str, parameters: &[Cell]) -> Result<Vec<Row>> {
        let parameter = |cell: &Cell| -> Parameter {
            match cell {
                Cell::Number(number) => (Box::new(*number), Type::INT8),
                Cell::Text(text) => (Box::new(escaped(text)), Type::TEXT),
            }
        };
        let row = |row: &tokio_postgres::Row| {
            let cells =
                row.columns().iter().enumerate().map(|(at, column)| match *column.type_() {
                    Type::INT8 => row.try_get(at).map(Cell::Number),
                    _ => row.try_get(at).map(|text| Cell::Text(unescaped(text))),
                });
            cells.collect::<std::result::Result<_, _>>().map(Row).map_err(Error::damaged)
        };
        self.run(sql, &parameters.iter().map(parameter).collect::<Vec<_>>())?
            .iter()
            .map(row)
            .collect()
    }

    /// Each column goes as one array, so any number of rows is one statement.
    fn insert(&mut self, table: &Table, rows: &[Vec<Cell>]) -> Result<()> {
        let Some(first) = rows.first() else { return Ok(()) };
        let (mut slots, mut columns) = (Vec::new(), Vec::<Parameter>::new());
        for (at, kind) in first.iter().enumerate() {
            let (mut numbers, mut texts) = (Vec::new(), Vec::new());
            for cell in rows.iter().filter_map(|row| row.get(at)) {
                match cell {
                    Cell::Number(number) => numbers.push(*number),
                    Cell::Text(text) => texts.push(escaped(text)),
                }
            }
            slots.push(format!("${}", at + 1));
            columns.push(match kind {
                Cell::Number(_) => (Box::new(numbers), Type::INT8_ARRAY),
                Cell::Text(_) => (Box::new(texts), Type::TEXT_ARRAY),
            });
        }
        let (Table { name, columns: names, on_conflict }, slots) = (table, slots.join(","));
        let sql =
            format!("INSERT INTO {name} ({names}) SELECT * FROM unnest({slots}) {on_conflict}");
        self.run(&sql, &columns).map(drop)
    }

    fn has_table(&mut self, name: &str) -> Result<bool> {
        let sql = "SELECT tablename::text FROM pg_tables WHERE tablename::text = $1 AND schemaname = ANY (current_schemas(false))";
        Ok(!self.query(sql, &[name.into()])?.is_empty())
    }

    fn for_update(&self) -> &'static str {
        " FOR UPDATE"
    }

    fn unindexed(&self) -> &'static str {
        ""
    }

    fn size(&mut self) -> Result<u64> {
        let sql = "SELECT coalesce(sum(pg_total_relation_size(oid)), 0)::bigint FROM pg_class
            WHERE relkind = 'r' AND starts_with(relname, 'tollbar_') AND pg_table_is_visible(oid)";
        self.query(sql, &[])?.first().map_or(Ok(0), |row| row.number(0))
    }

    /// New rows then take that space. The files shrink only by what is free at their ends.
    fn free_space(&mut self) -> Result<()> {
        self.long_script(&format!("VACUUM (ANALYZE) {}", PRUNED_TABLES.join(", ")))
    }

    /// Unlike `VACUUM FULL`, this runs in a transaction, which limits the wait for its lock.
    fn compact(&mut self) -> Result<()> {
        PRUNED_TABLES.into_iter().try_for_each(|table| {
            self.begin(Purpose::Write)?;
            self.long_script(&format!("CLUSTER {table} USING {table}_pkey; COMMIT"))
        })
    }
}

/// PostgreSQL's text cannot hold NUL, and one agent's odd id must not fail everyone's commit.
fn escaped(text: &str) -> String {
    if text.bytes().all(|byte| byte > 1) {
        text.into()
    } else {
        text.replace('\u{1}', "\u{1}1").replace('\0', "\u{1}0")
    }
}

fn unescaped(text: &str) -> String {
    if text.contains('\u{1}') {
        text.replace("\u{1}0", "\0").replace("\u{1}1", "\u{1}")
    } else {
        text.into()
    }
}
