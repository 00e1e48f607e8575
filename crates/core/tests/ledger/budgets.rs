//! Budgets in a ledger that is full or lost, or whose clock steps back.

use tollbar_core::{LedgerOptions, MemoryLedger, Policy, Request};

const POLICY: &str = "
version: 1
name: ledger
rules:
  - {scope: cost, limits: {max_per_session: 1}, rate_limit: {max_requests: 100000, window: 1h}}
  - {scope: plain, allow: [{pattern: '*'}]}
  - scope: release
    deny: [{pattern: push, conditions: [{require_prior: secret}]}]
    allow: [{pattern: deploy, conditions: [{require_prior: test}]}, {pattern: 'p*'}]
";
const SMALL: LedgerOptions = LedgerOptions {
    session_ttl: 100_000,
    max_ledger_bytes: 10_000,
    approval_ttl: 1_000,
    approval_validity: 1_000,
    max_pending: 100,
};

fn spend(ledger: &mut MemoryLedger, policy: &Policy, session: &str, now: u64) -> String {
    let request = Request {
        scope: "cost".into(),
        session_id: session.into(),
        est_cost: 1.0,
        ..Request::default()
    };
    ledger.check(policy, &request, now).matched_rule().into()
}

#[test]
fn a_flood_of_ids_fills_the_ledger_but_frees_no_budget() {
    let (policy, mut ledger) = (Policy::parse(POLICY).unwrap(), MemoryLedger::new(SMALL));
    assert_eq!(spend(&mut ledger, &policy, "victim", 0), "allow:cost:within_limits");
    let flood: Vec<_> =
        (0..5000).map(|id| spend(&mut ledger, &policy, &id.to_string(), id)).collect();
    let admitted = flood.iter().filter(|rule| *rule != "deny:ledger:full").count();
    assert!((40..50).contains(&admitted), "{admitted} entries in 10 kB");
    assert_eq!(spend(&mut ledger, &policy, "victim", 90_000), "deny:cost:max_per_session");

    // The flood has expired; the victim's refused call kept its own entry alive.
    assert_eq!(spend(&mut ledger, &policy, "newcomer", 150_000), "allow:cost:within_limits");
    assert_eq!(spend(&mut ledger, &policy, "victim", 150_000), "deny:cost:max_per_session");
}

#[test]
fn a_clock_that_steps_back_frees_no_budget() {
    let (policy, mut ledger) = (Policy::parse(POLICY).unwrap(), MemoryLedger::new(SMALL));
    assert_eq!(spend(&mut ledger, &policy, "s", 900_000), "allow:cost:within_limits");
    for now in [0, 950_000] {
        assert_eq!(spend(&mut ledger, &policy, "s", now), "deny:cost:max_per_session");
    }
}

#[test]
fn a_lost_ledger_denies_what_needs_it_and_nothing_else() {
    let (policy, mut ledger) = (Policy::parse(POLICY).unwrap(), MemoryLedger::lost(SMALL));
    assert_eq!(spend(&mut ledger, &policy, "s", 0), "deny:ledger:unavailable");
    for (scope, command, rule) in [
        ("plain", "x", "allow:plain:*"),
        ("release", "push", "deny:release:push"),
        ("release", "deploy", ""),
        ("release", "plan", "allow:release:p*"),
    ] {
        let request =
            Request { scope: scope.into(), command: command.into(), ..Request::default() };
        assert_eq!(ledger.check(&policy, &request, 0).matched_rule(), rule);
    }
}

#[test]
fn guards_that_take_turns_on_one_snapshot_refund_a_booking_once() {
    let policy = Policy::parse(POLICY).unwrap();
    let ledger = |name: &str| {
        let mut ledger = MemoryLedger::new(SMALL);
        ledger.seed(name.as_bytes());
        ledger
    };
    let (mut a, mut b) = (ledger("a"), ledger("b"));
    let cost = |est_cost| Request {
        scope: "cost".into(),
        session_id: "s".into(),
        est_cost,
        ..Request::default()
    };
    let id = a.check(&policy, &cost(0.8), 0).outcome().id.unwrap();
    b.restore(&a.snapshot(0).unwrap(), 0).unwrap();
    b.settle(&id, 0.0, 0).unwrap();
    assert_eq!(spend(&mut b, &policy, "s", 0), "allow:cost:within_limits");
    a.restore(&b.snapshot(0).unwrap(), 0).unwrap();
    a.settle(&id, 0.0, 0).unwrap();
    assert_eq!(a.check(&policy, &cost(0.5), 0).matched_rule(), "deny:cost:max_per_session");
}
