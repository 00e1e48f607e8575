//! What all requests share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::{Notify, Semaphore, watch};
use tollbar_host::{Error, Host, Result, SlackApp};

use crate::Config;
use crate::client_address::TrustedProxies;
use crate::identity::KnownKeys;
use crate::oidc::Provider;
use crate::pulse::Pulse;
use crate::telemetry::Telemetry;
use crate::tenants::Tenants;
use crate::tls::Tls;
use crate::wrong_keys::WrongKeys;

pub(crate) struct App {
    pub(crate) config: Config,
    pub(crate) base_url: String,
    pub(crate) host: Host,
    pub(crate) oidc: Option<Arc<Provider>>,
    pub(crate) slack: Option<SlackApp>,
    pub(crate) tenants: Tenants,
    pub(crate) known_keys: KnownKeys,
    pub(crate) wrong_keys: WrongKeys,
    pub(crate) proxies: TrustedProxies,
    pub(crate) tls: Option<Tls>,
    /// Held during a probe of the store, so that those who ask together share its result.
    pub(crate) probing: tokio::sync::Mutex<()>,
    pub(crate) pulse: Pulse,
    pub(crate) telemetry: Arc<Telemetry>,
    pub(crate) started: Instant,
    pub(crate) stopping: watch::Sender<bool>,
    /// Rung when an approval is answered here, since a call may now be due.
    pub(crate) answered: Notify,
    /// For short uses of the store.
    pub(crate) store: Lane,
    /// For those that may read a whole trail.
    pub(crate) scans: Lane,
    /// For those that wait on a connector or on Slack.
    pub(crate) calls: Lane,
    /// For those that wait on the identity provider.
    pub(crate) sign_ins: Lane,
}

impl App {
    pub(crate) fn new(
        config: Config,
        base_url: String,
        host: Host,
        telemetry: Arc<Telemetry>,
    ) -> Result<Self> {
        Ok(Self {
            proxies: TrustedProxies::parse(&config.trusted_proxies)?,
            tls: Tls::load(&config)?,
            tenants: Tenants::load(&config, &host)?,
            oidc: config
                .oidc
                .clone()
                .map(|it| Provider::new(it, &base_url))
                .transpose()?
                .map(Arc::new),
            slack: config.options.slack_signing_secret.as_deref().map(SlackApp::new).transpose()?,
            telemetry,
            config,
            base_url,
            host,
            known_keys: KnownKeys::default(),
            wrong_keys: WrongKeys::default(),
            probing: tokio::sync::Mutex::default(),
            pulse: Pulse::default(),
            started: Instant::now(),
            stopping: watch::Sender::new(false),
            answered: Notify::new(),
            store: Lane::new(8),
            scans: Lane::new(2),
            calls: Lane::new(64),
            sign_ins: Lane::new(8),
        })
    }

    /// Returns once the server has been told to stop.
    pub(crate) async fn stopped(&self) {
        let _ = self.stopping.subscribe().wait_for(|is_stopping| *is_stopping).await;
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs blocking work, so many at a time, so that one kind cannot take all threads or connections.
pub(crate) struct Lane(Arc<Semaphore>);

impl Lane {
    fn new(width: usize) -> Self {
        Self(Arc::new(Semaphore::new(width)))
    }

    /// Once begun, `work` ends even if its caller has gone.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = self.0.clone().acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || (work(), drop(place)).0).await;
        done.map_err(|error| Error::Engine(error.to_string()))?
    }
}
