//! The other names and the Slack accounts of a reviewer, which make one person of them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::json;

use super::keys::MAX_NAME_BYTES;
use super::{ApiKey, accounts};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::signers;
use crate::store::{Purpose, Row};
use crate::tenant::Tenant;
use crate::transaction::Transaction;

pub(crate) const NAME: &str = "name";
pub(crate) const SLACK: &str = "slack";
const MAX_AT_ONCE: usize = 100;

/// One person of a tenant. Their role and groups are those of their keys and sign-ins.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reviewer {
    /// The name under which their answers are recorded.
    pub name: String,
    /// Their other names, in lower case: on a key, at the identity provider, or in `context.user.id`.
    pub aliases: Vec<String>,
    /// Their member ids in Slack.
    pub slack_users: Vec<String>,
}

/// The same for two spellings of a name that differ only in case or in the space around them.
pub(crate) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

impl Tenant {
    /// Adds other names and Slack's member ids to the reviewer with this `name`, who may be new.
    pub fn add_reviewer(
        &self,
        name: &str,
        aliases: &[&str],
        slack_users: &[&str],
    ) -> Result<Reviewer> {
        let (name, entries) = (name.trim().to_owned(), entries(name, aliases, slack_users)?);
        let author = self.author.clone();
        let name = self.host.writer.write(&self.name, move |transaction| {
            let known = reviewer_of(transaction, NAME, &folded(&name))?;
            let name = known.filter(|it| folded(it) == folded(&name)).unwrap_or(name.clone());
            for (kind, value) in &entries {
                if let Some(other) = reviewer_of(transaction, kind, value)?.filter(|it| *it != name)
                {
                    let problem = format!("`{value}` already belongs to the reviewer `{other}`");
                    return Ok(Err(Error::Conflict(problem)));
                }
            }
            let mut added = Vec::new();
            for (kind, value) in &entries {
                let sql = "INSERT INTO tollbar_reviewers VALUES ($1, $2, $3, $4)
                    ON CONFLICT DO NOTHING RETURNING reviewer, value";
                added.extend(transaction.query(sql, &[*kind, value, &name].map(Into::into))?);
            }
            record(transaction, &author, ("reviewer:added", "Added"), &added)?;
            signers::recount_all(transaction).map(|()| Ok(name))
        })??;
        Ok(self.reviewers()?.into_iter().find(|it| it.name == name).unwrap_or_default())
    }

    /// Removes the reviewer with this name, or else this one alias or Slack id. Their keys stay.
    pub fn remove_reviewer(&self, name: &str) -> Result<()> {
        let (name, slack_user) = (folded(name), name.trim().to_uppercase());
        let author = self.author.clone();
        self.host.writer.write(&self.name, move |transaction| {
            let whole = reviewer_of(transaction, NAME, &name)?.filter(|it| folded(it) == name);
            let sql = "DELETE FROM tollbar_reviewers WHERE tenant = $1 AND (reviewer = $2
                OR kind = 'name' AND value = $3 OR kind = 'slack' AND value = $4) RETURNING reviewer, value";
            let wanted = [&whole.unwrap_or_default(), &name, &slack_user].map(|it| it.as_str().into());
            let removed = transaction.query(sql, &wanted)?;
            if removed.is_empty() {
                let problem = "no reviewer has that name, alias or Slack id";
                return Ok(Err(Error::NotFound(problem.into())));
            }
            record(transaction, &author, ("reviewer:removed", "Removed"), &removed)?;
            signers::recount_all(transaction).map(Ok)
        })?
    }

    /// Those that have been added, by name.
    pub fn reviewers(&self) -> Result<Vec<Reviewer>> {
        let sql =
            "SELECT reviewer, kind, value FROM tollbar_reviewers WHERE tenant = $1 ORDER BY value";
        let mut found = BTreeMap::<_, Reviewer>::new();
        for row in self.query(Purpose::Read, sql, &[])? {
            let (name, kind, value) = (row.text(0)?, row.text(1)?, row.text(2)?);
            let reviewer = found.entry(folded(name)).or_default();
            reviewer.name = name.into();
            if kind == SLACK {
                reviewer.slack_users.push(value.into());
            } else if value != folded(name) {
                reviewer.aliases.push(value.into());
            }
        }
        Ok(found.into_values().collect())
    }

    /// The keys and sign-ins with which this member of Slack may answer now, newest first. `None` if
    /// no reviewer has the id.
    #[doc(hidden)]
    pub fn keys_of_slack_user(&self, user: &str) -> Result<Option<Vec<ApiKey>>> {
        let rows = self.query(Purpose::Read, NAMES, &[SLACK.into(), user.into()])?;
        let names = rows.iter().map(|row| row.text(0)).collect::<Result<BTreeSet<_>>>()?;
        if names.is_empty() {
            return Ok(None);
        }
        let now = (self.host.clock)();
        // Not by a sign-in's own aliases: people can often choose those, so they must grant nothing.
        let is_theirs = |key: &ApiKey| {
            key.is_person()
                && key.is_active(now)
                && key.tenant.as_deref().is_none_or(|own| own == self.name())
                && names.contains(folded(&key.name).as_str())
        };
        Ok(Some(
            Host(self.host.clone(), self.author.clone())
                .keys()?
                .into_iter()
                .rev()
                .filter(is_theirs)
                .collect(),
        ))
    }
}

