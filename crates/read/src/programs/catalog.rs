//! The programs that a reader knows: those built in, and a policy's own.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use tollbar_catalog::{Entry, Program, Source};
use tollbar_programs::{NAME_COUNT, NAMES, Name};

use super::grammar::{Grammar, entry_at};

static GRAMMARS: [OnceLock<Box<Grammar>>; NAME_COUNT] = [const { OnceLock::new() }; NAME_COUNT];

/// What is known of programs. The default one is [`Catalog::FIRST_RELEASE`].
#[derive(Debug, Clone, Default)]
pub struct Catalog {
    is_whole: bool,
    has_effects: bool,
    finds_tasks: bool,
    /// By each of their names.
    own: Option<Arc<BTreeMap<String, Arc<Grammar>>>>,
}

impl Catalog {
    /// Only the programs that the first release knew, and no effects. Vanzik's files are read with it.
    pub const FIRST_RELEASE: &Self =
        &Self { is_whole: false, has_effects: false, finds_tasks: false, own: None };
    /// Every built-in program, for a policy that uses no effects.
    pub const WITHOUT_EFFECTS: &Self =
        &Self { is_whole: true, has_effects: false, finds_tasks: false, own: None };

    /// Every built-in program, with its effects.
    pub const WHOLE: &Self =
        &Self { is_whole: true, has_effects: true, finds_tasks: false, own: None };

    /// Whether commands are read for their effects.
    pub fn has_effects(&self) -> bool {
        self.has_effects
    }

    /// The same programs, where each task runner is followed by a `Step::Task`.
    pub(crate) fn for_tasks(&self, has_effects: bool) -> Self {
        Self { has_effects, finds_tasks: true, ..self.clone() }
    }

    pub(crate) fn finds_tasks(&self) -> bool {
        self.finds_tasks
    }

    /// Whether it reads more than the first release did.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether the policy could allow `program` before Tollbar looked into it. What it starts then
    /// needs no allow of its own, so that the policy goes on working.
    pub(crate) fn was_opaque(&self, program: &str) -> bool {
        !self.has_effects && self.built_in(program).is_some_and(|it| !it.is_in_first_release)
    }

    /// Whether the first release knew `program`, but not that it starts commands through this
    /// subcommand or option. Those commands need no allow of their own either.
    pub(crate) fn missed_commands(&self, program: &str, through: &str) -> bool {
        let fits = |entry: &&str| match entry.split_once(' ') {
            Some(pair) => pair == (program, through),
            None => *entry == program,
        };
        !self.has_effects && tollbar_programs::LATER_RUNNERS.iter().any(fits)
    }

    /// Adds `program`. If it is known already, what it says comes before what is known.
    pub fn extend(&mut self, program: &Program) {
        let known = program.names.iter().find_map(|name| tollbar_programs::find(name));
        let Some(known) = known else { return self.replace(program) };
        let entry = merged(entry_at(&Source::Record(known.record)), program.entry.clone());
        let names = NAMES.iter().filter(|other| other.usual == known.usual).map(|other| other.name);
        self.insert(names.chain(program.names.iter().map(String::as_str)), entry);
    }

    /// Adds `program`, in place of all that is known of it.
    pub fn replace(&mut self, program: &Program) {
        self.insert(program.names.iter().map(String::as_str), program.entry.clone());
    }

