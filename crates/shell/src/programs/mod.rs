//! What is known of programs: which of them start other commands, and how their arguments say so.

mod invocation;
mod launch;
mod options;
mod scan;
mod shell;
mod split_string;
#[rustfmt::skip]
mod table;
mod touch;

pub use invocation::{Argument, Invocation};
pub(crate) use launch::{Launch, Runner, launches};
pub(crate) use split_string::split_string;
pub(crate) use touch::{Touch, TouchKind, touches};

use crate::parser::Dialect;
use table::PROGRAMS;

#[derive(Clone, Copy)]
pub(crate) struct Program {
    /// Lower case.
    pub name: &'static str,
    pub role: Role,
    /// In the notation of [`options`].
    options: &'static str,
    /// How many operands stand before the command, such as the duration of `timeout`.
    operands: usize,
    /// That operand is a number, and may be left out.
    number_is_optional: bool,
    /// `NAME=value` words may stand before the command.
    takes_assignments: bool,
    /// It may start a shell: on its input if it has no command, or on a command given as one word.
    has_shell: bool,
    /// It takes out a `--` even from among the command's arguments.
    drops_dashes: bool,
}

/// What a program does with its operands.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// They are a command.
    Wrapper,
    /// Those after `--` are a command.
    WrapperAfterDashes,
    /// The first picks one of these.
    Subcommands(&'static [Program]),
    /// A command follows each of these words, up to `;` or `{} +`.
    Finder(&'static [&'static str]),
    /// They are data; only an option can name something to run.
    OptionsOnly,
    /// Joined by spaces, they are a script for `sh`.
    JoinsScript,
    /// The first is a script for `sh`.
    TakesScript,
    /// A shell with the options of `sh`.
    Shell(Dialect),
    /// A shell with options of its own.
    OtherShell,
    Eval,
    Source,
    Trap,
    Alias,
    /// They are variables' names, assignments or arithmetic.
    Evaluates,
    /// They may be variables' names, if `-v` is among them.
    EvaluatesAfterV,
    Echo,
    Printf,
    /// It prints its input, or some lines of it.
    Copies,
}

impl Program {
    /// False only if these arguments, given that none needs quoting, start nothing.
    pub fn may_launch<'w>(&self, mut arguments: impl Iterator<Item = &'w str>) -> bool {
        match self.role {
            Role::Subcommands(all) => {
                let is_known = |word: &str| all.iter().any(|subcommand| subcommand.name == word);
                match arguments.next() {
                    // An option or an expansion may stand before the subcommand.
                    Some(first) if first.starts_with(['-', '$', '`']) => arguments.any(is_known),
                    first => first.is_some_and(is_known),
                }
            }
            Role::Finder(markers) => arguments.any(|word| markers.contains(&word)),
            Role::Evaluates | Role::EvaluatesAfterV | Role::Echo | Role::Printf | Role::Copies => {
                false
            }
            _ => true,
        }
    }
}

const SLOTS: usize = (PROGRAMS.len() * 4).next_power_of_two();
const EMPTY: u16 = u16::MAX;

/// An open-addressed hash table of indices into [`PROGRAMS`].
#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
static INDEX: [u16; SLOTS] = {
    let mut index = [EMPTY; SLOTS];
    let mut program = 0;
    while program < PROGRAMS.len() {
        let mut slot = first_slot(PROGRAMS[program].name.as_bytes());
        while index[slot] != EMPTY {
            slot = (slot + 1) % SLOTS;
        }
        index[slot] = program as u16;
        program += 1;
    }
    index
};

const fn first_slot(mut name: &[u8]) -> usize {
    let mut hash = 0usize;
    while let [byte, rest @ ..] = name {
        hash = hash.wrapping_mul(31).wrapping_add(byte.to_ascii_lowercase() as usize);
        name = rest;
    }
    hash % SLOTS
}

/// The program that a command's first word names, whatever its case, folder or `.exe`.
pub(crate) fn find(word: &str) -> Option<&'static Program> {
    let mut name = word.as_bytes().rsplit(|byte| matches!(byte, b'/' | b'\\')).next()?;
    if let Some((stem, suffix)) = name.split_last_chunk::<4>()
        && suffix.eq_ignore_ascii_case(b".exe")
    {
        name = stem;
    }
    let mut slot = first_slot(name);
    loop {
        let program = PROGRAMS.get(usize::from(*INDEX.get(slot)?))?;
        if program.name.as_bytes().eq_ignore_ascii_case(name) {
            return Some(program);
        }
        slot = (slot + 1) % SLOTS;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_is_listed_once_and_found() {
        for program in PROGRAMS {
            assert_eq!(PROGRAMS.iter().filter(|other| other.name == program.name).count(), 1);
            assert_eq!(find(program.name).unwrap().name, program.name);
        }
    }

    #[test]
    fn each_option_is_well_formed() {
        fn check(programs: &[Program]) {
            for program in programs {
                for (names, effect) in options::entries(program.options) {
                    assert!(effect != options::Effect::Unknown, "{}: {names}", program.name);
                    assert!(names.split('|').all(|name| name.starts_with('-')), "{names}");
                }
                if let Role::Subcommands(subcommands) = program.role {
                    check(subcommands);
                }
            }
        }
        check(PROGRAMS);
    }
}
