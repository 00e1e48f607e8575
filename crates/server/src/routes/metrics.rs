//! For Prometheus.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use tollbar_core::sha256;
use tollbar_host::{Error, Role};

use crate::app::App;
use crate::deadline::Deadline;
use crate::failure::Answer;
use crate::identity;
use crate::telemetry::metrics::Shown;

/// Counts for Prometheus
#[utoipa::path(get, path = "/metrics", security(()), responses((status = 200, description = "Its text format", content_type = "text/plain", body = String)))]
pub(super) async fn metrics(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
) -> Answer<impl IntoResponse> {
    // The other counts matter most while the store is down, and Prometheus waits only ten seconds.
    let (mut deadline, host) = (Deadline::of(&headers), app.host.clone());
    let shown = deadline.wait(async { Ok::<_, Error>(shown_to(&app, &headers).await) }).await;
    let shown = shown.unwrap_or(Shown::Nobodys);
    let pending = deadline.wait(app.store.run(move || host.pending_counts())).await.ok();
    let text = app.telemetry.metrics.text(pending.as_deref(), &shown);
    let mut text = text.map_err(|error| Error::Engine(error.to_string()))?;
    if matches!(shown, Shown::Nobodys) {
        text += "# The series that name tenants and agents need the --metrics-key, or a reviewer's key.\n";
    }
    Ok(([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text))
}

async fn shown_to(app: &App, headers: &HeaderMap) -> Shown {
    // Hashed, so that the time of comparing tells nothing.
    let hash = |key: &str| sha256(&[key.as_bytes()]);
    let keys = app.config.metrics_key.as_deref().zip(identity::secret(headers));
    if keys.is_some_and(|(own, sent)| hash(own) == hash(sent)) {
        return Shown::All;
    }
    match app.identify(headers).await {
        Ok(None) if app.admit_keyless(headers).is_ok() => Shown::All,
        Ok(Some(identity)) if identity.key.role != Role::Agent => {
            identity.key.tenant.clone().map_or(Shown::All, Shown::Tenant)
        }
        _ => Shown::Nobodys,
    }
}
