//! A host, over HTTP. It decides every call; its policy is read only to know what to look up on the disk.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tollbar_core::{
    Approval, Folders, KeyAgents, MAX_POLICY_BYTES, Outcome, Policy, Request, check_json_size,
    masked_request,
};
use tollbar_host::{approval_url, http_client};

use crate::engine::parse_policy;
use crate::error::{Error, Result};
use crate::source::Source;

const TIMEOUT: Duration = Duration::from_secs(5);
/// The agent waits for this after every call, and loses nothing if it fails.
const RAN_TIMEOUT: Duration = Duration::from_secs(1);
const TIME_PER_MEBIBYTE: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_secs(5);

pub struct Remote {
    url: String,
    tenant: String,
    key: String,
    folders: Folders,
    known: Mutex<Option<Known>>,
    /// The host's last answer was that it does not take the key.
    is_refused: AtomicBool,
    /// The same host, by the keys that a gateway's callers have shown.
    by_key: Mutex<HashMap<String, Arc<Self>>>,
}

#[derive(Clone)]
struct Known {
    policy: Arc<Policy>,
    agents: Option<KeyAgents>,
    since: Instant,
}

/// A host's address, without the `/v1` that users often add.
pub fn base_url(url: &str) -> Result<&str> {
    if !url.starts_with("http://") && !url.starts_with("https://") {
        return Err(Error::Message("the host's URL must start with https:// or http://".into()));
    }
    Ok(url.trim_end_matches('/').trim_end_matches("/v1"))
}

impl Remote {
    pub fn new(url: &str, tenant: &str, key: String, folders: Folders) -> Result<Self> {
        let url = base_url(url)?.into();
        let (known, is_refused, by_key) = Default::default();
        Ok(Self { url, tenant: tenant.into(), key, folders, known, is_refused, by_key })
    }

    /// The same host, asked with another key. Nothing unless it takes that as an agent's.
    pub fn with_key(&self, key: &str) -> Result<Option<(Arc<Self>, KeyAgents)>> {
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(None);
        }
        let by_key = || self.by_key.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = by_key().get(key).cloned();
        let remote = match kept {
            Some(remote) => remote,
            None => Self::new(&self.url, &self.tenant, key.into(), self.folders.clone())?.into(),
        };
        let known = remote.known();
        if remote.is_refused.load(Ordering::Relaxed) {
            by_key().remove(key);
            return Ok(None);
        }
        let Some(agents) = known?.agents else { return Ok(None) };
        by_key().insert(key.into(), remote.clone());
        Ok(Some((remote, agents)))
    }

    pub fn policy(&self) -> Result<Arc<Policy>> {
        Ok(self.known()?.policy)
    }

    /// The key's own agent, unless the key may act as the `usual` one.
    pub fn agent(&self, usual: &str) -> Option<String> {
        self.known().ok()?.agents.filter(|it| !it.includes(usual)).map(|it| it.own)
    }

    pub fn approval_url(&self, id: &str) -> String {
        approval_url(&self.url, &self.tenant, id)
    }

    pub fn check(&self, request: &Request<'_>, is_delegated: bool) -> Result<Outcome> {
        let body = Placed {
            request,
            root: &self.folders.root,
            home: &self.folders.home,
            real_paths: &request.real_paths,
            task_files: &request.task_files,
            delegated: is_delegated,
        };
        let body = serde_json::to_string(&body).unwrap_or_default();
        if let Err(problem) = check_json_size(body.as_bytes()) {
            // The denial stands whether or not it is recorded.
            drop(self.refuse(request, problem));
            return Ok(self.policy()?.invalid_request(problem).outcome());
        }
        self.call("check", Some(body), TIMEOUT)
    }

    pub fn refuse(&self, seen: &Request<'_>, problem: &str) -> Result<Outcome> {
        let Outcome { matched_rule, reason, .. } = Outcome::invalid_request(problem);
        let request = masked_request(seen, self.policy()?.settings());
        let denial = json!({ "rule": matched_rule, "reason": reason, "request": request });
        self.call("audit", Some(denial.to_string()), TIMEOUT)
    }

    pub fn ran(&self, request: &Request<'_>) -> Result<Value> {
        self.call("ran", serde_json::to_string(request).ok(), RAN_TIMEOUT)
    }

    pub fn settle(&self, id: &str, cost: f64, failed: bool) -> Result<Value> {
        let body = json!({ "id": id, "cost": cost, "failed": failed });
        self.call("settle", Some(body.to_string()), TIMEOUT)
    }

    pub fn approval(&self, id: &str, hold: Duration) -> Result<Approval> {
        #[derive(Deserialize)]
        struct Status {
            approval: Approval,
        }
        let route = format!("status/{id}?wait={:.3}", hold.as_secs_f64());
        Ok(self.call::<Status>(&route, None, TIMEOUT + hold)?.approval)
    }

    fn known(&self) -> Result<Known> {
        #[derive(Deserialize)]
        struct Offered {
            policy: String,
            agent_id: Option<String>,
            #[serde(default)]
            may_act_as: Vec<String>,
        }
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = known.as_ref().filter(|known| known.since.elapsed() < REFRESH) {
            return Ok(known.clone());
        }
        let Offered { policy: text, agent_id, may_act_as } = self.call("policy", None, TIMEOUT)?;
        let agents = agent_id.map(|own| KeyAgents { own, others: may_act_as });
        let (_, policy) =
            parse_policy(Source { name: "the host's policy".into(), text }, &self.folders)?;
        Ok(known.insert(Known { policy: policy.into(), agents, since: Instant::now() }).clone())
    }

    fn call<T: DeserializeOwned>(
        &self,
        route: &str,
        body: Option<String>,
        timeout: Duration,
    ) -> Result<T> {
        let url = format!("{}/v1/t/{}/{route}", self.url, self.tenant);
        let mebibytes = body.as_ref().map_or(0, |body| body.len() >> 20) as u32;
        let (bearer, timeout) =
            (format!("Bearer {}", self.key), Some(timeout + TIME_PER_MEBIBYTE * mebibytes));
        let response = match body {
            None => http_client()
                .get(url)
                .header("authorization", bearer)
                .config()
                .timeout_global(timeout)
                .build()
                .call(),
            Some(body) => {
                let request = http_client()
                    .post(url)
                    .header("authorization", bearer)
                    .content_type("application/json");
                request.config().timeout_global(timeout).build().send(body)
            }
        };
        let unreachable = |error| Error::Message(format!("the host cannot be reached: {error}"));
        let (head, body) = response.map_err(unreachable)?.into_parts();
        self.is_refused.store(matches!(head.status.as_u16(), 401 | 403), Ordering::Relaxed);
        let limit = 8 * MAX_POLICY_BYTES as u64;
        let text = body.into_with_config().limit(limit).read_to_string().map_err(unreachable)?;
        serde_json::from_str(&text).ok().filter(|_| head.status == 200).ok_or_else(|| {
            Error::Message(format!("the host answered {}: {:.200}", head.status, text.trim()))
        })
    }
}

#[derive(serde::Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    request: &'a Request<'a>,
    root: &'a str,
    home: &'a str,
    real_paths: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    task_files: &'a BTreeMap<String, String>,
    delegated: bool,
}
