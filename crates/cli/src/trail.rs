//! An audit trail, in a store or a JSONL file.

use std::borrow::Cow;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::de::IgnoredAny;
use tollbar_core::{Decision, Head, Millis, Record, RecordKind, Verifier};
use tollbar_host::Query;

use crate::error::{Error, Result};
use crate::store::StoreFlags;
use crate::text::{FAINT, decision_name, decision_style, printable};
use crate::{lines, output, progress, time};

/// No record is longer.
pub const MAX_LINE_MEBIBYTES: u64 = 64;
/// Of each text in a row.
const MAX_SHOWN_BYTES: usize = 16 << 10;
/// A record that arrived later than this after its own time is shown with both.
const USUAL_DELAY: Millis = 60_000;

#[derive(Args)]
pub struct TrailFlags {
    #[command(flatten)]
    pub store: StoreFlags,
    /// A JSONL audit file, in place of a store
    #[arg(long, value_name = "FILE", conflicts_with = "tenant")]
    file: Option<PathBuf>,
}

impl TrailFlags {
    pub fn file(&self) -> Option<&Path> {
        let store = self.store.location.store.as_deref().map(Path::new);
        self.file.as_deref().or(store.filter(|it| it.extension().is_some_and(|it| it == "jsonl")))
    }

    /// Calls `each` with every line in order, until that gives `false`. A file's last line is left
    /// out if a crash cut it short, since its action never ran.
    pub fn lines(&self, label: &str, mut each: impl FnMut(&str) -> Result<bool>) -> Result<()> {
        let Some(path) = self.file() else { return self.all_lines(label, each) };
        let mut held = None::<(u64, String)>;
        file_lines(path, label, |number, line| {
            let goes_on = held.take().map_or(Ok(true), |(_, before)| each(&before))?;
            held = goes_on.then(|| (number, line.into()));
            Ok(goes_on)
        })?;
        match held {
            Some((number, line)) if is_cut_short(&line) => {
                let place = path.display();
                output::warn(&format!(
                    "{place}:{number}: left out the last line, which is cut short"
                ));
                Ok(())
            }
            Some((_, line)) => each(&line).map(drop),
            None => Ok(()),
        }
    }

    /// Calls `each` with every record in order, and fails where the trail turns out not to be whole.
    pub fn verified(&self, label: &str, mut each: impl FnMut(&Record) -> Result<()>) -> Result<()> {
        let broken = tollbar_host::Error::Trail;
        if self.file().is_some() {
            let mut verifier = Verifier::new(None);
            self.lines(label, |line| each(&verifier.take(line).map_err(broken)?).map(|()| true))?;
            return Ok(verifier.finish().map(drop).map_err(broken)?);
        }
        let tenant = self.store.tenant()?;
        let bar = progress::bar(label, tenant.head()?.seq);
        tenant.verify_each(None, |seq, record| {
            bar.set_position(seq);
            each(record).map_err(|error| tollbar_host::Error::Engine(error.to_string()))
        })?;
        Ok(())
    }

    /// As [`TrailFlags::lines`], with nothing left out.
    pub fn all_lines(&self, label: &str, mut each: impl FnMut(&str) -> Result<bool>) -> Result<()> {
        if let Some(path) = self.file() {
            return file_lines(path, label, |_, line| each(line));
        }
        let (tenant, mut outcome) = (self.store.tenant()?, Ok(true));
        let bar = progress::bar(label, tenant.head()?.seq);
        tenant.export(|line| {
            if bar.position() == 0 {
                bar.set_position(Head::around(line).map_or(0, |(before, _)| before.seq));
            }
            bar.inc(1);
            outcome = each(line);
            matches!(outcome, Ok(true))
        })?;
        outcome.map(drop)
    }

    /// Calls `each` with every record that `query` finds, and its line.
    pub fn search(&self, mut query: Query, mut each: impl FnMut(Record, &str)) -> Result<()> {
        if self.file().is_some() {
            return self.lines("Searching", |line| {
                let record = read(line)?;
                if query.matches(&record) {
                    each(record, line);
                }
                Ok(true)
            });
        }
        let tenant = self.store.tenant()?;
        query = tenant.respelt(query)?;
        query.limit = usize::MAX;
        loop {
            let page = tenant.records(&query)?;
            for line in &page.lines {
                each(read(line)?, line);
            }
            query.after = page.next;
            if query.after.is_none() {
                return Ok(());
            }
        }
    }
}

