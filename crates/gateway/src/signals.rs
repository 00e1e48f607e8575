//! The signals that end a gateway.

use std::io;

/// Listens from now on, and is ready once one has come.
#[cfg(unix)]
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// The same for SIGHUP, which a listener leaves to `nohup`.
#[cfg(unix)]
pub(crate) fn hang_up() -> io::Result<impl Future<Output = ()>> {
    let mut hang_up = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
    Ok(async move { _ = hang_up.recv().await })
}

#[cfg(not(unix))]
pub(crate) fn hang_up() -> io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}
