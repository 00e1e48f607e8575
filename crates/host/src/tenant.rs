//! One tenant's decisions and approvals.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tollbar_core::{
    Approval, ApprovalState, Asking, Changes, Clock, Evaluator, Millis, Outcome, Record, Request,
    Resolution, ResolveError, Settings,
};

use crate::changes::Author;
use crate::check::{Check, settings_of};
use crate::error::{Error, Result};
use crate::host::Shared;
use crate::ledger::StoredLedger;
use crate::signers::{self, Credential};
use crate::store::{Cell, Connection, Purpose, Row};
use crate::tables;

/// Another host may take the answer, so only the store knows of it.
pub(crate) const LOOK_EVERY: Duration = Duration::from_millis(50);
const MAX_REPORTED: usize = 1000;

/// All that one tenant has in a [`Host`](crate::Host). Other tenants' ids are unknown to it.
#[derive(Clone)]
pub struct Tenant {
    pub(crate) host: Arc<Shared>,
    pub(crate) name: Arc<str>,
    pub(crate) author: Arc<Author>,
}

impl Tenant {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Decides with limits and approvals, books the call and records it, all in one commit.
    pub fn check(&self, evaluator: Arc<dyn Evaluator>, request: Request<'_>) -> Result<Outcome> {
        self.book(Check::new(evaluator, request, (self.host.clock)())?)
    }

    /// The same, on any async runtime.
    pub async fn check_async(
        &self,
        evaluator: Arc<dyn Evaluator>,
        request: Request<'_>,
    ) -> Result<Outcome> {
        self.check_with_async(evaluator, request, Asking::default()).await
    }

    /// The same, with another way of `asking` than the usual one.
    #[doc(hidden)]
    pub fn check_with(
        &self,
        evaluator: Arc<dyn Evaluator>,
        request: Request<'_>,
        asking: Asking,
    ) -> Result<Outcome> {
        pollster::block_on(self.check_with_async(evaluator, request, asking))
    }

    /// The same, on any async runtime.
    #[doc(hidden)]
    pub async fn check_with_async(
        &self,
        evaluator: Arc<dyn Evaluator>,
        request: Request<'_>,
        asking: Asking,
    ) -> Result<Outcome> {
        let mut check = Check::new(evaluator, request, (self.host.clock)())?;
        check.action.asking = asking;
        self.host.writer.write_async(&self.name, move |transaction| check.book(transaction)).await?
    }

    /// Denies and records a request that could not be read, for this `problem`. `seen` is what is
    /// known of it.
    #[doc(hidden)]
    pub fn refuse(
        &self,
        evaluator: &dyn Evaluator,
        seen: Request<'_>,
        problem: &str,
    ) -> Result<Outcome> {
        self.book(Check::of_invalid_request(evaluator, seen, problem)?)
    }

    /// Corrects the estimate of the call that [`Tenant::check`] gave `id` to its real cost.
    pub fn settle(&self, id: &str, dollars: f64) -> Result<()> {
        self.correct(id, dollars, false)
    }

    /// As [`Tenant::settle`], for a call that had no effect: its quotas get back what it took.
    pub fn settle_failed(&self, id: &str, dollars: f64) -> Result<()> {
        self.correct(id, dollars, true)
    }

    fn correct(&self, id: &str, dollars: f64, failed: bool) -> Result<()> {
        let id = String::from(id);
        self.host.writer.write(&self.name, move |transaction| {
            match transaction.update().settle(&id, dollars, failed) {
                Ok(changes) => transaction.apply(changes, None).map(Ok),
                Err(error) => Ok(Err(Error::Settle(error))),
            }
        })?
    }

    /// Lets the action of this approval run once. The first answer is final.
    pub fn approve(&self, id: &str, by: &str, comment: &str) -> Result<Approval> {
        self.resolve(
            id,
            Resolution {
                approved: true,
                by: by.into(),
                comment: comment.into(),
                ..Resolution::default()
            },
            "",
        )
    }

