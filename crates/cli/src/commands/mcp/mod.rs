//! `tollbar mcp`

mod calls;
mod elicitation;
mod message;
mod relay;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use tollbar_core::CALL_TOO_LARGE;

use crate::checker::CheckerFlags;
use crate::error::{Error, Result};
use crate::status::Status;
use crate::{lines, output};
use calls::Gateway;
use relay::Relay;

/// How long a server has to end by itself.
const GRACE: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(20);

#[derive(Args)]
pub struct Options {
    /// What the policy calls this server: its tools are NAME:tool
    #[arg(long, default_value = "mcp")]
    name: String,
    #[command(flatten)]
    checker: CheckerFlags,
    /// The server's command
    #[arg(last = true, required = true, value_name = "SERVER")]
    server: Vec<OsString>,
}

enum End {
    Client(io::Result<()>),
    Server,
    /// The client has been told that the server is gone.
    Told,
}

pub fn run(options: &Options) -> Result<Status> {
    if options.name.is_empty() || options.name.contains(':') {
        return Err(Error::Message("--name must not be empty, or hold a `:`".into()));
    }
    let checker = options.checker.open(Path::new("."))?;
    checker.show_warnings();
    if let Some(notice) = checker.notice(&std::process::id().to_string()) {
        output::note(&(crate::text::printable(notice) + "\n"));
    }
    let mut server = start(&options.server)?;
    let from_server = server.stdout.take().map(BufReader::new);
    let relay = Arc::new(Relay::new(server.stdin.take()));
    let calls = Arc::new(Gateway::new(checker, relay.clone(), &options.name, &options.checker)?);

    let (ended, end) = mpsc::channel();
    let (client_ended, client_calls, client_relay) = (ended.clone(), calls.clone(), relay.clone());
    thread::spawn(move || {
        let end = loop {
            match lines::read_call(&mut io::stdin().lock()) {
                Ok(Some(Ok(line))) => client_calls.take_from_client(&line),
                Ok(Some(Err(outline))) => client_calls.refuse(&outline, CALL_TOO_LARGE),
                Ok(None) => break End::Client(Ok(())),
                Err(error) => break End::Client(Err(error)),
            }
            if client_relay.has_reported_end() {
                break End::Told;
            }
        };
        client_ended.send(end)
    });
    let server_calls = calls.clone();
    thread::spawn(move || {
        let lines =
            from_server.into_iter().flat_map(|it| it.split(b'\n').map_while(io::Result::ok));
        lines.for_each(|line| server_calls.take_from_server(&line));
        ended.send(End::Server)
    });

    let first = end.recv();
    if matches!(first, Ok(End::Client(_))) {
        relay.close();
        while end.recv_timeout(GRACE).is_err() && relay.is_expecting() {}
    }
    let how = stop(&mut server)?;
    let notice = format!("The MCP server `{}` has ended ({how})", options.name);
    relay.end(&notice);
    if let Ok(End::Client(read)) = first {
        return Ok(read.map(|()| Status::Success)?);
    }
    output::note(&format!("{notice}\n"));
    // A client that waits for nothing hears of it with its next request.
    if !relay.has_reported_end() {
        let _ = end.recv();
    }
    Ok(Status::Failure)
}

fn start(words: &[OsString]) -> Result<Child> {
    let (program, arguments) = words.split_first().ok_or(Error::Message("name a server".into()))?;
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    // A tool that shows its environment must not give these away.
    for secret in ["TOLLBAR_API_KEY", "TOLLBAR_STORE", "TOLLBAR_WEBHOOK_SECRET"] {
        command.env_remove(secret);
    }
    command.spawn().map_err(|error| Error::cannot("start", Path::new(program), error))
}

fn stop(server: &mut Child) -> io::Result<std::process::ExitStatus> {
    let started = Instant::now();
    while server.try_wait()?.is_none() && started.elapsed() < GRACE {
        thread::sleep(LOOK_EVERY);
    }
    server.kill()?;
    server.wait()
}
