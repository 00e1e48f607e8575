//! Errors and warnings about a policy, each with its place in the file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// More would bury the first ones, and an alias can repeat one fault a million times.
const MAX_OF_EACH_SEVERITY: usize = 200;

/// What kind of problem a [`Diagnostic`] reports. The snake_case names are stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The text is not one YAML or JSON document.
    Syntax,
    /// A mapping has the same key twice.
    DuplicateKey,
    /// The policy is past a size limit.
    TooLarge,
    /// A value has the wrong shape, such as text where a list belongs.
    WrongType,
    /// A required key is absent.
    MissingKey,
    /// A key that the format does not have.
    UnknownKey,
    /// An amount of money cannot be read.
    InvalidAmount,
    /// A duration cannot be read.
    InvalidDuration,
    /// A rule's path cannot be used.
    InvalidPath,
    /// A rule's domain is not a host.
    InvalidDomain,
    /// A regular expression cannot be read.
    InvalidRegex,
    /// Any other value that cannot be used.
    InvalidValue,
    /// Blocks of one scope set different limits.
    ConflictingLimits,
    /// Several blocks have one scope.
    MergedBlocks,
    /// A scope is nearly one of the usual ones.
    MisspeltScope,
    /// `paths` has no effect without `action`.
    PathsWithoutAction,
    /// A path's `*` also matches `/`.
    SingleStarPath,
    /// A rule tests nothing, so it never hits.
    EmptyRule,
    /// A rule can never decide, because another one always hits first.
    ShadowedRule,
    /// A rule repeats an earlier one.
    DuplicateRule,
    /// An action is nearly one of the usual ones.
    MisspeltAction,
    /// A rule tests a field that requests in its scope rarely have.
    MisplacedField,
    /// A pattern or name is written as another tool would want it, or has a stray character.
    UnlikelyPattern,
    /// `tollbar` names a format that this release does not have.
    UnsupportedFormat,
    /// Adding `tollbar: 1` would change what this means.
    MeaningChanges,
    /// An allow rule lets in commands whose effects the policy otherwise stops.
    BroadAllow,
    /// A key has no value, so the limit or test that it names is not in force.
    EmptyValue,
    /// A deny or approval rule covers less than it seems to, as `rm` does beside `rm *`.
    NarrowRule,
    /// A `require_prior` names what happens in another scope, so it is never met.
    UnmetCondition,
}

/// Whether a problem stops the policy from loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The policy does not load.
    Error,
    /// The policy loads, but may not mean what it seems to.
    Warning,
}

impl Severity {
    /// How to report what is most likely a mistake.
    #[doc(hidden)]
    pub fn of_doubt(is_strict: bool) -> Self {
        if is_strict { Self::Error } else { Self::Warning }
    }
}

/// One problem in a policy.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// Whether it stops the policy from loading.
    pub severity: Severity,
    /// What kind of problem it is.
    pub code: Code,
    /// The cause, for a person.
    pub message: String,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Why a policy did not load.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PolicyError {
    /// The first error in the file.
    pub first: Diagnostic,
    /// Every error and warning, in file order.
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Diagnostic> for PolicyError {
    fn from(first: Diagnostic) -> Self {
        Self { diagnostics: vec![first.clone()], first }
    }
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.fmt(f)
    }
}

impl std::error::Error for PolicyError {}

/// A place in the policy's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Default for Position {
    fn default() -> Self {
        Self { line: 1, column: 1 }
    }
}

impl Position {
    pub fn diagnostic(self, severity: Severity, code: Code, message: String) -> Diagnostic {
        Diagnostic { line: self.line, column: self.column, severity, code, message }
    }
}

/// Collects problems, so that one load shows them all.
#[derive(Debug, Default)]
pub struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    refused_a_value: bool,
}

impl Report {
    pub fn error(&mut self, at: Position, code: Code, message: String) {
        keep(&mut self.errors, at.diagnostic(Severity::Error, code, message));
    }

    pub fn missing_key(&mut self, at: Position, message: String) {
        self.unless_refused(at, Code::MissingKey, message);
    }

    /// An error of absence. Not reported once a value was refused, since that one is absent too.
    pub fn unless_refused(&mut self, at: Position, code: Code, message: String) {
        if !self.refused_a_value {
            self.error(at, code, message);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Marks the end of reading values.
    pub fn values_read(mut self) -> Self {
        self.refused_a_value = !self.errors.is_empty();
        self
    }

    pub fn warn(&mut self, at: Position, code: Code, message: String) {
        keep(&mut self.warnings, at.diagnostic(Severity::Warning, code, message));
    }

    pub fn add(&mut self, severity: Severity, at: Position, code: Code, message: String) {
        match severity {
            Severity::Error => self.error(at, code, message),
            Severity::Warning => self.warn(at, code, message),
        }
    }

    /// The warnings, if there was no error.
    pub fn finish(self) -> Result<Vec<Diagnostic>, PolicyError> {
        let first = self.errors.first().cloned();
        let diagnostics = in_order(self.errors.into_iter().chain(self.warnings));
        match first {
            Some(first) => Err(PolicyError { first, diagnostics }),
            None => Ok(diagnostics),
        }
    }
}

/// By insertion, since they mostly are in order, and a sort is large in the wasm.
fn in_order(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
    let mut sorted = Vec::new();
    for diagnostic in diagnostics {
        sorted.insert(sorted.partition_point(|known| *known <= diagnostic), diagnostic);
    }
    sorted
}

fn keep(sorted: &mut Vec<Diagnostic>, diagnostic: Diagnostic) {
    if let Err(place) = sorted.binary_search(&diagnostic) {
        sorted.insert(place, diagnostic);
        sorted.truncate(MAX_OF_EACH_SEVERITY);
    }
}

impl Diagnostic {
    /// An error in another file than a policy.
    #[doc(hidden)]
    pub fn error(line: u32, column: u32, message: String) -> Self {
        Self { line, column, severity: Severity::Error, code: Code::InvalidValue, message }
    }
}
