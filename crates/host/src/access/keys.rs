//! Keys, of which the store has only the hashes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tollbar_core::{KeyAgents, LOCAL_TENANT, Millis, Resolution, sha256};

use super::reviewers::folded;
use super::{derived_secret, new_secret};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::signers;
use crate::store::{Cell, Connection, Purpose, Row};
use crate::tables::json;
use crate::transaction::Transaction;

pub(super) const MAX_NAME_BYTES: usize = 256;
const MAX_OTHER_AGENTS: usize = 100;
const MAX_GROUPS: usize = 100;

/// What a key may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Acts as its own agent and those that it names, and reads their records.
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
    /// The other agents that an agent's key may act as. An id that ends in `*` is each that starts so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub may_act_as: Vec<String>,
    /// A reviewer's groups, which a rule's `approvers` may ask for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    /// Where it counts; `None` for everywhere.
    pub tenant: Option<String>,
    /// When it was made.
    pub created_at: Millis,
    /// When it stopped counting.
    pub revoked_at: Option<Millis>,
    /// When it stops counting by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Millis>,
    /// If it stands for a person's sign-ins and has no secret, their identity provider.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub issuer: Option<String>,
    /// The other names that this provider has given for them, in lower case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
}

/// A key to make. Start from [`NewKey::new`] and set fields, which are those of [`ApiKey`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct NewKey<'a> {
    /// What it may do.
    pub role: Role,
    /// An agent's id or a person's name.
    pub name: &'a str,
    /// Where it counts; `None` for everywhere.
    pub tenant: Option<&'a str>,
    /// The other agents that an agent's key may act as.
    pub may_act_as: &'a [&'a str],
    /// A reviewer's groups.
    pub groups: &'a [&'a str],
    /// When it stops counting.
    pub expires_at: Option<Millis>,
    /// A secret from which the key's own is derived. The same one gives the same key again, so a
    /// request that is repeated makes no second key.
    #[doc(hidden)]
    pub seed: Option<&'a str>,
}

impl<'a> NewKey<'a> {
    /// With no other agents, groups or end.
    pub fn new(role: Role, name: &'a str, tenant: Option<&'a str>) -> Self {
        Self { role, name, tenant, may_act_as: &[], groups: &[], expires_at: None, seed: None }
    }
}

impl Host {
    /// Makes a key, and gives it with its secret, which cannot be had again.
    pub fn create_key(
        &self,
        role: Role,
        name: &str,
        tenant: Option<&str>,
    ) -> Result<(ApiKey, String)> {
        self.create_key_acting_as(role, name, tenant, &[])
    }

    /// The same, with [`ApiKey::may_act_as`].
    pub fn create_key_acting_as(
        &self,
        role: Role,
        name: &str,
        tenant: Option<&str>,
        may_act_as: &[&str],
    ) -> Result<(ApiKey, String)> {
        self.create_key_with(role, name, tenant, may_act_as, &[])
    }

    /// The same, with [`ApiKey::groups`] too.
    pub fn create_key_with(
        &self,
        role: Role,
        name: &str,
        tenant: Option<&str>,
        may_act_as: &[&str],
        groups: &[&str],
    ) -> Result<(ApiKey, String)> {
        self.create_key_from(NewKey { may_act_as, groups, ..NewKey::new(role, name, tenant) })
    }

    /// The same, with all that a key can have.
    pub fn create_key_from(&self, new: NewKey<'_>) -> Result<(ApiKey, String)> {
        let (NewKey { role, name, tenant, may_act_as, groups, expires_at, seed }, now) =
            (new, (self.0.clock)());
        if expires_at.is_some_and(|end| end <= now) {
            return Err(Error::Invalid("a new key must expire in the future".into()));
        }
        if role != Role::Reviewer && !groups.is_empty() {
            return Err(Error::Invalid("only a reviewer's key has groups".into()));
        }
        if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
            return Err(Error::Invalid("a key needs a name or agent id of 1 to 256 bytes".into()));
        }
        if role == Role::Agent && tenant.is_none() {
            return Err(Error::Invalid("an agent's key belongs to one tenant".into()));
        }
        if role != Role::Agent && !may_act_as.is_empty() {
            return Err(Error::Invalid("only an agent's key names agents to act as".into()));
        }
        let may_act_as = agent_ids(may_act_as)?;
        let secret =
            seed.map_or_else(|| new_secret("tb_"), |seed| Ok(derived_secret("tb_", seed)))?;
        let hash = sha256(&[secret.as_bytes()]);
        let key = ApiKey {
            id: format!("key_{hash:.12}"),
            role,
            name: name.into(),
            may_act_as,
            groups: group_names(groups)?,
            tenant: tenant.map(|name| self.tenant(name).map(|it| it.name().into())).transpose()?,
            created_at: now,
            revoked_at: None,
            expires_at,
            issuer: None,
            aliases: Vec::new(),
        };
        let (made, author) = (key.clone(), self.1.clone());
        let insert =
            move |transaction: &mut Transaction<'_>| insert_key(transaction, &author, &made, &hash);
        let is_new = self.0.writer.write(&key.trail(), insert)?;
        let key = if is_new { Some(key) } else { self.key_with_secret(&secret)? };
        key.map(|key| (key, secret))
            .ok_or_else(|| Error::Conflict("its id is taken; try again".into()))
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

