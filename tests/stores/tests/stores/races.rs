//! Four processes that race on one store, while they are killed and replaced.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use serde_json::{Value, json};
use tollbar_core::{AllowedBy, Cause};
use tollbar_host::Decision;
use tollbar_store_tests::{BUSINESS_POLICY, Scratch, policy, request};

use crate::support::{Agent, records};

on_both_engines!(no_reviewer_counts_twice, no_quota_is_exceeded);

const KILLS: usize = 8;
/// Between two kills, however slow the machine is.
const ANSWERS: usize = 60;

/// All that the processes of `src/bin/racer.rs` printed while they did this `job`.
fn race(scratch: &Scratch, job: &str) -> Vec<Value> {
    let (sender, lines) = std::sync::mpsc::channel();
    let start = |nth: usize| {
        let arguments = [&*scratch.location, job, &format!("r{nth}")];
        let mut racer = Agent::start_program(env!("CARGO_BIN_EXE_racer"), &arguments);
        let (lines, sender) = (racer.lines.take().unwrap(), sender.clone());
        let whole = lines.filter_map(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
        std::thread::spawn(move || whole.for_each(|line| sender.send(line).unwrap()));
        racer
    };
    let (mut racers, mut said): (Vec<_>, Vec<_>) = ((0..4).map(start).collect(), Vec::new());
    for nth in 4..4 + KILLS {
        said.extend((0..ANSWERS).map(|_| lines.recv_timeout(Duration::from_secs(60)).unwrap()));
        drop(racers.swap_remove(fastrand::usize(..4)));
        racers.push(start(nth));
    }
    drop((racers, sender));
    said.into_iter().chain(lines).collect()
}

fn no_quota_is_exceeded(scratch: &Scratch) {
    let tenant = scratch.tenant();
    let said = race(scratch, "refund");
    tenant.verify(None, |_| ()).unwrap();
    let trail = records(&tenant);
    let ids: HashSet<_> = trail.iter().map(|record| &*record.id).collect();
    assert!(said.iter().all(|answer| ids.contains(answer["id"].as_str().unwrap())));

    // The trail has the order in which the store took the steps.
    let (mut cents, mut paid) = (BTreeMap::<String, u64>::new(), HashMap::new());
    for record in &trail {
        if record.failed {
            let (customer, amount) = paid.remove(&record.settles).unwrap();
            *cents.entry(customer).or_default() -= amount;
        }
        let Some(decision) = record.decision else { continue };
        let args = &record.request["args"];
        let customer = args["customer"].to_string().replace('"', "");
        let amount = (args["amount"].as_f64().unwrap() * 100.0).round() as u64;
        let sum = cents.entry(customer.clone()).or_default();
        assert_eq!(*sum + amount > 50_000, decision == Decision::Deny, "{sum}: {record:?}");
        if decision == Decision::Allow {
            *sum += amount;
            paid.insert(record.id.clone(), (customer, amount));
        }
    }
    assert!(trail.iter().any(|record| record.failed));
    assert!(trail.iter().any(|record| record.allowed_by == Some(AllowedBy::Person)));
    assert!(trail.iter().any(|record| record.cause() == Some(Cause::Quota)));

    // Each count holds exactly what the trail says was paid.
    for (customer, sum) in cents.iter().take(20) {
        let all = json!({ "tool": "refund", "args": { "customer": customer, "amount": 501 } });
        let reason = tenant.check(policy(BUSINESS_POLICY), request(all)).unwrap().reason;
        assert!(reason.contains(&format!(": {} of 500", *sum as f64 / 100.0)), "{sum}: {reason}");
    }
    println!("{KILLS} kills, {} records, {} customers", trail.len(), cents.len());
}

fn no_reviewer_counts_twice(scratch: &Scratch) {
    let tenant = scratch.tenant();
    let said = race(scratch, "approve");
    tenant.verify(None, |_| ()).unwrap();
    let (mut people, mut used) = (HashMap::<String, Vec<String>>::new(), HashSet::new());
    for record in records(&tenant) {
        let so_far = people.entry(record.approval_id.clone()).or_default();
        if record.decision == Some(Decision::Allow) {
            assert_eq!(so_far.len(), 3, "{record:?}");
            assert!(used.insert(record.approval_id), "an approval was used twice");
        } else if let (None, Some(answer)) = (record.decision, &record.resolution) {
            let person = answer.by.trim().to_lowercase();
            assert!(!so_far.contains(&person), "{record:?}");
            so_far.push(person);
        }
    }
    // Each yes that was acknowledged is on the trail, and the store has no other.
    let names = |approval: &Value| -> Vec<String> {
        let answers = approval["approved_by"].as_array().into_iter().flatten();
        answers.map(|it| it["by"].as_str().unwrap().trim().to_lowercase()).collect()
    };
    for approval in &said {
        assert!(people[approval["id"].as_str().unwrap()].starts_with(&names(approval)));
    }
    for (id, on_trail) in &people {
        assert_eq!(names(&json!(tenant.approval(id).unwrap())), *on_trail);
    }
    assert!(!used.is_empty());
    println!("{KILLS} kills, {} answers, {} approvals used", said.len(), used.len());
}
