//! Bodies that hold an action, which may be large.

use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};
use tollbar_core::{MAX_JSON_BYTES, MAX_REQUEST_BYTES};

use crate::failure::{Answer, Failure};
use crate::input::{BODY_TIMEOUT, too_large};

/// For the wait for a turn, and then again for what is past the first MiB.
const LARGE_TIMEOUT: Duration = Duration::from_secs(60);

/// Bounds the memory that large calls take. Small ones never wait for these.
static TURNS: Semaphore = Semaphore::const_new(4);

/// A large body keeps its turn until it is dropped.
#[derive(Default)]
struct Received {
    bytes: Vec<u8>,
    turn: Option<SemaphorePermit<'static>>,
}

impl AsRef<[u8]> for Received {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A body past its `limit` is still read for a while, since a client that is cut off in mid-send
/// takes that for an outage.
pub(crate) async fn bytes(mut body: Body, limit: usize) -> Answer<Bytes> {
    let (mut received, mut length) = (Received::default(), 0_usize);
    let mut deadline = Instant::now() + BODY_TIMEOUT;
    while length <= 2 * MAX_JSON_BYTES {
        let data = match timeout_at(deadline, body.frame()).await {
            Ok(None) => break,
            Ok(Some(Ok(frame))) => frame.into_data().unwrap_or_default(),
            _ if length > limit => break,
            Ok(Some(Err(_))) => return Err(Failure::bad("the body was cut short")),
            Err(_) => {
                return Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the body took too long"));
            }
        };
        length += data.len();
        if length > limit {
            received = Received::default();
            continue;
        }
        if length > MAX_REQUEST_BYTES && received.turn.is_none() {
            let turn = tokio::time::timeout(LARGE_TIMEOUT, TURNS.acquire()).await;
            received.turn = Some(turn.ok().and_then(Result::ok).ok_or_else(|| {
                Failure::new(StatusCode::TOO_MANY_REQUESTS, "too many large calls are under way")
            })?);
            deadline = Instant::now() + LARGE_TIMEOUT;
        }
        received.bytes.extend_from_slice(&data);
    }
    if length > limit { Err(too_large(limit)) } else { Ok(Bytes::from_owner(received)) }
}
