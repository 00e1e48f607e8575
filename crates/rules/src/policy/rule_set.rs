//! The rules that one author's blocks give one scope, indexed.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tollbar_plan::Request;
use tollbar_read::Step;

use super::clause::{Clause, CommandTest, Detail, Subject};
use super::rule::Rule;
use crate::matching::index::Index;
use crate::matching::sequence::Sequence;
use crate::matching::shape::program_bit;
use crate::matching::value_index::{MAX_UNINDEXED, Member, ValueIndex};
use crate::outcome::Decision;

/// The field under which a clause is filed.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Field {
    Command,
    /// A shell command's program and operands.
    Words,
    /// A pipeline or script, which has no index.
    Stretch,
    Action,
    Path,
    Host,
}

/// Clauses of rules with `when` or `context` that would be filed alike. Only the first one is.
#[derive(Debug, Default)]
struct Group {
    later: Vec<u32>,
    /// Built on need, as an [`Index`] is.
    index: OnceLock<ValueIndex>,
}

#[derive(Debug, Default)]
pub(crate) struct RuleSet {
    /// Deny, then approval, then allow, each in file order: the first hit decides.
    pub(crate) rules: Vec<Rule>,
    /// In the same order, each with its rule's position, and the group that it is the first of.
    clauses: Vec<(usize, Clause, Option<Box<Group>>)>,
    /// The position of each group's first clause, by its field and literals.
    groups: FxHashMap<String, usize>,
    commands: Index,
    words: Index,
    /// The program bits of those, so that most commands need no search.
    programs: u64,
    /// An allow pattern, or an exception's, checks a command's subcommands.
    reads_subcommands: bool,
    /// How far into a command the literals in `commands` may reach.
    command_bytes: usize,
    actions: Index,
    paths: Index,
    hosts: Index,
    /// Clauses with no literal to be filed under.
    unfiled: Vec<u32>,
    stretches: Vec<u32>,
    /// The deny and approval clauses with a path. No literal finds those that a wildcard may meet.
    guarded_paths: Vec<u32>,
    /// Allow patterns of several commands, each with its rule's position.
    sequences: Vec<(usize, Sequence)>,
}

impl RuleSet {
    /// Adds a clause to the rule that was pushed last. `field` must hold all of `literals`.
    pub(crate) fn add_clause(&mut self, clause: Clause, field: Field, literals: Vec<String>) {
        let position = self.clauses.len() as u32;
        if clause.path.is_some()
            && self.rules.last().is_some_and(|rule| rule.decision != Decision::Allow)
        {
            self.guarded_paths.push(position);
        }
        if let Some(CommandTest::Shape(shape)) = &clause.command {
            self.programs |= shape.program_bits;
        }
        let unless = self.rules.last().and_then(|rule| rule.unless.as_ref());
        self.reads_subcommands |= unless.is_some_and(|unless| unless.reads_subcommands)
            || matches!(&clause.command, Some(CommandTest::Strict(it)) if !it.subcommands.is_empty());
        let reach = match (&clause.command, &literals[..]) {
            (Some(test), [only]) if test.starts_with(only) => only.len(),
            _ => usize::MAX,
        };
        // Those two kinds are also tried from lists of their own.
        let may_join = clause.path.is_none() && !matches!(field, Field::Stretch);
        self.clauses.push((self.rules.len().saturating_sub(1), clause, None));
        if matches!(field, Field::Command) && !literals.is_empty() {
            self.command_bytes = self.command_bytes.max(reach);
        }
        if may_join && self.rules.last().is_some_and(|rule| !rule.when.is_empty()) {
            let mut name = literals.join("\0");
            name.push(char::from(field as u8));
            let first = *self.groups.entry(name).or_insert(position as usize);
            if let Some((.., group)) =
                self.clauses.get_mut(first).filter(|_| first < position as usize)
            {
                return group.get_or_insert_default().later.push(position);
            }
        }
        match field {
            Field::Stretch => self.stretches.push(position),
            _ if literals.is_empty() => self.unfiled.push(position),
            Field::Command => self.commands.add(position, literals),
            Field::Words => self.words.add(position, literals),
            Field::Action => self.actions.add(position, literals),
            Field::Path => self.paths.add(position, literals),
            Field::Host => self.hosts.add(position, literals),
        }
    }

