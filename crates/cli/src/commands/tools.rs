//! `tollbar tools`

use clap::{Args, Subcommand};
use serde_json::{Value, json};
use tollbar_core::{LOCAL_TENANT, Millis};
use tollbar_host::{Connector, Tenant, Tool};

use crate::error::Result;
use crate::output;
use crate::status::Status;
use crate::store::{self, AuthorFlag, Location};

#[derive(Subcommand)]
pub enum Command {
    /// Register a tool and print its UUID
    Add {
        /// What the policy's rules match
        name: String,
        /// Its UUID [default: a new one]
        #[arg(long, value_name = "UUID")]
        id: Option<String>,
        /// The host posts each allowed call's payload here [default: the agent runs the call]
        #[arg(long, visible_alias = "connector")]
        url: Option<String>,
        /// A header for it, such as 'Authorization: Bearer …'; it is stored as it is
        #[arg(long, short = 'H', requires = "url")]
        header: Vec<String>,
        /// How long it may take [default: 30s]
        #[arg(long, value_name = "TIME", value_parser = store::duration, requires = "url")]
        timeout: Option<Millis>,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        shared: Shared,
    },
    /// Show a tenant's tools
    List(Shared),
    /// Remove a tool; its calls that wait for approval never run
    Remove {
        /// Its name or UUID
        tool: String,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        shared: Shared,
    },
}

#[derive(Args)]
pub struct Shared {
    /// Whose tools
    #[arg(long, value_name = "NAME", default_value = LOCAL_TENANT)]
    tenant: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    location: Location,
}

impl Shared {
    fn tenant(&self, create: bool) -> Result<Tenant> {
        store::served_tenant(&store::open(&self.location.store(), create)?, &self.tenant)
    }

    fn print(&self, json: Value, text: String) -> Result<Status> {
        if self.json { output::print_json(&json) } else { output::print(&text) }?;
        Ok(Status::Success)
    }
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Add { name, id, url, header, timeout, by, shared } => {
            let connector = url.map(|url| Connector::new(&url, &header, timeout)).transpose()?;
            let tool =
                shared.tenant(true)?.by(by.author()).add_tool(&name, id.as_deref(), connector)?;
            shared.print(described(&tool), tool.id + "\n")
        }
        Command::List(shared) => {
            let tools = shared.tenant(false)?.tools()?;
            let text = if tools.is_empty() {
                "There are no tools.\n".into()
            } else {
                tools.iter().map(row).collect()
            };
            shared.print(tools.iter().map(described).collect(), text)
        }
        Command::Remove { tool, by, shared } => {
            let tool = shared.tenant(false)?.by(by.author()).remove_tool(&tool)?;
            shared.print(described(&tool), format!("Removed {}.\n", tool.name))
        }
    }
}

fn described(tool: &Tool) -> Value {
    json!({ "id": tool.id, "name": tool.name, "connector": tool.connector.as_ref().map(Connector::origin) })
}

fn row(tool: &Tool) -> String {
    let runner = tool.connector.as_ref().map_or("run by the agent".into(), Connector::origin);
    format!("{}  {}  {runner}\n", tool.id, tool.name)
}
