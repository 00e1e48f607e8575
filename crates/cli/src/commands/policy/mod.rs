//! `tollbar policy`

mod shadow;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use tollbar_core::{Folders, LOCAL_TENANT};
use tollbar_host::{PolicyVersion, Replacement, Tenant};

use crate::error::{Error, Result};
use crate::status::Status;
use crate::store::{AuthorFlag, StoreFlags};
use crate::text::printable;
use crate::{engine, output, project, time};

#[derive(Subcommand)]
pub enum Command {
    /// Show the versions that have been in force, newest first
    History {
        /// How many to show
        #[arg(long, short = 'n', default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
        limit: u64,
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Print the text of a version
    Show {
        /// Its number [default: the latest]
        version: Option<u64>,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Put an earlier version in force again, as a new one
    Rollback {
        /// Its number [default: the one before the latest]
        version: Option<u64>,
        #[command(flatten)]
        target: Target,
    },
    /// Try a policy on the live calls, without letting it decide
    #[command(subcommand)]
    Shadow(shadow::Command),
}

/// Where a policy is put in force.
#[derive(Args)]
pub struct Target {
    /// For the tenant `local`, the server's file, which is rewritten [default: $TOLLBAR_POLICY, or tollbar.yaml]
    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    by: AuthorFlag,
    #[command(flatten)]
    store: StoreFlags,
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::History { limit, json, store } => {
            match store.tenant()?.policy_versions(None, limit)? {
                versions if json => output::print_json(&versions)?,
                versions if versions.is_empty() => {
                    output::print(&format!("There is {NO_HISTORY}.\n"))?
                }
                versions => output::print(&versions.iter().map(row).collect::<String>())?,
            }
        }
        Command::Show { version, store } => {
            let tenant = store.tenant()?;
            let version = version.map_or_else(|| latest(&tenant).map(|it| it.version), Ok)?;
            output::print(&tenant.policy_text(version)?)?;
        }
        Command::Rollback { version, target } => {
            let tenant = target.store.tenant()?;
            let version = match (version, latest(&tenant)?.version) {
                (Some(version), _) => version,
                (None, 1) => {
                    return Err(Error::Message("the policy has no earlier version".into()));
                }
                (None, latest) => latest - 1,
            };
            target.put_in_force(&tenant, &Replacement::Version(version))?;
        }
        Command::Shadow(command) => shadow::run(command)?,
    }
    Ok(Status::Success)
}

const NO_HISTORY: &str = "no history yet; `tollbar serve` and `tollbar tenants add` keep one";

fn latest(tenant: &Tenant) -> Result<PolicyVersion> {
    let none = || Error::Message(format!("the policy has {NO_HISTORY}"));
    tenant.policy_versions(None, 1)?.pop().ok_or_else(none)
}

fn row(PolicyVersion { version, digest, at, by, note, .. }: &PolicyVersion) -> String {
    let at = at.map_or("-".into(), time::shown);
    format!("{version}  {digest:.12}  {at}  {}  {}\n", printable(by), printable(note))
}

impl Target {
    fn put_in_force(&self, tenant: &Tenant, replacement: &Replacement) -> Result<()> {
        let is_file = tenant.name() == LOCAL_TENANT;
        let file = self.policy.clone().unwrap_or_else(|| engine::default_policy(Path::new("")));
        if is_file {
            check_is_recorded(&file, &latest(tenant)?)?;
        } else if self.policy.is_some() {
            return Err(Error::Message(
                "only the policy of `local` is a file; leave out --policy".into(),
            ));
        }
        let write = |text: &str| {
            let cannot = |cause| Error::cannot("write", &file, cause).to_string();
            project::replace_file(&file, text)
                .map_err(|it| tollbar_host::Error::Invalid(cannot(it)))
        };
        let PolicyVersion { version, digest, note, .. } =
            tenant.by(self.by.author()).replace_policy(replacement, Some(&write))?;
        let place = if is_file { file.display().to_string() } else { tenant.name().into() };
        Ok(output::print(&format!(
            "{note}. {} now has version {version} ({digest:.12}).\n",
            printable(&place)
        ))?)
    }
}

/// Any other file is not the server's, or has edits that would be lost.
fn check_is_recorded(file: &Path, latest: &PolicyVersion) -> Result<()> {
    let loaded = engine::parse_policy(engine::read_policy(file)?, &Folders::default());
    if loaded.is_ok_and(|(_, policy)| policy.settings().policy_digest == latest.digest) {
        return Ok(());
    }
    Err(Error::Message(format!(
        "{} differs from version {}, the last that a server loaded, so it is left as it is; \
        name the server's file with --policy, or take the text from `tollbar policy show`",
        file.display(),
        latest.version
    )))
}
