//! Every policy that a tenant has had, and going back to one.

use serde::Serialize;
use serde_json::json;
use tollbar_core::{LOCAL_TENANT, Millis};

use super::{digest_of, shadow};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::store::{Cell, Purpose, Row};
use crate::tenant::Tenant;
use crate::transaction::Transaction;

type WriteFile<'a> = dyn Fn(&str) -> Result<()> + 'a;

/// A policy that was put in force.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PolicyVersion {
    /// From 1, within its tenant.
    pub version: u64,
    /// The `policy_digest` of the decisions that it made.
    pub digest: String,
    /// When. `None` for a policy that was stored before Tollbar kept a history.
    pub at: Option<Millis>,
    /// Who did it.
    pub by: String,
    /// What they did, in words.
    pub note: String,
}

/// A policy that the store has, to be put in force.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Replacement {
    /// An earlier version.
    Version(u64),
    /// The shadow policy, if it still has this digest.
    Shadow(String),
}

impl Tenant {
    /// Up to `limit` versions of its policy, newest first, all of them below `before`.
    pub fn policy_versions(&self, before: Option<u64>, limit: u64) -> Result<Vec<PolicyVersion>> {
        let sql = "SELECT version, digest, at, author, note FROM tollbar_policy_versions
            WHERE tenant = $1 AND version < $2 ORDER BY version DESC LIMIT $3";
        let version = |row: &Row| {
            Ok(PolicyVersion {
                version: row.number(0)?,
                digest: row.text(1)?.into(),
                at: Some(row.number(2)?).filter(|at| *at > 0),
                by: row.text(3)?.into(),
                note: row.text(4)?.into(),
            })
        };
        let bounds = [before.unwrap_or(u64::MAX).into(), limit.into()];
        self.query(Purpose::Read, sql, &bounds)?.iter().map(version).collect()
    }

    /// The text of one version, with the URLs of its notices.
    pub fn policy_text(&self, version: u64) -> Result<String> {
        let sql = "SELECT policy FROM tollbar_policy_versions WHERE tenant = $1 AND version = $2";
        let missing =
            || Error::NotFound(format!("the policy of `{}` has no version {version}", self.name));
        let rows = self.query(Purpose::Read, sql, &[version.into()])?;
        Ok(rows.first().ok_or_else(missing)?.text(0)?.into())
    }

    /// Stores the text of an earlier version as a new one. It is refused for `local`, whose policy is a file.
    pub fn roll_back(&self, version: u64) -> Result<PolicyVersion> {
        self.replace_policy(&Replacement::Version(version), None)
    }

    /// Makes a version of `text`, which has loaded and has `digest`, unless that is in force already.
    /// For `local`, whose policy is a file, it only keeps the history.
    #[doc(hidden)]
    pub fn note_policy(&self, text: &str, digest: &str) -> Result<()> {
        let (policy, author) =
            (Draft { text: text.into(), digest: digest.into() }, self.author.clone());
        self.host.writer.write(&self.name, move |transaction| {
            let (event, note) = match live_digest(transaction)? {
                Some(live) if live == policy.digest => return policy.store(transaction),
                Some(_) => ("policy:changed", "Changed the policy"),
                None if transaction.ledger.tenant == LOCAL_TENANT => {
                    ("policy:loaded", "Loaded the policy")
                }
                None => ("tenant:added", "Added the tenant"),
            };
            policy.put_in_force(transaction, &author, event, note.into()).map(drop)
        })
    }

