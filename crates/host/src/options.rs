//! What a host is opened with.

use std::sync::Arc;
use std::time::Duration;

use tollbar_core::{LedgerOptions, Millis};

use crate::observer::Observer;

/// Gives the time in milliseconds since the Unix epoch.
pub type Clock = Arc<dyn Fn() -> Millis + Send + Sync>;

/// The settings of a [`Host`](crate::Host). Start from `Options::default()` and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Make the store if there is none. `true` by default.
    pub create: bool,
    /// How long to wait for a lock or an answer of the store. Five seconds by default.
    pub timeout: Duration,
    /// A session's spend is forgotten after this long without a call. A day by default.
    pub session_ttl: Duration,
    /// How long an approval waits for an answer. An hour by default.
    pub approval_ttl: Duration,
    /// How long an approved action may wait to run. Five minutes by default.
    pub approval_validity: Duration,
    /// How many approvals one agent may have pending. 100 by default.
    pub max_pending: usize,
    /// Send the outbox's notices in the background. `true` by default.
    pub sends_notices: bool,
    /// Signs webhooks: `whsec_` and base64. `$TOLLBAR_WEBHOOK_SECRET` by default.
    pub webhook_secret: Option<String>,
    /// That of the Slack app whose webhooks get the notices, which then have buttons.
    /// `$TOLLBAR_SLACK_SIGNING_SECRET` by default.
    pub slack_signing_secret: Option<String>,
    /// Where a server of this store is reached, so that a notice can link to its approval.
    pub base_url: Option<String>,
    /// The system's clock by default.
    pub clock: Clock,
    /// Is told of each step. With one, the record of a check also has its duration.
    #[doc(hidden)]
    pub observer: Option<Observer>,
}

impl Default for Options {
    fn default() -> Self {
        let usual = LedgerOptions::default();
        Self {
            create: true,
            timeout: Duration::from_secs(5),
            session_ttl: Duration::from_millis(usual.session_ttl),
            approval_ttl: Duration::from_millis(usual.approval_ttl),
            approval_validity: Duration::from_millis(usual.approval_validity),
            max_pending: usual.max_pending,
            sends_notices: true,
            webhook_secret: std::env::var("TOLLBAR_WEBHOOK_SECRET")
                .ok()
                .filter(|it| !it.is_empty()),
            slack_signing_secret: std::env::var("TOLLBAR_SLACK_SIGNING_SECRET")
                .ok()
                .filter(|it| !it.trim().is_empty()),
            base_url: None,
            clock: Arc::new(crate::time::now),
            observer: None,
        }
    }
}

impl Options {
    pub(crate) fn for_ledger(&self) -> LedgerOptions {
        LedgerOptions {
            session_ttl: millis(self.session_ttl),
            approval_ttl: millis(self.approval_ttl),
            approval_validity: millis(self.approval_validity),
            max_pending: self.max_pending,
            ..LedgerOptions::default()
        }
    }
}

fn millis(duration: Duration) -> Millis {
    duration.as_millis().try_into().unwrap_or(Millis::MAX)
}
