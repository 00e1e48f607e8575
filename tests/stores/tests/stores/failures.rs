//! A store that fails gives an error and no ALLOW, and is used again once it is back.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;
use tollbar_host::store::Purpose;
use tollbar_host::{Decision, Host, Options, Tenant};
use tollbar_store_tests::{Engine, POLICY, Scratch, policy, request};

use crate::support::{Agent, check, shell};

on_both_engines!(
    a_lock_that_is_held,
    a_disk_that_takes_no_more,
    a_damaged_budget_is_not_an_empty_one
);

fn impatient(scratch: &Scratch) -> Tenant {
    let mut options = Options::default();
    options.timeout = Duration::from_millis(700);
    scratch.host(options).tenant("local").unwrap()
}

#[track_caller]
fn assert_fails(tenant: &Tenant, cause: &str) {
    let error = tenant
        .check(policy(POLICY), request(json!({ "scope": "cost", "est_cost": 1 })))
        .unwrap_err()
        .to_string();
    assert!(error.starts_with("the store is not available") && error.contains(cause), "{error}");
}

#[track_caller]
fn assert_serves(tenant: &Tenant, records: u64) {
    assert_eq!(check(tenant, json!({ "scope": "cost", "est_cost": 1 })).decision, Decision::Allow);
    assert_eq!(tenant.verify(None, |_| ()).unwrap().records, records);
}

fn a_lock_that_is_held(scratch: &Scratch) {
    let (tenant, mut other) = (impatient(scratch), scratch.connect());
    assert_serves(&tenant, 1);
    other.begin(Purpose::Write).unwrap();
    other.script("UPDATE tollbar_chains SET seq = seq").unwrap();
    assert_fails(&tenant, "lock");
    drop(other);
    assert_serves(&tenant, 2);
}

/// A limit on file size fails the writes as a full disk does, and needs no privilege.
fn a_disk_that_takes_no_more(scratch: &Scratch) {
    let (mut agent, ls) = (Agent::start(&[&scratch.location]), shell("ls"));
    assert_eq!(agent.check(&ls)["decision"], "ALLOW");
    let limit = |mut prlimit: Command, pid: u64, bytes: &str| {
        assert!(
            prlimit
                .args([format!("--pid={pid}"), format!("--fsize={bytes}:")])
                .status()
                .unwrap()
                .success()
        );
    };
    let own = agent.child.id().into();
    match &scratch.cluster {
        None => limit(Command::new("prlimit"), own, "1"),
        Some(cluster) => {
            let sql = "SELECT pid::bigint FROM pg_stat_activity WHERE usename = 'tollbar' AND query = 'COMMIT'";
            for row in scratch.connect().query(sql, &[]).unwrap() {
                limit(cluster.command("prlimit"), row.number(0).unwrap(), "1");
            }
        }
    }
    let refused = agent.check(&ls);
    assert!(
        refused["error"].as_str().unwrap().starts_with("the store is not available"),
        "{refused}"
    );
    limit(Command::new("prlimit"), own, "unlimited");
    // PostgreSQL restarts when it cannot write its log.
    let started = Instant::now();
    while agent.check(&ls)["decision"] != "ALLOW" {
        assert!(started.elapsed() < Duration::from_secs(60), "service did not resume");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert_serves(&scratch.tenant(), 3);
}

fn a_damaged_budget_is_not_an_empty_one(scratch: &Scratch) {
    let tenant = scratch.tenant();
    assert_serves(&tenant, 1);
    scratch.connect().script("UPDATE tollbar_ledger SET body = 'x' || body").unwrap();
    assert_fails(&tenant, "damaged");
    scratch.connect().script("UPDATE tollbar_ledger SET body = substr(body, 2)").unwrap();
    assert_serves(&tenant, 2);
}

#[test]
fn a_file_that_is_removed_or_damaged() {
    let scratch = Scratch::new(Engine::Sqlite);
    let tenant = impatient(&scratch);
    assert_serves(&tenant, 1);
    scratch.connect().script("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    let aside = scratch.folder.path().join("aside");
    std::fs::rename(&scratch.location, &aside).unwrap();
    assert_fails(&tenant, "No such file");
    for (content, cause) in
        [("not a database. ".repeat(999), "not a database"), (String::new(), "is empty")]
    {
        std::fs::write(&scratch.location, content).unwrap();
        assert_fails(&tenant, cause);
    }
    std::fs::rename(&aside, &scratch.location).unwrap();
    assert_serves(&tenant, 2);
}

#[test]
fn an_emptied_file_beside_its_log_is_not_a_new_store() {
    let scratch = Scratch::new(Engine::Sqlite);
    let tenant = scratch.tenant();
    assert_serves(&tenant, 1);
    let copy = format!("{}2", scratch.location);
    std::fs::copy(format!("{}-wal", scratch.location), format!("{copy}-wal")).unwrap();
    std::fs::write(&copy, "").unwrap();
    let error = Host::open(&copy, Options::default()).err().unwrap();
    assert!(error.to_string().contains("is empty"), "{error}");
}

#[test]
fn a_server_that_goes_away() {
    let scratch = Scratch::new(Engine::Postgres);
    let (tenant, cluster) = (impatient(&scratch), scratch.cluster.as_ref().unwrap());
    assert_serves(&tenant, 1);
    cluster.stop();
    assert_fails(&tenant, "refused");
    assert!(tenant.pending().is_err());
    cluster.start("");
    assert_serves(&tenant, 2);
    let others =
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE query = 'COMMIT'";
    scratch.connect().script(others).unwrap();
    assert_serves(&tenant, 3);
}

#[test]
fn a_server_that_never_answers() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut options = Options::default();
    options.timeout = Duration::from_millis(10);
    let url = format!("postgres://a:hunter2@{}/a", silent.local_addr().unwrap());
    let error = Host::open(&url, options).err().unwrap().to_string();
    assert!(error.contains("did not answer") && !error.contains("hunter2"), "{error}");
}

#[test]
fn sslmode_means_what_it_does_to_psql() {
    let scratch = Scratch::new(Engine::Postgres);
    let cluster = scratch.cluster.as_ref().unwrap();
    let opens =
        |query: &str| Host::open(&format!("{}?{query}", cluster.url()), Options::default()).is_ok();
    assert!(!opens("sslmode=require"));
    let [own, other] = ["own", "other"].map(|name| {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let path = scratch.folder.path().join(name);
        std::fs::write(&path, made.cert.pem()).unwrap();
        (made, format!("sslmode=verify-full&sslrootcert={}", path.display()))
    });
    cluster.stop();
    cluster.write("server.crt", &own.0.cert.pem());
    cluster.write("server.key", &own.0.signing_key.serialize_pem());
    cluster.start("-l");
    let queries = ["", "sslmode=require", &own.1, &other.1, "sslmode=verify-full"];
    assert_eq!(queries.map(opens), [true, true, true, false, false]);
}
