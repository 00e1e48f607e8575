//! `sslmode` and `sslrootcert`, as PostgreSQL's own client takes them.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

use crate::error::{Error, Result};

/// Gives the URL as the driver can read it, which knows neither the verifying modes nor the roots.
pub(super) fn for_postgres(url: &str) -> Result<(String, ClientConfig)> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut kept, mut verifies, mut roots_file) = (Vec::new(), false, None);
    for pair in query.split_terminator('&') {
        match pair.split_once('=') {
            Some(("sslmode", "verify-ca" | "verify-full")) => verifies = true,
            Some(("sslrootcert", _)) => {
                roots_file =
                    url::form_urlencoded::parse(pair.as_bytes()).next().map(|(_, path)| path);
                verifies |= !query.contains("sslmode=disable");
            }
            _ => kept.push(pair),
        }
    }
    kept.extend(verifies.then_some("sslmode=require"));

    let provider = provider();
    let unverified = Arc::new(Unverified(provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(Error::store)?;
    let builder = match verifies {
        true => builder.with_root_certificates(roots(roots_file.as_deref())?),
        false => builder.dangerous().with_custom_certificate_verifier(unverified),
    };
    Ok((format!("{base}?{}", kept.join("&")), builder.with_no_client_auth()))
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc"
)]
pub(crate) fn provider() -> Arc<crypto::CryptoProvider> {
    Arc::new(crypto::ring::default_provider())
}

fn roots(file: Option<&str>) -> Result<RootCertStore> {
    let certificates =
        match file {
            None | Some("system") => rustls_native_certs::load_native_certs().certs,
            Some(file) => CertificateDer::pem_file_iter(file).and_then(Iterator::collect).map_err(
                |error| Error::Invalid(format!("cannot read the `sslrootcert` {file}: {error}")),
            )?,
        };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    Ok(roots)
}

/// `prefer` and `require` encrypt, and take any certificate.
#[derive(Debug)]
struct Unverified(WebPkiSupportedAlgorithms);

type Checked<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for Unverified {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Checked<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
