//! The flags that choose a [`Checker`].

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use clap::Args;
use serde_json::Value;
use tollbar_core::{LOCAL_TENANT, MemoryLedger, Millis, Request};
use tollbar_embed::ToolCallTracker;

use super::remote::Remote;
use super::{Backend, Checker, guarded};
use crate::engine::{Engine, named_policy, read_policy};
use crate::error::{Error, Result};
use crate::folders::{self, FolderFlags};
use crate::project::{self, Layers, Project};
use crate::source::Source;
use crate::{request_flags, store};

#[derive(Args, Clone)]
pub struct CheckerFlags {
    /// The policy file, with no other layer and no trusted copy [default: $TOLLBAR_POLICY, or the project's layers]
    #[arg(short, long, value_name = "FILE")]
    pub policy: Option<PathBuf>,
    /// Keep budgets, approvals and the audit trail in this SQLite file or postgres:// database
    /// [default: $TOLLBAR_STORE, or none]
    #[arg(long, value_name = "STORE")]
    pub store: Option<String>,
    /// With no store named, use the project's: its tollbar.db, or one in your state folder
    #[arg(long)]
    pub record: bool,
    /// Where the project has no policy, go by your own; a hook with neither does nothing
    #[arg(long)]
    pub if_policy: bool,
    /// Have the host at this URL decide, by its policy [default: $TOLLBAR_URL]
    #[arg(long, conflicts_with_all = ["policy", "store"])]
    pub url: Option<String>,
    /// The file with the host's key [default: the key in $TOLLBAR_API_KEY]
    #[arg(long, value_name = "FILE")]
    pub api_key_file: Option<PathBuf>,
    /// Whose budgets and trail they are [default: $TOLLBAR_TENANT_ID, or local]
    #[arg(long, value_name = "NAME")]
    pub tenant: Option<String>,
    /// Who acts [default: the key's agent, the coding agent's name, or mcp]
    #[arg(long, value_name = "NAME")]
    pub agent_id: Option<String>,
    /// The context of every call, for rules to test: a JSON object
    #[arg(long, value_name = "JSON", value_parser = request_flags::context)]
    pub context: Option<Value>,
    /// Wait for approvals on the store or host, even where the user could be asked directly
    #[arg(long)]
    pub wait: bool,
    /// How long to wait there
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = store::duration)]
    pub approval_timeout: Millis,
    #[command(flatten)]
    pub folders: FolderFlags,
}

impl CheckerFlags {
    /// `start` is the folder in which the agent was started. The model must have had no say in it.
    pub fn open(&self, start: &Path) -> Result<Checker> {
        let tenant = self.tenant_name();
        let tenant = tenant.as_deref().unwrap_or(LOCAL_TENANT);
        let checker = |backend, notice, store: Option<&str>| {
            let mut tracker = ToolCallTracker::default();
            tracker.seed(&super::seed()?);
            Ok(Checker {
                backend,
                tracker: Arc::new(tracker.into()),
                approval_timeout: self.approval_timeout,
                answer_flags: self.answer_flags(store),
                notice,
            })
        };
        if let Some(url) = self.host_url() {
            let remote = Remote::new(
                &url,
                tenant,
                api_key(self.api_key_file.as_deref())?,
                self.folders.resolve(start)?,
            )?;
            return checker(Backend::Remote(remote.into()), None, None);
        }
        let (mut engine, notice, project) = match self.policy.clone().or_else(named_policy) {
            Some(path) => {
                let layers = Layers::of(read_policy(&path)?);
                (Engine::new(&layers, &self.folders.resolve(start)?)?, None, None)
            }
            None => {
                let project = self.project(start)?;
                if !project.has_policy && !self.if_policy {
                    return Err(project::no_policy(&project.policy));
                }
                let (engine, notice) = guarded::load(&project, &self.folders)?;
                (engine, notice, Some(project))
            }
        };
        engine.follows_links = true;
        let location = match self.store_location() {
            None if self.record => {
                let project = project.map_or_else(|| self.project(start), Ok)?;
                Some(project.store_to_write()?.to_string_lossy().into_owned())
            }
            named => named,
        };
        let backend = match &location {
            Some(location) => {
                let host = store::open(location, true)?;
                let tenant = host.tenant(tenant)?;
                Backend::Store(Arc::new(engine), host, tenant)
            }
            None => Backend::Memory(Arc::new(engine), Box::new(Mutex::new(seeded_ledger()?))),
        };
        checker(backend, notice, location.as_deref())
    }

    /// Whether a hook is to do nothing, because `--if-policy` is given and there is none.
    pub fn is_idle(&self, start: &Path) -> Result<bool> {
        Ok(self.takes_any_policy() && !self.project(start)?.is_guarded())
    }

    /// Whether a policy that may be a stranger's is all that speaks for an allowed `request`.
    pub fn rests_on_unreviewed(&self, start: &Path, request: &Request<'_>) -> Result<bool> {
        if !self.takes_any_policy() {
            return Ok(false);
        }
        let project = self.project(start)?;
        Ok(project.is_unreviewed() && !guarded::starter_allows(&project, &self.folders, request)?)
    }

    /// As a hook in the user's own settings does, in whatever project the agent is started.
    fn takes_any_policy(&self) -> bool {
        self.if_policy
            && self.policy.is_none()
            && named_policy().is_none()
            && self.host_url().is_none()
    }

    fn project(&self, start: &Path) -> Result<Project> {
        Project::find(
            self.folders.root.as_deref().filter(|it| !it.is_empty()).map_or(start, Path::new),
        )
    }

    /// Flags win over variables.
    pub fn host_url(&self) -> Option<String> {
        let is_local = self.policy.is_some() || self.store.is_some();
        self.url.clone().or_else(|| setting("TOLLBAR_URL").filter(|_| !is_local))
    }

    pub fn store_location(&self) -> Option<String> {
        self.store.clone().or_else(|| setting("TOLLBAR_STORE"))
    }

    pub fn tenant_name(&self) -> Option<String> {
        self.tenant.clone().or_else(|| setting("TOLLBAR_TENANT_ID"))
    }

    /// What `tollbar approvals` needs to find the same store. A URL may hold a password.
    fn answer_flags(&self, store: Option<&str>) -> String {
        let file = store.filter(|it| !it.contains("://"));
        let flags = [
            ("--store", file.and_then(|it| folders::absolute(it).ok())),
            ("--tenant", self.tenant_name()),
        ];
        let shown = |(flag, value): (_, Option<String>)| {
            Some(format!(" {flag} {}", shlex::try_quote(&value?).ok()?))
        };
        flags.into_iter().filter_map(shown).collect()
    }
}

/// The key in `file`, or else in the environment.
pub fn api_key(file: Option<&Path>) -> Result<String> {
    let key = match file {
        Some(file) => Some(Source::read(file)?.text),
        None => setting("TOLLBAR_API_KEY"),
    };
    let missing = "a host needs a key, in --api-key-file or $TOLLBAR_API_KEY";
    Ok(key
        .ok_or_else(|| Error::Message(missing.into()))?
        .trim_start_matches('\u{feff}')
        .trim()
        .into())
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn seeded_ledger() -> Result<MemoryLedger> {
    let mut ledger = MemoryLedger::default();
    ledger.seed(&super::seed()?);
    Ok(ledger)
}
