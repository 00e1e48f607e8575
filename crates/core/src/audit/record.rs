//! One entry of the audit trail. Users store these, so a released field is read for good.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tollbar_plan::{CODING_AGENT, EXACT_KEYS, MAX_ID_BYTES, Money, with_exact_digits};
use tollbar_rules::StepEffects;
use tollbar_rules::duration::Millis;
use tollbar_rules::{Cause, Decision, Settings};

use super::excerpt::is_target;
use super::{Head, Masker};
use crate::approval::Resolution;

/// The tenant of a guard that has no host.
pub const LOCAL_TENANT: &str = "local";

/// What a [`Record`] is of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RecordKind {
    /// A decision.
    #[default]
    Check,
    /// A person's answer.
    Resolution,
    /// A corrected cost.
    Settlement,
    /// The removal of old records.
    Prune,
    /// What became of a call that a host ran, or of one that an agent asked its user about.
    Execution,
    /// A person's order to stop its agent or session; with neither, the whole tenant.
    Pause,
    /// The end of a pause.
    Resume,
    /// A change of a key, tool, tenant or policy.
    Change,
}

/// What let an action run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AllowedBy {
    /// The policy.
    Rule,
    /// An approval.
    Person,
    /// Only observe mode.
    Observe,
}

/// One thing that happened. What does not apply to its kind is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Unique within a tenant.
    pub id: String,
    /// When it happened.
    pub at: Millis,
    /// What it is of.
    pub kind: RecordKind,
    /// Whose trail it is on.
    pub tenant: String,
    /// Who acted.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub agent_id: String,
    /// In which session.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub session_id: String,
    /// The session that started that one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub parent_session_id: String,
    /// The request, with its secrets masked.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub request: Value,
    /// The kinds of `contains` that lie behind `[REDACTED]` in its arguments and context, unless
    /// that is just `secret`. It is empty if a rule would have found none there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub masked_kinds: Option<Vec<String>>,
    /// Where the links among its paths led.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub real_paths: BTreeMap<String, String>,
    /// What a check answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// In observe mode, what would have been decided.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub observed: Option<Decision>,
    /// The rule that decided.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub matched_rule: String,
    /// Why.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// The commands of a shell line with their effects, if the policy uses effects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepEffects>,
    /// What let the action run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allowed_by: Option<AllowedBy>,
    /// The question went to the agent's own prompt. If the call then ran, an execution says so.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub delegated: bool,
    /// The approval that was opened, answered or used.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub approval_id: String,
    /// A person's answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// Who paused, resumed or made a change.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub by: String,
    /// The details of a change. Its `matched_rule` says what kind it is, and its `reason` has it in words.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub change: Value,
    /// Names the policy that decided.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub policy_digest: String,
    /// On a check that a server decided: the microseconds until its decision, before the commit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration_us: Option<u64>,
    /// The record whose cost a settlement corrects, or the check that came before an execution.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub settles: String,
    /// The real cost in dollars.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The settled call failed, so its quotas got back what it took.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub failed: bool,
    /// The last record that a pruning removed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pruned: Option<Head>,
    /// A guard decided and uploaded it, so the host vouches only for having received it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reported: bool,
    /// When the host received a reported record, whose `at` is only the guard's word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub received_at: Option<Millis>,
    /// The key that it was uploaded with had been revoked, or had expired, shortly before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub key_revoked: bool,
}

impl Record {
    /// Reads a line of a trail, without checking its hash. The error names the cause.
    pub fn from_line(line: &str) -> Result<Self, String> {
        serde_json::from_str(line).map_err(|error| format!("it is not a record: {error}"))
    }

    /// The scope of its request; `tool` for a tool call.
    pub fn scope(&self) -> &str {
        match self.request.get("scope").and_then(Value::as_str) {
            None if self.request.get("tool").is_some() => "tool",
            scope => scope.unwrap_or_default(),
        }
    }

    /// Whether a search for `scope` finds it. A coding agent's call is also in the scope of its tool.
    #[doc(hidden)]
    pub fn is_in_scope(&self, scope: &str) -> bool {
        let tool = self.request.get("tool").and_then(Value::as_str);
        let agent_tool = tool.filter(|_| self.scope() == CODING_AGENT);
        self.scope() == scope || agent_tool.map(tollbar_read::agent_tool_scope) == Some(scope)
    }

    /// What a check decided; in observe mode, what it would have.
    pub fn real_decision(&self) -> Option<Decision> {
        self.observed.or(self.decision)
    }

    /// Whether it is a yes that left its approval pending. Its reason then says who is missing.
    #[doc(hidden)]
    pub fn is_partial_approval(&self) -> bool {
        self.kind == RecordKind::Resolution && !self.reason.is_empty()
    }

    /// What kind of thing decided a check.
    pub fn cause(&self) -> Option<Cause> {
        (self.kind == RecordKind::Check).then(|| Cause::of_matched_rule(&self.matched_rule))
    }

    /// What its request does, without who did it.
    pub fn action(&self) -> String {
        self.action_with(Value::to_string)
    }

