//! Who may use a server: keys, people who sign in elsewhere, and their browsers.

mod accounts;
mod keys;
mod logins;
pub(crate) mod reviewers;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

pub use accounts::Account;
pub(crate) use keys::stored_key;
pub use keys::{ApiKey, NewKey, Role};
pub use logins::Login;
pub use reviewers::Reviewer;

/// With 256 random bits, a plain hash is enough to keep it from whoever reads the store.
fn new_secret(prefix: &str) -> Result<String> {
    Ok([prefix, &BASE64_URL_SAFE_NO_PAD.encode(random()?)].concat())
}

/// It is as hard to guess as `seed`.
fn derived_secret(prefix: &str, seed: &str) -> String {
    [prefix, &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest([prefix, seed].concat()))].concat()
}

pub(crate) fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Engine(format!("the system gives no randomness: {error}")))?;
    Ok(bytes)
}