    /// Ends a key for good. Each yes that it gave to an approval that is still open stops counting.
    pub fn revoke_key(&self, id: &str) -> Result<ApiKey> {
        self.revoke_key_as(id, None)
    }

    /// The same. With the id of the stored key that asks for it, the last admin key is refused,
    /// since its holder may have no other way in.
    #[doc(hidden)]
    pub fn revoke_key_as(&self, id: &str, revoker: Option<String>) -> Result<ApiKey> {
        let key =
            self.key(id)?.ok_or_else(|| Error::NotFound("there is no key with that id".into()))?;
        let (author, now) = (self.1.clone(), (self.0.clock)());
        let key = self.0.writer.write(&key.trail(), move |transaction| {
            // Another host may have been quicker.
            let mut key = stored_key(transaction, &key.id)?.unwrap_or_else(|| key.clone());
            if let Some(revoker) = &revoker
                && is_last_admin(transaction, &key, revoker, now)?
            {
                return Ok(None);
            }
            if key.revoked_at.is_none() {
                key.revoked_at = Some(now);
                let sql = "UPDATE tollbar_keys SET body = $1 WHERE id = $2";
                transaction
                    .ledger
                    .connection
                    .get_mut()
                    .query(sql, &[key.body(), key.id.as_str().into()])?;
                transaction.record_change(&author, "key:revoked", key.told("Revoked"), json!(key));
            }
            signers::recount_all(transaction).map(|()| Some(key))
        })?;
        let key = key.ok_or_else(|| {
            Error::Conflict("this is the last admin key; make another before you revoke it".into())
        })?;
        if key.tenant.is_none() {
            for tenant in self.tenants()? {
                self.0.writer.write(&tenant.into(), signers::recount_all)?;
            }
        }
        Ok(key)
    }

    pub(super) fn keys_where(&self, clause: &str, parameters: &[Cell]) -> Result<Vec<ApiKey>> {
        self.0.pool.with(Purpose::Read, |connection| read_keys(connection, clause, parameters))
    }
}

/// Whether no other admin would be left wherever `key` counts. Of people who sign in elsewhere only
/// `revoker` counts, since the others may have lost their role there.
fn is_last_admin(
    transaction: &mut Transaction<'_>,
    key: &ApiKey,
    revoker: &str,
    now: Millis,
) -> Result<bool> {
    let is_admin = |it: &ApiKey| it.role == Role::Admin && it.is_active(now);
    if !is_admin(key) || key.issuer.is_some() {
        return Ok(false);
    }
    let all = read_keys(&mut **transaction.ledger.connection.get_mut(), "", &[])?;
    Ok(!all.iter().any(|other| {
        other.id != key.id
            && is_admin(other)
            && (other.issuer.is_none() || other.id == revoker)
            && (other.tenant.is_none() || other.tenant == key.tenant)
    }))
}

/// Stores and records it, unless its id or `hash` is taken.
pub(super) fn insert_key(
    transaction: &mut Transaction<'_>,
    author: &Author,
    key: &ApiKey,
    hash: &str,
) -> Result<bool> {
    let sql = "INSERT INTO tollbar_keys (id, hash, body, may_act_as, reviewer_groups, account_name)
        VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING id";
    let row = [
        key.id.as_str().into(),
        hash.into(),
        key.body(),
        json(&key.may_act_as).into(),
        json(&key.groups).into(),
        key.account_name(),
    ];
    let is_new = !transaction.ledger.connection.get_mut().query(sql, &row)?.is_empty();
    if is_new {
        transaction.record_change(author, "key:created", key.told("Made"), json!(key));
    }
    Ok(is_new)
}

