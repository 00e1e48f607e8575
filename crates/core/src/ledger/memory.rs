//! A ledger in memory, with a bounded size.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tollbar_plan::Request;
use tollbar_rules::duration::Millis;
use tollbar_rules::{Assessment, Cause, Decision, Demands, Outcome, Policy, Verdict};

use super::held::Held;
use super::snapshot::{self, SnapshotError};
use super::{
    Action, Changes, Clock, Fact, Facts, Key, LedgerOptions, LedgerUpdate, LedgerView, SettleError,
    marks, pauses,
};
use crate::approval::{Approval, ApprovalState, Resolution, ResolveError};
use crate::audit::{LOCAL_TENANT, Record};
use crate::evaluator::Evaluator;
use crate::ids::Ids;
use crate::pause::{Pause, PauseError};

/// Counts, spend, history and approvals in memory. When it is full it refuses new entries and keeps
/// the live ones, so a flood of new ids cannot free a budget.
#[derive(Debug, Default)]
pub struct MemoryLedger {
    options: LedgerOptions,
    /// Locked, since even a look at it notes the time: what was seen expired must stay so.
    held: Mutex<Held>,
    ids: Ids,
    records: bool,
    /// The last step, while its record is being stored.
    staged: Option<Box<Changes>>,
}

impl MemoryLedger {
    /// An empty ledger. It opens no approval until it is [seeded](MemoryLedger::seed).
    pub fn new(options: LedgerOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Stands in for a ledger whose entries were lost: whatever needs one is denied.
    #[doc(hidden)]
    pub fn lost(options: LedgerOptions) -> Self {
        Self { held: Held { lost: true, ..Held::default() }.into(), ..Self::new(options) }
    }

    /// `seed` holds at least 128 random bits, and is never used twice. Ids are drawn from it.
    pub fn seed(&mut self, seed: &[u8]) {
        self.ids = Ids::seeded(seed);
    }

    /// From now on each step makes a [`MemoryLedger::record`], and takes effect only with
    /// [`MemoryLedger::commit`].
    #[doc(hidden)]
    pub fn start_recording(&mut self) {
        self.records = true;
    }

    /// The record of the step that waits for its commit.
    #[doc(hidden)]
    pub fn record(&self) -> Option<&Record> {
        self.staged.as_ref()?.record.as_ref()
    }

    /// Lets the last step take effect, or drops it if its record could not be `stored`.
    #[inline]
    #[doc(hidden)]
    pub fn commit(&mut self, stored: bool) {
        if let Some(changes) = self.staged.take().filter(|_| stored) {
            own(&mut self.held).write(*changes);
        }
    }

    /// Decides on `request` with all limits and approvals, and books it.
    #[inline]
    pub fn check<'p>(
        &mut self,
        policy: &'p Policy,
        request: &Request<'_>,
        now: Millis,
    ) -> Verdict<'p> {
        self.book(policy, self.evaluate(policy, request, now), request, now)
    }

    /// What the rules say of a request that is to be booked here.
    #[doc(hidden)]
    #[inline]
    pub fn evaluate<'p>(
        &self,
        policy: &'p Policy,
        request: &Request<'_>,
        now: Millis,
    ) -> Verdict<'p> {
        match self.records {
            true => policy.evaluate_to_record(request, self, now),
            false => policy.evaluate(request, self, now),
        }
    }

    /// The same, for a `verdict` that `policy` has given already.
    #[doc(hidden)]
    pub fn book<'p>(
        &mut self,
        policy: &Policy,
        mut verdict: Verdict<'p>,
        request: &Request<'_>,
        now: Millis,
    ) -> Verdict<'p> {
        self.note_parent(&request.session_id, &request.parent_session_id);
        let held = own(&mut self.held);
        held.advance(now, &self.options);
        let is_final = !verdict.needs_ledger()
            && verdict.decision() != Decision::RequireApproval
            && request.approval_id.is_empty()
            && request.call_id.is_empty()
            && !self.records
            && (held.pauses.is_empty() || pauses::denial(&held.pauses, request).is_none());
        if is_final {
            return verdict;
        }
        let demands = verdict.take_demands();
        let assessment = Assessment { demands, ..verdict.assessment() };
        verdict.replaced_by(self.assessed(policy, &assessment, request, now))
    }

    /// Books `request` as if a person had approved it, to set the scene for a policy's test.
    #[doc(hidden)]
    pub fn assume_allowed(&mut self, policy: &Policy, request: &Request<'_>, now: Millis) {
        let outcome = Outcome::built_in(Decision::Allow, Cause::Approved, "assumed", "");
        let assessment = Assessment { outcome, ..policy.evaluate(request, self, now).assessment() };
        self.assessed(policy, &assessment, request, now);
    }

    /// Books `request`, of which the rules said `assessment`.
    #[doc(hidden)]
    pub fn assessed(
        &mut self,
        policy: &Policy,
        assessment: &Assessment,
        request: &Request<'_>,
        now: Millis,
    ) -> Outcome {
        let action = Action::new(Cow::Borrowed(request), policy.settings().clone());
        let (outcome, changes) = self.update(now).check(&action, assessment);
        if self.stage(changes) {
            return outcome;
        }
        let reason = "The ledger is full; it frees up as idle entries expire";
        let refusal = Outcome::denial(Cause::Failure, "ledger:full", reason);
        let refusal = Assessment { observes: assessment.observes, ..refusal.into() };
        let (outcome, changes) = self.update(now).check(&action, &refusal);
        self.stage(changes);
        outcome
    }

    /// Corrects the cost of the call that was given `id` to `dollars`.
    pub fn settle(&mut self, id: &str, dollars: f64, now: Millis) -> Result<(), SettleError> {
        self.correct(id, dollars, false, now)
    }

    /// As [`MemoryLedger::settle`], for a call that had no effect: its quotas get back what it took.
    pub fn settle_failed(
        &mut self,
        id: &str,
        dollars: f64,
        now: Millis,
    ) -> Result<(), SettleError> {
        self.correct(id, dollars, true, now)
    }

    /// Either of the two, as `failed` says.
    #[doc(hidden)]
    pub fn correct(
        &mut self,
        id: &str,
        dollars: f64,
        failed: bool,
        now: Millis,
    ) -> Result<(), SettleError> {
        let changes = self.update(now).settle(id, dollars, failed)?;
        self.stage(changes).then_some(()).ok_or(SettleError::LedgerUnavailable)
    }

    /// Takes a person's answer, and gives the approval as it then stands. Changed arguments are judged
    /// only when they are used.
    pub fn resolve(
        &mut self,
        id: &str,
        answer: Resolution,
        now: Millis,
    ) -> Result<Approval, ResolveError> {
        self.resolve_with(None, id, answer, now)
    }

    /// The same, but `evaluator` judges changed arguments now as well.
    pub fn resolve_with(
        &mut self,
        evaluator: Option<&dyn Evaluator>,
        id: &str,
        answer: Resolution,
        now: Millis,
    ) -> Result<Approval, ResolveError> {
        let (approval, changes) = self.update(now).resolve(id, answer, evaluator)?;
        self.stage(changes);
        Ok(approval)
    }

    /// The approval with this id, as it stands at `now`.
    pub fn approval(&self, id: &str, now: Millis) -> Option<Approval> {
        let (held, now) = self.at(now);
        Some(held.approval(id)?.shown_at(now))
    }

    /// The approvals that wait for an answer, oldest first.
    pub fn pending(&self, now: Millis) -> Vec<Approval> {
        let (held, now) = self.at(now);
        held.pending(now).map(|it| it.clone().shown_at(now)).collect()
    }

    /// Denies every check that `order` covers until [`MemoryLedger::resume`], and gives all that is
    /// then paused.
    pub fn pause(&mut self, order: &Pause, now: Millis) -> Result<Vec<Pause>, PauseError> {
        let (pauses, changes) = self.update(now).pause(order)?;
        self.stage(changes);
        Ok(pauses)
    }

    /// Lifts the pause that names the same as `order`, if there is one, and gives those that remain.
    pub fn resume(&mut self, order: &Pause, now: Millis) -> Result<Vec<Pause>, PauseError> {
        let (pauses, changes) = self.update(now).resume(order)?;
        self.stage(changes);
        Ok(pauses)
    }

    /// All that is paused, oldest first.
    pub fn pauses(&self) -> Vec<Pause> {
        self.lock().pauses.clone()
    }

    /// Takes those of a host, or of a ledger that was lost, in place of its own.
    #[doc(hidden)]
    pub fn set_pauses(&mut self, pauses: Vec<Pause>) {
        own(&mut self.held).pauses = pauses;
    }

    /// The denial of `request`, if it is paused. It books nothing.
    #[doc(hidden)]
    pub fn paused(&self, request: &Request<'_>) -> Option<Outcome> {
        pauses::denial(&self.lock().pauses, request)
    }

    /// Notes that `session` lies below `parent`, unless that is empty.
    #[doc(hidden)]
    #[inline]
    pub fn note_parent(&mut self, session: &str, parent: &str) {
        if !parent.is_empty() {
            own(&mut self.held).note_parent(session, parent);
        }
    }

    /// Notes that `session` has been opened below `parent`. That may make no call of its own, and
    /// pauses and marks must still pass through it.
    #[doc(hidden)]
    pub fn open_session(&mut self, policy: &Policy, session: &str, parent: &str, now: Millis) {
        self.note_parent(session, parent);
        let above = own(&mut self.held).parents.get(parent).cloned();
        let Some(above) = above.filter(|_| !policy.marks().is_empty()) else { return };
        let (mut request, mut demands) = (Request::default(), Demands::default());
        (request.session_id, request.parent_session_id) = (parent.into(), above.into());
        policy.marks().iter().for_each(|name| demands.add_mark(name, false));
        let LedgerUpdate { ledger, options, now, .. } = self.update(now);
        let joined = marks::writes(&request, &demands.marks, ledger, now, options.session_ttl);
        if let Some([writes, _]) = joined {
            self.stage(Changes { writes, ..Changes::default() });
        }
    }

    /// What is still of use, as text for [`MemoryLedger::restore`].
    pub fn snapshot(&self, now: Millis) -> Result<String, SnapshotError> {
        let held = self.lock();
        let Held { ref entries, ref bookings, ref approvals, mut clock, lost: false, .. } = *held
        else {
            return Err(SnapshotError::LedgerLost);
        };
        // Whoever restores it moves its times, if the clock has been set.
        if clock.advance(now, Clock::JITTER).is_some() {
            clock = held.clock;
        }
        let (now, horizon) = (clock.now(), clock.horizon());
        let entries = entries.all.iter().filter(|(_, entry)| entry.expires > horizon);
        let bookings = bookings.iter().filter(|(_, booking)| booking.expires() > horizon);
        // Each copy of an approved one could be used.
        let approvals = approvals.iter().filter(|approval| {
            matches!(approval.state_at(now), ApprovalState::Pending | ApprovalState::Denied)
        });
        Ok(snapshot::write(entries, bookings, approvals, &clock, &held.pauses))
    }

    /// Takes in a snapshot. Where this ledger has the same entry, the higher count stands, so an
    /// old snapshot frees no budget. On an error, a ledger that holds nothing yet counts as lost;
    /// any other stays as it is.
    pub fn restore(&mut self, text: &str, now: Millis) -> Result<(), SnapshotError> {
        let held = own(&mut self.held);
        held.advance(now, &self.options);
        let merged = snapshot::read(text).and_then(|it| held.merge(it, &self.options));
        held.lost = merged.is_err() && (held.lost || held.entries.all.is_empty());
        merged
    }

    fn lock(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What it holds when the clock shows `reading`, and its time.
    fn at(&self, reading: Millis) -> (MutexGuard<'_, Held>, Millis) {
        let mut held = self.lock();
        let now = held.advance(reading, &self.options);
        (held, now)
    }

    fn update(&mut self, reading: Millis) -> LedgerUpdate<'_> {
        let Self { held, ids, options, records, .. } = self;
        let held = own(held);
        let now = held.advance(reading, options);
        LedgerUpdate { ledger: held, ids, options, tenant: LOCAL_TENANT, records: *records, now }
    }

    /// Takes all of `changes` or, if they do not fit, none.
    fn stage(&mut self, mut changes: Changes) -> bool {
        let (held, max_bytes) = (own(&mut self.held), self.options.max_ledger_bytes);
        let now = held.clock.now();
        if held.lost {
            changes.writes.clear();
        }
        let fits = held.entries.make_room(&changes.writes, max_bytes, &held.clock)
            && changes.approval.iter().all(|it| held.approvals.make_room(it, max_bytes, now));
        match changes.record {
            _ if !fits => {}
            Some(_) => self.staged = Some(Box::new(changes)),
            None => held.write(changes),
        }
        fits
    }
}

impl Facts for MemoryLedger {
    fn get(&self, key: &Key) -> Fact {
        self.lock().get(key)
    }

    fn time(&self, reading: Millis) -> Millis {
        self.at(reading).1
    }
}

/// With no lock, for the ledger's only user.
#[inline]
fn own(held: &mut Mutex<Held>) -> &mut Held {
    held.get_mut().unwrap_or_else(PoisonError::into_inner)
}
