//! The regular expressions of a policy.

use regex_automata::meta::{Config, Regex};
use regex_automata::util::syntax;
use regex_syntax::ast::parse::Parser;

use super::Compiler;
use crate::policy::diagnostic::Code;
use crate::policy::read::At;
use crate::text::excerpt;

const MAX_REGEX_BYTES: usize = 4 << 20;

impl Compiler {
    /// Read `broadly`, it may match anywhere, and its `.` matches a line break too. Otherwise it
    /// must match the whole text, unless it has an anchor of its own.
    pub(super) fn regex(&mut self, written: &At<String>, broadly: bool) -> Option<Regex> {
        let built = self.has_room_for(0, written.at).then(|| build(written, broadly))?;
        let regex = built.map_err(|problem| self.refuse_regex(written, &problem)).ok()?;
        self.has_room_for(regex.memory_usage(), written.at).then_some(regex)
    }

    /// Checks a pattern in Go's syntax, as Vanzik's redaction patterns are.
    pub(super) fn check_re2(&mut self, written: &At<String>) {
        if let Err(error) = Parser::new().parse(&from_re2(written)) {
            self.refuse_regex(written, &error.kind().to_string());
        }
    }

    fn refuse_regex(&mut self, written: &At<String>, problem: &str) {
        let message = format!("`{}` is not a regular expression: {problem}", excerpt(written));
        self.report.error(written.at, Code::InvalidRegex, message);
    }
}

fn build(pattern: &str, broadly: bool) -> Result<Regex, String> {
    // On its own first, so that `a)|(b` cannot break out of the group around it.
    Parser::new().parse(pattern).map_err(|error| error.kind().to_string())?;
    // Their tables are large, and whether a build has them must not change a decision.
    if escapes(pattern).any(|escaped| matches!(escaped, 'p' | 'P')) {
        return Err("Unicode classes are not supported; use `\\w`, `\\d`, `\\s` or ranges".into());
    }
    let is_anchored =
        pattern.starts_with('^') || (pattern.ends_with('$') && !pattern.ends_with(r"\$"));
    let pattern = if broadly || is_anchored { pattern.into() } else { format!("^(?:{pattern})$") };
    Regex::builder()
        .syntax(syntax::Config::new().dot_matches_new_line(broadly))
        .configure(Config::new().nfa_size_limit(Some(MAX_REGEX_BYTES)))
        .build(&pattern)
        .map_err(|error| match error.syntax_error() {
            Some(regex_syntax::Error::Translate(error)) => error.kind().to_string(),
            _ => "it is too large".into(),
        })
}

/// The characters that follow a backslash.
fn escapes(pattern: &str) -> impl Iterator<Item = char> {
    let mut chars = pattern.chars();
    std::iter::from_fn(move || chars.find(|c| *c == '\\').and_then(|_| chars.next()))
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
            ('\\', None) => {
                converted.extend([c].into_iter().chain(chars.next()));
                if rest.starts_with(['p', 'P', 'x']) && chars.as_str().starts_with('{') {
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
