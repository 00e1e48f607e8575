//! What a worker needs to resume a run that another one has paused.

use axum::Json;
use axum::extract::Path;
use serde::Serialize;
use tollbar_core::CallIds;
use utoipa::ToSchema;

use crate::access::{ACT, Access};
use crate::failure::Answer;

#[derive(Serialize, ToSchema)]
pub(super) struct Questions {
    /// The `agent_id`, `session_id`, `parent_session_id`, `call_id` and `approval_id` of each session's last one.
    #[schema(value_type = Vec<Object>)]
    questions: Vec<CallIds>,
}

/// The questions that a tool call has asked
///
/// A connected guard derives the key from the call. An agent's key is shown only its own.
#[utoipa::path(get, path = "/v1/calls/{key}", params(("key" = String, Path)),
    responses((status = 200, description = "The questions, if any", body = Questions)))]
pub(super) async fn questions(
    access: Access<ACT>,
    Path(key): Path<String>,
) -> Answer<Json<Questions>> {
    let mut questions = match key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => access.store(move |tenant| tenant.questions(&key)).await?,
        false => Vec::new(),
    };
    questions.retain(|ids| access.sees(&ids.agent_id));
    Ok(Json(Questions { questions }))
}
