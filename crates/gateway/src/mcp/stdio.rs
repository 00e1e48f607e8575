//! A client on the gateway's standard streams.

use std::io::{self, Write};
use std::process::Command;
use std::sync::Arc;
use std::thread;

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep};

use super::Gateway;
use super::bridge::Bridge;
use super::closing::{Closing, IN_HASTE};
use super::connection::Peer;
use super::dispatch::{self, Server};
use super::message::{self, Message};
use super::outbox::{Outbox, Outgoing};
use super::process::Process;
use super::remote::Remote;
use crate::Caller;

/// The server behind a client on stdio.
pub enum Target {
    /// One to start.
    Command(Box<Command>),
    /// One to reach over HTTP.
    Remote(Box<Remote>),
}

/// Why the gateway has ended.
pub enum Ending {
    /// The client has closed its input, or a signal has come.
    Asked,
    /// The server has ended first, as this says.
    ServerGone(String),
}

/// Relays between standard output, the client's lines in `input`, and `target`, until one side ends.
pub fn serve_stdio(
    gateway: Gateway,
    caller: Caller,
    target: Target,
    input: impl Iterator<Item = io::Result<Vec<u8>>> + Send + 'static,
) -> io::Result<Ending> {
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || { input }.try_for_each(|line| sender.blocking_send(line)));
    let ((outbox, mut outgoing), (done, written)) = (Outbox::new(), oneshot::channel::<()>());
    thread::spawn(move || {
        while let Some(next) = outgoing.blocking_recv() {
            if let Outgoing::Message(message) | Outgoing::Answer(message) = next {
                let mut stdout = io::stdout().lock();
                // A client that has gone is noticed where its input ends.
                let _ = stdout.write_all(&message::as_line(message)).and_then(|()| stdout.flush());
            }
        }
        drop(done);
    });
    let peer = Peer { gateway: gateway.into(), caller, connection: Arc::default() };
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let ending = runtime.block_on(async {
        let mut closing = Closing::on_signals()?;
        let ending = converse(&peer, target, lines, outbox, &mut closing).await;
        tokio::select! {
            _ = written => {}
            () = async { closing.signal().await; sleep(IN_HASTE).await } => {}
        }
        ending
    });
    runtime.shutdown_timeout(IN_HASTE);
    ending
}

enum Running {
    Process(Box<Process>),
    Bridge(Arc<Bridge>),
}

async fn converse(
    peer: &Peer,
    target: Target,
    mut lines: mpsc::Receiver<io::Result<Vec<u8>>>,
    outbox: Outbox,
    closing: &mut Closing,
) -> io::Result<Ending> {
    let (server, mut running): (Arc<dyn Server>, _) = match target {
        Target::Command(command) => {
            let program = command.get_program().display().to_string();
            let process = Process::start(*command, peer.clone(), outbox.clone())
                .map_err(|error| io::Error::other(format!("cannot start {program}: {error}")))?;
            (process.pipes.clone(), Running::Process(process.into()))
        }
        Target::Remote(remote) => {
            let bridge = Bridge::start(*remote, peer.clone(), outbox.clone());
            (bridge.clone(), Running::Bridge(bridge))
        }
    };
    let relay = async {
        loop {
            let line = tokio::select! {
                biased;
                () = running.ended() => return None,
                line = lines.recv() => line,
            };
            match line {
                Some(Ok(line)) if line.trim_ascii().is_empty() => {}
                Some(Ok(line)) => peer.take(&line, &server, &outbox).await,
                Some(Err(error)) => return Some(Err(error)),
                None => return Some(Ok(())),
            }
        }
    };
    let by_client = tokio::select! {
        read = relay => read,
        () = closing.signal() => Some(Ok(())),
    };
    if by_client.is_some() {
        peer.connection().cancel_all();
    }
    closing.began = Instant::now();
    let how = running.stop(closing).await?;
    let notice = format!("The MCP server `{}` has ended ({how})", peer.gateway.server);
    let told = peer.connection().fail_all(&notice) + running.fail_all(&notice);
    if let Some(read) = by_client {
        return read.map(|()| Ending::Asked);
    }
    if told == 0 {
        tokio::select! {
            () = refuse_next_request(&mut lines, &outbox, &notice) => {}
            () = closing.signal() => {}
        }
    }
    Ok(Ending::ServerGone(notice))
}

/// A client that waits for nothing hears of the server's end with its next request.
async fn refuse_next_request(
    lines: &mut mpsc::Receiver<io::Result<Vec<u8>>>,
    outbox: &Outbox,
    notice: &str,
) {
    while let Some(Ok(line)) = lines.recv().await {
        let (items, outbox) = match dispatch::items_of(&line) {
            Some(items) => (items, outbox.for_batch()),
            None => (vec![&*line], outbox.clone()),
        };
        let ids: Vec<_> =
            items.into_iter().filter_map(|it| Message::read(it)?.request_id().cloned()).collect();
        for id in &ids {
            outbox.fail(id, notice).await;
        }
        if !ids.is_empty() {
            return;
        }
    }
}

impl Running {
    async fn ended(&mut self) {
        match self {
            Self::Process(process) => process.ended().await,
            Self::Bridge(bridge) => bridge.ended().await,
        }
    }

    async fn stop(&mut self, closing: &mut Closing) -> io::Result<String> {
        match self {
            Self::Process(process) => Ok(process.stop(closing).await?.to_string()),
            Self::Bridge(bridge) => Ok(bridge.stop(closing).await),
        }
    }

    /// How many requests have been told.
    fn fail_all(&self, cause: &str) -> usize {
        match self {
            Self::Process(process) => process.fail_all(cause),
            // A request of the client's is what finds a session lost.
            Self::Bridge(bridge) => {
                bridge.fail_all(cause);
                1
            }
        }
    }
}
