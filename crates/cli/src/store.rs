//! The store that a command works on.

use clap::Args;
use tollbar_core::LOCAL_TENANT;
use tollbar_host::{Host, Options, Tenant};

use crate::error::{Error, Result};

#[derive(Args)]
#[command(next_help_heading = "Store")]
pub struct StoreFlags {
    /// A SQLite file or a postgres:// URL
    #[arg(
        long,
        value_name = "STORE",
        env = "TOLLBAR_STORE",
        hide_env_values = true,
        default_value = "tollbar.db"
    )]
    pub store: String,
    /// Whose approvals and records [default: local; for `verify` and `checkpoint`, all]
    #[arg(long, value_name = "NAME")]
    pub tenant: Option<String>,
}

impl StoreFlags {
    /// A mistyped path must not pass for an empty store, so this makes none.
    pub fn host(&self) -> Result<Host> {
        open(&self.store, false)
    }

    /// Nor must a mistyped tenant.
    pub fn tenant(&self) -> Result<Tenant> {
        let (host, name) = (self.host()?, self.tenant.as_deref().unwrap_or(LOCAL_TENANT));
        let known = host.tenants()?;
        if !known.iter().any(|it| it == name) && (self.tenant.is_some() || !known.is_empty()) {
            let message = format!(
                "the store has no tenant `{name}`; for --tenant it has: {}",
                known.join(", ")
            );
            return Err(Error::Message(message));
        }
        Ok(host.tenant(name)?)
    }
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
    Ok(Host::open(location, options)?)
}
