//! Whether the store takes writes. A read cannot tell, since it works on a full disk.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::access::random;
use crate::error::Result;
use crate::tables::json;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// For this long, a commit's result answers in place of a probe.
const FRESH: Duration = Duration::from_secs(1);
/// More than a check writes. A smaller probe could fit in the room that a failed check has left.
const LARGE_BYTES: usize = 128 << 10;
/// The row of `tollbar_ledger` that a probe writes.
const PROBE: &str = "probe";

/// How the writer's last commits went.
#[derive(Default)]
pub(crate) struct LastCommits(Mutex<Results>);

#[derive(Default)]
struct Results {
    by_tenant: HashMap<Arc<str>, (Instant, Result<()>)>,
    /// Of the very last, for any tenant.
    has_succeeded: bool,
}

impl LastCommits {
    pub(crate) fn note<'a>(
        &self,
        tenants: impl Iterator<Item = &'a Arc<str>>,
        result: &Result<()>,
    ) {
        let (mut results, now) = (self.results(), Instant::now());
        results.by_tenant.extend(tenants.map(|name| (name.clone(), (now, result.clone()))));
        results.has_succeeded = result.is_ok();
    }

    fn fresh(&self, tenant: &str) -> Option<Result<()>> {
        let results = self.results();
        results.by_tenant.get(tenant).filter(|(at, _)| at.elapsed() < FRESH).map(|it| it.1.clone())
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tenant {
    /// Whether a check could be stored now. Unless a commit has just shown that, it writes a row of
    /// no meaning, the way that a check is written.
    #[doc(hidden)]
    pub async fn probe(&self) -> Result<()> {
        let writer = &self.host.writer;
        if let Some(result) = writer.last_commits.fresh(&self.name) {
            return result;
        }
        let bytes = if writer.last_commits.results().has_succeeded { 1 } else { LARGE_BYTES };
        // Random, since a database may compress a row, or skip one that is unchanged.
        let filler = (0..bytes).step_by(32).map(|_| random()).collect::<Result<Vec<_>>>()?;
        let body = json(&BASE64_STANDARD.encode(filler.as_flattened()));
        let write = move |transaction: &mut Transaction<'_>| {
            transaction.put(PROBE.into(), transaction.now, body.clone());
            Ok(())
        };
        writer.write_async(&self.name, write).await
    }
}
