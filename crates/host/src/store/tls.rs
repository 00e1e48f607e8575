//! The TLS settings of PostgreSQL's own client, from the URL or else from its environment variables.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use rustls::sign::SingleCertAndKey;
use rustls::{ClientConfig, crypto};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, Host, SslMode};

use super::verifier::{Trust, Verifier};
use crate::certificates::read_certified_key;
use crate::error::{Error, Result};

/// Each parameter of the URL, and the variable that stands in for it.
const SETTINGS: [(&str, &str); 8] = [
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("channel_binding", "PGCHANNELBINDING"),
];

/// The settings that have a value, by their names in the URL.
pub(super) struct Tls(BTreeMap<&'static str, String>);

impl Tls {
    /// The driver knows few of these settings, so it is given the URL without them.
    pub(super) fn split_from(url: &str) -> Result<(Config, Self)> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut kept, mut settings) = (Vec::new(), BTreeMap::new());
        for pair in query.split_terminator('&') {
            let (name, value) = pair.split_once('=').unwrap_or_default();
            match SETTINGS.into_iter().find(|(known, _)| *known == name) {
                Some((name, _)) => {
                    settings.insert(name, percent_decode_str(value).decode_utf8_lossy().into());
                }
                None => kept.push(pair),
            }
        }
        let is_rooted = settings.get("sslrootcert").is_some_and(|it: &String| !it.is_empty());
        // A variable that was set for other programs must not undo what the URL asks for.
        if is_rooted && std::env::var("PGSSLMODE").is_ok_and(|mode| mode == "disable") {
            settings.entry("sslmode").or_insert_with(|| "require".into());
        }
        for (name, variable) in SETTINGS {
            settings.entry(name).or_insert_with(|| std::env::var(variable).unwrap_or_default());
        }
        settings.retain(|_, value| !value.is_empty());
        let tls = Self(settings);

        // The URL may hold a password, so no message repeats it.
        let mut config: Config =
            format!("{base}?{}", kept.join("&")).parse().map_err(Error::store)?;
        let is_local = config.get_hostaddrs().is_empty()
            && !config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)));
        let mode = match tls.get("sslmode").unwrap_or("prefer") {
            "disable" => SslMode::Disable,
            "allow" | "prefer" if !is_rooted && tls.get("sslrootcert") != Some("system") => {
                SslMode::Prefer
            }
            "allow" | "prefer" | "require" | "verify-ca" | "verify-full" => SslMode::Require,
            _ => {
                let modes = "disable, allow, prefer, require, verify-ca or verify-full";
                return Err(invalid("sslmode", modes));
            }
        };
        // PostgreSQL speaks no TLS on a Unix socket.
        config.ssl_mode(if is_local { SslMode::Disable } else { mode });
        config.channel_binding(match tls.get("channel_binding").unwrap_or("prefer") {
            "disable" => ChannelBinding::Disable,
            "prefer" => ChannelBinding::Prefer,
            "require" => ChannelBinding::Require,
            _ => return Err(invalid("channel_binding", "disable, prefer or require")),
        });
        let is_plain = config.get_ssl_mode() == SslMode::Disable;
        Ok((config, if is_plain { Self(BTreeMap::new()) } else { tls }))
    }

    /// It reads the files, so that a new connection has a renewed certificate.
    pub(super) fn client_config(&self) -> Result<ClientConfig> {
        let versions = match self.get("ssl_min_protocol_version").unwrap_or("TLSv1.2") {
            "TLSv1" | "TLSv1.1" | "TLSv1.2" => rustls::DEFAULT_VERSIONS,
            "TLSv1.3" => TLS_1_3,
            _ => return Err(invalid("ssl_min_protocol_version", "TLSv1.2 or TLSv1.3")),
        };
        let builder = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(versions)
            .map_err(Error::store)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Verifier::new(self.trust()?)));
        match (self.get("sslcert"), self.get("sslkey")) {
            (None, None) => Ok(builder.with_no_client_auth()),
            (None, Some(_)) => Err(invalid("sslcert", "given with `sslkey`")),
            (Some(chain), key) => {
                let own = read_certified_key(chain.as_ref(), key.unwrap_or(chain).as_ref());
                let own = own.map_err(|cause| Error::Store(format!("`sslcert`: {cause}")))?;
                Ok(builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(own))))
            }
        }
    }

    /// `None` takes any certificate.
    fn trust(&self) -> Result<Option<Trust>> {
        let is_verifying = matches!(self.get("sslmode"), Some("verify-ca" | "verify-full"));
        let roots = self.get("sslrootcert");
        if roots.is_none() && !is_verifying {
            return Ok(None);
        }
        if self.get("sslcrldir").is_some() {
            return Err(invalid("sslcrldir", "unset; put the lists in one `sslcrl` file"));
        }
        let roots = roots.filter(|file| *file != "system").map(Path::new);
        let revoked = self.get("sslcrl").map(Path::new);
        Trust::new(roots, revoked, is_verifying).map(Some).map_err(Error::Store)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}

static TLS_1_3: &[&rustls::SupportedProtocolVersion] = &[&rustls::version::TLS13];

fn invalid(setting: &str, expected: &str) -> Error {
    Error::Invalid(format!("PostgreSQL's `{setting}` must be {expected}"))
}

/// The cryptography of every TLS connection.
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc"
)]
pub fn provider() -> Arc<crypto::CryptoProvider> {
    Arc::new(crypto::ring::default_provider())
}
