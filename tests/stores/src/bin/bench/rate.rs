//! Durable checks from 64 threads, against inserting the very same rows in batches of 64.

use std::sync::Arc;
use std::time::Instant;

use tollbar_host::store::Purpose;
use tollbar_host::{Policy, RECORDS, Tenant};
use tollbar_store_tests::{Engine, POLICY, Scratch, policy};

use crate::{call, median};

pub const THREADS: usize = 64;
pub const EACH: usize = 200;

/// Of one round that began at `started`.
pub fn rate(started: Instant) -> f64 {
    (THREADS * EACH) as f64 / started.elapsed().as_secs_f64()
}

/// The rate of one round, after `done` calls.
pub fn checks(tenant: &Tenant, policy: &Arc<Policy>, done: usize) -> f64 {
    let started = Instant::now();
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let check = move |nth| {
                drop(tenant.check(policy.clone(), call(done + nth * THREADS + thread)).unwrap())
            };
            scope.spawn(move || (0..EACH).for_each(check));
        }
    });
    rate(started)
}

/// Bare rows and checks a second. Rounds alternate, so both tables grow alike.
pub fn measure(engine: Engine, rounds: usize) -> (f64, f64) {
    let (checked, bare) = (Scratch::new(engine), Scratch::new(engine));
    let (tenant, policy) = (checked.tenant(), policy(POLICY));
    drop(bare.tenant());
    let (mut source, mut target) = (checked.connect(), bare.connect());
    let (mut bare_rates, mut check_rates) = (Vec::new(), Vec::new());
    for done in (0..rounds).map(|round| round * THREADS * EACH) {
        check_rates.push(checks(&tenant, &policy, done));

        let rows = source.query(
            &format!("SELECT {} FROM tollbar_records WHERE seq > $1 ORDER BY seq", RECORDS.columns),
            &[(done as u64).into()],
        );
        let rows: Vec<_> = rows.unwrap().into_iter().map(|row| row.0).collect();
        assert_eq!(rows.len(), THREADS * EACH);
        let started = Instant::now();
        for batch in rows.chunks(THREADS) {
            target.begin(Purpose::Write).unwrap();
            target.insert(&RECORDS, batch).unwrap();
            target.script("COMMIT").unwrap();
        }
        bare_rates.push(rate(started));
    }
    (median(bare_rates), median(check_rates))
}
