//! The flags that an installed hook is given.

use std::path::{Path, PathBuf};

use tollbar_core::sha256;

use super::location::{real_home, within};
use super::{Install, Scope};
use crate::checker::CheckerFlags;
use crate::commands::hook::dialect::Layout;
use crate::error::{Error, Result};
use crate::{folders, output, project};

pub(super) fn for_hook(install: &Install, scope: &Scope) -> Result<Vec<String>> {
    let Install { checker, target, .. } = install;
    let written = |path: Option<&Path>| path.map(|it| portable(it, scope)).transpose();
    let store = match &checker.store {
        Some(url) if has_password(url) => {
            let advice = "the agent can read its settings, so put the store's password in $PGPASSWORD, or use --url";
            return Err(Error::Message(advice.into()));
        }
        Some(url) if url.contains("://") => Some(url.clone()),
        file => written(file.as_deref().map(Path::new))?,
    };
    // With no tollbar.yaml to mark the root, it would be wherever the agent was started.
    let usual_root = scope.project().filter(|_| names_policy(checker));
    let timeout = format!("{}ms", checker.approval_timeout);
    let options = [
        ("--policy", written(checker.policy.as_deref())?),
        ("--store", store),
        ("--url", checker.url.clone()),
        ("--api-key-file", written(checker.api_key_file.as_deref())?),
        ("--tenant", checker.tenant.clone()),
        ("--agent-id", checker.agent_id.clone()),
        ("--context", checker.context.as_ref().map(ToString::to_string)),
        ("--root", written(checker.folders.root.as_deref().map(Path::new).or(usual_root))?),
        ("--home", written(checker.folders.home.as_deref().map(Path::new))?),
        ("--approval-timeout", Some(timeout).filter(|it| it != "300000ms")),
    ];
    let switches = [
        ("--wait", checker.wait),
        ("--record", checker.record),
        ("--if-policy", checker.if_policy),
        ("--skip-prompts", !install.keep_prompts),
        ("--all-events", target.agent.dialect().settings.layout == Layout::Cursor),
        ("--once", true),
    ];
    let options = options.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
    let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into());
    Ok(options.flatten().chain(switches).collect())
}

pub fn names_policy(checker: &CheckerFlags) -> bool {
    checker.policy.is_some() || checker.url.is_some()
}

/// A file that shows that this user has installed a hook with these flags, so that `doctor` may
/// connect to what they name.
pub fn receipt(flags: &[String]) -> Result<PathBuf> {
    Ok(project::state_folder()?.join("installed").join(sha256(&[flags.join("\0").as_bytes()])))
}

/// In a project's settings, a path is written so that it also holds in a teammate's clone.
fn portable(path: &Path, scope: &Scope) -> Result<String> {
    let absolute = folders::absolute(&path.to_string_lossy())?;
    let Some(project) = scope.project() else { return Ok(absolute) };
    Ok(match (within(project, path), real_home().and_then(|home| within(&home, path))) {
        (Some(rest), _) if rest.is_empty() => ".".into(),
        (Some(rest), _) => format!("./{rest}"),
        (_, Some(rest)) if !rest.is_empty() => format!("~/{rest}"),
        _ => {
            let shown = crate::text::printable(&absolute);
            output::note(&format!("warning: {shown} may not be there on a teammate's machine\n"));
            absolute
        }
    })
}

fn has_password(store: &str) -> bool {
    store.split_once("://").is_some_and(|(_, rest)| {
        rest.contains("password=")
            || rest.split_once('@').is_some_and(|(user, _)| user.contains(':'))
    })
}
