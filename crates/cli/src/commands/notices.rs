//! `tollbar notices`

use clap::Subcommand;

use crate::error::Result;
use crate::output;
use crate::status::Status;
use crate::store::StoreFlags;
use crate::text::{counted, printable};

#[derive(Subcommand)]
pub enum Command {
    /// Try once to send each notice that is due, for all tenants; exits 1 if some are left
    Send {
        /// Print the counts as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Remove the notices that have been given up, for all tenants
    Clear {
        #[command(flatten)]
        store: StoreFlags,
    },
}

pub fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Send { json, store } => send(*json, store),
        Command::Clear { store } => {
            let removed = counted(store.host()?.clear_given_up_notices()?, "notice");
            output::print(&format!("Removed {removed}.\n"))?;
            Ok(Status::Success)
        }
    }
}

fn send(json: bool, store: &StoreFlags) -> Result<Status> {
    output::show_log();
    let host = store.host()?;
    let (sent, backlog) = (host.send_notices()?, host.backlog()?);
    if json {
        output::print_json(&serde_json::json!({ "sent": sent, "backlog": backlog }))?;
    } else {
        let cause = backlog
            .last_error
            .as_ref()
            .map(|cause| format!(" Last failure: {}.", printable(cause)));
        let (sent, cause) = (counted(sent, "notice"), cause.unwrap_or_default());
        output::print(&format!(
            "Sent {sent}; {} waiting, {} given up.{cause}\n",
            backlog.waiting, backlog.given_up
        ))?;
    }
    Ok(if backlog.waiting == 0 { Status::Success } else { Status::Failure })
}
