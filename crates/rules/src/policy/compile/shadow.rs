//! Finds rules that never decide, because another one hits first wherever they do.
//!
//! A rule's own text, with its wildcards filled by something that only a wildcard matches, is the
//! most general thing that it hits. Whatever hits that hits all the rest.

use rustc_hash::FxHashMap;
use tollbar_plan::Host;
use tollbar_plan::scope::SHELL;
use tollbar_read::{Invocation, host};
use tollbar_text::diagnostic::Code;

use super::Compiler;
use super::shell_pattern::Reading;
use crate::matching::shape::Spelled;
use crate::policy::clause::{CommandDetail, Detail, Subject};
use crate::policy::document::RuleText;
use crate::policy::rule::Rule;
use crate::policy::scope::Scope;

/// Long, so that a few `?` do not pass for a `*`.
const ANY_TEXT: &str = "§§§§§§§§§§§§§§§§";

/// The most general values of a rule's fields.
pub(super) struct Probes<'a> {
    pub(super) commands: &'a [String],
    pub(super) action: &'a str,
    pub(super) paths: &'a [String],
    pub(super) host: Option<&'a Host<'a>>,
}

/// For a rule that hits only if all of its fields do.
pub(super) fn with_all_fields<'a>(
    &Probes { commands, action, paths, host }: &Probes<'a>,
) -> Vec<Subject<'a>> {
    let with_path = |path: &'a String| {
        commands.iter().map(move |command| Subject {
            command,
            action,
            path,
            host,
            ..Subject::default()
        })
    };
    paths.iter().flat_map(with_path).collect()
}

impl Compiler {
    /// `texts` are those of the scope's rules, in their order.
    pub(super) fn find_dead_rules<'t>(
        &mut self,
        scope: &Scope,
        texts: impl Iterator<Item = &'t RuleText>,
    ) {
        let mut seen = FxHashMap::default();
        for (rule, text) in scope.rules.rules.iter().zip(texts) {
            let first =
                *seen.entry((rule.decision.keyword(), fingerprint(rule, text))).or_insert(rule);
            if !text.mark.is_empty() {
                // It marks whichever rule decides.
            } else if first.number != rule.number && !self.label(text).is_empty() {
                let message = format!("this rule repeats the one on line {}", first.at.line);
                self.report.warn(rule.at, Code::DuplicateRule, message);
            } else if let Some(winner) = self.winner_over(scope, rule, text) {
                let (list, line) = (winner.decision.keyword(), winner.at.line);
                let message = format!(
                    "this rule never decides: the `{list}` rule on line {line} always hits first"
                );
                self.report.warn(rule.at, Code::ShadowedRule, message);
            }
        }
    }

    /// A rule that hits before `rule`, if one does for every probe of it.
    fn winner_over<'s>(&self, scope: &'s Scope, rule: &Rule, text: &RuleText) -> Option<&'s Rule> {
        let commands = self.command_probes(scope, text)?;
        let paths = self.path_probes(text)?;
        let action = text.action.as_ref().map_or("", |action| action);
        let host = text.domain.as_ref().and_then(|domain| host::of_rule(domain));
        let host = host.map(|host| Host { name: filled(&host.name).into(), ..host });
        let probes = Probes { commands: &commands, action, paths: &paths, host: host.as_ref() };
        let probes = (self.front.probes)(&probes);
        let winners = probes.into_iter().map(|probe| self.winner_for(scope, rule, probe));
        winners.collect::<Option<Vec<_>>>()?.first().copied()
    }

    fn winner_for<'s>(
        &self,
        scope: &'s Scope,
        rule: &Rule,
        probe: Subject<'_>,
    ) -> Option<&'s Rule> {
        let first_hit = |spelled: Option<Spelled<'_>>, is_candidate: &dyn Fn(&Rule) -> bool| {
            let detail = Detail::Command(CommandDetail { spelled, ..CommandDetail::default() });
            let detail = (scope.name == SHELL).then_some(&detail);
            scope.first_hit(&Subject { detail, ..probe }, |other| {
                !other.is_conditional() && is_candidate(other)
            })
        };
        let words: Vec<_> = probe.command.split(' ').collect();
        let invocation = Invocation::read(&words, &self.reader.catalog);
        let is_earlier = |other: &Rule| {
            other.decision == rule.decision && other.number < rule.number && rule.terms.is_none()
        };
        // In one list, two spellings of a pattern do no harm and show their author's intent.
        first_hit(Some(Spelled::new(&words, &invocation)), &|other| other.decision > rule.decision)
            .or_else(|| first_hit(None, &is_earlier).filter(|_| !rule.names_expansion))
    }

    /// Empty texts if the rule has no pattern; `None` if no text can stand for it.
    fn command_probes(&self, scope: &Scope, text: &RuleText) -> Option<Vec<String>> {
        let pattern = text.pattern.as_ref().map_or("", |pattern| pattern);
        if text.regex.is_some()
            || (scope.name == SHELL
                && !matches!(Reading::of(pattern, true, &self.reader.catalog), Reading::Plain))
        {
            return None;
        }
        let bare = pattern.strip_suffix(" *").filter(|_| self.front.has_optional_tail);
        // A star stands for several words as well as for one.
        let spaced = pattern.replace('*', "* *");
        Some([pattern, &spaced].into_iter().chain(bare).map(filled).collect())
    }

    /// As `command_probes`.
    fn path_probes(&self, text: &RuleText) -> Option<Vec<String>> {
        let mut probes = Vec::new();
        for written in text.paths.iter() {
            if written.contains(['[', '{', '\\']) || written.ends_with('/') {
                return None;
            }
            let written = (self.front.path_probe)(written);
            for folders in [".", "*/*/*/*/*"] {
                let probe = filled(&written.replace("**", folders));
                probes.push(self.reader.path("", &probe).into_owned());
            }
        }
        Some(if probes.is_empty() { vec![String::new()] } else { probes })
    }
}

fn filled(pattern: &str) -> String {
    pattern.replace('*', ANY_TEXT).replace('?', "§")
}

/// All that a rule tests. One with conditions or approvers is taken to be unlike any other.
fn fingerprint<'t>(rule: &Rule, text: &'t RuleText) -> (Vec<&'t str>, Option<u32>) {
    let fields = [&text.pattern, &text.regex, &text.action, &text.domain];
    let fields = fields.into_iter().map(|field| field.as_ref().map_or("", |field| field.as_str()));
    let texts = fields.chain(text.paths.iter().map(|path| path.as_str()));
    (texts.collect(), (rule.is_conditional() || rule.terms.is_some()).then_some(rule.number))
}
