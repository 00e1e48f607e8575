//! The store that a command works on.

use std::path::Path;
use std::sync::Arc;

use clap::Args;
use tollbar_core::{LOCAL_TENANT, Millis, parse_duration};
use tollbar_host::{Author, Host, Options, Query, Tenant};

use crate::error::{Error, Result};
use crate::project::{Project, STORE_FILE};

#[derive(Args)]
pub struct Location {
    /// A SQLite file or a postgres:// URL [default: tollbar.db, or else the project's store]
    #[arg(long, value_name = "STORE", env = "TOLLBAR_STORE", hide_env_values = true)]
    pub store: Option<String>,
}

impl Location {
    /// With none named and none there, it is `tollbar.db`, for the commands that make one.
    pub fn store(&self) -> String {
        let of_project = || {
            let store =
                Project::current().ok().filter(|_| !Path::new(STORE_FILE).exists())?.store();
            Some(store.ok().filter(|it| it.exists())?.to_string_lossy().into_owned())
        };
        self.store.clone().or_else(of_project).unwrap_or_else(|| STORE_FILE.into())
    }
}

#[derive(Args)]
pub struct AuthorFlag {
    /// Who makes the change, for the audit trail
    #[arg(long, value_name = "NAME", env = "USER", hide_env_values = true, default_value = "cli")]
    by: String,
}

impl AuthorFlag {
    pub fn author(&self) -> Author {
        Author::new(Some(self.by.trim()).filter(|it| !it.is_empty()).unwrap_or("cli"), "cli")
    }
}

#[derive(Args)]
#[command(next_help_heading = "Store")]
pub struct StoreFlags {
    #[command(flatten)]
    pub location: Location,
    /// Whose approvals and records [default: local; for `verify` and `checkpoint`, all]
    #[arg(long, value_name = "NAME")]
    pub tenant: Option<String>,
}

impl StoreFlags {
    /// A mistyped path must not pass for an empty store, so this makes none.
    pub fn host(&self) -> Result<Host> {
        open(&self.location.store(), false)
    }

    /// Nor must a mistyped tenant.
    pub fn tenant(&self) -> Result<Tenant> {
        let (host, name) = (self.host()?, self.tenant.as_deref().unwrap_or(LOCAL_TENANT));
        let known = host.tenants()?;
        if !known.iter().any(|it| it == name)
            && !host.policies()?.contains_key(name)
            && (self.tenant.is_some() || has_calls(&host, &known)?)
        {
            let others = if known.is_empty() {
                "it has no records yet".into()
            } else {
                format!("for --tenant it has: {}", known.join(", "))
            };
            let message = format!("the store has no tenant `{name}`; {others}");
            return Err(Error::Message(message));
        }
        Ok(host.tenant(name)?)
    }
}

/// Whether one of these tenants has a record other than that of a change.
fn has_calls(host: &Host, tenants: &[String]) -> Result<bool> {
    let mut query = Query::default();
    query.limit = 1;
    for name in tenants {
        if !host.tenant(name)?.records(&query)?.lines.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `local`, or one that has a stored policy.
pub fn served_tenant(host: &Host, name: &str) -> Result<Tenant> {
    if name != LOCAL_TENANT && !host.policies()?.contains_key(name) {
        return Err(Error::Message(format!(
            "the store has no tenant `{name}`; `tollbar tenants add` makes one"
        )));
    }
    Ok(host.tenant(name)?)
}

pub fn duration(text: &str) -> std::result::Result<Millis, &'static str> {
    parse_duration(text).ok_or("write a time with its unit, such as 90s, 5m or 24h")
}

/// A command ends too soon to send notices in the background.
pub fn open(location: &str, create: bool) -> Result<Host> {
    if location.ends_with(".jsonl") {
        return Err(Error::Message(
            "this needs a SQLite file or a postgres:// URL, not an audit file".into(),
        ));
    }
    let mut options = Options::default();
    (options.create, options.sends_notices) = (create, false);
    // So that the record of a check has its duration.
    options.observer = Some(Arc::new(|_| ()));
    Ok(Host::open(location, options)?)
}
