//! The threads that empty the outbox: one finds the queues that are due, and one sends from each.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::{Outbox, queue};
use crate::error::{Error, Result};

/// For retries, and for what other processes have added.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// How many queues of denials are sent from at once, and how many others.
const MAX_QUEUES: usize = 16;

pub(crate) struct NoticeSender {
    thread: Thread,
    is_wanted: Arc<AtomicBool>,
}

impl NoticeSender {
    pub(crate) fn start(outbox: Arc<Outbox>) -> Result<Self> {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = is_wanted.clone();
        let run = move || {
            let mut workers = Workers::new(outbox);
            while goes_on.load(Ordering::Relaxed) {
                if let Err(error) = workers.start_due() {
                    tracing::warn!("notices cannot be sent: {error}");
                }
                thread::park_timeout(LOOK_EVERY);
            }
        };
        let thread = thread::Builder::new()
            .name("tollbar-notices".into())
            .spawn(run)
            .map_err(Error::store)?;
        Ok(Self { thread: thread.thread().clone(), is_wanted })
    }

    /// Tells it that there is something new.
    pub(crate) fn bell(&self) -> impl Fn() + Send + use<> {
        let thread = self.thread.clone();
        move || thread.unpark()
    }
}

impl Drop for NoticeSender {
    /// It is not waited for: a notice that is cut short stays in the outbox.
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        self.thread.unpark();
    }
}

struct Workers {
    outbox: Arc<Outbox>,
    busy: HashSet<String>,
    /// Each worker sends its queue's name as it ends.
    ended: (mpsc::Sender<String>, mpsc::Receiver<String>),
    /// When each queue that is due had its last turn.
    served_at: HashMap<String, Instant>,
}

impl Workers {
    fn new(outbox: Arc<Outbox>) -> Self {
        Self { outbox, busy: HashSet::new(), ended: mpsc::channel(), served_at: HashMap::new() }
    }

    fn start_due(&mut self) -> Result<()> {
        self.ended.1.try_iter().for_each(|queue| _ = self.busy.remove(&queue));
        let mut due = self.outbox.due_queues()?;
        self.served_at.retain(|queue, _| due.contains(queue));
        due.sort_by_key(|queue| self.served_at.get(queue).copied());
        for queue in due {
            let is_alike = |it: &&String| queue::is_of_denials(it) == queue::is_of_denials(&queue);
            if !self.busy.contains(&queue) && self.busy.iter().filter(is_alike).count() < MAX_QUEUES
            {
                self.start(queue.clone())?;
                self.served_at.insert(queue.clone(), Instant::now());
                self.busy.insert(queue);
            }
        }
        Ok(())
    }

    fn start(&self, queue: String) -> Result<()> {
        let (outbox, ended, parent) =
            (self.outbox.clone(), self.ended.0.clone(), thread::current());
        let send = move || {
            // A thread that cannot be made is a panic there, which must not leave the queue busy for good.
            let sent = catch_unwind(AssertUnwindSafe(|| outbox.send_some(&queue)));
            if let Err(error) =
                sent.unwrap_or_else(|_| Err(Error::Engine("sending panicked".into())))
            {
                tracing::warn!("notices cannot be sent: {error}");
                thread::sleep(LOOK_EVERY);
            }
            let _ = ended.send(queue);
            parent.unpark();
        };
        thread::Builder::new()
            .name("tollbar-notices".into())
            .spawn(send)
            .map(drop)
            .map_err(Error::store)
    }
}