    fn insert<'n>(&mut self, names: impl Iterator<Item = &'n str> + Clone, entry: Entry) {
        let usual = names.clone().next().unwrap_or_default();
        let grammar = Arc::<Grammar>::from(Grammar::new(usual, entry, None));
        Arc::make_mut(self.own.get_or_insert_default())
            .extend(names.map(|name| (name.into(), grammar.clone())));
    }

    /// The names of each program, the usual one first, in the order of those.
    pub fn names(&self) -> Vec<Vec<&str>> {
        let mut all = Vec::<Vec<&str>>::new();
        let built_in = NAMES.iter().map(|it| it.name).filter(|name| self.own(name).is_none());
        for name in built_in.chain(self.own.iter().flat_map(|own| own.keys()).map(String::as_str)) {
            let Some(usual) = self.exactly(name).map(|grammar| &*grammar.name) else { continue };
            let place = all.binary_search_by(|names| names.first().cmp(&Some(&usual)));
            let (Ok(place) | Err(place)) = place.inspect_err(|at| all.insert(*at, vec![usual]));
            if let Some(names) = all.get_mut(place) {
                names.extend((name != usual).then_some(name));
            }
        }
        all
    }

    /// Whether `name` is a program that projects keep among their own files, as they do `artisan`.
    pub fn is_in_project(&self, name: &str) -> bool {
        self.grammar(name).is_some_and(|it| it.entry.in_project)
    }

    /// The grammar of the program with this bare name.
    #[inline]
    pub(crate) fn grammar(&self, name: &str) -> Option<&Grammar> {
        self.exactly(name).or_else(|| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            let stem = stem.strip_suffix('-').unwrap_or(stem);
            (stem.len() < name.len()).then(|| self.exactly(stem))?.filter(|it| it.entry.versioned)
        })
    }

    /// The program that a command's first word names, whatever its case, folder or `.exe`, if it
    /// can start a command or carry text to one.
    #[inline]
    pub(crate) fn launcher(&self, word: &str) -> Option<&Grammar> {
        let package = scoped_package(word).filter(|name| self.grammar(name).is_some());
        let name = package.unwrap_or_else(|| bare_name(word));
        if let Some(own) = self.own(name) {
            return own.role.map(|_| own);
        }
        // A package runner takes `pnpm@9`.
        let known = self.built_in(name).or_else(|| self.built_in(name.split_once('@')?.0));
        known.filter(|known| known.launches).and_then(indexed)
    }

    #[inline]
    fn exactly(&self, name: &str) -> Option<&Grammar> {
        self.own(name).or_else(|| indexed(self.built_in(name)?))
    }

    #[inline]
    fn own(&self, name: &str) -> Option<&Grammar> {
        self.own.as_ref()?.get(&name.to_ascii_lowercase()).map(Arc::as_ref)
    }

    #[inline]
    fn built_in(&self, name: &str) -> Option<&'static Name> {
        let known = tollbar_programs::find(name)?;
        (self.is_whole || known.is_in_first_release).then_some(known)
    }
}

/// Decodes the entry on first use.
#[inline]
fn indexed(known: &Name) -> Option<&'static Grammar> {
    let usual = usize::from(known.usual);
    Some(GRAMMARS.get(usual)?.get_or_init(|| {
        let name = NAMES.get(usual).map_or("", |usual| usual.name);
        Grammar::new(name, entry_at(&Source::Record(known.record)), None)
    }))
}

/// What Windows adds to a program's name, as in `npm.cmd`.
const PROGRAM_ENDINGS: [&[u8]; 4] = [b"exe", b"cmd", b"bat", b"ps1"];

/// A command's first word without its folder, or an ending such as `.exe`.
#[inline]
pub(crate) fn bare_name(word: &str) -> &str {
    let start = word.bytes().rposition(|byte| matches!(byte, b'/' | b'\\')).map_or(0, |at| at + 1);
    let end = match word.as_bytes().split_last_chunk::<4>() {
        Some((stem, [b'.', ending @ ..]))
            if PROGRAM_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it)) =>
        {
            stem.len()
        }
        _ => word.len(),
    };
    word.get(start..end).unwrap_or_default()
}

/// The `@scope/name` of an npm package, without its version, if `word` is written as one.
#[inline]
pub(super) fn scoped_package(word: &str) -> Option<&str> {
    let name = word.strip_prefix('@')?.split('@').next()?;
    word.get(..=name.len())
}

/// `own`, with all of `known` that it does not itself say.
fn merged(known: Entry, mut own: Entry) -> Entry {
    fn or<T: Default + PartialEq>(own: T, known: T) -> T {
        if own == T::default() { known } else { own }
    }
    fn then<T>(mut own: Vec<T>, known: Vec<T>) -> Vec<T> {
        own.extend(known);
        own
    }
    let mut commands = known.commands;
    for command in &mut own.commands {
        let is_same = |other: &_| command.names.contains(other);
        let Some(at) = commands.iter().position(|it| it.names.iter().any(is_same)) else {
            continue;
        };
        let same = commands.remove(at);
        command.entry =
            Source::Given(merged(entry_at(&same.entry), entry_at(&command.entry)).into());
        command.names = then(same.names, std::mem::take(&mut command.names));
        command.launches |= same.launches;
    }
    Entry {
        effect: or(own.effect, known.effect),
        alone: or(own.alone, known.alone),
        cases: then(own.cases, known.cases),
        tasks: then(own.tasks, known.tasks),
        package: own.package.or(known.package),
        in_project: own.in_project || known.in_project,
        options: then(own.options, known.options),
        keys: then(own.keys, known.keys),
        forms: then(own.forms, known.forms),
        commands: then(own.commands, commands),
        groups: then(own.groups, known.groups),
        short_for: or(own.short_for, known.short_for),
        same_as: then(own.same_as, known.same_as),
        style: or(own.style, known.style),
        options_end_at: own.options_end_at.or(known.options_end_at),
        options_before_command: own.options_before_command || known.options_before_command,
        versioned: own.versioned || known.versioned,
        starts: own.starts.or(known.starts),
        before_command: own.before_command.or(known.before_command),
        assignments: own.assignments || known.assignments,
        shell: own.shell || known.shell,
        drops_dashes: own.drops_dashes || known.drops_dashes,
    }
}
