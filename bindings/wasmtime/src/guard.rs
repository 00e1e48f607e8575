//! A policy with its ledger, in an instance that is replaced if it traps.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tollbar_core::{
    Approval, Assessment, Cause, Diagnostic, Evaluator, Explanation, Fact, Facts, Lookups, Millis,
    Outcome, Pause, Request, Resolution, Settings, task_file_text,
};
use tollbar_embed::{Answered, Assessed, Command, History, Loaded, Operation, Settlement, frame};

use crate::error::Error;
use crate::instance::Instance;
use crate::module::Module;
use crate::options::Options;

/// Decides on requests. Threads that share it share its ledger, and take turns.
///
/// Deciding never fails: what cannot be judged is denied, with the cause as its reason. If the
/// engine traps, that call is denied, and so is all that needs the lost ledger until
/// [`Guard::restore`].
pub struct Guard {
    module: Module,
    options: Options,
    state: Mutex<State>,
}

struct State {
    /// `None` after a trap.
    instance: Option<Instance>,
    text: String,
    policy: Loaded,
    frame: Vec<u8>,
    /// Kept out here, so that a trap lifts none.
    pauses: Vec<Pause>,
}

/// The engine's `{"pauses": […]}`.
type Paused = BTreeMap<String, Vec<Pause>>;

impl State {
    fn keep(&mut self, paused: Paused) -> Vec<Pause> {
        self.pauses = paused.into_values().flatten().collect();
        self.pauses.clone()
    }
}

impl Guard {
    /// Loads a policy from YAML or JSON text.
    pub fn load(module: &Module, text: &str, options: Options) -> Result<Self, Error> {
        let (mut instance, policy) = start(module, text, &options, false, &[])?;
        if let Some(sink) = &options.audit {
            instance.follow(&sink.lock())?;
        }
        let state = State {
            instance: Some(instance),
            text: text.into(),
            policy,
            frame: Vec::new(),
            pauses: Vec::new(),
        };
        Ok(Self { module: module.clone(), options, state: Mutex::new(state) })
    }

    /// Replaces the policy and keeps the ledger. On an error, the old policy stays in force.
    pub fn reload(&self, text: &str) -> Result<(), Error> {
        let mut state = self.lock();
        state.policy = self.enter(&mut state, |instance, _, now| {
            instance.settings = None;
            instance.command(Command::Load, text, now)
        })?;
        state.text = text.into();
        Ok(())
    }

    /// The policy's `name`.
    pub fn policy_name(&self) -> String {
        self.lock().policy.name.clone()
    }

