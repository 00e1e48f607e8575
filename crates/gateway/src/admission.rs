//! Who may use a listener, and as which agent.

use std::sync::Arc;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use serde_json::Value;
use tollbar_core::{check_context, sha256, unrounded};
use url::{Host, Url};

use crate::caller::Caller;
use crate::failure::Failure;
use crate::guard::{Guard, KeyHolder};

/// Opens the names of the headers that are for the gateway, and go no further. `Authorization` and
/// `X-Api-Key` are the upstream's.
pub(crate) const OWN_HEADERS: &str = "x-tollbar-";
const KEY: &str = "X-Tollbar-Key";
const AGENT: &str = "X-Tollbar-Agent";
const SESSION: &str = "X-Tollbar-Session";
const CONTEXT: &str = "X-Tollbar-Context";

/// What the flags say of callers.
pub struct Admission {
    /// What decides their calls, and knows their keys.
    pub guard: Arc<dyn Guard>,
    /// The agent of every call, if a flag names one.
    pub agent: Option<String>,
    /// The agent where nothing names one.
    pub usual_agent: &'static str,
    /// The id of this run, which is the session of callers that name none.
    pub session: String,
    /// Its fields stand over those of a header's context.
    pub context: Option<Value>,
    /// A listener beyond loopback sets it.
    pub requires_key: bool,
    /// The web pages that may call, each as a browser writes its origin.
    pub origins: Vec<String>,
}

impl Admission {
    /// The caller that the flags alone name, as on standard input. It blocks.
    pub fn local_caller(&self) -> Caller {
        Caller {
            guard: self.guard.clone(),
            agent: self.guard.agent(self.agent.as_deref().unwrap_or(self.usual_agent)),
            session: self.session.clone(),
            names_session: false,
            context: self.context.clone(),
            key: None,
        }
    }

    /// A missing or wrong key is the one failure with the status 401.
    pub(crate) async fn admit(self: Arc<Self>, headers: HeaderMap) -> Result<Caller, Failure> {
        // Only a store or host can block, and a turn to another thread takes time.
        if !headers.contains_key(KEY) && !self.guard.is_remote() {
            return self.caller(&headers);
        }
        let failed = |_| Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, "Tollbar failed"));
        tokio::task::spawn_blocking(move || self.caller(&headers)).await.unwrap_or_else(failed)
    }

    fn caller(&self, headers: &HeaderMap) -> Result<Caller, Failure> {
        let origin = text(headers, "Origin")?;
        if origin.is_some_and(|origin| !self.origins.iter().any(|it| it == origin)) {
            return Err(forbidden("the Origin header names a site that no --allow-origin does"));
        }
        let named = match (self.agent.as_deref(), text(headers, AGENT)?) {
            (Some(fixed), Some(named)) if fixed != named => {
                return Err(forbidden(format!("this gateway is for the agent `{fixed}` only")));
            }
            (fixed, named) => fixed.or(named),
        };
        let key = text(headers, KEY)?;
        let (guard, agent) = match key {
            Some(key) => self.by_key(key, named)?,
            None if self.requires_key => {
                let problem = format!("this needs an agent's key in the {KEY} header");
                return Err(Failure::new(StatusCode::UNAUTHORIZED, problem));
            }
            None if names_loopback(headers) => {
                (self.guard.clone(), self.guard.agent(named.unwrap_or(self.usual_agent)))
            }
            None => return Err(forbidden("with no key, the Host header must be loopback")),
        };
        let session = text(headers, SESSION)?;
        let own_session = || format!("{}-{:.8}", self.session, sha256(&[agent.as_bytes()]));
        Ok(Caller {
            session: session.map_or_else(own_session, String::from),
            names_session: session.is_some(),
            context: self.context_with(text(headers, CONTEXT)?)?,
            key: key.map(String::from),
            guard,
            agent,
        })
    }

    fn by_key(&self, key: &str, named: Option<&str>) -> Result<(Arc<dyn Guard>, String), Failure> {
        let unavailable = |cause| {
            tracing::warn!("a key could not be checked: {cause}");
            Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the key cannot be checked now")
        };
        let holder = self.guard.clone().key_holder(key).map_err(unavailable)?;
        let problem = "the key is unknown, revoked, expired, or not an agent's key of this tenant";
        let KeyHolder { agents, guard } =
            holder.ok_or_else(|| Failure::new(StatusCode::UNAUTHORIZED, problem))?;
        match named {
            None => Ok((guard, agents.own)),
            Some(named) if agents.includes(named) => Ok((guard, named.into())),
            Some(_) => Err(forbidden(format!("the key is for the agent `{}`", agents.own))),
        }
    }

    fn context_with(&self, header: Option<&str>) -> Result<Option<Value>, Failure> {
        let Some(header) = header else { return Ok(self.context.clone()) };
        let bad = |cause: &str| bad_header(CONTEXT, &format!("is not a context: {cause}"));
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(header)
            .and_then(|value| serde_json::from_value(unrounded(value, header.as_bytes())))
            .map_err(|error| bad(&error.to_string()))?;
        fields.extend(
            self.context
                .iter()
                .filter_map(Value::as_object)
                .flatten()
                .map(|(name, value)| (name.clone(), value.clone())),
        );
        let context = Value::Object(fields);
        check_context(&context).map_err(bad)?;
        Ok(Some(context))
    }
}

/// Moves a key that opens the path to its header, so that it is checked and goes no further.
pub(crate) fn take_key_from_path(request: &mut Request) {
    let split = |uri: &Uri| {
        let target = uri.path_and_query()?.as_str().strip_prefix('/')?;
        let (key, rest) = target.split_at(target.find(['/', '?']).unwrap_or(target.len()));
        let rest = ["/", rest.trim_start_matches('/')].concat().parse::<Uri>().ok()?;
        key.parse::<HeaderValue>().ok().filter(|_| key.starts_with("tb_")).zip(Some(rest))
    };
    if let Some((key, rest)) = split(request.uri()) {
        request.headers_mut().append(KEY, key);
        *request.uri_mut() = rest;
    }
}

/// Nothing if it is missing or empty.
fn text<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, Failure> {
    let mut values = headers.get_all(name).iter();
    let Some(value) = values.next() else { return Ok(None) };
    if values.next().is_some() {
        return Err(bad_header(name, "is there twice"));
    }
    let text = str::from_utf8(value.as_bytes()).map_err(|_| bad_header(name, "is not UTF-8"))?;
    Ok(Some(text.trim()).filter(|text| !text.is_empty()))
}

/// Any other name may be one that a web page has pointed at this machine.
fn names_loopback(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let url = host.and_then(|host| Url::parse(&["http://", host].concat()).ok());
    match url.as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

fn forbidden(message: impl Into<String>) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, message)
}

fn bad_header(name: &str, problem: &str) -> Failure {
    Failure::new(StatusCode::BAD_REQUEST, format!("the {name} header {problem}"))
}
