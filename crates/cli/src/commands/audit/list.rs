//! `tollbar audit list`

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

use clap::Args;
use serde_json::Value;
use tollbar_core::Record;
use tollbar_host::Query;

use crate::error::{Error, Result};
use crate::output;
use crate::trail::{self, FilterFlags, TrailFlags};

/// A longer line of a file waits on the disk, until it is known whether it is among the last.
const MAX_HELD_BYTES: usize = 16 << 10;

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
    let mut query = options.filters.query();
    (query.changes, query.limit) = (options.changes, options.limit as usize);
    let mut damage = Ok(());
    let mut show = |place: &str, line: &str| -> Result<()> {
        match trail::read(line) {
            Ok(record) => return options.print(&record, line),
            Err(error) => damage = Err(error),
        }
        if options.json {
            output::warn(&format!("left out {place}, which is damaged"));
            return Ok(());
        }
        Ok(output::print(&format!("DAMAGED  {place} cannot be read\n"))?)
    };
    match options.trail.file() {
        Some(_) => options.list_file(&query, &mut show)?,
        None => options.list_store(query, &mut show)?,
    }
    damage
}

/// Takes a line, after the words for its place.
type Show<'a> = &'a mut dyn FnMut(&str, &str) -> Result<()>;

enum Held {
    Line(String),
    OnDisk { start: u64, bytes: u64 },
}

impl Options {
    fn print(&self, record: &Record, line: &str) -> Result<()> {
        if !self.json {
            return Ok(output::print(&trail::row(record))?);
        }
        let fields = serde_json::from_str::<Value>(line);
        Ok(output::print_json(&fields.map_err(|error| Error::Message(error.to_string()))?)?)
    }

    fn note_earlier_ones(&self, are_there: bool) {
        if are_there && !self.json {
            output::note("There are earlier ones; raise --limit, or set --until.\n");
        }
    }

    fn list_store(&self, mut query: Query, show: Show<'_>) -> Result<()> {
        let tenant = self.trail.store.tenant()?;
        query.newest_first = true;
        let (mut found, earlier) = tenant.find(&tenant.respelt(query)?)?;
        self.note_earlier_ones(earlier.is_some());
        found.reverse();
        while !found.is_empty() {
            for (record, line) in tenant.take_lines(&mut found)? {
                show(&format!("record {}", record.seq), &line)?;
            }
        }
        Ok(())
    }

    /// A damaged line is shown with any filters, since it may have passed them.
    fn list_file(&self, query: &Query, show: Show<'_>) -> Result<()> {
        let (mut latest, mut disk) = (VecDeque::new(), None::<File>);
        let (mut number, mut has_earlier) = (0_u64, false);
        self.trail.lines("Searching", |line| {
            number += 1;
            if trail::read(line).is_ok_and(|record| !query.matches(&record)) {
                return Ok(true);
            }
            let held = if line.len() > MAX_HELD_BYTES {
                let file = disk.take().map_or_else(tempfile::tempfile, Ok)?;
                let file = disk.insert(file);
                let start = file.stream_position()?;
                file.write_all(line.as_bytes())?;
                Held::OnDisk { start, bytes: line.len() as u64 }
            } else {
                Held::Line(line.into())
            };
            latest.push_back((number, held));
            has_earlier |= latest.len() > query.limit && latest.pop_front().is_some();
            Ok(true)
        })?;
        self.note_earlier_ones(has_earlier);
        for (number, held) in latest {
            let mut line = String::new();
            match (held, &mut disk) {
                (Held::Line(held), _) => line = held,
                (Held::OnDisk { start, bytes }, Some(file)) => {
                    file.seek(SeekFrom::Start(start))?;
                    file.take(bytes).read_to_string(&mut line)?;
                }
                (Held::OnDisk { .. }, None) => {}
            }
            show(&format!("record {number} of the file"), &line)?;
        }
        Ok(())
    }
}
