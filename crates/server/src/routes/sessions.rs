//! Sessions, with their parents and children.

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use tollbar_core::Millis;
use tollbar_host::{Query, Session, Tenant, time};
use utoipa::{IntoParams, ToSchema};

use super::audit::{Entry, MAX_LIMIT};
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;
use crate::time_text::Time;

const DAY: Millis = 86_400_000;
const MAX_ENTRIES: usize = 5000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Window {
    /// From this time on. For a list, a day ago by default.
    since: Option<Time>,
    /// Before this time.
    until: Option<Time>,
    /// For a list only.
    agent_id: Option<String>,
    /// For a list only.
    parent_session_id: Option<String>,
    /// Of sessions: 100 by default, at most 1,000. Of one session's entries: 1,000, at most 5,000.
    limit: Option<usize>,
}

impl Window {
    fn query(&self, usual_limit: usize, max_limit: usize) -> Query {
        let mut query = Query::default();
        [query.since, query.until] = [self.since, self.until].map(|time| time.map(|it| it.0));
        query.limit = self.limit.filter(|limit| *limit > 0).unwrap_or(usual_limit).min(max_limit);
        query
    }

    fn for_list(self) -> Query {
        let mut query = self.query(100, MAX_LIMIT);
        query.since.get_or_insert(query.until.unwrap_or_else(time::now).saturating_sub(DAY));
        [query.agent_id, query.parent_session_id] =
            [self.agent_id, self.parent_session_id].map(Option::unwrap_or_default);
        query
    }
}

/// Also tells whether there are more.
fn some_sessions(tenant: &Tenant, query: &Query) -> tollbar_host::Result<(Vec<Session>, bool)> {
    let mut wider = query.clone();
    wider.limit += 1;
    let mut sessions = tenant.sessions(&wider)?;
    let has_more = sessions.len() > query.limit;
    sessions.truncate(query.limit);
    Ok((sessions, has_more))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Summary {
    session_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_session_id: Option<String>,
    agents: Vec<Agent>,
    transports: Vec<String>,
    first_seen: Time,
    last_seen: Time,
    counts: Tally,
}

#[derive(Serialize, ToSchema)]
struct Agent {
    agent_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    subagent: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Tally {
    total: u64,
    allow: u64,
    deny: u64,
    require_approval: u64,
}

impl From<Session> for Summary {
    fn from(session: Session) -> Self {
        let (given, counts) =
            (|text: String| Some(text).filter(|it| !it.is_empty()), session.counts);
        Self {
            session_id: session.id,
            parent_session_id: given(session.parent),
            agents: session
                .agents
                .into_iter()
                .map(|(agent_id, it)| Agent { agent_id, subagent: given(it) })
                .collect(),
            transports: session.transports.into_iter().collect(),
            first_seen: Time(session.first_seen),
            last_seen: Time(session.last_seen),
            counts: Tally {
                total: counts.checks(),
                allow: counts.allowed,
                deny: counts.denied,
                require_approval: counts.asked,
            },
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Sessions {
    since: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Time>,
    sessions: Vec<Summary>,
    truncated: bool,
}

/// Sessions, the last active first
#[utoipa::path(get, path = "/v1/sessions", params(Window), responses((status = 200, description = "The sessions", body = Sessions)))]
pub(super) async fn list_sessions(
    access: Access<REVIEW>,
    Asked(window): Asked<Window>,
) -> Answer<Json<Sessions>> {
    let query = window.for_list();
    let [since, until] = [query.since, query.until].map(|time| time.map(Time));
    let (sessions, truncated) = access.scan(move |tenant| some_sessions(tenant, &query)).await?;
    Ok(Json(Sessions {
        since,
        until,
        sessions: sessions.into_iter().map(Summary::from).collect(),
        truncated,
    }))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Detail {
    session: Summary,
    children: Vec<Summary>,
    children_truncated: bool,
    entries: Vec<Entry>,
    truncated: bool,
}

/// One session, with its children and its records
#[utoipa::path(get, path = "/v1/sessions/{id}", params(("id" = String, Path), Window),
    responses((status = 200, description = "The session", body = Detail)))]
pub(super) async fn session(
    access: Access<REVIEW>,
    Path(pieces): Path<Vec<String>>,
    Asked(window): Asked<Window>,
) -> Answer<Response> {
    let (mut own, mut below) =
        (window.query(MAX_LIMIT, MAX_ENTRIES), window.query(MAX_LIMIT, MAX_LIMIT));
    (own.session_id, below.parent_session_id, below.limit) =
        (pieces.join("/"), pieces.join("/"), MAX_LIMIT);
    let read = move |tenant: &Tenant| {
        Ok((tenant.sessions(&own)?.pop(), some_sessions(tenant, &below)?, tenant.find(&own)?))
    };
    let (session, (children, children_truncated), (found, next)) = access.scan(read).await?;
    let detail = Detail {
        session: session.ok_or_else(|| Failure::not_found("session"))?.into(),
        children: children.into_iter().map(Summary::from).collect(),
        children_truncated,
        entries: Vec::new(),
        truncated: next.is_some(),
    };
    // The entries go between the brackets of that empty list. Within a string, quotes are escaped.
    let json = serde_json::to_string(&detail).unwrap_or_default();
    let (before, after) = json.rsplit_once(r#""entries":["#).unwrap_or_default();
    let before = format!(r#"{before}"entries":["#);
    Ok(access.listing([&before, after], found, Tenant::take_lines, |it, read| {
        Some(it.found_entry(read))
    }))
}
