//! `tollbar audit list`

use std::collections::VecDeque;

use clap::Args;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::output;
use crate::trail::{self, FilterFlags, TrailFlags};

#[derive(Args)]
pub struct Options {
    /// How many of the latest to show, oldest first
    #[arg(long, short = 'n', default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    /// Show the changes of keys, tools, tenants and policies, in place of calls and answers
    #[arg(long, conflicts_with_all = ["agent_id", "session_id", "parent_session_id", "decision", "scope"])]
    changes: bool,
    /// Print a JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trail: TrailFlags,
    #[command(flatten)]
    filters: FilterFlags,
}

pub fn run(options: &Options) -> Result<()> {
    let limit = options.limit as usize;
    // One more shows whether there are others.
    let mut lines = latest(options, limit + 1)?;
    if lines.len() > limit {
        lines.pop_front();
        if !options.json {
            output::note("There are earlier ones; raise --limit, or set --until.\n");
        }
    }
    for line in lines {
        if options.json {
            output::print_json(
                &serde_json::from_str::<Value>(&line)
                    .map_err(|error| Error::Message(error.to_string()))?,
            )?;
        } else {
            output::print(&trail::row(&trail::read(&line)?))?;
        }
    }
    Ok(())
}

fn latest(options: &Options, count: usize) -> Result<VecDeque<String>> {
    let (mut query, mut lines) = (options.filters.query(), VecDeque::new());
    query.changes = options.changes;
    if options.trail.file().is_some() {
        options.trail.search(query, |_, line| {
            lines.push_back(line.into());
            lines.drain(..lines.len().saturating_sub(count));
        })?;
        return Ok(lines);
    }
    let tenant = options.trail.store.tenant()?;
    query.newest_first = true;
    loop {
        query.limit = count - lines.len();
        let page = tenant.records(&query)?;
        page.lines.into_iter().for_each(|line| lines.push_front(line));
        query.after = page.next;
        if query.after.is_none() || lines.len() == count {
            return Ok(lines);
        }
    }
}
