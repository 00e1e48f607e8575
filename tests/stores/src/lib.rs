//! Throw-away stores of either engine.

mod cluster;

use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;
use tollbar_host::store::{self, Connection};
use tollbar_host::{Host, Options, Policy, Request, Tenant};

pub use cluster::Cluster;

pub const POLICY: &str = "
tollbar: 1
rules:
  - scope: shell
    require_approval: [{pattern: 'git push *'}]
    allow: [{pattern: 'ls *'}, {pattern: deploy, conditions: [{require_prior: 'ls ready'}]}]
  - scope: mail
    allow: [{pattern: send}]
    rate_limit: {max_requests: 2, window: 1m}
  - {scope: cost, limits: {max_per_session: 100, max_per_agent: 1000000}}";

pub const BUSINESS_POLICY: &str = "
tollbar: 1
rules:
  - scope: tool
    require_approval:
      - {pattern: refund, when: {amount: {gt: 100}}}
      - {pattern: send_mail, conditions: [{marked: untrusted}]}
    allow:
      - {pattern: read_web, mark: untrusted}
      - {pattern: swap, conditions: [{require_prior: get_order, per: session, same: [order]}]}
      - {regex: '^(refund|get_order|send_mail)$'}
    quotas: [{pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d}]";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

/// It is removed when dropped.
pub struct Scratch {
    pub location: String,
    pub cluster: Option<Cluster>,
    pub folder: TempDir,
}

impl Scratch {
    pub fn new(engine: Engine) -> Self {
        let (folder, cluster) =
            (TempDir::new().unwrap(), (engine == Engine::Postgres).then(Cluster::new));
        let file = || folder.path().join("tollbar.db").display().to_string();
        Self { location: cluster.as_ref().map_or_else(file, Cluster::url), cluster, folder }
    }

    pub fn host(&self, options: Options) -> Host {
        Host::open(&self.location, options).unwrap()
    }

    pub fn tenant(&self) -> Tenant {
        self.host(Options::default()).tenant("local").unwrap()
    }

    /// Behind the host's back.
    pub fn connect(&self) -> Box<dyn Connection> {
        store::at(&self.location, &Options::default()).unwrap().connect().unwrap()
    }
}

pub fn policy(text: &str) -> Arc<Policy> {
    Arc::new(Policy::parse(text).unwrap())
}

pub fn request(fields: Value) -> Request<'static> {
    serde_json::from_value(fields).unwrap()
}
