//! What each step records, and that it counts only once its record is stored.

use std::borrow::Cow;

use serde_json::{Value, json};
use tollbar_core::{
    Action, Asking, Evaluator, Fact, Facts, Ids, Key, LedgerUpdate, LedgerView, MemoryLedger,
    Policy,
};
use tollbar_core::{Approval, Booking, KnownCall, LedgerOptions, Pause};

use crate::support::*;

fn recording() -> MemoryLedger {
    let mut ledger = usual();
    ledger.start_recording();
    ledger
}

/// Stores the last step's record, and gives it without its id.
fn stored(ledger: &mut MemoryLedger) -> Value {
    let mut record = json!(ledger.record().unwrap());
    assert_eq!(record.as_object_mut().unwrap().remove("id").unwrap().as_str().unwrap().len(), 35);
    ledger.commit(true);
    record
}

#[test]
fn a_question_its_answer_and_its_use() {
    let (mut ledger, policy) = (recording(), Policy::parse(RULES).unwrap());
    let fields = json!({ "scope": "ask", "command": "a", "agent_id": "x" });
    let mut asked = request(fields.clone());
    asked.real_paths.insert("/a".into(), "/b".into());
    let outcome = ledger.check(&policy, &asked, 1).outcome();
    let id = outcome.approval_id.unwrap();
    assert_eq!(
        stored(&mut ledger),
        json!({
            "at": 1, "kind": "check", "tenant": "local", "agent_id": "x", "request": fields,
            "real_paths": { "/a": "/b" }, "decision": "REQUIRE_APPROVAL", "reason": outcome.reason,
            "matched_rule": "require_approval:ask:*", "approval_id": id,
            "policy_digest": policy.settings().policy_digest,
        })
    );
    ledger.resolve(&id, answer(true), 2).unwrap();
    let resolution = json!({ "approved": true, "by": "", "comment": "", "at": 2 });
    assert_eq!(
        stored(&mut ledger),
        json!({
            "at": 2, "kind": "resolution", "tenant": "local", "agent_id": "x", "request": fields,
            "approval_id": id, "resolution": resolution,
        })
    );
    ledger.resolve(&id, answer(true), 3).unwrap();
    assert!(ledger.record().is_none());
    asked.approval_id = id.into();
    ledger.check(&policy, &asked, 4);
    let used = stored(&mut ledger);
    assert_eq!([&used["allowed_by"], &used["resolution"]], [&json!("person"), &resolution]);
}

#[test]
fn what_let_an_action_run() {
    for (mode, scope, expected) in [
        ("enforce", "open", json!(["rule", null])),
        ("enforce", "shut", json!([null, null])),
        ("observe", "open", json!(["rule", "ALLOW"])),
        ("observe", "shut", json!(["observe", "DENY"])),
    ] {
        let (mut ledger, policy) =
            (recording(), Policy::parse(&format!("{RULES}\nmode: {mode}")).unwrap());
        ledger.check(&policy, &request(json!({ "scope": scope, "command": "a" })), 0);
        let record = stored(&mut ledger);
        assert_eq!(json!([record["allowed_by"], record["observed"]]), expected);
    }
}

#[test]
fn a_step_that_is_not_stored_does_not_count() {
    let mut ledger = recording();
    spend(&mut ledger, "s", 10.0, 0);
    ledger.commit(false);
    let id = spend(&mut ledger, "s", 10.0, 0).id.unwrap();
    assert_eq!(stored(&mut ledger)["decision"], "ALLOW");
    ledger.settle(&id, 9.5, 5).unwrap();
    assert_eq!(
        stored(&mut ledger),
        json!({ "at": 5, "kind": "settlement", "tenant": "local", "settles": id, "cost": 9.5 })
    );
    assert!(spend(&mut ledger, "s", 1.0, 5).reason.contains("spent $9.50"));
}

#[test]
fn a_repeat_is_recorded_only_if_its_decision_changes() {
    let mut ledger = recording();
    let call = request(json!({ "scope": "open", "command": "a", "call_id": "c" }));
    let is_recorded = [RULES, RULES, "tollbar: 1", "tollbar: 1"].map(|rules| {
        ledger.check(&Policy::parse(rules).unwrap(), &call, 0);
        let is_recorded = ledger.record().is_some();
        ledger.commit(true);
        is_recorded
    });
    assert_eq!(is_recorded, [true, false, true, false]);
}

struct Blank;

impl Facts for Blank {
    fn get(&self, _: &Key) -> Fact {
        Fact::Absent
    }
}

impl LedgerView for Blank {
    fn approval(&self, _: &str) -> Option<Approval> {
        None
    }
    fn open_approval(&self, _: &str, _: u64) -> Option<Approval> {
        None
    }
    fn pending_count(&self, _: &str, _: u64) -> usize {
        0
    }
    fn call(&self, _: &str) -> Option<KnownCall> {
        None
    }
    fn booking(&self, _: &str) -> Option<Booking> {
        None
    }
    fn pauses(&self) -> Vec<Pause> {
        Vec::new()
    }
    fn children(&self, _: &str, _: usize) -> Vec<String> {
        Vec::new()
    }
}

#[test]
fn a_host_may_delegate_a_question_or_bind_it_to_some_notes() {
    let changes = |fields, asking| {
        let (asked, options) = (request(fields), &LedgerOptions::default());
        let (assessment, settings) =
            Policy::parse(RULES).unwrap().assess(&asked, &Blank, 0).unwrap();
        let mut action = Action::new(Cow::Owned(asked), settings);
        action.asking = asking;
        let ids = &mut Ids::seeded(b"seed");
        LedgerUpdate { ledger: &Blank, ids, options, tenant: "t", records: true, now: 0 }
            .check(&action, &assessment)
            .1
    };
    let delegated = ["ask", "open"].map(|scope| {
        let fields = json!({ "scope": scope, "command": "a" });
        let changes = changes(fields, Asking { is_delegated: true, ..Asking::default() });
        (changes.approval.is_some(), changes.record.unwrap().delegated)
    });
    assert_eq!(delegated, [(false, true), (false, false)]);
    let [first, other_note, other_binding] =
        [("1", "1"), ("1", "2"), ("2", "1")].map(|(bound, free)| {
            let meta = json!({ "bound": bound, "free": free });
            let fields =
                json!({ "scope": "ask", "command": "a", "meta": meta, "approval_id": "ap_1" });
            changes(fields, Asking { bound_meta: Some(&["bound"]), ..Asking::default() })
                .approval
                .unwrap()
                .digest
        });
    assert!(first == other_note && first != other_binding);
}
