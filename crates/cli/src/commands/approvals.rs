//! `tollbar approvals`

use clap::{Args, Subcommand};
use serde_json::Value;
use tollbar_host::{Approval, Error, Tenant};

use crate::error::Result;
use crate::status::Status;
use crate::store::StoreFlags;
use crate::text::{FAINT, WARY, printable};
use crate::{output, time};

#[derive(Subcommand)]
pub enum Command {
    /// Show each action that waits for an answer, oldest first
    List {
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Let an action run once
    Approve(Answer),
    /// Refuse an action
    Deny(Answer),
}

#[derive(Args)]
pub struct Answer {
    /// The approval's id
    id: String,
    /// Who answers
    #[arg(long, value_name = "NAME", env = "USER", hide_env_values = true, default_value = "cli")]
    by: String,
    /// Why; the agent is told
    #[arg(long, short = 'm', visible_alias = "reason", value_name = "TEXT")]
    comment: Option<String>,
    /// Print the approval as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    store: StoreFlags,
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::List { json, store } => {
            match store.tenant()?.pending()? {
                pending if json => output::print_json(&pending)?,
                pending if pending.is_empty() => output::print("Nothing waits for approval.\n")?,
                pending => output::print(&pending.iter().map(card).collect::<Vec<_>>().join("\n"))?,
            }
            Ok(Status::Success)
        }
        Command::Approve(answer) => resolve(&answer, Tenant::approve),
        Command::Deny(answer) => resolve(&answer, Tenant::deny),
    }
}

fn resolve(
    answer: &Answer,
    give: fn(&Tenant, &str, &str, &str) -> tollbar_host::Result<Approval>,
) -> Result<Status> {
    let comment = answer.comment.as_deref().unwrap_or_default();
    match give(&answer.store.tenant()?, answer.id.trim(), &answer.by, comment) {
        Ok(approval) if answer.json => output::print_json(&approval)?,
        Ok(approval) => output::print(&format!("{} is {}.\n", approval.id, approval.state.name()))?,
        Err(error @ Error::Resolve(_)) => {
            output::note(&crate::error::Error::from(error).render());
            return Ok(Status::Failure);
        }
        Err(error) => return Err(error.into()),
    }
    Ok(Status::Success)
}

/// Every field, in full: the reviewer must see all that the approval covers.
fn card(approval: &Approval) -> String {
    let Approval { id, reason, matched_rule, expires_at, .. } = approval;
    let mut text = format!("{WARY}{id}{WARY:#}  {}\n", printable(reason));
    for (name, value) in approval.request.as_object().into_iter().flatten() {
        let value = value.as_str().map_or_else(|| Value::to_string(value), String::from);
        text += &format!("  {name}: {}\n", printable(&value));
    }
    text + &format!(
        "  {FAINT}{}, expires {}{FAINT:#}\n",
        printable(matched_rule),
        time::shown(*expires_at)
    )
}