    /// Refuses the action of this approval. The first answer is final.
    pub fn deny(&self, id: &str, by: &str, comment: &str) -> Result<Approval> {
        self.resolve(
            id,
            Resolution {
                approved: false,
                by: by.into(),
                comment: comment.into(),
                ..Resolution::default()
            },
            "",
        )
    }

    /// Takes an answer that may have groups and changed arguments, which `evaluator` judges. The caller
    /// vouches for the person's name and groups.
    pub fn answer(
        &self,
        evaluator: Arc<dyn Evaluator>,
        id: &str,
        answer: Resolution,
    ) -> Result<Approval> {
        self.resolve_with(Some(evaluator), id, answer, "")
    }

    /// The approval with this id, as it now stands.
    pub fn approval(&self, id: &str) -> Result<Approval> {
        let mut found = self.approvals("id = $2", |_| id.into())?;
        found.pop().ok_or(Error::Resolve(ResolveError::UnknownId))
    }

    /// The approvals that wait for an answer, oldest first.
    pub fn pending(&self) -> Result<Vec<Approval>> {
        let mut found = self.approvals("state = 'pending' AND expires > $2", Cell::from)?;
        found.retain(|approval| approval.state == ApprovalState::Pending);
        found.sort_by(|a, b| (a.created_at, &a.id).cmp(&(b.created_at, &b.id)));
        Ok(found)
    }

    /// The approval once it is no longer pending, or as it stands after `timeout`. It uses nothing.
    pub fn wait_for_approval(&self, id: &str, timeout: Duration) -> Result<Approval> {
        let started = Instant::now();
        loop {
            let (approval, left) = (self.approval(id)?, timeout.saturating_sub(started.elapsed()));
            if approval.state != ApprovalState::Pending || left.is_zero() {
                return Ok(approval);
            }
            std::thread::sleep(left.min(LOOK_EVERY));
        }
    }

    /// Adds up to 1,000 records that a guard made to the trail, marked as reported, and tells how
    /// many were new. They book nothing. If one is bad, none is added.
    #[doc(hidden)]
    pub fn report(&self, settings: Arc<Settings>, records: Vec<Record>) -> Result<usize> {
        if records.len() > MAX_REPORTED {
            return Err(Error::Invalid("at most 1,000 records can be reported at once".into()));
        }
        let mut seen = HashSet::new();
        let reported = |(nth, record): (usize, Record)| {
            let refused =
                |cause| Error::Invalid(format!("record {} cannot be taken: {cause}", nth + 1));
            record.into_reported(&self.name, &settings).map_err(refused)
        };
        let mut records =
            records.into_iter().enumerate().map(reported).collect::<Result<Vec<_>>>()?;
        records.retain(|record| seen.insert(record.id.clone()));
        self.host.writer.write(&self.name, move |transaction| {
            transaction.flush_records()?;
            let mut added = 0;
            for mut record in records.drain(..) {
                // A guard's clock may be ahead.
                record.at = record.at.min(transaction.now);
                (record.received_at, record.duration_us) = (Some(transaction.now), None);
                let sql = "SELECT seq FROM tollbar_records WHERE tenant = $1 AND id = $2";
                if transaction.query(sql, &[record.id.as_str().into()])?.is_empty() {
                    let (session, parent) = (&record.session_id, &record.parent_session_id);
                    // Whoever holds a revoked key must not be able to pause sessions or send notices.
                    let told = (!record.key_revoked).then_some(&*settings);
                    let pauses =
                        told.and_then(|_| transaction.update().pauses_with_child(session, parent));
                    transaction.apply(
                        Changes { record: Some(record), pauses, ..Changes::default() },
                        told,
                    )?;
                    added += 1;
                }
            }
            Ok(added)
        })
    }

