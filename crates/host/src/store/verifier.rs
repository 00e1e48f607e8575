//! Checks a PostgreSQL server's certificate. Its own client takes some that the web's rules do not:
//! a self-signed authority's, and one that names its host only as the common name.

use std::path::Path;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, RootCertStore, SignatureScheme};
use x509_cert::Version;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;

use super::tls::provider;
use crate::certificates;

type Checked<T> = Result<T, rustls::Error>;

/// Whose certificates count.
#[derive(Debug)]
pub(super) struct Trust {
    chains: Arc<WebPkiServerVerifier>,
    /// Those of the `sslrootcert` file. With none, the roots are the system's.
    listed: Vec<CertificateDer<'static>>,
    /// Whether the mode is `verify-ca` or `verify-full`.
    is_verifying: bool,
}

impl Trust {
    pub(super) fn new(
        roots_file: Option<&Path>,
        revoked_file: Option<&Path>,
        is_verifying: bool,
    ) -> Result<Self, String> {
        let mut roots = RootCertStore::empty();
        let listed = roots_file.map(|file| certificates::read(file, "certificate")).transpose();
        let listed = listed.map_err(|cause| format!("`sslrootcert`: {cause}"))?;
        roots.add_parsable_certificates(
            listed.clone().unwrap_or_else(|| rustls_native_certs::load_native_certs().certs),
        );
        let revoked = revoked_file.map(|file| certificates::read(file, "revocation list"));
        let revoked = revoked.transpose().map_err(|cause| format!("`sslcrl`: {cause}"))?;
        let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), provider())
            .with_crls(revoked.unwrap_or_default())
            .enforce_revocation_expiration()
            .build()
            .map_err(|error| format!("`sslrootcert` or `sslcrl`: {error}"))?;
        Ok(Self { chains, listed: listed.unwrap_or_default(), is_verifying })
    }

    fn check(
        &self,
        own: &CertificateDer<'_>,
        others: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        now: UnixTime,
    ) -> Checked<()> {
        let fields = certificates::parse(own)?;
        if fields.issuer == fields.subject && self.listed.iter().any(|it| it == own) {
            certificates::check_dates(own, now)?;
            // Where the file has no other, this certificate alone tells which server is meant.
            let is_pinned = !self.is_verifying && self.listed.len() == 1;
            return if is_pinned { Ok(()) } else { check_name(own, name) };
        }
        if fields.version == Version::V1 {
            return Err(rustls::Error::General(
                "the server's certificate has X.509 version 1; issue it with a subjectAltName"
                    .into(),
            ));
        }
        match self.chains.verify_server_cert(own, others, name, &[], now) {
            // The name is checked last, so the chain is sound. A public authority signs for anyone.
            Err(rustls::Error::InvalidCertificate(
                CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
            )) if !self.listed.is_empty() => check_name(own, name),
            checked => checked.map(drop),
        }
    }
}

/// The common name counts only if there is no alternative name of the host's kind.
fn check_name(own: &CertificateDer<'_>, name: &ServerName<'_>) -> Checked<()> {
    let fields = certificates::parse(own)?;
    let alternatives = fields.get::<SubjectAltName>().map_err(|_| CertificateError::BadEncoding)?;
    let is_of_its_kind = |alternative: &GeneralName| match name {
        ServerName::IpAddress(_) => matches!(alternative, GeneralName::IpAddress(_)),
        _ => matches!(alternative, GeneralName::DnsName(_)),
    };
    if alternatives.is_some_and(|(_, names)| names.0.iter().any(is_of_its_kind)) {
        return verify_server_name(&ParsedCertificate::try_from(own)?, name);
    }
    let mut parts = fields.subject.0.iter().flat_map(|part| part.0.iter());
    let common = parts.find(|part| part.oid == COMMON_NAME).map(|part| part.value.value());
    match common.is_some_and(|it| it.eq_ignore_ascii_case(name.to_str().as_bytes())) {
        true => Ok(()),
        false => Err(CertificateError::NotValidForName.into()),
    }
}

#[derive(Debug)]
pub(super) struct Verifier {
    /// With none it encrypts, and takes any certificate.
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub(super) fn new(trust: Option<Trust>) -> Self {
        Self { trust, algorithms: provider().signature_verification_algorithms }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        others: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Checked<ServerCertVerified> {
        self.trust.iter().try_for_each(|trust| trust.check(own, others, name, now))?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    /// By the bare key, which a certificate of any version has.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Checked<HandshakeSignatureValid> {
        let key = certificates::public_key(certificate)?;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
