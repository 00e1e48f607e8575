//! Gathers what an auditor asks of a period, in one pass over a trail.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;
use tollbar_core::{AllowedBy, Decision, Millis, Record, RecordKind};
use tollbar_host::PolicyVersion;

#[derive(Default, Serialize)]
pub struct Tally {
    pub since: Option<Millis>,
    pub until: Option<Millis>,
    /// Lines that are no record, at any time.
    pub unreadable: u64,
    /// If the trail has been pruned, the last record that went.
    pub pruned_through: Option<u64>,
    /// When the store got the first record that is left.
    pub first_at: Option<Millis>,
    /// Records that arrived in the period, but that their guards dated before it.
    pub dated_earlier: u64,
    /// Decisions in the period that guards made and reported themselves.
    pub reported: u64,
    /// The versions that were in force at some time in the period.
    pub policies: Vec<InForce>,
    /// How many decisions each policy made, by its digest. That includes those of no version.
    pub decisions_by_policy: BTreeMap<String, u64>,
    pub decisions: Decisions,
    pub agents: BTreeMap<String, Agent>,
    pub answers: Vec<Answer>,
    pub changes: Vec<Change>,
    /// At any time.
    #[serde(skip)]
    versions: BTreeMap<u64, InForce>,
    /// The decisions by digest since the last new version.
    #[serde(skip)]
    stretch: BTreeMap<String, u64>,
    /// The earlier stretches, each after the version that ended it.
    #[serde(skip)]
    stretches: Vec<(u64, BTreeMap<String, u64>)>,
}

#[derive(Serialize)]
pub struct InForce {
    pub version: u64,
    pub digest: String,
    pub from: Option<Millis>,
    pub to: Option<Millis>,
    pub by: String,
    /// Those in the period.
    pub decisions: u64,
}

#[derive(Default, Serialize)]
pub struct Decisions {
    /// By a rule.
    pub allowed: u64,
    /// Allowed on a person's yes.
    pub approved: u64,
    /// Allowed only since the policy was in observe mode.
    pub observed: u64,
    pub asked: u64,
    pub denied: u64,
}

#[derive(Default, Serialize)]
pub struct Agent {
    #[serde(flatten)]
    pub decisions: Decisions,
    /// A call counts under each of its effects, or under its scope if its record names none.
    pub effects: BTreeMap<String, Decisions>,
}

#[derive(Serialize)]
pub struct Answer {
    pub at: Millis,
    pub by: String,
    pub approved: bool,
    /// More people had to approve.
    pub partial: bool,
    /// The yes stopped counting before it was used, as when its key was revoked.
    pub lapsed: bool,
    pub changed_args: Option<Value>,
    pub agent_id: String,
    pub action: String,
    pub comment: String,
    pub approval_id: String,
}

#[derive(Serialize)]
pub struct Change {
    pub at: Millis,
    pub by: String,
    pub via: String,
    pub what: String,
}

impl Tally {
    pub fn new(since: Option<Millis>, until: Option<Millis>) -> Self {
        Self { since, until, ..Self::default() }
    }

    fn covers(&self, at: Millis) -> bool {
        (self.since.unwrap_or(0)..self.until.unwrap_or(Millis::MAX)).contains(&at)
    }

    /// Takes records in the order of their chain.
    pub fn add(&mut self, record: Record) {
        self.first_at.get_or_insert(record.received_at.unwrap_or(record.at));
        self.pruned_through = self.pruned_through.max(record.pruned.as_ref().map(|it| it.seq));
        if record.kind == RecordKind::Change {
            self.follow_policy(&record);
            self.follow_recount(&record);
        }
        if !self.covers(record.at) {
            self.dated_earlier += u64::from(record.received_at.is_some_and(|at| self.covers(at)));
            return;
        }
        match (record.kind, &record.resolution) {
            (RecordKind::Check, _) => self.add_check(&record),
            (RecordKind::Resolution, Some(answer)) => self.answers.push(Answer {
                at: record.at,
                by: answer.by.clone(),
                approved: answer.approved,
                partial: record.is_partial_approval(),
                lapsed: false,
                changed_args: answer.args.clone(),
                action: record.brief_action(),
                comment: answer.comment.clone(),
                agent_id: record.agent_id,
                approval_id: record.approval_id,
            }),
            (RecordKind::Change, _) => {
                let via = detail(&record, "via").into();
                self.changes.push(Change {
                    at: record.at,
                    by: record.by,
                    via,
                    what: record.reason,
                });
            }
            (RecordKind::Pause | RecordKind::Resume | RecordKind::Prune, _) => {
                let what = record.event();
                self.changes.push(Change {
                    at: record.at,
                    by: record.by,
                    via: String::new(),
                    what,
                });
            }
            _ => {}
        }
    }