    /// What loaded, but may not mean what it seems to.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.lock().policy.warnings.clone()
    }

    /// Every error and warning in a policy's text, with the rules that can never decide.
    pub fn validate(&self, text: &str) -> Result<Vec<Diagnostic>, Error> {
        self.command(Command::Validate, text)
    }

    /// Decides by the rules, with no side effect. It ignores rate limits and budgets.
    pub fn evaluate(&self, request: &Request<'_>) -> Outcome {
        let evaluate = |instance: &mut Instance, frame: &mut Vec<u8>, now| {
            frame::write(request, frame);
            instance.decide(Operation::Evaluate, frame, now)
        };
        self.enter(&mut self.lock(), evaluate).unwrap_or_else(failure)
    }

    /// Decides with rate limits and budgets too, and books the call. Use it just before acting.
    pub fn check(&self, request: &Request<'_>) -> Outcome {
        self.check_frame(|frame| frame::write(request, frame))
    }

    /// As [`Guard::check`], on a request that is JSON with the wire's names.
    pub fn check_json(&self, request: &[u8]) -> Outcome {
        self.check_frame(|frame| frame::write_json(request, frame))
    }

    /// As [`Guard::evaluate`], with each part of the request and the rule that decided it.
    pub fn explain(&self, request: &Request<'_>) -> Explanation {
        let failed = |error| Explanation::from(failure(error));
        self.ask(Operation::Explain, request).unwrap_or_else(failed)
    }

    /// False if no arguments could get a call of the request's tool allowed or asked about, for its
    /// agent and context. The model need not be offered such a tool.
    pub fn may_allow(&self, request: &Request<'_>) -> Result<bool, Error> {
        self.ask(Operation::MayAllow, request)
    }

    /// The absolute paths that `request` involves. To have links followed, look up where they
    /// really lead, and put that in [`Request::real_paths`].
    pub fn paths(&self, request: &Request<'_>) -> Result<Vec<String>, Error> {
        self.ask(Operation::Paths, request)
    }

    /// Reads from the disk the files that define the tasks which `request` runs, such as
    /// `package.json`, into its [`Request::task_files`]. Their bodies are then judged too.
    pub fn read_task_files(&self, request: &mut Request<'_>) -> Result<(), Error> {
        loop {
            let Lookups { files, .. } = self.ask(Operation::Lookups, request)?;
            if files.is_empty() {
                return Ok(());
            }
            for path in files {
                let size = fs::metadata(&path).map(|it| it.is_file().then_some(it.len()));
                let text = task_file_text(size, || File::open(&path));
                request.task_files.insert(path, text);
            }
        }
    }

    /// Corrects the estimate of the call that [`Guard::check`] gave `id` to its real cost.
    pub fn settle(&self, id: &str, dollars: f64) -> Result<(), Error> {
        self.correct(id, dollars, false)
    }

    /// As [`Guard::settle`], for a call that had no effect: its quotas get back what it took.
    pub fn settle_failed(&self, id: &str, dollars: f64) -> Result<(), Error> {
        self.correct(id, dollars, true)
    }

    fn correct(&self, id: &str, dollars: f64, failed: bool) -> Result<(), Error> {
        let settlement = json(&Settlement { id: id.into(), cost: Some(dollars), failed })?;
        self.step(|instance, _, now| instance.command(Command::Settle, &settlement, now))
    }

    /// Lets the action of this approval run once, if its rule needs nobody else.
    pub fn approve(&self, id: &str, by: &str, comment: &str) -> Result<Approval, Error> {
        self.resolve(id, true, by, comment)
    }

    /// Refuses the action of this approval. The first answer is final.
    pub fn deny(&self, id: &str, by: &str, comment: &str) -> Result<Approval, Error> {
        self.resolve(id, false, by, comment)
    }

    /// As [`Guard::approve`] or [`Guard::deny`], with a reviewer's groups or changed arguments.
    /// The approval stays pending while its rule needs more people.
    pub fn answer(&self, id: &str, resolution: Resolution) -> Result<Approval, Error> {
        let answered = json(&Answered { id: id.into(), resolution })?;
        self.step(|instance, _, now| instance.command(Command::Resolve, &answered, now))
    }

    /// The approval with this id, as it now stands.
    pub fn approval(&self, id: &str) -> Result<Approval, Error> {
        self.command(Command::Approval, id)
    }

    /// The approvals that wait for an answer, oldest first.
    pub fn pending(&self) -> Result<Vec<Approval>, Error> {
        self.command(Command::Pending, "")
    }

    /// Denies each check that `pause` covers, until [`Guard::resume`]. Gives all that is paused.
    pub fn pause(&self, pause: &Pause) -> Result<Vec<Pause>, Error> {
        self.change_pauses(Command::Pause, pause)
    }

    /// Lifts the pause that names the same. Gives what is still paused.
    pub fn resume(&self, pause: &Pause) -> Result<Vec<Pause>, Error> {
        self.change_pauses(Command::Resume, pause)
    }

    /// All that is paused.
    pub fn pauses(&self) -> Result<Vec<Pause>, Error> {
        self.read_pauses(&mut self.lock())
    }

    /// The ledger as text, to store and later [`restore`](Guard::restore).
    pub fn snapshot(&self) -> Result<String, Error> {
        self.command(Command::Snapshot, "")
    }

    /// Takes in a snapshot. Where the guard has a count too, the higher one stands.
    pub fn restore(&self, snapshot: &str) -> Result<(), Error> {
        let mut state = self.lock();
        self.enter(&mut state, |instance, _, now| {
            instance.command::<()>(Command::Restore, snapshot, now)
        })?;
        self.read_pauses(&mut state).map(drop)
    }

    /// The size of the instance's memory.
    pub fn memory_bytes(&self) -> usize {
        self.lock().instance.as_ref().map_or(0, Instance::memory_bytes)
    }

    fn resolve(
        &self,
        id: &str,
        approved: bool,
        by: &str,
        comment: &str,
    ) -> Result<Approval, Error> {
        let resolution = Resolution {
            approved,
            by: by.into(),
            comment: comment.into(),
            ..Resolution::default()
        };
        self.answer(id, resolution)
    }

    fn change_pauses(&self, command: Command, pause: &Pause) -> Result<Vec<Pause>, Error> {
        let (order, mut state) = (json(pause)?, self.lock());
        let paused: Paused =
            self.step_in(&mut state, |instance, _, now| instance.command(command, &order, now))?;
        Ok(state.keep(paused))
    }

    fn read_pauses(&self, state: &mut State) -> Result<Vec<Pause>, Error> {
        let paused: Paused =
            self.enter(state, |instance, _, now| instance.command(Command::Pauses, "", now))?;
        Ok(state.keep(paused))
    }

    fn check_frame(&self, write: impl FnOnce(&mut Vec<u8>)) -> Outcome {
        let check = |instance: &mut Instance, frame: &mut Vec<u8>, now| {
            write(frame);
            instance.decide(Operation::Check, frame, now)
        };
        self.step(check).unwrap_or_else(failure)
    }

    /// Runs `work` that may make a record, and stores that.
    fn step<T>(
        &self,
        work: impl FnOnce(&mut Instance, &mut Vec<u8>, Millis) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.step_in(&mut self.lock(), work)
    }

    fn step_in<T>(
        &self,
        state: &mut State,
        work: impl FnOnce(&mut Instance, &mut Vec<u8>, Millis) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(sink) = &self.options.audit else { return self.enter(state, work) };
        let mut trail = sink.lock();
        self.enter(state, |instance, frame, now| {
            instance.follow(&trail)?;
            let value = work(instance, frame, now)?;
            instance.store_line(&mut trail).map(|()| value)
        })
    }

    fn ask<T: DeserializeOwned>(&self, call: Operation, request: &Request<'_>) -> Result<T, Error> {
        self.enter(&mut self.lock(), |instance, frame, now| {
            frame::write(request, frame);
            instance.ask(call, frame, now)
        })
    }

    fn command<T: DeserializeOwned>(&self, command: Command, text: &str) -> Result<T, Error> {
        self.enter(&mut self.lock(), |instance, _, now| instance.command(command, text, now))
    }

    /// Runs `work` on a sound instance. One that trapped is dropped, and its successor knows that
    /// the ledger is lost.
    fn enter<T>(
        &self,
        state: &mut State,
        work: impl FnOnce(&mut Instance, &mut Vec<u8>, Millis) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let now = (self.options.clock)();
        let instance = match &mut state.instance {
            Some(instance) => instance,
            vacant => vacant
                .insert(start(&self.module, &state.text, &self.options, true, &state.pauses)?.0),
        };
        let result = work(instance, &mut state.frame, now);
        if matches!(result, Err(Error::Engine(_))) {
            state.instance = None;
        }
        result
    }

    /// Only the caller's clock can panic under the lock, and it runs before anything changes.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A host takes each request as it is: the guard's own ledger, agent and session play no part.