pub(crate) fn stored_key(transaction: &mut Transaction<'_>, id: &str) -> Result<Option<ApiKey>> {
    let connection = transaction.ledger.connection.get_mut();
    Ok(read_keys(&mut **connection, "WHERE id = $1", &[id.into()])?.pop())
}

pub(super) fn read_keys(
    connection: &mut dyn Connection,
    clause: &str,
    parameters: &[Cell],
) -> Result<Vec<ApiKey>> {
    let sql = format!("SELECT body, may_act_as, reviewer_groups FROM tollbar_keys {clause}");
    let key =
        |row: &Row| Ok(ApiKey { may_act_as: row.json(1)?, groups: row.json(2)?, ..row.json(0)? });
    connection.query(&sql, parameters)?.iter().map(key).collect()
}

fn agent_ids(given: &[&str]) -> Result<Vec<String>> {
    let is_valid = |id: &&str| {
        (1..=MAX_NAME_BYTES).contains(&id.len())
            && !id.strip_suffix('*').unwrap_or(id).contains('*')
    };
    let ids: Vec<_> = given.iter().map(|id| id.trim()).collect();
    if ids.len() > MAX_OTHER_AGENTS || !ids.iter().all(is_valid) {
        return Err(Error::Invalid(
            "a key may act as up to 100 agents, each an id of 1 to 256 bytes with `*` only at its end".into(),
        ));
    }
    Ok(ids.into_iter().map(String::from).collect())
}

fn group_names(given: &[&str]) -> Result<Vec<String>> {
    let names: Vec<_> = given.iter().map(|name| name.trim().to_lowercase()).collect();
    let is_valid =
        |name: &String| (1..=MAX_NAME_BYTES).contains(&name.len()) && !name.contains(',');
    if names.len() > MAX_GROUPS || !names.iter().all(is_valid) {
        return Err(Error::Invalid(
            "a key may have up to 100 groups, each a name of 1 to 256 bytes with no comma".into(),
        ));
    }
    Ok(names)
}

impl ApiKey {
    /// Whether it is neither revoked nor expired at `now`.
    pub fn is_active(&self, now: Millis) -> bool {
        self.revoked_at.is_none() && self.expires_at.is_none_or(|end| now < end)
    }

    /// A reviewer's key or a sign-in stands for a person. An admin's key may be an agent's own.
    pub(crate) fn is_person(&self) -> bool {
        self.role == Role::Reviewer || self.issuer.is_some()
    }

    /// `answer`, as given with this key.
    #[doc(hidden)]
    pub fn signed(&self, answer: Resolution) -> Resolution {
        let (by, groups) = (self.name.clone(), self.groups.clone());
        Resolution { by, groups, is_unverified: !self.is_person(), ..answer }
    }

    /// `None` unless it is an agent's key.
    #[doc(hidden)]
    pub fn agents(&self) -> Option<KeyAgents> {
        (self.role == Role::Agent)
            .then(|| KeyAgents { own: self.name.clone(), others: self.may_act_as.clone() })
    }

    /// The tenant whose trail records its changes.
    pub(super) fn trail(&self) -> Arc<str> {
        self.tenant.as_deref().unwrap_or(LOCAL_TENANT).into()
    }

    /// What was done to it, in words.
    pub(super) fn told(&self, verb: &str) -> String {
        let reach = if self.tenant.is_none() { ", for all tenants" } else { "" };
        let kind = if self.issuer.is_some() { "sign-in" } else { "key" };
        format!("{verb} the {} {kind} {} of {}{reach}", self.role.name(), self.id, self.name)
    }

    /// What a sign-in is looked up by.
    pub(super) fn account_name(&self) -> Cell {
        self.issuer.as_ref().map(|_| folded(&self.name)).unwrap_or_default().into()
    }

    /// All that has no column of its own.
    pub(super) fn body(&self) -> Cell {
        json(&Self { may_act_as: Vec::new(), groups: Vec::new(), ..self.clone() }).into()
    }

    /// For all tenants.
    #[doc(hidden)]
    pub fn unstored_admin(id: &str) -> Self {
        let (id, name, may_act_as) = (id.into(), "admin".into(), Vec::new());
        Self {
            id,
            role: Role::Admin,
            name,
            may_act_as,
            groups: Vec::new(),
            tenant: None,
            created_at: 0,
            revoked_at: None,
            expires_at: None,
            issuer: None,
            aliases: Vec::new(),
        }
    }
}
