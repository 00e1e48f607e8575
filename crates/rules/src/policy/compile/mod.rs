//! Merges a document's blocks into scopes, and checks what no single value shows.

mod approvers;
mod conditions;
mod counted;
mod effects;
mod front;
mod habits;
mod limits;
mod narrow;
mod regex;
mod rule;
mod shadow;
mod shell_pattern;
mod strays;
mod tollbar_rule;
mod tools;
mod vanzik;
mod when;

use std::sync::Arc;

use front::Front;
use rustc_hash::FxHashMap;
use tollbar_plan::MAX_ID_BYTES;
use tollbar_read::Catalog;
use tollbar_read::RequestReader;
use tollbar_read::path::{Folders, Resolver};
use tollbar_text::diagnostic::{Code, PolicyError, Position, Report};
use tollbar_text::read::{self, At, Reader};
use tollbar_text::{excerpt, nearest, yaml};

use super::document::{Block, Document, Mode, OverrideMode, RuleText};
use super::rule::Prior;
use super::rule_set::RuleSet;
use super::scope::{Scope, Scopes, USUAL_SCOPES};
use super::{Policy, Settings};
use crate::matching::glob::Wildcard;
use crate::matching::regex::Regex;
use crate::outcome::Decision;

/// `finds_dead_rules` also looks for rules that never decide, which is too slow for every load.
pub(super) fn load(
    text: &str,
    folders: &Folders,
    finds_dead_rules: bool,
) -> Result<Policy, PolicyError> {
    of_tree(&yaml::parse(text)?, folders, finds_dead_rules)
}

pub(super) fn of_tree(
    tree: &yaml::Node<'_>,
    folders: &Folders,
    finds_dead_rules: bool,
) -> Result<Policy, PolicyError> {
    let (document, mut compiler) = Compiler::read(tree, vanzik::front_of(tree)?, folders);
    compiler.finds_dead_rules = finds_dead_rules && !compiler.report.has_errors();
    compiler.finish(document)
}

struct Compiler {
    report: Report,
    front: &'static Front,
    reader: RequestReader,
    finds_dead_rules: bool,
    rule_count: u32,
    /// For each rule with `approvers` or `timeout`, its group, which may be empty.
    groups: Vec<String>,
    /// What the rules so far take, where that may be far more than their text.
    compiled_bytes: usize,
    /// The conditions that have a `scope`, `per` or `same`, from all rules and agents.
    shared_priors: Vec<Prior>,
    /// The patterns of `redaction`, which `contains: secret` finds too.
    own_secrets: Arc<Vec<Regex>>,
}

const MAX_COMPILED_BYTES: usize = 256 << 20;

impl Compiler {
    fn read(
        tree: &yaml::Node<'_>,
        front: &'static Front,
        folders: &Folders,
    ) -> (At<Document>, Self) {
        let mut reader = Reader { report: Report::default(), is_strict: front.is_strict };
        if matches!(tree.value, yaml::Value::Null) {
            let message = "the policy is empty; start it with `tollbar: 1`";
            reader.report.missing_key(tree.at, message.into());
        }
        let document = read::field(tree, "the policy", &mut reader);
        let compiler = Self {
            report: reader.report.values_read(),
            front,
            reader: RequestReader {
                is_vanzik: front.reads_as_vanzik,
                resolver: Resolver::new(folders),
                catalog: Catalog::default(),
            },
            finds_dead_rules: false,
            rule_count: 0,
            groups: Vec::new(),
            compiled_bytes: 0,
            shared_priors: Vec::new(),
            own_secrets: Arc::default(),
        };
        (document, compiler)
    }

