//! Runs, in which an agent calls registered tools, and the calls that the host makes for it.

mod connector;
mod dispatch;
mod invocation;
mod invoke;
mod tools;

use serde::{Deserialize, Serialize};
use tollbar_core::{MAX_ID_BYTES, Millis};
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::ledger::StoredLedger;
use crate::store::Purpose;
use crate::tables::json;
use crate::tenant::Tenant;

pub use connector::Connector;
pub use invocation::{Invocation, InvocationState};
pub use invoke::{InvokeRequest, Invoked};
pub use tools::Tool;

/// How long a run, an idempotency key and a call's result are kept.
pub(crate) const KEPT_FOR: Millis = 30 * 86_400_000;

/// One invocation of an agent. Its id is the session of its calls.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// A UUID.
    pub id: String,
    /// Whose it is.
    pub agent_id: String,
    /// The session or run that started it.
    pub parent_session_id: String,
    /// Whether it has ended, and takes no more calls.
    pub is_complete: bool,
}

impl Tenant {
    /// Opens a run.
    #[doc(hidden)]
    pub fn start_run(&self, agent_id: &str, parent_session_id: &str) -> Result<Run> {
        if agent_id.is_empty() || agent_id.len().max(parent_session_id.len()) > MAX_ID_BYTES {
            return Err(Error::Invalid(
                "a run needs an `agent_id`, and an id may have 1,024 bytes".into(),
            ));
        }
        self.put_run(Run {
            id: Uuid::new_v4().to_string(),
            agent_id: agent_id.into(),
            parent_session_id: parent_session_id.into(),
            is_complete: false,
        })
    }

    /// The run with this id.
    #[doc(hidden)]
    pub fn run(&self, id: &str) -> Result<Option<Run>> {
        self.host.pool.with(Purpose::Read, |connection| {
            let ledger = StoredLedger::new(connection, &self.name);
            let run = ledger.stored(format!("run:{id}"));
            ledger.check().map(|()| run)
        })
    }

    /// Ends a run. A call of it that waits for approval still runs if that is given.
    #[doc(hidden)]
    pub fn complete_run(&self, run: Run) -> Result<Run> {
        self.put_run(Run { is_complete: true, ..run })
    }

    fn put_run(&self, run: Run) -> Result<Run> {
        self.host.writer.write(&self.name, move |transaction| {
            transaction.put(format!("run:{}", run.id), transaction.now + KEPT_FOR, json(&run));
            Ok(run.clone())
        })
    }
}
