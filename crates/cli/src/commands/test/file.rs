//! The format of a test file.

use std::path::{Path, PathBuf};

use serde::de;
use serde::{Deserialize, Deserializer};
use serde_saphyr::{Location, MessageFormatter, Spanned, UserMessageFormatter};
use tollbar_core::{Decision, Diagnostic, Request, check_context, odd_space_hint};

use crate::commands::hook::Agent;
use crate::error::{Error, Result};
use crate::source::Source;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TestFile {
    pub policy: Option<PathBuf>,
    pub tests: Option<Vec<Spanned<Case>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    pub request: Option<Request<'static>>,
    pub hook: Option<Agent>,
    pub input: Option<serde_json::Value>,
    /// For the hook's call, and beneath that of each request.
    pub context: Option<serde_json::Value>,
    #[serde(default)]
    pub prior: Vec<Request<'static>>,
    #[serde(deserialize_with = "decision")]
    pub expect: Decision,
    #[serde(default, deserialize_with = "filled")]
    pub expect_rule: Option<String>,
    #[serde(default, deserialize_with = "filled")]
    pub expect_reason_contains: Option<String>,
}

impl TestFile {
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        // `no` in a tool's arguments is text, as it is in a policy.
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        let faults = match serde_saphyr::from_str_with_options::<Self>(&source.text, options) {
            Ok(file) => {
                let fault = |case: &Spanned<Case>| {
                    Some(error_at(Some(case.referenced), case.value.fault()?.into()))
                };
                let faults: Vec<_> = file.tests.iter().flatten().filter_map(fault).collect();
                if faults.is_empty() {
                    return Ok(file);
                }
                faults
            }
            Err(error) => {
                let message = UserMessageFormatter.format_message(&error).into_owned();
                let mut fault = tollbar_text::syntax_error(&source.text)
                    .unwrap_or_else(|| error_at(error.location(), message));
                fault.message += &odd_space_hint(&source.text);
                vec![fault]
            }
        };
        Err(Error::Invalid(source, faults))
    }
}

impl Case {
    fn fault(&self) -> Option<&'static str> {
        // Such a request is always denied, so a test of it would prove nothing.
        let is_aimless =
            |request: &Request<'_>| request.scope.is_empty() && request.tool.is_empty();
        if self.request.is_some() == self.hook.is_some() {
            Some("a test needs either `request` or `hook`")
        } else if self.input.is_some() != self.hook.is_some() {
            Some("`input` goes with `hook`, and `hook` needs it")
        } else if self.request.iter().chain(&self.prior).any(is_aimless) {
            Some("each request of a test needs `scope` or `tool`")
        } else {
            let own = self.request.iter().chain(&self.prior).flat_map(|it| &it.context);
            own.chain(&self.context).find_map(|context| check_context(context).err())
        }
    }
}

fn decision<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Decision, D::Error> {
    let word = String::deserialize(deserializer)?;
    word.parse().map_err(|_| {
        de::Error::custom(format!("`expect` is ALLOW, DENY or REQUIRE_APPROVAL, not `{word}`"))
    })
}

/// An expectation left blank would otherwise check nothing.
fn filled<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Option<String>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    text.map(Some).ok_or_else(|| de::Error::custom("this expectation has no value"))
}

fn error_at(location: Option<Location>, message: String) -> Diagnostic {
    let (line, column) = location.map_or((1, 1), |at| (at.line(), at.column()));
    let narrow = |number: u64| number.try_into().unwrap_or(u32::MAX);
    Diagnostic::error(narrow(line), narrow(column), message)
}
