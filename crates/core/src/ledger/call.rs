//! What names a tool call, the same in every process.

use serde::{Deserialize, Serialize};
use tollbar_plan::Request;
use tollbar_rules::digest::sha256;

use crate::content::content_digest;

/// The key in `meta` of a framework's own name for a conversation.
pub const CONVERSATION: &str = "tollbar_conversation";

/// In a `call_id`, it parts the framework's id from the record id that tells its repeats apart.
const REPEAT: &str = "#rc_";

/// The ids that a call is checked under. A question keeps them, as it may be answered in another run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[expect(missing_docs, reason = "they are those of a request")]
pub struct CallIds {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub agent_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub session_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub parent_session_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub call_id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub approval_id: String,
}

impl CallIds {
    /// Those of `request`.
    pub fn of(request: &Request<'_>) -> Self {
        Self {
            agent_id: (*request.agent_id).into(),
            session_id: (*request.session_id).into(),
            parent_session_id: (*request.parent_session_id).into(),
            call_id: (*request.call_id).into(),
            approval_id: (*request.approval_id).into(),
        }
    }

    /// `request`, with each of these ids that is not empty in place of its own.
    pub fn laid_over<'a>(&'a self, mut request: Request<'a>) -> Request<'a> {
        let fields = [
            (&mut request.agent_id, &self.agent_id),
            (&mut request.session_id, &self.session_id),
            (&mut request.parent_session_id, &self.parent_session_id),
            (&mut request.call_id, &self.call_id),
            (&mut request.approval_id, &self.approval_id),
        ];
        for (field, id) in fields.into_iter().filter(|(_, id)| !id.is_empty()) {
            *field = id.into();
        }
        request
    }

    /// Whether both are of one agent, in one session.
    pub fn has_same_caller(&self, other: &Self) -> bool {
        self.agent_id == other.agent_id && self.session_id == other.session_id
    }
}

/// What a call is found by. A worker's session and folders are no part of it: they only bind its approval.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CallKeys {
    /// Its conversation, tool and id, which is all that some frameworks tell of a rejection.
    pub by_id: String,
    /// Those, and what it does.
    pub by_action: String,
}

impl CallKeys {
    /// Nothing if `request` has no `call_id`.
    pub fn of(request: &Request<'_>) -> Option<Self> {
        let Request { scope, action, command, path, domain, url, tool, args, call_id, .. } =
            request;
        let id = call_id.split(REPEAT).next().filter(|id| !id.is_empty())?;
        let conversation = request.meta.get(CONVERSATION).map_or("", String::as_str);
        let by_id = key(&[conversation, tool, id]);
        let args = args.as_ref().map(content_digest).unwrap_or_default();
        let by_action = key(&[&by_id, scope, action, command, path, domain, url, &args]);
        Some(Self { by_id, by_action })
    }
}

fn key(texts: &[&str]) -> String {
    let lengths: Vec<u8> = texts.iter().flat_map(|it| (it.len() as u32).to_le_bytes()).collect();
    let mut pieces = vec![&lengths[..]];
    pieces.extend(texts.iter().map(|text| text.as_bytes()));
    sha256(&pieces)
}
