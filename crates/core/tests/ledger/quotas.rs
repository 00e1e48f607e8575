//! Quotas against a plain list of calls, and marks in a ledger that is full or lost.

use serde_json::{Value, json};
use tollbar_core::{Decision, LedgerOptions, MemoryLedger, Outcome, Policy, Replay};

use crate::support::{answer, of_bytes, request, usual};

const DAY: u64 = 86_400_000;
const RULES: &str = "
tollbar: 1
rules:
  - scope: tool
    require_approval: [{pattern: send, conditions: [{marked: untrusted}]}]
    allow: [{pattern: '*'}, {pattern: browse, mark: untrusted}]
    quotas:
      - {pattern: refund, sum: amount, max: 500, window: 1d}
      - {pattern: credit, sum: amount, max: 100, window: 1d, over: ask}";

fn check(ledger: &mut MemoryLedger, policy: &Policy, fields: Value, now: u64) -> Outcome {
    ledger.check(policy, &request(fields), now).outcome()
}

fn paying(tool: &str, cents: u64) -> Value {
    json!({ "tool": tool, "args": { "amount": cents as f64 / 100.0 } })
}

#[test]
fn no_day_holds_more_than_the_max_and_little_is_held_too_long() {
    let policy = Policy::parse(RULES).unwrap();
    for seed in 0..12 {
        let (mut random, mut ledger) = (fastrand::Rng::with_seed(seed), usual());
        let (most_cents, longest_gap) = [(400, DAY / 200), (20_000, DAY / 4)][seed as usize % 2];
        let (mut paid, mut now, mut refused) = (Vec::<(u64, u64, String)>::new(), 0, 0);
        for _ in 0..1500 {
            now += random.u64(..longest_gap) * random.u64(..2);
            let cents = random.u64(1..2 * most_cents);
            let within = |window: u64| {
                paid.iter().filter(|(at, ..)| now < at + window).map(|it| it.1).sum::<u64>()
            };
            let outcome = check(&mut ledger, &policy, paying("refund", cents), now);
            if outcome.decision == Decision::Allow {
                assert!(within(DAY) + cents <= 50_000, "seed {seed}, at {now}");
                paid.push((now, cents, outcome.id.unwrap()));
            } else {
                assert!(within(DAY + DAY / 15) + cents > 50_000, "seed {seed}, at {now}");
                refused += 1;
            }
            if random.u8(..10) == 0 && !paid.is_empty() {
                let place = random.usize(paid.len().saturating_sub(20)..paid.len());
                if now < paid[place].0 + DAY {
                    ledger.settle_failed(&paid.remove(place).2, 0.0, now).unwrap();
                }
            }
        }
        assert!(refused > 100 && paid.len() > 100, "seed {seed}: {refused}, {}", paid.len());
    }
}

#[test]
fn a_clock_that_jumps_and_comes_back_frees_no_quota() {
    let (policy, mut ledger) = (Policy::parse(RULES).unwrap(), usual());
    let mut pay = |cents, now| check(&mut ledger, &policy, paying("refund", cents), now).decision;
    assert_eq!(pay(30_000, 10 * DAY), Decision::Allow);
    assert_eq!(pay(10_000, 400 * DAY), Decision::Allow);
    assert_eq!(pay(10_001, 10 * DAY + 5000), Decision::Deny);
    assert_eq!(pay(10_001, 3 * DAY), Decision::Deny);
    assert_eq!(pay(10_000, 3 * DAY), Decision::Allow);
    assert_eq!(pay(50_000, 4 * DAY), Decision::Allow);
}

#[test]
fn an_old_snapshot_lets_no_call_give_back_twice() {
    let (policy, mut ledger) = (Policy::parse(RULES).unwrap(), usual());
    let id = check(&mut ledger, &policy, paying("refund", 30_000), 0).id.unwrap();
    let old = ledger.snapshot(0).unwrap();
    ledger.settle_failed(&id, 0.0, 1).unwrap();
    check(&mut ledger, &policy, paying("refund", 50_000), 2);
    ledger.restore(&old, 3).unwrap();
    ledger.settle_failed(&id, 0.0, 4).unwrap();
    assert_eq!(check(&mut ledger, &policy, paying("refund", 1), 5).decision, Decision::Deny);
}

