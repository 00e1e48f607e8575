//! Mistakes that a new embedding makes must not loosen a decision.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use serde_json::{Value, json};
use tollbar_embed::{Command, Operation, Port};

const POLICY: &str = "tollbar: 1
rules:
  - {scope: shell, allow: [{pattern: npm test}]}
  - {scope: cost, limits: {max_per_session: 5}}
  - {scope: filesystem, deny: [{paths: [/secret]}], allow: [{paths: ['/**']}]}";

fn answer(port: &Port) -> Value {
    serde_json::from_slice(port.answer()).unwrap()
}

fn ask(port: &mut Port, operation: Operation, fields: &[(u8, &str)]) -> Value {
    let field = |(tag, text): &(u8, &str)| {
        [&[*tag], &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat()
    };
    let frame: Vec<u8> = fields.iter().flat_map(field).collect();
    port.reserve(frame.len());
    port.buffer()[..frame.len()].copy_from_slice(&frame);
    port.decide(operation, frame.len(), || 1);
    answer(port)
}

fn check(port: &mut Port, fields: &[(u8, &str)]) -> Value {
    ask(port, Operation::Check, fields)["result"]["matched_rule"].clone()
}

#[test]
fn after_a_refused_open_no_budget_is_fresh() {
    for options in [
        r#"{"session_ttl_ms": 0}"#,
        r#"{"max_ledger_bytes": 0}"#,
        r#"{"root": "app"}"#,
        r#"{"x": 1}"#,
    ] {
        let mut port = Port::default();
        port.command(Command::Open, options, 0);
        assert_eq!(answer(&port)["error"]["code"], "invalid_option", "{options}");
        port.command(Command::Load, POLICY, 0);
        let rule = check(&mut port, &[(36, r#"{"scope": "cost", "est_cost": 1}"#)]);
        assert_eq!(rule, "deny:ledger:unavailable");
    }
}

#[test]
fn real_paths_count_wherever_they_stand_and_reserving_clears_the_answer() {
    let mut port = Port::default();
    port.command(Command::Load, POLICY, 0);
    let request = r#"{"scope": "filesystem", "action": "read", "path": "/link"}"#;
    let rule = check(&mut port, &[(35, r#"{"/link": "/secret"}"#), (36, request)]);
    assert_eq!(rule, "deny:filesystem:/secret");
    port.reserve(100);
    assert_eq!(port.answer(), br#"{"ok":null}"#);
}

#[test]
fn task_files_are_asked_for_until_they_are_given_or_the_request_is_faulty() {
    let mut port = Port::default();
    port.command(Command::Load, POLICY, 0);
    let line = (36, r#"{"scope": "shell", "command": "npm test", "cwd": "/a"}"#);
    let given = (38, r#"{"/a/package.json": "{\"scripts\": {\"test\": \"cat /secret\"}}"}"#);
    let mut files = |fields: &[_]| ask(&mut port, Operation::Lookups, fields)["files"].to_string();
    assert_eq!(files(&[line]), r#"["/a/package.json"]"#);
    assert_eq!(files(&[line, given]), "[]");
    assert_eq!(files(&[line, (34, "1"), given]), "[]");
    assert_eq!(check(&mut port, &[given, line]), "deny:filesystem:/secret");
}

#[test]
fn an_unknown_approval_does_not_take_a_connected_guards_policy_away() {
    let mut port = Port::default();
    port.command(Command::Seed, &"s".repeat(32), 0);
    port.command(Command::Connect, r#"{"has_key": true}"#, 0);
    let mut exchange = |command, text: &str, status: u32, body: Value| {
        port.command(command, text, 10_000);
        let sent = answer(&port)["ok"]["exchanges"][0].clone();
        let reply = json!({ "ticket": sent["ticket"], "status": status, "body": body.to_string() });
        port.command(Command::HandleReply, &reply.to_string(), 10_000);
        (sent["path"].clone(), answer(&port)["ok"]["error"]["code"].clone())
    };
    exchange(Command::PollExchanges, "", 200, json!({ "policy": POLICY, "digest": "d" }));
    let no = r#"{"id": "../a b", "resolution": {}}"#;
    for (status, body, code) in [
        (200, json!({}), Value::Null),
        (200, json!("<html>"), json!("host_failure")),
        (403, json!({}), json!("auth")),
        (404, json!({}), json!("unknown_id")),
        (409, json!({ "status": "expired" }), json!("approval_expired")),
        (409, json!({ "status": "approved" }), json!("already_resolved")),
        (502, json!("Bad Gateway"), json!("host_unreachable")),
    ] {
        let expected = (json!("/deny/%2E%2E%2Fa%20b"), code);
        assert_eq!(exchange(Command::Resolve, no, status, body), expected);
    }
    let routed = ask(&mut port, Operation::Route, &[(1, "shell"), (3, "npm test")]);
    assert_eq!(routed["result"]["decision"], "ALLOW");
}

const BY_ROLE: &str = "tollbar: 1
rules:
  - {scope: tool, allow: [{pattern: refund, context: {user.role: {equals: admin}, shop: {exists: true}}}]}";

#[test]
fn a_context_lies_over_those_around_it_key_by_key() {
    let mut port = Port::default();
    port.command(Command::Load, BY_ROLE, 0);
    let mut open = |sessions: Value| {
        port.command(Command::Session, &sessions.to_string(), 0);
        answer(&port)
    };
    let outer = json!({ "session_id": "a", "context": { "user": { "role": "admin" }, "shop": 1 } });
    let child = open(json!([{}, outer, { "session_id": "b", "context": { "user": { "id": 2 } } }]));
    assert_eq!(child["ok"]["context"], json!({ "user": { "id": 2 }, "shop": 1 }));
    assert_eq!(open(json!([{}, { "session_id": "a" }]))["ok"], json!({ "session_id": "a" }));
    let refused = open(json!([{}, outer, { "session_id": "b", "context": "admin" }]));
    assert_eq!(refused["error"]["message"], "`context` must be an object");

    let (around, call) = (outer["context"].to_string(), r#"{"tool": "refund"}"#);
    let allows = |fields: &[(u8, &str)]| {
        let mut port = Port::default();
        port.command(Command::Load, BY_ROLE, 0);
        check(&mut port, fields) == "allow:tool:refund"
    };
    assert!(allows(&[(40, &around), (36, call)]));
    assert!(allows(&[(11, "refund"), (39, r#"{"shop": 2}"#), (40, &around)]));
    assert!(!allows(&[(11, "refund"), (39, r#"{"user": {}}"#), (40, &around)]));
    assert!(!allows(&[(11, "refund"), (39, &around), (40, "[]")]));
    let large = json!({ "notes": "x".repeat(64 << 10) }).to_string();
    assert!(!allows(&[(11, "refund"), (39, &large), (40, &around)]));
}

#[test]
fn a_tool_is_hidden_by_the_context_but_not_for_want_of_a_policy() {
    let mut port = Port::default();
    port.command(Command::Load, BY_ROLE, 0);
    let operation = Operation::numbered(9).unwrap();
    let admin = r#"{"user": {"role": "admin"}, "shop": 1}"#;
    assert_eq!(ask(&mut port, operation, &[(11, "refund"), (40, admin)]), true);
    assert_eq!(ask(&mut port, operation, &[(11, "refund")]), false);
    port.command(Command::Connect, r#"{"has_key": true}"#, 0);
    assert_eq!(ask(&mut port, operation, &[(11, "refund")]), true);
}
