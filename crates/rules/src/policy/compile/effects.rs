//! The keys about what commands do: `effects`, `effect`, `unless`, `otherwise` and `programs`.

use rustc_hash::FxHashMap;
use tollbar_plan::Effects;
use tollbar_plan::scope::SHELL;
use tollbar_read::{Catalog, verify_entry, verify_examples};
use tollbar_text::diagnostic::Code;
use tollbar_text::read::At;

use super::{Compiler, listed};
use crate::outcome::Decision;
use crate::policy::clause::EffectTest;
use crate::policy::document::{Block, Document, EffectsText, Otherwise, RuleText};
use crate::policy::effects::{EffectRule, EffectRules};
use crate::policy::rule_set::RuleSet;
use crate::policy::scope::Scopes;

impl Compiler {
    /// The programs that the policy is read with.
    pub(super) fn catalog(&mut self, document: &Document) -> Catalog {
        if !uses_effects(document) {
            return Catalog::WITHOUT_EFFECTS.clone();
        }
        let mut catalog = Catalog::WHOLE.clone();
        let programs = tollbar_catalog::programs(&document.programs, &mut self.report);
        programs.iter().for_each(|program| catalog.extend(program));
        for program in &programs {
            verify_entry(program, &catalog, &mut self.report);
            if self.finds_dead_rules {
                verify_examples(program, &catalog, &mut self.report);
            }
        }
        catalog
    }

    /// `None` if nothing in the policy goes by a command's effects.
    pub(super) fn effect_rules(
        &mut self,
        text: Option<&EffectsText>,
        base: &Scopes,
        agents: &FxHashMap<String, Scopes>,
    ) -> Option<EffectRules> {
        let Some(text) = text else {
            let shells = agents.values().chain([base]).filter_map(|scopes| scopes.get(SHELL));
            let mut rules = shells.flat_map(|scope| &scope.rules.rules);
            return rules.any(|rule| rule.has_effect).then(EffectRules::default);
        };
        let lists = [
            (Decision::Deny, &text.deny),
            (Decision::RequireApproval, &text.require_approval),
            (Decision::RequireApproval, &text.ask),
            (Decision::Allow, &text.allow),
        ];
        let mut rules = Vec::<EffectRule>::new();
        for (decision, names) in lists {
            for At { value, at } in names.iter() {
                match rules.iter().find(|rule| rule.effect == value.0) {
                    None => {
                        rules.push(EffectRule::new(value.0, decision, at.line, self.rule_count))
                    }
                    Some(first) => {
                        let (name, list) = (value.0.name(), first.decision.keyword());
                        let message = format!("`{name}` is under `{list}` too, and that counts");
                        self.report.warn(*at, Code::DuplicateRule, message);
                    }
                }
                self.rule_count += 1;
            }
        }
        Some(EffectRules::new(rules))
    }

    pub(super) fn effect_test(
        &mut self,
        scope: &str,
        text: &At<RuleText>,
        broadly: bool,
    ) -> Option<EffectTest> {
        let first = text.effect.first()?;
        if scope != SHELL {
            let message =
                "only commands have effects, so this rule never hits; put it in `scope: shell`";
            self.report.warn(first.at, Code::MisplacedField, message.into());
        }
        let listed: Effects = text.effect.iter().map(|name| name.0).collect();
        Some(if broadly { EffectTest::Any(listed) } else { EffectTest::Only(listed) })
    }

    pub(super) fn exceptions(
        &mut self,
        scope: &str,
        decision: Decision,
        text: &RuleText,
    ) -> Option<Box<RuleSet>> {
        let first = text.unless.0.first()?;
        if decision == Decision::Allow {
            let message =
                "only a deny or approval rule has `unless`; to narrow an allow, add one of those";
            self.report.error(first.at, Code::InvalidValue, message.into());
            return None;
        }
        for exception in text.unless.0.iter().filter(|it| it.message.is_some()) {
            let message = "an exception gives no `message`; if this is a rule, indent it less";
            self.report.warn(exception.at, Code::MisplacedField, message.into());
        }
        let mut set = Box::<RuleSet>::default();
        text.unless.0.iter().for_each(|text| self.add_rule(&mut set, scope, Decision::Allow, text));
        Some(set)
    }

    pub(super) fn otherwise(&mut self, blocks: &[&Block]) -> Option<Otherwise> {
        let written = blocks.iter().filter_map(|block| block.otherwise.as_ref());
        self.agreed("otherwise", written.map(|it| (it.at, it.value)).collect())
    }
}

fn uses_effects(document: &Document) -> bool {
    let overrides = document.agents.0.iter().flat_map(|(_, agent)| &agent.r#override);
    let has_key = |block: &At<Block>| {
        let decisions = [Decision::Deny, Decision::RequireApproval, Decision::Allow];
        let mut rules = decisions.into_iter().flat_map(|decision| listed(block, decision));
        block.otherwise.is_some()
            || rules.any(|it| !it.effect.is_empty() || !it.unless.0.is_empty())
    };
    document.effects.is_some()
        || document.otherwise.is_some()
        || !document.programs.is_empty()
        || document.rules.iter().chain(overrides).any(has_key)
}
