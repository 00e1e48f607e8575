//! Marks pass through a guard's sessions. A connected one leaves marks and quotas to its host.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use serde_json::{Value, json};
use tollbar_embed::{Command, Operation, Port};

const POLICY: &str = "tollbar: 1
rules:
  - {scope: web, allow: [{pattern: read, mark: untrusted}, {pattern: ping}]}
  - {scope: mail, deny: [{pattern: send, conditions: [{marked: untrusted}]}], allow: [{pattern: '*'}]}
  - {scope: money, allow: [{pattern: '*'}], quotas: [{pattern: pay, max: 1, window: 1d}]}";

fn answer(port: &Port) -> Value {
    let answer: Value = serde_json::from_slice(port.answer()).unwrap();
    answer.get("ok").unwrap_or(&answer).clone()
}

fn command(port: &mut Port, command: Command, text: Value) -> Value {
    port.command(command, &text.to_string(), 1);
    answer(port)
}

/// It has its host's policy, and fails open.
fn connected() -> Port {
    let mut port = Port::default();
    command(&mut port, Command::Open, json!({}));
    command(&mut port, Command::Connect, json!({ "has_key": true, "fails_open": true }));
    let body = json!({ "policy": POLICY, "digest": "d" }).to_string();
    command(&mut port, Command::HandleReply, json!({ "ticket": 1, "status": 200, "body": body }));
    port
}

fn route(port: &mut Port, scope: &str, command: &str, parent: &str) -> Value {
    let request = json!({ "scope": scope, "command": command, "parent_session_id": parent });
    decide(port, Operation::Route, request)
}

fn decide(port: &mut Port, operation: Operation, request: Value) -> Value {
    let text = request.to_string();
    let frame = [&[36], &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat();
    port.reserve(frame.len());
    port.buffer()[..frame.len()].copy_from_slice(&frame);
    port.decide(operation, frame.len(), || 1);
    answer(port)
}

#[test]
fn it_decides_alone_only_what_leaves_nothing_behind() {
    let mut port = connected();
    for (scope, name) in [("web", "ping"), ("money", "balance")] {
        assert_eq!(route(&mut port, scope, name, "")["result"]["decision"], "ALLOW");
    }
    for (scope, name, parent) in
        [("web", "read", ""), ("mail", "send", ""), ("money", "pay", ""), ("web", "ping", "p")]
    {
        assert_eq!(route(&mut port, scope, name, parent)["exchanges"][0]["path"], "/check");
    }
}

#[test]
fn with_its_host_down_it_neither_marks_nor_takes_a_session_for_clean() {
    let mut port = connected();
    for (scope, name, decision) in
        [("web", "read", "DENY"), ("mail", "send", "DENY"), ("mail", "draft", "ALLOW")]
    {
        let ticket = route(&mut port, scope, name, "")["exchanges"][0]["ticket"].clone();
        let down = json!({ "ticket": ticket, "status": 0, "body": "refused" });
        assert_eq!(command(&mut port, Command::HandleReply, down)["result"]["decision"], decision);
    }
}

#[test]
fn it_tells_its_host_of_a_failure() {
    let settlement = json!({ "id": "rc_1", "cost": 0.0, "failed": true });
    let news = command(&mut connected(), Command::Settle, settlement.clone());
    let body = news["exchanges"][0]["body"].as_str().unwrap();
    assert_eq!(serde_json::from_str::<Value>(body).unwrap(), settlement);
}

#[test]
fn a_mark_passes_through_sessions_that_make_no_call() {
    let (top, bottom) = (["a", ""], ["d", "c"]);
    for (reader, sender, expected) in
        [(top, bottom, "DENY"), (bottom, top, "DENY"), (bottom, ["other", ""], "ALLOW")]
    {
        let mut port = Port::default();
        command(&mut port, Command::Open, json!({}));
        port.command(Command::Load, POLICY, 1);
        let sessions = ["a", "b", "c", "d"].map(|id| json!({ "session_id": id }));
        for depth in 1..=sessions.len() {
            command(&mut port, Command::Session, json!(sessions[..depth]));
        }
        let mut check = |scope, name, [session, parent]: [&str; 2]| {
            let request = json!({
                "scope": scope, "command": name, "session_id": session, "parent_session_id": parent,
            });
            decide(&mut port, Operation::Check, request)["result"]["decision"].clone()
        };
        assert_eq!(check("web", "read", reader), "ALLOW");
        assert_eq!(check("mail", "send", sender), expected);
    }
}
