//! The audit sink: what it is given, and what happens when it fails.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use tollbar_core::{RecordKind, Verifier};
use tollbar_wasmtime::{
    ApprovalState, AuditSink, Decision, Error, Guard, Options, Outcome, Record, Request,
};

use crate::MODULE;

const POLICY: &str = "
tollbar: 1
rules:
  - {scope: shell, require_approval: [{pattern: 'git push *'}], allow: [{pattern: '*'}]}
  - {scope: cost, limits: {max_per_agent: 10}}
";

#[derive(Clone, Default)]
struct Disk {
    lines: Arc<Mutex<Vec<String>>>,
    is_full: Arc<AtomicBool>,
}

impl Disk {
    fn sink(&self) -> AuditSink {
        let (disk, last_line) = (self.clone(), self.lines.lock().unwrap().last().cloned());
        AuditSink::after(&last_line.unwrap_or_default(), move |line| {
            if disk.is_full.load(SeqCst) {
                return Err(io::Error::other("no space"));
            }
            disk.lines.lock().unwrap().push(line.into());
            Ok(())
        })
    }

    /// They must be one whole chain.
    fn records(&self) -> Vec<Record> {
        let (mut verifier, lines) = (Verifier::new(None), self.lines.lock().unwrap());
        let records = lines.iter().map(|line| verifier.take(line).unwrap()).collect();
        verifier.finish().unwrap();
        records
    }
}

fn load(sink: AuditSink) -> Result<Guard, Error> {
    let mut options = Options::default();
    (options.audit, options.max_memory_bytes) = (Some(sink), 4 << 20);
    Guard::load(&MODULE, POLICY, options)
}

fn shell(command: &str) -> Request<'_> {
    Request { scope: "shell".into(), command: command.into(), ..Request::default() }
}

fn spend(guard: &Guard, est_cost: f64) -> Outcome {
    guard.check(&Request { scope: "cost".into(), est_cost, ..Request::default() })
}

#[test]
fn each_step_is_recorded_and_nothing_else() {
    let disk = Disk::default();
    let guard = load(disk.sink()).unwrap();
    guard.evaluate(&shell("ls"));
    guard.explain(&shell("ls"));
    let ids = [(); 2].map(|()| guard.check(&shell("ls")).id.unwrap());
    guard.check_json(b"not JSON");
    guard.settle(&spend(&guard, 1.0).id.unwrap(), 2.0).unwrap();
    let asked = guard.check(&shell("git push --token=hunter2")).approval_id.unwrap();
    for _ in 0..2 {
        guard.approve(&asked, "", "").unwrap();
    }

    let records = disk.records();
    let kinds: Vec<_> = records.iter().map(|record| record.kind).collect();
    let (check, settlement) = (RecordKind::Check, RecordKind::Settlement);
    assert_eq!(kinds, [check, check, check, check, settlement, check, RecordKind::Resolution]);
    assert_eq!([&records[0].id, &records[1].id], ids.each_ref());
    assert!(!format!("{records:?}").contains("hunter2"));
}

#[test]
fn a_line_that_cannot_be_stored_takes_its_step_back() {
    let disk = Disk::default();
    let guard = load(disk.sink()).unwrap();
    let booking = spend(&guard, 4.0).id.unwrap();
    let asked = guard.check(&shell("git push")).approval_id.unwrap();

    disk.is_full.store(true, SeqCst);
    let refused = spend(&guard, 6.0);
    assert_eq!((refused.decision, &*refused.matched_rule), (Decision::Deny, "deny:audit:failure"));
    assert_eq!(refused.reason, "The audit record cannot be written: no space");
    assert!(matches!(guard.settle(&booking, 0.0), Err(Error::Audit(_))));
    assert!(matches!(guard.approve(&asked, "", ""), Err(Error::Audit(_))));

    disk.is_full.store(false, SeqCst);
    assert_eq!(guard.approval(&asked).unwrap().state, ApprovalState::Pending);
    let decisions = [7.0, 6.0].map(|cost| spend(&guard, cost).decision);
    assert_eq!((decisions, disk.records().len()), ([Decision::Deny, Decision::Allow], 4));
}

#[test]
fn a_sink_that_panics_has_failed() {
    let mut calls = 0;
    let guard = load(AuditSink::new(move |_| {
        calls += 1;
        assert!(calls > 1, "the first line is refused");
        Ok(())
    }))
    .unwrap();
    let rules = [(); 2].map(|()| spend(&guard, 10.0).matched_rule);
    assert_eq!(rules, ["deny:audit:failure", "allow:cost:within_limits"]);
}

#[test]
fn a_trail_goes_on_across_guards_a_restart_and_a_trap() {
    let disk = Disk::default();
    let sink = disk.sink();
    std::thread::scope(|scope| {
        for guard in [(); 4].map(|()| load(sink.clone()).unwrap()) {
            scope.spawn(move || (0..25).for_each(|_| drop(guard.check(&shell("ls")))));
        }
    });
    let guard = load(disk.sink()).unwrap();
    guard.check(&shell("ls"));
    // Reading this takes more memory than the cap leaves.
    assert_eq!(guard.check(&shell(&"'a' ".repeat(200_000))).matched_rule, "deny:engine:failure");
    assert_eq!(guard.check(&shell("ls")).decision, Decision::Allow);
    assert_eq!(disk.records().len(), 102);
}

#[test]
fn a_bad_last_line_is_refused_at_the_start() {
    let refused = load(AuditSink::after("{\"seq\":", |_| Ok(()))).err();
    assert!(matches!(refused, Some(Error::Refused { code, .. }) if code == "invalid_trail"));
}
