//! Holds the engine against a reference evaluator that is written from the docs in the plainest
//! way, on random policies and calls.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    clippy::string_slice,
    reason = "tests fail by panicking"
)]

mod random;
mod rules;
mod sequences;
mod values;
mod world;

use std::collections::BTreeMap;

use random::{Random, TOOLS};
use serde_json::{Value, json};
use tollbar_core::{Cause, Decision, MemoryLedger, Policy, Request};

fn load(document: &Value) -> Policy {
    Policy::parse(&document.to_string()).unwrap()
}

fn request(call: &Value) -> Request<'static> {
    serde_json::from_value(call.clone()).unwrap()
}

/// So that the test cannot pass for want of cases.
#[track_caller]
fn assert_often(seen: &BTreeMap<String, usize>, kinds: usize, least: usize) {
    assert!(seen.len() == kinds && seen.values().all(|count| *count >= least), "{seen:#?}");
}

#[test]
fn the_same_rule_decides() {
    let mut seen = BTreeMap::new();
    for seed in 0..60 {
        // From too few rules to index, to so many that they are filed under several tests.
        let (counts, tests, variety) = [
            ([1, 1, 3], [1, 2], 3),
            ([6, 6, 30], [2, 3], 6),
            ([0, 0, 300], [2, 4], 12),
            ([0, 100, 10], [3, 4], 40),
            ([40, 40, 200], [3, 5], 10),
        ][seed as usize % 5];
        let mut random = Random::new(seed, variety);
        let (base, own) =
            (random.block("tool", counts, tests), random.block("tool", counts, tests));
        let document =
            json!({ "tollbar": 1, "rules": [base], "agents": { "b": { "override": [own] } } });
        let policy = load(&document);
        for _ in 0..120 {
            let mut call = random.call();
            call["agent_id"] = random.pick(&["a", "a", "b"]).into();
            let found = policy.evaluate(&request(&call), &MemoryLedger::default(), 0).outcome();
            let (decision, rule) = rules::decide(&document, &call, &|_| None);
            assert_eq!(
                (
                    found.decision,
                    found.reason.split(':').next().filter(|_| found.cause == Cause::Rule)
                ),
                (decision, rule.and_then(|it| it["message"].as_str())),
                "seed {seed}: {call} {rule:?}"
            );
            *seen.entry(format!("{decision:?} {:?}", found.cause)).or_default() += 1;
        }
    }
    assert_often(&seen, 4, 300);
}

#[test]
fn a_tool_is_hidden_only_if_no_arguments_get_it_through() {
    let mut seen = BTreeMap::new();
    for seed in 0..300 {
        let mut random = Random::new(seed, 3);
        let mut document =
            json!({ "tollbar": 1, "rules": [random.block("tool", [2, 1, 3], [0, 2])] });
        if random.one_in(4) {
            document["otherwise"] = "require_approval".into();
        }
        let (policy, context) = (load(&document), random.context());
        for tool in TOOLS {
            let mut call = json!({ "tool": tool, "context": context });
            let is_shown = policy.may_allow(&request(&call));
            let gets_through = (0..60).any(|_| {
                call["args"] = random.args();
                rules::decide(&document, &call, &|_| None).0 != Decision::Deny
            });
            assert!(is_shown || !gets_through, "seed {seed}: {call}");
            // Where no rule for it reads an argument, the answer is exact.
            let mut rules = random::LISTS.iter().flat_map(|it| rules::listed(&document, &call, it));
            let reads = |rule: &Value| {
                rules::is_named(&rule["pattern"], &call) && rule.to_string().contains("\"when\"")
            };
            assert!(is_shown == gets_through || rules.any(reads), "seed {seed}: {call}");
            *seen.entry(is_shown.to_string()).or_default() += 1;
        }
    }
    assert_often(&seen, 2, 300);
}
