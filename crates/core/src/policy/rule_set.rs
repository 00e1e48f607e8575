//! The rules that one author's blocks give one scope, indexed.

use tollbar_shell::{Joint, Part, Reach};

use super::rule::{Clause, Rule, Subject};
use crate::matching::glob::Glob;
use crate::matching::index::Index;

/// The field under which a clause is filed.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Field {
    Command,
    Action,
    Path,
    Host,
}

#[derive(Debug, Default)]
pub(crate) struct RuleSet {
    /// Deny, then approval, then allow, each in file order: the first hit decides.
    pub(crate) rules: Vec<Rule>,
    /// In the same order, each with its rule's position.
    clauses: Vec<(usize, Clause)>,
    commands: Index,
    actions: Index,
    paths: Index,
    hosts: Index,
    /// Clauses with no literal to be filed under.
    unfiled: Vec<u32>,
    /// Allow patterns of several commands, each with its rule's position.
    sequences: Vec<(usize, Sequence)>,
}

impl RuleSet {
    /// Adds a clause to the rule that will be pushed next. `field` must hold all of `literals`.
    pub(crate) fn add_clause(&mut self, clause: Clause, field: Field, literals: Vec<String>) {
        let position = self.clauses.len() as u32;
        self.clauses.push((self.rules.len(), clause));
        match field {
            _ if literals.is_empty() => self.unfiled.push(position),
            Field::Command => self.commands.add(position, literals),
            Field::Action => self.actions.add(position, literals),
            Field::Path => self.paths.add(position, literals),
            Field::Host => self.hosts.add(position, literals),
        }
    }

    /// Adds a sequence to the rule that will be pushed next.
    pub(crate) fn add_sequence(&mut self, sequence: Sequence) {
        self.sequences.push((self.rules.len(), sequence));
    }

    /// The first rule that hits `subject` and that `applies` accepts.
    pub(crate) fn first_hit(
        &self,
        subject: &Subject<'_>,
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        let (mut best, mut hit) = (u32::MAX, None);
        let mut offer = |position: u32| {
            if position < best
                && let Some((rule, clause)) = self.clauses.get(position as usize)
                && clause.matches(subject)
                && let Some(rule) = self.rules.get(*rule)
                && (rule.conditions.is_empty() || applies(rule))
            {
                (best, hit) = (position, Some(rule));
            }
        };
        self.commands.find(subject.command, &mut offer);
        self.actions.find(subject.action, &mut offer);
        self.paths.find(subject.path, &mut offer);
        self.hosts.find(subject.host.map_or("", |host| &host.name), &mut offer);
        self.unfiled.iter().copied().for_each(offer);
        hit
    }

    /// The first allow rule whose pattern describes all of `parts`, command by command.
    pub(crate) fn first_sequence_hit(
        &self,
        parts: &[Part],
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        self.sequences.iter().find_map(|(rule, sequence)| {
            self.rules.get(*rule).filter(|rule| sequence.matches(parts) && applies(rule))
        })
    }
}

/// An allow pattern that holds shell syntax, as the commands and redirections in it.
#[derive(Debug)]
pub(crate) struct Sequence {
    steps: Vec<(Step, Glob)>,
    has_files: bool,
}

#[derive(Debug, PartialEq)]
enum Step {
    Command(Joint),
    File(tollbar_shell::Access),
}

impl Sequence {
    pub(crate) fn new(pattern: &[Part]) -> Self {
        let steps: Vec<_> = steps(pattern).map(|(step, text)| (step, Glob::new(text))).collect();
        Self { has_files: steps.iter().any(|(step, _)| matches!(step, Step::File(_))), steps }
    }

    fn matches(&self, parts: &[Part]) -> bool {
        let mut found =
            steps(parts).filter(|(step, _)| self.has_files || matches!(step, Step::Command(_)));
        self.steps.iter().all(|(wanted, glob)| {
            found.next().is_some_and(|(step, text)| step == *wanted && glob.matches(text))
        }) && found.next().is_none()
    }
}

/// The commands and redirections of `parts` that need an allow.
fn steps(parts: &[Part]) -> impl Iterator<Item = (Step, &str)> {
    parts.iter().filter_map(|part| match part {
        Part::Command(command) if command.reach == Reach::Direct => {
            Some((Step::Command(command.joint), &*command.text))
        }
        Part::File(file) if file.reach == Reach::Direct => {
            Some((Step::File(file.access), &*file.path))
        }
        _ => None,
    })
}