    /// Adds a sequence to the rule that was pushed last.
    pub(crate) fn add_sequence(&mut self, sequence: Sequence) {
        self.sequences.push((self.rules.len().saturating_sub(1), sequence));
    }

    /// False only if no pattern needs the arguments of `program` sorted into options and operands.
    pub(crate) fn may_read_arguments(&self, program: &str) -> bool {
        self.reads_subcommands || program_bit(program) & self.programs != 0
    }

    /// The first rule that hits `subject` and that `applies` accepts.
    pub(crate) fn first_hit(
        &self,
        subject: &Subject<'_>,
        applies: &dyn Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        self.first_hit_in(None, subject, applies)
    }

    /// The same, where `applies` accepts no rule whose `when` or `context` fails on `request`.
    pub(crate) fn first_hit_in(
        &self,
        request: Option<&Request<'_>>,
        subject: &Subject<'_>,
        applies: &dyn Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        let (mut best, mut hit) = (u32::MAX, None);
        let mut offer = |position: u32| {
            if position < best
                && let Some((rule, clause, group)) = self.clauses.get(position as usize)
            {
                if clause.matches(subject)
                    && let Some(rule) = self.rules.get(*rule)
                    && applies(rule)
                {
                    (best, hit) = (position, Some(rule));
                } else if let Some(group) = group {
                    hit = self.hit_in_group(group, &mut best, request, subject, applies).or(hit);
                }
            }
        };
        match subject.detail {
            None => {}
            Some(Detail::Command(command)) => {
                if let Some(spelled) = command
                    .spelled
                    .filter(|spelled| program_bit(spelled.program) & self.programs != 0)
                {
                    self.words.find_among(spelled.texts(), &mut offer);
                }
            }
            Some(Detail::Pipeline(_) | Detail::Script(_) | Detail::Unread) => {
                self.stretches.iter().copied().for_each(offer);
                return hit;
            }
            Some(Detail::Files(_)) => {
                self.guarded_paths.iter().copied().for_each(offer);
                return hit;
            }
        }
        let start = subject.command.get(..self.command_bytes).unwrap_or(subject.command);
        self.commands.find(start, &mut offer);
        self.actions.find(subject.action, &mut offer);
        self.paths.find(subject.path, &mut offer);
        self.hosts.find(subject.host.map_or("", |host| &host.name), &mut offer);
        self.unfiled.iter().copied().for_each(offer);
        hit
    }

    /// The first hit before `best`, which it then becomes.
    #[inline(never)]
    fn hit_in_group(
        &self,
        group: &Group,
        best: &mut u32,
        request: Option<&Request<'_>>,
        subject: &Subject<'_>,
        applies: &dyn Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        let at = |position: u32| {
            let (rule, clause, _) = self.clauses.get(position as usize)?;
            Some((self.rules.get(*rule)?, clause))
        };
        let mut hit = None;
        let mut offer = |position: u32| {
            if position < *best
                && let Some((rule, clause)) = at(position)
                && clause.matches(subject)
                && applies(rule)
            {
                (*best, hit) = (position, Some(rule));
            }
            position < *best
        };
        let member = |position: &u32| {
            let (rule, _) = at(*position)?;
            Some(Member::new(*position, &rule.when, rule.decision != Decision::Allow))
        };
        let build = || ValueIndex::new(&group.later.iter().filter_map(member).collect::<Vec<_>>());
        match request.filter(|_| group.later.len() > MAX_UNINDEXED) {
            Some(request) => group.index.get_or_init(build).find(request, &mut offer),
            None => _ = group.later.iter().all(|position| offer(*position)),
        }
        hit
    }

    /// The first allow rule whose pattern describes all of `steps`, command by command.
    pub(crate) fn first_sequence_hit(
        &self,
        steps: &[Step<'static>],
        applies: impl Fn(&Rule) -> bool,
    ) -> Option<&Rule> {
        self.sequences.iter().find_map(|(rule, sequence)| {
            self.rules.get(*rule).filter(|rule| sequence.matches(steps) && applies(rule))
        })
    }
}
