//! Reading the audit trail, in Vanzik's form.

use axum::Json;
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use tollbar_core::{Cause, Decision, Head, Outcome, Record, RecordKind};
use tollbar_host::{Error, Found, Query, Tenant};
use utoipa::{IntoParams, ToSchema};

use super::check::Decided;
use crate::access::{Access, READ, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;
use crate::listing::BRACKETS;
use crate::time_text::Time;

pub(crate) const MAX_LIMIT: usize = 1000;

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Filters {
    agent_id: Option<String>,
    session_id: Option<String>,
    parent_session_id: Option<String>,
    /// `ALLOW`, `DENY` or `REQUIRE_APPROVAL`. `DENY` also finds what a reviewer rejected.
    decision: Option<String>,
    /// Find the changes of keys, tools, tenants and policies, which no other search does.
    changes: Option<bool>,
    scope: Option<String>,
    transport: Option<String>,
    /// From this time on.
    since: Option<Time>,
    /// Before this time.
    until: Option<Time>,
    /// `asc`, the default, or `desc`.
    order: Option<String>,
    offset: Option<u64>,
    /// 100 by default, and at most 1,000, unless the policy's `proxy.audit` says otherwise.
    limit: Option<usize>,
    /// The `X-Next-Cursor` header of the page before. Unlike `offset`, it costs nothing.
    cursor: Option<String>,
}

impl Filters {
    pub(crate) fn into_query(self) -> Answer<Query> {
        let mut query = Query::default();
        [query.agent_id, query.session_id, query.parent_session_id, query.scope, query.transport] =
            [self.agent_id, self.session_id, self.parent_session_id, self.scope, self.transport]
                .map(Option::unwrap_or_default);
        let decision = self.decision.map(|it| it.trim().parse()).transpose();
        query.decision =
            decision.map_err(|advice| Failure::bad(format!("for `decision`, {advice}")))?;
        query.changes = self.changes.unwrap_or_default();
        if query.changes && query.decision.is_some() {
            return Err(Failure::bad("a change has no `decision`; search for one or the other"));
        }
        [query.since, query.until] = [self.since, self.until].map(|time| time.map(|it| it.0));
        query.newest_first = match self.order.as_deref() {
            None | Some("asc") => false,
            Some("desc") => true,
            Some(_) => return Err(Failure::bad("`order` is `asc` or `desc`")),
        };
        query.offset = self.offset.unwrap_or_default();
        query.limit = self.limit.filter(|limit| *limit > 0).unwrap_or(query.limit).min(MAX_LIMIT);
        query.after = self.cursor.map(|it| it.parse()).transpose()?;
        Ok(query)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Store(format!("a record is damaged: {cause}"))
}

fn record(line: &str) -> Result<Record, Error> {
    Record::from_line(line).map_err(damaged)
}

/// A record, with the heads before and after it.
pub(crate) fn read(line: &str) -> Result<(Record, Head, Head), Error> {
    let Link { seq, prev_hash, hash } = serde_json::from_str(line).map_err(damaged)?;
    let before = Head { seq: seq.saturating_sub(1), hash: prev_hash };
    Ok((record(line)?, before, Head { seq, hash }))
}

#[derive(Deserialize)]
struct Link {
    seq: u64,
    prev_hash: String,
    hash: String,
}

/// One record. Its hashes are those of its stored line, which `tollbar audit export` gives.
#[derive(Default, Serialize, ToSchema)]
pub(super) struct Entry {
    id: String,
    /// `check`, `resolution`, `settlement`, `execution`, `pause`, `resume`, `prune` or `change`. It is
    /// `damaged` if the record cannot be read, and then only `seq`, `timestamp` and `tenant_id` say anything.
    #[schema(value_type = String)]
    #[serde(serialize_with = "kind_or_damaged")]
    pub(super) kind: Option<RecordKind>,
    timestamp: Time,
    tenant_id: String,
    session_id: String,
    agent_id: String,
    /// With its secrets masked.
    request: Value,
    /// Of a check or a resolution.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Decided>,
    /// How long a server took to decide a check, rounded up. It is 0 for other records.
    duration_ms: u64,
    /// The same in microseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_us: Option<u64>,
    transport: String,
    /// Who paused, resumed or made a change.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<String>,
    /// Why they paused or resumed, or what they changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The kind of a change, such as `key:created`.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    /// The details of a change.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    change: Option<Value>,
    /// A guard decided and uploaded it.
    reported: bool,
    /// When the store got it. A reported record's `timestamp` is only its guard's word. One that an earlier release took has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    received_at: Option<Time>,
    /// It was uploaded with a key that had just been revoked, or had expired.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    key_revoked: bool,
    seq: u64,
    prev_hash: String,
    hash: String,
}

fn kind_or_damaged<S: Serializer>(kind: &Option<RecordKind>, to: S) -> Result<S::Ok, S::Error> {
    match kind {
        Some(kind) => kind.serialize(to),
        None => to.serialize_str("damaged"),
    }
}

impl<const WHO: u8> Access<WHO> {
    pub(super) fn found_entry(&self, (found, line): (Found, String)) -> Entry {
        self.entry(&line).unwrap_or_else(|| Entry {
            timestamp: Time(found.at),
            tenant_id: self.served.tenant.name().into(),
            request: json!({}),
            seq: found.seq,
            ..Entry::default()
        })
    }

    /// `None` if the line is damaged.
    pub(super) fn entry(&self, line: &str) -> Option<Entry> {
        let (record, before, after) = read(line).ok()?;
        let transport = record.transport().into();
        let is_change = record.kind == RecordKind::Change;
        let (event, change) =
            is_change.then(|| (record.matched_rule.clone(), record.change.clone())).unzip();
        let is_order = is_change || matches!(record.kind, RecordKind::Pause | RecordKind::Resume);
        let (by, reason) = is_order.then(|| (record.by.clone(), record.reason.clone())).unzip();
        let answer = record.resolution.as_ref().filter(|_| record.kind == RecordKind::Resolution);
        let answered = answer.map(|it| if it.approved { Decision::Allow } else { Decision::Deny });
        let is_partial = record.is_partial_approval();
        let answered = if is_partial { Some(Decision::RequireApproval) } else { answered };
        let outcome = record.decision.or(answered).map(|decision| {
            let reason = match answer {
                Some(answer) if is_partial => format!("{}. {}", answer.reason(), record.reason),
                Some(answer) => answer.reason(),
                None => record.reason,
            };
            let mut outcome = Outcome::new(decision, record.matched_rule, reason);
            if is_partial {
                outcome.cause = Cause::Pending;
            } else if let Some(answer) = answer {
                outcome.cause = if answer.approved { Cause::Approved } else { Cause::Rejected };
            }
            outcome.observed = record.observed;
            outcome.approval_id = Some(record.approval_id).filter(|id| !id.is_empty());
            outcome
        });
        Some(Entry {
            id: record.id,
            kind: Some(record.kind),
            timestamp: Time(record.at),
            tenant_id: record.tenant,
            session_id: record.session_id,
            agent_id: record.agent_id,
            request: if record.request.is_null() { json!({}) } else { record.request },
            result: outcome.map(|outcome| self.decided(outcome)),
            duration_ms: record.duration_us.map_or(0, |micros| micros.div_ceil(1000).max(1)),
            duration_us: record.duration_us,
            transport,
            by,
            reason,
            event,
            change,
            reported: record.reported,
            received_at: record.received_at.or((!record.reported).then_some(record.at)).map(Time),
            key_revoked: record.key_revoked,
            seq: after.seq,
            prev_hash: before.hash,
            hash: after.hash,
        })
    }
}

/// Search the audit trail
///
/// An agent's key finds only that agent's records, or by `agent_id` those of one that it may act as.
#[utoipa::path(get, path = "/v1/audit", params(Filters), responses((status = 200, description = "One page", body = [Entry])))]
pub(super) async fn list(access: Access<READ>, Asked(filters): Asked<Filters>) -> Answer<Response> {
    let limits = access.served.policy.settings().server;
    let asked = filters.limit.filter(|limit| *limit > 0).map(|limit| limit as u64);
    let mut query = filters.into_query()?;
    let limit = asked.or(limits.default_page).unwrap_or(query.limit as u64);
    query.limit = limit.min(limits.max_page.unwrap_or(MAX_LIMIT as u64)) as usize;
    query.agent_id = access.agent(&query.agent_id)?;
    let (found, next) = access.scan(move |tenant| tenant.find(&query)).await?;
    let entries =
        access.listing(BRACKETS, found, Tenant::take_lines, |it, read| Some(it.found_entry(read)));
    Ok((AppendHeaders(next.map(|next| ("x-next-cursor", next.to_string()))), entries)
        .into_response())
}

#[derive(Serialize, ToSchema)]
pub(super) struct End {
    /// The tenant.
    segment_id: String,
    seq: u64,
    hash: String,
    at: Time,
}

/// The end of the chain
#[utoipa::path(get, path = "/v1/audit/head", responses((status = 200, description = "Its last record", body = End)))]
pub(super) async fn head(access: Access<REVIEW>) -> Answer<Json<End>> {
    let last =
        access.store(|tenant| tenant.lines_after(tenant.head()?.seq.saturating_sub(1), 1)).await?;
    let (record, _, Head { seq, hash }) =
        read(&last.first().ok_or_else(|| Failure::not_found("record"))?.1)?;
    Ok(Json(End { segment_id: record.tenant, seq, hash, at: Time(record.at) }))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Stats {
    total: u64,
    allowed: u64,
    denied: u64,
    approvals: u64,
}

/// How many checks the tenant has ever had
#[utoipa::path(get, path = "/api/stats", responses((status = 200, description = "The counts", body = Stats)))]
pub(super) async fn stats(access: Access<REVIEW>) -> Answer<Json<Stats>> {
    let host = access.app.host.clone();
    let counts = access
        .store(move |tenant| Ok(host.counts()?.remove(tenant.name()).unwrap_or_default()))
        .await?;
    Ok(Json(Stats {
        total: counts.checks(),
        allowed: counts.allowed,
        denied: counts.denied,
        approvals: counts.asked,
    }))
}
