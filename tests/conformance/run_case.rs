//! Runs the corpus against a guard in Rust. run-case.mjs is its twin.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tollbar_core::{Diagnostic, Outcome, PolicyError, Request, Resolution};

/// A guard on a given clock. An error other than a policy's is its code.
pub trait Runtime {
    /// Starts again, with no policy and an empty ledger.
    fn open(&mut self, options: &tollbar_embed::Options);
    fn set_time(&mut self, now: u64);
    fn load(&mut self, text: &str) -> Result<Vec<Diagnostic>, PolicyError>;
    fn validate(&mut self, text: &str) -> Vec<Diagnostic>;
    fn evaluate(&mut self, request: Request<'static>) -> Outcome;
    fn check(&mut self, request: &Value) -> Outcome;
    fn settle(&mut self, id: &str, cost: f64, failed: bool) -> Result<(), String>;
    /// Answers as `ana`.
    fn resolve(&mut self, id: &str, approved: bool) -> Result<(), String>;
    fn snapshot(&mut self) -> String;
    fn restore(&mut self, snapshot: &str) -> Result<(), String>;
}

/// The engine, compiled for this machine.
pub struct Native {
    pub guard: tollbar_embed::Guard,
    pub now: u64,
    opened: u64,
}

impl Default for Native {
    fn default() -> Self {
        Self {
            guard: tollbar_embed::Guard::new(tollbar_embed::Options::default()),
            now: 0,
            opened: 0,
        }
    }
}

impl Runtime for Native {
    fn open(&mut self, options: &tollbar_embed::Options) {
        self.guard = tollbar_embed::Guard::new(options.clone());
        self.opened += 1;
        self.guard.seed(&self.opened.to_le_bytes());
    }

    fn set_time(&mut self, now: u64) {
        self.now = now;
    }

    fn load(&mut self, text: &str) -> Result<Vec<Diagnostic>, PolicyError> {
        self.guard.load(text).map(|policy| policy.warnings().into())
    }

    fn validate(&mut self, text: &str) -> Vec<Diagnostic> {
        self.guard.validate(text)
    }

    fn evaluate(&mut self, request: Request<'static>) -> Outcome {
        self.guard.evaluate(&mut { request }, || self.now).outcome()
    }

    fn check(&mut self, request: &Value) -> Outcome {
        match Request::from_json(request.to_string().as_bytes()) {
            Ok(mut request) => self.guard.check(&mut request, self.now).outcome(),
            Err(problem) => self.guard.policy().invalid_request(&problem).outcome(),
        }
    }

    fn settle(&mut self, id: &str, cost: f64, failed: bool) -> Result<(), String> {
        let settle =
            if failed { tollbar_embed::Guard::settle_failed } else { tollbar_embed::Guard::settle };
        settle(&mut self.guard, id, cost, self.now).map_err(|error| error.code().into())
    }

    fn resolve(&mut self, id: &str, approved: bool) -> Result<(), String> {
        let answer = Resolution { approved, by: "ana".into(), ..Resolution::default() };
        self.guard.resolve(id, answer, self.now).map(drop).map_err(|error| error.code().into())
    }

    fn snapshot(&mut self) -> String {
        self.guard.snapshot(self.now).unwrap()
    }