    /// The same for a list: what a tool acts on comes first, and its other arguments are cut short.
    #[doc(hidden)]
    pub fn brief_action(&self) -> String {
        self.action_with(brief)
    }

    fn action_with(&self, json: fn(&Value) -> String) -> String {
        let fields = ["tool", "action", "command", "path", "url", "domain", "args", "est_cost"];
        let note = self.meta(EXACT_KEYS[0]);
        let shown = |field| match self.request.get(field)? {
            Value::String(text) => Some(text.clone()),
            args if field == "args" && !note.is_empty() => {
                Some(json(&with_exact_digits(args, note)))
            }
            other => {
                let cost =
                    other.as_f64().filter(|_| field == "est_cost").and_then(Money::from_dollars);
                Some(cost.map_or_else(|| json(other), |cost| cost.to_string()))
            }
        };
        fields.into_iter().filter_map(shown).collect::<Vec<_>>().join(" ")
    }

    /// What happened, in a few words.
    #[doc(hidden)]
    pub fn event(&self) -> String {
        match (self.kind, &self.resolution) {
            (RecordKind::Check, _) if self.delegated => "delegated".into(),
            (RecordKind::Check, _) => self.real_decision().map_or("", Decision::keyword).into(),
            (RecordKind::Pause | RecordKind::Resume, _) => {
                let verb = if self.kind == RecordKind::Pause { "paused " } else { "resumed " };
                let whom = match (&*self.agent_id, &*self.session_id) {
                    ("", "") => ["all", ""],
                    (agent, "") => ["agent ", agent],
                    (_, session) => ["session ", session],
                };
                let colon = if self.reason.is_empty() { "" } else { ": " };
                [verb, &whom.concat(), " by ", &self.by, colon, &self.reason].concat()
            }
            (RecordKind::Change, _) => {
                [&self.matched_rule.replace([':', '_'], " "), " by ", &self.by].concat()
            }
            (_, Some(answer)) => {
                format!("{} by {}", if answer.approved { "approved" } else { "denied" }, answer.by)
            }
            (RecordKind::Prune, _) => {
                format!("pruned through record {}", self.pruned.as_ref().map_or(0, |it| it.seq))
            }
            (RecordKind::Execution, _) => self.matched_rule.replace([':', '_'], " "),
            _ => format!("settled {} at ${}", self.settles, self.cost.unwrap_or_default()),
        }
    }

    /// How its request came, by that request's own account.
    #[doc(hidden)]
    pub fn transport(&self) -> &str {
        Some(self.meta("transport")).filter(|it| !it.is_empty()).unwrap_or("sdk")
    }

    /// One of its request's notes; empty if there is none.
    pub fn meta(&self, key: &str) -> &str {
        self.request.get("meta").and_then(|meta| meta.get(key)?.as_str()).unwrap_or_default()
    }

    /// A guard's own record, as a host keeps it: marked, and masked by the host's `settings` too.
    /// The error names the cause.
    #[doc(hidden)]
    pub fn into_reported(
        mut self,
        tenant: &str,
        settings: &Settings,
    ) -> Result<Self, &'static str> {
        let ids = [&self.id, &self.agent_id, &self.session_id, &self.parent_session_id];
        if self.kind == RecordKind::Prune || self.pruned.is_some() {
            return Err("only a host prunes");
        }
        if self.kind == RecordKind::Change || !self.change.is_null() {
            return Err("only a host records a change");
        }
        if self.id.is_empty()
            || ids.iter().any(|id| id.len() > MAX_ID_BYTES)
            || self.scope().len() > MAX_ID_BYTES
        {
            return Err("it needs an id, and an id or scope may have 1,024 bytes");
        }
        if i64::try_from(self.at).is_err() {
            return Err("its time is out of range");
        }
        let masked = Masker::of(settings).fields(std::mem::take(&mut self.request));
        let reason = masked.reason(Masker::of(settings), &self.reason);
        self.steps = masked.steps(Masker::of(settings), &self.steps);
        Ok(Self { tenant: tenant.into(), reported: true, reason, request: masked.request, ..self })
    }

    /// With a masked `request`, and the agent and sessions that it names.
    #[doc(hidden)]
    pub fn about(self, request: Value) -> Self {
        let id = |key| request.get(key).and_then(Value::as_str).unwrap_or_default().into();
        let (agent_id, session_id) = (id("agent_id"), id("session_id"));
        Self { agent_id, session_id, parent_session_id: id("parent_session_id"), request, ..self }
    }
}

fn brief(args: &Value) -> String {
    const MAX_CHARS: usize = 80;
    let Some(fields) = args.as_object() else { return args.to_string() };
    let (targets, others): (Vec<_>, Vec<_>) = fields.iter().partition(|(key, _)| is_target(key));
    let shown = |(key, value): (&String, &Value)| {
        let mut text = value.to_string();
        if let Some((end, _)) = text.char_indices().nth(MAX_CHARS).filter(|_| !is_target(key)) {
            text.replace_range(end.., "…");
        }
        format!("{}:{text}", Value::from(key.as_str()))
    };
    format!("{{{}}}", targets.into_iter().chain(others).map(shown).collect::<Vec<_>>().join(","))
}
