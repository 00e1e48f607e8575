//! One check: judged before the lock where that is possible, and booked under it.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::Arc;
use std::time::Instant;

use tollbar_core::{
    Action, Assessment, Evaluator, Fact, Facts, Key, Millis, Outcome, Request, Settings,
};

use crate::delegated::CallNames;
use crate::error::{Error, Result};
use crate::observer::TraceHeaders;
use crate::paused;
use crate::signers;
use crate::transaction::Transaction;

/// Notes whether the rules ask about history, which must be read under the lock.
#[derive(Default)]
struct NoHistory {
    was_asked: Cell<bool>,
}

impl Facts for NoHistory {
    fn get(&self, _: &Key) -> Fact {
        self.was_asked.set(true);
        Fact::Unknown
    }
}

pub(crate) fn settings_of(evaluator: &dyn Evaluator) -> Result<Arc<Settings>> {
    let assessed = evaluator.assess(&Request::default(), &NoHistory::default(), 0);
    Ok(assessed.map_err(Error::Engine)?.1)
}

pub(crate) struct Check {
    pub(crate) action: Action<'static>,
    assessment: Assessment,
    /// Set if the rules must run again, with history.
    evaluator: Option<Arc<dyn Evaluator>>,
    started: Instant,
    pub(crate) trace: Option<TraceHeaders>,
}

impl Check {
    pub(crate) fn new(
        evaluator: Arc<dyn Evaluator>,
        mut request: Request<'_>,
        now: Millis,
    ) -> Result<Self> {
        let (history, started) = (NoHistory::default(), Instant::now());
        let (assessment, settings) =
            evaluator.assess(&request, &history, now).map_err(Error::Engine)?;
        settings.place(&mut request);
        let action = Action::new(Cow::Owned(request.into_owned()), settings);
        action.prepare();
        let evaluator = history.was_asked.get().then_some(evaluator);
        Ok(Self { action, assessment, evaluator, started, trace: None })
    }

    pub(crate) fn of_invalid_request(
        evaluator: &dyn Evaluator,
        seen: Request<'_>,
        problem: &str,
    ) -> Result<Self> {
        let (assessment, settings) = evaluator
            .assess(&Request::default(), &NoHistory::default(), 0)
            .map_err(Error::Engine)?;
        let action = Action::new(Cow::Owned(seen.into_owned()), settings);
        action.prepare();
        Ok(Self {
            action,
            assessment: Assessment {
                observes: assessment.observes,
                ..Outcome::invalid_request(problem).into()
            },
            evaluator: None,
            started: Instant::now(),
            trace: None,
        })
    }

    pub(crate) fn refuse(&mut self, denial: Outcome) {
        (self.assessment, self.evaluator) = (denial.into(), None);
    }

    /// The outer error is the store's, and the inner one the evaluator's.
    pub(crate) fn book(&mut self, transaction: &mut Transaction<'_>) -> Result<Result<Outcome>> {
        if let Some(evaluator) = &self.evaluator {
            match evaluator.assess(&self.action.request, &transaction.ledger, transaction.now) {
                Ok(again) => (self.assessment, self.action.settings) = again,
                Err(cause) => return Ok(Err(Error::Engine(cause))),
            }
        }
        crate::ask_if_changed(&mut self.assessment, &self.action.request);
        if !self.action.request.approval_id.is_empty() {
            signers::recount_one(transaction, &self.action.request.approval_id)?;
        }
        let (outcome, mut changes) = transaction.update().check(&self.action, &self.assessment);
        if let Some(record) = changes.record.as_mut().filter(|_| transaction.observed.is_some()) {
            record.duration_us = self.started.elapsed().as_micros().try_into().ok();
        }
        transaction.apply_traced(changes, Some(&self.action.settings), self.trace.clone())?;
        if self.action.asking.is_delegated && outcome.approvers.is_empty() {
            CallNames::of(&self.action.request).note(transaction, &outcome);
        }
        paused::note(transaction, &self.action.request, &outcome);
        Ok(Ok(outcome))
    }
}
