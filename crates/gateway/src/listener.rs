//! Takes HTTP requests, and hands each to a front with its caller.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Body as _;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tower_http::cors::{AllowHeaders, AllowMethods, Any, CorsLayer};
use tower_service::Service;

use crate::admission::{Admission, take_key_from_path};
use crate::caller::Caller;
use crate::failure::Failure;
use crate::signals;

/// For a request's headers, also on an idle connection. Clients keep one for up to 90 s, and a
/// request that meets its closing would fail.
const PATIENCE: Duration = Duration::from_secs(120);
const MAX_HEADER_BYTES: usize = 128 << 10;

/// A bound port.
pub struct Listener {
    socket: std::net::TcpListener,
    admission: Arc<Admission>,
    has_keys_in_paths: bool,
}

impl Listener {
    /// Beyond loopback, every request needs an agent's key. The error names the cause.
    pub fn bind(address: SocketAddr, mut admission: Admission) -> Result<Self, String> {
        admission.requires_key |= !address.ip().is_loopback();
        if admission.requires_key && !admission.guard.has_keys() {
            return Err(format!(
                "on {address} each request needs an agent's key, so name the --store or --url that has the keys"
            ));
        }
        let socket = std::net::TcpListener::bind(address)
            .map_err(|error| format!("cannot listen on {address}: {error}"))?;
        Ok(Self { socket, admission: admission.into(), has_keys_in_paths: false })
    }

    /// Also takes an agent's key as the first part of a path, for clients that can set no header.
    pub fn with_keys_in_paths(self) -> Self {
        Self { has_keys_in_paths: true, ..self }
    }

    /// Serves until SIGINT or SIGTERM. `front` gets each request with its caller, or with the reason
    /// to refuse it. Its future, or its response's body, is dropped when the client hangs up.
    pub fn run<F: Future<Output = Response> + Send + 'static>(
        self,
        on_ready: impl FnOnce(SocketAddr),
        front: impl Fn(Request, Result<Caller, Failure>) -> F + Clone + Send + Sync + 'static,
    ) -> io::Result<()> {
        let (admission, has_keys_in_paths) = (self.admission.clone(), self.has_keys_in_paths);
        let router = Router::new().fallback(move |mut request: Request| async move {
            if has_keys_in_paths {
                take_key_from_path(&mut request);
            }
            let headers = request.headers().clone();
            front(request, admission.admit(headers).await).await
        });
        let router = with_cors(router, &self.admission.origins);
        self.socket.set_nonblocking(true)?;
        let runtime = tokio::runtime::Runtime::new()?;
        let served = runtime.block_on(async {
            let (socket, told_to_stop) = (TcpListener::from_std(self.socket)?, signals::stop()?);
            on_ready(socket.local_addr()?);
            tokio::select! {
                () = accept(socket, router) => {}
                () = told_to_stop => {}
            }
            Ok(())
        });
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }
}

fn with_cors(router: Router, origins: &[String]) -> Router {
    let origins: Vec<HeaderValue> = origins.iter().filter_map(|it| it.parse().ok()).collect();
    if origins.is_empty() {
        return router;
    }
    let cors = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request());
    router.layer(cors.expose_headers(Any))
}

async fn accept(listener: TcpListener, router: Router) {
    loop {
        let socket = match listener.accept().await {
            Ok((socket, _)) => socket,
            Err(error) => {
                tracing::warn!("a connection was not accepted: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = socket.set_nodelay(true);
        let router = router.clone();
        let service = service_fn(move |request| router.clone().call(request));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEADER_BYTES);
        tokio::spawn(http.serve_connection(TokioIo::new(socket), service));
    }
}

/// All of a body. The status is 413 if it is longer than `max_bytes`, and 400 if it breaks off.
pub async fn read_body(body: Body, max_bytes: usize) -> Result<Bytes, Failure> {
    let too_large = || {
        let problem = format!("the body is larger than {} MiB", max_bytes >> 20);
        Failure::new(StatusCode::PAYLOAD_TOO_LARGE, problem)
    };
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large());
    }
    match Limited::new(body, max_bytes).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
        Err(error) => {
            Err(Failure::new(StatusCode::BAD_REQUEST, format!("the body broke off: {error}")))
        }
    }
}
