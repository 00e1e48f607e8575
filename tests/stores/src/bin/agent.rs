//! An agent in a process of its own, for the tests that race or kill them.
//!
//! `agent STORE` checks each JSON request on its input. `agent STORE NAME` works in several threads
//! until it is killed. Both print each answer of the host as soon as it is given.

use serde_json::{Value, json};
use tollbar_host::{Host, Options, Outcome, Tenant};
use tollbar_store_tests::{POLICY, policy, request};

const THREADS: usize = 8;

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let tenant = Host::open(&arguments[1], Options::default()).unwrap().tenant("local").unwrap();
    println!("ready");
    let Some(name) = arguments.get(2) else {
        let policy = policy(POLICY);
        for line in std::io::stdin().lines() {
            match tenant
                .check(policy.clone(), request(serde_json::from_str(&line.unwrap()).unwrap()))
            {
                Ok(outcome) => println!("{}", json!(outcome)),
                Err(error) => println!("{}", json!({ "error": error.to_string() })),
            }
        }
        return;
    };
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let tenant = &tenant;
            scope.spawn(move || {
                for round in 0..u64::MAX {
                    work(tenant, &format!("{name}-{thread}-{round}"));
                }
            });
        }
    });
}

/// Spends a dollar; then asks, is approved, and spends another. It gives up at an error.
fn work(tenant: &Tenant, session: &str) -> Option<()> {
    let check = |mut fields: Value| -> Option<Outcome> {
        (fields["session_id"], fields["est_cost"]) = (json!(session), json!(1));
        let outcome = tenant.check(policy(POLICY), request(fields)).ok()?;
        println!("{}", json!(outcome));
        Some(outcome)
    };
    check(json!({ "scope": "cost" }))?;
    let id = check(json!({ "scope": "shell", "command": "git push", "agent_id": session }))?
        .approval_id?;
    tenant.approve(&id, "ana", "").ok()?;
    println!("{}", json!({ "approved": id }));
    check(
        json!({ "scope": "shell", "command": "git push", "agent_id": session, "approval_id": id }),
    )
    .map(drop)
}
