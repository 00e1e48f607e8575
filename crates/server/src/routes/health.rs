//! For probes and monitoring, with no key.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::Json;
use axum::extract::State;
use axum::http::request::Parts;
use serde::Serialize;
use tollbar_host::Error;
use utoipa::ToSchema;

use crate::access;
use crate::app::App;
use crate::deadline::Deadline;
use crate::failure::{Answer, Failure};
use crate::tenants::Served;
use crate::time_text::Time;
use crate::tls::Tls;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, ToSchema)]
pub(super) struct Alive {
    status: &'static str,
    version: &'static str,
}

/// Whether the process answers
#[utoipa::path(get, path = "/health", security(()), responses((status = 200, description = "It does", body = Alive)))]
pub(super) async fn alive() -> Json<Alive> {
    Json(Alive { status: "ok", version: VERSION })
}

/// Whether a check could be stored now
#[utoipa::path(get, path = "/ready", security(()), responses(
    (status = 200, description = "The store takes writes", body = Alive),
    (status = 503, description = "It does not, so checks are denied", body = Failure)))]
pub(super) async fn ready(State(app): State<Arc<App>>, parts: Parts) -> Answer<Json<Alive>> {
    let served = access::served(&parts, &app).await?;
    Deadline::of(&parts.headers).wait(probe(&app, &served)).await?;
    Ok(alive().await)
}

async fn probe(app: &App, served: &Served) -> Result<(), Error> {
    let _turn = app.probing.lock().await;
    served.tenant.probe().await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// `ok`, or `degraded` if there are warnings.
    status: &'static str,
    version: &'static str,
    tenant: String,
    uptime_seconds: u64,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_request_at: Option<Time>,
    last_policy_load_at: Time,
    policy_digest: String,
}

/// Whether the policy and the store are sound
#[utoipa::path(get, path = "/v1/health", security(()), responses((status = 200, description = "What is wrong, if anything", body = Health)))]
pub(super) async fn health(State(app): State<Arc<App>>, parts: Parts) -> Answer<Json<Health>> {
    let (served, host) = (access::served(&parts, &app).await?, app.host.clone());
    let look = async {
        probe(&app, &served).await?;
        app.store.run(move || host.backlog()).await
    };
    let of_store = match Deadline::of(&parts.headers).wait(look).await {
        Ok(backlog) => (backlog.given_up > 0)
            .then(|| format!("notices that could not be delivered: {}", backlog.given_up)),
        Err(error) => Some(Failure::from(error).error),
    };
    // The cause may quote a secret, so only its place is told.
    let of_policy = served.fault().map(|fault| {
        let place = fault
            .split(": ")
            .find(|piece| piece.starts_with("line "))
            .unwrap_or("the file cannot be read");
        format!("the new policy is not in force: {place}; the server's log has the cause")
    });
    let of_tls = app.tls.iter().flat_map(Tls::warnings);
    let warnings: Vec<_> = of_policy.into_iter().chain(of_store).chain(of_tls).collect();
    Ok(Json(Health {
        status: if warnings.is_empty() { "ok" } else { "degraded" },
        version: VERSION,
        tenant: served.tenant.name().into(),
        uptime_seconds: app.started.elapsed().as_secs(),
        warnings,
        last_request_at: Some(served.last_request_at.load(Ordering::Relaxed))
            .filter(|at| *at > 0)
            .map(Time),
        last_policy_load_at: Time(served.loaded_at),
        policy_digest: served.digest().into(),
    }))
}
