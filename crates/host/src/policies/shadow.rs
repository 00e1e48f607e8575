//! A candidate policy beside the live one, and where the two differ.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tollbar_core::{Decision, LOCAL_TENANT, Millis};

use super::digest_of;
use crate::audit::Found;
use crate::error::{Error, Result};
use crate::store::{Cell, Purpose, Row};
use crate::tables::json;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// A policy that judges the recorded calls again, and decides nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shadow {
    /// That of its text.
    pub digest: String,
    /// When it was started.
    pub at: Millis,
    /// Who started it.
    pub by: String,
    /// How many records no server has given it yet.
    pub behind: u64,
    /// What it has found so far.
    #[serde(flatten)]
    pub counts: ShadowCounts,
}

/// How many decisions a shadow policy has judged, and how many of them differ in each way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShadowCounts {
    /// All of them.
    pub compared: u64,
    /// See [`DifferenceKind::Looser`].
    pub looser: u64,
    /// See [`DifferenceKind::Stricter`].
    pub stricter: u64,
    /// See [`DifferenceKind::Inconclusive`].
    pub inconclusive: u64,
}

/// How a shadow policy's decision differs from the live one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DifferenceKind {
    /// It allows what was stopped, or asks about what was denied.
    Looser,
    /// It stops what was allowed, or denies what was asked about.
    Stricter,
    /// The record lacks something that the live decision rested on.
    Inconclusive,
}

impl DifferenceKind {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Looser, Self::Stricter, Self::Inconclusive];

    /// What it is stored and shown as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Looser => "looser",
            Self::Stricter => "stricter",
            Self::Inconclusive => "inconclusive",
        }
    }
}

/// What a shadow policy would have made of one recorded call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The number of the call's record.
    pub seq: u64,
    /// How it differs.
    pub kind: DifferenceKind,
    /// What the shadow policy says.
    pub decision: Decision,
    /// Its rule.
    pub matched_rule: String,
    /// Its reason.
    pub reason: String,
}

impl Tenant {
    /// Makes `text` its shadow policy from the next record on, in place of any other.
    #[doc(hidden)]
    pub fn start_shadow(&self, text: &str) -> Result<()> {
        if self.name() != LOCAL_TENANT {
            self.policy()?;
        }
        let (digest, text, author) = (digest_of(text)?, String::from(text), self.author.clone());
        self.host.writer.write(&self.name, move |transaction| {
            let previous = remove(transaction, None)?;
            let details = json!({ "digest": digest, "previous_digest": previous });
            let words = format!("Started the shadow policy {digest:.12}");
            transaction.record_change(&author, "shadow:started", words, details);
            let numbers = [transaction.head.seq, transaction.now].map(Cell::from);
            let counts = json(&ShadowCounts::default());
            let texts = [&*digest, &author.name, &counts, &text].map(Cell::from);
            let sql = "INSERT INTO tollbar_shadows VALUES ($1, $2, $2, $3, $4, $5, $6, $7)";
            transaction.query(sql, &[&numbers[..], &texts[..]].concat()).map(drop)
        })
    }

    /// Drops its shadow policy, with what that has found.
    #[doc(hidden)]
    pub fn stop_shadow(&self) -> Result<()> {
        let author = self.author.clone();
        let stopped = self.host.writer.write(&self.name, move |transaction| {
            Ok(remove(transaction, None)?.map(|digest| {
                let words = format!("Stopped the shadow policy {digest:.12}");
                let details = json!({ "previous_digest": digest });
                transaction.record_change(&author, "shadow:stopped", words, details);
            }))
        })?;
        stopped.ok_or_else(|| self.has_no_shadow())
    }

    /// Its shadow policy, if it has one.
    #[doc(hidden)]
    pub fn shadow(&self) -> Result<Option<Shadow>> {
        let sql = "SELECT digest, at, author, c.seq - compared_through, counts
            FROM tollbar_shadows s JOIN tollbar_chains c ON c.tenant = s.tenant WHERE s.tenant = $1";
        let shadow = |row: &Row| {
            Ok(Shadow {
                digest: row.text(0)?.into(),
                at: row.number(1)?,
                by: row.text(2)?.into(),
                behind: row.number(3)?,
                counts: row.json(4)?,
            })
        };
        self.query(Purpose::Read, sql, &[])?.first().map(shadow).transpose()
    }

    /// The text of its shadow policy, with the URLs of its notices.
    #[doc(hidden)]
    pub fn shadow_text(&self) -> Result<String> {
        let sql = "SELECT policy FROM tollbar_shadows WHERE tenant = $1";
        let rows = self.query(Purpose::Read, sql, &[])?;
        Ok(rows.first().ok_or_else(|| self.has_no_shadow())?.text(0)?.into())
    }

    /// Up to `limit` differences below the record `before`, newest first, each with its record.
    /// With no `kind`, they are the looser and the stricter ones.
    #[doc(hidden)]
    pub fn differences(
        &self,
        kind: Option<DifferenceKind>,
        before: Option<u64>,
        limit: u64,
    ) -> Result<Vec<(Difference, Found)>> {
        let sql = format!(
            "SELECT {}, d.body
            FROM (SELECT * FROM tollbar_differences WHERE tenant = $1 AND kind IN ($2, $3) AND seq < $4
                ORDER BY seq DESC LIMIT $5) d ORDER BY d.seq DESC",
            Found::columns("d.seq")
        );
        let [one, other] = [DifferenceKind::Looser, DifferenceKind::Stricter]
            .map(|usual| kind.unwrap_or(usual).name().into());
        let parameters = [one, other, before.unwrap_or(u64::MAX).into(), limit.into()];
        let rows = self.query(Purpose::Read, &sql, &parameters)?;
        let unpruned = rows.iter().filter_map(|row| Some((row, Found::of(row)?)));
        unpruned.map(|(row, found)| Ok((row.json(4)?, found))).collect()
    }

    /// The error of whatever needs a shadow policy.
    #[doc(hidden)]
    pub fn has_no_shadow(&self) -> Error {
        Error::NotFound(format!("the tenant `{}` has no shadow policy", self.name))
    }
}

/// Drops the shadow policy, unless it is another than `digest`, and gives its digest.
pub(super) fn remove(
    transaction: &mut Transaction<'_>,
    digest: Option<&str>,
) -> Result<Option<String>> {
    let sql =
        "DELETE FROM tollbar_shadows WHERE tenant = $1 AND $2 IN ('', digest) RETURNING digest";
    let Some(row) = transaction.query(sql, &[digest.unwrap_or_default().into()])?.pop() else {
        return Ok(None);
    };
    transaction.query("DELETE FROM tollbar_differences WHERE tenant = $1", &[])?;
    Ok(Some(row.text(0)?.into()))
}
