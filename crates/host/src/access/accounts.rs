//! People who sign in at an identity provider. Each is stored as a key that has no secret, so that
//! browsers, answers and revocation work as for any key.

use serde_json::json;
use tollbar_core::{Millis, sha256};

use super::keys::{MAX_NAME_BYTES, insert_key, read_keys};
use super::reviewers::folded;
use super::{ApiKey, Role, random};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::tables::json;
use crate::transaction::Transaction;

const MAX_ALIASES: usize = 100;

/// What an identity provider says of a person.
#[derive(Debug, Clone)]
pub struct Account {
    /// The name under which their answers are recorded.
    pub name: String,
    /// Their other names.
    pub aliases: Vec<String>,
    /// What they may do.
    pub role: Role,
    /// Their groups.
    pub groups: Vec<String>,
    /// Where they count; `None` for everywhere.
    pub tenant: Option<String>,
}

/// In place of a secret's hash. No secret has it, since it is not hex.
fn lookup((issuer, subject): (&str, &str)) -> String {
    format!("oidc:{}", sha256(&[json(&[issuer, subject]).as_bytes()]))
}

/// Whether `new` has all rights of `old`, whose browsers and answers may then stand.
fn continues(new: &ApiKey, old: &ApiKey) -> bool {
    old.revoked_at.is_none()
        && (new.role, &new.tenant) == (old.role, &old.tenant)
        && old.groups.iter().all(|group| new.groups.contains(group))
}

/// In lower case and each once, in their order.
fn distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    let names = names.into_iter().map(|name| folded(name));
    names.filter(|it| (1..=MAX_NAME_BYTES).contains(&it.len()) && seen.insert(it.clone())).collect()
}

/// The other names of whoever has signed in under `name`. It does not go by those other names: people
/// can often choose them, and could then make one person of any two.
pub(super) fn aliases_of(transaction: &mut Transaction<'_>, name: &str) -> Result<Vec<String>> {
    let (tenant, connection) = (transaction.ledger.tenant, transaction.ledger.connection.get_mut());
    let mut keys = read_keys(&mut **connection, "WHERE account_name = $1", &[name.into()])?;
    keys.retain(|key| key.tenant.as_deref().is_none_or(|own| own == tenant));
    Ok(keys.into_iter().flat_map(|key| key.aliases).collect())
}

impl Host {
    /// The key of the person whom an issuer knows as this `subject`, for `lifetime` from now.
    #[doc(hidden)]
    pub fn open_account(
        &self,
        subject: (&str, &str),
        account: Account,
        lifetime: Millis,
    ) -> Result<ApiKey> {
        if account.name.len() > MAX_NAME_BYTES {
            return Err(Error::Invalid("a person's name may have 256 bytes".into()));
        }
        let (hash, now) = (lookup(subject), (self.0.clock)());
        let mut fresh = ApiKey {
            id: format!("key_{:.12}", sha256(&[&random()?])),
            role: account.role,
            name: account.name,
            may_act_as: Vec::new(),
            groups: distinct(&account.groups),
            tenant: account.tenant,
            created_at: now,
            revoked_at: None,
            expires_at: Some(now.saturating_add(lifetime)),
            issuer: Some(subject.0.into()),
            aliases: account.aliases,
        };
        fresh.groups.sort();
        let author = Author::new(&fresh.name, subject.0);
        if let Some(old) = self.account(&hash)?.filter(|old| !continues(&fresh, old)) {
            self.by(author.clone()).revoke_key(&old.id)?;
        }
        self.0.writer.write(&fresh.trail(), move |transaction| {
            let connection = &mut **transaction.ledger.connection.get_mut();
            let old = read_keys(connection, "WHERE hash = $1", &[hash.as_str().into()])?.pop();
            let mut key = fresh.clone();
            let earlier = old.iter().flat_map(|old| [&old.name].into_iter().chain(&old.aliases));
            key.aliases = distinct(fresh.aliases.iter().chain(earlier));
            key.aliases.retain(|alias| *alias != folded(&fresh.name));
            key.aliases.truncate(MAX_ALIASES);
            if let Some(old) = old.as_ref().filter(|old| continues(&key, old)) {
                (key.id, key.created_at) = (old.id.clone(), old.created_at);
                let sql = "UPDATE tollbar_keys SET body = $1, reviewer_groups = $2, account_name = $3 WHERE id = $4";
                connection
                    .query(sql, &[key.body(), json(&key.groups).into(), key.account_name(), key.id.as_str().into()])?;
                if (&key.name, &key.groups, &key.aliases) != (&old.name, &old.groups, &old.aliases)
                {
                    transaction.record_change(
                        &author,
                        "key:changed",
                        key.told("Changed"),
                        json!(key),
                    );
                }
                return Ok(Ok(key));
            }
            // A revoked key stays in the list, and makes way.
            let sql =
                "UPDATE tollbar_keys SET hash = hash || ':' || id WHERE hash = $1 AND id = $2";
            if let Some(revoked) = old.filter(|it| it.revoked_at.is_some()) {
                connection.query(sql, &[hash.as_str().into(), revoked.id.as_str().into()])?;
            }
            let is_new = insert_key(transaction, &author, &key, &hash)?;
            let problem = "another sign-in of yours came between; try again";
            Ok(is_new.then_some(key).ok_or_else(|| Error::Conflict(problem.into())))
        })?
    }

    /// Revokes that key, if there is one.
    #[doc(hidden)]
    pub fn close_account(&self, subject: (&str, &str)) -> Result<()> {
        let Some(key) = self.account(&lookup(subject))? else { return Ok(()) };
        self.by(Author::new(&key.name, subject.0)).revoke_key(&key.id).map(drop)
    }

    fn account(&self, hash: &str) -> Result<Option<ApiKey>> {
        Ok(self.keys_where("WHERE hash = $1", &[hash.into()])?.pop())
    }
}
