//! Brings a store's tables up to this release.

use super::{Connection, Purpose};
use crate::error::{Error, Result};

/// Each makes the version of its place, from 1. A released one is never changed.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];

pub(crate) fn migrate(connection: &mut dyn Connection, may_create: bool) -> Result<()> {
    connection.begin(Purpose::Read)?;
    let found = version(connection)?;
    connection.script("COMMIT")?;
    if found == 0 && !may_create {
        return Err(Error::Store("it has no tables of Tollbar's".into()));
    }
    if found == MIGRATIONS.len() {
        return Ok(());
    }
    connection.begin(Purpose::Migrate)?;
    connection.script("CREATE TABLE IF NOT EXISTS tollbar_schema (version BIGINT PRIMARY KEY)")?;
    // Another host may have been quicker.
    for (version, migration) in (1u64..).zip(MIGRATIONS).skip(version(connection)?) {
        connection.long_script(migration)?;
        connection.query("INSERT INTO tollbar_schema VALUES ($1)", &[version.into()])?;
    }
    connection.script("COMMIT")
}

fn version(connection: &mut dyn Connection) -> Result<usize> {
    if !connection.has_table("tollbar_schema")? {
        return Ok(0);
    }
    let rows = connection
        .query("SELECT version FROM tollbar_schema ORDER BY version DESC LIMIT 1", &[])?;
    match rows.first().map_or(Ok(0), |row| row.number(0))? as usize {
        found if found <= MIGRATIONS.len() => Ok(found),
        found => Err(Error::Store(format!(
            "it has version {found}, and this release reads up to {}",
            MIGRATIONS.len()
        ))),
    }
}
