//! What a format's text means, where that is not the same for every format.

use tollbar_read::canonical_tool_name;
use tollbar_text::diagnostic::Severity;
use tollbar_text::read::At;

use super::Compiler;
use super::shadow::{self, Probes};
use crate::matching::glob::Glob;
use crate::outcome::Decision;
use crate::policy::document::{Document, RuleText};
use crate::policy::rule_set::RuleSet;
use crate::policy::{Format, Subject};

/// The rest of the compiler asks its front, and never which format that is.
pub(super) struct Front {
    pub(super) format: Format,
    /// Requests are read as Vanzik reads them.
    pub(super) reads_as_vanzik: bool,
    /// Every key of `tollbar: 1` counts, and what is most likely a mistake is reported as one.
    pub(super) is_strict: bool,
    /// If not, a limit of 0 is no limit.
    pub(super) zero_is_limit: bool,
    /// An agent's requests that name no session make up one.
    pub(super) has_default_session: bool,
    pub(super) check_document: fn(&mut Compiler, &At<Document>),
    /// What stands for a rule in `matched_rule` if it has no pattern, action or domain.
    pub(super) other_label: fn(&RuleText) -> Option<&At<String>>,
    pub(super) add_clauses: fn(&mut Compiler, &mut RuleSet, &str, Decision, &At<RuleText>),
    /// What `require_prior` matches.
    pub(super) prior: fn(&str) -> Glob,
    /// A closing ` *` also matches no argument.
    pub(super) has_optional_tail: bool,
    /// A rule's path, spelt so that its wildcards can be filled in.
    pub(super) path_probe: fn(&str) -> String,
    /// The most general subjects that a rule hits.
    pub(super) probes: for<'a> fn(&Probes<'a>) -> Vec<Subject<'a>>,
}

pub(super) const TOLLBAR: Front = Front {
    format: Format::Tollbar,
    reads_as_vanzik: false,
    is_strict: true,
    zero_is_limit: true,
    has_default_session: true,
    check_document: |_, _| {},
    other_label: |text| {
        let test = text.when.0.0.first().or(text.context.0.0.first());
        text.paths.first().or(test.map(|(path, _)| path))
    },
    add_clauses: Compiler::add_all_of,
    prior: |pattern| Glob::phrase(&canonical_tool_name(pattern)),
    has_optional_tail: true,
    path_probe: |path| [if path.starts_with("**") { "/" } else { "" }, path].concat(),
    probes: shadow::with_all_fields,
};

impl Front {
    pub(super) fn severity_of_doubt(&self) -> Severity {
        if self.is_strict { Severity::Error } else { Severity::Warning }
    }
}
