//! The regular expressions of a policy.

use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::At;

use super::Compiler;
use crate::matching::regex::Regex;

impl Compiler {
    /// See [`Regex::of_rule`].
    pub(super) fn regex(&mut self, written: &At<String>, broadly: bool) -> Option<Regex> {
        let built = self.has_room_for(0, written.at).then(|| Regex::of_rule(written, broadly))?;
        let regex = built.map_err(|problem| self.refuse_regex(written, &problem)).ok()?;
        self.has_room_for(regex.bytes(), written.at).then_some(regex)
    }

    /// Checks a pattern in Go's syntax, as Vanzik's redaction patterns are.
    pub(super) fn check_re2(&mut self, written: &At<String>) -> Option<Regex> {
        let built = self.has_room_for(0, written.at).then(|| Regex::of_re2(written))?;
        let regex = built.map_err(|problem| self.refuse_regex(written, &problem)).ok()?;
        self.has_room_for(regex.bytes(), written.at).then_some(regex)
    }

    fn refuse_regex(&mut self, written: &At<String>, problem: &str) {
        let message = format!("`{}` is not a regular expression: {problem}", excerpt(written));
        self.report.error(written.at, Code::InvalidRegex, message);
    }
}
