//! `tollbar audit report`

mod page;
mod sections;
mod tally;

use clap::Args;
use serde::Serialize;
use tollbar_core::{Millis, Record};

use super::verify::{self, CheckpointFlags, State};
use crate::error::{Error, Result};
use crate::status::Status;
use crate::trail::TrailFlags;
use crate::{output, time};
use tally::Tally;

#[derive(Args)]
pub struct Options {
    /// From this time on: 2026-03-01, 2026-03-01T09:00:00Z, or an age such as 30d [default: the start]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    since: Option<Millis>,
    /// Before this time [default: the end]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    until: Option<Millis>,
    /// Print a web page that needs no other file
    #[arg(long, conflicts_with = "json")]
    html: bool,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    signed: CheckpointFlags,
    #[command(flatten)]
    trail: TrailFlags,
}

#[derive(Serialize)]
struct Report {
    tenant: String,
    made_at: Millis,
    /// Whether the whole chain is, not only the period's part.
    valid: bool,
    chain: State,
    /// The last record that the checkpoint vouches for.
    signed_through: Option<u64>,
    #[serde(flatten)]
    tally: Tally,
}

pub fn run(options: &Options) -> Result<Status> {
    if options.since.zip(options.until).is_some_and(|(since, until)| since >= until) {
        return Err(Error::Message(
            "--until must be later than --since; a day means its start".into(),
        ));
    }
    let heads = options.signed.heads()?;
    let mut tally = Tally::new(options.since, options.until);
    options.trail.all_lines("Reading", |line| {
        match Record::from_line(line) {
            Ok(record) => tally.add(record),
            Err(_) => tally.unreadable += 1,
        }
        Ok(true)
    })?;
    if options.trail.file().is_none() {
        tally.add_versions(options.trail.store.tenant()?.policy_versions(None, u64::MAX)?);
    }
    // Afterwards, so that it covers every record that was counted.
    let finding = verify::of_trail(&options.trail, &heads)?;
    let report = Report {
        made_at: time::now(),
        valid: matches!(finding.state, State::Whole { .. }),
        signed_through: heads.get(&finding.tenant).map(|head| head.seq),
        tenant: finding.tenant,
        chain: finding.state,
        tally: tally.finish(),
    };
    if options.json {
        output::print_json(&report)?;
    } else {
        let (title, sections) =
            (format!("Audit report for {}", report.tenant), sections::of(&report));
        let render = if options.html { page::html } else { page::text };
        output::print(&render(&title, &sections))?;
    }
    Ok(if report.valid { Status::Success } else { Status::Failure })
}
