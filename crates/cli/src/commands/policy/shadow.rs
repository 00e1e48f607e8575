//! `tollbar policy shadow`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use tollbar_core::Folders;
use tollbar_host::{Difference, DifferenceKind, Replacement, Shadow, ShadowCounts, Tenant};

use super::Target;
use crate::error::Result;
use crate::store::{AuthorFlag, StoreFlags};
use crate::text::{FAINT, counted, decision_name, printable};
use crate::{engine, output, time, trail};

#[derive(Subcommand)]
pub enum Command {
    /// Have the servers judge each new call by this policy too, in place of any other shadow policy
    Start {
        /// The candidate
        #[arg(value_name = "FILE")]
        candidate: PathBuf,
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Show the latest calls that it decides otherwise than the live policy
    List(List),
    /// Put it in force, as a new version
    Promote(Target),
    /// Drop it, with its differences
    Stop {
        #[command(flatten)]
        by: AuthorFlag,
        #[command(flatten)]
        store: StoreFlags,
    },
}

#[derive(Args)]
pub struct List {
    /// Only those that are looser, stricter or inconclusive [default: the first two]
    #[arg(long, value_parser = kind)]
    kind: Option<DifferenceKind>,
    /// How many of the latest to show, oldest first
    #[arg(long, short = 'n', default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print the counts and the differences as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    store: StoreFlags,
}

fn kind(name: &str) -> std::result::Result<DifferenceKind, &'static str> {
    let found = DifferenceKind::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    found.ok_or("write looser, stricter or inconclusive")
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Start { candidate, by, store } => {
            let (source, _) = engine::load_policy(&candidate, &Folders::default())?;
            let tenant = store.tenant()?.by(by.author());
            tenant.start_shadow(&source.text)?;
            Ok(output::print(&format!("Started the shadow policy of {}.\n", tenant.name()))?)
        }
        Command::List(options) => list(&options),
        Command::Promote(target) => {
            let tenant = target.store.tenant()?;
            target.put_in_force(&tenant, &Replacement::Shadow(shadow_of(&tenant)?.digest))
        }
        Command::Stop { by, store } => {
            let tenant = store.tenant()?.by(by.author());
            tenant.stop_shadow()?;
            Ok(output::print(&format!("Stopped the shadow policy of {}.\n", tenant.name()))?)
        }
    }
}

fn shadow_of(tenant: &Tenant) -> Result<Shadow> {
    Ok(tenant.shadow()?.ok_or_else(|| tenant.has_no_shadow())?)
}

fn list(options: &List) -> Result<()> {
    let tenant = options.store.tenant()?;
    let shadow = shadow_of(&tenant)?;
    let found = tenant.differences(options.kind, None, options.limit)?.into_iter().rev();
    // One at a time, since a record may take megabytes.
    let found = found.filter_map(|(difference, record)| {
        let line = tenant.take_lines(&mut vec![record]).map(|mut it| it.pop()).transpose()?;
        match line.map(|(_, line)| trail::read(&line)) {
            Ok(Ok(record)) => Some(Ok((difference, record))),
            Ok(Err(_)) => {
                output::warn(&format!("left out record {}, which is damaged", record.seq));
                None
            }
            Err(error) => Some(Err(error)),
        }
    });
    if options.json {
        output::print(r#"{"differences":["#)?;
        for (nth, pair) in found.enumerate() {
            let (now, record) = pair?;
            let listed = output::json_line(&json!({ "record": record, "shadow": now }))?;
            output::print(&[if nth == 0 { "" } else { "," }, listed.trim_end()].concat())?;
        }
        let shadow = output::json_line(&shadow)?;
        return Ok(output::print(&format!("],\"shadow\":{}}}\n", shadow.trim_end()))?);
    }
    for pair in found {
        let (Difference { decision, reason, .. }, record) = &pair?;
        output::print(&format!(
            "{} → {}  {}\n  {FAINT}{}  {}{FAINT:#}\n",
            record.real_decision().map(decision_name).unwrap_or_default(),
            decision_name(*decision),
            trail::action(record),
            printable(format!("{} {}", time::shown(record.at), record.agent_id).trim_end()),
            printable(reason),
        ))?;
    }
    let ShadowCounts { compared, looser, stricter, inconclusive, .. } = shadow.counts;
    output::print(&format!(
        "{} compared: {looser} looser, {stricter} stricter, {inconclusive} inconclusive.\n",
        counted(compared as usize, "decision")
    ))?;
    if shadow.behind > 0 {
        let records = counted(shadow.behind as usize, "record");
        output::note(&format!("A running `tollbar serve` has yet to compare {records}.\n"));
    }
    Ok(())
}
