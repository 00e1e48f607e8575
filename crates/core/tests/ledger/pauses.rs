//! Whom a pause stops, and that it costs them nothing.

use serde_json::json;
use tollbar_core::{Cause, Decision, MemoryLedger, Pause, PauseError, Policy, Replay};

use crate::support::*;

fn is_paused(ledger: &mut MemoryLedger, agent: &str, session: &str, parent: &str) -> bool {
    let fields = json!({
        "scope": "open", "command": "a", "agent_id": agent, "session_id": session, "parent_session_id": parent,
    });
    let outcome = check(ledger, fields, 1);
    assert_eq!(outcome.decision == Decision::Deny, outcome.cause == Cause::Paused);
    outcome.cause == Cause::Paused
}

#[test]
fn each_pause_stops_only_whom_it_names_and_is_lifted_by_itself() {
    let mut ledger = usual();
    let stopped = |ledger: &mut MemoryLedger| {
        [("a", "s"), ("b", "s"), ("a", "t"), ("", "")].map(|(a, s)| is_paused(ledger, a, s, ""))
    };
    ledger.pause(&Pause::agent("a"), 0).unwrap();
    assert_eq!(stopped(&mut ledger), [true, false, true, false]);
    ledger.pause(&Pause::all(), 0).unwrap();
    ledger.pause(&Pause::session("s"), 0).unwrap();
    ledger.resume(&Pause::agent("a"), 0).unwrap();
    assert_eq!(stopped(&mut ledger), [true; 4]);
    ledger.resume(&Pause::all(), 0).unwrap();
    assert_eq!(stopped(&mut ledger), [true, true, false, false]);
    assert_eq!(ledger.resume(&Pause::session("s"), 0), Ok(vec![]));
    assert_eq!(stopped(&mut ledger), [false; 4]);
}

#[test]
fn a_session_is_paused_with_all_below_it_even_after_a_restart() {
    let mut ledger = usual();
    for (session, parent) in [("top", "low"), ("mid", "top"), ("low", "mid"), ("x", "y")] {
        assert!(!is_paused(&mut ledger, "a", session, parent));
    }
    ledger.pause(&Pause::session("mid"), 1).unwrap();
    let mut restored = usual();
    restored.restore(&ledger.snapshot(1).unwrap(), 1).unwrap();
    for ledger in [&mut ledger, &mut restored] {
        assert!(is_paused(ledger, "b", "low", ""));
        assert!(is_paused(ledger, "b", "new", "low"));
        assert!(is_paused(ledger, "b", "newer", "new"));
        assert!(!is_paused(ledger, "b", "x", "y"));
    }
}

#[test]
fn a_paused_call_spends_no_approval_and_no_limit() {
    let mut ledger = usual();
    let id = ask(&mut ledger, "a", 0).unwrap();
    ledger.pause(&Pause::all(), 1).unwrap();
    ledger.resolve(&id, answer(true), 2).unwrap();
    let once = json!({ "scope": "once", "command": "a", "call_id": "c" });
    assert_eq!(use_approval(&mut ledger, "a", &id, 3), "deny:paused");
    assert_eq!(check(&mut ledger, once.clone(), 3).cause, Cause::Paused);
    assert_eq!(ask(&mut ledger, "b", 3), None);
    ledger.resume(&Pause::all(), 4).unwrap();
    assert_eq!(use_approval(&mut ledger, "a", &id, 5), "allow:approved");
    assert_eq!(check(&mut ledger, once.clone(), 5).decision, Decision::Allow);
    ledger.pause(&Pause::all(), 6).unwrap();
    assert_eq!(check(&mut ledger, once, 7).cause, Cause::Paused);
}

#[test]
fn a_pause_is_recorded_holds_in_observe_mode_and_is_no_difference_in_a_replay() {
    let policy = Policy::parse(&format!("{RULES}\nmode: observe")).unwrap();
    let (mut ledger, order) = (usual(), Pause::agent("a").by("ana", "token=hunter2 leaked"));
    ledger.start_recording();
    ledger.pause(&order, 1).unwrap();
    ledger.commit(false);
    assert_eq!(ledger.pauses(), []);
    ledger.pause(&order, 1).unwrap();
    assert_eq!(ledger.record().unwrap().event(), "paused agent a by ana: token=[REDACTED] leaked");
    ledger.commit(true);
    ledger.pause(&order, 1).unwrap();
    assert!(ledger.record().is_none());

    let call = request(json!({ "scope": "open", "command": "a", "agent_id": "a" }));
    let outcome = ledger.check(&policy, &call, 2).outcome();
    assert_eq!((outcome.decision, outcome.observed), (Decision::Deny, None));
    assert_eq!(outcome.reason, "This agent is paused by ana: token=[REDACTED] leaked");
    assert_eq!(Replay::new(&policy).take(ledger.record().unwrap()), None);
}

#[test]
fn a_bad_order_changes_nothing_and_all_can_always_be_paused() {
    let (mut ledger, mut both) = (usual(), Pause::agent("a"));
    both.all = true;
    for order in [Pause::agent(""), Pause::default(), both] {
        assert_eq!(ledger.pause(&order, 0), Err(PauseError::NoTarget));
        assert_eq!(ledger.resume(&order, 0), Err(PauseError::NoTarget));
    }
    assert_eq!(ledger.pause(&Pause::agent(&"a".repeat(1025)), 0), Err(PauseError::TooLong));
    (0..1000).for_each(|nth| _ = ledger.pause(&Pause::agent(&nth.to_string()), 0).unwrap());
    assert_eq!(ledger.pause(&Pause::agent("a"), 0), Err(PauseError::TooMany));
    assert_eq!(ledger.pause(&Pause::all(), 0).unwrap().len(), 1001);
}
