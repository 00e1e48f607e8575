use serde_json::{Value, json};
use tollbar_core::{Decision, Folders, MemoryLedger, Outcome, Policy, PolicyError, Request};

/// A `tollbar: 1` policy of these rule sets, whose home is `/home/dev`.
pub fn load(root: &str, rules: Value) -> Result<Policy, PolicyError> {
    let folders = Folders { root: root.into(), home: "/home/dev".into() };
    Policy::parse_in(&json!({ "tollbar": 1, "rules": rules }).to_string(), &folders)
}

fn decide(policy: &Policy, request: Value) -> Outcome {
    let request: Request<'_> = serde_json::from_value(request).unwrap();
    policy.evaluate(&request, &MemoryLedger::default(), 0).outcome()
}

pub fn allows(policy: &Policy, request: Value) -> bool {
    decide(policy, request).decision == Decision::Allow
}

pub fn denies_by_rule(policy: &Policy, request: Value) -> bool {
    let rule = decide(policy, request).matched_rule;
    rule.starts_with("deny:") && !rule.contains("unparseable") && !rule.contains("invalid")
}

#[track_caller]
pub fn assert_hits(rule: &str, hits: &[&str], misses: &[&str], is_hit: impl Fn(&str) -> bool) {
    let missed: Vec<_> = hits.iter().filter(|text| !is_hit(text)).collect();
    let hit: Vec<_> = misses.iter().filter(|text| is_hit(text)).collect();
    assert!(missed.is_empty() && hit.is_empty(), "{rule} missed {missed:?} and hit {hit:?}");
}
