//! The feed, searches and sessions of a trail with late records, before and after it is pruned.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;
use tollbar_host::{
    Count, Decision, Error, FeedStart, Options, Period, Query, Record, Session, Tenant,
};
use tollbar_store_tests::{POLICY, Scratch, policy};

use crate::support::{check, on_a_clock, records, shell};

on_both_engines!(
    the_feed_passes_over_nothing,
    searches_and_sessions_agree_with_the_records,
    more_categories_than_are_listed_are_still_searched,
    pruning_goes_by_receipt_and_gives_the_space_back,
    an_upgrade_gives_old_records_their_figures,
);

const DAY: u64 = 86_400_000;

fn report(tenant: &Tenant, records: impl IntoIterator<Item = serde_json::Value>) {
    let record = |mut fields: serde_json::Value| {
        (fields["kind"], fields["tenant"]) = ("check".into(), "".into());
        serde_json::from_value(fields).unwrap()
    };
    let records = records.into_iter().map(record).collect();
    tenant.report(policy(POLICY).settings().clone(), records).unwrap();
}

fn the_feed_passes_over_nothing(scratch: &Scratch) {
    let (options, set_time) = on_a_clock();
    let tenant = scratch.host(options).tenant("local").unwrap();
    let page = |start, limit| tenant.feed(start, limit).map(|it| (it.lines.len(), it.next));
    assert_eq!(page(FeedStart::Oldest, 9), Ok((0, 0)));
    (0..3).for_each(|_| drop(check(&tenant, shell("ls"))));
    set_time(9000);
    let large =
        |nth| json!({ "id": format!("{nth}"), "at": 1, "matched_rule": "x".repeat(3 << 20) });
    report(&tenant, (0..3).map(large));
    assert_eq!(page(FeedStart::Oldest, 2), Ok((2, 2)));
    assert_eq!(page(FeedStart::After(2), 9), Ok((3, 5)), "a page is bounded in bytes");
    assert_eq!(page(FeedStart::Last(1), 9), Ok((1, 6)));
    assert_eq!(page(FeedStart::After(6), 9), Ok((0, 6)));
    assert!(matches!(page(FeedStart::After(7), 9), Err(Error::Conflict(_))));

    assert_eq!(tenant.prune(5000, |_| ()), Ok(3));
    assert!(
        matches!(page(FeedStart::After(2), 9), Err(Error::Gone(it)) if it.ends_with("after 3"))
    );
    for start in [FeedStart::After(3), FeedStart::Oldest, FeedStart::Last(99)] {
        assert_eq!(page(start, 1), Ok((1, 4)));
    }
    scratch.connect().script("DELETE FROM tollbar_records WHERE seq IN (5, 7)").unwrap();
    assert_eq!(page(FeedStart::After(3), 9), Ok((1, 4)));
    assert!(
        [4, 6].iter().all(|seq| matches!(page(FeedStart::After(*seq), 9), Err(Error::Gone(_))))
    );
}

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    (*rng.choice(choices).unwrap()).into()
}

/// Often at the very edge of a minute, hour or day.
fn some_time(rng: &mut Rng, before: u64) -> u64 {
    let unit = rng.choice([1, 60_000, 3_600_000, DAY]).unwrap();
    (rng.u64(..before) / unit * unit).saturating_sub(rng.u64(..2))
}

fn some_record(rng: &mut Rng, now: u64) -> serde_json::Value {
    let scope = pick(rng, &["shell", "coding_agent", "mail"]);
    let meta = json!({ "transport": pick(rng, &["", "mcp"]), "subagent": pick(rng, &["", "x"]) });
    let short = format!("s{}", rng.u8(..));
    json!({
        "id": rng.u64(..).to_string(), "at": some_time(rng, now),
        "agent_id": pick(rng, &["", "a", "b\0"]),
        "session_id": pick(rng, &["", "long", "long", &short]),
        "parent_session_id": pick(rng, &["", "", "p", "q"]),
        "decision": rng.choice([Decision::Allow, Decision::Allow, Decision::Deny]),
        "request": { "scope": scope, "tool": pick(rng, &["Bash", "Read"]), "meta": meta },
    })
}

fn some_query(rng: &mut Rng) -> Query {
    let mut query = Query::default();
    query.agent_id = pick(rng, &["", "", "", "a", "b\0", "c"]);
    query.session_id = pick(rng, &["", "", "", "", "long", "s7"]);
    query.parent_session_id = pick(rng, &["", "", "", "p"]);
    [query.since, query.until] = [3, 5].map(|days| rng.bool().then(|| some_time(rng, days * DAY)));
    query.limit = rng.choice([1, 7, 1000]).unwrap();
    query
}

