//! What a store keeps between calls. The core's own steps are in the conformance corpus.

use std::time::Duration;

use serde_json::{Value, json};
use tollbar_core::{AllowedBy, LedgerOptions, MemoryLedger, Resolution, ResolveError};
use tollbar_host::{ApprovalState, Decision, Error, Host, Options, RecordKind};
use tollbar_store_tests::{POLICY, Scratch, policy, request};

use crate::support::{check, on_a_clock, records, shell, with};

on_both_engines!(
    an_approval_is_used_once_across_restarts,
    tenants_share_nothing,
    it_decides_as_the_ledger_in_memory_does,
    it_does_so_on_a_clock_that_jumps,
    threads_share_commits_and_a_budget,
    odd_text_is_kept_and_fails_nobody,
    what_has_expired_is_removed,
    a_newer_or_missing_store_is_refused,
    it_can_be_called_from_async_code,
);

fn an_approval_is_used_once_across_restarts(scratch: &Scratch) {
    let push = with(shell("git push https://ana:hunter2@example.com/a"), "session_id", "s");
    let id = check(&scratch.tenant(), push.clone()).approval_id.unwrap();
    let pending = scratch.tenant().pending().unwrap();
    assert_eq!(pending[0].request["command"], "git push https://ana:[REDACTED]@example.com/a");
    let tenant = scratch.tenant();
    assert_eq!(
        tenant.wait_for_approval(&id, Duration::ZERO).unwrap().state,
        ApprovalState::Pending
    );
    std::thread::scope(|scope| {
        scope.spawn(|| scratch.tenant().approve(&id, "ana", "fine").unwrap());
        assert_eq!(
            tenant.wait_for_approval(&id, Duration::MAX).unwrap().state,
            ApprovalState::Approved
        );
    });
    assert_eq!(tenant.deny(&id, "bo", ""), Err(Error::Resolve(ResolveError::AlreadyResolved)));
    let using = with(push, "approval_id", &*id);
    assert_eq!(check(&scratch.tenant(), using.clone()).reason, "Approved by ana: fine");
    assert_eq!(check(&scratch.tenant(), using).decision, Decision::RequireApproval);

    let trail = records(&tenant);
    assert_eq!(
        (trail.len(), trail[1].kind, &*trail[1].session_id),
        (4, RecordKind::Resolution, "s")
    );
    assert_eq!(
        (trail[2].allowed_by, &*trail[2].policy_digest),
        (Some(AllowedBy::Person), &*tollbar_core::sha256(&[POLICY.as_bytes()]))
    );
    assert!(!format!("{trail:?}{pending:?}").contains("hunter2"));
}

fn tenants_share_nothing(scratch: &Scratch) {
    let host = scratch.host(Options::default());
    let [a, b] = ["a", "b"].map(|name| host.tenant(name).unwrap());
    let id = check(&a, shell("git push")).approval_id.unwrap();
    assert_eq!(b.approve(&id, "", ""), Err(Error::Resolve(ResolveError::UnknownId)));
    assert_eq!(b.pending().unwrap(), []);
    a.approve(&id, "", "").unwrap();
    assert_eq!(
        check(&b, with(shell("git push"), "approval_id", id)).decision,
        Decision::RequireApproval
    );
    let all = json!({ "scope": "cost", "est_cost": 100 });
    let booking = check(&a, all.clone()).id.unwrap();
    assert_eq!(
        [&a, &b].map(|it| check(it, all.clone()).decision),
        [Decision::Deny, Decision::Allow]
    );
    assert!(matches!(b.settle(&booking, 0.0), Err(Error::Settle(_))));
    assert_eq!([&a, &b].map(|it| it.verify(None, |_| ()).unwrap().records), [4, 2]);
    assert!(host.tenant("a b").is_err());
}

fn it_decides_as_the_ledger_in_memory_does(scratch: &Scratch) {
    compare_with_memory(scratch, &[0]);
}

fn it_does_so_on_a_clock_that_jumps(scratch: &Scratch) {
    compare_with_memory(scratch, &[0, 500, 30_000, 7_200_000, 365 * 86_400_000]);
}

