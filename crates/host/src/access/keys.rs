//! Keys, of which the store has only the hashes.

use serde::{Deserialize, Serialize};
use tollbar_core::{Millis, sha256};

use super::new_secret;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::store::{Cell, Purpose};
use crate::tables::json;

const MAX_NAME_BYTES: usize = 256;

/// What a key may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Acts as one agent, and reads that agent's records.
    Agent,
    /// Answers approvals and reads all records.
    Reviewer,
    /// Both, as any agent, and manages keys and tools.
    Admin,
}

impl Role {
    /// What it is stored and shown as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agent => "agent",
            Self::Reviewer => "reviewer",
            Self::Admin => "admin",
        }
    }
}

/// All of a key but its secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ApiKey {
    /// `key_` and 12 hex digits.
    pub id: String,
    /// What it may do.
    pub role: Role,
    /// An agent key's `agent_id`; else the name under which its answers are recorded.
    pub name: String,
    /// Where it counts; `None` for everywhere.
    pub tenant: Option<String>,
    /// When it was made.
    pub created_at: Millis,
    /// When it stopped counting.
    pub revoked_at: Option<Millis>,
}

impl Host {
    /// Makes a key, and gives it with its secret, which cannot be had again.
    pub fn create_key(
        &self,
        role: Role,
        name: &str,
        tenant: Option<&str>,
    ) -> Result<(ApiKey, String)> {
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(Error::Invalid("a key needs a name or agent id of 1 to 256 bytes".into()));
        }
        if role == Role::Agent && tenant.is_none() {
            return Err(Error::Invalid("an agent's key belongs to one tenant".into()));
        }
        let secret = new_secret("tb_")?;
        let hash = sha256(&[secret.as_bytes()]);
        let key = ApiKey {
            id: format!("key_{hash:.12}"),
            role,
            name: name.into(),
            tenant: tenant.map(|name| self.tenant(name).map(|it| it.name().into())).transpose()?,
            created_at: (self.0.clock)(),
            revoked_at: None,
        };
        let row = [key.id.as_str().into(), hash.into(), json(&key).into()];
        self.0.pool.query(Purpose::Write, "INSERT INTO tollbar_keys VALUES ($1, $2, $3)", &row)?;
        Ok((key, secret))
    }

    /// All keys, revoked ones too, oldest first.
    pub fn keys(&self) -> Result<Vec<ApiKey>> {
        let mut keys = self.keys_where("", &[])?;
        keys.sort_by_key(|key| key.created_at);
        Ok(keys)
    }

    /// The key with this id, which may be revoked.
    pub fn key(&self, id: &str) -> Result<Option<ApiKey>> {
        Ok(self.keys_where("WHERE id = $1", &[id.into()])?.pop())
    }

    /// The key with this secret, which may be revoked.
    pub fn key_with_secret(&self, secret: &str) -> Result<Option<ApiKey>> {
        Ok(self.keys_where("WHERE hash = $1", &[sha256(&[secret.as_bytes()]).into()])?.pop())
    }

    /// Ends a key for good.
    pub fn revoke_key(&self, id: &str) -> Result<ApiKey> {
        let mut key =
            self.key(id)?.ok_or_else(|| Error::NotFound("there is no key with that id".into()))?;
        key.revoked_at.get_or_insert((self.0.clock)());
        let sql = "UPDATE tollbar_keys SET body = $1 WHERE id = $2";
        self.0.pool.query(Purpose::Write, sql, &[json(&key).into(), id.into()]).map(|_| key)
    }

    fn keys_where(&self, clause: &str, parameters: &[Cell]) -> Result<Vec<ApiKey>> {
        let sql = format!("SELECT body FROM tollbar_keys {clause}");
        self.0.pool.query(Purpose::Read, &sql, parameters)?.iter().map(|row| row.json(0)).collect()
    }
}

impl ApiKey {
    /// For all tenants.
    #[doc(hidden)]
    pub fn unstored_admin(id: &str) -> Self {
        let (id, name) = (id.into(), "admin".into());
        Self { id, role: Role::Admin, name, tenant: None, created_at: 0, revoked_at: None }
    }
}
