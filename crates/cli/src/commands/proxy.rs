//! `tollbar proxy`

use std::net::SocketAddr;

use clap::Args;
use tollbar_gateway::proxy::Proxy;
use tollbar_gateway::{Listener, Upstream};

use crate::checker::CheckerFlags;
use crate::error::{Error, Result};
use crate::listen::{self, ListenFlags};
use crate::output;
use crate::status::Status;

#[derive(Args)]
pub struct Options {
    /// A port on loopback, or an address with its port. Beyond loopback, each request needs an agent's key
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8787", value_parser = listen::address)]
    listen: SocketAddr,
    /// The base URL of the model's API, such as https://api.anthropic.com
    #[arg(long, value_name = "URL")]
    upstream: String,
    /// Judge calls as a coding agent's hook does, which allows the agent's own tools that no rule names
    #[arg(long)]
    coding_agent: bool,
    #[command(flatten)]
    callers: ListenFlags,
    #[command(flatten)]
    checker: CheckerFlags,
}

pub fn run(options: &Options) -> Result<Status> {
    let upstream = Upstream::new(&options.upstream).map_err(Error::Message)?;
    let admission = options.callers.admission(&options.checker, "proxy")?;
    let listener = Listener::bind(options.listen, admission).map_err(Error::Message)?;
    let proxy = Proxy::new(upstream, options.coding_agent);
    listener.with_keys_in_paths().run(
        |address| drop(output::print(&format!("Listening on http://{address}\n"))),
        move |request, caller| proxy.clone().handle(request, caller),
    )?;
    Ok(Status::Success)
}
