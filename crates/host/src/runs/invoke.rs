//! An agent's call of a registered tool.

use std::sync::Arc;

use serde_json::Value;
use tollbar_core::{Cause, Decision, Evaluator, Outcome, Request, sha256};

use super::{Invocation, InvocationState, KEPT_FOR, Run, Tool};
use crate::check::Check;
use crate::error::{Error, Result};
use crate::observer::TraceHeaders;
use crate::tables::json;
use crate::tenant::{LOOK_EVERY, Tenant};
use crate::transaction::Transaction;

/// What an agent asks of a tool. Start from `InvokeRequest::default()` and set fields.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct InvokeRequest {
    /// Its arguments.
    pub payload: Value,
    /// The expected cost in dollars.
    pub est_cost: f64,
    /// The approval to use.
    pub approval_id: String,
    /// The agent's calls with one key are one call, in whichever run.
    pub idempotency_key: String,
    /// The key that it came with. If that is revoked while the call waits, the call does not run.
    pub key_id: String,
    /// The trace that its checks belong to, also the one after its approval.
    pub trace: Option<TraceHeaders>,
}

/// What became of a [`InvokeRequest`].
#[derive(Debug, Clone)]
pub enum Invoked {
    /// Nothing was sent. If it is allowed, the tool has no connector and the agent runs it.
    Decided(Outcome),
    /// The host has taken it on, now or earlier. It is not running.
    Taken(Invocation),
}

enum Step {
    Done(Invoked),
    Started(Invocation),
}

struct Attempt {
    check: Check,
    tool: Tool,
    /// All but its id.
    invocation: Invocation,
    /// The name of its idempotency key in the ledger.
    once: Option<String>,
    run_is_complete: bool,
}

impl Tenant {
    /// Decides on a call and, if it is allowed and its tool has a connector, runs it.
    #[doc(hidden)]
    pub fn invoke(
        &self,
        evaluator: Arc<dyn Evaluator>,
        run: &Run,
        tool: Tool,
        call: InvokeRequest,
    ) -> Result<Invoked> {
        let key = Some(&call.idempotency_key).filter(|key| !key.is_empty());
        let once =
            key.map(|key| format!("once:{}", sha256(&[json(&(&run.agent_id, key)).as_bytes()])));
        let mut sorted = call.payload.clone();
        sorted.sort_all_objects();
        let digest = sha256(&[json(&(&run.agent_id, &tool.id, sorted, call.est_cost)).as_bytes()]);
        // So that two payments which differ only in their keys get an approval each.
        let key_note = once
            .as_ref()
            .filter(|_| tool.connector.is_some())
            .map(|name| ("idempotency".into(), format!("{name:.29}")));
        let request = Request {
            tool: tool.name.as_str().into(),
            args: Some(call.payload.clone()),
            agent_id: run.agent_id.as_str().into(),
            session_id: run.id.as_str().into(),
            parent_session_id: run.parent_session_id.as_str().into(),
            est_cost: call.est_cost,
            approval_id: call.approval_id.into(),
            meta: key_note.into_iter().collect(),
            ..Request::default()
        };
        let mut check = Check::new(evaluator, request, (self.host.clock)())?;
        check.trace.clone_from(&call.trace);
        let invocation = Invocation {
            id: String::new(),
            state: InvocationState::Pending,
            result: Value::Null,
            error: None,
            record_id: None,
            agent_id: run.agent_id.clone(),
            key_id: call.key_id,
            run_id: run.id.clone(),
            tool_id: tool.id.clone(),
            tool_name: tool.name.clone(),
            digest,
            due: 0,
            trace: call.trace,
        };
        let connector = tool.connector.clone();
        let mut attempt =
            Attempt { check, tool, invocation, once, run_is_complete: run.is_complete };
        let step =
            self.host.writer.write(&self.name, move |transaction| attempt.take(transaction))??;
        match (step, connector) {
            (Step::Started(invocation), Some(connector)) => {
                self.execute(invocation, &connector, &call.payload).map(Invoked::Taken)
            }
            (Step::Started(invocation) | Step::Done(Invoked::Taken(invocation)), _) => {
                self.once_at_rest(&invocation.id).map(Invoked::Taken)
            }
            (Step::Done(decided), _) => Ok(decided),
        }
    }

    fn once_at_rest(&self, id: &str) -> Result<Invocation> {
        loop {
            match self
                .invocation(id)?
                .ok_or_else(|| Error::NotFound("the call is no longer kept".into()))?
            {
                running if running.state == InvocationState::Running => {
                    std::thread::sleep(LOOK_EVERY)
                }
                resting => return Ok(resting),
            }
        }
    }
}

impl Attempt {
    /// The outer error is the store's.
    fn take(&mut self, transaction: &mut Transaction<'_>) -> Result<Result<Step>> {
        let keyed =
            self.once.clone().and_then(|name| transaction.ledger.stored::<(String, String)>(name));
        transaction.ledger.check()?;
        let conflict = |cause: &str| Ok(Err(Error::Conflict(cause.into())));
        if keyed.as_ref().is_some_and(|(digest, _)| *digest != self.invocation.digest) {
            return conflict("the idempotency key was used for another call");
        }
        let id = keyed.as_ref().map_or(&*self.check.action.request.approval_id, |(_, id)| id);
        match Invocation::find(transaction, id)? {
            Some(earlier) if earlier.digest == self.invocation.digest => {
                self.remember(transaction, &earlier.id);
                return Ok(Ok(Step::Done(Invoked::Taken(earlier))));
            }
            _ if keyed.is_some() => {
                self.check.refuse(Outcome::denial(
                    Cause::IdempotencyKeyUsed,
                    "idempotency:used",
                    "A call with this idempotency key has been allowed already",
                ));
            }
            _ if self.run_is_complete => return conflict("the run is complete"),
            _ => {}
        }
        let outcome = match self.check.book(transaction)? {
            Ok(outcome) => outcome,
            Err(error) => return Ok(Err(error)),
        };
        let Some(connector) =
            self.tool.connector.as_ref().filter(|_| outcome.decision != Decision::Deny)
        else {
            if outcome.decision == Decision::Allow {
                self.remember(transaction, "");
            }
            return Ok(Ok(Step::Done(Invoked::Decided(outcome))));
        };
        let id = outcome.approval_id.clone().or(outcome.id.clone()).unwrap_or_default();
        self.remember(transaction, &id);
        let mut invocation = Invocation { id, ..self.invocation.clone() };
        if outcome.decision == Decision::Allow {
            invocation.start(transaction, connector, outcome)?;
            return Ok(Ok(Step::Started(invocation)));
        }
        invocation.store(transaction, &json(&self.check.action.request))?;
        Ok(Ok(Step::Done(Invoked::Decided(outcome))))
    }

    /// `id` is that of the invocation; empty if the agent runs the call.
    fn remember(&self, transaction: &mut Transaction<'_>, id: &str) {
        if let Some(name) = &self.once {
            transaction.put(
                name.clone(),
                transaction.now + KEPT_FOR,
                json(&(&self.invocation.digest, id)),
            );
        }
    }
}
