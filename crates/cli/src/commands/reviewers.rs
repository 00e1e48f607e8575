//! `tollbar reviewers`

use clap::{Args, Subcommand};
use tollbar_core::LOCAL_TENANT;
use tollbar_host::{Reviewer, Tenant};

use crate::error::Result;
use crate::output;
use crate::status::Status;
use crate::store::{self, AuthorFlag, Location};
use crate::text::printable;

#[derive(Subcommand)]
pub enum Command {
    /// Add other names and Slack accounts to a person, who then counts once under all of them
    Add {
        /// The name under which their answers are recorded
        name: String,
        /// Another name of theirs: on a key, at the identity provider, or in `context.user.id`
        #[arg(long = "alias", value_name = "NAME", value_delimiter = ',')]
        aliases: Vec<String>,
        /// Their member id in Slack, whose clicks then count as their keys and sign-ins do
        #[arg(long = "slack-user", value_name = "ID", value_delimiter = ',')]
        slack_users: Vec<String>,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        place: Place,
    },
    /// Show those that have been added
    List {
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        place: Place,
    },
    /// Remove one alias or Slack id, or all of a person's; their keys stay
    Remove {
        /// The alias, the Slack id or the person's name
        name: String,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(Args)]
pub struct Place {
    /// Whose reviewers
    #[arg(long, value_name = "NAME", default_value = LOCAL_TENANT)]
    tenant: String,
    #[command(flatten)]
    location: Location,
}

impl Place {
    fn tenant(&self, create: bool) -> Result<Tenant> {
        store::served_tenant(&store::open(&self.location.store(), create)?, &self.tenant)
    }
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Add { name, aliases, slack_users, by, place } => {
            let [aliases, slack_users]: [Vec<_>; 2] =
                [&aliases, &slack_users].map(|all| all.iter().map(String::as_str).collect());
            let tenant = place.tenant(true)?.by(by.author());
            output::print(&row(&tenant.add_reviewer(&name, &aliases, &slack_users)?))?;
        }
        Command::List { json, place } => match place.tenant(false)?.reviewers()? {
            all if json => output::print_json(&all)?,
            all if all.is_empty() => output::print("No reviewer has been added.\n")?,
            all => output::print(&all.iter().map(row).collect::<String>())?,
        },
        Command::Remove { name, by, place } => {
            place.tenant(false)?.by(by.author()).remove_reviewer(&name)?;
            output::print(&format!("Removed {}.\n", printable(name.trim())))?;
        }
    }
    Ok(Status::Success)
}

fn row(Reviewer { name, aliases, slack_users, .. }: &Reviewer) -> String {
    let lists = [("also", aliases), ("in Slack", slack_users)].into_iter();
    let lists = lists.filter(|(_, all)| !all.is_empty());
    let lists: String = lists.map(|(label, all)| format!("  {label} {}", all.join(", "))).collect();
    printable(&[name.as_str(), &lists].concat()) + "\n"
}