    fn restore(&mut self, snapshot: &str) -> Result<(), String> {
        self.guard.restore(snapshot, self.now).map_err(|error| error.code().into())
    }
}

pub fn cases() -> Vec<Value> {
    let mut files: Vec<_> =
        fs::read_dir(corpus().join("cases")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let texts: Vec<_> = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    texts.iter().flat_map(|text| text.lines()).map(|line| line.parse().unwrap()).collect()
}

/// Panics unless every case passes. Gives all that `runtime` answered, without its random ids.
pub fn run_corpus(runtime: &mut dyn Runtime) -> Vec<Value> {
    let (mut count, mut failures, mut answers) = (0, Vec::new(), Vec::new());
    for case in cases() {
        let mut run =
            Run { runtime, answers: &mut answers, ids: Vec::new(), approvals: Vec::new() };
        failures
            .extend(run.case(&case).err().map(|problem| format!("{}: {problem}", case["name"])));
        count += 1;
    }
    assert!(count > 500, "only {count} cases were found");
    assert!(failures.is_empty(), "{} of {count} failed:\n{}", failures.len(), failures.join("\n"));
    answers
}

struct Run<'a> {
    runtime: &'a mut dyn Runtime,
    answers: &'a mut Vec<Value>,
    /// One for each request so far.
    ids: Vec<Option<String>>,
    approvals: Vec<Option<String>>,
}

impl Run<'_> {
    fn case(&mut self, case: &Value) -> Result<(), String> {
        let options = serde_json::from_value::<Option<_>>(case["options"].clone())
            .unwrap()
            .unwrap_or_default();
        let text = policy_text(case, "policy").unwrap();
        self.runtime.set_time(0);
        self.runtime.open(&options);
        if let Some(expected) = case.get("expect_diagnostics") {
            let found = self.runtime.validate(&text);
            self.answers.push(json!(found));
            let places = found.iter().map(|found| json!([found.code, found.line]));
            return compare("diagnostics", &places.collect(), &json!([expected]));
        }
        self.load(&text, case)?;
        let single = case.get("request").map(|_| case);
        for step in case["steps"].as_array().into_iter().flatten().chain(single) {
            if let Some(now) = step["at"].as_u64() {
                self.runtime.set_time(now);
            }
            if let Some(text) = policy_text(step, "reload") {
                self.load(&text, step)?;
            } else if let Some(request) = step["settle"].as_u64() {
                let id = self.ids[request as usize].as_deref().unwrap_or_default();
                let (cost, failed) = (step["cost"].as_f64().unwrap(), step["failed"] == true);
                compare_error(self.runtime.settle(id, cost, failed), step)?;
            } else if let Some(request) = step["approve"].as_u64().or(step["deny"].as_u64()) {
                let id = self.approvals[request as usize].as_deref().unwrap_or_default();
                compare_error(self.runtime.resolve(id, step["deny"].is_null()), step)?;
            } else if let Some(snapshot) = step["restore"].as_str() {
                compare_error(self.runtime.restore(snapshot), step)?;
            } else if step["restart"] == true {
                let snapshot = self.runtime.snapshot();
                self.runtime.open(&options);
                self.load(&text, case)?;
                self.runtime.restore(&snapshot)?;
            } else {
                self.decide(step)?;
            }
        }
        Ok(())
    }

    fn load(&mut self, text: &str, step: &Value) -> Result<(), String> {
        let loaded = self.runtime.load(text);
        self.answers.push(json!(loaded));
        match (loaded, step["expect_error"].as_object()) {
            (Ok(warnings), None) => {
                let codes: Vec<_> = warnings.iter().map(|warning| warning.code).collect();
                compare("warnings", &json!(codes), &step["expect_warnings"])
            }
            (Err(error), Some(expected)) => {
                let found = json!(error.first);
                expected.iter().try_for_each(|(key, value)| compare(key, &found[key], value))
            }
            (Ok(_), Some(_)) => Err("the policy loaded".into()),
            (Err(error), None) => Err(error.to_string()),
        }
    }

    fn decide(&mut self, step: &Value) -> Result<(), String> {
        let mut request = step["request"].clone();
        if let Some(earlier) = step["with_approval"].as_u64() {
            request["approval_id"] = json!(self.approvals[earlier as usize]);
        }
        let mut outcome = match Request::from_json(request.to_string().as_bytes()) {
            Ok(request) if step["call"] == "evaluate" => self.runtime.evaluate(request),
            _ => self.runtime.check(&request),
        };
        self.ids.push(outcome.id.take());
        let approval = outcome.approval_id.take();
        let first = self.approvals.iter().position(|known| *known == approval);
        let source = approval
            .as_ref()
            .map_or(json!("none"), |_| first.map_or(json!("new"), |nth| json!(nth)));
        self.approvals.push(approval);
        compare("approval", &source, &step["expect_approval"])?;
        self.answers.push(json!(outcome));
        assert!(!step["expect"].is_null(), "a request with nothing expected: {step}");
        let wanted_text = step["expect_reason_contains"].as_str().unwrap_or_default();
        compare("decision", &json!(outcome.decision), &step["expect"])
            .and(compare("rule", &json!(outcome.matched_rule), &step["expect_rule"]))
            .and(compare(
                "reason found",
                &json!(outcome.reason.contains(wanted_text)),
                &json!(true),
            ))
            .and(compare("observed", &json!(outcome.observed), &step["expect_observed"]))
            .map_err(|problem| format!("{problem}: {} gave {outcome:?}", step["request"]))
    }
}

fn corpus() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance")
}

/// The policy that `case` gives under `key` as a file, or under `key_text` as text.
pub fn policy_text(case: &Value, key: &str) -> Option<String> {
    match case[key].as_str() {
        Some(file) => Some(fs::read_to_string(corpus().join("policies").join(file)).unwrap()),
        None => case[format!("{key}_text")].as_str().map(String::from),
    }
}

fn compare(what: &str, found: &Value, expected: &Value) -> Result<(), String> {
    let acceptable = expected.as_array().is_some_and(|any| any.contains(found));
    match expected.is_null() || found == expected || acceptable {
        true => Ok(()),
        false => Err(format!("{what} is {found}, not {expected}")),
    }
}

fn compare_error(result: Result<(), String>, step: &Value) -> Result<(), String> {
    compare("error", &json!(result.err()), &json!([step["expect_error"]["code"]]))
}