    fn add_check(&mut self, record: &Record) {
        self.reported += u64::from(record.reported);
        *self.stretch.entry(record.policy_digest.clone()).or_default() += 1;
        self.decisions.add(record);
        let agent = self.agents.entry(record.agent_id.clone()).or_default();
        agent.decisions.add(record);
        for effect in effects(record) {
            agent.effects.entry(effect).or_default().add(record);
        }
    }

    fn follow_policy(&mut self, record: &Record) {
        let version = record.change.get("version").and_then(Value::as_u64);
        if version.is_some() || record.matched_rule == "tenant:removed" {
            self.versions.values_mut().next_back().into_iter().for_each(|last| {
                last.to.get_or_insert(record.at);
            });
        }
        if let Some(version) = version {
            let (digest, by) = (detail(record, "digest").into(), record.by.clone());
            let from = Some(record.at);
            self.versions
                .insert(version, InForce { version, digest, from, to: None, by, decisions: 0 });
            self.stretches.push((version, std::mem::take(&mut self.stretch)));
        }
    }

    fn follow_recount(&mut self, record: &Record) {
        if record.matched_rule == "approval:recounted" {
            let (id, by) = (detail(record, "approval_id"), detail(record, "name"));
            let yes = self.answers.iter_mut().rfind(|it| it.approval_id == id && it.by == by);
            yes.into_iter().for_each(|it| it.lapsed = true);
        }
    }

    /// A store also knows the versions whose records were pruned, or that it had before it kept any.
    pub fn add_versions(&mut self, newest_first: Vec<PolicyVersion>) {
        let mut to = None;
        for PolicyVersion { version, digest, at, by, .. } in newest_first {
            let known = InForce { version, digest, from: at, to, by, decisions: 0 };
            self.versions.entry(version).or_insert(known);
            to = at;
        }
    }

    pub fn finish(mut self) -> Self {
        let overlaps = |it: &InForce| {
            it.from.zip(self.until).is_none_or(|(from, until)| from < until)
                && it.to.zip(self.since).is_none_or(|(to, since)| to > since)
        };
        self.policies = std::mem::take(&mut self.versions).into_values().filter(overlaps).collect();
        self.stretches.push((u64::MAX, std::mem::take(&mut self.stretch)));
        for (next, counts) in std::mem::take(&mut self.stretches) {
            counts.into_iter().for_each(|(digest, count)| self.credit(digest, next, count));
        }
        self
    }

    /// A rollback repeats a digest, so decisions go to the last version with it before `next`. Or
    /// else to the first, since a policy file is in force before its record is written.
    fn credit(&mut self, digest: String, next: u64, count: u64) {
        let alike = self.policies.iter_mut().filter(|it| it.digest == digest);
        let found = alike.reduce(|found, it| if it.version < next { it } else { found });
        found.into_iter().for_each(|it| it.decisions += count);
        *self.decisions_by_policy.entry(digest).or_default() += count;
    }
}

impl Decisions {
    fn add(&mut self, record: &Record) {
        match (record.decision, record.allowed_by) {
            (Some(Decision::Allow), Some(AllowedBy::Person)) => self.approved += 1,
            (Some(Decision::Allow), Some(AllowedBy::Observe)) => self.observed += 1,
            (Some(Decision::Allow), _) => self.allowed += 1,
            (Some(Decision::RequireApproval), _) => self.asked += 1,
            (Some(Decision::Deny), _) => self.denied += 1,
            (None, _) => {}
        }
    }
}

fn detail<'r>(record: &'r Record, name: &str) -> &'r str {
    record.change.get(name).and_then(Value::as_str).unwrap_or_default()
}

fn effects(record: &Record) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for step in &record.steps {
        names.extend(step.effects.iter().map(|effect| effect.name().into()));
        names.extend(step.effects.is_empty().then(|| "unknown".into()));
    }
    names.extend(names.is_empty().then(|| format!("({})", record.scope())));
    names
}
