//! Answers, and how many questions may wait.

use serde_json::json;
use tollbar_core::{ApprovalState, LedgerOptions, MemoryLedger, Resolution, ResolveError};

use crate::support::*;

#[test]
fn an_answer_has_a_bounded_name_and_comment() {
    let mut ledger = usual();
    let id = ask(&mut ledger, "a", 0).unwrap();
    let mut give = |by: usize, comment: usize| {
        let answer =
            Resolution { by: "b".repeat(by), comment: "c".repeat(comment), ..answer(true) };
        ledger.resolve(&id, answer, 7).map(|approval| approval.resolution.unwrap().at)
    };
    assert_eq!([give(1025, 0), give(0, 16_385)], [Err(ResolveError::TooLong); 2]);
    assert_eq!(give(1024, 16_384), Ok(7));
    assert_eq!(ResolveError::TooLong.code(), "invalid_argument");
    assert!(ResolveError::TooLong.to_string().contains("16 KiB"));
}

#[test]
fn it_is_listed_and_found_until_it_lapses() {
    let mut ledger = usual();
    let [first, second] = ["a", "b"].map(|command| ask(&mut ledger, command, 0).unwrap());
    ledger.resolve(&first, answer(true), 0).unwrap();
    let listed = |now| ledger.pending(now).into_iter().map(|it| it.id).collect::<Vec<_>>();
    let state = |now| ledger.approval(&first, now).unwrap().state;
    assert_eq!([state(299_999), state(300_000)], [ApprovalState::Approved, ApprovalState::Expired]);
    assert_eq!((listed(3_599_999), listed(3_600_000)), (vec![second], vec![]));
    assert_eq!(json!(state(0).name()), json!(state(0)));
}

#[test]
fn each_agent_has_its_own_share_of_questions() {
    let mut ledger = ledger(LedgerOptions { max_pending: 2, ..LedgerOptions::default() });
    let rules =
        [("x", "a"), ("x", "b"), ("x", "c"), ("y", "c"), ("x", "a")].map(|(agent, command)| {
            let fields = json!({ "scope": "ask", "command": command, "agent_id": agent });
            check(&mut ledger, fields, 0).matched_rule == "deny:approval:too_many"
        });
    assert_eq!(rules, [false, false, true, false, false]);
}

#[test]
fn a_lost_ledger_may_have_lost_a_rejection() {
    let mut ledger = MemoryLedger::lost(LedgerOptions::default());
    let mut rule = |id| {
        check(
            &mut ledger,
            json!({ "scope": "open", "command": "a", "approval_id": id, "call_id": "c" }),
            0,
        )
        .matched_rule
    };
    assert_eq!([rule("ap_1"), rule("")], ["deny:ledger:unavailable", "allow:open:*"]);
}

#[test]
fn a_call_is_remembered_for_a_day() {
    let mut ledger = usual();
    let mut repeat = |now| {
        check(&mut ledger, json!({ "scope": "once", "command": "a", "call_id": "c" }), now)
            .matched_rule
    };
    let rules = [0, 86_399_999, 86_400_000].map(&mut repeat);
    assert_eq!(rules, ["allow:once:*", "allow:once:*", "deny:ratelimit:once"]);
    assert_eq!(repeat(86_400_001), "deny:ratelimit:once");
}

#[test]
fn a_repeated_call_uses_its_approval_only_by_naming_it() {
    let mut ledger = usual();
    let call = json!({ "scope": "ask", "command": "a", "call_id": "c" });
    let id = check(&mut ledger, call.clone(), 0).approval_id.unwrap();
    ledger.resolve(&id, answer(true), 0).unwrap();
    assert_eq!(check(&mut ledger, call, 0).matched_rule, "require_approval:ask:*");
    assert_eq!(use_approval(&mut ledger, "a", &id, 0), "allow:approved");
}

#[test]
fn it_is_bound_to_an_amount_and_not_to_a_float() {
    let mut ledger = usual();
    let ids = [0.3, 0.1 + 0.2, 0.31].map(|cost| {
        check(&mut ledger, json!({ "scope": "ask", "command": "a", "est_cost": cost }), 0)
            .approval_id
    });
    assert_eq!([ids[0] == ids[1], ids[0] == ids[2]], [true, false]);
}
