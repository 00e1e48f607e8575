//! What a snapshot holds, and how it joins a ledger that has counts of its own.

use serde_json::json;
use tollbar_core::{KeyKind, MemoryLedger, SettleError, SnapshotError};

use crate::support::*;

fn spent(ledger: &mut MemoryLedger, now: u64) -> String {
    spend(ledger, "s", 11.0, now).reason.split(' ').nth(4).unwrap().into()
}

#[test]
fn it_holds_only_what_is_live() {
    let mut ledger = of_bytes(1 << 20);
    spend(&mut ledger, "session", 1.0, 0);
    let mentions = |now| ledger.snapshot(now).unwrap().matches(r#""session""#).count();
    assert_eq!([mentions(9_999), mentions(10_000)], [2, 0]);
    assert_eq!(json!(KeyKind::SessionSpend.name()), json!(KeyKind::SessionSpend));
}

#[test]
fn the_higher_live_count_stands() {
    for (own, theirs, now, expected) in [
        ((3.0, 0), (2.0, 0), 0, "$3.00"),
        ((2.0, 0), (3.0, 0), 0, "$3.00"),
        ((3.0, 0), (2.0, 5000), 10_000, "$2.00"),
        ((2.0, 5000), (3.0, 0), 10_000, "$2.00"),
    ] {
        let [mut own, theirs] = [own, theirs].map(|(dollars, at)| {
            let mut ledger = of_bytes(1 << 20);
            spend(&mut ledger, "s", dollars, at);
            ledger
        });
        own.restore(&theirs.snapshot(0).unwrap(), now).unwrap();
        assert_eq!(spent(&mut own, now), expected);
    }
}

#[test]
fn the_later_expiry_stands() {
    for (own_time, their_time) in [(0, 5000), (5000, 0)] {
        let [mut own, mut theirs] = [of_bytes(1 << 20), of_bytes(1 << 20)];
        spend(&mut own, "s", 3.0, own_time);
        spend(&mut theirs, "s", 2.0, their_time);
        own.restore(&theirs.snapshot(5000).unwrap(), 5000).unwrap();
        assert_eq!(spent(&mut own, 14_999), "$3.00");
    }
}

#[test]
fn a_booking_outlasts_a_restore() {
    let mut ledger = usual();
    let id = spend(&mut ledger, "s", 5.0, 0).id.unwrap();
    ledger.restore(&usual().snapshot(0).unwrap(), 0).unwrap();
    ledger.settle(&id, 2.0, 0).unwrap();
    assert_eq!(spent(&mut ledger, 0), "$2.00");
}

#[test]
fn an_old_snapshot_reopens_no_answered_question() {
    let mut ledger = usual();
    let id = ask(&mut ledger, "a", 0).unwrap();
    let old = ledger.snapshot(0).unwrap();
    ledger.resolve(&id, answer(false), 0).unwrap();
    ledger.restore(&old, 0).unwrap();
    assert_eq!(use_approval(&mut ledger, "a", &id, 0), "deny:approved");
    let mut small = of_bytes(100);
    small.restore(&old, 0).unwrap();
    assert_eq!(small.pending(0), []);
}

#[test]
fn a_bad_snapshot_loses_only_an_empty_ledger() {
    let mut ledger = usual();
    let id = spend(&mut ledger, "s", 5.0, 0).id.unwrap();
    let good = ledger.snapshot(0).unwrap();
    for (version, error) in [(" 0 ", SnapshotError::Damaged), (" 2 ", SnapshotError::TooNew(2))] {
        assert_eq!(ledger.restore(&good.replacen(" 1 ", version, 1), 0), Err(error));
        assert!(error.to_string().starts_with("the snapshot"));
    }
    assert_eq!(spent(&mut ledger, 0), "$5.00");

    let mut small = of_bytes(100);
    assert_eq!(small.restore(&good, 0), Err(SnapshotError::TooLarge));
    assert_eq!(small.snapshot(0), Err(SnapshotError::LedgerLost));
    assert_eq!(small.settle(&id, 1.0, 0), Err(SettleError::UnknownId));
}
