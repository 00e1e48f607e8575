//! Calls of more than 1 MiB: what is judged, what an approval covers, and what a record keeps.

use serde_json::{Value, json};
use tollbar_core::{Cause, Decision, MemoryLedger, Outcome, Policy, Record, Request, sha256};

use crate::support::*;

const POLICY: &str = r"
tollbar: 1
rules:
  - scope: filesystem
    deny: [{paths: ['**/.env']}]
    require_approval: [{paths: ['/ask/**']}]
    allow: [{paths: ['/**']}]
  - {scope: shell, deny: [{pattern: 'rm *'}], allow: [{pattern: '*'}]}
  - {scope: data, allow: [{pattern: '*'}]}
  - scope: tool
    deny:
      - {pattern: mail, when: {body: {regex: secret}, to: {equals: out}}}
      - {pattern: post, when: {'parts.*': {regex: secret}}}
      - {pattern: save, when: {force: {exists: true}, body: {exists: true}}}
    require_approval: [{pattern: import}]
    allow: [{pattern: note, when: {body: {regex: '^a'}}}, {pattern: mail}, {pattern: post}, {pattern: save}]
tool_scope_map: [{pattern: fill, scope: data}]";

fn big() -> String {
    "a".repeat(2 << 20)
}

fn decide(ledger: &mut MemoryLedger, request: &Request<'_>) -> Outcome {
    ledger.check(&Policy::parse(POLICY).unwrap(), request, 0).outcome()
}

fn call(tool: &str, args: Value) -> Request<'static> {
    Request { tool: tool.to_owned().into(), args: Some(args), ..Request::default() }
}

fn patch(text: String) -> Request<'static> {
    Request { scope: "coding_agent".into(), ..call("apply_patch", json!({ "command": text })) }
}

fn record(request: &Request<'_>) -> Record {
    let mut ledger = usual();
    ledger.start_recording();
    decide(&mut ledger, request);
    ledger.record().unwrap().clone()
}

#[test]
fn content_that_no_rule_reads_does_not_count() {
    for request in [
        call("Write", json!({"file_path": "/a", "content": "a".repeat((64 << 20) - 100)})),
        call("Bash", json!({"command": "ls", "description": big()})),
        call("mail", json!({"to": "out", "body": "hello", "attachment": big()})),
        call("mail", json!({"to": "in", "body": big()})),
        call("save", json!({"body": big()})),
        patch(format!("*** Add File: /a\n+{}", big())),
        request(json!({"scope": "shell", "command": "ls", "meta": {"note": big()}})),
    ] {
        let outcome = decide(&mut usual(), &request);
        assert_eq!(outcome.decision, Decision::Allow, "{} {}", request.tool, outcome.reason);
    }
}

#[test]
fn the_rest_of_a_large_call_meets_the_rules() {
    for request in [
        call("Write", json!({"file_path": "/a/.env", "content": big()})),
        call("Bash", json!({"command": "rm a", "a": big()})),
        call("mail", json!({"to": "out", "body": "a secret", "attachment": big()})),
        call("save", json!({"body": big(), "force": true})),
        patch(format!("*** Add File: /a\n+{}\n*** Add File: /a/.env\n+b", big())),
    ] {
        let outcome = decide(&mut usual(), &request);
        assert_eq!((outcome.decision, outcome.cause), (Decision::Deny, Cause::Rule));
    }
}

#[test]
fn what_a_rule_reads_may_not_be_large() {
    let half = "a".repeat(600_000);
    for request in [
        call("mail", json!({"to": "out", "body": big() + "secret"})),
        call("mail", json!({"to": "out", "body": {"text": big()}})),
        call("note", json!({"body": big()})),
        call("post", json!({"parts": [half, half]})),
        call("Bash", json!({"command": format!("echo {}; rm a", big())})),
        call("Bash", json!({"command": half, "cmd": half})),
        call("Bash", json!({"command": half, "args": [half]})),
        call("Write", json!({"file_path": big()})),
        call("Grep", json!({"pattern": "a", "path": "/a", "glob": big() + ",.env"})),
        call("fill", json!({"value": big()})),
        patch(format!("*** Add File: /{}", big())),
    ] {
        let Outcome { cause, reason, .. } = decide(&mut usual(), &request);
        assert!(cause == Cause::InvalidRequest && reason.contains("1 MiB"), "{reason:.200}");
    }
}

