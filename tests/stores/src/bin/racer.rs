//! One of several processes that race on a store until they are killed.
//!
//! `racer STORE JOB NAME` does that job again and again, in several threads, and prints what the
//! host has acknowledged.

use serde_json::json;
use tollbar_host::{Decision, Host, Options, Resolution, Tenant};
use tollbar_store_tests::{BUSINESS_POLICY, policy, request};

const THREADS: usize = 4;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let tenant = Host::open(&arguments[1], Options::default()).unwrap().tenant("local").unwrap();
    let job = match &*arguments[2] {
        "refund" => refund,
        "approve" => approve,
        other => panic!("there is no job `{other}`"),
    };
    println!("ready");
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let (tenant, name) = (&tenant, format!("{}-{thread}", arguments[3]));
            scope.spawn(move || (0..u64::MAX).for_each(|round| job(tenant, &name, round)));
        }
    });
}

/// All go from one customer to the next, and spell each in two ways. Some refunds need approval,
/// and some fail.
fn refund(tenant: &Tenant, name: &str, round: u64) {
    let number = round / 2;
    let customer = if fastrand::bool() { json!(number) } else { json!(number.to_string()) };
    let args =
        json!({ "customer": customer, "amount": f64::from(fastrand::u32(1..12_000)) / 100.0 });
    let mut call = json!({ "tool": "refund", "args": args, "agent_id": name });
    let mut outcome = tenant.check(policy(BUSINESS_POLICY), request(call.clone())).unwrap();
    if let Some(id) = outcome.approval_id {
        tenant.approve(&id, "ana", "").unwrap();
        call["approval_id"] = id.into();
        outcome = tenant.check(policy(BUSINESS_POLICY), request(call)).unwrap();
    }
    println!("{}", json!(outcome));
    if outcome.decision == Decision::Allow && fastrand::u8(..5) == 0 {
        tenant.settle_failed(&outcome.id.unwrap(), 0.0).unwrap();
    }
}

/// All ask about the same few payments, and answer as one of three people, all of whom must agree.
fn approve(tenant: &Tenant, _: &str, round: u64) {
    let rules = policy(
        "{tollbar: 1, rules: [{scope: tool, ask: [{pattern: pay, approvers: {group: finance, count: 3}}]}]}",
    );
    let mut call = json!({ "tool": "pay", "args": {}, "agent_id": format!("a{}", round % 3) });
    let id = tenant.check(rules.clone(), request(call.clone())).unwrap().approval_id.unwrap();
    let by = String::from(["ana", "Ana", "ana ", "bob", "cy"][fastrand::usize(..5)]);
    let groups = vec!["finance".into()];
    let yes = Resolution { approved: true, by, groups, ..Resolution::default() };
    let approval = tenant.answer(rules.clone(), &id, yes).unwrap();
    println!("{}", json!(approval));
    if approval.resolution.is_some() {
        call["approval_id"] = id.into();
        tenant.check(rules, request(call)).unwrap();
    }
}