#[test]
fn a_full_ledger_refuses_the_marking_call_and_keeps_its_marks() {
    let (policy, mut ledger) = (Policy::parse(RULES).unwrap(), of_bytes(4000));
    let mut call = |tool: &str, session: usize, now| {
        let fields = json!({ "tool": tool, "session_id": session.to_string() });
        check(&mut ledger, &policy, fields, now).matched_rule
    };
    let marked = (0..100).take_while(|it| call("browse", *it, 0) == "allow:tool:*").count();
    assert!((1..100).contains(&marked));
    // Long past the time for which a session's spend is kept.
    assert_eq!(call("browse", marked, 2 * DAY), "deny:ledger:full");
    for session in 0..marked {
        assert_eq!(call("browse", session, 2 * DAY), "allow:tool:*");
    }
    for session in 0..marked {
        let send = request(json!({ "tool": "send", "session_id": session.to_string() }));
        assert_eq!(policy.evaluate(&send, &ledger, 2 * DAY).decision(), Decision::RequireApproval);
    }
}

#[test]
fn a_lost_ledger_takes_every_session_for_marked() {
    let policy = Policy::parse(RULES).unwrap();
    let mut ledger = MemoryLedger::lost(LedgerOptions::default());
    let mut rule = |fields| check(&mut ledger, &policy, fields, 0).matched_rule;
    assert_eq!(rule(json!({ "tool": "browse" })), "deny:ledger:unavailable");
    assert_eq!(rule(paying("refund", 1)), "deny:ledger:unavailable");
    assert_eq!(rule(json!({ "tool": "send" })), "require_approval:tool:send");
    assert_eq!(rule(json!({ "tool": "think", "parent_session_id": "p" })), "allow:tool:*");
}

#[test]
fn a_replay_follows_quotas_failures_and_marks() {
    use Decision::{Allow, RequireApproval};
    let (policy, mut ledger, mut records) = (Policy::parse(RULES).unwrap(), usual(), Vec::new());
    ledger.start_recording();
    let mut keep = |ledger: &mut MemoryLedger| {
        records.push(ledger.record().unwrap().clone());
        ledger.commit(true);
    };
    let failed = check(&mut ledger, &policy, paying("credit", 10_000), 1).id.unwrap();
    keep(&mut ledger);
    ledger.settle_failed(&failed, 0.0, 1).unwrap();
    keep(&mut ledger);
    check(&mut ledger, &policy, paying("credit", 10_000), 1);
    keep(&mut ledger);
    for (approved, cents) in [(true, 5000), (false, 4000)] {
        let mut over = paying("credit", cents);
        let id = check(&mut ledger, &policy, over.clone(), 1).approval_id.unwrap();
        keep(&mut ledger);
        ledger.resolve(&id, answer(approved), 1).unwrap();
        keep(&mut ledger);
        over["approval_id"] = id.into();
        check(&mut ledger, &policy, over, 1);
        keep(&mut ledger);
    }
    for tool in ["browse", "send"] {
        check(&mut ledger, &policy, json!({ "tool": tool }), 1);
        keep(&mut ledger);
    }
    let changes = |text: &str| -> Vec<_> {
        let policy = Policy::parse(text).unwrap();
        let mut replay = Replay::new(&policy);
        let changed = |(nth, record)| Some((nth, replay.take(record)?.now.decision));
        records.iter().enumerate().filter_map(changed).collect()
    };
    assert_eq!(changes(RULES), []);
    // A question and the check after its answer count once.
    assert_eq!(
        changes(&RULES.replace("max: 100", "max: 190")),
        [(3, Allow), (6, Allow), (8, Allow)]
    );
    // Nobody approved the first two, so they leave room for the others.
    assert_eq!(
        changes(&RULES.replace("max: 100", "max: 99")),
        [(0, RequireApproval), (2, RequireApproval), (3, Allow), (6, Allow), (8, Allow)]
    );
    assert_eq!(changes(&RULES.replace("pattern: browse", "pattern: other")), [(10, Allow)]);
}
