//! `tollbar audit`

mod checkpoint;
mod list;
mod prune;
mod report;
mod stats;
mod summary;
mod tail;
mod verify;

use std::io::{self, BufWriter, Write};

use clap::Subcommand;

use crate::error::Result;
use crate::output;
use crate::status::Status;
use crate::trail::TrailFlags;

#[derive(Subcommand)]
pub enum Command {
    /// Show the latest records that pass the filters
    List(list::Options),
    /// Show the last records in the order in which they arrived, and follow new ones
    Tail(tail::Options),
    /// Show how many calls were allowed, asked about and denied, and the commonest prompts
    Stats(stats::Options),
    /// Print the whole trail as JSONL, which `verify --file` can check
    Export(TrailFlags),
    /// Check that no record was changed, removed or reordered; exits 1 if one was
    Verify(verify::Options),
    /// Print one page for an auditor: policies, decisions, answers and changes; exits 1 if the chain is broken
    Report(report::Options),
    /// Make a key pair for checkpoints
    Keygen(checkpoint::Keygen),
    /// Print a signed statement of where each trail ends
    Checkpoint(checkpoint::Options),
    /// Remove old records; the rest still verifies
    Prune(prune::Options),
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::List(options) => list::run(&options)?,
        Command::Tail(options) => tail::run(&options)?,
        Command::Stats(options) => stats::run(&options)?,
        Command::Export(trail) => export(&trail)?,
        Command::Verify(options) => return verify::run(&options),
        Command::Report(options) => return report::run(&options),
        Command::Keygen(options) => checkpoint::keygen(&options)?,
        Command::Checkpoint(options) => checkpoint::run(&options)?,
        Command::Prune(options) => prune::run(&options)?,
    }
    Ok(Status::Success)
}

/// Byte for byte, since the hashes are of the bytes.
fn export(trail: &TrailFlags) -> Result<()> {
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    trail.all_lines("Exporting", |line| {
        written = writeln!(out, "{line}");
        Ok(written.is_ok())
    })?;
    Ok(output::unless_closed(written.and_then(|()| out.flush()))?)
}
