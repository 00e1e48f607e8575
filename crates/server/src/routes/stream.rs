//! Records as they are written, by any host of the store.

use std::convert::Infallible;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tollbar_core::{Record, RecordKind};

use super::audit::Entry;
use crate::access::{Access, REVIEW};
use crate::failure::Answer;

const AT_ONCE: u64 = 256;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Serialize)]
struct Told<'a> {
    r#type: &'static str,
    tenant: &'a str,
    #[serde(flatten)]
    entry: Entry,
}

/// Follow checks and answers
///
/// Each event is an audit entry with a `type`, `check`, `resolved`, or `answered` for a yes that is not yet enough. `Last-Event-ID` resumes.
#[utoipa::path(get, path = "/api/stream",
    responses((status = 200, description = "Server-sent events", content_type = "text/event-stream", body = String)))]
pub(super) async fn stream(
    access: Access<REVIEW>,
    headers: HeaderMap,
) -> Answer<impl IntoResponse> {
    let seen = match headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok()) {
        Some(seq) => seq,
        None => access.store(|tenant| tenant.head()).await?.seq,
    };
    let events = stream::unfold((access, seen), async |(access, seen)| {
        let (events, seen) = next(&access, seen).await?;
        Some((stream::iter(events), (access, seen)))
    });
    let events = stream::iter([Event::default().comment("open")]).chain(events.flatten());
    let events = Sse::new(events.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default());
    // nginx would hold the events back until its buffer is full.
    Ok(([("x-accel-buffering", "no")], events))
}

/// `None` ends the stream.
async fn next(access: &Access<REVIEW>, seen: u64) -> Option<(Vec<Event>, u64)> {
    let look = async || {
        access
            .store(move |tenant| tenant.lines_after(seen, AT_ONCE))
            .await
            .map(|it| (!it.is_empty(), it))
    };
    let lines = access.wait_for(LONGEST_WAIT, |counts| counts.records, look).await.ok()?;
    let is_stopping = *access.app.stopping.borrow();
    if is_stopping || !access.app.still_counts(&access.identity.as_ref()?.key).await {
        return None;
    }
    let event = |(seq, line): &(u64, String)| {
        let entry = access.entry(line)?;
        let kind = match entry.kind? {
            RecordKind::Check => "check",
            RecordKind::Resolution if Record::from_line(line).ok()?.is_partial_approval() => {
                "answered"
            }
            RecordKind::Resolution => "resolved",
            _ => return None,
        };
        Event::default()
            .id(seq.to_string())
            .json_data(Told { r#type: kind, tenant: access.served.tenant.name(), entry })
            .ok()
    };
    Some((lines.iter().filter_map(event).collect(), lines.last().map_or(seen, |(seq, _)| *seq)))
}
