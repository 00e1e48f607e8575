//! Sessions within sessions.

use serde_json::Value;
use tollbar_core::{CallIds, Millis, Request, check_context, inherit_context, unrounded};

use crate::command::Failure;
use crate::guard::Guard;
use crate::tracker::sessions_in;

/// The ids and the context of the last of a JSON list of sessions.
pub(crate) fn open(json: &str, guard: &mut Guard, now: Millis) -> Result<Value, Failure> {
    let sessions: Value = serde_json::from_slice(json.as_bytes()).unwrap_or_default();
    let sessions = unrounded(sessions, json.as_bytes());
    let ids = innermost(sessions_in(&sessions)?);
    guard.ledger.open_session(&guard.policy, &ids.session_id, &ids.parent_session_id, now);
    let mut opened = serde_json::to_value(ids).unwrap_or_default();
    let mut context = None;
    for outer in sessions.as_array().into_iter().flatten().rev() {
        inherit_context(&mut context, outer.get("context").cloned().unwrap_or_default());
    }
    if let Some((fields, context)) = opened.as_object_mut().zip(context) {
        check_context(&context).map_err(|it| Failure::new("invalid_argument", it))?;
        fields.insert("context".into(), context);
    }
    Ok(opened)
}

/// The ids of the last of `sessions`, each of which was opened within the one before it.
fn innermost(sessions: impl IntoIterator<Item = CallIds>) -> CallIds {
    let mut open: Vec<CallIds> = Vec::new();
    for mut session in sessions {
        // Opened again, it must not become the child of itself or of its own child.
        let earlier = open.iter().find(|it| it.session_id == session.session_id);
        let around = open.last();
        let parent =
            earlier.map(|it| &it.parent_session_id).or(around.map(|it| &it.session_id)).cloned();
        if session.parent_session_id.is_empty() || session.parent_session_id == session.session_id {
            session.parent_session_id = parent.unwrap_or_default();
        }
        if session.agent_id.is_empty() {
            session.agent_id = around.map(|it| it.agent_id.clone()).unwrap_or_default();
        }
        open.push(session);
    }
    open.pop().unwrap_or_default()
}

/// Gives `request` the ids that it lacks of the session around it.
#[inline]
pub(crate) fn place<'a>(request: &mut Request<'a>, [agent, session, parent]: [&'a str; 3]) {
    if request.agent_id.is_empty() {
        request.agent_id = agent.into();
    }
    if request.session_id.is_empty() || request.session_id == session {
        request.session_id = session.into();
        if request.parent_session_id.is_empty() {
            request.parent_session_id = parent.into();
        }
    }
}
