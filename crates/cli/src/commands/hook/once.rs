//! An agent may have the hook in the project's settings and in the user's. Whichever comes first
//! decides a call, and the other repeats its outcome, so that nothing is counted or asked twice.
//! Neither stands down for the other, since it cannot know whether the agent has loaded that one.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tollbar_core::{Millis, Outcome, Request, sha256};

use crate::checker::CheckerFlags;
use crate::error::Result;
use crate::project;
use crate::time::now;

/// How long after one hook the agent may start the next.
const FRESH: Millis = 30_000;
const KEPT: Duration = Duration::from_secs(60 * 60);

/// Copilot CLI may run its own hook and Claude Code's, and gives each its own names for the tools.
const SAME_TOOLS: [(&str, &str); 8] = [
    ("bash", "Bash"),
    ("view", "Read"),
    ("create", "Write"),
    ("edit", "Edit"),
    ("grep", "Grep"),
    ("rg", "Grep"),
    ("glob", "Glob"),
    ("web_fetch", "WebFetch"),
];

#[derive(Serialize, Deserialize)]
struct Decided {
    outcome: Outcome,
    at: Millis,
    /// A hook that comes again has a new call, though it may look the same.
    hooks: Vec<String>,
}

/// The same for two hooks only if they have the same call, and would decide it in the same way.
pub fn key(
    request: &Request<'_>,
    flags: &CheckerFlags,
    start: &Path,
    waits: bool,
) -> Result<String> {
    let Request { agent_id, session_id, call_id, tool, args, cwd, context, .. } = request;
    let tool = SAME_TOOLS.iter().find(|(own, _)| own == tool).map_or(&**tool, |(_, usual)| usual);
    let call = (agent_id, session_id, call_id, tool, args, cwd, context);
    let root = project::Project::find(flags.folders.root.as_deref().map_or(start, Path::new))?.root;
    let CheckerFlags { policy, store, record, url, api_key_file, tenant, folders, .. } = flags;
    let way = (policy, store, record, url, api_key_file, tenant, root, &folders.home, waits);
    Ok(sha256(&[format!("{call:?}{way:?}").as_bytes()]))
}

/// If the state folder cannot be used, each hook decides for itself.
pub fn decide(key: &str, decide: impl FnOnce() -> Result<Outcome>) -> Result<Outcome> {
    let Ok(mut file) = locked(key) else { return decide() };
    let hook =
        sha256(&[format!("{:?}", std::env::args_os().skip(1).collect::<Vec<_>>()).as_bytes()]);
    let earlier = io::read_to_string(&file).ok().and_then(|it| serde_json::from_str(&it).ok());
    let is_for_this_call =
        |it: &Decided| !it.hooks.contains(&hook) && now().abs_diff(it.at) < FRESH;
    let mut decided = match earlier.filter(is_for_this_call) {
        Some(earlier) => earlier,
        None => Decided { outcome: decide()?, at: now(), hooks: Vec::new() },
    };
    decided.hooks.push(hook);
    let mut write = || {
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(&serde_json::to_vec(&decided)?)
    };
    drop(write());
    Ok(decided.outcome)
}

fn locked(key: &str) -> Result<File> {
    let path: PathBuf = project::state_folder()?.join("calls").join(key);
    project::make_parent(&path)?;
    // One call in sixteen clears up after the rest.
    if let Some(folder) = path.parent().filter(|_| key.starts_with('0')) {
        for old in fs::read_dir(folder)?.flatten() {
            let age =
                old.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
            if age.is_some_and(|age| age > KEPT) {
                drop(fs::remove_file(old.path()));
            }
        }
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(file)
}
