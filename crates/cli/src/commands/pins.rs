//! `tollbar pins`

use std::path::Path;

use clap::Subcommand;
use serde_json::Value;
use tollbar_core::LOCAL_TENANT;
use tollbar_gateway::mcp::{Pin, PinStore};

use crate::error::{Error, Result};
use crate::status::Status;
use crate::store::{AuthorFlag, StoreFlags};
use crate::text::{self, printable};
use crate::{output, project};

#[derive(Subcommand)]
pub enum Command {
    /// Show the MCP tools whose description or schema has changed, and how
    List {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Pin tools as they now are, so that their calls no longer ask
    Accept {
        /// Each as SERVER:tool, or SERVER alone for all of its tools
        #[arg(required = true, value_name = "TOOL")]
        tools: Vec<String>,
        #[command(flatten)]
        author: AuthorFlag,
        #[command(flatten)]
        store: StoreFlags,
    },
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::List { json, store } => list(&stores(&store)?, json)?,
        Command::Accept { tools, author, store } => accept(&stores(&store)?, &tools, &author)?,
    }
    Ok(Status::Success)
}

/// Where a gateway with no store keeps them.
pub fn in_state_folder() -> Option<PinStore> {
    Some(PinStore::Folder(project::state_folder().ok()?.join("pins")))
}

/// The store that is named, or else the state folder and the usual store if there is one.
fn stores(flags: &StoreFlags) -> Result<Vec<PinStore>> {
    let is_named = flags.location.store.is_some();
    let mut stores = Vec::from_iter(in_state_folder().filter(|_| !is_named));
    if is_named || Path::new(&flags.location.store()).exists() {
        let tenant = flags.host()?.tenant(flags.tenant.as_deref().unwrap_or(LOCAL_TENANT))?;
        stores.push(PinStore::Tenant(tenant));
    }
    Ok(stores)
}

fn changed(stores: &[PinStore]) -> Result<Vec<(&PinStore, String, Pin)>> {
    let mut found = Vec::new();
    for store in stores {
        let all = store.all().map_err(Error::Message)?.into_iter();
        found
            .extend(all.filter(|(_, pin)| pin.changed.is_some()).map(|(id, pin)| (store, id, pin)));
    }
    found.sort_by(|a, b| a.2.tool.cmp(&b.2.tool));
    Ok(found)
}

fn list(stores: &[PinStore], json: bool) -> Result<()> {
    let pins: Vec<_> = changed(stores)?.into_iter().map(|(_, _, pin)| pin).collect();
    match &pins[..] {
        _ if json => output::print_json(&pins)?,
        [] => output::print(
            "No tool has changed here. If the gateway has a --store or --tenant, name the same.\n",
        )?,
        _ => output::print(&pins.iter().map(change).collect::<String>())?,
    }
    Ok(())
}

fn accept(stores: &[PinStore], names: &[String], by: &AuthorFlag) -> Result<()> {
    let covers = |name: &String, pin: &Pin| {
        *name == pin.tool || pin.tool.split_once(':').is_some_and(|(server, _)| server == name)
    };
    let mut found = changed(stores)?;
    if let Some(name) = names.iter().find(|name| !found.iter().any(|it| covers(name, &it.2))) {
        let problem = format!("`{name}` names no changed tool; `tollbar pins list` shows them");
        return Err(Error::Message(problem));
    }
    found.retain(|(_, _, pin)| names.iter().any(|name| covers(name, pin)));
    for (store, id, pin) in found {
        let shown = format!("{}{} is pinned as it now is.\n", change(&pin), printable(&pin.tool));
        store.accept(&id, pin, by.author()).map_err(Error::Message)?;
        output::print(&shown)?;
    }
    Ok(())
}

fn change(pin: &Pin) -> String {
    let (old, new) = (&pin.pinned, pin.changed.as_ref().unwrap_or(&Value::Null));
    text::diff(
        [&format!("{} (pinned)", pin.tool), &pin.tool],
        &format!("{old:#}\n"),
        &format!("{new:#}\n"),
    )
}
