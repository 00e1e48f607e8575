//! `tollbar replay`

use clap::Args;
use serde_json::json;
use tollbar_core::{Change, Record, Replay};

use crate::engine::EngineFlags;
use crate::error::Result;
use crate::output;
use crate::status::Status;
use crate::text::{FAINT, counted, decision_name, printable};
use crate::time;
use crate::trail::{self, FilterFlags, TrailFlags};

#[derive(Args)]
pub struct Options {
    /// Print a JSON object a line, for each change
    #[arg(long)]
    json: bool,
    /// Also take a trail that is not whole, such as the export of a search
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    trail: TrailFlags,
    #[command(flatten)]
    filters: FilterFlags,
}

pub fn run(options: &Options) -> Result<Status> {
    let (engine, query) = (options.engine.load()?, options.filters.query());
    let (mut replay, mut decisions, mut changes) = (Replay::new(&engine.policy), 0, 0);
    let mut take = |record: &Record| {
        // Those that are filtered out still spend and count.
        let change = replay.take(record).filter(|_| query.matches(record));
        decisions += usize::from(record.decision.is_some() && query.matches(record));
        changes += usize::from(change.is_some());
        match change {
            Some(Change { was, now, masked, runs_task, .. }) if options.json => {
                output::print_json(&json!({
                    "record": record, "was": was, "now": now, "masked": masked, "runs_task": runs_task,
                }))?;
            }
            Some(change) => output::print(&describe(record, &change))?,
            None => {}
        }
        Ok(())
    };
    match options.no_verify {
        true => {
            options.trail.lines("Replaying", |line| take(&trail::read(line)?).map(|()| true))?
        }
        false => options.trail.verified("Replaying", take)?,
    }
    if !options.json {
        output::print(&format!("{changes} of {} would change.\n", counted(decisions, "decision")))?;
    }
    Ok(Status::Success)
}

fn describe(record: &Record, Change { was, now, masked, runs_task, .. }: &Change) -> String {
    let doubt = if *masked { " (judged with its secrets masked)" } else { "" };
    let bodies = if *runs_task { " (judged without the bodies of its tasks)" } else { "" };
    format!(
        "{} → {}  {}\n  {FAINT}{}  {}{doubt}{bodies}{FAINT:#}\n",
        decision_name(*was),
        decision_name(now.decision),
        trail::action(record),
        printable(format!("{} {}", time::shown(record.at), record.agent_id).trim_end()),
        printable(&now.reason),
    )
}
