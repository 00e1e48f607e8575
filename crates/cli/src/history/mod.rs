//! The calls that agents have made, from a store, their own transcripts or a file.

mod claude_code;
mod codex;
mod file;
mod records;

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use serde_json::Value;
use tollbar_core::{CODING_AGENT, Folders, Request};
use walkdir::WalkDir;

use crate::error::{Error, Result};
use crate::links::real_path;
use crate::output::warn;
use crate::project::Project;
use crate::store::StoreFlags;
use crate::text::counted;
use crate::trail::{self, file_lines};

/// What `--from` names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    Store,
    ClaudeCode,
    Codex,
    File(PathBuf),
}

impl FromStr for Origin {
    type Err = Infallible;

    fn from_str(text: &str) -> std::result::Result<Self, Infallible> {
        Ok(match text {
            "store" => Self::Store,
            "claude-code" => Self::ClaudeCode,
            "codex" => Self::Codex,
            path => Self::File(path.into()),
        })
    }
}

pub struct Call {
    pub request: Request<'static>,
    /// Those that it was made in, if a file names them. The home folder may be empty.
    pub folders: Option<Folders>,
    /// A person was asked, and said no.
    pub is_refused: bool,
}

#[derive(Args)]
#[command(next_help_heading = "History")]
pub struct HistoryFlags {
    /// Where the calls are: store, claude-code, codex or a file; may be repeated [default: the first three]
    #[arg(long, value_name = "SOURCE")]
    from: Vec<Origin>,
    #[command(flatten)]
    store: StoreFlags,
}

impl HistoryFlags {
    pub fn read(&self, project: &Project) -> Result<Vec<Call>> {
        let mut origins = self.from.clone();
        if origins.is_empty() {
            let location = &self.store.location;
            if location.store.is_some() || Path::new(&location.store()).exists() {
                origins.push(Origin::Store);
            }
            origins.extend([Origin::ClaudeCode, Origin::Codex]);
        }
        let mut roots = project.worktrees();
        roots.extend(real_path(&project.root));
        let is_in_project = |folder: &Path| {
            real_path(folder).is_some_and(|real| roots.iter().any(|root| real.starts_with(root)))
        };
        read(&origins, &self.store, &is_in_project)
    }
}

/// Each call once, though several of `origins` may have it. Of the transcripts, only those count
/// that start in a folder which `is_in_project`.
pub fn read(
    origins: &[Origin],
    store: &StoreFlags,
    is_in_project: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Call>> {
    let mut history = History::default();
    for origin in origins {
        match origin {
            Origin::Store => {
                let mut outcome = Ok(());
                store.tenant()?.export(|line| {
                    outcome = trail::read(line).map(|record| records::take(record, &mut history));
                    outcome.is_ok()
                })?;
                outcome?;
            }
            Origin::ClaudeCode => history.transcripts(&claude_code::FORMAT, is_in_project),
            Origin::Codex => history.transcripts(&codex::FORMAT, is_in_project),
            Origin::File(path) => file::read(path, &mut history)?,
        }
    }
    Ok(history.calls)
}

/// How an agent keeps its transcripts.
struct Format {
    home_variable: &'static str,
    /// In the user's home folder, if the variable is not set.
    home: &'static str,
    folders: &'static [&'static str],
    /// Where a line names the working folder.
    cwd: &'static str,
    /// Takes a line, with the last working folder that was named.
    take: fn(&Value, &str, &mut History),
}

#[derive(Default)]
struct History {
    calls: Vec<Call>,
    /// The places in `calls` of those with each id.
    places: HashMap<String, Vec<usize>>,
}

impl History {
    /// A resumed session repeats earlier calls, and so does the store.
    fn add(&mut self, id: &str, request: Request<'static>) {
        let subject = |request: &Request<'_>| {
            let args = request.args.as_ref()?;
            ["command", "file_path", "url"].into_iter().find_map(|key| args.get(key).cloned())
        };
        if !id.is_empty() {
            let places = self.places.entry(id.into()).or_default();
            // Some models number their calls afresh in each session.
            let mut known = places.iter().filter_map(|place| self.calls.get(*place));
            if known.any(|call| subject(&call.request) == subject(&request)) {
                return;
            }
            places.push(self.calls.len());
        }
        self.calls.push(Call { request, folders: None, is_refused: false });
    }

    fn refuse(&mut self, id: &str) {
        let place = self.places.get(id).and_then(|places| places.last());
        if let Some(call) = place.and_then(|place| self.calls.get_mut(*place)) {
            call.is_refused = true;
        }
    }

    fn transcripts(&mut self, format: &Format, is_in_project: &dyn Fn(&Path) -> bool) {
        let named = std::env::var_os(format.home_variable).filter(|it| !it.is_empty());
        let usual = || std::env::home_dir().unwrap_or_default().join(format.home);
        let home = named.map_or_else(usual, PathBuf::from);
        let folders = format.folders.iter().map(|it| home.join(it)).filter(|it| it.exists());
        let mut compressed = 0;
        for entry in folders.flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
            let entry = entry.map_err(|error| Error::Message(error.to_string()));
            let read = entry.and_then(|entry| match entry.path().extension() {
                Some(it) if it == "jsonl" => self.transcript(entry.path(), format, is_in_project),
                other => {
                    compressed += usize::from(other.is_some_and(|it| it == "zst"));
                    Ok(())
                }
            });
            read.unwrap_or_else(|error| warn(&error.to_string()));
        }
        if compressed > 0 {
            let count = counted(compressed, "compressed transcript");
            warn(&format!("left out {count} in {}", home.display()));
        }
    }

    fn transcript(
        &mut self,
        path: &Path,
        format: &Format,
        is_in_project: &dyn Fn(&Path) -> bool,
    ) -> Result<()> {
        let (mut cwd, mut bad_lines) = (String::new(), Vec::new());
        file_lines(path, "Reading", |number, line| {
            let Ok(line) = serde_json::from_str(line) else {
                bad_lines.push(number);
                return Ok(true);
            };
            match text(&line, format.cwd) {
                "" => {}
                first if cwd.is_empty() && !is_in_project(first.as_ref()) => return Ok(false),
                named => cwd = named.into(),
            }
            if !cwd.is_empty() {
                (format.take)(&line, &cwd, self);
            }
            Ok(true)
        })?;
        if !cwd.is_empty() {
            warn_of_lines(path, &bad_lines);
        }
        Ok(())
    }
}

/// A tool call, as the hook has it judged.
fn tool_call(agent: &str, tool: &str, args: Value, cwd: &str) -> Request<'static> {
    Request {
        scope: CODING_AGENT.into(),
        agent_id: agent.to_owned().into(),
        tool: tool.to_owned().into(),
        args: Some(args).filter(|args| !args.is_null()),
        cwd: cwd.to_owned().into(),
        ..Request::default()
    }
}

/// Empty if there is no text at `pointer`.
fn text<'v>(value: &'v Value, pointer: &str) -> &'v str {
    value.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

fn warn_of_lines(path: &Path, numbers: &[u64]) {
    if let Some(first) = numbers.first() {
        let count = counted(numbers.len(), "line");
        warn(&format!("{}:{first}: left out {count} that cannot be read", path.display()));
    }
}
