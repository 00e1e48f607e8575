//! The one thread that writes. Steps that arrive together share a transaction and its sync.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tollbar_core::{Ids, LedgerOptions, Millis};

use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::options::{Clock, Options};
use crate::pool;
use crate::probe::LastCommits;
use crate::store::{Connection, Purpose, Store};
use crate::transaction::Transaction;

const MAX_STEPS: usize = 512;
const MAX_WAITING: usize = 8 * MAX_STEPS;
const SWEEP_EVERY: Millis = 60_000;
const MAX_GATHERING: Duration = Duration::from_millis(2);

trait Step: Send {
    fn run(&mut self, transaction: &mut Transaction<'_>) -> Result<()>;
    fn finish(&mut self, committed: &Result<()>);
}

struct Waiting<T, F, R> {
    work: F,
    value: Option<T>,
    reply: Option<R>,
}

impl<T, F, R> Step for Waiting<T, F, R>
where
    T: Send,
    F: FnMut(&mut Transaction<'_>) -> Result<T> + Send,
    R: FnOnce(Result<T>) + Send,
{
    fn run(&mut self, transaction: &mut Transaction<'_>) -> Result<()> {
        self.value = Some((self.work)(transaction)?);
        Ok(())
    }

    fn finish(&mut self, committed: &Result<()>) {
        if let Some(reply) = self.reply.take() {
            reply(committed.clone().and_then(|()| self.value.take().ok_or_else(stopped)));
        }
    }
}

type Job = (Arc<str>, Box<dyn Step>);

pub(crate) struct Writer {
    running: Option<(SyncSender<Job>, JoinHandle<()>)>,
    pub(crate) last_commits: Arc<LastCommits>,
}

impl Writer {
    /// `on_notice` is called after a commit that added to the outbox.
    pub(crate) fn start(
        store: Arc<dyn Store>,
        options: &Options,
        on_notice: Box<dyn Fn() + Send>,
    ) -> Result<Self> {
        let last_commits = Arc::<LastCommits>::default();
        let worker = Worker {
            store,
            connection: None,
            ids: Ids::seeded(&crate::access::random()?),
            options: options.for_ledger(),
            clock: options.clock.clone(),
            times: HashMap::new(),
            on_notice,
            last_commits: last_commits.clone(),
            observer: options.observer.clone(),
        };
        let (jobs, queue) = mpsc::sync_channel(MAX_WAITING);
        let thread =
            thread::Builder::new().name("tollbar-writer".into()).spawn(move || worker.run(&queue));
        Ok(Self { running: Some((jobs, thread.map_err(Error::store)?)), last_commits })
    }

    /// Runs `work` under the tenant's lock, and returns once what it wrote is durable. An error of
    /// `work` fails all that share the commit, so a refusal belongs inside `T`.
    pub(crate) fn write<T: Send + 'static>(
        &self,
        tenant: &Arc<str>,
        work: impl FnMut(&mut Transaction<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::sync_channel(1);
        self.submit(tenant, work, move |result| drop(reply.send(result)))?;
        answer.recv().map_err(|_| stopped())?
    }

    /// The same, without holding up a thread. If the caller gives up before its turn, `work` is left
    /// out, so that no money or approval is spent on an answer that nobody gets.
    pub(crate) async fn write_async<T: Send + 'static>(
        &self,
        tenant: &Arc<str>,
        mut work: impl FnMut(&mut Transaction<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((reply, answer), waiting) = (tokio::sync::oneshot::channel(), Arc::new(()));
        let caller = Arc::downgrade(&waiting);
        self.submit(
            tenant,
            move |transaction| (caller.strong_count() > 0).then(|| work(transaction)).transpose(),
            move |result| drop(reply.send(result)),
        )?;
        answer.await.map_err(|_| stopped())??.ok_or_else(stopped)
    }

    fn submit<T: Send + 'static>(
        &self,
        tenant: &Arc<str>,
        work: impl FnMut(&mut Transaction<'_>) -> Result<T> + Send + 'static,
        reply: impl FnOnce(Result<T>) + Send + 'static,
    ) -> Result<()> {
        let (jobs, _) = self.running.as_ref().ok_or_else(stopped)?;
        let step = Box::new(Waiting { work, value: None, reply: Some(reply) });
        jobs.try_send((tenant.clone(), step)).map_err(|error| match error {
            TrySendError::Full(_) => Error::Store("too many calls are waiting for it".into()),
            TrySendError::Disconnected(_) => stopped(),
        })
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

fn stopped() -> Error {
    Error::Store("its writer has stopped".into())
}

/// When this host last worked for a tenant, by its own clock, and when it last swept.
#[derive(Default)]
struct Times {
    read_at: Millis,
    swept_at: Millis,
}

struct Worker {
    store: Arc<dyn Store>,
    connection: Option<Box<dyn Connection>>,
    ids: Ids,
    options: LedgerOptions,
    clock: Clock,
    times: HashMap<Arc<str>, Times>,
    on_notice: Box<dyn Fn() + Send>,
    last_commits: Arc<LastCommits>,
    observer: Option<Observer>,
}

impl Worker {
    fn run(mut self, queue: &Receiver<Job>) {
        let (mut jobs, mut expected, mut patience) = (Vec::<Job>::new(), 0, Duration::ZERO);
        loop {
            if jobs.is_empty() {
                let Ok(first) = queue.recv() else { return };
                jobs.push(first);
            }
            // Those who were just answered are often back at once. Without a short wait for them,
            // callers split into two groups that take turns, each with a sync of its own.
            let deadline = Instant::now() + patience;
            while jobs.len() < MAX_STEPS {
                let wait = if jobs.len() < expected {
                    deadline.saturating_duration_since(Instant::now())
                } else {
                    Duration::ZERO
                };
                let Ok(job) = queue.recv_timeout(wait) else { break };
                jobs.push(job);
            }
            let started = Instant::now();
            let committed = catch_unwind(AssertUnwindSafe(|| self.commit(&mut jobs)))
                .unwrap_or_else(|_| {
                    Err(Error::Engine("the evaluator or the clock panicked".into()))
                });
            self.last_commits.note(jobs.iter().map(|(tenant, _)| tenant), &committed);
            patience = (started.elapsed() / 2).min(MAX_GATHERING);
            let answered = std::mem::replace(&mut jobs, queue.try_iter().take(MAX_STEPS).collect());
            expected = answered.len() + jobs.len();
            answered.into_iter().for_each(|(_, mut step)| step.finish(&committed));
        }
    }

    /// On any failure the connection is dropped, which rolls back.
    fn commit(&mut self, jobs: &mut [Job]) -> Result<()> {
        let mut connection = pool::begin(&*self.store, self.connection.take(), Purpose::Write)?;
        // In order of their names, so that hosts cannot wait for each other's locks.
        let mut by_tenant = BTreeMap::<_, Vec<_>>::new();
        jobs.iter_mut()
            .for_each(|(tenant, step)| by_tenant.entry(&*tenant).or_default().push(step));
        let mut has_notices = false;
        let mut observed = self.observer.as_ref().map(|_| Vec::new());
        for (tenant, steps) in by_tenant {
            let Times { read_at, swept_at } = self.times.entry(tenant.clone()).or_default();
            let read_clock = || {
                let reading = (self.clock)();
                // Unless this host has seen its own clock go back, another's may just be ahead.
                let is_set_back = std::mem::replace(read_at, reading).saturating_sub(reading)
                    > tollbar_core::Clock::JITTER;
                (
                    reading,
                    if is_set_back {
                        tollbar_core::Clock::JITTER
                    } else {
                        tollbar_core::Clock::MAX_SKEW
                    },
                )
            };
            let mut transaction = Transaction::lock(
                &mut *connection,
                tenant,
                &mut self.ids,
                &self.options,
                read_clock,
            )?;
            if transaction.now.abs_diff(*swept_at) >= SWEEP_EVERY && transaction.sweep()? {
                *swept_at = transaction.now;
            }
            transaction.observed = observed;
            steps.into_iter().try_for_each(|step| step.run(&mut transaction))?;
            observed = transaction.observed.take();
            has_notices |= transaction.finish()?;
        }
        connection.script("COMMIT")?;
        self.connection = Some(connection);
        if has_notices {
            (self.on_notice)();
        }
        if let Some(observer) = &self.observer {
            observed.iter().flatten().for_each(|step| observer(step));
        }
        Ok(())
    }
}
