//! The clauses of a `tollbar: 1` rule, which hits if all of its fields do.

use tollbar_plan::scope::{MCP_TOOL, SHELL, TOOL};
use tollbar_text::diagnostic::Code;
use tollbar_text::read::At;
use tollbar_text::{excerpt, without_controls};

use super::Compiler;
use super::shell_pattern::{self, Filed, Reading};
use crate::matching::glob::{Glob, Phrase};
use crate::matching::path_glob::PathGlob;
use crate::matching::sequence::Sequence;
use crate::outcome::Decision;
use crate::policy::clause::{Clause, CommandTest, PathTest};
use crate::policy::document::RuleText;
use crate::policy::rule_set::{Field, RuleSet};

/// Roughly what a path takes beside its text.
const PATH_BYTES: usize = 512;

impl Compiler {
    pub(super) fn add_all_of(
        &mut self,
        set: &mut RuleSet,
        scope: &str,
        decision: Decision,
        text: &At<RuleText>,
    ) {
        self.check_fields(text);
        let broadly = decision != Decision::Allow;
        let action = text.action.as_ref().map(|action| action.to_lowercase());
        let (host, host_literals) =
            text.domain.as_ref().and_then(|domain| self.host_glob(domain)).unzip();
        let (field, literals) = match host_literals {
            Some(literals) => (Field::Host, literals),
            None => (Field::Action, action.iter().cloned().collect()),
        };
        let shared = Clause {
            action,
            host,
            effect: self.effect_test(scope, text, broadly),
            ..Clause::default()
        };
        // Each further field files the clause more narrowly.
        let clauses = if text.paths.is_empty() {
            vec![(shared, field, literals)]
        } else {
            let with_path = |path: PathGlob| {
                let literals = path.literals();
                (
                    Clause { path: Some(PathTest::Resolved(path)), ..shared.clone() },
                    Field::Path,
                    literals,
                )
            };
            self.path_globs(text, broadly).into_iter().map(with_path).collect()
        };
        let Some(commands) = self.command_tests(set, scope, broadly, text) else {
            return clauses
                .into_iter()
                .for_each(|(clause, field, literals)| set.add_clause(clause, field, literals));
        };
        for (test, field, literals) in commands {
            let repeats = clauses.len().saturating_sub(1);
            if !self
                .has_room_for(repeats.saturating_mul(self.label(text).len() + PATH_BYTES), text.at)
            {
                return;
            }
            let tests = std::iter::repeat_n((test, literals), clauses.len());
            for ((clause, ..), (test, literals)) in clauses.iter().zip(tests) {
                set.add_clause(Clause { command: Some(test), ..clause.clone() }, field, literals);
            }
        }
    }

    fn check_fields(&mut self, text: &At<RuleText>) {
        if self.label(text).is_empty() {
            let message = "this rule tests nothing; give it a `pattern`, `regex`, `effect`, `action`, `paths`, `domain`, `when` or `context`";
            self.report.unless_refused(text.at, Code::EmptyRule, message.into());
        }
        if let (Some(_), Some(regex)) = (&text.pattern, &text.regex) {
            let message = "a rule has `pattern` or `regex`, not both".into();
            self.report.error(regex.at, Code::InvalidValue, message);
        }
    }

    fn path_globs(&mut self, text: &RuleText, broadly: bool) -> Vec<PathGlob> {
        let count = |globs: &[PathGlob]| globs.iter().filter(|glob| !glob.is_twin).count();
        let mut all = Vec::new();
        for written in text.paths.iter() {
            match PathGlob::all(written, &self.reader.resolver, broadly) {
                Ok(globs)
                    if self
                        .has_room_for(count(&globs) * (written.len() + PATH_BYTES), written.at) =>
                {
                    all.extend(globs)
                }
                Ok(_) => break,
                Err(problem) => {
                    let message =
                        format!("the path `{}` cannot be read: {problem}", excerpt(written));
                    self.report.error(written.at, Code::InvalidPath, message);
                }
            }
        }
        all
    }

    /// The ways in which the command may match; `None` if the rule does not test it.
    fn command_tests(
        &mut self,
        set: &mut RuleSet,
        scope: &str,
        broadly: bool,
        text: &At<RuleText>,
    ) -> Option<Vec<Filed>> {
        let is_mcp_spelling =
            |written: &str| matches!(scope, TOOL | MCP_TOOL) && written.contains("__");
        let by_mcp_name =
            |test| Some(vec![(CommandTest::McpName(Box::new(test)), Field::Command, Vec::new())]);
        if let Some(written) = &text.regex {
            let Some(regex) = self.regex(written, broadly).map(Box::new) else {
                return Some(Vec::new());
            };
            if is_mcp_spelling(written) {
                return by_mcp_name(CommandTest::Regex(regex));
            }
            let mut tests = vec![(CommandTest::Regex(regex.clone()), Field::Command, Vec::new())];
            if scope == SHELL && broadly {
                tests.push((CommandTest::PipelineRegex(regex), Field::Stretch, Vec::new()));
            }
            return Some(tests);
        }
        let pattern = text.pattern.as_ref()?;
        if is_mcp_spelling(pattern) {
            let server = pattern.strip_prefix("mcp__").filter(|rest| !rest.contains("__"));
            let tools =
                if server.is_some_and(|server| !server.ends_with('*')) { "__*" } else { "" };
            return by_mcp_name(CommandTest::Glob(Glob::new(&[pattern, tools].concat())));
        }
        if scope != SHELL {
            let pattern = without_controls(pattern);
            return Some(vec![(
                CommandTest::Glob(Glob::phrase(&pattern)),
                Field::Command,
                Phrase::literals(&pattern),
            )]);
        }
        Some(match Reading::of(pattern, broadly, &self.reader.catalog) {
            reading if broadly => shell_pattern::broad(pattern, &reading, &self.reader.catalog),
            Reading::Several(_)
                if text.action.is_some()
                    || text.domain.is_some()
                    || !text.paths.is_empty()
                    || !text.effect.is_empty() =>
            {
                let message = "an allow pattern of several commands cannot have `effect`, `action`, `paths` or `domain`";
                self.report.error(pattern.at, Code::InvalidValue, message.into());
                Vec::new()
            }
            Reading::Several(parts) => {
                set.add_sequence(Sequence::new(&parts, Glob::phrase));
                Vec::new()
            }
            reading => vec![shell_pattern::strict(&reading.words(pattern), &self.reader.catalog)],
        })
    }
}
