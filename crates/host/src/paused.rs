//! The questions that tool calls have asked, so that any worker can resume their runs.

use tollbar_core::{CallIds, CallKeys, Decision, Millis, Outcome, Request};

use crate::error::Result;
use crate::ledger::StoredLedger;
use crate::store::Purpose;
use crate::tables::json;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// A run may stay paused over a weekend.
const KEPT_FOR: Millis = 7 * 24 * 60 * 60 * 1000;
/// Some models give the same ids in every session.
const MAX_SESSIONS: usize = 100;

/// Keeps the ids of `request`, if it is a call whose `outcome` is a question.
pub(crate) fn note(transaction: &mut Transaction<'_>, request: &Request<'_>, outcome: &Outcome) {
    let asked =
        outcome.approval_id.clone().filter(|_| outcome.decision == Decision::RequireApproval);
    let Some(approval_id) = asked else { return };
    let Some(CallKeys { by_id, by_action }) = CallKeys::of(request) else { return };
    let (ids, now) = (CallIds { approval_id, ..CallIds::of(request) }, transaction.now);
    for key in [by_id, by_action] {
        let mut all = stored(&transaction.ledger, &key, now);
        if all.iter().all(|(_, known)| *known != ids) {
            all.retain(|(_, known)| !known.has_same_caller(&ids));
            all.drain(..all.len().saturating_sub(MAX_SESSIONS - 1));
            let expires = now.saturating_add(KEPT_FOR);
            all.push((expires, ids.clone()));
            transaction.put(row_name(&key), expires, json(&all));
        }
    }
}

fn row_name(key: &str) -> String {
    format!("paused:{key}")
}

fn stored(ledger: &StoredLedger<'_>, key: &str, now: Millis) -> Vec<(Millis, CallIds)> {
    let mut all: Vec<(Millis, CallIds)> = ledger.stored(row_name(key)).unwrap_or_default();
    all.retain(|(expires, _)| now < *expires);
    all
}

impl Tenant {
    /// The ids of each session's last question about the call that has this one of its [`CallKeys`].
    #[doc(hidden)]
    pub fn questions(&self, key: &str) -> Result<Vec<CallIds>> {
        self.host.pool.with(Purpose::Read, |connection| {
            let ledger = StoredLedger::new(connection, &self.name);
            let all = stored(&ledger, key, (self.host.clock)());
            ledger.check().map(|()| all.into_iter().map(|(_, ids)| ids).collect())
        })
    }
}
