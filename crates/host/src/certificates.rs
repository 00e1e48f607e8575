//! Certificates and keys in PEM files, for either end of a TLS connection.

use std::fmt::Display;
use std::path::Path;

use rustls::CertificateError;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, SubjectPublicKeyInfoDer, UnixTime};
use rustls::sign::CertifiedKey;
use x509_cert::der::{Decode, Encode};
use x509_cert::{Certificate, TbsCertificate};

pub use crate::store::tls::provider;

/// All of the file's items of one kind, which is called `kind` in an error. There is at least one.
pub(crate) fn read<T: PemObject>(path: &Path, kind: &str) -> Result<Vec<T>, String> {
    let cannot = |cause: &dyn Display| format!("cannot read {}: {cause}", path.display());
    let text = std::fs::read(path).map_err(|error| cannot(&error))?;
    // Windows' editors put a byte order mark first, and joining files leaves it in the middle.
    let text = String::from_utf8_lossy(&text).replace('\u{feff}', "");
    match T::pem_slice_iter(text.as_bytes()).collect::<Result<Vec<_>, pem::Error>>() {
        Ok(items) if !items.is_empty() => Ok(items),
        // The parser's own message could quote a piece of a key.
        _ => Err(cannot(&format_args!("it has no whole {kind} in PEM format"))),
    }
}

/// A chain, with its own certificate first, and the private key of that one.
pub fn read_certified_key(chain_file: &Path, key_file: &Path) -> Result<CertifiedKey, String> {
    let chain = read::<CertificateDer<'static>>(chain_file, "certificate")?;
    let key = read::<PrivateKeyDer<'static>>(key_file, "unencrypted private key")?.swap_remove(0);
    let key = provider().key_provider.load_private_key(key);
    let key = key.map_err(|error| format!("cannot use {}: {error}", key_file.display()))?;
    // `CertifiedKey::from_der` would refuse the version 1 certificates of `openssl x509 -req`.
    if chain.first().and_then(|own| public_key(own).ok()) != key.public_key() {
        return Err(format!(
            "{} is not the key of the first certificate in {}",
            key_file.display(),
            chain_file.display()
        ));
    }
    Ok(CertifiedKey::new(chain, key))
}

/// Whether `now` lies within the certificate's dates.
pub fn check_dates(der: &CertificateDer<'_>, now: UnixTime) -> Result<(), CertificateError> {
    let dates = parse(der)?.validity;
    if now.as_secs() < dates.not_before.to_unix_duration().as_secs() {
        Err(CertificateError::NotValidYet)
    } else if now.as_secs() > dates.not_after.to_unix_duration().as_secs() {
        Err(CertificateError::Expired)
    } else {
        Ok(())
    }
}

pub(crate) fn public_key(
    der: &CertificateDer<'_>,
) -> Result<SubjectPublicKeyInfoDer<'static>, CertificateError> {
    let key = parse(der)?.subject_public_key_info.to_der();
    key.map(Into::into).map_err(|_| CertificateError::BadEncoding)
}

pub(crate) fn parse(der: &CertificateDer<'_>) -> Result<TbsCertificate, CertificateError> {
    let certificate = Certificate::from_der(der).map_err(|_| CertificateError::BadEncoding)?;
    Ok(certificate.tbs_certificate)
}
