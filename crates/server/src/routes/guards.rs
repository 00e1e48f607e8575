//! What a guard needs to decide in its own process.

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tollbar_core::{AllowedBy, Pause, Record, RecordKind, SettleError, sha256};
use tollbar_host::Error;
use utoipa::ToSchema;

use crate::access::{ACT, Access};
use crate::failure::{Answer, Failure};
use crate::input::{self, Sent};
use crate::reporter::Reporter;

const MAX_BATCH_BYTES: usize = 16 << 20;

#[derive(Serialize, ToSchema)]
pub(super) struct Offered {
    /// YAML or JSON, without the URLs of its notices.
    policy: String,
    /// That of the whole text. It is the ETag while nothing is paused.
    digest: String,
    /// The agent that the key is tied to.
    agent_id: Option<String>,
    /// The others that it may act as. An id that ends in `*` is each that starts so.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    may_act_as: Vec<String>,
    /// The pauses that may concern the key, as `/v1/pauses` has them but for `by` and `reason`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<Object>)]
    pauses: Vec<Pause>,
    /// The ETag, without its quotes, if it is not `digest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    etag: Option<String>,
}

/// The tenant's policy and pauses
#[utoipa::path(get, path = "/v1/policy", responses(
    (status = 200, description = "The policy", body = Offered),
    (status = 304, description = "It is the one of `If-None-Match`"),
))]
pub(super) async fn policy(access: Access<ACT>, headers: HeaderMap) -> Answer<Response> {
    let digest = access.served.digest();
    let pauses = access.store(|tenant| tenant.pauses()).await?.into_iter();
    let pauses = pauses.filter(|it| it.agent_id.is_empty() || access.sees(&it.agent_id));
    let pauses: Vec<_> = pauses.map(|pause| pause.by("", "")).collect();
    let etag = (!pauses.is_empty())
        .then(|| sha256(&[digest.as_bytes(), json!(pauses).to_string().as_bytes()]));
    let current = etag.as_deref().unwrap_or(digest);
    let tag = [(header::ETAG, format!("\"{current}\""))];
    if headers
        .get(header::IF_NONE_MATCH)
        .and_then(|known| known.to_str().ok())
        .is_some_and(|known| known.contains(current))
    {
        return Ok((StatusCode::NOT_MODIFIED, tag).into_response());
    }
    let policy = access.served.policy.text_without_notice_urls();
    let (agent_id, others) = access.agents().map(|it| (it.own, it.others)).unzip();
    let may_act_as = others.unwrap_or_default();
    let offered = Offered { policy, digest: digest.into(), agent_id, may_act_as, pauses, etag };
    Ok((tag, Json(offered)).into_response())
}

#[derive(Serialize, ToSchema)]
pub(super) struct Taken {
    /// How many were new.
    added: usize,
    /// With the status 401: why the key counts for nothing else.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Add a guard's own decisions to the audit trail
///
/// Each id is taken once, so a batch is safe to send again. If one record is bad, none is taken.
#[utoipa::path(post, path = "/v1/records",
    request_body(content = String, content_type = "application/x-ndjson", description = "Up to 1,000 records, one a line, in up to 16 MiB"),
    responses(
        (status = 200, description = "They are durable", body = Taken),
        (status = 401, description = "The key does not count. With `added`, it did until less than ten minutes ago, and the records are durable all the same"),
    ))]
pub(super) async fn records(
    Reporter { access, refusal }: Reporter,
    body: Body,
) -> Answer<Response> {
    let bytes = input::bytes(body, MAX_BATCH_BYTES).await?;
    let (caller, settings) = (access.clone(), access.served.policy.settings().clone());
    let read = move |_: &_| {
        let lines = input::without_bom(&bytes).split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
        let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        Ok(lines.map(|(number, line)| reported(&caller, number, line)).collect::<Answer<Vec<_>>>())
    };
    let mut records = access.store(read).await??;
    records.iter_mut().for_each(|record| record.key_revoked = refusal.is_some());
    let added = access.store(move |tenant| tenant.report(settings, records)).await?;
    let taken = |error| Json(Taken { added, error });
    Ok(match refusal {
        None => taken(None).into_response(),
        // So that the guard also stops deciding alone.
        Some(Failure { status, error, .. }) => {
            (status, [(header::WWW_AUTHENTICATE, "Bearer")], taken(Some(error))).into_response()
        }
    })
}

/// A guard speaks for its key's agents, and never for a person.
fn reported(access: &Access<ACT>, number: usize, line: &[u8]) -> Answer<Record> {
    let record: Record = serde_json::from_slice(line)
        .map_err(|error| Failure::bad(format!("line {number} is not a record: {error}")))?;
    let is_by_person = record.resolution.is_some()
        || record.allowed_by == Some(AllowedBy::Person)
        || !record.approval_id.is_empty();
    if record.kind != RecordKind::Check || record.decision.is_none() || is_by_person {
        return Err(Failure::bad(format!("line {number} is not a check that rules decided")));
    }
    access.agent(record.request.get("agent_id").and_then(Value::as_str).unwrap_or_default())?;
    let mut record = record;
    record.agent_id = access.agent(&record.agent_id)?;
    Ok(record)
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Settlement {
    /// What the check gave.
    id: String,
    /// In dollars.
    cost: f64,
    /// The call had no effect, so its quotas get back what it took.
    #[serde(default)]
    failed: bool,
}

/// Correct an estimate to the real cost
#[utoipa::path(post, path = "/v1/settle", request_body = Settlement, responses((status = 200, description = "It is booked", body = Object)))]
pub(super) async fn settle(
    access: Access<ACT>,
    Sent(Settlement { id, cost, failed }): Sent<Settlement>,
) -> Answer<Json<Value>> {
    let caller = access.clone();
    let settle = move |tenant: &tollbar_host::Tenant| match tenant.record(&id)? {
        Some(record) if caller.sees(&record.agent_id) => match failed {
            true => tenant.settle_failed(&id, cost),
            false => tenant.settle(&id, cost),
        },
        _ => Err(Error::Settle(SettleError::UnknownId)),
    };
    access.store(settle).await.map(|()| Json(json!({})))
}
