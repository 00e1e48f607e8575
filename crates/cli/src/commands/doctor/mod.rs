//! `tollbar doctor`

mod command;
mod conditions;
mod installed;
mod probes;
mod report;
mod switches;

use std::path::{self, Path, PathBuf};

use clap::{Args, ValueEnum};

use super::hook::Agent;
use super::hook::install::launcher;
use crate::checker::CheckerFlags;
use crate::engine::{Engine, read_policy};
use crate::error::Result;
use crate::folders::FolderFlags;
use crate::output;
use crate::project::{self, Layers, Project};
use crate::status::Status;
use command::Command;
use conditions::Trust;
use installed::Installed;
use probes::GuardFile;
use report::{AgentReport, Finding, Report};
pub use switches::misreading;

#[derive(Args)]
pub struct Options {
    /// Check only this agent [default: each that has the hook]
    agent: Option<Agent>,
    /// Also check the hook in this file of your own
    #[arg(long, value_name = "FILE", requires = "agent")]
    settings: Option<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<Status> {
    let here = dunce::canonicalize(".")?;
    let project = Project::find(&here)?;
    let named = options.settings.as_deref().map(path::absolute).transpose()?;
    let (mut hooked, mut rest) = (Vec::new(), Vec::new());
    for &agent in options.agent.as_ref().map_or(Agent::value_variants(), std::slice::from_ref) {
        let (hooks, faults) = installed::find(agent, &here, &project, named.as_deref());
        let (title, program) = (agent.dialect().title, conditions::of(agent).program);
        let (message, fix) = (format!("{title} has no hook."), install_for_user(agent));
        if !hooks.is_empty() || !faults.is_empty() {
            hooked.push((agent, hooks, faults));
        } else if options.agent.is_some() {
            rest.push(Finding::fault(message, fix));
        } else if program.is_some_and(|it| launcher::on_path(it).next().is_some()) {
            rest.push(Finding::warning(message, fix));
        }
    }
    if hooked.is_empty() && options.agent.is_none() {
        let fix = "Run `tollbar hook install AGENT --user` in your project.";
        rest.insert(0, Finding::fault("No hook is installed, in this project or for you.", fix));
    }
    let reports = hooked.into_iter().map(|(agent, hooks, mut findings)| {
        findings.extend(hooks.iter().flat_map(|hook| check(hook, &here)));
        findings.extend(reach(agent, &hooks, &here));
        AgentReport::new(agent, findings)
    });
    let report = Report::new(reports.collect(), rest);
    match options.json {
        true => output::print_json(&report)?,
        false => output::print(&report.render())?,
    }
    Ok(if report.guarded { Status::Success } else { Status::Failure })
}

fn check(hook: &Installed, here: &Path) -> Vec<Finding> {
    let first = hook.agent.dialect().before.iter().find_map(|it| hook.entry(it));
    let probed = first.or(hook.entries.first()).map(|found| {
        let command = Command::new(hook, found)?;
        let mut findings = hook.check_entries(&command.flags);
        if !command.is_launcher {
            let message = format!("The hook in {} is in an older form. It may let calls through if `tollbar` is missing, and another hook counts its calls again.", shown(&hook.file));
            findings.push(Finding::warning(message, hook.reinstall()));
        }
        let start = command.flags.folders.root.as_ref().map_or(hook.start.clone(), |it| hook.start.join(it));
        let project = Project::find(&start).map_err(|it| Finding::fault(it.to_string(), hook.reinstall()))?;
        if command.flags.policy.is_none() && command.flags.url.is_none() {
            findings.extend(check_policy(&project, here));
        }
        findings.extend(policy_warnings(&command.flags, &hook.start, &project));
        let probed = probes::check(hook, &command, &project).unwrap_or_else(|fault| vec![fault]);
        Ok([probed, findings].concat())
    });
    let findings = probed.map(|it| it.unwrap_or_else(|fault| vec![fault])).unwrap_or_default();
    [findings, switches::check(hook)].concat()
}

/// None for a policy that does not load, which other checks report, or for a host's.
fn policy_warnings(flags: &CheckerFlags, start: &Path, project: &Project) -> Vec<Finding> {
    let load = || {
        let (layers, root) = match &flags.policy {
            Some(file) => (Layers::of(read_policy(&start.join(file))?), start),
            None => (project.layers()?, project.root.as_path()),
        };
        Engine::new(&layers, &FolderFlags { root: None, home: None }.resolve(root)?)
    };
    let engine = flags.url.is_none().then(load).and_then(Result::ok);
    let finding = |line: String| {
        let fix = "Mend that line, since the policy may not do what it seems to.";
        Finding::warning(line.replacen(": warning: ", ": ", 1), fix)
    };
    engine.into_iter().flat_map(|engine| engine.warnings).map(finding).collect()
}

/// Only what probes cannot show, because the last trusted copy still answers.
fn check_policy(project: &Project, here: &Path) -> Option<Finding> {
    if !project.awaits_trust().ok()? {
        return None;
    }
    let folders = FolderFlags { root: None, home: None }.resolve(&project.root).ok()?;
    let there = if project.root == here {
        String::new()
    } else {
        format!(" in {}", project.root.display())
    };
    Some(match project.layers().and_then(|layers| Engine::new(&layers, &folders)) {
        Ok(_) => Finding::warning(
            "The policy has changed since it was trusted, so the stricter of the old and the new one decides.",
            format!("Run `tollbar trust`{there}."),
        ),
        Err(error) => {
            let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
            let message =
                format!("The policy does not load, so its last trusted copy decides: {cause}");
            Finding::fault(
                message,
                format!("Mend what `tollbar validate` shows, and run `tollbar trust`{there}."),
            )
        }
    })
}

/// Whether the agent comes upon its hooks when it is started `here`.
fn reach(agent: Agent, hooks: &[Installed], here: &Path) -> Vec<Finding> {
    let has_own = hooks.iter().any(|it| it.is_users);
    if conditions::of(agent).misses_parents
        && !has_own
        && !hooks.is_empty()
        && hooks.iter().all(|it| it.project != here)
    {
        let message = format!(
            "Started in this subfolder, {} does not read the project's settings.",
            agent.dialect().title
        );
        return vec![Finding::fault(message, install_for_user(agent))];
    }
    let is_checked = conditions::of(agent).trust == Trust::Hook || hooks.is_empty();
    advice(agent, !has_own).into_iter().filter(|_| !is_checked).map(Finding::note).collect()
}

/// What a user must know for the agent to run a hook of theirs, or of the project's.
pub fn advice(agent: Agent, is_projects: bool) -> Vec<String> {
    let (conditions, title) = (conditions::of(agent), agent.dialect().title);
    let trust = match conditions.trust {
        Trust::Hook => Some("a hook only once you have trusted it: start it, and enter /hooks"),
        Trust::Folder => Some("hooks only in a folder that you have trusted"),
        Trust::Project if is_projects => {
            Some("a project's hook only once you have trusted the project")
        }
        Trust::Project | Trust::Nothing => None,
    };
    let subfolder = (conditions.misses_parents && is_projects).then(|| {
        format!("Started in a subfolder, {title} does not read these settings. Installing with --user covers that.")
    });
    trust.map(|it| format!("{title} runs {it}.")).into_iter().chain(subfolder).collect()
}

/// The files that an agent must not write, if its hook is in `settings` and has these `flags`.
pub fn guard_files(
    flags: &CheckerFlags,
    project: &Project,
    settings: &Path,
    program: Option<PathBuf>,
) -> Vec<GuardFile> {
    let (policies, store) = match (&flags.policy, &flags.store) {
        _ if flags.url.is_some() => (Vec::new(), None),
        (policy, store) => (
            policy.clone().map_or_else(
                || vec![project.policy.clone(), project.local_policy.clone()],
                |it| vec![it],
            ),
            store
                .as_ref()
                .filter(|it| !it.contains("://"))
                .map(PathBuf::from)
                .or_else(|| project.store().ok().filter(|_| flags.record)),
        ),
    };
    let vital = [settings.to_path_buf()]
        .into_iter()
        .chain(policies)
        .map(|path| GuardFile { path, is_vital: true });
    vital
        .chain(store.into_iter().chain(program).map(|path| GuardFile { path, is_vital: false }))
        .collect()
}

fn install_for_user(agent: Agent) -> String {
    format!("Run `tollbar hook install {} --user`.", agent.name())
}

fn shown(path: &Path) -> String {
    project::shown(path).display().to_string()
}
