//! Pausing and resuming a tenant, or its agents and sessions.

use axum::Json;
use serde::{Deserialize, Serialize};
use tollbar_core::Pause;
use utoipa::ToSchema;

use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::input::Sent;

/// Exactly one of `agent_id`, `session_id` and `all`. Unknown fields are refused.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PauseOrder {
    agent_id: Option<String>,
    /// With the sessions below it.
    session_id: Option<String>,
    /// The whole tenant.
    all: Option<bool>,
    /// It is recorded, and a paused agent is told.
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Pauses {
    /// Oldest first. Each has `all`, `agent_id` or `session_id` with its `children`; `by`; `reason`;
    /// and `at`, in milliseconds since the Unix epoch.
    #[schema(value_type = Vec<Object>)]
    pauses: Vec<Pause>,
}

impl PauseOrder {
    /// It is recorded under the key's name, which the caller cannot choose.
    fn given_by(self, access: &Access<REVIEW>) -> Pause {
        let mut order = Pause::default();
        order.all = self.all.unwrap_or_default();
        [order.agent_id, order.session_id, order.reason] =
            [self.agent_id, self.session_id, self.reason].map(Option::unwrap_or_default);
        order.by = access.identity.as_ref().map(|it| it.key.name.clone()).unwrap_or_default();
        order
    }
}

/// Deny every call of an agent, a session or the tenant
#[utoipa::path(post, path = "/v1/pause", request_body = PauseOrder,
    responses((status = 200, description = "All that is now paused", body = Pauses)))]
pub(super) async fn pause(
    access: Access<REVIEW>,
    Sent(order): Sent<PauseOrder>,
) -> Answer<Json<Pauses>> {
    let order = order.given_by(&access);
    Ok(Json(Pauses { pauses: access.store(move |tenant| tenant.pause(order)).await? }))
}

/// Lift a pause
#[utoipa::path(post, path = "/v1/resume", request_body = PauseOrder,
    responses((status = 200, description = "All that is still paused", body = Pauses)))]
pub(super) async fn resume(
    access: Access<REVIEW>,
    Sent(order): Sent<PauseOrder>,
) -> Answer<Json<Pauses>> {
    let order = order.given_by(&access);
    Ok(Json(Pauses { pauses: access.store(move |tenant| tenant.resume(order)).await? }))
}

/// All that is paused
#[utoipa::path(get, path = "/v1/pauses", responses((status = 200, description = "The pauses", body = Pauses)))]
pub(super) async fn list_pauses(access: Access<REVIEW>) -> Answer<Json<Pauses>> {
    Ok(Json(Pauses { pauses: access.store(|tenant| tenant.pauses()).await? }))
}
