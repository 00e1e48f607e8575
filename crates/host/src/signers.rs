//! Who stands behind each yes. The core counts people by name; the host knows their keys and their
//! other names, and takes a yes back once it should no longer count.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tollbar_core::{Approval, ApprovalState, Changes, Evaluator, Millis, Resolution, ResolveError};

use crate::access::reviewers::{self, NAME, SLACK, folded};
use crate::access::{self, ApiKey};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::tables::json;
use crate::transaction::Transaction;

/// What an answer came with.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Credential {
    key_id: String,
    aliases: Vec<String>,
    slack_user: Option<String>,
}

impl Credential {
    /// A key or sign-in, used directly or through this member of Slack.
    pub fn new(key: &ApiKey, slack_user: Option<&str>) -> Self {
        let slack_user = slack_user.map(String::from);
        Self { key_id: key.id.clone(), aliases: key.aliases.clone(), slack_user }
    }
}

/// One yes. A person has several if they gave it with several keys.
#[derive(Serialize, Deserialize)]
struct Signer {
    by: String,
    groups: Vec<String>,
    credential: Credential,
    revision: u32,
    /// How much longer the question would have waited.
    time_left: Millis,
}

impl Signer {
    fn is_named(&self, name: &str) -> bool {
        folded(&self.by) == folded(name)
    }

    fn is_counted_in(&self, approval: &Approval) -> bool {
        let only = approval.resolution.iter().filter(|_| approval.approvers.is_empty());
        self.revision == approval.revision
            && approval.approved_by.iter().chain(only).any(|yes| self.is_named(&yes.by))
    }
}

/// A yes that counts, with all names of its person.
type Counted = (Signer, BTreeSet<String>);

/// Takes `answer`. The outer error is the store's. The caller applies the changes.
pub(crate) fn resolve(
    transaction: &mut Transaction<'_>,
    id: &str,
    (mut answer, credential): (Resolution, &Credential),
    evaluator: Option<&dyn Evaluator>,
) -> Result<Result<(Approval, Changes)>> {
    let Some((before, mut counted)) = recount(transaction, id)? else {
        return Ok(Err(Error::Resolve(ResolveError::UnknownId)));
    };
    if !credential.key_id.is_empty() {
        let reviewer = reviewers::reviewer_of(transaction, NAME, &folded(&answer.by))?;
        answer.by = reviewer.unwrap_or(answer.by);
    }
    // A server takes a revoked key for a moment longer, and the revocation's recount may be over.
    if let Some(why) = lost_credential(transaction, credential, &answer.by)? {
        return Ok(Err(Error::Invalid(format!("the answer is refused, since {why}"))));
    }
    let (now, by) = (transaction.now, answer.by.clone());
    let groups = answer.groups.iter().map(|group| folded(group)).collect();
    let is_new_yes = answer.approved && before.state_at(now) == ApprovalState::Pending;
    let (approval, changes) = match transaction.update().resolve(id, answer, evaluator) {
        Ok(taken) if is_new_yes => taken,
        other => return Ok(other.map_err(Error::Resolve)),
    };
    let names = reviewers::all_names(transaction, &by, &credential.aliases)?;
    if names.iter().any(|name| before.is_requester(name)) {
        return Ok(Err(Error::Resolve(ResolveError::OwnRequest)));
    }
    counted.retain(|(signer, _)| signer.is_counted_in(&approval));
    if counted_under_other_name(&counted, &by, &names).is_some() {
        return Ok(Ok((before.shown_at(now), Changes::default())));
    }
    let (credential, time_left) = (credential.clone(), before.expires_at.saturating_sub(now));
    let signer = Signer { by, groups, credential, revision: approval.revision, time_left };
    counted.retain(|(it, _)| !(it.is_named(&signer.by) && it.credential == signer.credential));
    counted.push((signer, names));
    store(transaction, id, &counted)?;
    Ok(Ok((approval, changes)))
}

/// [`recount`]s each open approval that has a yes.
pub(crate) fn recount_all(transaction: &mut Transaction<'_>) -> Result<()> {
    let sql = "SELECT id FROM tollbar_approvals WHERE tenant = $1
        AND state IN ('pending', 'approved') AND expires > $2 AND signers <> '[]'";
    let open = transaction.query(sql, &[transaction.now.into()])?;
    open.iter().try_for_each(|row| recount_one(transaction, row.text(0)?))
}

/// [`recount`]s the approval, if there is one with this id.
pub(crate) fn recount_one(transaction: &mut Transaction<'_>, id: &str) -> Result<()> {
    recount(transaction, id).map(drop)
}

