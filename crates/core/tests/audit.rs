//! The chain of records, and replaying it.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use serde_json::{Value, json};
use tollbar_core::{
    Decision, Fault, Head, LedgerOptions, MemoryLedger, Outcome, Policy, Record, Replay,
    Resolution, Verifier,
};

const POLICY: &str = "
tollbar: 1
rules:
  - scope: tool
    require_approval: [{pattern: pay}]
    allow: [{pattern: '*'}]
    rate_limit: {max_requests: 6, window: 1h}
  - {scope: cost, limits: {max_per_agent: 10}}";

/// Two searches, the first settled; a payment that is approved; one that is refused; one too dear.
fn records() -> Vec<Record> {
    let (policy, mut ledger) =
        (Policy::parse(POLICY).unwrap(), MemoryLedger::new(LedgerOptions::default()));
    ledger.seed(b"test");
    ledger.start_recording();
    let mut records = Vec::new();
    let mut keep = |ledger: &mut MemoryLedger| {
        records.push(ledger.record().unwrap().clone());
        ledger.commit(true);
    };
    let check = |ledger: &mut MemoryLedger, request: Value| -> Outcome {
        ledger.check(&policy, &serde_json::from_value(request).unwrap(), 1).outcome()
    };
    let first = check(&mut ledger, json!({"tool": "search", "est_cost": 9}));
    keep(&mut ledger);
    ledger.settle(&first.id.unwrap(), 1.0, 1).unwrap();
    keep(&mut ledger);
    check(&mut ledger, json!({"tool": "search", "est_cost": 2}));
    keep(&mut ledger);
    for approved in [true, false] {
        let id = check(&mut ledger, json!({"tool": "pay", "est_cost": 3})).approval_id.unwrap();
        keep(&mut ledger);
        ledger.resolve(&id, Resolution { approved, ..Resolution::default() }, 1).unwrap();
        keep(&mut ledger);
        check(&mut ledger, json!({"tool": "pay", "est_cost": 3, "approval_id": id}));
        keep(&mut ledger);
    }
    for tool in ["pay", "search"] {
        check(&mut ledger, json!({"tool": tool, "est_cost": 5}));
        keep(&mut ledger);
    }
    records
}

fn chained(records: &[Record]) -> (Vec<String>, Head) {
    let (mut lines, mut head) = (Vec::new(), Head::default());
    for record in records {
        let (line, next) = head.extended(record);
        lines.push(line);
        head = next;
    }
    (lines, head)
}

fn verify(lines: &[String], checkpoint: Option<&Head>) -> Result<u64, u64> {
    let mut verifier = Verifier::new(checkpoint.cloned());
    let taken = lines.iter().try_for_each(|line| verifier.take(line).map(drop));
    taken.and_then(|()| verifier.finish()).map_err(|fault: Fault| fault.seq)
}

#[test]
fn every_change_names_its_record() {
    let (lines, head) = chained(&records());
    assert_eq!(verify(&lines, Some(&head)), Ok(11));
    for at in 0..lines[3].len() {
        let mut changed = lines.clone();
        changed[3].replace_range(at..=at, if lines[3].as_bytes()[at] == b'7' { "8" } else { "7" });
        assert_eq!(verify(&changed, None), Err(4), "{}", changed[3]);
    }
    for nth in 0..lines.len() {
        let mut fewer = lines.clone();
        fewer.remove(nth);
        assert_eq!(verify(&fewer, Some(&head)), Err(nth as u64 + 1));
    }
    let mut swapped = lines.clone();
    swapped.swap(4, 5);
    assert_eq!(verify(&swapped, None), Err(5));
    assert_eq!(verify(&[], Some(&head)), Err(1));
}

#[test]
fn only_a_checkpoint_shows_a_chain_that_was_written_again() {
    let mut records = records();
    let (_, head) = chained(&records);
    records[2].decision = Some(Decision::Deny);
    let (forged, _) = chained(&records);
    assert_eq!((verify(&forged, None), verify(&forged, Some(&head))), (Ok(11), Err(11)));
}

fn changes(policy: &str) -> Vec<(usize, Decision)> {
    let policy = Policy::parse(policy).unwrap();
    let mut replay = Replay::new(&policy);
    let changed = |(nth, record)| Some((nth, replay.take(&record)?.now.decision));
    records().into_iter().enumerate().filter_map(changed).collect()
}

#[test]
fn a_replay_counts_spend_settlements_and_answers() {
    use Decision::{Allow, Deny, RequireApproval};
    assert_eq!(changes(POLICY), []);
    // A question and the check after its answer are one payment.
    let unasked = POLICY.replace("[{pattern: pay}]", "[]");
    assert_eq!(changes(&unasked), [(3, Allow), (6, Allow), (8, Allow)]);
    assert_eq!(
        changes(&POLICY.replace("agent: 10", "agent: 11")),
        [(9, RequireApproval), (10, Allow)]
    );
    assert_eq!(
        changes(&POLICY.replace("require_approval", "deny")),
        [(3, Deny), (5, Deny), (6, Deny), (10, Allow)]
    );
}
