//! `tollbar serve`

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use tollbar_core::{Folders, Millis};
use tollbar_server::{Config, Keyless, Server};

use crate::error::Result;
use crate::oidc_flags::OidcFlags;
use crate::status::Status;
use crate::store::{self, Location};
use crate::{engine, folders, output};

/// What `0` stands for: a century.
const NO_LIMIT: Millis = 36_525 * 86_400_000;

#[derive(Args)]
pub struct Options {
    /// The policy of the tenant `local`, reloaded when it changes [default: $TOLLBAR_POLICY, or tollbar.yaml]
    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// The address to listen on
    #[arg(long, visible_alias = "host", value_name = "IP", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port; 0 takes a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// An admin key for all tenants [default: the first start makes one]
    #[arg(long, value_name = "KEY", env = "TOLLBAR_API_KEY", hide_env_values = true)]
    api_key: Option<String>,
    /// A key that can only read /metrics, with the series that name tenants and agents
    #[arg(long, value_name = "KEY", env = "TOLLBAR_METRICS_KEY", hide_env_values = true)]
    metrics_key: Option<String>,
    /// Where people reach the server, for links [default: its address]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Speak HTTPS with this PEM certificate and its issuers, reloaded when it changes
    #[arg(long, value_name = "FILE", env = "TOLLBAR_TLS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, likewise
    #[arg(long, value_name = "FILE", env = "TOLLBAR_TLS_KEY", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Let the pages of this origin call the routes; may be repeated
    #[arg(long, value_name = "URL", value_delimiter = ',')]
    cors_origin: Vec<String>,
    /// Believe the X-Forwarded-For header of this address or range; may be repeated
    #[arg(long, value_name = "IP", value_delimiter = ',')]
    trusted_proxy: Vec<String>,
    /// That of the Slack app whose webhooks get the notices, which then have buttons
    #[arg(
        long,
        value_name = "SECRET",
        env = "TOLLBAR_SLACK_SIGNING_SECRET",
        hide_env_values = true
    )]
    slack_signing_secret: Option<String>,
    /// Take checks that have no key, although it listens beyond loopback
    #[arg(long)]
    allow_keyless: bool,
    /// Take none, even on loopback; use it behind a proxy on the same machine
    #[arg(long, conflicts_with = "allow_keyless")]
    require_key: bool,
    /// How long an approval waits for an answer; 0 is no limit
    #[arg(long, value_name = "TIME", value_parser = store::duration, default_value = "1h")]
    approval_ttl: Millis,
    /// How long an approved action may wait to run; 0 is no limit
    #[arg(long, value_name = "TIME", value_parser = store::duration, default_value = "5m")]
    approval_validity: Millis,
    /// Forget a session's spend after this long without a call; 0 is never
    #[arg(long, visible_alias = "session-cost-ttl", value_name = "TIME", value_parser = store::duration, default_value = "24h")]
    session_ttl: Millis,
    /// Further connections wait
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..))]
    max_connections: u16,
    /// The folder of relative paths, for clients that do not send their own [default: unknown]
    #[arg(long, value_name = "FOLDER")]
    root: Option<String>,
    /// What `~` stands for, likewise
    #[arg(long, value_name = "FOLDER")]
    home: Option<String>,
    #[command(flatten)]
    oidc: OidcFlags,
}

pub fn run(options: Options) -> Result<Status> {
    output::show_log();
    let config = config(options)?;
    // For its errors, with their lines. The server logs the warnings.
    engine::parse_policy(engine::read_policy(&config.policy)?, &config.folders)?;
    let server = Server::bind(config)?;
    let mut greeting = String::new();
    if let Some(first) = server.make_first_key()? {
        greeting = format!(
            "Made an admin key, which is shown only now: {}\nSign in once, within an hour: {}\n",
            first.secret, first.link
        );
    }
    greeting += &format!("Listening on {}\n", server.url());
    server.run(|| drop(output::print(&greeting)))?;
    Ok(Status::Success)
}

fn config(options: Options) -> Result<Config> {
    let policy = options.policy.unwrap_or_else(|| engine::default_policy(Path::new("")));
    let mut config = Config::new(policy, options.location.store());
    let [root, home] =
        [options.root, options.home].map(|folder| folders::absolute(&folder.unwrap_or_default()));
    config.folders = Folders { root: root?, home: home? };
    config.address = (options.bind, options.port).into();
    config.oidc = options.oidc.config();
    config.options.slack_signing_secret =
        options.slack_signing_secret.filter(|it| !it.trim().is_empty());
    [config.api_key, config.metrics_key] = [options.api_key, options.metrics_key]
        .map(|key| key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()));
    config.max_connections = options.max_connections.into();
    (config.tls_cert, config.tls_key) = (options.tls_cert, options.tls_key);
    (config.cors_origins, config.trusted_proxies) = (options.cors_origin, options.trusted_proxy);
    config.keyless = match (options.allow_keyless, options.require_key) {
        (true, _) => Keyless::Anywhere,
        (_, true) => Keyless::Never,
        _ => Keyless::OnLoopback,
    };
    config.options.base_url = options.base_url;
    [config.options.approval_ttl, config.options.approval_validity, config.options.session_ttl] =
        [options.approval_ttl, options.approval_validity, options.session_ttl]
            .map(|millis| Duration::from_millis(if millis == 0 { NO_LIMIT } else { millis }));
    Ok(config)
}
