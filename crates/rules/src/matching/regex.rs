//! Regular expressions, by the one engine that is small in the wasm and linear on every input.

use std::ops::Range;
use std::sync::Mutex;

use regex_automata::nfa::thompson::pikevm::{Cache, PikeVM};
use regex_automata::nfa::thompson::{Compiler, Config, WhichCaptures};
use regex_syntax::ParserBuilder;
use regex_syntax::ast::parse::Parser;

const MAX_REGEX_BYTES: usize = 4 << 20;

/// A compiled regular expression.
#[derive(Debug)]
pub struct Regex {
    machine: PikeVM,
    cache: Mutex<Option<Box<Cache>>>,
}

impl Clone for Regex {
    fn clone(&self) -> Self {
        Self { machine: self.machine.clone(), cache: Mutex::default() }
    }
}

impl Regex {
    /// The error says what is wrong.
    pub(crate) fn new(pattern: &str, dot_matches_line_break: bool) -> Result<Self, String> {
        let mut parser = ParserBuilder::new().dot_matches_new_line(dot_matches_line_break).build();
        let tree = parser.parse(pattern).map_err(|error| match error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            _ => "it cannot be read".into(),
        })?;
        let config = Config::new()
            .nfa_size_limit(Some(MAX_REGEX_BYTES))
            .which_captures(WhichCaptures::Implicit);
        let states = Compiler::new().configure(config).build_from_hir(&tree).ok();
        let machine = states.and_then(|states| PikeVM::new_from_nfa(states).ok());
        Ok(Self { machine: machine.ok_or("it is too large")?, cache: Mutex::default() })
    }

    /// Read `broadly`, it may match anywhere, and its `.` matches a line break too. Otherwise it
    /// must match the whole text, unless it has an anchor of its own.
    pub(crate) fn of_rule(pattern: &str, broadly: bool) -> Result<Self, String> {
        // On its own first, so that `a)|(b` cannot break out of the group around it.
        Parser::new().parse(pattern).map_err(|error| error.kind().to_string())?;
        // Their tables are large, and whether a build has them must not change a decision.
        if escapes(pattern).any(|escaped| matches!(escaped, 'p' | 'P')) {
            return Err(
                "Unicode classes are not supported; use `\\w`, `\\d`, `\\s` or ranges".into()
            );
        }
        let is_anchored =
            pattern.starts_with('^') || (pattern.ends_with('$') && !pattern.ends_with(r"\$"));
        let pattern =
            if broadly || is_anchored { pattern.into() } else { format!("^(?:{pattern})$") };
        Self::new(&pattern, broadly)
    }

    /// Reads Go's syntax, which Vanzik's redaction patterns have.
    pub(crate) fn of_re2(pattern: &str) -> Result<Self, String> {
        Self::new(&from_re2(pattern), false)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.machine.get_nfa().memory_usage()
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.with_cache(|cache| self.machine.is_match(cache, text))
    }

    /// Whether it matches more than nothing somewhere in `text`.
    pub fn finds_text(&self, text: &str) -> bool {
        self.with_cache(|cache| self.machine.find_iter(cache, text).any(|it| !it.is_empty()))
    }

    /// Where it matches in `text`.
    pub fn find_all(&self, text: &str) -> Vec<Range<usize>> {
        self.with_cache(|cache| self.machine.find_iter(cache, text).map(|it| it.range()).collect())
    }

    /// A thread that finds the cache taken makes its own.
    fn with_cache<T>(&self, search: impl FnOnce(&mut Cache) -> T) -> T {
        let (mut kept, mut own) = (self.cache.try_lock().ok(), None);
        let slot = kept.as_deref_mut().unwrap_or(&mut own);
        search(slot.get_or_insert_with(|| Box::new(self.machine.create_cache())))
    }
}

/// Go has `\Q…\E`, and takes a `{` that starts no count as itself.
fn from_re2(pattern: &str) -> String {
    let mut converted = String::new();
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        match (c, rest.strip_prefix('Q')) {
            ('\\', Some(quoted)) => {
                let (literal, after) = quoted.split_once(r"\E").unwrap_or((quoted, ""));
                converted += &regex_syntax::escape(literal);
                chars = after.chars();
            }
            // The tables of Unicode classes are large, so any visible character stands in.
            ('\\', None) if rest.starts_with(['p', 'P']) => {
                converted += r"\S";
                let name = rest.get(1..).unwrap_or_default();
                chars = name.chars();
                if chars.next() == Some('{') {
                    chars = name.split_once('}').map_or("", |(_, after)| after).chars();
                }
            }
            ('\\', None) => {
                converted.extend([c].into_iter().chain(chars.next()));
                if rest.starts_with('x') && chars.as_str().starts_with('{') {
                    converted.extend(chars.next());
                }
            }
            ('{', _) if !starts_count(rest) => converted += r"\{",
            _ => converted.push(c),
        }
    }
    converted
}

fn starts_count(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',').starts_with('}')
}

/// The characters that follow a backslash.
fn escapes(pattern: &str) -> impl Iterator<Item = char> {
    let mut chars = pattern.chars();
    std::iter::from_fn(move || chars.find(|c| *c == '\\').and_then(|_| chars.next()))
}
