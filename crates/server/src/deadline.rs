//! How long a check may wait for the store. A client that gets no answer takes the server for down,
//! and may then fail open, so the server must say before then that its store is stuck.

use std::time::Duration;

use axum::http::HeaderMap;
use tokio::time::{Instant, timeout};
use tollbar_host::Error;

/// How long the client waits for an answer, in milliseconds.
const HEADER: &str = "x-tollbar-timeout-ms";
/// That of Tollbar's clients and of Vanzik's.
const USUAL_TIMEOUT: Duration = Duration::from_secs(5);
/// What is kept for the way there and back, if that is under half of the time.
const MARGIN: Duration = Duration::from_secs(1);

/// The time that is left for waiting on the store.
pub(crate) struct Deadline(Duration);

impl Deadline {
    /// For a client that waits without end, or that never fails open.
    pub(crate) const NONE: Self = Self(Duration::MAX);

    pub(crate) fn of(headers: &HeaderMap) -> Self {
        let given = headers.get(HEADER).and_then(|it| it.to_str().ok()?.parse().ok());
        let whole = given.filter(|it| *it > 0).map_or(USUAL_TIMEOUT, Duration::from_millis);
        Self(whole - MARGIN.min(whole / 2))
    }

    /// Gives `work` up once the time is spent.
    pub(crate) async fn wait<T, E: From<Error>>(
        &mut self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let started = Instant::now();
        let done = timeout(self.0, work).await;
        self.0 = self.0.saturating_sub(started.elapsed());
        done.unwrap_or_else(|_| Err(Error::Store("it did not answer in time".into()).into()))
    }
}