/// Calls `each` with every line that is not blank, and its number, until that gives `false`.
pub fn file_lines(
    path: &Path,
    label: &str,
    mut each: impl FnMut(u64, &str) -> Result<bool>,
) -> Result<()> {
    let cannot = |error| Error::cannot("read", path, error);
    let file = File::open(path).map_err(cannot)?;
    let bar = progress::bar(label, file.metadata().map_err(cannot)?.len());
    let mut input = BufReader::new(bar.wrap_read(file));
    for number in 1.. {
        let Some(bytes) = lines::read(&mut input, MAX_LINE_MEBIBYTES).map_err(cannot)? else {
            break;
        };
        if number == 1 && (bytes.starts_with(b"SQLite format") || bytes.starts_with(&[0xff, 0xfe]))
        {
            return Err(Error::cannot(
                "read",
                path,
                "it is not UTF-8 text; a database goes with --store",
            ));
        }
        let line = text(&bytes);
        if !line.is_empty() && !each(number, &line)? {
            break;
        }
    }
    Ok(())
}

/// A line without its BOM and spaces. One that is not UTF-8 ends at its first bad byte, in a mark
/// that no JSON ends in.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let Some(start) = bytes.utf8_chunks().next() else { return Cow::default() };
    let line = start.valid().trim_start_matches('\u{feff}').trim();
    if start.invalid().is_empty() { line.into() } else { [line, "\u{fffd}"].concat().into() }
}

/// Whether `line` is only the start of a record.
pub fn is_cut_short(line: &str) -> bool {
    tollbar_embed::is_torn(line) && serde_json::from_str::<IgnoredAny>(line).is_err()
}

pub fn read(line: &str) -> Result<Record> {
    Record::from_line(line).map_err(|cause| {
        Error::Message(format!("a line is bad, which `tollbar audit verify` finds: {cause}"))
    })
}

#[derive(Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterFlags {
    /// Who acted
    #[arg(long, visible_alias = "agent", value_name = "ID")]
    agent_id: Option<String>,
    /// In which session
    #[arg(long, visible_alias = "session", value_name = "ID")]
    session_id: Option<String>,
    /// In the sessions that this one started
    #[arg(long, value_name = "ID")]
    parent_session_id: Option<String>,
    /// ALLOW, DENY or REQUIRE_APPROVAL
    #[arg(long, value_parser = |text: &str| text.trim().parse::<Decision>())]
    decision: Option<Decision>,
    /// The request's scope, such as shell, filesystem or network; `tool` for other tool calls
    #[arg(long)]
    scope: Option<String>,
    /// From this time on: 2026-03-01, 2026-03-01T09:00:00Z, or an age such as 24h
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    since: Option<Millis>,
    /// Before this time
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    until: Option<Millis>,
}

impl FilterFlags {
    pub fn query(&self) -> Query {
        let (mut query, text) =
            (Query::default(), |flag: &Option<String>| flag.clone().unwrap_or_default());
        (query.agent_id, query.scope) = (text(&self.agent_id), text(&self.scope));
        (query.session_id, query.parent_session_id) =
            (text(&self.session_id), text(&self.parent_session_id));
        (query.decision, query.since, query.until) = (self.decision, self.since, self.until);
        query
    }
}

/// A record's request on one line.
pub fn action(record: &Record) -> String {
    start_of(&record.brief_action())
}

fn start_of(text: &str) -> String {
    match text.split_at(text.floor_char_boundary(MAX_SHOWN_BYTES)) {
        (_, "") => printable(text),
        (start, rest) => format!("{}… ({} more bytes)", printable(start), rest.len()),
    }
}

/// A record for a person, on one line.
pub fn row(record: &Record) -> String {
    if record.kind == RecordKind::Change {
        let (by, what) = (printable(&record.by), start_of(&record.reason));
        return format!("{}  {by}  {what}\n", time::shown(record.at));
    }
    let what = match record.real_decision() {
        Some(decision) => {
            let (style, observed) = (
                decision_style(decision),
                if record.observed.is_some() { " (observed)" } else { "" },
            );
            let rule = start_of(&record.matched_rule);
            format!(
                "{style}{}{style:#}{observed}  {}  {FAINT}{rule}{FAINT:#}",
                decision_name(decision),
                action(record)
            )
        }
        None => format!("{}  {}", start_of(&record.event()), action(record)),
    };
    let agent = if record.agent_id.is_empty() { "-".into() } else { printable(&record.agent_id) };
    let late = record.received_at.filter(|at| at.saturating_sub(record.at) > USUAL_DELAY);
    let late = late.map(|at| format!(", received {}", time::shown(at))).unwrap_or_default();
    let key = if record.key_revoked { ", key revoked" } else { "" };
    let reported = if record.reported { format!(" (reported{late}{key})") } else { String::new() };
    format!("{}  {agent}{reported}  {what}", time::shown(record.at)).trim_end().to_owned() + "\n"
}
