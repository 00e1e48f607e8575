//! A loaded policy, with the clock and the file system that the core does without.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use tollbar_core::{
    Assessment, CHANGED_TOOL, Evaluator, Explanation, Facts, Folders, MemoryLedger, Millis,
    Outcome, Policy, Request, Settings,
};
use tollbar_host::ask_if_changed;

use crate::error::{Error, Result};
use crate::folders::FolderFlags;
use crate::project::{self, LayeredPolicy, Layers, Project};
use crate::source::Source;
use crate::time::now;
use crate::{links, output, task_files};

/// Ends the reason of an answer that only the trusted copy gives.
const BY_TRUSTED_COPY: &str = "This is the last trusted policy's answer, until a person accepts the change with `tollbar trust`";

/// The policy that $TOLLBAR_POLICY names.
pub fn named_policy() -> Option<PathBuf> {
    std::env::var_os("TOLLBAR_POLICY").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The one file to use when none is named.
pub fn default_policy(folder: &Path) -> PathBuf {
    let found = || Project::find(&Path::new(".").join(folder)).ok().filter(|it| it.has_policy);
    let found = || found().map(|project| project::shown(&project.policy));
    named_policy().or_else(found).unwrap_or_else(|| folder.join(project::POLICY_FILE))
}

#[derive(Args)]
#[command(next_help_heading = "Policy")]
pub struct EngineFlags {
    /// The policy file, with no other layer [default: a test file's `policy`, $TOLLBAR_POLICY, or the project's layers]
    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    folders: FolderFlags,
    /// Also judge where symbolic links lead
    #[arg(long)]
    follow_symlinks: bool,
}

impl EngineFlags {
    /// The policy that is named, or else the project's layers as they are on the disk. Warnings go
    /// to standard error.
    pub fn load(&self) -> Result<Engine> {
        if let Some(policy) = self.named() {
            return self.load_or(&policy, Path::new("."));
        }
        let project = Project::current()?;
        let mut engine = self.load_layers(&project.layers()?, &project.root)?;
        let here = dunce::canonicalize(".")?;
        if self.folders.root.is_none() && here != project.root {
            engine.working_folder = here.to_string_lossy().into();
        }
        if project.awaits_trust()? {
            output::note(
                "note: this policy is not trusted yet, so a hook may be stricter; see `tollbar trust`\n",
            );
        }
        Ok(engine)
    }

    pub fn named(&self) -> Option<PathBuf> {
        self.policy.clone().or_else(named_policy)
    }

    /// Loads one file, with these defaults for `--policy` and `--root`.
    pub fn load_or(&self, policy: &Path, root: &Path) -> Result<Engine> {
        self.load_layers(&Layers::of(read_policy(self.policy.as_deref().unwrap_or(policy))?), root)
    }

    fn load_layers(&self, layers: &Layers, root: &Path) -> Result<Engine> {
        let engine = Engine::new(layers, &self.folders.resolve(root)?)?;
        engine.show_warnings();
        Ok(Engine { follows_links: self.follow_symlinks, ..engine })
    }
}

/// A policy that loads. Its warnings go to standard error.
pub fn load_policy(path: &Path, folders: &Folders) -> Result<(Source, Policy)> {
    let (source, policy) = parse_policy(read_policy(path)?, folders)?;
    show_warnings(&source, &policy);
    Ok((source, policy))
}

pub fn show_warnings(source: &Source, policy: &Policy) {
    for warning in policy.warnings() {
        output::note(&(source.one_line(warning) + "\n"));
    }
}

pub fn parse_policy(source: Source, folders: &Folders) -> Result<(Source, Policy)> {
    match Policy::parse_in(&source.text, folders) {
        Ok(policy) => Ok((source, policy)),
        Err(error) => Err(Error::Invalid(source, error.diagnostics)),
    }
}

pub fn read_policy(path: &Path) -> Result<Source> {
    if path == Path::new(project::POLICY_FILE) && !path.exists() {
        return Err(project::no_policy(path));
    }
    Source::read(path)
}

pub struct Engine {
    /// The layers' rules in one. Only the engine's own methods heed all that each layer denies.
    pub policy: Arc<Policy>,
    pub layered: LayeredPolicy,
    /// The last trusted layers, where they differ. The stricter answer stands.
    pub trusted: Option<LayeredPolicy>,
    pub follows_links: bool,
    /// What loaded, but may not mean what it seems to, a line for each.
    pub warnings: Vec<String>,
    /// That of a request which names none, if it is not the root.
    working_folder: String,
}

impl Engine {
    /// Prints nothing. To try a change, give it `project.layers()?.with(layer, text)`.
    pub fn new(layers: &Layers, folders: &Folders) -> Result<Self> {
        let layered = LayeredPolicy::new(layers, folders)?;
        Ok(Self { warnings: layered.warnings(layers), ..layered.into() })
    }

    pub fn show_warnings(&self) {
        self.warnings.iter().for_each(|warning| output::note(&format!("{warning}\n")));
    }

    /// Decides on a fresh ledger, on which `prior` has just been allowed.
    pub fn check(&self, prior: &[Request<'_>], request: Request<'_>) -> Outcome {
        let (mut ledger, now) = (MemoryLedger::default(), now());
        for earlier in prior {
            ledger.assume_allowed(&self.policy, earlier, now);
        }
        let mut outcome = self.book(&mut ledger, &self.with_disk(request), now);
        // The booking ends with its ledger.
        outcome.id = None;
        outcome
    }

    pub fn book(&self, ledger: &mut MemoryLedger, request: &Request<'_>, now: Millis) -> Outcome {
        if self.layered.is_plain()
            && self.trusted.is_none()
            && !request.meta.contains_key(CHANGED_TOOL)
        {
            return ledger.check(&self.policy, request, now).outcome();
        }
        let mut assessment = self.assessment(request, ledger, now);
        ask_if_changed(&mut assessment, request);
        ledger.assessed(&self.policy, &assessment, request, now)
    }

    /// Its outcome is that of [`Engine::check`]: a limit can refuse even a first request.
    /// [`LayeredPolicy::place`] tells what its lines mean.
    pub fn explain(&self, request: Request<'_>) -> Explanation {
        let outcome = self.check(&[], request.clone());
        let mut explained = self.layered.explain(&self.with_disk(request), now());
        if explained.outcome != outcome {
            (explained.outcome, explained.line) = (outcome, None);
        }
        explained
    }

    pub fn with_disk<'a>(&self, mut request: Request<'a>) -> Request<'a> {
        if request.cwd.is_empty() {
            request.cwd = self.working_folder.clone().into();
        }
        let trusted = self.trusted.iter().flat_map(LayeredPolicy::policies);
        let mut paths = std::collections::BTreeSet::new();
        for policy in self.layered.policies().chain(trusted) {
            if self.follows_links || policy.may_run_task(&request) {
                paths.extend(task_files::read(policy, &mut request));
            }
        }
        if self.follows_links {
            request.real_paths = links::real_paths(paths);
        }
        request
    }

    fn assessment(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Assessment {
        let mut standing = self.layered.assess(request, facts, now);
        if let Some(trusted) = &self.trusted
            && project::stricter(&mut standing, trusted.assess(request, facts, now))
        {
            let reason = standing.outcome.reason.trim_end_matches('.');
            standing.outcome.reason = format!("{reason}. {BY_TRUSTED_COPY}.");
        }
        standing
    }
}

impl From<LayeredPolicy> for Engine {
    fn from(layered: LayeredPolicy) -> Self {
        let (policy, working_folder) = (layered.merged.clone(), String::new());
        Self {
            policy,
            layered,
            trusted: None,
            follows_links: false,
            warnings: Vec::new(),
            working_folder,
        }
    }
}

impl Evaluator for Engine {
    fn assess(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> std::result::Result<(Assessment, Arc<Settings>), String> {
        Ok((self.assessment(request, facts, now), self.policy.settings().clone()))
    }
}