/// Takes back each yes that should no longer count, and gives the approval with the others.
fn recount(
    transaction: &mut Transaction<'_>,
    id: &str,
) -> Result<Option<(Approval, Vec<Counted>)>> {
    let sql = "SELECT body, signers FROM tollbar_approvals WHERE tenant = $1 AND id = $2";
    let Some(row) = transaction.query(sql, &[id.into()])?.pop() else { return Ok(None) };
    let (mut approval, mut signers): (Approval, Vec<Signer>) = (row.json(0)?, row.json(1)?);
    let is_open = approval.state_at(transaction.now).is_open();
    signers.retain(|signer| is_open && signer.is_counted_in(&approval));
    let (mut counted, mut lost) = (Vec::new(), Vec::new());
    for signer in signers {
        let Signer { by, credential, .. } = &signer;
        let names = reviewers::all_names(transaction, by, &credential.aliases)?;
        let why = if names.iter().any(|name| approval.is_requester(name)) {
            Some("they made the request".into())
        } else if let Some(other) = counted_under_other_name(&counted, by, &names) {
            Some(format!("they are the same person as {other}"))
        } else {
            lost_credential(transaction, credential, by)?
        };
        match why {
            Some(why) => lost.push((signer, why)),
            None => counted.push((signer, names)),
        }
    }
    if lost.is_empty() {
        return Ok(Some((approval, counted)));
    }
    for (signer, why) in &lost {
        take_back(&mut approval, signer, &counted, transaction.now);
        note(transaction, &approval, signer, why);
    }
    transaction.apply(Changes { approval: Some(approval.clone()), ..Changes::default() }, None)?;
    store(transaction, id, &counted)?;
    Ok(Some((approval, counted)))
}

fn take_back(approval: &mut Approval, lost: &Signer, counted: &[Counted], now: Millis) {
    let others = || counted.iter().map(|(it, _)| it).filter(|it| it.is_named(&lost.by));
    approval.approved_by.retain_mut(|yes| {
        if !lost.is_named(&yes.by) {
            return true;
        }
        yes.groups.retain(|group| others().any(|it| it.groups.contains(group)));
        others().next().is_some()
    });
    let is_met = !approval.approvers.is_empty() && approval.meets(approval.approvers.clone());
    if !is_met && approval.state == ApprovalState::Approved {
        (approval.state, approval.resolution) = (ApprovalState::Pending, None);
        approval.expires_at = now.saturating_add(lost.time_left);
    }
}

fn note(transaction: &mut Transaction<'_>, approval: &Approval, lost: &Signer, why: &str) {
    let (id, by) = (&approval.id, &lost.by);
    let words = format!("The yes of {by} to {id} no longer counts, since {why}");
    let details = json!({ "approval_id": id, "name": by, "key_id": lost.credential.key_id, "state": approval.state });
    transaction.record_change(
        &Author::new("tollbar", "recount"),
        "approval:recounted",
        words,
        details,
    );
    transaction.wake_waiters();
}

/// Why an answer that came with `credential` cannot count, if that is so.
fn lost_credential(
    transaction: &mut Transaction<'_>,
    Credential { key_id, slack_user, .. }: &Credential,
    by: &str,
) -> Result<Option<String>> {
    if access::stored_key(transaction, key_id)?.is_some_and(|key| key.revoked_at.is_some()) {
        return Ok(Some(format!("the key {key_id} has been revoked")));
    }
    let Some(user) = slack_user else { return Ok(None) };
    let is_theirs = reviewers::reviewer_of(transaction, SLACK, user)?
        .is_some_and(|it| folded(&it) == folded(by));
    Ok((!is_theirs).then(|| format!("the Slack user {user} has been removed")))
}

fn counted_under_other_name<'a>(
    counted: &'a [Counted],
    by: &str,
    names: &BTreeSet<String>,
) -> Option<&'a str> {
    let is_same = |(it, theirs): &&Counted| !it.is_named(by) && !theirs.is_disjoint(names);
    counted.iter().find(is_same).map(|(it, _)| it.by.as_str())
}

fn store(transaction: &mut Transaction<'_>, id: &str, counted: &[Counted]) -> Result<()> {
    let signers: Vec<_> = counted.iter().map(|(signer, _)| signer).collect();
    let sql = "UPDATE tollbar_approvals SET signers = $3 WHERE tenant = $1 AND id = $2";
    transaction.query(sql, &[id.into(), json(&signers).into()]).map(drop)
}
