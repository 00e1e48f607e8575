//! Moves on the calls that nobody is waiting on: the answered, the lapsed and the lost.

use std::sync::{Arc, PoisonError};

use serde_json::Value;
use tollbar_core::{
    ApprovalState, Cause, Clock, Decision, Evaluator, LedgerView, Outcome, Request,
};

use super::connector::Ending;
use super::{Connector, Invocation, InvocationState};
use crate::access::stored_key;
use crate::check::Check;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::store::Purpose;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

const AT_ONCE: u64 = 256;

impl Host {
    /// Some of the calls, by tenant and id, that [`Tenant::dispatch`] has something to do for.
    #[doc(hidden)]
    pub fn due_invocations(&self) -> Result<Vec<(String, String)>> {
        let sql = "SELECT tenant, id FROM tollbar_invocations i
            WHERE tenant IN (SELECT tenant FROM tollbar_chains) AND state = 'pending' AND NOT EXISTS (
                SELECT 1 FROM tollbar_approvals a
                WHERE a.tenant = i.tenant AND a.id = i.id AND a.state = 'pending' AND a.expires > $1)
            UNION ALL SELECT tenant, id FROM tollbar_invocations
            WHERE tenant IN (SELECT tenant FROM tollbar_chains) AND due <= $1
                AND state IN ('running', 'completed', 'failed', 'outcome_unknown', 'not_run')
                AND (state = 'running' OR due <= $2)
            LIMIT $3";
        let (now, horizon) = {
            let mut clock = self.0.dispatch_clock.lock().unwrap_or_else(PoisonError::into_inner);
            clock.advance((self.0.clock)(), Clock::JITTER);
            (clock.now(), clock.horizon())
        };
        let rows =
            self.0.pool.query(Purpose::Read, sql, &[now, horizon, AT_ONCE].map(Into::into))?;
        rows.iter().map(|row| Ok((row.text(0)?.into(), row.text(1)?.into()))).collect()
    }
}

impl Tenant {
    /// Runs the call if it has been approved and the policy still lets it, and ends or removes it
    /// if its time is up. Any number of hosts may try at once.
    #[doc(hidden)]
    pub fn dispatch(&self, evaluator: Arc<dyn Evaluator>, id: &str) -> Result<()> {
        let sql = "SELECT request, body FROM tollbar_invocations WHERE tenant = $1 AND id = $2";
        let Some(row) = self.query(Purpose::Read, sql, &[id.into()])?.pop() else { return Ok(()) };
        let seen: Invocation = row.json(1)?;
        if seen.state != InvocationState::Pending {
            return self
                .host
                .writer
                .write(&self.name, move |transaction| tidy(transaction, &seen.id));
        }
        let request = Request { approval_id: id.into(), ..row.json(0)? };
        let mut check = Check::new(evaluator.clone(), request, (self.host.clock)())?;
        check.trace.clone_from(&seen.trace);
        let connector = match self.tool(&seen.tool_id) {
            Ok(tool) if tool.name == seen.tool_name => tool.connector,
            Ok(_) | Err(Error::NotFound(_)) => None,
            Err(error) => return Err(error),
        };
        let target = connector.clone();
        let claim = move |transaction: &mut Transaction<'_>| {
            claim(transaction, &seen.id, (&mut check, &evaluator), target.as_ref())
        };
        match self.host.writer.write(&self.name, claim)?.zip(connector) {
            Some(((started, payload), connector)) => {
                self.execute(started, &connector, &payload).map(drop)
            }
            None => Ok(()),
        }
    }
}

/// Uses the approval and marks the call as running, in one commit. It gives the call's payload too.
fn claim(
    transaction: &mut Transaction<'_>,
    id: &str,
    (check, evaluator): (&mut Check, &Arc<dyn Evaluator>),
    connector: Option<&Connector>,
) -> Result<Option<(Invocation, Value)>> {
    let found = Invocation::find(transaction, id)?;
    let Some(mut invocation) = found.filter(|it| it.state == InvocationState::Pending) else {
        return Ok(None);
    };
    let state = transaction.ledger.approval(id).map(|it| it.state_at(transaction.now));
    transaction.ledger.check()?;
    let key = stored_key(transaction, &invocation.key_id)?;
    let ended = key.filter(|key| !key.is_active(transaction.now));
    let refusal = match (state, connector) {
        (Some(ApprovalState::Pending), _) => return Ok(None),
        (Some(ApprovalState::Approved), _) if ended.is_some() => {
            let is_revoked = ended.is_some_and(|key| key.revoked_at.is_some());
            format!(
                "the key that it came with has {}",
                if is_revoked { "been revoked" } else { "expired" }
            )
        }
        (Some(ApprovalState::Approved), Some(connector)) => {
            match book(transaction, check, evaluator)? {
                Ok((outcome, payload)) if outcome.decision == Decision::Allow => {
                    return invocation
                        .start(transaction, connector, outcome)
                        .map(|()| Some((invocation, payload)));
                }
                // It has turned out to need more people.
                Ok((outcome, _))
                    if outcome.decision == Decision::RequireApproval
                        && outcome.approval_id.as_deref() == Some(id) =>
                {
                    return Ok(None);
                }
                Ok((outcome, _)) if outcome.cause == Cause::Paused => outcome.reason,
                // Its reason could quote the payload.
                Ok((outcome, _)) if outcome.cause == Cause::NoRule => {
                    "no rule allows it any longer".into()
                }
                Ok((outcome, _)) => {
                    format!("the policy now refuses it, by `{}`", outcome.matched_rule)
                }
                Err(error) => error.to_string(),
            }
        }
        (Some(ApprovalState::Approved), None) => "the tool has been removed".into(),
        (Some(ApprovalState::Denied), _) => "a person denied it".into(),
        (Some(ApprovalState::Used), _) => "a check has used its approval".into(),
        (Some(ApprovalState::Expired) | None, _) => "its approval has expired".into(),
    };
    invocation.end(transaction, Ending::bad(InvocationState::NotRun, refusal)).map(|()| None)
}

/// Books the call, with a reviewer's arguments if they were changed, and gives those that it booked.
/// The outer error is the store's.
fn book(
    transaction: &mut Transaction<'_>,
    check: &mut Check,
    evaluator: &Arc<dyn Evaluator>,
) -> Result<Result<(Outcome, Value)>> {
    let mut outcome = check.book(transaction)?;
    let mut request = (*check.action.request).clone();
    if let Some(changed) = outcome.as_mut().ok().and_then(|it| it.args.take()) {
        request.args = Some(*changed);
        outcome = match Check::new(evaluator.clone(), request.clone(), transaction.now) {
            Ok(mut changed) => {
                changed.trace.clone_from(&check.trace);
                changed.book(transaction)?
            }
            Err(error) => Err(error),
        };
    }
    Ok(outcome.map(|outcome| (outcome, request.args.unwrap_or_default())))
}

fn tidy(transaction: &mut Transaction<'_>, id: &str) -> Result<()> {
    let Some(mut invocation) = Invocation::find(transaction, id)? else { return Ok(()) };
    match invocation.state {
        InvocationState::Pending => Ok(()),
        _ if invocation.due > transaction.now => Ok(()),
        InvocationState::Running => invocation.end(transaction, Invocation::lost()),
        _ => transaction
            .query("DELETE FROM tollbar_invocations WHERE tenant = $1 AND id = $2", &[id.into()])
            .map(drop),
    }
}