impl Evaluator for Guard {
    fn assess(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> Result<(Assessment, Arc<Settings>), String> {
        let assess = |instance: &mut Instance, frame: &mut Vec<u8>, _| {
            let settings = match &instance.settings {
                Some(settings) => settings.clone(),
                None => Arc::new(instance.command(Command::Settings, "", now)?),
            };
            instance.settings = Some(settings.clone());
            let mut history = History::new();
            loop {
                frame::write(request, frame);
                frame::add_history(&history, frame);
                let Assessed { assessment, missing } =
                    instance.ask(Operation::Assess, frame, now)?;
                let known = history.len();
                history.extend(missing.into_iter().filter_map(|key| match facts.get(&key) {
                    Fact::Known(entry) => {
                        Some((key, Some((entry.amount, entry.since, entry.expires))))
                    }
                    Fact::Absent => Some((key, None)),
                    Fact::Unknown => None,
                }));
                if history.len() == known {
                    return Ok((assessment, settings));
                }
            }
        };
        self.enter(&mut self.lock(), assess).map_err(|error| error.to_string())
    }
}

fn start(
    module: &Module,
    text: &str,
    options: &Options,
    ledger_lost: bool,
    pauses: &[Pause],
) -> Result<(Instance, Loaded), Error> {
    let mut instance = Instance::new(module, options.max_memory_bytes)?;
    instance.command::<()>(Command::Open, &json(&options.for_engine(ledger_lost, pauses))?, 0)?;
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(Error::engine)?;
    instance.command::<()>(Command::Seed, &json(&seed)?, 0)?;
    let policy = instance.command(Command::Load, text, 0)?;
    Ok((instance, policy))
}

fn json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::engine)
}

fn failure(error: Error) -> Outcome {
    let (label, reason) = match error {
        Error::Audit(cause) => {
            ("audit:failure", format!("The audit record cannot be written: {cause}"))
        }
        error => ("engine:failure", format!("The guard failed: {error}")),
    };
    Outcome::denial(Cause::Failure, label, reason)
}