    fn finish(mut self, document: At<Document>) -> Result<Policy, PolicyError> {
        self.check_settings(&document);
        let document = document.value;
        self.reader.catalog = self.catalog(&document);
        let marks = self.survey_conditions(&document);
        let base = self.scopes(&document.rules, None);
        let mut agents = FxHashMap::default();
        for (id, agent) in document.agents.0 {
            self.check_name(&id);
            let inherited = (agent.override_mode == OverrideMode::Merge).then_some(&base);
            agents.insert(id.value, self.scopes(&agent.r#override, inherited));
        }
        let has_conditions = (agents.values().chain([&base]).flat_map(Scopes::values))
            .any(|scope| scope.has_conditions);
        let effects = self.effect_rules(document.effects.as_ref(), &base, &agents);
        self.check_notice_groups(&document.notifications);
        let tool_scopes = document.tool_scope_map.into_iter().filter_map(tools::mapping);
        Ok(Policy {
            name: document.name.unwrap_or_default(),
            format: self.front.format,
            base,
            agents,
            reader: self.reader,
            warnings: self.report.finish()?,
            harmless_variables: document.env.iter().map(|name| Wildcard::new(name)).collect(),
            tool_scopes: tool_scopes.collect(),
            observes: document.mode == Mode::Observe,
            has_conditions,
            marks,
            has_approval_terms: !self.groups.is_empty(),
            effects,
            prices: document.prices,
            otherwise: document.otherwise.map(|otherwise| otherwise.value),
            written_settings: Settings::new(&document.notifications, &document.proxy),
            ..Policy::default()
        })
    }

    /// Whether the policy, with `bytes` more, is still within bounds.
    fn has_room_for(&mut self, bytes: usize, at: Position) -> bool {
        let had_room = self.compiled_bytes <= MAX_COMPILED_BYTES;
        self.compiled_bytes = self.compiled_bytes.saturating_add(bytes);
        let has_room = self.compiled_bytes <= MAX_COMPILED_BYTES;
        if had_room && !has_room {
            self.report.error(at, Code::TooLarge, "the rules would take more than 256 MiB".into());
        }
        has_room
    }

    fn check_settings(&mut self, document: &At<Document>) {
        (self.front.check_document)(self, document);
        document.tool_scope_map.iter().for_each(|entry| self.check_tool_scope(entry));
        let notifications = &document.notifications;
        let lists =
            [&notifications.approval_required, &notifications.on_deny, &notifications.on_answer];
        for target in lists.into_iter().flatten() {
            if let Some(fault) = target.fault() {
                let severity = self.front.severity_of_doubt();
                self.report.add(severity, target.at, Code::InvalidValue, fault.into());
            }
        }
        let patterns = notifications.redaction.extra_patterns.iter();
        self.own_secrets = Arc::new(patterns.filter_map(|it| self.re2(it)).collect());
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
        if name.len() > MAX_ID_BYTES {
            self.report.error(name.at, Code::TooLarge, "a scope is longer than 1,024 bytes".into());
        }
        self.check_name(name);
        let synonym = habits::usual_scope(name).filter(|_| self.front.is_strict);
        if let Some(usual) =
            synonym.or(nearest(name, &USUAL_SCOPES)).filter(|usual| *usual != name.value)
        {
            let message =
                format!("`{}` is a scope of your own; did you mean `{usual}`?", name.value);
            self.report.warn(name.at, Code::MisspeltScope, message);
        }
    }

    fn scope(&mut self, name: &str, blocks: &[&Block], base: Option<&Arc<Scope>>) -> Scope {
        let mut rules = RuleSet::default();
        let texts = || {
            let decisions =
                [Decision::Deny, Decision::RequireApproval, Decision::Allow].into_iter();
            decisions.flat_map(|decision| {
                blocks
                    .iter()
                    .flat_map(move |block| listed(block, decision))
                    .map(move |text| (decision, text))
            })
        };
        for (decision, text) in texts() {
            self.add_rule(&mut rules, name, decision, text);
        }
        let mut counted = base.map(|base| base.counted.clone()).unwrap_or_default();
        counted.extend(self.counted(name, blocks));
        let scope = Scope {
            name: name.into(),
            rate_limit: self.rate_limit(blocks).or(base.and_then(|base| base.rate_limit)),
            limits: self.cost_limits(blocks).or(base.and_then(|base| base.limits)),
            otherwise: self.otherwise(blocks).or(base.and_then(|base| base.otherwise)),
            inherited: base.cloned(),
            own_watched: self.watched(name, &rules),
            has_conditions: base.is_some_and(|base| base.has_conditions)
                || conditions::of(&rules).next().is_some(),
            counted,
            rules,
        };
        self.find_narrow_rules(&scope, blocks);
        blocks.iter().for_each(|block| self.find_split_rules(&block.allow));
        self.find_other_case(name, blocks);
        // A rule with an error is compiled without the field at fault, and would hit too much.
        if self.finds_dead_rules && !self.report.has_errors() {
            self.find_dead_rules(&scope, texts().map(|(_, text)| &text.value));
        }
        scope
    }
}

fn listed(block: &Block, decision: Decision) -> impl Iterator<Item = &At<RuleText>> {
    let (rules, more): (_, &[_]) = match decision {
        Decision::Deny => (&block.deny, &[]),
        Decision::RequireApproval => (&block.require_approval, &block.ask),
        Decision::Allow => (&block.allow, &[]),
    };
    rules.iter().chain(more)
}
