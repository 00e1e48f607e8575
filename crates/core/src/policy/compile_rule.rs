//! Turns one written rule into the clauses that it hits by.

use tollbar_shell::{Part, Reach};

use super::compile::Compiler;
use super::diagnostic::Code;
use super::document::{ConditionText, RuleText};
use super::read::At;
use super::rule::{Clause, Condition, HostGlob, Rule};
use super::rule_set::{Field, RuleSet, Sequence};
use super::scope::{FILESYSTEM, SHELL};
use crate::duration::HOUR;
use crate::matching::glob::{Glob, is_segmented, literals};
use crate::matching::{host, path};
use crate::text::{excerpt, without_controls};
use crate::verdict::Decision;

impl Compiler {
    pub(super) fn add_rule(
        &mut self,
        set: &mut RuleSet,
        scope: &str,
        decision: Decision,
        text: &At<RuleText>,
    ) {
        let pattern = text.pattern.as_ref().filter(|pattern| !pattern.is_empty());
        let action = text.action.as_ref().filter(|action| !action.is_empty());
        let domain = text.domain.as_ref().filter(|domain| !domain.is_empty());

        match pattern {
            Some(pattern) if scope == SHELL && decision == Decision::Allow => {
                add_shell_allow(set, pattern);
            }
            Some(pattern) => add_pattern(set, pattern),
            None => {}
        }
        self.add_files(set, scope, action, text);
        if let Some(domain) = domain {
            self.add_domain(set, domain);
        }

        let label = pattern.map(|pattern| &pattern.value).or(action).or(domain.map(|d| &d.value));
        if label.is_none() && text.paths.is_empty() {
            let message = "this rule has no `pattern`, `action` or `domain`, so it never hits";
            self.report.warn(text.at, Code::EmptyRule, message.into());
        }
        set.rules.push(Rule {
            number: self.rule_count,
            decision,
            name: [decision.keyword(), scope, label.map_or("", String::as_str)].join(":"),
            message: text.message.clone().filter(|message| !message.is_empty()),
            conditions: text.conditions.iter().filter_map(|text| self.condition(text)).collect(),
            at: text.at,
        });
        self.rule_count += 1;
    }

    fn add_files(
        &mut self,
        set: &mut RuleSet,
        scope: &str,
        action: Option<&String>,
        text: &At<RuleText>,
    ) {
        for written in &text.paths {
            if scope == FILESYSTEM && path::has_parent_segment(written) {
                let message = format!("the path `{}` must not hold `..`", excerpt(written));
                self.report.error(written.at, Code::InvalidPath, message);
            }
            if written.contains('*') && !is_segmented(written) {
                let message = format!("the `*` in `{}` also matches `/`", excerpt(written));
                self.report.warn(written.at, Code::SingleStarPath, message);
            }
        }
        let Some(action) = action else {
            if !text.paths.is_empty() {
                let message = "`paths` has no effect without `action`".into();
                self.report.warn(text.at, Code::PathsWithoutAction, message);
            }
            return;
        };
        let by_action = || Clause { action: Some(action.clone()), ..Clause::default() };
        if text.paths.is_empty() {
            set.add_clause(by_action(), Field::Action, vec![action.clone()]);
        }
        for written in &text.paths {
            let path = path::canonical(written);
            let clause = Clause { path: Some(Glob::new(&path)), ..by_action() };
            set.add_clause(clause, Field::Path, literals(&path));
        }
    }

    fn add_domain(&mut self, set: &mut RuleSet, domain: &At<String>) {
        let Some(host) = host::of_rule(domain) else {
            let message = format!(
                "`{}` is not a host, so it never hits; write it as in `*.example.com` or `localhost:8080`",
                excerpt(domain)
            );
            return self.report.warn(domain.at, Code::InvalidDomain, message);
        };
        let glob = HostGlob { name: Glob::new(&host.name), port: host.port };
        let clause = Clause { host: Some(glob), ..Clause::default() };
        set.add_clause(clause, Field::Host, literals(&host.name));
    }

    fn condition(&mut self, text: &At<ConditionText>) -> Option<Condition> {
        let Some(pattern) = text.require_prior.clone().filter(|pattern| !pattern.is_empty()) else {
            let at = text.time_window.as_ref().map_or(text.at, |window| window.at);
            // Skipping it would make a conditional allow hold always.
            self.report.error(at, Code::InvalidValue, "a condition needs `require_prior`".into());
            return None;
        };
        let window = text.time_window.as_ref().map(|window| window.0).filter(|window| *window > 0);
        Some(Condition { glob: Glob::new(&pattern), pattern, window: window.unwrap_or(HOUR) })
    }
}

fn add_pattern(set: &mut RuleSet, pattern: &str) {
    let pattern = without_controls(pattern);
    let clause = Clause { command: Some(Glob::new(&pattern)), ..Clause::default() };
    set.add_clause(clause, Field::Command, literals(&pattern));
}

/// An allow pattern is read as a line is, so that its `*` never spans a second command.
fn add_shell_allow(set: &mut RuleSet, pattern: &str) {
    let has_syntax = pattern.contains(|c| "|&;<>()`'\"\\\n\t".contains(c))
        || pattern.as_bytes().windows(2).any(|pair| pair == b"  ");
    let Some(parts) = has_syntax.then(|| tollbar_shell::read(pattern).ok()).flatten() else {
        return add_pattern(set, pattern);
    };
    let mut direct = parts.iter().filter(|part| match part {
        Part::Command(command) => command.reach == Reach::Direct,
        part => matches!(part, Part::File(_)),
    });
    match (direct.next(), direct.next()) {
        (Some(Part::Command(only)), None) => {
            add_pattern(set, pattern);
            add_pattern(set, &only.text);
        }
        (None, _) => add_pattern(set, pattern),
        _ => set.add_sequence(Sequence::new(&parts)),
    }
}
