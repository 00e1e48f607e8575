//! `tollbar diff`

mod arguments;
mod report;
mod search;
mod settings;
mod sketch;
mod template;
mod written;

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use tollbar_core::{Decision, Folders, MAX_POLICY_BYTES, Policy, Record, Request};

use crate::engine::{parse_policy, show_warnings};
use crate::error::{Error, Result};
use crate::folders::FolderFlags;
use crate::history::{Call, HistoryFlags};
use crate::output;
use crate::project::Project;
use crate::source::Source;
use crate::status::Status;

use report::Report;
use written::Written;

pub const HELP: &str = "\
Exit codes:
  0  no request was found that NEW allows and OLD stopped
  1  one was
  2  wrong usage
  3  a policy or the history could not be loaded";

/// How many requests are tried.
const MAX_REQUESTS: usize = 500_000;

#[derive(Args)]
pub struct Options {
    /// The policy as it was, or `-` for standard input
    old: PathBuf,
    /// The policy as it would be
    new: PathBuf,
    /// Show every request that differs, and not just a few for each rule
    #[arg(long)]
    all: bool,
    /// Print it as Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folders: FolderFlags,
    #[command(flatten)]
    history: HistoryFlags,
}

/// One of the two policies.
struct Side {
    name: String,
    policy: Policy,
    written: Written,
}

pub fn run(options: &Options) -> Result<Status> {
    let project = Project::current()?;
    let folders = options.folders.resolve(&project.root)?;
    let sides = [&load(&options.old, &folders)?, &load(&options.new, &folders)?];
    let mut findings = search::search(sides, history(options, &project, &folders)?);
    for difference in
        findings.differences.iter_mut().filter(|it| it.from == search::Origin::History)
    {
        let request = &mut difference.witness.request;
        *request =
            sides.iter().fold(request.clone(), |request, side| masked(&request, &side.policy));
    }
    if options.json {
        output::print_json(&findings)?;
    } else {
        let report = Report { sides, is_markdown: options.markdown, shows_all: options.all };
        output::print(&report.render(&findings))?;
    }
    let allows_more = findings.differences.iter().any(|it| it.now.decision == Decision::Allow);
    Ok(if allows_more { Status::Failure } else { Status::Success })
}

fn load(path: &Path, folders: &Folders) -> Result<Side> {
    let source = if path == Path::new("-") { standard_input()? } else { Source::read(path)? };
    let (source, policy) = parse_policy(source, folders)?;
    show_warnings(&source, &policy);
    Ok(Side { name: source.name, policy, written: Written::of(&source.text) })
}

fn standard_input() -> Result<Source> {
    let (name, mut text) = ("<stdin>", String::new());
    let read = std::io::stdin().take(MAX_POLICY_BYTES as u64 + 1).read_to_string(&mut text);
    match read.map_err(|error| Error::cannot("read", name.as_ref(), error))? {
        // As after a `git show` that failed.
        0 => Err(Error::cannot("read", name.as_ref(), "it is empty")),
        _ => Ok(Source { name: name.into(), text }),
    }
}

fn history(
    options: &Options,
    project: &Project,
    folders: &Folders,
) -> Result<Vec<Request<'static>>> {
    let calls = options.history.read(project)?;
    let request = |call: Call| {
        // Without its ids, a call that was made many times is tried once.
        let Request {
            scope,
            action,
            command,
            path,
            domain,
            url,
            cwd,
            tool,
            args,
            agent_id,
            est_cost,
            ..
        } = call.request;
        let request = Request {
            scope,
            action,
            command,
            path,
            domain,
            url,
            cwd,
            tool,
            args,
            agent_id,
            est_cost,
            ..Request::default()
        };
        call.folders.map_or(request.clone(), |theirs| moved(request, &theirs, folders))
    };
    Ok(calls.into_iter().map(request).collect())
}

/// A call that was made in other folders, as it would be made in ours.
fn moved(request: Request<'static>, theirs: &Folders, ours: &Folders) -> Request<'static> {
    let in_json = |folder: &str| serde_json::json!(folder).to_string().trim_matches('"').to_owned();
    let text = serde_json::to_string(&request).unwrap_or_default();
    let replace = |text: &str, from: &str, to: &str| match from.len() {
        0 | 1 => text.to_owned(),
        _ => text.replace(&in_json(from), to),
    };
    // JSON has no raw NUL, so one can hold the root's place while the home folder is replaced.
    let text = replace(&replace(&text, &theirs.root, "\0"), &theirs.home, &in_json(&ours.home));
    serde_json::from_str(&text.replace('\0', &in_json(&ours.root))).unwrap_or(request)
}

/// With its secrets masked as in an audit record, since the report may be posted.
fn masked(request: &Request<'_>, policy: &Policy) -> Request<'static> {
    let mut record = Record::default().about(serde_json::json!(request));
    record.id = "diff".into();
    let masked = record.into_reported("", policy.settings()).ok();
    masked.and_then(|it| serde_json::from_value(it.request).ok()).unwrap_or_default()
}
