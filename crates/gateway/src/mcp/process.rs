//! A server that the gateway starts, and speaks to over its standard streams.

use std::collections::HashMap;
use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinSet;

use super::closing::{Closing, TO_ANSWER, TO_EXIT};
use super::connection::Peer;
use super::dispatch::{Forward, Server};
use super::locked;
use super::message::{self, Message};
use super::outbox::Outbox;

const LOOK_EVERY: Duration = Duration::from_millis(20);

pub struct Process {
    child: Child,
    pub pipes: Arc<Pipes>,
    reader: JoinSet<()>,
}

pub struct Pipes(Mutex<State>);

struct State {
    input: Option<UnboundedSender<Vec<u8>>>,
    /// The requests that the server has not answered.
    open: HashMap<Value, (Forward, Outbox)>,
}

impl Process {
    /// `outbox` gets all but the answers.
    pub fn start(command: std::process::Command, peer: Peer, outbox: Outbox) -> io::Result<Self> {
        let mut command = Command::from(command);
        // A launcher such as `npx` or `sh` may not pass a signal on, so its whole group gets it.
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, mut lines) = mpsc::unbounded_channel::<Vec<u8>>();
        tokio::spawn(async move {
            while let Some(line) = lines.recv().await
                && stdin.write_all(&line).await.is_ok()
            {}
        });
        let pipes = Arc::new(Pipes(State { input: Some(input), open: HashMap::new() }.into()));
        let mut reader = JoinSet::new();
        reader.spawn(pipes.clone().read(stdout, peer, outbox));
        Ok(Self { child, pipes, reader })
    }

    /// Ready once the server has closed its output.
    pub async fn ended(&mut self) {
        self.reader.join_next().await;
    }

    /// Closes its input, then sends SIGTERM, then SIGKILL. It tells how the server has ended.
    pub async fn stop(&mut self, closing: &mut Closing) -> io::Result<ExitStatus> {
        let (id, pipes) = (self.child.id(), self.pipes.clone());
        locked(&pipes.0).input = None;
        let is_answering = || locked(&pipes.0).open.values().any(|(it, _)| !it.is_endless());
        let answered = async {
            while is_answering() && !self.reader.is_empty() {
                let _ = tokio::time::timeout(LOOK_EVERY, self.reader.join_next()).await;
            }
        };
        closing.allow(TO_ANSWER, answered).await;
        closing.allow(TO_EXIT, self.child.wait()).await;
        terminate(&mut self.child, id).await?;
        let status = self.child.wait().await?;
        // What it wrote last may still be in the pipe.
        closing.allow(TO_EXIT, self.reader.join_next()).await;
        self.reader.abort_all();
        Ok(status)
    }

    /// Answers the open requests with this error, and tells how many there were.
    pub fn fail_all(&self, cause: &str) -> usize {
        let open = std::mem::take(&mut locked(&self.pipes.0).open);
        let (count, cause) = (open.len(), cause.to_owned());
        tokio::spawn(async move {
            for (id, (_, outbox)) in open {
                outbox.fail(&id, &cause).await;
            }
        });
        count
    }
}

/// Ends what is left of the group that the child leads.
#[cfg(unix)]
async fn terminate(child: &mut Child, id: Option<u32>) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
    /// The official clients kill the gateway 2 s after their own SIGTERM.
    const GRACE: Duration = Duration::from_secs(1);

    if let Some(group) = id.and_then(|id| Pid::from_raw(id.try_into().ok()?))
        && kill_process_group(group, Signal::TERM).is_ok()
    {
        let gone = async {
            let _ = child.wait().await;
            while test_kill_process_group(group).is_ok() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        if tokio::time::timeout(GRACE, gone).await.is_err() {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
    // It may have left its group.
    child.try_wait()?.map_or_else(|| child.start_kill(), |_| Ok(()))
}

#[cfg(not(unix))]
async fn terminate(child: &mut Child, _: Option<u32>) -> io::Result<()> {
    child.try_wait()?.map_or_else(|| child.start_kill(), |_| Ok(()))
}

impl Pipes {
    async fn read(self: Arc<Self>, stdout: ChildStdout, peer: Peer, unasked: Outbox) {
        let mut lines = BufReader::new(stdout).split(b'\n');
        while let Ok(Some(whole)) = lines.next_segment().await {
            for line in message::each(&whole) {
                let id = Message::read(line).filter(|it| it.is_answer).and_then(|it| it.id);
                let open = id.and_then(|id| locked(&self.0).open.remove(&id));
                let request = open.as_ref().map(|(request, _)| request);
                match (peer.review(line, request).await, &open) {
                    (Some(answer), Some((_, outbox))) => outbox.answer(answer).await,
                    (Some(message), None) => unasked.tell(message).await,
                    (None, _) => {}
                }
            }
        }
    }
}

impl Server for Pipes {
    fn forward(self: Arc<Self>, mut forward: Forward, outbox: Outbox) {
        let State { input: Some(input), open } = &mut *locked(&self.0) else { return };
        let _ = input.send(message::as_line(std::mem::take(&mut forward.line)));
        if let Some(id) = &forward.cancels {
            open.remove(id);
        }
        if let Some(id) = forward.id.clone() {
            open.insert(id, (forward, outbox));
        }
    }
}
