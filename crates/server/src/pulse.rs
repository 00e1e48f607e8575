//! Tells those who wait that a trail has grown, on this host or another. One query serves them all.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep_until, timeout};
use tollbar_host::Counts;

use crate::access::Access;
use crate::app::App;
use crate::failure::Answer;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Time alone also changes things: approvals lapse.
const LONGEST_SLEEP: Duration = Duration::from_secs(2);
const MAX_WAIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Pulse {
    counts: watch::Sender<BTreeMap<String, Counts>>,
    pub(crate) look_now: Notify,
}

pub(crate) async fn beat(app: Arc<App>) {
    let Pulse { counts, look_now } = &app.pulse;
    loop {
        let _ = timeout(LOOK_EVERY, look_now.notified()).await;
        let host = app.host.clone();
        if !counts.is_closed()
            && let Ok(now) = app.store.run(move || host.counts()).await
        {
            counts.send_if_modified(|known| std::mem::replace(known, now) != *known);
        }
    }
}

impl<const WHO: u8> Access<WHO> {
    /// Calls `look` whenever the count that `watched` picks has changed, until it says `true` or
    /// `wait` is over. Gives what it last saw.
    pub(crate) async fn wait_for<T, F: Future<Output = Answer<(bool, T)>>>(
        &self,
        wait: Duration,
        watched: fn(&Counts) -> u64,
        look: impl Fn() -> F,
    ) -> Answer<T> {
        let (deadline, mut counts) =
            (Instant::now() + wait.min(MAX_WAIT), self.app.pulse.counts.subscribe());
        let count =
            |all: &BTreeMap<String, Counts>| all.get(self.served.tenant.name()).map(watched);
        loop {
            let before = count(&counts.borrow());
            let (is_done, seen) = look().await?;
            if is_done || Instant::now() >= deadline {
                return Ok(seen);
            }
            tokio::select! {
                _ = counts.wait_for(|all| count(all) != before) => {}
                () = sleep_until(deadline.min(Instant::now() + LONGEST_SLEEP)) => {}
                () = self.app.stopped() => return Ok(seen),
            }
        }
    }
}
