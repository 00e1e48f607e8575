//! Questions that went to an agent's own prompt, and whether their calls then ran.
//!
//! A question is kept in the ledger under its call's id, and also under what the call does, since
//! some agents give no id. A later call with either name takes its place.

use serde::{Deserialize, Serialize};
use tollbar_core::{
    Decision, Millis, Outcome, Record, RecordKind, Request, content_digest, sha256,
};

use crate::error::Result;
use crate::ledger::StoredLedger;
use crate::store::Purpose;
use crate::tables::json;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// A prompt may stay open over a weekend.
const KEPT_FOR: Millis = 7 * 24 * 60 * 60 * 1000;

#[derive(Serialize, Deserialize)]
struct Question {
    record_id: String,
    has_call_id: bool,
    expires: Millis,
}

impl Question {
    /// The ledger has this row once the run is recorded.
    fn run_name(&self) -> String {
        format!("ran:{}", self.record_id)
    }
}

/// The names of a call's rows in the ledger.
pub(crate) struct CallNames {
    by_id: Option<String>,
    by_action: String,
}

impl CallNames {
    /// `cwd` and `meta` are left out, since they may have changed by the time that the call ends.
    pub(crate) fn of(request: &Request<'_>) -> Self {
        let Request { scope, action, command, path, domain, url, tool, args, call_id, .. } =
            request;
        let args = args.as_ref().map(content_digest);
        let name = |call: String| {
            let caller = json(&(&request.agent_id, &request.session_id));
            format!("delegated:{}", sha256(&[caller.as_bytes(), call.as_bytes()]))
        };
        Self {
            by_id: (!call_id.is_empty()).then(|| name(json(call_id))),
            by_action: name(json(&(scope, action, command, path, domain, url, tool, args))),
        }
    }

    /// Keeps the question that a check has delegated. Any other `outcome` ends an earlier question
    /// about the same call, so that this call's run is not taken for that one's.
    pub(crate) fn note(&self, transaction: &mut Transaction<'_>, outcome: &Outcome) {
        let asked = outcome.id.clone().filter(|_| outcome.decision == Decision::RequireApproval);
        let expires = transaction.now.saturating_add(KEPT_FOR);
        let has_call_id = self.by_id.is_some();
        let question = asked.map(|record_id| Question { record_id, has_call_id, expires });
        for name in self.by_id.iter().chain([&self.by_action]) {
            if question.is_some() || stored(&transaction.ledger, name).is_some() {
                transaction.put(name.clone(), expires, json(&question));
            }
        }
    }

    /// The question about this call, unless its run is already recorded.
    fn open_question(&self, ledger: &StoredLedger<'_>, now: Millis) -> Result<Option<Question>> {
        // Two ids that differ are two calls, however alike.
        let may_be_same = |it: &Question| !it.has_call_id || self.by_id.is_none();
        let question = (self.by_id.as_ref().and_then(|name| stored(ledger, name)))
            .or_else(|| stored(ledger, &self.by_action).filter(may_be_same))
            .filter(|it| now < it.expires && ledger.stored::<bool>(it.run_name()).is_none());
        ledger.check().map(|()| question)
    }
}

fn stored(ledger: &StoredLedger<'_>, name: &str) -> Option<Question> {
    ledger.stored(name.into()).flatten()
}

impl Tenant {
    /// Takes the news that a call has run. If it was a delegated question, this records the run,
    /// once, and gives that record's id. For any other call it only reads.
    #[doc(hidden)]
    pub fn ran(&self, request: &Request<'_>) -> Result<Option<String>> {
        let (names, now) = (CallNames::of(request), (self.host.clock)());
        let seen = self.host.pool.with(Purpose::Read, |connection| {
            names.open_question(&StoredLedger::new(connection, &self.name), now)
        })?;
        if seen.is_none() {
            return Ok(None);
        }
        self.host.writer.write(&self.name, move |transaction| record_run(transaction, &names))
    }
}

fn record_run(transaction: &mut Transaction<'_>, names: &CallNames) -> Result<Option<String>> {
    // Another hook may have been quicker.
    let Some(question) = names.open_question(&transaction.ledger, transaction.now)? else {
        return Ok(None);
    };
    transaction.flush_records()?;
    let sql = "SELECT line FROM tollbar_records WHERE tenant = $1 AND id = $2";
    let row = transaction.query(sql, &[question.record_id.as_str().into()])?.pop();
    // The question may have been pruned.
    let Some(asked) = row.and_then(|row| row.json::<Record>(0).ok()) else { return Ok(None) };
    transaction.put(question.run_name(), question.expires, json(&true));
    let mut record = transaction.update().record(RecordKind::Execution).about(asked.request);
    (record.matched_rule, record.settles) = ("execution:ran".into(), asked.id);
    record.delegated = true;
    transaction.append(&record);
    Ok(Some(record.id))
}
