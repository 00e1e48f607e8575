//! What each release stored still opens, whole.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tollbar_core::Resolution;
use tollbar_host::store::Row;
use tollbar_host::{
    Author, Cause, Checkpoint, Decision, Folders, Host, InvocationState, Options, Pause, Query,
    Role, ShadowRunner,
};
use tollbar_store_tests::{Engine, Scratch, policy, request};

use crate::support::{on_a_clock, shell, with};

const LATEST: usize = 2;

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
    let folders = fs::read_dir(&formats).unwrap().filter(|it| it.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LATEST);
    for format in 1..=LATEST {
        let folder = formats.join(format.to_string());
        let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
        let sqlite = Scratch::new(Engine::Sqlite);
        fs::copy(folder.join("sqlite.db"), &sqlite.location).unwrap();
        let postgres = Scratch::new(Engine::Postgres);
        postgres.connect().script(&read("postgresql.sql")).unwrap();
        for (scratch, known) in [(sqlite, "sqlite.json"), (postgres, "postgresql.json")] {
            let known: Value = read(known).parse().unwrap();
            let host = go_on_with(&scratch, &known, &read("policy.yaml"));
            if format >= 2 {
                go_on_with_the_shop(&host, &known["shop"]);
                go_on_with_the_company(&host, &known);
                go_on_with_the_shadow(&host, &read("policy.yaml"));
            }
            take_up_the_new(&host, &read("policy.yaml"));
            roll_back_to_the_first(&host, &read("policy.yaml"));
        }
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

fn go_on_with(scratch: &Scratch, known: &Value, policy_text: &str) -> Host {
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
    let found = |of_changes| {
        let mut query = Query::default();
        query.changes = of_changes;
        tenant.records(&query).unwrap().lines.len()
    };
    let changes =
        lines.iter().filter(|it| it.as_str().unwrap().contains(r#""kind":"change""#)).count();
    assert_eq!([found(false), found(true)], [lines.len() - changes, changes]);
    let mut denied = Query::default();
    (denied.decision, denied.scope) = (Some(Decision::Deny), "shell".into());
    let denied = tenant.records(&denied).unwrap().lines;
    let [rejected, refused] = &denied[..] else { panic!("{denied:?}") };
    assert!(rejected.contains("git push denied") && refused.contains("sudo id"));
    let sessions = tenant.sessions(&Query::default()).unwrap();
    let sessions: Vec<_> = sessions.iter().map(|it| (&*it.id, it.counts.checks())).collect();
    assert_eq!(sessions, [(text("run"), 1), ("s", 1)]);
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
    host
}

/// What the latest format adds works on a store of any age.
fn take_up_the_new(host: &Host, policy_text: &str) {
    let tenant = host.tenant("local").unwrap();
    assert!(
        host.keys().unwrap().iter().all(|it| it.role == Role::Reviewer || it.groups.is_empty())
    );
    let (made, _) = host.create_key_with(Role::Reviewer, "di", None, &[], &["audit"]).unwrap();
    assert_eq!(host.key(&made.id).unwrap().unwrap().groups, ["audit"]);
    assert_eq!(tenant.pause(Pause::all()).unwrap().len(), 1);
    let outcome = tenant.check(policy(policy_text), request(shell("ls"))).unwrap();
    assert_eq!(outcome.cause, Cause::Paused);
    tenant.add_reviewer("di", &["diana"], &[]).unwrap();
    assert!(tenant.reviewers().unwrap().iter().any(|it| it.aliases == ["diana"]));
    tenant.verify(None, |_| ()).unwrap();
}

/// A policy that was stored before the history began is its first version.
fn roll_back_to_the_first(host: &Host, policy_text: &str) {
    let tenant = host.tenant("acme").unwrap().by(Author::new("di", "test"));
    let stored = tenant.policy_versions(None, 100).unwrap();
    assert_eq!(stored[0].digest, host.policies().unwrap()["acme"]);
    tenant.set_policy("tollbar: 1").unwrap();
    let made = tenant.roll_back(1).unwrap();
    assert_eq!((made.version, &*made.by), (stored[0].version + 2, "di"));
    assert_eq!(tenant.policy().unwrap(), policy_text);
    tenant.verify(None, |_| ()).unwrap();
}

fn go_on_with_the_company(host: &Host, known: &Value) {
    let tenant = host.tenant("local").unwrap();
    let late = tenant.record("late").unwrap().unwrap();
    assert!(late.received_at > Some(late.at));
    let key = host.key_with_secret(known["key"].as_str().unwrap()).unwrap().unwrap();
    assert_eq!(key.expires_at, tollbar_host::time::parse("2999-01-01").ok());
    let ana = tenant.reviewers().unwrap().remove(0);
    assert_eq!([ana.aliases, ana.slack_users], [["ana@example.com"], ["U012AB3CD"]]);
}

fn go_on_with_the_shadow(host: &Host, policy_text: &str) {
    let tenant = host.tenant("acme").unwrap();
    let versions = tenant.policy_versions(None, 100).unwrap();
    assert_eq!((versions.len(), &*versions[0].by), (3, "ana"));
    assert_eq!(tenant.policy_text(2).unwrap(), tenant.shadow_text().unwrap());
    tenant.check(policy(policy_text), request(shell("cat a"))).unwrap();
    ShadowRunner::new(host.clone(), Folders::default()).step().unwrap();
    let shadow = tenant.shadow().unwrap().unwrap();
    assert_eq!((&*shadow.by, shadow.counts.compared, shadow.counts.stricter), ("bo", 2, 2));
    assert_eq!(tenant.differences(None, None, 100).unwrap().len(), 2);
}

fn go_on_with_the_shop(host: &Host, known: &Value) {
    let text = |name: &str| known[name].as_str().unwrap();
    let tenant = host.tenant("shop").unwrap();
    let rules = policy(&tenant.policy().unwrap());
    let context = json!({ "user": { "id": "cy" }, "refund_limit": 100 });
    let call = |tool, args: Value| json!({ "tool": tool, "args": args, "context": context, "session_id": "s" });
    let refund = |order: u32, amount: u32| {
        let card = "4111 1111 1111 1111";
        call("refund", json!({ "order": order, "customer": "c", "amount": amount, "card": card }))
    };
    let check = |fields| tenant.check(rules.clone(), request(fields)).unwrap();
    let is_allowed = |fields| check(fields).decision == Decision::Allow;

    let bo = host.key_with_secret(text("reviewer")).unwrap().unwrap();
    let yes = bo.signed(Resolution { approved: true, revision: Some(1), ..Resolution::default() });
    let approval = tenant.resolve_with(None, text("approval"), yes, "").unwrap();
    assert_eq!(approval.answer_in_words(), "Approved by ana, bo");
    let approved = |amount| with(refund(1, amount), "approval_id", text("approval"));
    assert_eq!([400, 300].map(approved).map(is_allowed), [false, true]);
    assert_eq!([refund(2, 1), refund(1, 100), refund(1, 11)].map(is_allowed), [false, true, false]);
    tenant.settle_failed(text("booking"), 0.0).unwrap();
    assert!(is_allowed(refund(1, 100)));

    let mail = || call("send_mail", json!({}));
    assert_eq!(check(mail()).decision, Decision::RequireApproval);
    assert_eq!(check(with(mail(), "agent_id", "rogue")).reason, "This agent is paused by ana: é");
    let below = with(with(mail(), "session_id", "low"), "parent_session_id", "mid");
    assert_eq!(check(below).cause, Cause::Paused);
    tenant.verify(None, |_| ()).unwrap();
}