fn sessions_of(all: &[Record], query: &Query) -> Vec<Session> {
    let mut finding = query.clone();
    if !query.session_id.is_empty() {
        (finding.agent_id, finding.parent_session_id) = Default::default();
    }
    let mut ends = BTreeMap::new();
    for record in all.iter().filter(|it| !it.session_id.is_empty() && finding.matches(it)) {
        let end = ends.entry(&record.session_id).or_default();
        *end = record.at.max(*end);
    }
    let mut ids: Vec<_> = ends.keys().copied().collect();
    ids.sort_by_key(|id| std::cmp::Reverse(ends[id]));
    let window = query.since.unwrap_or(0)..query.until.unwrap_or(u64::MAX);
    let summary = |id: &String| {
        let mut session = Session::default();
        (session.id, session.first_seen) = (id.clone(), u64::MAX);
        for it in all.iter().filter(|it| it.session_id == *id && window.contains(&it.at)) {
            if session.parent.is_empty() {
                session.parent.clone_from(&it.parent_session_id);
            }
            session.agents.insert((it.agent_id.clone(), it.meta("subagent").into()));
            session.transports.insert(it.transport().into());
            session.first_seen = session.first_seen.min(it.at);
            session.last_seen = session.last_seen.max(it.at);
            session.counts.records += 1;
            session.counts.allowed += u64::from(it.decision == Some(Decision::Allow));
            session.counts.denied += u64::from(it.decision == Some(Decision::Deny));
        }
        session
    };
    ids.into_iter().take(query.limit).map(summary).collect()
}

fn assert_search(tenant: &Tenant, all: &[Record], query: &Query) {
    let mut wanted: Vec<_> = all.iter().filter(|it| query.matches(it)).collect();
    match tenant.count(query).unwrap() {
        Count::Exactly(count) => assert_eq!(count, wanted.len() as u64, "{query:?}"),
        Count::MoreThan(count) => assert!(count == 1000 && wanted.len() > 1000, "{query:?}"),
    }
    wanted.sort_by_key(|it| it.at);
    if query.newest_first {
        wanted.reverse();
    }
    let wanted = wanted.iter().skip(query.offset as usize).take(query.limit).map(|it| &it.id);
    let lines = tenant.records(query).unwrap().lines;
    let found: Vec<_> = lines.iter().map(|it| Record::from_line(it).unwrap().id).collect();
    assert_eq!(Vec::from_iter(&found), Vec::from_iter(wanted), "{query:?}");
}

fn assert_agreement(tenant: &Tenant, rng: &mut Rng) {
    let all = records(tenant);
    for _ in 0..25 {
        let mut query = some_query(rng);
        assert_eq!(tenant.sessions(&query).unwrap(), sessions_of(&all, &query), "{query:?}");
        query.decision = rng.choice([None, Some(Decision::Deny)]).unwrap();
        query.scope = pick(rng, &["", "", "shell", "filesystem", "coding_agent", "network"]);
        query.transport = pick(rng, &["", "", "sdk", "mcp"]);
        (query.newest_first, query.offset) = (rng.bool(), rng.u64(..3));
        assert_search(tenant, &all, &query);
    }
}

fn searches_and_sessions_agree_with_the_records(scratch: &Scratch) {
    let ((options, set_time), rng) = (on_a_clock(), &mut Rng::with_seed(19));
    let tenant = scratch.host(options.clone()).tenant("local").unwrap();
    // The last batch stays outside the totals.
    for (day, count) in [(1, 300), (2, 300), (3, 500), (4, 200)] {
        set_time(day * DAY);
        report(&tenant, (0..count).map(|_| some_record(rng, day * DAY)));
    }
    let summed = scratch.connect().query("SELECT summed FROM tollbar_chains", &[]).unwrap();
    assert_eq!(summed[0].number(0), Ok(1100));
    assert_agreement(&tenant, rng);
    assert_eq!(tenant.prune(2 * DAY, |_| ()), Ok(300));
    assert_agreement(&tenant, rng);

    // As the migration leaves a store of the first release.
    let undone = "UPDATE tollbar_records SET category = 0, topic = '';
        UPDATE tollbar_chains SET summed = 0;
        DELETE FROM tollbar_session_totals; DELETE FROM tollbar_tenant_totals";
    scratch.connect().script(undone).unwrap();
    tenant.verify(None, |_| ()).unwrap();
    let tenant = scratch.host(options).tenant("local").unwrap();
    assert_agreement(&tenant, rng);
    tenant.verify(None, |_| ()).unwrap();
    scratch.connect().script("UPDATE tollbar_records SET category = 2 WHERE seq = 400").unwrap();
    assert!(matches!(tenant.verify(None, |_| ()), Err(Error::Trail(fault)) if fault.seq == 400));
}

