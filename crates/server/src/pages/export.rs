//! All that a search finds, as a download of any size.

use std::io;

use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use tollbar_core::{Decision, RecordKind, is_unprintable};
use tollbar_host::{Error, Query, Result, Tenant, time};

use super::form::Form;
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::audit::read;

const AT_ONCE: usize = 250;
const COLUMNS: usize = 14;
/// The mark tells a spreadsheet that it is UTF-8.
const HEADING: &str = "\u{feff}seq,time,event,agent_id,session_id,parent_session_id,scope,action,matched_rule,reason,approval_id,id,received,observed\n";

/// Where a download goes on.
enum Place {
    /// In the order of the chain, so that the file verifies.
    Whole {
        after: u64,
        /// The end of the chain when the download began.
        last: u64,
    },
    Search(Box<Query>),
}

impl Place {
    fn page(self, tenant: &Tenant) -> Result<(Vec<String>, Option<Self>)> {
        match self {
            Self::Whole { after, last } => {
                let lines = tenant.lines_after(after, AT_ONCE as u64)?;
                let next = lines
                    .last()
                    .filter(|(seq, _)| *seq < last)
                    .map(|(seq, _)| Self::Whole { after: *seq, last });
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

pub(super) async fn csv(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let query = form?.0.query()?;
    let of_changes = query.changes;
    let written = move |lines| rows(lines, of_changes);
    download(access, query, ("csv", "text/csv; charset=utf-8"), HEADING, written).await
}

pub(super) async fn jsonl(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let written = |lines: Vec<String>| {
        Ok(lines.into_iter().flat_map(|line| (line + "\n").into_bytes()).collect())
    };
    download(access, form?.0.query()?, ("jsonl", "application/x-ndjson"), "", written).await
}

/// A failure breaks the connection, so that a part does not pass for the whole.
async fn download(
    access: Access<REVIEW>,
    mut query: Query,
    (extension, kind): (&str, &str),
    heading: &'static str,
    written: impl Fn(Vec<String>) -> Result<Vec<u8>> + Copy + Send + 'static,
) -> Shown {
    let name =
        format!("attachment; filename=\"audit-{}.{extension}\"", access.served.tenant.name());
    query.limit = AT_ONCE;
    let start = move |tenant: &Tenant| {
        Ok(if query.is_unfiltered() {
            Place::Whole { after: 0, last: tenant.head()?.seq }
        } else {
            Place::Search(tenant.respelt(query)?.into())
        })
    };
    let start = access.scan(start).await?;
    let pages = stream::try_unfold((access, Some(start)), move |(access, place)| async move {
        let Some(place) = place else { return Ok(None) };
        let page = access.scan(move |tenant| {
            place.page(tenant).and_then(|(lines, next)| Ok((written(lines)?, next)))
        });
        let (bytes, next) = page.await.map_err(|failure| io::Error::other(failure.error))?;
        io::Result::Ok(Some((bytes, (access, next))))
    });
    let body = Body::from_stream(stream::iter([Ok(heading.into())]).chain(pages));
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &name)], body).into_response())
}

/// The whole chain has changes too, which a table has only if they were searched for.
fn rows(lines: Vec<String>, of_changes: bool) -> Result<Vec<u8>> {
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    let failed = |error: csv::Error| Error::Engine(error.to_string());
    for line in lines {
        let Ok((record, _, head)) = read(&line) else {
            let mut cells = [""; COLUMNS];
            let [_, _, event, ..] = &mut cells;
            *event = "damaged";
            table.write_record(cells).map_err(failed)?;
            continue;
        };
        if record.kind == RecordKind::Change && !of_changes {
            continue;
        }
        let reason =
            record.resolution.as_ref().map_or(record.reason.clone(), |answer| answer.reason());
        // In observe mode the event is what happened, and `observed` what would have.
        let happened = record.observed.and(record.decision).map(|it| it.keyword().into());
        let cells: [&str; COLUMNS] = [
            &head.seq.to_string(),
            &time::exact(record.at),
            &happened.unwrap_or_else(|| record.event()),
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
            record.observed.map_or("", Decision::keyword),
        ];
        table.write_record(cells.map(cell)).map_err(failed)?;
    }
    table.into_inner().map_err(|error| Error::Engine(error.to_string()))
}

/// The text as it is, except that a spreadsheet would run what starts like a formula.
fn cell(text: &str) -> String {
    let start = text.trim_start_matches(|c| c == ' ' || is_unprintable(c));
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    [if is_formula { "'" } else { "" }, text].concat()
}
