//! `tollbar hook install` and `uninstall`

pub mod flags;
pub mod launcher;
pub mod location;
pub mod plugin;
pub mod settings;

use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use clap::Args;
use similar::TextDiff;
use tollbar_core::{Decision, Request};
use tollbar_policies::CODING_BY_EFFECT;

use super::Agent;
use super::dialect::Layout;
use crate::checker::CheckerFlags;
use crate::commands::doctor;
use crate::engine::{Engine, named_policy, read_policy};
use crate::error::{Error, Result};
use crate::project::{self, Layers, Project};
use crate::status::Status;
use crate::text::printable;
use crate::{folders, output};
use launcher::{Fallback, Launcher};
use settings::Entry;

/// An agent may run the call once its hook is late, so its limit lies this far beyond our wait.
const SPARE: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Target {
    agent: Agent,
    /// Edit your own settings, for every project that has a policy, and not this project's
    #[arg(long)]
    user: bool,
    /// Edit this file instead
    #[arg(long, value_name = "FILE", conflicts_with = "user")]
    settings: Option<PathBuf>,
    /// Show the change, and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
pub struct Install {
    #[command(flatten)]
    target: Target,
    /// Keep no budgets, approvals or records. By default they go to the project's store.
    #[arg(long, conflicts_with_all = ["store", "url", "wait", "record"])]
    no_store: bool,
    /// Let the agent still ask by its own rules about a call that the policy allows
    #[arg(long)]
    keep_prompts: bool,
    #[command(flatten)]
    checker: CheckerFlags,
}

/// Whose settings they are.
enum Scope {
    /// They lie in this real folder, at this relative path, and may be committed.
    Project(PathBuf, String),
    User(PathBuf),
}

impl Scope {
    fn project(&self) -> Option<&Path> {
        match self {
            Self::Project(folder, _) => Some(folder),
            Self::User(_) => None,
        }
    }

    fn file(&self) -> PathBuf {
        match self {
            Self::Project(folder, file) => folder.join(file),
            Self::User(file) => file.clone(),
        }
    }
}

pub fn install(mut install: Install) -> Result<Status> {
    install.settle_flags();
    let Install { target, checker, .. } = &install;
    let (agent, is_named) = (target.agent, flags::names_policy(checker));
    let scope = target.scope(is_named)?;
    let start = scope.project().unwrap_or(Path::new("."));
    let project = Project::find(checker.folders.root.as_deref().map_or(start, Path::new))?;
    let is_guarded = is_named || project.has_policy || (checker.if_policy && project.is_guarded());
    let needs_starter = !is_guarded && is_one_project(&project.root);
    if !is_guarded && !needs_starter && !checker.if_policy {
        let advice = "this folder holds other projects; install within one, or with --user";
        return Err(Error::Message(advice.into()));
    }
    let entry = Entry {
        launcher: Launcher {
            agent,
            fallback: fallback(&scope)?,
            flags: flags::for_hook(&install, &scope)?,
        },
        timeout: Duration::from_millis(checker.approval_timeout) + SPARE,
        keeps_records: !install.no_store,
    };
    let edit = Edit::new(scope.file(), agent, Some(&entry))?;
    if needs_starter {
        write_starter(&project, target.dry_run)?;
    }
    if checker.url.is_some() {
        checker.open(start)?.policy()?;
    } else if is_guarded || (needs_starter && !target.dry_run) {
        warn_of_open_files(&install, &Project::find(&project.root)?, &edit.file)?;
    }
    edit.finish(true, target.dry_run)?;
    if target.dry_run {
        return Ok(Status::Success);
    }
    if project.has_policy && !is_named {
        // To install here is to stand by this policy. Failing that, the agent only asks more.
        let _ = match project.trusted() {
            Ok(None) => project.layers().and_then(|it| project.trust(&it)),
            _ => project.mark_reviewed(),
        };
    }
    if checker.url.is_some() || checker.store.is_some() || checker.api_key_file.is_some() {
        // Without it, `doctor` only checks less.
        let receipt = flags::receipt(&entry.launcher.flags);
        drop(receipt.and_then(|it| Ok(project::replace_file(&it, "")?)));
    }
    if !is_guarded && !needs_starter {
        output::print("It does nothing in a project until you run `tollbar init` there.\n")?;
    }
    advise(&entry.launcher, &scope, &edit)?;
    Ok(Status::Success)
}

pub fn uninstall(target: &Target) -> Result<Status> {
    let scope = target.scope(false)?;
    Edit::new(scope.file(), target.agent, None)?.finish(false, target.dry_run)?;
    let own = location::user_file(target.agent).ok().filter(|it| *it != scope.file());
    if own.is_some_and(|it| location::has_hook(&it, target.agent)) {
        output::print("Your own settings still have one, which --user removes.\n")?;
    }
    Ok(Status::Success)
}

impl Install {
    /// The agent may not have this shell's variables, so what they say goes into the flags.
    fn settle_flags(&mut self) {
        let checker = &mut self.checker;
        checker.url = checker.host_url();
        checker.tenant = checker.tenant_name();
        if checker.url.is_none() {
            checker.policy = checker.policy.take().or_else(named_policy);
            checker.store = checker.store_location().filter(|_| !self.no_store);
            checker.record = checker.store.is_none() && !self.no_store;
        }
        checker.if_policy |= self.target.user;
    }
}

impl Target {
    /// With `is_named`, the policy does not tell where the project is.
    fn scope(&self, is_named: bool) -> Result<Scope> {
        let (here, usual) = (dunce::canonicalize(".")?, self.agent.dialect().settings.project);
        if self.user {
            return Ok(Scope::User(location::user_file(self.agent)?));
        }
        let folder = match is_named || location::has_hook(Path::new(usual), self.agent) {
            true => here,
            false => Project::find(&here)?.root,
        };
        let file = self.settings.clone().unwrap_or_else(|| folder.join(usual));
        // In the home folder, a project's settings are the user's own.
        let is_home = location::real_home().is_some_and(|home| home.starts_with(&folder));
        Ok(match location::within(&folder, &file).filter(|_| !is_home) {
            Some(relative) => Scope::Project(folder, relative),
            None => Scope::User(path::absolute(file)?),
        })
    }
}

struct Edit {
    file: PathBuf,
    before: String,
    after: String,
}

impl Edit {
    fn new(file: PathBuf, agent: Agent, entry: Option<&Entry>) -> Result<Self> {
        let before = location::read(&file)?;
        let after = match agent.dialect().settings.layout {
            Layout::Plugin => plugin::edited(&before, entry.map(|it| &it.launcher)),
            _ => settings::edited(&before, agent, entry),
        };
        let after = after.map_err(|cause| Error::cannot("edit", &project::shown(&file), cause))?;
        Ok(Self { file, before, after })
    }

    fn finish(&self, adds: bool, is_dry_run: bool) -> Result<()> {
        let Self { file, before, after } = self;
        let name = shown(file);
        let report = match adds {
            true if after == before => format!("{name} has the hook already.\n"),
            false if after == before => format!("{name} has no hook of Tollbar's.\n"),
            _ if is_dry_run => {
                TextDiff::from_lines(before, after).unified_diff().header(&name, &name).to_string()
            }
            _ => {
                match self.leaves_nothing() {
                    true => fs::remove_file(file),
                    false => project::replace_file(file, after),
                }
                .map_err(|error| Error::cannot("write", file, error))?;
                let done = if adds { "Added the hook to" } else { "Removed the hook from" };
                format!("{done} {name}. It takes effect when the agent next starts.\n")
            }
        };
        Ok(output::print(&report)?)
    }

    /// In a file of Tollbar's own, such as a plugin.
    fn leaves_nothing(&self) -> bool {
        let is_own =
            self.file.file_stem().is_some_and(|it| it.to_string_lossy().starts_with("tollbar"));
        let rest: String = self.after.split_whitespace().collect();
        self.after.is_empty() || (is_own && matches!(&*rest, "{}" | r#"{"version":1}"#))
    }
}

fn shown(path: &Path) -> String {
    printable(&project::shown(path).to_string_lossy())
}

fn fallback(scope: &Scope) -> Result<Fallback> {
    if let Scope::Project(_, settings) = scope {
        return Ok(Fallback::NodeModules { settings: settings.clone() });
    }
    if lasting_program().is_some() {
        return Ok(Fallback::None);
    }
    let program = std::env::current_exe()?;
    Ok(Fallback::Folder(program.parent().unwrap_or(&program).to_string_lossy().into_owned()))
}

/// The `tollbar` that the agent's `PATH` will have too.
fn lasting_program() -> Option<PathBuf> {
    launcher::on_path("tollbar").find(|it| !launcher::is_in_node_modules(it))
}

/// A policy in the home folder, or in a folder of repositories, would govern them all.
fn is_one_project(root: &Path) -> bool {
    let is_repository = |folder: &Path| folder.join(".git").exists();
    let mut children = fs::read_dir(root).into_iter().flatten().flatten();
    !location::real_home().is_some_and(|home| home.starts_with(root))
        && (is_repository(root) || !children.any(|it| is_repository(&it.path())))
}

fn write_starter(project: &Project, is_dry_run: bool) -> Result<()> {
    let name = shown(&project.policy);
    if is_dry_run {
        return Ok(output::print(&format!("The starter policy would be written to {name}.\n"))?);
    }
    project::write_policy(&project.policy, CODING_BY_EFFECT.policy)?;
    Ok(output::print(&format!(
        "Wrote the starter policy to {name}: routine work passes, and the rest asks.\n"
    ))?)
}

/// It also refuses a policy that does not load, which would block every call.
fn warn_of_open_files(install: &Install, project: &Project, settings: &Path) -> Result<()> {
    let Install { checker, target, .. } = install;
    let (layers, root) = match &checker.policy {
        Some(file) => (Layers::of(read_policy(file)?), Path::new(".")),
        None => (project.layers()?, project.root.as_path()),
    };
    let engine = Engine::new(&layers, &checker.folders.resolve(root)?)?;
    engine.show_warnings();
    for file in doctor::guard_files(checker, project, settings, Some(std::env::current_exe()?)) {
        let request = Request {
            scope: "filesystem".into(),
            action: "write".into(),
            path: folders::absolute(&file.path.to_string_lossy())?.into(),
            agent_id: checker.agent_id.as_deref().unwrap_or(target.agent.name()).into(),
            context: checker.context.clone(),
            ..Request::default()
        };
        let outcome = engine.check(&[], request);
        if outcome.observed.unwrap_or(outcome.decision) == Decision::Allow {
            let file = shown(&file.path);
            output::note(&format!(
                "warning: the policy lets the agent write {file}; add a deny rule\n"
            ));
        }
    }
    Ok(())
}

/// What is left for the user to do.
fn advise(launcher: &Launcher, scope: &Scope, edit: &Edit) -> Result<()> {
    let start = scope.project().unwrap_or(Path::new("."));
    match &launcher.fallback {
        Fallback::Folder(folder) => output::print(&format!(
            "`tollbar` is not on your PATH, so the hook looks for it in {}.\n",
            printable(folder)
        ))?,
        _ if launcher.program(start).is_none() => output::note(
            "warning: `tollbar` is neither on your PATH nor in node_modules, and every call is blocked until it is\n",
        ),
        _ => {}
    }
    if let Some(problem) = doctor::misreading(launcher.agent, &edit.after) {
        output::note(&format!("warning: {problem}\n"));
    }
    let advice = doctor::advice(launcher.agent, scope.project().is_some());
    Ok(advice.into_iter().try_for_each(|it| output::print(&(it + "\n")))?)
}
