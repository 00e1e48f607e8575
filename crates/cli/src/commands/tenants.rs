//! `tollbar tenants`

use std::path::PathBuf;

use clap::Subcommand;
use serde_json::json;
use tollbar_core::Folders;

use crate::error::Result;
use crate::status::Status;
use crate::store::{self, AuthorFlag, Location};
use crate::{engine, output};

#[derive(Subcommand)]
pub enum Command {
    /// Store a copy of a policy as a tenant's, in place of any other; running servers take it up
    #[command(visible_alias = "set")]
    Add {
        /// The tenant
        name: String,
        /// Its policy
        #[arg(short, long, value_name = "FILE")]
        policy: PathBuf,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        location: Location,
    },
    /// Show the tenants besides `local`, with their policies' digests
    List {
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        location: Location,
    },
    /// Print a tenant's policy
    Show {
        /// The tenant
        name: String,
        #[command(flatten)]
        location: Location,
    },
    /// Stop serving a tenant; its records, keys and tools stay
    Remove {
        /// The tenant
        name: String,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        location: Location,
    },
}

pub fn run(command: Command) -> Result<Status> {
    let text = match command {
        Command::Add { name, policy, by, location } => {
            let (source, _) = engine::load_policy(&policy, &Folders::default())?;
            let host = store::open(&location.store(), true)?.by(by.author());
            host.tenant(&name)?.set_policy(&source.text)?;
            format!("Stored the policy of {name}.\n")
        }
        Command::List { json, location } => {
            match store::open(&location.store(), false)?.policies()? {
                all if json => {
                    let described =
                        |(name, digest)| json!({ "name": name, "policy_digest": digest });
                    output::json_line(&all.into_iter().map(described).collect::<Vec<_>>())?
                }
                all if all.is_empty() => "There is no tenant besides local.\n".into(),
                all => all.iter().map(|(name, digest)| format!("{name}  {digest:.12}\n")).collect(),
            }
        }
        Command::Show { name, location } => {
            store::open(&location.store(), false)?.tenant(&name)?.policy()?
        }
        Command::Remove { name, by, location } => {
            store::open(&location.store(), false)?
                .by(by.author())
                .tenant(&name)?
                .remove_policy()?;
            format!("Removed {name}.\n")
        }
    };
    output::print(&text)?;
    Ok(Status::Success)
}