    /// Puts `replacement` in force as a new version. For `local`, `write_file` must do that.
    #[doc(hidden)]
    pub fn replace_policy(
        &self,
        replacement: &Replacement,
        write_file: Option<&WriteFile<'_>>,
    ) -> Result<PolicyVersion> {
        let (text, event, note) = match replacement {
            Replacement::Version(version) => {
                let note = format!("Rolled back to version {version}");
                (self.policy_text(*version)?, "policy:rolled_back", note)
            }
            Replacement::Shadow(_) => {
                (self.shadow_text()?, "policy:promoted", "Promoted the shadow policy".into())
            }
        };
        let policy = Draft { digest: digest_of(&text)?, text };
        let is_promotion = match replacement {
            Replacement::Shadow(digest) if *digest != policy.digest => {
                return Err(Error::Conflict("the shadow policy has been replaced since".into()));
            }
            other => matches!(other, Replacement::Shadow(_)),
        };
        let in_force = || Error::Conflict("that policy is in force already".into());
        let is_file = self.name() == LOCAL_TENANT;
        if is_file {
            if self.policy_versions(None, 1)?.iter().any(|it| it.digest == policy.digest) {
                return Err(in_force());
            }
            let elsewhere = "the policy of `local` is a file; use `tollbar policy` where it lies";
            write_file.ok_or_else(|| Error::Conflict(elsewhere.into()))?(&policy.text)?;
        }
        let (author, removed) = (self.author.clone(), self.has_no_policy());
        self.host.writer.write(&self.name, move |transaction| {
            match live_digest(transaction)? {
                // A server may have seen the new file first, but cannot say who wrote it.
                _ if is_file => {}
                // A removed tenant keeps its keys, which would work again.
                None => return Ok(Err(removed.clone())),
                Some(live) if live == policy.digest => return Ok(Err(in_force())),
                Some(_) => {}
            }
            if is_promotion {
                shadow::remove(transaction, Some(&policy.digest))?;
            }
            policy.put_in_force(transaction, &author, event, note.clone()).map(Ok)
        })?
    }
}

fn live_digest(transaction: &mut Transaction<'_>) -> Result<Option<String>> {
    let sql = if transaction.ledger.tenant == LOCAL_TENANT {
        "SELECT digest FROM tollbar_policy_versions WHERE tenant = $1 ORDER BY version DESC LIMIT 1"
    } else {
        "SELECT digest FROM tollbar_policies WHERE tenant = $1"
    };
    transaction.query(sql, &[])?.first().map(|row| row.text(0).map(String::from)).transpose()
}

/// A policy that loads.
struct Draft {
    text: String,
    digest: String,
}

impl Draft {
    /// Where servers look for it.
    fn store(&self, transaction: &mut Transaction<'_>) -> Result<()> {
        if transaction.ledger.tenant == LOCAL_TENANT {
            return Ok(());
        }
        let sql = "INSERT INTO tollbar_policies VALUES ($1, $2, $3)
            ON CONFLICT (tenant) DO UPDATE SET digest = excluded.digest, policy = excluded.policy";
        transaction.query(sql, &[&*self.digest, &self.text].map(Cell::from)).map(drop)
    }

    fn put_in_force(
        &self,
        transaction: &mut Transaction<'_>,
        author: &Author,
        event: &str,
        note: String,
    ) -> Result<PolicyVersion> {
        let previous = live_digest(transaction)?;
        self.store(transaction)?;
        let sql = "SELECT version FROM tollbar_policy_versions WHERE tenant = $1 ORDER BY version DESC LIMIT 1";
        let version = 1 + transaction.query(sql, &[])?.first().map_or(Ok(0), |it| it.number(0))?;
        let (Self { text, digest }, at) = (self, transaction.now);
        let texts = [&**digest, &author.name, &note, text].map(Cell::from);
        transaction.query(
            "INSERT INTO tollbar_policy_versions VALUES ($1, $2, $3, $4, $5, $6, $7)",
            &[&[version.into(), at.into()], &texts[..]].concat(),
        )?;
        let details = json!({ "version": version, "digest": digest, "previous_digest": previous });
        let words = format!("{note}: version {version} ({digest:.12}) is in force");
        transaction.record_change(author, event, words, details);
        let (digest, by) = (digest.clone(), author.name.clone());
        Ok(PolicyVersion { version, digest, at: Some(at), by, note })
    }
}
