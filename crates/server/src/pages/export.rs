//! All that a search finds, as a download of any size.

use std::io;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tollbar_core::{RecordKind, printable};
use tollbar_host::{Error, Query, Result, Tenant, time};

use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::input::Asked;
use crate::routes::audit::{Filters, read};

const AT_ONCE: usize = 250;
/// The mark tells a spreadsheet that it is UTF-8.
const HEADING: &str = "\u{feff}seq,time,event,agent_id,session_id,parent_session_id,scope,action,matched_rule,reason,approval_id,id,received\n";

/// Where a download goes on.
enum Place {
    /// In the order of the chain, so that the file verifies.
    Whole {
        after: u64,
    },
    Search(Box<Query>),
}

impl Place {
    fn page(self, tenant: &Tenant) -> Result<(Vec<String>, Option<Self>)> {
        match self {
            Self::Whole { after } => {
                let lines = tenant.lines_after(after, AT_ONCE as u64)?;
                let next = lines
                    .last()
                    .filter(|_| lines.len() == AT_ONCE)
                    .map(|(seq, _)| Self::Whole { after: *seq });
                Ok((lines.into_iter().map(|(_, line)| line).collect(), next))
            }
            Self::Search(mut query) => {
                let page = tenant.records(&query)?;
                (query.after, query.offset) = (page.next, 0);
                Ok((page.lines, page.next.map(|_| Self::Search(query))))
            }
        }
    }
}

pub(super) async fn csv(Visit(access): Visit<REVIEW>, Asked(filters): Asked<Filters>) -> Shown {
    let query = filters.into_query()?;
    let of_changes = query.changes;
    let written = move |lines| rows(lines, of_changes);
    Ok(download(access, query, ("csv", "text/csv; charset=utf-8"), HEADING, written))
}

pub(super) async fn jsonl(Visit(access): Visit<REVIEW>, Asked(filters): Asked<Filters>) -> Shown {
    let written = |lines: Vec<String>| {
        Ok(lines.into_iter().flat_map(|line| (line + "\n").into_bytes()).collect())
    };
    Ok(download(access, filters.into_query()?, ("jsonl", "application/x-ndjson"), "", written))
}

/// A failure breaks the connection, so that a part does not pass for the whole.
fn download(
    access: Access<REVIEW>,
    mut query: Query,
    (extension, kind): (&str, &str),
    heading: &'static str,
    written: impl Fn(Vec<String>) -> Result<Vec<u8>> + Copy + Send + 'static,
) -> Response {
    let name =
        format!("attachment; filename=\"audit-{}.{extension}\"", access.served.tenant.name());
    query.limit = AT_ONCE;
    let start =
        if query.is_unfiltered() { Place::Whole { after: 0 } } else { Place::Search(query.into()) };
    let pages = stream::try_unfold((access, Some(start)), move |(access, place)| async move {
        let Some(place) = place else { return Ok(None) };
        let page = access.scan(move |tenant| {
            place.page(tenant).and_then(|(lines, next)| Ok((written(lines)?, next)))
        });
        let (bytes, next) = page.await.map_err(|failure| io::Error::other(failure.error))?;
        io::Result::Ok(Some((bytes, (access, next))))
    });
    let body = Body::from_stream(stream::iter([Ok(heading.into())]).chain(pages));
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &name)], body).into_response()
}

/// The whole chain has changes too, which a table has only if they were searched for.
fn rows(lines: Vec<String>, of_changes: bool) -> Result<Vec<u8>> {
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    for line in lines {
        let (record, _, head) = read(&line)?;
        if record.kind == RecordKind::Change && !of_changes {
            continue;
        }
        let reason =
            record.resolution.as_ref().map_or(record.reason.clone(), |answer| answer.reason());
        let cells: [&str; 13] = [
            &head.seq.to_string(),
            &time::exact(record.at),
            &record.event(),
            &record.agent_id,
            &record.session_id,
            &record.parent_session_id,
            record.scope(),
            &record.action(),
            &record.matched_rule,
            &reason,
            &record.approval_id,
            &record.id,
            &record.received_at.map(time::exact).unwrap_or_default(),
        ];
        table.write_record(cells.map(cell)).map_err(|error| Error::Engine(error.to_string()))?;
    }
    table.into_inner().map_err(|error| Error::Engine(error.to_string()))
}

/// A spreadsheet would run what starts like a formula.
fn cell(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { ["'", &text].concat() } else { text }
}
