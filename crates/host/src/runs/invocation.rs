//! A call that the host runs, at most once: it is on disk as running before it is sent.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tollbar_core::{Millis, Outcome, RecordKind, Shift};

use super::connector::{Ending, MAX_TIMEOUT};
use super::{Connector, KEPT_FOR};
use crate::error::Result;
use crate::observer::TraceHeaders;
use crate::store::Purpose;
use crate::tables;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// How long beyond its connector's timeout a call is left to its host, which may have died.
const MARGIN: Millis = 2000;

const FIND: &str = "SELECT body FROM tollbar_invocations WHERE tenant = $1 AND id = $2";

/// Where an [`Invocation`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InvocationState {
    /// It waits for its approval.
    Pending,
    /// It has been sent, or is about to be.
    Running,
    /// The connector answered with a 2xx status.
    Completed,
    /// The connector was not reached, or gave another status.
    Failed,
    /// It may or may not have taken effect, and is never sent again.
    OutcomeUnknown,
    /// It was never sent: its approval was denied or lapsed, its key was revoked, or a rule, limit or
    /// pause refused it then.
    NotRun,
}

impl InvocationState {
    /// What it is stored and shown as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Running => "running",
            Self::Completed => "completed",
            Self::Failed => "failed",
            Self::OutcomeUnknown => "outcome_unknown",
            Self::NotRun => "not_run",
        }
    }

    /// Whether it has not ended.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Pending | Self::Running)
    }
}

/// One call of a tool that has a connector.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Invocation {
    /// That of its approval, or else of the record that allowed it.
    pub id: String,
    /// Where it stands.
    pub state: InvocationState,
    /// What the connector answered: its JSON, or else its text.
    pub result: Value,
    /// What went wrong.
    pub error: Option<String>,
    /// Who called.
    pub agent_id: String,
    /// The record of the check that let it run, which [`Tenant::settle`] takes.
    pub record_id: Option<String>,
    /// The key that it came with; empty if that is not known.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) key_id: String,
    pub(super) run_id: String,
    pub(super) tool_id: String,
    pub(super) tool_name: String,
    /// Names the agent, tool, payload and cost.
    pub(super) digest: String,
    /// When a running one counts as lost, and an ended one is removed.
    pub(super) due: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) trace: Option<TraceHeaders>,
}

impl Invocation {
    pub(super) fn find(transaction: &mut Transaction<'_>, id: &str) -> Result<Option<Self>> {
        transaction.query(FIND, &[id.into()])?.first().map(|row| row.json(0)).transpose()
    }

    /// Moves when each of the tenant's calls is due.
    pub(crate) fn move_all(transaction: &mut Transaction<'_>, shift: &Shift) -> Result<()> {
        let sql = "SELECT body FROM tollbar_invocations WHERE tenant = $1 AND state <> 'pending' AND due > $2";
        for row in transaction.query(sql, &[shift.earliest().into()])? {
            let seen: Self = row.json(0)?;
            // One that still runs began at most a timeout before it is due.
            let lifetime = if seen.state.is_open() { MAX_TIMEOUT + MARGIN } else { KEPT_FOR };
            let due = shift.moved(seen.due, seen.due.saturating_sub(lifetime));
            if due != seen.due {
                Self { due, ..seen }.store(transaction, "")?;
            }
        }
        Ok(())
    }

    /// Its approval's id, if it needed one.
    pub fn approval_id(&self) -> Option<&str> {
        Some(self.id.as_str()).filter(|id| id.starts_with("ap_"))
    }

    /// `request` is kept beside it until the next change.
    pub(super) fn store(&self, transaction: &mut Transaction<'_>, request: &str) -> Result<()> {
        let sql = "INSERT INTO tollbar_invocations VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (tenant, id)
            DO UPDATE SET state = excluded.state, due = excluded.due, request = excluded.request, body = excluded.body";
        let (id, state) = (self.id.as_str().into(), self.state.name().into());
        transaction
            .query(sql, &[id, state, self.due.into(), request.into(), tables::json(self).into()])
            .map(drop)
    }

    pub(super) fn start(
        &mut self,
        transaction: &mut Transaction<'_>,
        connector: &Connector,
        allowed: Outcome,
    ) -> Result<()> {
        self.record_id = allowed.id;
        (self.state, self.due) =
            (InvocationState::Running, transaction.now + connector.timeout + MARGIN);
        self.store(transaction, "")
    }

    /// The record leaves the result out, since that is not masked.
    pub(super) fn end(&mut self, transaction: &mut Transaction<'_>, ending: Ending) -> Result<()> {
        Ending { state: self.state, result: self.result, error: self.error } = ending;
        self.due = transaction.now + KEPT_FOR;
        let about =
            json!({ "tool": self.tool_name, "agent_id": self.agent_id, "session_id": self.run_id });
        let mut record = transaction.update().record(RecordKind::Execution).about(about);
        record.matched_rule = ["execution:", self.state.name()].concat();
        record.approval_id = self.approval_id().unwrap_or_default().into();
        record.settles = self.record_id.clone().unwrap_or_default();
        transaction.append(&record);
        self.store(transaction, "")
    }

    pub(super) fn lost() -> Ending {
        let error = "the host stopped during the call, so it may or may not have taken effect";
        Ending::bad(InvocationState::OutcomeUnknown, error)
    }
}

impl Tenant {
    /// The call with this id, as it now stands.
    #[doc(hidden)]
    pub fn invocation(&self, id: &str) -> Result<Option<Invocation>> {
        let rows = self.query(Purpose::Read, FIND, &[id.into()])?;
        let mut found = rows.first().map(|row| row.json::<Invocation>(0)).transpose()?;
        let is_lost = |it: &&mut Invocation| {
            it.state == InvocationState::Running && it.due <= (self.host.clock)()
        };
        if let Some(lost) = found.as_mut().filter(is_lost) {
            Ending { state: lost.state, result: lost.result, error: lost.error } =
                Invocation::lost();
        }
        Ok(found)
    }

    /// Sends a call that this thread has started, and stores how it ended.
    pub(super) fn execute(
        &self,
        mut invocation: Invocation,
        connector: &Connector,
        payload: &Value,
    ) -> Result<Invocation> {
        let ending = connector.call(&invocation.id, payload);
        self.host.writer.write(&self.name, move |transaction| {
            invocation.end(transaction, ending.clone()).map(|()| invocation.clone())
        })
    }
}
