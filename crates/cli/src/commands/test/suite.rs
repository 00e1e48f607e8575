//! Runs the tests of one file.

use std::path::Path;

use serde::{Serialize, Serializer};
use serde_saphyr::Spanned;
use tollbar_core::{Decision, Outcome, Request, inherit_context};

use super::file::{Case, TestFile};
use crate::commands::hook::HookRequest;
use crate::engine::{Engine, EngineFlags, default_policy};
use crate::error::{Error, Result};
use crate::project::Project;
use crate::text::decision_name;

#[derive(Serialize)]
pub struct Suite {
    pub file: String,
    pub tests: Vec<Test>,
    /// Why the file or its policy did not load.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub error: Option<Error>,
}

#[derive(Serialize)]
pub struct Test {
    pub name: String,
    pub line: u64,
    pub passed: bool,
    pub failures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

impl Suite {
    pub fn run(path: &Path, flags: &EngineFlags) -> Self {
        let file = path.display().to_string();
        match run_file(path, flags) {
            Ok(tests) => Self { file, tests, error: None },
            Err(error) => Self { file, tests: Vec::new(), error: Some(error) },
        }
    }

    pub fn failed(&self) -> usize {
        self.tests.iter().filter(|test| !test.passed).count()
    }
}

fn run_file(path: &Path, flags: &EngineFlags) -> Result<Vec<Test>> {
    let file = TestFile::read(path)?;
    let folder = path.parent().unwrap_or(path);
    let mut root = Path::new(".").join(folder);
    let policy = match file.policy.map(|policy| folder.join(policy)).or_else(|| flags.named()) {
        Some(policy) => policy,
        None => {
            root =
                Some(Project::find(&root)?).filter(|it| it.has_policy).map_or(root, |it| it.root);
            default_policy(folder)
        }
    };
    let engine = flags.load_or(&policy, &root)?;
    let cases = file.tests.unwrap_or_default();
    if cases.is_empty() {
        return Ok(vec![Test::new(
            "(no tests)".into(),
            1,
            vec!["the file has no tests".into()],
            None,
        )]);
    }
    Ok(cases.into_iter().map(|case| run_case(case, &engine)).collect())
}

fn run_case(case: Spanned<Case>, engine: &Engine) -> Test {
    let (line, mut case) = (case.referenced.line(), case.value);
    let context = case.context.take();
    for request in case.request.iter_mut().chain(&mut case.prior) {
        inherit_context(&mut request.context, context.clone().unwrap_or_default());
    }
    let outcome = match case
        .hook
        .zip(case.input.take())
        .map(|(agent, input)| HookRequest::read(agent, input))
    {
        None => engine.check(&case.prior, case.request.take().unwrap_or_default()),
        Some(Ok(Some(call))) => engine.check(&case.prior, Request { context, ..call.request }),
        Some(Ok(None)) => Outcome::new(
            Decision::Allow,
            String::new(),
            "The hook does not judge this event".into(),
        ),
        Some(Err(problem)) => engine.policy.invalid_request(&problem).outcome(),
    };
    let failures = mismatches(&case, &outcome);
    Test::new(case.name, line, failures, Some(outcome))
}

fn mismatches(case: &Case, outcome: &Outcome) -> Vec<String> {
    let Outcome { reason, matched_rule, .. } = outcome;
    let decision = outcome.observed.unwrap_or(outcome.decision);
    let mut found = Vec::new();
    if decision != case.expect {
        let (expected, got) = (decision_name(case.expect), decision_name(decision));
        found.push(format!("expected {expected}, got {got}: {reason}"));
    }
    if let Some(rule) = case.expect_rule.as_ref().filter(|rule| *rule != matched_rule) {
        found.push(format!("expected {}, got {}", rule_name(rule), rule_name(matched_rule)));
    }
    if let Some(part) = case.expect_reason_contains.as_ref().filter(|part| !reason.contains(*part))
    {
        found.push(format!("expected a reason that contains \"{part}\", got \"{reason}\""));
    }
    found
}

fn rule_name(rule: &str) -> String {
    if rule.is_empty() { "no rule".into() } else { format!("the rule `{rule}`") }
}

impl Test {
    fn new(name: String, line: u64, failures: Vec<String>, result: Option<Outcome>) -> Self {
        Self { name, line, passed: failures.is_empty(), failures, result }
    }
}

fn as_text<S: Serializer>(error: &Option<Error>, to: S) -> std::result::Result<S::Ok, S::Error> {
    error.as_ref().map(Error::to_string).serialize(to)
}
