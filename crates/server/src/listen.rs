//! Connections: how many, how slow, and how they end.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Request, header};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;
use tower_service::Service;

use crate::app::App;
use crate::client_address::CLIENT_ADDRESS;
use crate::failure::Failure;
use crate::{cors, pages, prefix, pulse, routes, upkeep};

/// For the TLS handshake, for a request's headers, also on an idle connection, and for a client to
/// take more of an answer.
const PATIENCE: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 64 << 10;
const GRACE: Duration = Duration::from_secs(30);

pub(crate) async fn serve(
    app: Arc<App>,
    listener: std::net::TcpListener,
    on_ready: impl FnOnce(),
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let router = cors::allow(routes::router(), &app.config.cors_origins)
        .merge(pages::router())
        .fallback(async || Failure::not_found("route"));
    let (router, open) = (router.with_state(app.clone()), GracefulShutdown::new());
    let mut chores = JoinSet::new();
    chores.spawn(pulse::beat(app.clone()));
    chores.spawn(upkeep::follow_file(app.clone()));
    chores.spawn(upkeep::follow_store(app.clone()));
    chores.spawn(upkeep::catch_up(app.clone()));
    chores.spawn(upkeep::run_shadows(app.clone()));
    let told_to_stop = stop_signal()?;
    on_ready();
    tokio::select! {
        () = accept(&app, listener, router, &open) => {}
        () = told_to_stop => {}
    }
    app.stopping.send_replace(true);
    chores.shutdown().await;
    let _ = tokio::time::timeout(GRACE, open.shutdown()).await;
    Ok(())
}

async fn accept(app: &Arc<App>, listener: TcpListener, router: Router, open: &GracefulShutdown) {
    let places = Arc::new(Semaphore::new(app.config.max_connections));
    loop {
        let place = places.clone().acquire_owned().await;
        match listener.accept().await {
            Ok((socket, peer)) => {
                let connection =
                    greet(app.clone(), socket, peer.ip(), router.clone(), open.watcher());
                tokio::spawn(async move { (connection.await, place) });
            }
            Err(error) => {
                tracing::warn!("a connection was not accepted: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn greet(app: Arc<App>, socket: TcpStream, peer: IpAddr, router: Router, watcher: Watcher) {
    let _ = socket.set_nodelay(true);
    let mut socket = TimeoutWriter::new(socket);
    socket.set_timeout(Some(PATIENCE));
    let socket = Box::pin(socket);
    let Some(tls) = &app.tls else { return converse(&app, socket, peer, router, watcher).await };
    let handshake = tokio::select! {
        handshake = tokio::time::timeout(PATIENCE, tls.acceptor.accept(socket)) => handshake,
        () = app.stopped() => return,
    };
    if let Ok(Ok(socket)) = handshake {
        converse(&app, socket, peer, router, watcher).await;
    }
}

async fn converse(
    app: &Arc<App>,
    socket: impl AsyncRead + AsyncWrite + Unpin + 'static,
    peer: IpAddr,
    router: Router,
    watcher: Watcher,
) {
    let app = app.clone();
    let service = service_fn(move |mut request: Request<Incoming>| {
        prefix::take_tenant(&mut request);
        let client = app.proxies.client_of(peer, request.headers());
        let response = CLIENT_ADDRESS.scope(client, router.clone().call(request));
        async move {
            response.await.map(|mut response| {
                let headers = response.headers_mut();
                headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
                headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
                response
            })
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEADER_BYTES);
    let _ = watcher.watch(http.serve_connection(TokioIo::new(socket), service)).await;
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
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
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
