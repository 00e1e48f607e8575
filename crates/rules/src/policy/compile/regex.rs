//! The regular expressions of a policy.

use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::At;

use super::Compiler;
use crate::matching::regex::Regex;

impl Compiler {
    /// See [`Regex::of_rule`].
    pub(super) fn regex(&mut self, written: &At<String>, broadly: bool) -> Option<Regex> {
        self.built(written, &|| Regex::of_rule(written, broadly))
    }

    /// For a pattern in Go's syntax, as Vanzik's redaction patterns are.
    pub(super) fn re2(&mut self, written: &At<String>) -> Option<Regex> {
        self.built(written, &|| Regex::of_re2(written))
    }

    fn built(
        &mut self,
        written: &At<String>,
        build: &dyn Fn() -> Result<Regex, String>,
    ) -> Option<Regex> {
        match self.has_room_for(0, written.at).then(build)? {
            Ok(regex) => self.has_room_for(regex.bytes(), written.at).then_some(regex),
            Err(problem) => {
                let message =
                    format!("`{}` is not a regular expression: {problem}", excerpt(written));
                self.report.error(written.at, Code::InvalidRegex, message);
                None
            }
        }
    }
}
