//! The trail by sequence number, for readers who must miss nothing.

use axum::http::{HeaderName, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use tollbar_host::{FeedPage, FeedStart};
use utoipa::IntoParams;

use super::approvals::Wait;
use super::audit::MAX_LIMIT;
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Place {
    /// The `seq` of the last record that the reader has. By default it starts with the oldest in the store.
    after: Option<u64>,
    /// In place of `after`: start this many records before the end.
    last: Option<u64>,
    /// 1,000 by default and at most. A page also ends once it has 4 MiB.
    limit: Option<usize>,
}

/// Every record, in the order of the chain
///
/// A reader who passes each page's `X-Next-Cursor` as `after` gets each record once, from any server of the store.
#[utoipa::path(get, path = "/v1/audit/feed",
    params(Place, ("wait" = Option<f64>, Query, description = "Hold the answer for up to this many seconds, at most 60, while there is no record.")),
    responses(
        (status = 200, description = "The records as they are stored, one a line", content_type = "application/x-ndjson", body = String,
            headers(("X-Next-Cursor" = u64, description = "The `after` of the next page"))),
        (status = 409, description = "The trail ends before `after`", body = Failure),
        (status = 410, description = "The record that follows `after` has been pruned", body = Failure),
    ))]
pub(super) async fn feed(
    access: Access<REVIEW>,
    Asked(place): Asked<Place>,
    Asked(wait): Asked<Wait>,
) -> Answer<impl IntoResponse> {
    let start = match (place.after, place.last) {
        (None, None) => FeedStart::Oldest,
        (Some(seq), None) => FeedStart::After(seq),
        (None, Some(count)) => FeedStart::Last(count),
        (Some(_), Some(_)) => return Err(Failure::bad("give `after` or `last`, not both")),
    };
    let (limit, wait) = (place.limit.filter(|it| *it > 0).unwrap_or(MAX_LIMIT), wait.duration()?);
    let read = |start| access.store(move |tenant| tenant.feed(start, limit));
    let mut page = read(start).await?;
    if page.lines.is_empty() && !wait.is_zero() {
        let start = FeedStart::After(page.next);
        let look = async || read(start).await.map(|page| (!page.lines.is_empty(), page));
        page = access.wait_for(wait, |counts| counts.records, look).await?;
        access.confirm_key().await?;
    }
    let FeedPage { lines, next, .. } = page;
    let headers = [
        (header::CONTENT_TYPE, String::from("application/x-ndjson")),
        (HeaderName::from_static("x-next-cursor"), next.to_string()),
    ];
    Ok((headers, lines.into_iter().map(|line| line + "\n").collect::<String>()))
}
