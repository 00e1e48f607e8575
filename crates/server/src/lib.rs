//! One host for a fleet: the HTTP routes and the reviewer's pages, over a [`tollbar_host::Host`].

mod access;
mod app;
mod client_address;
mod cors;
mod deadline;
mod exact;
mod failure;
mod identity;
mod input;
mod large;
mod listen;
mod listing;
mod oidc;
mod origin;
mod pages;
mod prefix;
mod pulse;
mod reporter;
mod routes;
mod telemetry;
mod tenants;
mod time_text;
mod tls;
mod upkeep;
mod wrong_keys;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use tollbar_core::Folders;
use tollbar_host::{Author, Error, Host, Options, Result, Role, time};

use app::App;
#[doc(hidden)]
pub use identity::KEY_LAG;
pub use oidc::{Oidc, OidcTenant};
use telemetry::Telemetry;

/// Who may check, and poll an approval, with no key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keyless {
    /// Nobody.
    Never,
    /// Anyone, if the server listens on loopback only, and has no trusted proxy.
    #[default]
    OnLoopback,
    /// Anyone who can reach it.
    Anywhere,
}

/// What a [`Server`] is started with. Start from [`Config::new`] and set fields.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The policy file of the tenant `local`.
    pub policy: PathBuf,
    /// A SQLite file or a `postgres://` URL.
    pub store: String,
    /// The store's settings. Its `base_url` is where people reach the server.
    pub options: Options,
    /// Where it listens. `127.0.0.1:8080` by default.
    pub address: SocketAddr,
    /// An admin key for all tenants, which is not stored.
    pub api_key: Option<String>,
    /// The provider with which reviewers may sign in.
    pub oidc: Option<Oidc>,
    /// A key that can do nothing but read all of `/metrics`.
    pub metrics_key: Option<String>,
    /// Who needs no key.
    pub keyless: Keyless,
    /// For requests that do not name their own.
    pub folders: Folders,
    /// Further connections wait. 1,000 by default.
    pub max_connections: usize,
    /// A PEM file with the server's certificate and then its issuers. With it, the server speaks
    /// only HTTPS. It and the key are read again when they change.
    pub tls_cert: Option<PathBuf>,
    /// A PEM file with that certificate's private key.
    pub tls_key: Option<PathBuf>,
    /// The origins whose pages may call the routes, such as `https://app.example.com`.
    pub cors_origins: Vec<String>,
    /// The addresses and ranges, such as `10.0.0.0/8`, whose `X-Forwarded-For` header is believed.
    pub trusted_proxies: Vec<String>,
}

impl Config {
    /// With the defaults for all else.
    pub fn new(policy: PathBuf, store: String) -> Self {
        Self {
            policy,
            store,
            options: Options::default(),
            address: ([127, 0, 0, 1], 8080).into(),
            api_key: None,
            oidc: None,
            metrics_key: None,
            keyless: Keyless::default(),
            folders: Folders::default(),
            max_connections: 1000,
            tls_cert: None,
            tls_key: None,
            cors_origins: Vec::new(),
            trusted_proxies: Vec::new(),
        }
    }
}

/// A server that has its port, store and policy.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
}

/// The admin key that a first start made.
#[derive(Debug)]
#[non_exhaustive]
pub struct FirstKey {
    /// It cannot be had again.
    pub secret: String,
    /// Signs one browser in with it.
    pub link: String,
}

impl Server {
    /// Takes the port, opens the store and loads the policies.
    pub fn bind(mut config: Config) -> Result<Self> {
        for (name, key) in [("API", &config.api_key), ("metrics", &config.metrics_key)] {
            if key
                .as_ref()
                .is_some_and(|key| key.is_empty() || !key.bytes().all(|it| it.is_ascii_graphic()))
            {
                let problem = format!("the {name} key must be ASCII with no spaces, and not empty");
                return Err(Error::Invalid(problem));
            }
        }
        // The limit on wrong keys does not cover it.
        if config.metrics_key.as_ref().is_some_and(|key| key.len() < wrong_keys::LONG_KEY) {
            return Err(Error::Invalid("the metrics key must have at least 32 characters".into()));
        }
        let cannot =
            |error| Error::Invalid(format!("cannot listen on {}: {error}", config.address));
        let listener = TcpListener::bind(config.address).map_err(cannot)?;
        config.address = listener.local_addr().map_err(cannot)?;
        config.cors_origins = origin::cors_origins(&config.cors_origins)?;
        let base_url = origin::base_url(&config)?;
        config.options.base_url = Some(base_url.clone());
        let telemetry = Telemetry::new()?;
        config.options.observer = Some(telemetry.observer());
        let host = Host::open(&config.store, config.options.clone())?;
        Ok(Self { app: Arc::new(App::new(config, base_url, host, telemetry)?), listener })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.app.config.address
    }

    /// The same as a URL, which starts with `https` if it has a certificate.
    pub fn url(&self) -> String {
        format!("{}://{}", origin::scheme(&self.app.config), self.address())
    }

    /// Makes an admin key if there is none, neither given nor stored.
    pub fn make_first_key(&self) -> Result<Option<FirstKey>> {
        let App { host, config, base_url, .. } = &*self.app;
        let keys = host.keys()?;
        if config.api_key.is_some()
            || keys.iter().any(|key| {
                key.role == Role::Admin && key.issuer.is_none() && key.is_active(time::now())
            })
        {
            return Ok(None);
        }
        let (key, secret) =
            host.by(Author::new("server", "first start")).create_key(Role::Admin, "admin", None)?;
        let link = format!("{base_url}/sign-in?token={}", identity::open_link(host, key.id)?.token);
        Ok(Some(FirstKey { secret, link }))
    }

    /// Serves until SIGINT or SIGTERM, and then finishes what it has begun. `on_ready` is called
    /// once those signals are heeded.
    pub fn run(self, on_ready: impl FnOnce()) -> std::io::Result<()> {
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let served = runtime.block_on(listen::serve(self.app.clone(), self.listener, on_ready));
        // It waits for the calls that are under way, whose spans would otherwise come too late.
        drop(runtime);
        self.app.telemetry.spans.shut_down();
        served
    }
}
