//! What `tollbar mcp` and `tollbar proxy` share: who may call them, and where they listen.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use tollbar_core::Ids;
use tollbar_gateway::Admission;
use url::Url;

use crate::checker::{self, CheckerFlags};
use crate::error::Result;
use crate::output;
use crate::text::printable;
use crate::time::now;

/// The command has a `listen` argument of its own.
#[derive(Args)]
pub struct ListenFlags {
    /// Need an agent's key on loopback too; use it behind a proxy on the same machine
    #[arg(long, requires = "listen")]
    require_key: bool,
    /// Take requests from the web pages of this origin; repeat it for more [default: none]
    #[arg(long, value_name = "ORIGIN", value_parser = origin, requires = "listen")]
    allow_origin: Vec<String>,
}

impl ListenFlags {
    /// Opens the policy and the store or host, and shows what the user should know of them.
    pub fn admission(&self, flags: &CheckerFlags, usual_agent: &'static str) -> Result<Admission> {
        output::show_log();
        let checker = flags.open(Path::new("."))?;
        checker.show_warnings();
        if let Some(notice) = checker.notice(&std::process::id().to_string()) {
            output::note(&(printable(notice) + "\n"));
        }
        Ok(Admission {
            guard: Arc::new(checker),
            agent: flags.agent_id.clone(),
            usual_agent,
            session: Ids::seeded(&checker::seed()?).record(now()).replacen("rc_", "se_", 1),
            context: flags.context.clone(),
            requires_key: self.require_key,
            origins: self.allow_origin.clone(),
        })
    }
}

/// The value of `--listen`. A port alone is on loopback.
pub fn address(text: &str) -> std::result::Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("write a port, or an address with its port, such as 8080 or 127.0.0.1:8080")
}

fn origin(text: &str) -> std::result::Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| url.path() == "/" && url.origin().is_tuple());
    let problem = "write a scheme and a host with no path, such as https://app.example.com";
    Ok(url.ok_or(problem)?.origin().ascii_serialization())
}
