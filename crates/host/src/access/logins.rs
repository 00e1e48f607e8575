//! Secrets that stand in for a key for a while. All hosts of a store honour them.

use tollbar_core::{Millis, sha256};

use super::new_secret;
use crate::error::Result;
use crate::host::Host;
use crate::store::Purpose;

/// A secret that stands in for a key.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Login {
    /// What the browser holds.
    pub token: String,
    /// When it lapses.
    pub expires_at: Millis,
}

impl Host {
    /// Makes a token that starts with `prefix`. `key_id` is given the token, and names its key.
    #[doc(hidden)]
    pub fn open_login(
        &self,
        prefix: &str,
        lifetime: Millis,
        key_id: impl FnOnce(&str) -> String,
    ) -> Result<Login> {
        let (token, now) = (new_secret(prefix)?, (self.0.clock)());
        let expires_at = now.saturating_add(lifetime);
        let row = [sha256(&[token.as_bytes()]).into(), key_id(&token).into(), expires_at.into()];
        self.0.pool.with(Purpose::Write, |connection| {
            connection.query("DELETE FROM tollbar_logins WHERE expires <= $1", &[now.into()])?;
            connection.query("INSERT INTO tollbar_logins VALUES ($1, $2, $3)", &row)
        })?;
        Ok(Login { token, expires_at })
    }

    /// The key id of a token that has not lapsed.
    #[doc(hidden)]
    pub fn login(&self, token: &str) -> Result<Option<String>> {
        let sql = "SELECT key_id, expires FROM tollbar_logins WHERE hash = $1";
        match self.find_login(Purpose::Read, sql, token)? {
            // It goes, so that a clock which is set back cannot revive it.
            Some(None) => self.close_login(token).map(|_| None),
            found => Ok(found.flatten()),
        }
    }

    /// The same, and ends it. Of several callers, one gets the key id.
    #[doc(hidden)]
    pub fn close_login(&self, token: &str) -> Result<Option<String>> {
        let sql = "DELETE FROM tollbar_logins WHERE hash = $1 RETURNING key_id, expires";
        Ok(self.find_login(Purpose::Write, sql, token)?.flatten())
    }

    /// If the token is known, this has its key id unless it has lapsed.
    fn find_login(
        &self,
        purpose: Purpose,
        sql: &str,
        token: &str,
    ) -> Result<Option<Option<String>>> {
        let rows = self.0.pool.query(purpose, sql, &[sha256(&[token.as_bytes()]).into()])?;
        let Some(row) = rows.first() else { return Ok(None) };
        let key_id = String::from(row.text(0)?);
        Ok(Some((row.number(1)? > (self.0.clock)()).then_some(key_id)))
    }
}
