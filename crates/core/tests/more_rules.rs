//! Adding a deny or approval rule to any policy never opens anything up.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

#[path = "../../../tests/random/mod.rs"]
mod random;

use random::Random;
use serde_json::Value;
use tollbar_core::{Decision, MemoryLedger, Policy, Request};

/// What the policy says, and whether a listed deny rule is the cause.
fn decide(policy: &Policy, request: &Value) -> (Decision, bool) {
    let request = Request::from_json(request.to_string().as_bytes()).unwrap();
    let explanation = policy.explain(&request, &MemoryLedger::default(), 0);
    let decision = explanation.outcome.decision;
    (decision, decision == Decision::Deny && explanation.line.is_some())
}

/// Calls `check` with the decisions before and after a rule joins `list`, and gives how many changed.
fn changes(list: &str, check: impl Fn((Decision, bool), Decision) -> bool) -> usize {
    let mut changed = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let before = random.policy();
        let mut after = before.clone();
        for block in after["rules"].as_array_mut().unwrap() {
            let rule = random.rule(block["scope"].as_str().unwrap());
            let rules = block[list].as_array_mut().unwrap();
            rules.insert(random.below(rules.len() + 1), rule);
        }
        let [old, new] = [&before, &after].map(|text| Policy::parse(&text.to_string()).unwrap());
        for request in (0..40).map(|_| random.request()) {
            let (was, is) = (decide(&old, &request), decide(&new, &request).0);
            assert!(
                check(was, is),
                "seed {seed}: {request} went from {was:?} to {is:?} under {after}"
            );
            changed += usize::from(was.0 != is);
        }
    }
    changed
}

#[test]
fn a_deny_rule_never_loosens_a_decision() {
    assert!(changes("deny", |(was, _), is| is >= was) > 500);
}

#[test]
fn an_approval_rule_never_allows_or_overrides_a_deny_rule() {
    let holds = |(was, by_deny_rule): (_, bool), is| {
        (is != Decision::Allow || was == Decision::Allow) && (!by_deny_rule || is == Decision::Deny)
    };
    assert!(changes("require_approval", holds) > 500);
}