/// All names of the reviewer who has the value `$3` of the kind `$2`.
const NAMES: &str =
    "SELECT value FROM tollbar_reviewers WHERE tenant = $1 AND kind = 'name' AND reviewer IN
    (SELECT reviewer FROM tollbar_reviewers WHERE tenant = $1 AND kind = $2 AND value = $3)";

/// All names, in lower case, of the person who answers as `name` with these `aliases`.
pub(crate) fn all_names(
    transaction: &mut Transaction<'_>,
    name: &str,
    aliases: &[String],
) -> Result<BTreeSet<String>> {
    let mut known = with_listed(transaction, [name])?;
    for name in known.clone() {
        known.extend(accounts::aliases_of(transaction, &name)?);
    }
    with_listed(transaction, known.iter().chain(aliases).map(String::as_str))
}

/// `names`, and those of each reviewer who has one of them.
fn with_listed<'a>(
    transaction: &mut Transaction<'_>,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<BTreeSet<String>> {
    let mut all = BTreeSet::new();
    for name in names.into_iter().map(folded).filter(|name| !name.is_empty()) {
        for row in transaction.query(NAMES, &[NAME.into(), name.as_str().into()])? {
            all.insert(row.text(0)?.into());
        }
        all.insert(name);
    }
    Ok(all)
}

pub(crate) fn reviewer_of(
    transaction: &mut Transaction<'_>,
    kind: &str,
    value: &str,
) -> Result<Option<String>> {
    let sql =
        "SELECT reviewer FROM tollbar_reviewers WHERE tenant = $1 AND kind = $2 AND value = $3";
    let rows = transaction.query(sql, &[kind.into(), value.into()])?;
    rows.first().map(|row| row.text(0).map(String::from)).transpose()
}

/// Records that these `rows` of a reviewer and a value have changed.
fn record(
    transaction: &mut Transaction<'_>,
    author: &Author,
    (event, verb): (&str, &str),
    rows: &[Row],
) -> Result<()> {
    let Some(name) = rows.first().map(|row| row.text(0)).transpose()? else { return Ok(()) };
    let values = rows.iter().map(|row| row.text(1)).collect::<Result<Vec<_>>>()?;
    let words = format!("{verb} names or Slack ids of the reviewer {name}: {}", values.join(", "));
    transaction.record_change(author, event, words, json!({ "name": name, "values": values }));
    Ok(())
}

/// Each kind and value to store.
fn entries(
    name: &str,
    aliases: &[&str],
    slack_users: &[&str],
) -> Result<Vec<(&'static str, String)>> {
    let names: Vec<_> = [name].iter().chain(aliases).map(|name| folded(name)).collect();
    let users: Vec<_> = slack_users.iter().map(|id| id.trim().to_uppercase()).collect();
    let is_member_id = |id: &str| {
        id.starts_with(['U', 'W'])
            && (9..=32).contains(&id.len())
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let problem = if aliases.len() + users.len() > MAX_AT_ONCE {
        "up to 100 aliases and Slack ids can be added at once"
    } else if !names.iter().all(|name| (1..=MAX_NAME_BYTES).contains(&name.len())) {
        "a reviewer's name and each alias have 1 to 256 bytes"
    } else if !users.iter().all(|id| is_member_id(id)) {
        "a Slack user is a member id such as U012AB3CD, from \"Copy member ID\" in their profile"
    } else {
        let names = names.into_iter().map(|name| (NAME, name));
        return Ok(names.chain(users.into_iter().map(|id| (SLACK, id))).collect());
    };
    Err(Error::Invalid(problem.into()))
}