fn an_upgrade_gives_old_records_their_figures(scratch: &Scratch) {
    let (options, set_time) = on_a_clock();
    let tenant = scratch.host(options.clone()).tenant("local").unwrap();
    set_time(DAY);
    let asked = check(&tenant, shell("git push")).approval_id.unwrap();
    let paid = check(&tenant, json!({ "scope": "cost", "session_id": "s", "est_cost": 0.5 }));
    set_time(DAY + 30_000);
    tenant.deny(&asked, "ana", "").unwrap();
    tenant.settle(&paid.id.unwrap(), 0.25).unwrap();
    report(&tenant, (0..600).map(|nth| json!({ "id": nth.to_string(), "at": 1 })));
    let overview = tenant.overview(Period::Hours(2)).unwrap();
    let whole = overview.whole;
    assert_eq!((whole.allowed, whole.asked, whole.denied, whole.cost.0), (1, 1, 1, 250_000_000));
    assert_eq!((overview.waits, overview.waited), ([0, 1, 0, 0, 0], 30_000));

    // In the second case, the totals already include the records that are filled in.
    let emptied = "DELETE FROM tollbar_session_totals; DELETE FROM tollbar_tenant_totals;
        UPDATE tollbar_chains SET summed = 0;
        UPDATE tollbar_records SET category = 0, topic = '', cost = 0, waited = 0, settled = 0";
    for undone in [emptied, "UPDATE tollbar_records SET category = 0 WHERE waited = 0"] {
        scratch.connect().script(undone).unwrap();
        let tenant = scratch.host(options.clone()).tenant("local").unwrap();
        assert_eq!(tenant.overview(Period::Hours(2)).unwrap(), overview);
        assert_eq!(tenant.sessions(&Query::default()).unwrap()[0].cost, whole.cost);
        tenant.verify(None, |_| ()).unwrap();
    }
}

fn more_categories_than_are_listed_are_still_searched(scratch: &Scratch) {
    let tenant = scratch.tenant();
    let record = |nth: u64| {
        let request = json!({ "scope": format!("scope {nth}") });
        json!({ "id": nth.to_string(), "at": nth, "decision": "DENY", "request": request })
    };
    for numbers in [0..250, 250..400] {
        report(&tenant, numbers.map(record));
        let (all, mut query) = (records(&tenant), Query::default());
        (query.decision, query.limit) = (Some(Decision::Deny), 1000);
        assert_search(&tenant, &all, &query);
        query.scope = "scope 7".into();
        assert_search(&tenant, &all, &query);
    }
}

fn pruning_goes_by_receipt_and_gives_the_space_back(scratch: &Scratch) {
    let ((options, set_time), mut rng): ((Options, _), _) = (on_a_clock(), Rng::with_seed(1));
    let host = scratch.host(options);
    let tenant = host.tenant("local").unwrap();
    let mut record = |nth: u64| {
        let noise: String = (0..16_000).map(|_| rng.alphanumeric()).collect();
        json!({ "id": nth.to_string(), "at": 5, "received_at": 5, "matched_rule": noise })
    };
    report(&tenant, (0..200).map(&mut record));
    set_time(DAY);
    report(&tenant, [record(200)]);
    let full = host.size().unwrap();
    assert_eq!(tenant.prune(DAY, |_| ()), Ok(200));
    assert_eq!(records(&tenant)[0].received_at, Some(DAY));
    match &scratch.cluster {
        None => assert!(std::fs::metadata(&scratch.location).unwrap().len() < full / 4),
        Some(_) => {
            report(&tenant, (300..500).map(&mut record));
            assert!(host.size().unwrap() < full * 5 / 4, "the space is used again");
            set_time(2 * DAY);
            report(&tenant, [record(500)]);
            tenant.prune(2 * DAY, |_| ()).unwrap();
        }
    }
    host.compact().unwrap();
    assert!(host.size().unwrap() < full / 4);
    tenant.verify(None, |_| ()).unwrap();
}
