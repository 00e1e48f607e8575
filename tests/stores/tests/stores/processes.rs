//! Hosts in several processes: racing, and killed. `KILLS=200` makes that many kills.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde_json::{Value, json};
use tollbar_core::AllowedBy;
use tollbar_host::{ApprovalState, Decision};
use tollbar_store_tests::Scratch;

use crate::support::{Agent, check, records, shell, with};

on_both_engines!(
    four_race_for_one_approval,
    four_race_for_one_budget,
    kills_lose_nothing_acknowledged
);

/// How many of `times` tries by each agent are allowed.
fn race(agents: &mut [Agent], request: &Value, times: usize) -> usize {
    (0..times).for_each(|_| agents.iter_mut().for_each(|agent| agent.send(request)));
    let answers: Vec<_> =
        agents.iter_mut().flat_map(|agent| (0..times).map(|_| agent.answer())).collect();
    assert!(answers.iter().all(|answer| answer["error"].is_null()), "{answers:?}");
    answers.iter().filter(|answer| answer["decision"] == "ALLOW").count()
}

fn four_race_for_one_approval(scratch: &Scratch) {
    let (tenant, mut agents) =
        (scratch.tenant(), [(); 4].map(|()| Agent::start(&[&scratch.location])));
    for round in 0..25 {
        let push = shell(&format!("git push origin b{round}"));
        assert_eq!(race(&mut agents, &push, 1), 0);
        let [approval] = &tenant
            .pending()
            .unwrap()
            .into_iter()
            .filter(|it| it.request == push)
            .collect::<Vec<_>>()[..]
        else {
            panic!("one action has several approvals");
        };
        tenant.approve(&approval.id, "ana", "").unwrap();
        assert_eq!(race(&mut agents, &with(push, "approval_id", &*approval.id), 1), 1);
    }
    assert_eq!(tenant.verify(None, |_| ()).unwrap().records, 25 * 9);
}

fn four_race_for_one_budget(scratch: &Scratch) {
    let mut agents = [(); 4].map(|()| Agent::start(&[&scratch.location]));
    assert_eq!(
        race(&mut agents, &json!({ "scope": "cost", "session_id": "s", "est_cost": 0.7 }), 60),
        142
    );
    assert_eq!(scratch.tenant().verify(None, |_| ()).unwrap().records, 240);
}

/// All that an agent under load printed before it was killed. Every tenth time, so is its server.
fn acknowledged_before_kill(scratch: &Scratch, nth: usize) -> Vec<Value> {
    let mut agent = Agent::start(&[&scratch.location, &format!("k{nth}")]);
    let lines = agent.lines.take().unwrap();
    let mut answers = lines.filter_map(|line| serde_json::from_str(&line.ok()?).ok());
    // However slow the machine is, the first agent gets as far as using an approval.
    let mut early = Vec::<Value>::new();
    while nth == 0 && early.last().is_none_or(|it| it["matched_rule"] != "allow:approved") {
        early.push(answers.next().unwrap());
    }
    let reader = std::thread::spawn(|| early.into_iter().chain(answers).collect());
    std::thread::sleep(Duration::from_micros(fastrand::u64(20_000..200_000)));
    let crashed =
        scratch.cluster.as_ref().filter(|_| nth % 10 == 3).inspect(|cluster| cluster.stop());
    drop(agent);
    crashed.inspect(|cluster| cluster.start(""));
    reader.join().unwrap()
}

fn kills_lose_nothing_acknowledged(scratch: &Scratch) {
    let kills = std::env::var("KILLS").map_or(6, |kills| kills.parse().unwrap());
    let said: Vec<_> = (0..kills).flat_map(|nth| acknowledged_before_kill(scratch, nth)).collect();
    let tenant = scratch.tenant();
    let verified = tenant.verify(None, |_| ()).unwrap();
    let trail = records(&tenant);
    let ids: HashSet<_> = trail.iter().map(|record| &*record.id).collect();
    let used: Vec<_> = trail
        .iter()
        .filter(|it| it.allowed_by == Some(AllowedBy::Person))
        .map(|it| &*it.approval_id)
        .collect();
    let once: HashSet<_> = used.iter().copied().collect();
    assert!(!used.is_empty() && once.len() == used.len());
    for answer in &said {
        assert!(answer["id"].as_str().is_none_or(|id| ids.contains(id)), "{answer} is lost");
        let Some(id) = answer["approved"].as_str().or(answer["approval_id"].as_str()) else {
            continue;
        };
        let state = tenant.approval(id).unwrap().state;
        assert_eq!(state == ApprovalState::Used, once.contains(id), "{answer}");
        assert!(
            state != ApprovalState::Pending || answer["decision"] == "REQUIRE_APPROVAL",
            "{answer}"
        );
    }
    // Each budget holds exactly what the trail says was allowed.
    let mut spent = HashMap::<&str, u32>::new();
    for record in trail.iter().filter(|record| record.decision == Some(Decision::Allow)) {
        *spent.entry(&record.session_id).or_default() += 1;
    }
    std::thread::scope(|scope| {
        for sessions in
            spent.iter().collect::<Vec<_>>().chunks(spent.len().div_ceil(32)).map(Vec::from)
        {
            let tenant = &tenant;
            scope.spawn(move || {
                for (session, dollars) in sessions {
                    let reason = check(
                        tenant,
                        json!({ "scope": "cost", "session_id": session, "est_cost": 100 }),
                    )
                    .reason;
                    assert!(
                        reason.contains(&format!("spent ${dollars}.00 ")),
                        "{session}: {reason}"
                    );
                }
            });
        }
    });
    println!(
        "{kills} kills, {} answers, {} records, {} approvals used",
        said.len(),
        verified.records,
        used.len()
    );
}
