//! Who may use a server: keys, and the browsers that have signed in with one.

mod keys;
mod logins;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::error::{Error, Result};

pub use keys::{ApiKey, Role};
pub use logins::Login;

/// With 256 random bits, a plain hash is enough to keep it from whoever reads the store.
fn new_secret(prefix: &str) -> Result<String> {
    Ok([prefix, &BASE64_URL_SAFE_NO_PAD.encode(random()?)].concat())
}

pub(crate) fn random() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Engine(format!("the system gives no randomness: {error}")))?;
    Ok(bytes)
}
