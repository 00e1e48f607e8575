//! Quotas, marks and conditions in a store. Their rules are in the conformance corpus.

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger};
use tollbar_host::Decision;
use tollbar_store_tests::{BUSINESS_POLICY, Scratch, policy, request};

use crate::support::on_a_clock;

on_both_engines!(a_mark_outlasts_a_restart, it_counts_and_marks_as_the_ledger_in_memory_does);

fn a_mark_outlasts_a_restart(scratch: &Scratch) {
    let call = |tool: &str, session: &str, parent: &str| {
        let fields = json!({ "tool": tool, "session_id": session, "parent_session_id": parent });
        scratch.tenant().check(policy(BUSINESS_POLICY), request(fields)).unwrap().decision
    };
    assert_eq!(call("send_mail", "child", "top"), Decision::Allow);
    assert_eq!(call("read_web", "grandchild", "child"), Decision::Allow);
    assert_eq!(call("send_mail", "top", ""), Decision::RequireApproval);
    assert_eq!(call("send_mail", "other", ""), Decision::Allow);
}

fn random_call(random: &mut fastrand::Rng) -> Value {
    let tools = ["refund", "refund", "refund", "refund", "get_order", "swap", "send_mail"];
    let tool = if random.u8(..60) == 0 { "read_web" } else { tools[random.usize(..tools.len())] };
    let session = random.u8(..16);
    let parent = if random.u8(..8) == 0 { (session / 2).to_string() } else { String::new() };
    json!({
        "tool": tool,
        "args": { "customer": 1, "order": random.u8(..2), "amount": random.u8(1..12) },
        "session_id": session.to_string(),
        "parent_session_id": parent,
    })
}

fn it_counts_and_marks_as_the_ledger_in_memory_does(scratch: &Scratch) {
    let ((options, set_clock), policy) = (on_a_clock(), policy(BUSINESS_POLICY));
    let tenant = scratch.host(options).tenant("local").unwrap();
    let mut memory = MemoryLedger::new(LedgerOptions::default());
    let (mut random, mut now) = (fastrand::Rng::with_seed(17), 1_000_000_000);
    let mut seen = std::collections::BTreeSet::new();
    for step in 0..400 {
        now = if step == 300 { now - 50_000_000 } else { now + random.u64(..600_000) };
        set_clock(now);
        let call = request(random_call(&mut random));
        let stored = tenant.check(policy.clone(), call.clone()).unwrap();
        let own = memory.check(&policy, &call, now).outcome();
        assert_eq!((&stored.matched_rule, &stored.reason), (&own.matched_rule, &own.reason));
        if let Some(id) = own.id.filter(|_| random.u8(..8) == 0) {
            memory.settle_failed(&id, 0.0, now).unwrap();
            tenant.settle_failed(&stored.id.unwrap(), 0.0).unwrap();
        }
        seen.insert(own.matched_rule);
    }
    for rule in ["deny:quota:tool:refund", "require_approval:tool:send_mail", "allow:tool:swap", ""]
    {
        assert!(seen.contains(rule), "{rule}");
    }
}
