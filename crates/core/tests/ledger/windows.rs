//! Counts, spend and history as their windows end.

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger, Outcome, Policy};

use crate::support::{of_bytes, request, usual};

fn policy(rules: &str) -> Policy {
    Policy::parse(&format!("{{tollbar: 1, rules: [{rules}]}}")).unwrap()
}

fn budget() -> Policy {
    policy("{scope: cost, limits: {max_per_agent: 10, window: 1s}}")
}

fn pay(ledger: &mut MemoryLedger, dollars: f64, now: u64) -> Outcome {
    let cost = request(json!({ "scope": "cost", "est_cost": dollars }));
    ledger.check(&budget(), &cost, now).outcome()
}

fn call(command: &str) -> Value {
    json!({ "scope": "s", "command": command })
}

fn rate(max_requests: u64, window: &str) -> Policy {
    let limit = json!({ "max_requests": max_requests, "window": window });
    policy(&format!("{{scope: s, rate_limit: {limit}, deny: [pattern: no], allow: [pattern: a]}}"))
}

#[test]
fn a_later_window_pays_for_a_higher_cost() {
    let mut ledger = usual();
    let id = pay(&mut ledger, 1.0, 0).id.unwrap();
    pay(&mut ledger, 2.0, 1000);
    ledger.settle(&id, 4.0, 1000).unwrap();
    assert!(pay(&mut ledger, 6.0, 1000).reason.contains("has spent $5.00"));
}

#[test]
fn neither_a_refund_nor_a_free_call_opens_a_window() {
    let mut ledger = usual();
    let id = pay(&mut ledger, 1.0, 0).id.unwrap();
    ledger.settle(&id, 0.5, 1000).unwrap();
    pay(&mut ledger, 0.0, 1000);
    pay(&mut ledger, 10.0, 1500);
    assert_eq!(pay(&mut ledger, 1.0, 2000).matched_rule, "deny:cost:max_per_agent");
}

#[test]
fn a_reload_may_shorten_an_open_window() {
    let mut ledger = usual();
    ledger.check(&rate(1, "1h"), &request(call("a")), 0);
    let shorter = rate(1, "1s");
    let rules = [999, 1000].map(|now| ledger.check(&shorter, &request(call("a")), now).outcome());
    assert_eq!(rules.map(|it| it.matched_rule), ["deny:ratelimit:s", "allow:s:a"]);
}

#[test]
fn a_rate_of_zero_promises_no_reset() {
    let outcome = usual().check(&rate(0, "1h"), &request(call("a")), 0).outcome();
    assert_eq!(outcome.reason, "The rate limit is 0");
}

#[test]
fn a_lost_count_does_not_hide_the_rule_that_denied() {
    let mut ledger = MemoryLedger::lost(LedgerOptions::default());
    assert_eq!(ledger.check(&rate(1, "1h"), &request(call("no")), 0).matched_rule(), "deny:s:no");
}

#[test]
fn one_call_meets_each_condition_for_as_long_as_it_asks() {
    let conditions = [("x", "t*", "2s"), ("y", "t*", "3s"), ("z", "t*", "1s"), ("w", "*t", "4s")];
    let rules = conditions.map(|(name, prior, window)| {
        format!(
            "{{pattern: {name}, conditions: [{{require_prior: '{prior}', time_window: {window}}}]}}"
        )
    });
    let policy = policy(&format!("{{scope: s, allow: [pattern: test, {}]}}", rules.join(", ")));
    let mut ledger = usual();
    ledger.check(&policy, &request(call("test")), 0);
    for (now, expected) in [(999, "xyzw"), (1000, "xyw"), (2999, "yw"), (3000, "w"), (4000, "")] {
        let allowed = conditions.iter().map(|(name, ..)| *name).filter(|name| {
            !policy.evaluate(&request(call(name)), &ledger, now).matched_rule().is_empty()
        });
        assert_eq!(allowed.collect::<String>(), expected, "at {now}");
    }
}

#[test]
fn an_override_and_its_base_share_history_for_the_longer_window() {
    for (base, own, expected) in [("1s", "2s", "allow:s:x"), ("2s", "1s", "deny:s:x")] {
        let rule = |window| json!({ "pattern": "x", "conditions": [{ "require_prior": "t", "time_window": window }] });
        let own = json!([{ "scope": "s", "allow": [{ "pattern": "t" }, rule(own)] }]);
        let base = json!([{ "scope": "s", "deny": [rule(base)] }]);
        let text = json!({ "tollbar": 1, "rules": base, "agents": { "a": { "override": own } } });
        let (policy, mut ledger) = (Policy::parse(&text.to_string()).unwrap(), usual());
        let by_agent = |name| request(json!({ "scope": "s", "command": name, "agent_id": "a" }));
        ledger.check(&policy, &by_agent("t"), 0);
        assert_eq!(ledger.check(&policy, &by_agent("x"), 1999).matched_rule(), expected);
    }
}

#[test]
fn history_takes_room_for_its_pattern() {
    let rules = "pattern: test, {pattern: x, conditions: [require_prior: test]}";
    let policy = policy(&format!("{{scope: s, allow: [{rules}]}}"));
    let bytes = 192 + "s".len() + "test".len();
    let rules = [bytes, bytes - 1]
        .map(|bytes| of_bytes(bytes).check(&policy, &request(call("test")), 0).outcome());
    assert_eq!(rules.map(|it| it.matched_rule), ["allow:s:test", "deny:ledger:full"]);
}

#[test]
fn a_call_that_is_assumed_meets_a_condition_though_no_rule_allows_it() {
    let policy = policy("{scope: s, allow: [{pattern: x, conditions: [require_prior: test]}]}");
    let mut ledger = usual();
    ledger.assume_allowed(&policy, &request(call("test")), 0);
    assert_eq!(ledger.check(&policy, &request(call("x")), 0).matched_rule(), "allow:s:x");
}
