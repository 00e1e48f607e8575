//! `tollbar validate`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use tollbar_core::{Code, Diagnostic, Folders, Policy, Severity};

use crate::engine::{default_policy, read_policy};
use crate::error::Result;
use crate::folders::FolderFlags;
use crate::output;
use crate::source::Source;
use crate::status::Status;
use crate::text::{BAD, GOOD, counted, printable};

#[derive(Args)]
pub struct Options {
    /// The policies [default: $TOLLBAR_POLICY, or tollbar.yaml]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also list what adding `tollbar: 1` to a Vanzik file would change
    #[arg(long)]
    upgrade: bool,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: FolderFlags,
}

struct Findings {
    source: Source,
    diagnostics: Vec<Diagnostic>,
    valid: bool,
}

pub fn run(options: &Options) -> Result<Status> {
    let folders = options.folders.resolve(Path::new("."))?;
    let mut paths: Vec<_> = options.policy.iter().chain(&options.files).cloned().collect();
    if paths.is_empty() {
        paths.push(default_policy(Path::new("")));
    }
    let (mut status, mut files) = (Status::Success, Vec::new());
    for path in &paths {
        let file = path.display().to_string();
        match read_policy(path).map(|source| examine(source, &folders, options)) {
            Ok(found) => {
                status = status.max(if found.valid { Status::Success } else { Status::Failure });
                if !options.json {
                    output::print(&found.text())?;
                }
                let Findings { valid, diagnostics, .. } = found;
                files.push(json!({ "file": file, "valid": valid, "diagnostics": diagnostics }));
            }
            Err(error) => {
                status = Status::Unusable;
                output::note(&error.render());
                let error = error.to_string();
                files.push(
                    json!({ "file": file, "valid": false, "diagnostics": [], "error": error }),
                );
            }
        }
    }
    if options.json {
        output::print_json(&json!({ "valid": status == Status::Success, "files": files }))?;
    }
    Ok(status)
}

fn examine(source: Source, folders: &Folders, options: &Options) -> Findings {
    let mut diagnostics = Policy::validate(&source.text, folders);
    if options.upgrade
        && let Ok(notes) = Policy::upgrade_notes(&source.text)
    {
        // The notes say what becomes of each unknown key.
        diagnostics.retain(|diagnostic| diagnostic.code != Code::UnknownKey);
        diagnostics.extend(notes);
        diagnostics.sort();
    }
    let fails = |diagnostic: &Diagnostic| options.strict || diagnostic.severity == Severity::Error;
    Findings { valid: !diagnostics.iter().any(fails), source, diagnostics }
}

impl Findings {
    fn text(&self) -> String {
        let (style, verdict) = if self.valid { (GOOD, "valid") } else { (BAD, "invalid") };
        let mut text = self.source.render(&self.diagnostics);
        text += &format!("{}: {style}{verdict}{style:#}", printable(&self.source.name));
        for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
            let count = self.diagnostics.iter().filter(|each| each.severity == severity).count();
            if count > 0 {
                text += &format!(", {}", counted(count, noun));
            }
        }
        text + "\n"
    }
}
