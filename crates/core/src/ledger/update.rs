//! The steps from what a ledger holds to what it must write, the same for every store.

use serde::{Deserialize, Serialize};
use tollbar_plan::Money;
use tollbar_rules::Decision;
use tollbar_rules::duration::Millis;

use super::{Booking, EntryWrite, Facts, LedgerOptions, SettleError};
use crate::approval::Approval;
use crate::audit::{Record, RecordKind};
use crate::ids::Ids;
use crate::pause::Pause;

/// Read access to all of a ledger.
pub trait LedgerView: Facts {
    /// Whether approvals that it once held may be missing.
    fn is_lost(&self) -> bool {
        false
    }
    /// The approval with this id, as it was last written.
    fn approval(&self, id: &str) -> Option<Approval>;
    /// The approval of the action with this digest that is open at `now`.
    fn open_approval(&self, digest: &str, now: Millis) -> Option<Approval>;
    /// How many of this agent's approvals are pending at `now`.
    fn pending_count(&self, agent: &str, now: Millis) -> usize;
    /// What was last written under this key of [`Changes::call`].
    fn call(&self, key: &str) -> Option<KnownCall>;
    /// The booking with this id.
    fn booking(&self, id: &str) -> Option<Booking>;
    /// What was last written as [`Changes::pauses`].
    fn pauses(&self) -> Vec<Pause>;
    /// Up to `limit` of the sessions that have named this one as their parent.
    fn children(&self, session: &str, limit: usize) -> Vec<String>;
}

/// What became of the checks of one `call_id` and action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownCall {
    /// From this time on it counts as absent.
    pub expires: Millis,
    pub(super) decision: Decision,
    pub(super) id: Option<String>,
    pub(super) approval_id: Option<String>,
    pub(super) is_counted: bool,
    pub(super) has_used_approval: bool,
}

/// What one step writes: all of it, or none.
#[derive(Debug, Default)]
pub struct Changes {
    /// Counts, spend and history.
    pub writes: Vec<EntryWrite>,
    /// A new or corrected booking, with its id.
    pub booking: Option<(String, Booking)>,
    /// A new or changed approval.
    pub approval: Option<Approval>,
    /// A call that has a `call_id`, with its key.
    pub call: Option<(String, KnownCall)>,
    /// All that is paused, if that has changed.
    pub pauses: Option<Vec<Pause>>,
    /// What goes on the audit trail.
    pub record: Option<Record>,
}

/// Works out what one step changes in one tenant's ledger, at one time.
pub struct LedgerUpdate<'a> {
    /// What is known so far.
    pub ledger: &'a dyn LedgerView,
    /// For what is new.
    pub ids: &'a mut Ids,
    /// How long things last.
    pub options: &'a LedgerOptions,
    /// Whose ledger it is.
    pub tenant: &'a str,
    /// Whether there is an audit trail.
    pub records: bool,
    /// The time, as the ledger's [`Clock`](super::Clock) gives it.
    pub now: Millis,
}

impl LedgerUpdate<'_> {
    /// Corrects the cost of the call that was given `id` to `dollars`. If the call has `failed`,
    /// its quotas get back what it took.
    pub fn settle(&mut self, id: &str, dollars: f64, failed: bool) -> Result<Changes, SettleError> {
        let cost = Money::from_dollars(dollars).ok_or(SettleError::InvalidCost)?;
        let mut booking = self.ledger.booking(id).ok_or(SettleError::UnknownId)?;
        let mut writes = booking.settle(cost, self.ledger, self.now)?;
        if failed {
            writes.extend(booking.give_back(self.ledger, self.now)?);
        }
        let record = self.records.then(|| Record {
            settles: id.into(),
            cost: Some(dollars),
            failed,
            ..self.record(RecordKind::Settlement)
        });
        let booking = Some((id.into(), Booking { cost, ..booking }));
        Ok(Changes { writes, booking, record, ..Changes::default() })
    }

    /// A new record that says nothing yet.
    pub fn record(&mut self, kind: RecordKind) -> Record {
        let (id, tenant) = (self.ids.record(self.now), self.tenant.into());
        Record { id, at: self.now, kind, tenant, ..Record::default() }
    }
}
