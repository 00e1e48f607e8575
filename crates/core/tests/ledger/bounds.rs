//! What is kept, dropped and refused when there is no more room. Sizes are alike in every runtime.

use serde_json::json;
use tollbar_core::{LedgerOptions, SettleError};

use crate::support::*;

/// The entry of a session with a name of two bytes.
const SESSION_BYTES: usize = 192 + 2 + "cost".len();
/// The approval of a command of one byte: its request has 19 bytes in 3 items.
const APPROVAL_BYTES: usize = 1024 + 19 + 3 * 64;

const FULL: &str = "deny:ledger:full";

#[test]
fn entries_fill_it_to_the_byte_and_known_ones_go_on() {
    for (bytes, fitting) in [(3 * SESSION_BYTES, 3), (3 * SESSION_BYTES - 1, 2)] {
        let mut ledger = of_bytes(bytes);
        let mut fits = |session| spend(&mut ledger, session, 1.0, 0).matched_rule != FULL;
        assert_eq!(
            ["s1", "s2", "s3", "s4"].map(&mut fits).iter().filter(|it| **it).count(),
            fitting
        );
        assert!(fits("s1"));
    }
    assert_eq!(LedgerOptions::default().max_ledger_bytes, 64 * 1024 * 1024);
}

#[test]
fn a_full_ledger_looks_for_expired_entries_once_a_second() {
    let mut ledger = of_bytes(SESSION_BYTES);
    let mut fits = |(session, now)| spend(&mut ledger, session, 1.0, now).matched_rule != FULL;
    let tries = [("s1", 0), ("s2", 9_001), ("s2", 10_000), ("s2", 10_001), ("s3", 20_001)];
    assert_eq!(tries.map(&mut fits), [true, false, false, true, true]);
}

#[test]
fn approvals_fill_it_to_the_byte() {
    for (bytes, fitting) in
        [(APPROVAL_BYTES, 1), (APPROVAL_BYTES - 1, 0), (3 * APPROVAL_BYTES - 1, 2)]
    {
        let mut ledger = of_bytes(bytes);
        assert_eq!(
            ["a", "b", "c"].iter().filter_map(|it| ask(&mut ledger, it, 0)).count(),
            fitting
        );
    }
    let with_list = json!({ "scope": "ask", "command": "a", "args": [1, 2] });
    let bytes = APPROVAL_BYTES + "args".len() + 3 * 65;
    let fits = |bytes| check(&mut of_bytes(bytes), with_list.clone(), 0).approval_id.is_some();
    assert_eq!([fits(bytes), fits(bytes - 1)], [true, false]);
}

#[test]
fn ended_approvals_make_way_and_rejections_last() {
    let mut ledger = of_bytes(3 * APPROVAL_BYTES);
    let ids = ["a", "b", "c"].map(|command| ask(&mut ledger, command, 0).unwrap());
    ledger.resolve(&ids[1], answer(false), 0).unwrap();
    ledger.resolve(&ids[2], answer(true), 0).unwrap();
    assert_eq!(use_approval(&mut ledger, "c", &ids[2], 0), "allow:approved");
    let mut after = |command: &str| {
        let is_asked = ask(&mut ledger, command, 0).is_some();
        (is_asked, ids.each_ref().map(|id| ledger.approval(id, 0).is_some()))
    };
    assert_eq!(after(&"x".repeat(3 * APPROVAL_BYTES)), (false, [true, true, true]));
    assert_eq!(after("d"), (true, [true, true, false]));
    assert_eq!(after("e"), (true, [true, false, false]));
    assert_eq!(after("f"), (false, [true, false, false]));
}

#[test]
fn the_last_ten_thousand_bookings_can_be_settled() {
    let mut ledger = usual();
    let mut book = |session, dollars| spend(&mut ledger, session, dollars, 0).id.unwrap();
    let ids = [book("a", 1.0), book("a", 1.0), book("b", 10.0)];
    let last = (0..9_999).map(|_| book("c", 0.000_001)).last().unwrap();
    assert_eq!(ledger.settle(&ids[1], 0.0, 0), Err(SettleError::UnknownId));
    assert!(SettleError::UnknownId.to_string().contains("too old"));
    ledger.settle(&ids[2], 9.0, 0).unwrap();
    ledger.settle(&last, 10.0, 0).unwrap();
    let is_allowed = ["b", "c"].map(|session| spend(&mut ledger, session, 1.0, 0).id.is_some());
    assert_eq!(is_allowed, [true, false]);
}
