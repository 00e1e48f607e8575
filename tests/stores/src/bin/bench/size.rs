//! Searching and verifying a trail, and again at ten times its length.

use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger};
use tollbar_host::{Decision, Host, Options, Query, Tenant};
use tollbar_store_tests::{Engine, POLICY, Scratch, policy};

use crate::{call, median};

const BATCH: usize = 1000;

pub fn measure(engine: Engine, smaller: usize) -> Vec<Value> {
    let sizes = [smaller, smaller * 10];
    let stores = sizes.map(|size| filled(engine, size));
    let tenants = stores.each_ref().map(Scratch::tenant);
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..51 {
        (0..2).for_each(|nth| times[nth].push(page_micros(&tenants[nth], sizes[nth])));
    }
    let row = |((size, store), times): ((usize, &Scratch), Vec<[f64; 2]>)| {
        let verifier = Command::new(std::env::current_exe().unwrap())
            .args(["verify", &store.location])
            .output();
        let mut row: Value = serde_json::from_slice(&verifier.unwrap().stdout).unwrap();
        assert_eq!(row["records"], size);
        let (first, again) = times.into_iter().map(|[first, again]| (first, again)).unzip();
        (row["firstPage"], row["page"]) = (median(first).into(), median(again).into());
        row
    };
    sizes.into_iter().zip(&stores).zip(times).map(row).collect()
}

/// Record `nth` has the time `nth`.
fn filled(engine: Engine, size: usize) -> Scratch {
    let (scratch, policy, mut guard) =
        (Scratch::new(engine), policy(POLICY), MemoryLedger::new(LedgerOptions::default()));
    let tenant = scratch.tenant();
    guard.start_recording();
    for first in (0..size).step_by(BATCH) {
        let record = |nth| {
            guard.check(&policy, &call(nth), nth as u64);
            guard.record().unwrap().clone()
        };
        tenant
            .report(policy.settings().clone(), (first..first + BATCH).map(record).collect())
            .unwrap();
    }
    // As autovacuum would within a minute.
    scratch.cluster.iter().for_each(|_| scratch.connect().script("ANALYZE").unwrap());
    scratch
}

/// The mean of five kinds of page from a random place: at first, which may read the disk, and again.
fn page_micros(tenant: &Tenant, size: usize) -> [f64; 2] {
    let nth = fastrand::usize(..size / 4) | 1;
    let mut queries = [(); 5].map(|()| Query::default());
    queries.iter_mut().skip(1).for_each(|query| query.since = Some(nth as u64));
    queries[0].session_id = call(nth).session_id.into();
    queries[1].agent_id = call(nth).agent_id.into();
    queries[2].decision = Some(Decision::Deny);
    (queries[3].scope, queries[3].newest_first) = ("shell".into(), true);
    (queries[4].agent_id, queries[4].decision) = (call(nth).agent_id.into(), Some(Decision::Deny));
    [(); 2].map(|()| {
        let started = Instant::now();
        queries.iter().for_each(|query| assert!(!tenant.records(query).unwrap().lines.is_empty()));
        started.elapsed().as_secs_f64() * 1e6 / queries.len() as f64
    })
}

/// In a process of its own, so that the peak is verification's.
pub fn verify_here(location: &str) {
    let (tenant, started) = (
        Host::open(location, Options::default()).unwrap().tenant("local").unwrap(),
        Instant::now(),
    );
    let records = tenant.verify(None, |_| ()).unwrap().records;
    let peak = crate::memory_kib("self", "VmHWM:");
    println!(
        "{}",
        json!({ "records": records, "seconds": started.elapsed().as_secs_f64(), "peakKib": peak })
    );
}