    /// Runs `sql`, in which `$1` is the tenant, outside its lock.
    pub(crate) fn query(
        &self,
        purpose: Purpose,
        sql: &str,
        parameters: &[Cell],
    ) -> Result<Vec<Row>> {
        self.host.pool.query(purpose, sql, &[&[(*self.name).into()], parameters].concat())
    }

    /// Reads without the lock, and gives the tenant's time too. If the clock has been set, or
    /// `has_lapsed` finds that something has since the last step, an empty step first notes that.
    pub(crate) fn read_in_time<T>(
        &self,
        read: impl Fn(&mut dyn Connection, Millis) -> Result<T>,
        has_lapsed: impl Fn(&T, Millis, Millis) -> bool,
    ) -> Result<(T, Millis)> {
        let look = || {
            self.host.pool.with(Purpose::Read, |connection| {
                let before = StoredLedger::new(connection, &self.name).clock()?;
                let (found, mut clock) = (read(connection, before.now())?, before);
                let shift = clock.advance((self.host.clock)(), Clock::MAX_SKEW);
                let is_news = shift.is_some() && before != Clock::default()
                    || has_lapsed(&found, before.now(), clock.now());
                Ok(((found, clock.now()), is_news))
            })
        };
        let (seen, is_news) = look()?;
        // A store that is full can still be read.
        if is_news && self.host.writer.write(&self.name, |_| Ok(())).is_ok() {
            return Ok(look()?.0);
        }
        Ok(seen)
    }

    /// Those that meet `condition`, as they now stand. Its `$2` comes from the last step's time.
    fn approvals(&self, condition: &str, second: impl Fn(Millis) -> Cell) -> Result<Vec<Approval>> {
        let (found, now) = self.read_in_time(
            |connection, then| {
                tables::approvals(connection, condition, &[(*self.name).into(), second(then)])
            },
            |found, then, now| found.iter().any(|it| it.state_at(then) != it.state_at(now)),
        )?;
        Ok(found.into_iter().map(|approval| approval.shown_at(now)).collect())
    }

    fn book(&self, mut check: Check) -> Result<Outcome> {
        self.host.writer.write(&self.name, move |transaction| check.book(transaction))?
    }

    /// Approves or denies. The record's `matched_rule` is `label`, to say how the answer came.
    #[doc(hidden)]
    pub fn resolve(&self, id: &str, answer: Resolution, label: &'static str) -> Result<Approval> {
        self.resolve_with(None, id, answer, label)
    }

    /// The same, with an `evaluator` for changed arguments.
    #[doc(hidden)]
    pub fn resolve_with(
        &self,
        evaluator: Option<Arc<dyn Evaluator>>,
        id: &str,
        answer: Resolution,
        label: &'static str,
    ) -> Result<Approval> {
        self.resolve_signed(evaluator, id, (answer, Credential::default()), label)
    }

    /// The same, for an answer that stops counting if its `credential` is revoked.
    #[doc(hidden)]
    pub fn resolve_signed(
        &self,
        evaluator: Option<Arc<dyn Evaluator>>,
        id: &str,
        (answer, credential): (Resolution, Credential),
        label: &'static str,
    ) -> Result<Approval> {
        let id = String::from(id);
        let settings = evaluator.as_deref().filter(|_| answer.args.is_some());
        let settings = settings.map(settings_of).transpose()?;
        self.host.writer.write(&self.name, move |transaction| {
            match signers::resolve(
                transaction,
                &id,
                (answer.clone(), &credential),
                evaluator.as_deref(),
            )? {
                Ok((approval, mut changes)) => {
                    changes.record.iter_mut().for_each(|record| record.matched_rule = label.into());
                    // Whoever must approve a new version is told of it.
                    let answer = changes.record.as_ref().and_then(|it| it.resolution.as_ref());
                    let is_change = answer.is_some_and(|answer| answer.args.is_some());
                    let settings = settings.as_deref().filter(|_| is_change);
                    transaction.apply(changes, settings).map(|()| Ok(approval))
                }
                Err(error) => Ok(Err(error)),
            }
        })?
    }
}
