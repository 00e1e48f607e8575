//! How long a gateway on stdio waits for its server, once it is ending.

use std::io;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use crate::signals;

/// For the answers to the requests that the server has.
pub const TO_ANSWER: Duration = Duration::from_secs(10);
/// For the server to exit by itself after that.
pub const TO_EXIT: Duration = Duration::from_secs(2);
/// For both, once the gateway has been told to stop.
pub const IN_HASTE: Duration = Duration::from_millis(500);

pub struct Closing {
    signalled: watch::Receiver<bool>,
    /// When the server's input was closed.
    pub began: Instant,
}

impl Closing {
    pub fn on_signals() -> io::Result<Self> {
        let (stop, hang_up) = (signals::stop()?, signals::hang_up()?);
        let (sender, signalled) = watch::channel(false);
        tokio::spawn(async move {
            tokio::select! {
                () = stop => {}
                () = hang_up => {}
            }
            sender.send_replace(true);
        });
        Ok(Self { signalled, began: Instant::now() })
    }

    /// Ready once the gateway has been told to stop.
    pub async fn signal(&mut self) {
        let _ = self.signalled.wait_for(|it| *it).await;
    }

    /// Waits for `work`, but no longer than `grace`, or than a moment after a signal.
    pub async fn allow(&mut self, grace: Duration, work: impl Future) {
        let began = self.began;
        tokio::select! {
            biased;
            _ = work => {}
            () = sleep(grace) => {}
            () = async { self.signal().await; sleep_until(began + IN_HASTE).await } => {}
        }
    }
}
