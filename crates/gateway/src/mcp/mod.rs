//! The MCP gateway. A client's message goes through `dispatch`, a call among them through `calls`
//! and perhaps `waiting`, and what the server says comes back through `review`.

mod bridge;
mod calls;
mod closing;
mod connection;
mod dispatch;
mod elicitation;
mod headers;
mod http;
mod message;
mod outbox;
mod pins;
mod process;
mod remote;
mod resources;
mod review;
mod stdio;
mod tasks;
mod waiting;

use std::sync::{Mutex, MutexGuard, PoisonError};

use tollbar_core::Ids;
use tollbar_host::time::now;

pub use http::serve_http;
pub use pins::{Pin, PinStore, Pins};
pub use remote::Remote;
pub use stdio::{Ending, Target, serve_stdio};

/// Opens the ids and states that are the gateway's own.
const OURS: &str = "tollbar:";

/// What all the clients of one server share.
pub struct Gateway {
    server: String,
    may_elicit: bool,
    pins: Pins,
    ids: Mutex<Ids>,
}

impl Gateway {
    /// `server` is what the policy calls it. If `may_elicit`, a client's user may answer questions.
    /// `seed` is random.
    pub fn new(server: &str, may_elicit: bool, pins: Pins, seed: &[u8]) -> Self {
        Self { server: server.into(), may_elicit, pins, ids: Ids::seeded(seed).into() }
    }

    fn tool(&self, name: &str) -> String {
        format!("{}:{name}", self.server)
    }

    fn new_id(&self) -> String {
        locked(&self.ids).record(now())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
