//! `tollbar mcp`

use std::ffi::OsString;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use clap::Args;
use tollbar_core::MAX_JSON_BYTES;
use tollbar_gateway::mcp::{self, Ending, Gateway, PinStore, Pins, Remote, Target};
use tollbar_gateway::{Admission, Listener};

use super::pins;
use crate::checker::{self, CheckerFlags};
use crate::error::{Error, Result};
use crate::listen::{self, ListenFlags};
use crate::project::Project;
use crate::source::Source;
use crate::status::Status;
use crate::{lines, output};

const USUAL_NAME: &str = "mcp";

#[derive(Args)]
// The official client gives up on a request after 60 s.
#[command(mut_arg("approval_timeout", |flag| flag.default_value("50s")))]
pub struct Options {
    /// What the policy calls this server: its tools are NAME:tool
    #[arg(long, default_value = USUAL_NAME)]
    name: String,
    /// Reach the server at this URL over Streamable HTTP, in place of starting one
    #[arg(long, value_name = "URL", conflicts_with = "server")]
    upstream: Option<String>,
    /// Send it this `Name: value` with each request, or those on the lines of @FILE
    #[arg(long, value_name = "HEADER", conflicts_with = "server")]
    header: Vec<String>,
    /// Serve clients over Streamable HTTP at /mcp, in place of stdio; a port alone is on loopback
    #[arg(long, value_name = "ADDRESS", value_parser = listen::address, conflicts_with = "server")]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    listening: ListenFlags,
    #[command(flatten)]
    checker: CheckerFlags,
    /// The server's command, unless there is an --upstream
    #[arg(last = true, required = true, value_name = "SERVER")]
    server: Vec<OsString>,
}

pub fn run(options: &Options) -> Result<Status> {
    if options.name.is_empty() || options.name.contains(':') {
        return Err(Error::Message("--name must not be empty, or hold a `:`".into()));
    }
    let target = options.target()?;
    let admission = options.listening.admission(&options.checker, USUAL_NAME)?;
    // With a host, the answer is for its reviewers to give.
    let may_elicit = !options.checker.wait && options.checker.host_url().is_none();
    let gateway =
        Gateway::new(&options.name, may_elicit, options.pins(&admission)?, &checker::seed()?);
    match (options.listen, target) {
        (Some(address), Target::Remote(remote)) => {
            let listener = Listener::bind(address, admission).map_err(Error::Message)?;
            let greet =
                |address| drop(output::print(&format!("Listening on http://{address}/mcp\n")));
            mcp::serve_http(gateway, listener, *remote, greet)?;
            Ok(Status::Success)
        }
        (_, target) => {
            // A line that is too large for a call is still read, so that it can be answered.
            let read = || lines::read(&mut io::stdin().lock(), 2 * (MAX_JSON_BYTES as u64 >> 20));
            let input = std::iter::from_fn(move || read().transpose());
            match mcp::serve_stdio(gateway, admission.local_caller(), target, input)? {
                Ending::Asked => Ok(Status::Success),
                Ending::ServerGone(notice) => {
                    output::note(&format!("{notice}\n"));
                    Ok(Status::Failure)
                }
            }
        }
    }
}

impl Options {
    fn target(&self) -> Result<Target> {
        if let Some(url) = &self.upstream {
            let remote = Remote::new(url, &self.headers()?).map_err(Error::Message)?;
            return Ok(Target::Remote(remote.into()));
        }
        let missing = || Error::Message("--listen and --header need an --upstream".into());
        let (program, arguments) = self.server.split_first().ok_or_else(missing)?;
        let mut command = Command::new(program);
        command.args(arguments);
        // A tool that shows its environment must not give these away.
        for secret in ["TOLLBAR_API_KEY", "TOLLBAR_STORE", "TOLLBAR_WEBHOOK_SECRET"] {
            command.env_remove(secret);
        }
        Ok(Target::Command(command.into()))
    }

    fn headers(&self) -> Result<Vec<String>> {
        let mut all = Vec::new();
        for header in &self.header {
            let Some(file) = header.strip_prefix('@') else {
                all.push(header.clone());
                continue;
            };
            let text = Source::read(Path::new(file))?.text;
            let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
            all.extend(lines.filter(|line| !line.is_empty()).map(String::from));
        }
        Ok(all)
    }

    /// Servers with no name of their own are told apart by their command or URL.
    fn pins(&self, admission: &Admission) -> Result<Pins> {
        let words = self.server.iter().map(|word| word.to_string_lossy().into_owned());
        let unnamed = words.chain(self.upstream.clone()).filter(|_| self.name == USUAL_NAME);
        let server = unnamed.collect::<Vec<_>>().join("\0");
        Ok(match admission.guard.tenant() {
            Some(tenant) => Pins::new(Some(PinStore::Tenant(tenant)), server),
            None => {
                let project = Project::current()?.root;
                Pins::new(pins::in_state_folder(), format!("{}\0{server}", project.display()))
            }
        })
    }
}
