//! HTTPS, from a certificate and a key that may be renewed while the server runs.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustls::ServerConfig;
use rustls::pki_types::UnixTime;
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use tokio_rustls::TlsAcceptor;
use tollbar_host::certificates::{check_dates, provider, read_certified_key};
use tollbar_host::{Error, Result};

use crate::Config;
use crate::app::locked;

pub(crate) struct Tls {
    pub(crate) acceptor: TlsAcceptor,
    files: [PathBuf; 2],
    in_force: Arc<InForce>,
    seen: Mutex<Seen>,
}

/// What the files held at the last look, and what came of it.
#[derive(Default)]
struct Seen {
    contents: [Option<Vec<u8>>; 2],
    is_tried: bool,
    is_refused: bool,
}

#[derive(Debug)]
struct InForce(Mutex<Arc<CertifiedKey>>);

impl ResolvesServerCert for InForce {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(locked(&self.0).clone())
    }
}

impl Tls {
    pub(crate) fn load(config: &Config) -> Result<Option<Self>> {
        let files = match (config.tls_cert.clone(), config.tls_key.clone()) {
            (None, None) => return Ok(None),
            (Some(chain), Some(key)) => [chain, key],
            _ => return Err(Error::Invalid("TLS needs both a certificate and its key".into())),
        };
        let seen = Seen { contents: contents(&files), is_tried: true, is_refused: false };
        let [chain, key] = &files;
        let first = read_certified_key(chain, key).map_err(Error::Invalid)?;
        let in_force = Arc::new(InForce(Mutex::new(first.into())));
        let mut settings = ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .map_err(|error| Error::Engine(error.to_string()))?
            .with_no_client_auth()
            .with_cert_resolver(in_force.clone());
        settings.alpn_protocols = vec![b"http/1.1".into()];
        Ok(Some(Self { acceptor: Arc::new(settings).into(), files, in_force, seen: seen.into() }))
    }

    /// Takes the files only once two looks agree, since a renewal writes one after the other.
    pub(crate) fn follow_files(&self) {
        let (contents, mut seen) = (contents(&self.files), locked(&self.seen));
        if seen.contents != contents {
            (seen.contents, seen.is_tried) = (contents, false);
        } else if !std::mem::replace(&mut seen.is_tried, true) {
            let [chain, key] = &self.files;
            let renewed = read_certified_key(chain, key);
            seen.is_refused = renewed.is_err();
            match renewed {
                Ok(renewed) => {
                    *locked(&self.in_force.0) = renewed.into();
                    tracing::info!("loaded the TLS certificate");
                }
                Err(cause) => tracing::warn!("the new TLS certificate is not in force: {cause}"),
            }
        }
    }

    /// For anyone to read, so they name no file.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let in_force = locked(&self.in_force.0).clone();
        let is_outdated =
            in_force.cert.first().is_some_and(|own| check_dates(own, UnixTime::now()).is_err());
        let refused = locked(&self.seen)
            .is_refused
            .then_some("the new TLS certificate is not in force; the server's log has the cause");
        let outdated =
            is_outdated.then_some("the TLS certificate has expired, or is not valid yet");
        refused.into_iter().chain(outdated).map(String::from)
    }
}

fn contents(files: &[PathBuf; 2]) -> [Option<Vec<u8>>; 2] {
    files.each_ref().map(|file| std::fs::read(file).ok())
}
