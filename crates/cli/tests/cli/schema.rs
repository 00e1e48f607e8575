//! `schema`

use serde_json::Value;

use crate::support::{Project, repository};

fn read(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap()
}

#[test]
fn the_file_is_current() {
    let kept: Value = serde_json::from_str(&read("policies/policy.schema.json")).unwrap();
    let advice = "run `tollbar schema > policies/policy.schema.json`, then `npm run format`";
    assert!(kept == Project::empty().run(&["schema"]).json(), "{advice}");
}

#[test]
fn it_accepts_policies_and_refuses_mistakes() {
    let validator = jsonschema::validator_for(&Project::empty().run(&["schema"]).json()).unwrap();
    let faults = |yaml: &str| -> Vec<String> {
        let policy = serde_saphyr::from_str(yaml).unwrap();
        validator.iter_errors(&policy).map(|error| error.to_string()).collect()
    };
    let starters =
        ["coding", "strict", "research", "support"].map(|name| format!("policies/{name}.yaml"));
    let others = ["allowlist", "context", "denylist", "effects"]
        .map(|name| format!("tests/conformance/policies/{name}.yaml"));
    for path in starters.iter().chain(&others) {
        assert_eq!(faults(&read(path)), [""; 0], "{path}");
    }
    for mistake in [
        "rule: []",
        "rules: {scope: shell}",
        "mode: watch",
        "otherwise: allow",
        "effects: {allow: [biuld]}",
        "programs: {a: {commands: {b: {efect: run}}}}",
        "rules: [{scope: shell, deny: [{effect: run, unless: [{patern: a}]}]}]",
        "rules: [{scope: shell, alow: []}]",
        "rules: [{scope: shell, allow: [{patern: ls}]}]",
        "rules: [{scope: shell, allow: [{pattern: [ls]}]}]",
        "rules: [{scope: tool, deny: [{when: {amount: {above: 5}}}]}]",
        "rules: [{scope: tool, deny: [{when: {amount: {gt: five}}}]}]",
        "rules: [{scope: tool, deny: [{when: {amount: {gt: {context: limit}}}}]}]",
        "rules: [{scope: tool, deny: [{context: {user: {contains: cards}}}]}]",
        "rules: [{scope: shell, rate_limit: {max_requests: many, window: 1m}}]",
    ] {
        assert!(!faults(&format!("tollbar: 1\n{mistake}")).is_empty(), "{mistake}");
    }
}
