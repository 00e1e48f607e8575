//! Merges a document's blocks into scopes, and checks what no single value shows.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Policy;
use super::diagnostic::{Code, Position, Report};
use super::document::{Block, Document, LimitsText, OverrideMode, RateLimitText, RuleText};
use super::read::At;
use super::rule::Condition;
use super::rule_set::RuleSet;
use super::scope::{Limits, RateLimit, Scope, Scopes, USUAL_SCOPES};
use crate::money::Money;
use crate::text::{excerpt, nearest};
use crate::verdict::Decision;

pub(super) struct Compiler {
    pub(super) report: Report,
    pub(super) rule_count: u32,
}

impl Compiler {
    pub(super) fn policy(&mut self, document: At<Document>) -> Policy {
        self.check_settings(&document);
        let document = document.value;
        let base = self.scopes(&document.rules, None);
        let mut agents = FxHashMap::default();
        for (id, agent) in document.agents.0 {
            let inherited = (agent.override_mode == OverrideMode::Merge).then_some(&base);
            agents.insert(id.value, self.scopes(&agent.r#override, inherited));
        }
        let has_conditions = (agents.values().chain([&base]).flat_map(Scopes::values))
            .any(|scope| !scope.own_watched.is_empty());
        let name = document.name.unwrap_or_default();
        Policy { name, base, agents, has_conditions, warnings: Vec::new() }
    }

    fn check_settings(&mut self, document: &At<Document>) {
        self.require(document.at, "a policy", "version", document.version.as_ref());
        self.require(document.at, "a policy", "name", document.name.as_ref());
        for entry in &document.tool_scope_map {
            self.require(entry.at, "a `tool_scope_map` entry", "pattern", entry.pattern.as_ref());
            self.require(entry.at, "a `tool_scope_map` entry", "scope", entry.scope.as_ref());
        }
        for pattern in &document.notifications.redaction.extra_patterns {
            if let Err(error) = regex_syntax::ast::parse::Parser::new().parse(pattern) {
                let message =
                    format!("`{}` is not a regular expression: {}", excerpt(pattern), error.kind());
                self.report.error(pattern.at, Code::InvalidRegex, message);
            }
        }
    }

    fn require(&mut self, at: Position, owner: &str, key: &str, value: Option<&String>) {
        if value.is_none_or(String::is_empty) {
            self.report.missing_key(at, format!("{owner} needs `{key}`"));
        }
    }

    fn scopes(&mut self, blocks: &[At<Block>], inherited: Option<&Scopes>) -> Scopes {
        let mut places = FxHashMap::<&str, usize>::default();
        let mut groups = Vec::<(&str, Vec<&Block>)>::new();
        for block in blocks {
            self.require(block.at, "a block of rules", "scope", block.scope.as_deref());
            let Some(name) = &block.scope else { continue };
            match places.get(name.as_str()).and_then(|place| groups.get_mut(*place)) {
                Some((_, group)) => {
                    let message =
                        format!("this `{}` block merges with an earlier one", excerpt(name));
                    self.report.warn(name.at, Code::MergedBlocks, message);
                    group.push(block);
                }
                None => {
                    self.check_scope_name(name);
                    places.insert(name, groups.len());
                    groups.push((name, vec![block]));
                }
            }
        }
        let compile = |(name, blocks): (&str, Vec<&Block>)| {
            let base = inherited.and_then(|base| base.get(name));
            self.scope(name, &blocks, base)
        };
        groups.into_iter().map(compile).collect()
    }

    fn check_scope_name(&mut self, name: &At<String>) {
        if let Some(usual) = nearest(name, &USUAL_SCOPES).filter(|usual| *usual != name.value) {
            let message =
                format!("`{}` is a scope of your own; did you mean `{usual}`?", name.value);
            self.report.warn(name.at, Code::MisspeltScope, message);
        }
    }

    fn scope(&mut self, name: &str, blocks: &[&Block], base: Option<&Arc<Scope>>) -> Scope {
        let mut rules = RuleSet::default();
        for decision in [Decision::Deny, Decision::RequireApproval, Decision::Allow] {
            for text in blocks.iter().flat_map(|block| listed(block, decision)) {
                self.add_rule(&mut rules, name, decision, text);
            }
        }
        let rate_limits = blocks.iter().filter_map(|block| block.rate_limit.as_ref());
        let rate_limits = rate_limits.map(|text| (text.at, self.rate_limit(text))).collect();
        let limits = blocks.iter().filter_map(|block| block.limits.as_ref());
        let limits = limits.map(|text| (text.at, cost_limits(text))).collect();
        Scope {
            name: name.into(),
            rate_limit: self.agreed("rate_limit", rate_limits).or(base.and_then(|b| b.rate_limit)),
            limits: self.agreed("limits", limits).or(base.and_then(|base| base.limits)),
            inherited: base.cloned(),
            own_watched: watched(&rules),
            rules,
        }
    }

    fn rate_limit(&mut self, text: &At<RateLimitText>) -> RateLimit {
        let max_requests = text.max_requests.filter(|count| *count > 0);
        let window = text.window.map_or(0, |window| window.0);
        if max_requests.is_some() && text.window.is_none() {
            self.report.missing_key(text.at, "`rate_limit` needs `window`".into());
        } else if max_requests.is_some() && window == 0 {
            self.report.error(text.at, Code::InvalidDuration, "`window` cannot be zero".into());
        }
        RateLimit { max_requests, window }
    }

    /// The value that every block which sets `key` gives it.
    fn agreed<T: PartialEq + Copy>(&mut self, key: &str, values: Vec<(Position, T)>) -> Option<T> {
        let (first_at, first) = *values.first()?;
        for (at, _) in values.iter().filter(|(_, value)| *value != first) {
            let message =
                format!("`{key}` differs from that of the same scope on line {}", first_at.line);
            self.report.error(*at, Code::ConflictingLimits, message);
        }
        Some(first)
    }
}

fn listed(block: &Block, decision: Decision) -> &[At<RuleText>] {
    match decision {
        Decision::Deny => &block.deny,
        Decision::RequireApproval => &block.require_approval,
        Decision::Allow => &block.allow,
    }
}

fn cost_limits(text: &LimitsText) -> Limits {
    let limit = |amount: Option<Money>| amount.filter(|amount| amount.0 > 0);
    Limits {
        max_per_action: limit(text.max_per_action),
        max_per_session: limit(text.max_per_session),
        alert_threshold: limit(text.alert_threshold),
    }
}

fn watched(rules: &RuleSet) -> Vec<Condition> {
    let mut all: Vec<_> = rules.rules.iter().flat_map(|rule| &rule.conditions).collect();
    all.sort_by(|a, b| a.pattern.cmp(&b.pattern).then(b.window.cmp(&a.window)));
    all.dedup_by(|a, b| a.pattern == b.pattern);
    all.into_iter().cloned().collect()
}