/// Now and then the clock is set to be ahead by another of `leads`.
fn compare_with_memory(scratch: &Scratch, leads: &[u64]) {
    let (mut setter, mut lead) = (fastrand::Rng::with_seed(2), 0);
    let ((mut options, set_time), policy) = (on_a_clock(), policy(POLICY));
    options.max_pending = 2;
    let tenant = scratch.host(options).tenant("local").unwrap();
    let mut memory =
        MemoryLedger::new(LedgerOptions { max_pending: 2, ..LedgerOptions::default() });
    memory.seed(b"test");
    let (mut random, mut now, mut rules) =
        (fastrand::Rng::with_seed(1), 1000, std::collections::BTreeSet::new());
    // Each with the stored id, and that in memory.
    let (mut asked, mut booked) = (Vec::<(Value, [String; 2])>::new(), Vec::<[String; 2]>::new());
    for _ in 0..1500 {
        now += [0, 0, 10, 20_000, 400_000][random.usize(..5)];
        if setter.u8(..20) == 0 {
            lead = leads[setter.usize(..leads.len())];
        }
        let now = now + lead;
        set_time(now);
        let recent = asked.iter().rev().nth(random.usize(..3)).cloned();
        let [stored_request, own_request] = match (random.u8(..10), recent) {
            (0 | 1, Some((_, [stored, own]))) => {
                let approved = random.u8(..4) > 0;
                let stored = if approved {
                    tenant.approve(&stored, "", "")
                } else {
                    tenant.deny(&stored, "", "")
                };
                let own =
                    memory.resolve(&own, Resolution { approved, ..Resolution::default() }, now);
                assert_eq!(
                    stored.map(|it| it.state),
                    own.map(|it| it.state).map_err(Error::Resolve)
                );
                continue;
            }
            (2, _) if !booked.is_empty() => {
                let ([stored, own], cost) = (booked.pop().unwrap(), f64::from(random.u8(..9)));
                assert_eq!(
                    tenant.settle(&stored, cost),
                    memory.settle(&own, cost, now).map_err(Error::Settle)
                );
                continue;
            }
            (3..=5, Some((fields, ids))) => ids.map(|id| with(fields.clone(), "approval_id", id)),
            _ => {
                let actions = [
                    shell("git push"),
                    shell("git push"),
                    shell("ls ready"),
                    shell("deploy"),
                    json!({"scope": "mail", "command": "send"}),
                ];
                let mut fields = random.choice(actions).unwrap();
                fields["session_id"] = json!(format!("s{}", random.u64(..3) + now / 8_000_000));
                fields["est_cost"] = json!(random.u8(..3) * 10);
                fields["call_id"] = json!(["", "", "c"][random.usize(..3)]);
                [fields.clone(), fields]
            }
        };
        let stored = tenant.check(policy.clone(), request(stored_request.clone())).unwrap();
        let own = memory.check(&policy, &request(own_request), now).outcome();
        assert_eq!(
            (&stored.matched_rule, &stored.reason),
            (&own.matched_rule, &own.reason),
            "{stored_request}"
        );
        asked.extend(
            stored.approval_id.zip(own.approval_id).map(|ids| (stored_request, ids.into())),
        );
        booked.extend(stored.id.zip(own.id).map(<[String; 2]>::from));
        rules.insert(stored.matched_rule);
    }
    assert!(rules.len() >= 11, "{rules:?}");
    tenant.verify(None, |_| ()).unwrap();
}

fn threads_share_commits_and_a_budget(scratch: &Scratch) {
    let tenant = scratch.tenant();
    let spend = || {
        (0..10)
            .filter(|_| {
                check(&tenant, json!({ "scope": "cost", "est_cost": 1 })).decision
                    == Decision::Allow
            })
            .count()
    };
    let paid: usize = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..32).map(|_| scope.spawn(spend)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert_eq!((paid, tenant.verify(None, |_| ()).unwrap().records), (100, 320));
}

fn odd_text_is_kept_and_fails_nobody(scratch: &Scratch) {
    let (tenant, mut random) = (scratch.tenant(), fastrand::Rng::with_seed(2));
    let long: String = (0..1024).map(|_| random.char('\0'..='\u{3}')).collect();
    for name in [
        "a\0b",
        "a\u{1}0b",
        "'); DROP TABLE tollbar_records; --",
        "$1 é 😀",
        &long,
        &long.repeat(9),
    ] {
        let fields = json!({ "scope": "shell", "command": "git push", "agent_id": name, "session_id": name, "est_cost": 1 });
        let outcome = check(&tenant, fields);
        let mut query = tollbar_host::Query::default();
        query.agent_id = name.chars().take(1024).collect();
        assert!(
            tenant.records(&query).unwrap().lines.last().unwrap().contains(&outcome.id.unwrap())
        );
    }
    assert_eq!(
        tenant.refuse(&*policy(POLICY), Default::default(), "it is not JSON").unwrap().matched_rule,
        "deny:request:invalid"
    );
    assert_eq!(
        (tenant.pending().unwrap().len(), tenant.verify(None, |_| ()).unwrap().records),
        (5, 7)
    );
}

fn what_has_expired_is_removed(scratch: &Scratch) {
    let (options, set_time) = on_a_clock();
    let tenant = scratch.host(options).tenant("local").unwrap();
    let sql = "SELECT name FROM tollbar_ledger WHERE name <> 'clock'";
    let rows = || scratch.connect().query(sql, &[]).unwrap().len();
    check(&tenant, json!({ "scope": "cost", "est_cost": 1, "call_id": "c" }));
    assert_eq!(rows(), 4);
    // The first reading of the next day may be a wrong one.
    for (now, left) in [(1000 + 86_400_000, 4), (1000 + 90_000_000, 0)] {
        set_time(now);
        check(&tenant, shell("ls"));
        assert_eq!(rows(), left);
    }
}

fn a_newer_or_missing_store_is_refused(scratch: &Scratch) {
    let mut options = Options::default();
    options.create = false;
    assert!(Host::open(&scratch.location, options.clone()).is_err());
    assert_eq!(scratch.folder.path().read_dir().unwrap().count(), 0);
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| scratch.tenant()))));
    scratch.connect().script("INSERT INTO tollbar_schema VALUES (99)").unwrap();
    assert!(
        Host::open(&scratch.location, options).err().unwrap().to_string().contains("version 99")
    );
}

fn it_can_be_called_from_async_code(scratch: &Scratch) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let tenant = scratch.tenant();
        check(&tenant, shell("git push"));
        (0..200).for_each(|_| assert_eq!(tenant.pending().unwrap().len(), 1));
    });
}
