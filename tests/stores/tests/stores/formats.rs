//! What each release stored still opens, whole.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tollbar_host::store::Row;
use tollbar_host::{Checkpoint, Host, InvocationState, Options, Query, Role};
use tollbar_store_tests::{Engine, Scratch, policy, request};

use crate::support::{on_a_clock, shell, with};

/// Those of the first release. A migration may add columns to their rows, and changes none.
const TABLES: [&str; 10] = [
    "approvals",
    "chains",
    "invocations",
    "keys",
    "ledger",
    "logins",
    "outbox",
    "policies",
    "records",
    "tools",
];

#[test]
fn each_released_store_opens() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("../formats");
    let folders = fs::read_dir(formats).unwrap().map(|it| it.unwrap().path());
    let folders: Vec<_> = folders.filter(|it| it.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let sqlite = Scratch::new(Engine::Sqlite);
        fs::copy(folder.join("sqlite.db"), &sqlite.location).unwrap();
        go_on_with(&sqlite, &read("sqlite.json"), &read("policy.yaml"));
        let postgres = Scratch::new(Engine::Postgres);
        postgres.connect().script(&read("postgresql.sql")).unwrap();
        go_on_with(&postgres, &read("postgresql.json"), &read("policy.yaml"));
    }
}

fn open(scratch: &Scratch, now: u64) -> Host {
    let (mut options, set_time): (Options, _) = on_a_clock();
    (options.create, options.sends_notices) = (false, false);
    set_time(now);
    scratch.host(options)
}

fn contents(scratch: &Scratch) -> [Vec<Row>; TABLES.len()] {
    let mut connection = scratch.connect();
    TABLES.map(|table| connection.query(&format!("SELECT * FROM tollbar_{table}"), &[]).unwrap())
}

fn go_on_with(scratch: &Scratch, known: &str, policy_text: &str) {
    let known: Value = known.parse().unwrap();
    let text = |name: &str| known[name].as_str().unwrap();
    let stored = contents(scratch);
    let host = open(scratch, known["now"].as_u64().unwrap());
    for ((table, before), after) in TABLES.iter().zip(stored).zip(contents(scratch)) {
        let is_kept = |old: &Row| after.iter().any(|new| new.0.starts_with(&old.0));
        assert!(before.len() == after.len() && before.iter().all(is_kept), "{table}");
    }
    let tenant = host.tenant("local").unwrap();

    let mut lines = Vec::new();
    let keep = |line: &str| {
        lines.push(json!(line));
        true
    };
    tenant.export(keep).unwrap();
    assert_eq!(json!(lines), known["lines"]);
    assert_eq!(tenant.records(&Query::default()).unwrap().lines.len(), lines.len());
    assert_eq!(host.tenant("acme").unwrap().policy().unwrap(), policy_text);
    let key = host.key_with_secret(text("key")).unwrap().unwrap();
    assert_eq!((key.role, &*key.name, key.may_act_as.len()), (Role::Agent, "clerk", 0));
    let (made, _) =
        host.create_key_acting_as(Role::Agent, "lead", Some("local"), &["aide"]).unwrap();
    host.revoke_key(&made.id).unwrap();
    assert_eq!(host.key(&made.id).unwrap().unwrap().may_act_as, ["aide"]);
    assert_eq!(host.backlog().unwrap().waiting, 1);
    assert!(tenant.tool("pay").unwrap().connector.is_some());
    assert!(tenant.run(text("run")).unwrap().is_some());
    assert_eq!(
        tenant.invocation(text("invocation")).unwrap().unwrap().state,
        InvocationState::Pending
    );

    let rule = |fields| tenant.check(policy(policy_text), request(fields)).unwrap().matched_rule;
    let with_approval =
        |state| rule(with(shell(&format!("git push {state}")), "approval_id", text(state)));
    assert_eq!(
        ["approved", "denied", "pending"].map(with_approval),
        ["allow:approved", "deny:approved", "require_approval:pending"]
    );
    let send = |id| rule(json!({ "scope": "mail", "command": "send", "call_id": id }));
    assert_eq!(["c1", "c3"].map(send), ["allow:mail:send", "deny:ratelimit:mail"]);
    let spend = || rule(json!({ "scope": "cost", "session_id": "s", "est_cost": 3 }));
    assert_eq!(spend(), "deny:cost:max_per_session");
    tenant.settle(text("booking"), 7.0).unwrap();
    assert_eq!(spend(), "allow:cost:within_limits");

    let checkpoint = Checkpoint::open(text("checkpoint"), text("public_key")).unwrap();
    assert!(
        tenant.verify(Some(checkpoint.heads()["local"].clone()), |_| ()).unwrap().records
            > lines.len() as u64
    );
}
