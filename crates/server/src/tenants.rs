//! The tenants that are served, each with the last policy of its that loaded.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use tollbar_core::{Folders, LOCAL_TENANT, Millis, Policy};
use tollbar_host::{Author, Error, Host, Result, Tenant, time};

use crate::Config;
use crate::app::{App, locked};

const MAX_PLACED: usize = 64;

pub(crate) struct Served {
    pub(crate) tenant: Tenant,
    pub(crate) policy: Arc<Policy>,
    pub(crate) loaded_at: Millis,
    pub(crate) last_request_at: Arc<AtomicU64>,
    text: String,
    /// The same policy in the folders of guards that have asked, by root and home.
    placed: Mutex<HashMap<[String; 2], Arc<Policy>>>,
    /// Why a newer policy is not in force. It may quote that policy.
    fault: Mutex<Option<String>>,
}

impl Served {
    pub(crate) fn digest(&self) -> &str {
        &self.policy.settings().policy_digest
    }

    pub(crate) fn fault(&self) -> Option<String> {
        locked(&self.fault).clone()
    }

    /// The policy as a guard with these folders has it.
    pub(crate) async fn placed(
        self: &Arc<Self>,
        app: &App,
        folders: [String; 2],
    ) -> Result<Arc<Policy>> {
        if let Some(policy) = locked(&self.placed).get(&folders) {
            return Ok(policy.clone());
        }
        let (served, [root, home]) = (self.clone(), folders.clone());
        let policy = app.store.run(move || parse(&served.text, &Folders { root, home })).await?;
        let mut placed = locked(&self.placed);
        if placed.len() >= MAX_PLACED {
            placed.clear();
        }
        placed.insert(folders, policy.clone());
        Ok(policy)
    }
}

fn parse(text: &str, folders: &Folders) -> Result<Arc<Policy>> {
    Policy::parse_in(text, folders).map(Arc::new).map_err(|error| Error::Invalid(error.to_string()))
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path)
        .map_err(|error| Error::Invalid(format!("cannot read the file: {error}")))
}

pub(crate) struct Tenants {
    host: Host,
    file: PathBuf,
    folders: Folders,
    served: Mutex<BTreeMap<String, Arc<Served>>>,
    /// What the file held at the last look, and whether that has been tried.
    seen: Mutex<(Result<String>, bool)>,
    /// The digest of each stored policy that has been tried.
    tried: Mutex<BTreeMap<String, String>>,
    /// The policies of the file that the store's history still lacks, oldest first.
    unrecorded: Mutex<VecDeque<Arc<Served>>>,
}

impl Tenants {
    pub(crate) fn load(config: &Config, host: &Host) -> Result<Self> {
        let text = read(&config.policy);
        let tenants = Self {
            host: host.clone(),
            file: config.policy.clone(),
            folders: config.folders.clone(),
            served: Mutex::default(),
            seen: Mutex::new((text.clone(), true)),
            tried: Mutex::default(),
            unrecorded: Mutex::default(),
        };
        tenants.install(LOCAL_TENANT, text?)?;
        tenants.follow_store().map(|()| tenants)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        locked(&self.served).keys().cloned().collect()
    }

    pub(crate) fn get(&self, name: &str) -> Option<Arc<Served>> {
        locked(&self.served).get(name).cloned()
    }

    /// Takes a text only once two looks agree: half of a file may load, without its deny rules.
    pub(crate) fn follow_file(&self) {
        let (text, mut seen) = (read(&self.file), locked(&self.seen));
        if seen.0 != text {
            *seen = (text, false);
        } else if !std::mem::replace(&mut seen.1, true) {
            self.replace(LOCAL_TENANT, text);
        }
    }

    pub(crate) fn follow_store(&self) -> Result<()> {
        let mut tried = locked(&self.tried);
        let stored = self.host.policies()?;
        locked(&self.served).retain(|name, _| name == LOCAL_TENANT || stored.contains_key(name));
        for name in stored.keys().filter(|name| stored.get(*name) != tried.get(*name)) {
            self.replace(name, Ok(self.host.tenant(name)?.policy()?));
        }
        *tried = stored;
        Ok(())
    }

    /// Adds what the file has held to the history and the trail.
    pub(crate) fn record_file(&self) -> Result<()> {
        let mut waiting = locked(&self.unrecorded);
        while let Some(served) = waiting.front() {
            let tenant = served.tenant.by(Author::new("server", "file"));
            tenant.note_policy(&served.text, served.digest())?;
            waiting.pop_front();
        }
        Ok(())
    }

    fn replace(&self, name: &str, text: Result<String>) {
        match text.and_then(|text| self.install(name, text)) {
            Ok(()) => tracing::info!("loaded the policy of `{name}`"),
            Err(error) => {
                let fault = format!("the new policy of `{name}` is not in force: {error}");
                tracing::warn!("{}", tollbar_core::printable(&fault));
                self.get(name)
                    .into_iter()
                    .for_each(|old| *locked(&old.fault) = Some(fault.clone()));
            }
        }
    }

    fn install(&self, name: &str, text: String) -> Result<()> {
        let served = Served {
            tenant: self.host.tenant(name)?,
            policy: parse(&text, &self.folders)?,
            loaded_at: time::now(),
            last_request_at: self
                .get(name)
                .map(|old| old.last_request_at.clone())
                .unwrap_or_default(),
            text,
            placed: Mutex::default(),
            fault: Mutex::default(),
        };
        for warning in served.policy.warnings() {
            let warning = format!("the policy of `{name}`, {warning}");
            tracing::warn!("{}", tollbar_core::printable(&warning));
        }
        let served = Arc::new(served);
        if name == LOCAL_TENANT {
            locked(&self.unrecorded).push_back(served.clone());
            // A full store must not keep a stricter policy from the guards. Upkeep tries again.
            if let Err(error) = self.record_file() {
                tracing::error!("the new policy is not recorded yet: {error}");
            }
        }
        locked(&self.served).insert(name.into(), served);
        Ok(())
    }
}

impl App {
    /// One that was added a moment ago is found too.
    pub(crate) async fn tenant(self: &Arc<Self>, name: &str) -> Result<Option<Arc<Served>>> {
        if let Some(served) = self.tenants.get(name) {
            return Ok(Some(served));
        }
        let app = self.clone();
        self.store.run(move || app.tenants.follow_store()).await.map(|()| self.tenants.get(name))
    }
}
