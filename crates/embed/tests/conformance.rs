//! Runs the corpus in tests/conformance natively.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    reason = "tests fail by panicking"
)]

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tollbar_core::Request;
use tollbar_embed::Guard;

fn corpus() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance")
}

/// The policy that `case` gives under `key` as a file, or under `key_text` as text.
fn policy_text(case: &Value, key: &str) -> Option<String> {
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

fn load(guard: &mut Guard, text: &str, step: &Value) -> Result<(), String> {
    match (guard.load(text), step["expect_error"].as_object()) {
        (Ok(policy), None) => {
            let codes: Vec<_> = policy.warnings().iter().map(|warning| warning.code).collect();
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

fn decide(guard: &mut Guard, step: &Value, now: u64) -> Result<Option<String>, String> {
    let outcome = match Request::from_json(step["request"].to_string().as_bytes()) {
        Ok(mut request) if step["call"] == "evaluate" => {
            guard.evaluate(&mut request, || now).outcome()
        }
        Ok(mut request) => guard.check(&mut request, now).outcome(),
        Err(problem) => guard.policy().invalid_request(&problem).outcome(),
    };
    assert!(!step["expect"].is_null(), "a request with nothing expected: {step}");
    let wanted_text = step["expect_reason_contains"].as_str().unwrap_or_default();
    compare("decision", &json!(outcome.decision), &step["expect"])
        .and(compare("rule", &json!(outcome.matched_rule), &step["expect_rule"]))
        .and(compare("reason found", &json!(outcome.reason.contains(wanted_text)), &json!(true)))
        .and(compare("observed", &json!(outcome.observed), &step["expect_observed"]))
        .map_err(|problem| format!("{problem}: {} gave {outcome:?}", step["request"]))?;
    Ok(outcome.id)
}

fn settle(guard: &mut Guard, step: &Value, ids: &[Option<String>], now: u64) -> Result<(), String> {
    let id = ids[step["settle"].as_u64().unwrap() as usize].as_deref().unwrap_or_default();
    let code =
        guard.settle(id, step["cost"].as_f64().unwrap(), now).err().map(|error| error.code());
    compare("error", &json!([code]), &json!([[step["expect_error"]["code"]]]))
}

fn validate(guard: &Guard, text: &str, expected: &Value) -> Result<(), String> {
    let found = guard.validate(text).into_iter().map(|found| json!([found.code, found.line]));
    compare("diagnostics", &found.collect(), &json!([expected]))
}

fn run(case: &Value) -> Result<(), String> {
    let options = serde_json::from_value::<Option<_>>(case["options"].clone()).unwrap();
    let mut guard = Guard::new(options.unwrap_or_default());
    let text = policy_text(case, "policy").unwrap();
    if let Some(expected) = case.get("expect_diagnostics") {
        return validate(&guard, &text, expected);
    }
    load(&mut guard, &text, case)?;
    let single = case.get("request").map(|_| case);
    let (mut now, mut ids) = (0, Vec::new());
    for step in case["steps"].as_array().into_iter().flatten().chain(single) {
        now = step["at"].as_u64().unwrap_or(now);
        match policy_text(step, "reload") {
            Some(text) => load(&mut guard, &text, step)?,
            None if step.get("settle").is_some() => settle(&mut guard, step, &ids, now)?,
            None => ids.push(decide(&mut guard, step, now)?),
        }
    }
    Ok(())
}

#[test]
fn every_case_gives_its_expected_result() {
    let (mut count, mut failures) = (0, Vec::new());
    for file in fs::read_dir(corpus().join("cases")).unwrap() {
        for line in fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            failures.extend(run(&case).err().map(|problem| format!("{}: {problem}", case["name"])));
            count += 1;
        }
    }
    assert!(count > 500, "only {count} cases were found");
    assert!(failures.is_empty(), "{} of {count} failed:\n{}", failures.len(), failures.join("\n"));
}
