//! Signed statements of where the trails ended, to keep where the store's owner cannot write.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ed25519_dalek::pkcs8::spki::der::pem::LineEnding;
use ed25519_dalek::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, KeypairBytes,
};
use ed25519_dalek::{Signature, Signer, VerifyingKey};
use serde::{Deserialize, Serialize};
use tollbar_core::{Head, Millis};

use crate::error::{Error, Result};

const FORMAT: u32 = 1;

/// An Ed25519 private key. It is never written to a store.
pub struct SigningKey(ed25519_dalek::SigningKey);

impl SigningKey {
    /// A new random key.
    pub fn generate() -> Result<Self> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(invalid("the system gives no randomness"))?;
        Ok(Self(secret.into()))
    }

    /// Reads PKCS #8 in PEM, as `openssl genpkey -algorithm ed25519` writes it.
    pub fn from_pem(pem: &str) -> Result<Self> {
        let key = ed25519_dalek::SigningKey::from_pkcs8_pem(trimmed(pem));
        key.map(Self).map_err(invalid("this is not an Ed25519 private key in PEM"))
    }

    /// The private key in that form.
    pub fn to_pem(&self) -> Result<String> {
        // OpenSSL does not read the form that also holds the public key.
        let bare = KeypairBytes { secret_key: self.0.to_bytes(), public_key: None };
        Ok(bare
            .to_pkcs8_pem(LineEnding::LF)
            .map_err(invalid("the key cannot be written"))?
            .to_string())
    }

    /// The public key in PEM, for [`Checkpoint::open`].
    pub fn public_pem(&self) -> Result<String> {
        self.0
            .verifying_key()
            .to_public_key_pem(LineEnding::LF)
            .map_err(invalid("the key cannot be written"))
    }

    /// Vouches that these tenants' trails had these ends at the time `at`.
    pub fn sign(&self, heads: impl IntoIterator<Item = (String, Head)>, at: Millis) -> Checkpoint {
        let mut signed = Signed {
            format: FORMAT,
            at,
            heads: heads.into_iter().collect(),
            signature: String::new(),
        };
        signed.signature =
            BASE64_STANDARD.encode(self.0.sign(signed.message().as_bytes()).to_bytes());
        Checkpoint(signed)
    }
}

/// The ends of all trails at one time, under a signature that holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Checkpoint(Signed);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Signed {
    format: u32,
    at: Millis,
    heads: BTreeMap<String, Head>,
    signature: String,
}

impl Signed {
    fn message(&self) -> String {
        let heads = self
            .heads
            .iter()
            .map(|(tenant, Head { seq, hash })| format!("{tenant} {seq} {hash}\n"));
        format!("tollbar-checkpoint {}\n{}\n{}", self.format, self.at, heads.collect::<String>())
    }
}

impl Checkpoint {
    /// Reads a checkpoint's JSON, if the holder of the key with `public_pem` signed it.
    pub fn open(json: &str, public_pem: &str) -> Result<Self> {
        let key = VerifyingKey::from_public_key_pem(trimmed(public_pem))
            .map_err(invalid("this is not an Ed25519 public key in PEM"))?;
        let signed: Signed =
            serde_json::from_str(trimmed(json)).map_err(invalid("this is not a checkpoint"))?;
        if signed.format != FORMAT {
            return Err(Error::Invalid(format!(
                "the checkpoint has format {}, and this release reads {FORMAT}",
                signed.format
            )));
        }
        // Otherwise one head's text could swallow the next.
        let is_plain = signed
            .heads
            .iter()
            .all(|(tenant, head)| ![tenant, &head.hash].iter().any(|it| it.contains([' ', '\n'])));
        let signature = BASE64_STANDARD
            .decode(&signed.signature)
            .ok()
            .and_then(|bytes| Signature::from_slice(&bytes).ok());
        match signature.is_some_and(|it| {
            is_plain && key.verify_strict(signed.message().as_bytes(), &it).is_ok()
        }) {
            true => Ok(Self(signed)),
            false => {
                Err(Error::Invalid("the checkpoint was changed, or signed with another key".into()))
            }
        }
    }

    /// When it was made.
    pub fn at(&self) -> Millis {
        self.0.at
    }

    /// The end of each tenant's trail.
    pub fn heads(&self) -> &BTreeMap<String, Head> {
        &self.0.heads
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

fn invalid<E: std::fmt::Display>(what: &str) -> impl Fn(E) -> Error {
    move |cause| Error::Invalid(format!("{what}: {cause}"))
}
