//! What both formats make of one written rule.

use std::sync::OnceLock;

use tollbar_plan::scope::FILESYSTEM;
use tollbar_read::{host, path};
use tollbar_text::diagnostic::Code;
use tollbar_text::read::At;
use tollbar_text::{excerpt, nearest};

use super::{Compiler, habits};
use crate::matching::glob::{Glob, literals};
use crate::outcome::Decision;
use crate::policy::clause::HostGlob;
use crate::policy::document::RuleText;
use crate::policy::rule::Rule;
use crate::policy::rule_set::RuleSet;
use crate::policy::scope::USUAL_ACTIONS;

/// Roughly what matching takes for each byte of a pattern, at worst.
const BYTES_PER_PATTERN_BYTE: usize = 16;

impl Compiler {
    pub(super) fn add_rule(
        &mut self,
        set: &mut RuleSet,
        scope: &str,
        decision: Decision,
        text: &At<RuleText>,
    ) {
        let label = self.label(text);
        let written = label.len() + text.paths.iter().map(|path| path.len()).sum::<usize>();
        if !self.has_room_for(scope.len() + written * BYTES_PER_PATTERN_BYTE, text.at) {
            return;
        }
        self.check_files(scope, text);
        self.check_habits(scope, decision, text);
        let unless = self.exceptions(scope, decision, text);
        set.rules.push(Rule {
            number: self.rule_count,
            decision,
            name: [decision.keyword(), scope, label].join(":"),
            reason: text
                .message
                .clone()
                .filter(|message| !message.is_empty())
                .map_or_else(OnceLock::new, OnceLock::from),
            conditions: text
                .conditions
                .iter()
                .filter_map(|text| self.condition(scope, text))
                .collect(),
            when: self.argument_tests(text, decision),
            names_expansion: text
                .pattern
                .as_ref()
                .is_some_and(|pattern| pattern.contains('$') && !pattern.contains("HOME")),
            at: text.at,
            has_effect: !text.effect.is_empty(),
            unless,
            terms: self.approval_terms(decision, text),
        });
        self.rule_count += 1;
        (self.front.add_clauses)(self, set, scope, decision, text);
    }

    /// What stands for the rule in `matched_rule`; empty if it tests nothing.
    pub(super) fn label<'t>(&self, text: &'t RuleText) -> &'t str {
        let fields = [&text.pattern, &text.regex, &text.action, &text.domain];
        let effect = text.effect.first().map_or("", |effect| effect.0.name());
        let label = fields.into_iter().find_map(Option::as_deref);
        label.or((self.front.other_label)(text)).map_or(effect, |label| label)
    }

    fn check_files(&mut self, scope: &str, text: &RuleText) {
        if scope != FILESYSTEM {
            return;
        }
        for written in text.paths.iter().filter(|written| path::has_parent_segment(written)) {
            let message = format!("the path `{}` must not hold `..`", excerpt(written));
            self.report.error(written.at, Code::InvalidPath, message);
        }
        for written in text.paths.iter().filter(|written| written.contains("**")) {
            if written
                .split(['/', '\\', '{', ',', '}'])
                .any(|name| name != "**" && name.contains("**"))
            {
                let message = format!(
                    "`**` spans folders only between slashes, so in `{}` it is `*`",
                    excerpt(written)
                );
                self.report.warn(written.at, Code::InvalidPath, message);
            }
        }
        if let Some(action) = &text.action
            && !USUAL_ACTIONS.iter().any(|usual| match self.front.reads_as_vanzik {
                true => *usual == action.as_str(),
                false => usual.eq_ignore_ascii_case(action),
            })
            && !(self.reader.catalog.has_effects() && matches!(action.as_str(), "list" | "move"))
            && let Some(usual) = (habits::usual_action(action).filter(|_| self.front.is_strict))
                .or(nearest(action, &USUAL_ACTIONS))
        {
            let message =
                format!("`{}` is an action of your own; did you mean `{usual}`?", action.value);
            self.report.warn(action.at, Code::MisspeltAction, message);
        }
    }

    /// The test of a rule's `domain`, with its literals.
    pub(super) fn host_glob(&mut self, domain: &At<String>) -> Option<(HostGlob, Vec<String>)> {
        let Some(host) = host::of_rule(domain) else {
            let message = format!(
                "`{}` is not a host, so it never hits; write it as in `*.example.com` or `localhost:8080`",
                excerpt(domain)
            );
            self.report.add(
                self.front.severity_of_doubt(),
                domain.at,
                Code::InvalidDomain,
                message,
            );
            return None;
        };
        Some((HostGlob { name: Glob::new(&host.name), port: host.port }, literals(&host.name)))
    }
}
