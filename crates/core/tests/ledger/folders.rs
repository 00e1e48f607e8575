//! Which approvals pass from one worker's folders to another's.

use serde_json::{Value, json};
use tollbar_core::{Cause, MemoryLedger, Outcome, Policy, Request};

use crate::support::*;

const ASKS: &str = "
tollbar: 1
otherwise: require_approval
tool_scope_map: [{pattern: run_it, scope: shell}, {pattern: move_it, scope: filesystem}]
rules: [{scope: tool, require_approval: [{pattern: '*'}]}]";

fn in_folder(call: &Value, folder: &str) -> Request<'static> {
    let meta = [("tollbar_root".into(), folder.into()), ("tollbar_home".into(), folder.into())];
    Request { cwd: folder.to_owned().into(), meta: meta.into(), ..request(call.clone()) }
}

fn decide(ledger: &mut MemoryLedger, request: &Request<'_>) -> Outcome {
    ledger.check(&Policy::parse(ASKS).unwrap(), request, 0).outcome()
}

fn passes_to_another_folder(call: &Value) -> bool {
    let mut ledger = usual();
    let id = decide(&mut ledger, &in_folder(call, "/a")).approval_id.unwrap();
    ledger.resolve(&id, answer(true), 0).unwrap();
    let moved = Request { approval_id: id.into(), ..in_folder(call, "/b") };
    decide(&mut ledger, &moved).cause == Cause::Approved
}

#[test]
fn a_plain_call_is_the_same_in_every_folder() {
    for call in [
        json!({"tool": "pay", "args": {"to": "bo", "source": "card", "amount": 5}}),
        json!({"tool": "deploy"}),
        json!({"scope": "tool", "command": "deploy"}),
        json!({"tool": "fetch", "args": {"url": "https://example.com/a"}}),
        json!({"tool": "call_api", "args": {"path": "/v1/orders", "file": null}}),
        json!({"scope": "coding_agent", "tool": "mcp__bank__pay", "args": {"amount": 5}}),
    ] {
        assert!(passes_to_another_folder(&call), "{call}");
    }
}

#[test]
fn a_call_that_names_a_file_or_command_stays_in_its_folder() {
    for call in [
        json!({"tool": "bash", "args": {"command": "make clean"}}),
        json!({"tool": "run_it", "args": {"cmd": "make clean"}}),
        json!({"tool": "move_it", "args": {"from": "a", "to": "b"}}),
        json!({"tool": "grep", "args": {"pattern": "a"}}),
        json!({"tool": "upload", "args": {"items": [{"localPath": "report.pdf"}]}}),
        json!({"tool": "upload", "args": {"files": ["~/report.pdf"]}}),
        json!({"tool": "schedule", "args": {"command": "make clean"}}),
        json!({"scope": "coding_agent", "tool": "Task", "args": {"prompt": "tidy up"}}),
        json!({"scope": "shell", "command": "make clean"}),
    ] {
        assert!(!passes_to_another_folder(&call), "{call}");
    }
}

/// The digest of the first release, which named the folders.
fn former_digest(call: &Request<'_>) -> String {
    let whole = serde_json::to_vec(&("local", call, tollbar_core::Money(0), json!({})));
    tollbar_core::sha256(&[&whole.unwrap()])
}

#[test]
fn an_approval_that_was_stored_with_its_folders_still_counts_there() {
    let call = json!({"tool": "pay", "args": {"amount": 5}});
    let (here, mut old) = (in_folder(&call, "/a"), usual());
    // A ledger that is told that the call is not plain names it as the first release did.
    let policy = Policy::parse(ASKS).unwrap();
    let mut assessment = policy.evaluate(&here, &old, 0).assessment();
    assessment.is_plain_call = false;
    let with_id = Request { call_id: "c".into(), ..here.clone() };
    let id = old.assessed(&policy, &assessment, &with_id, 0).approval_id.unwrap();
    assert_eq!(old.approval(&id, 0).unwrap().digest, former_digest(&here));

    let mut new = usual();
    new.restore(&old.snapshot(0).unwrap(), 0).unwrap();
    assert_eq!(decide(&mut new, &here).approval_id.as_ref(), Some(&id));
    new.resolve(&id, answer(true), 0).unwrap();
    let used = Request { approval_id: id.clone().into(), ..here };
    assert_eq!(decide(&mut new, &used).cause, Cause::Approved);

    old.resolve(&id, answer(false), 0).unwrap();
    assert_eq!(decide(&mut old, &with_id).cause, Cause::Rejected);
}