#[test]
fn an_approval_covers_all_of_the_content() {
    let write = |end| call("Write", json!({"file_path": "/ask/a", "content": big() + end}));
    let rows = |last| call("import", json!({"rows": [vec!["abcdefgh"; 200_000], vec![last]]}));
    for (approved, other) in [(write("b"), write("c")), (rows("b"), rows("c"))] {
        let mut ledger = usual();
        let id = decide(&mut ledger, &approved).approval_id.unwrap();
        let kept = ledger.resolve(&id, answer(true), 0).unwrap().request;
        assert!(kept.to_string().len() < 8192);
        let mut with_it = |request| {
            decide(&mut ledger, &Request { approval_id: id.clone().into(), ..request }).decision
        };
        assert_eq!(with_it(other), Decision::RequireApproval);
        assert_eq!(with_it(approved), Decision::Allow);
    }
}

#[test]
fn a_record_keeps_the_path_an_excerpt_and_the_digest() {
    for (bytes, reason) in [(2 << 20, ""), (65 << 20, "larger than 64 MiB")] {
        let content = "DB_PASSWORD=hunter22\n".to_owned() + &"a ".repeat(bytes / 2);
        let record = record(&call("Write", json!({"file_path": "/a", "content": content})));
        let shown = record.request["args"]["content"].as_str().unwrap();
        let note = format!("… [{} bytes, sha256:{}]", content.len(), sha256(&[content.as_bytes()]));
        assert!(shown.starts_with("DB_PASSWORD=[REDACTED]\na a") && shown.ends_with(&note));
        assert!(shown.len() < 1200 && record.reason.contains(reason));
        assert_eq!(record.request["args"]["file_path"], "/a");
    }
}

#[test]
fn no_secret_is_cut_in_half() {
    let (token, lines) = ("Zq7".repeat(12), "Zq7Zq7Zq7\n".repeat(2000));
    for secret in [
        format!("ghp_{token}"),
        "https://me:Zq7Zq7Zq7@example.com/".into(),
        r#"{"password": "Zq7 Zq7"}"#.into(),
        format!("-----BEGIN PRIVATE KEY-----\n{lines}-----END PRIVATE KEY-----"),
    ] {
        for start in 980..1030 {
            let content = format!("{}{secret} {}", " ".repeat(start), big());
            let shown = record(&call("save", json!({ "body": content }))).request.to_string();
            assert!(!shown.contains("Zq"), "{start} {secret:.40}");
        }
    }
}

#[test]
fn a_record_is_bounded_whatever_the_shape() {
    let text = "a".repeat(3000);
    let wide: serde_json::Map<_, _> = (0..1000).map(|n| (n.to_string(), json!(text))).collect();
    for args in [
        json!(vec![&text; 1000]),
        json!(vec![vec![&text; 40]; 300]),
        json!(wide),
        json!({ big(): 1 }),
        (0..90).fold(json!(big()), |inner, _| json!({ "a": inner, "b": text })),
    ] {
        let shown = record(&call("save", args)).request.to_string();
        assert!(shown.len() < 1 << 20 && shown.contains(" bytes, sha256:"), "{}", shown.len());
    }
}

#[test]
fn too_many_values_are_refused_before_they_are_parsed() {
    let rows = |count| format!(r#"{{"tool":"save","args":[{}"[,"]}}"#, "{ },".repeat(count));
    let parsed = |count| Request::from_json(rows(count).as_bytes());
    assert_eq!(decide(&mut usual(), &parsed((1 << 20) - 2).unwrap()).cause, Cause::Rule);
    assert!(decide(&mut usual(), &parsed(1 << 20).unwrap()).reason.contains("1,048,576 values"));
    assert!(parsed(2 << 20).unwrap_err().contains("1,048,576 values"));
}

#[test]
fn the_outline_of_refused_json_has_its_short_fields() {
    let json = format!(
        r#"{{"a": [1, {{"b": "]"}}], "args": {{"content": "{}\"", "bad": "\ud800", "n": 1e999,
        "path": "a\\", "deep": {}{}}}, "id": -7, "ok": true, "cut": "ab"#,
        big(),
        "[".repeat(500),
        "]".repeat(500)
    );
    let expected = json!({"args": {"path": "a\\"}, "id": -7, "ok": true});
    assert_eq!(tollbar_core::json_outline(json.bytes()), expected);
}

#[test]
fn a_record_keeps_the_path_among_many_keys() {
    let mut args: serde_json::Map<_, _> = (0..1000).map(|n| (format!("a{n}"), json!(n))).collect();
    args.extend([("content".into(), json!(big())), ("file_path".into(), json!("/a"))]);
    let shown = &record(&call("Write", args.into())).request["args"];
    assert_eq!(shown["file_path"], "/a");
    assert!(shown.as_object().unwrap().len() <= 257);
}
