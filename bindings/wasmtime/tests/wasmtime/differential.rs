//! The same random policies and requests, natively, in wasmtime and in Node.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};
use tollbar_wasmtime::{Explanation, Request};

use crate::random::Random;
use crate::run_case::{Native, Runtime};
use crate::runtime::Wasmtime;

const SEEDS: u64 = 500;
const REQUESTS: usize = 40;
const MILLIS_BETWEEN_REQUESTS: u64 = 400;

fn script(seed: u64) -> Value {
    let mut random = Random::new(seed);
    let (root, home) =
        [("", ""), ("/srv/app", "/home/dev"), ("C:/Work", "C:/Users/dev")][random.below(3)];
    let policy = random.policy().to_string();
    let requests: Vec<_> = (0..REQUESTS as u64)
        .map(|nth| json!([nth * MILLIS_BETWEEN_REQUESTS, random.request()]))
        .collect();
    json!({ "options": { "root": root, "home": home }, "policy": policy, "requests": requests })
}

/// For each request its explanation, its result, and whether it was booked.
fn play<R: Runtime>(
    mut runtime: R,
    explain: fn(&R, Request<'static>) -> Explanation,
    script: &Value,
) -> Value {
    runtime.open(&serde_json::from_value(script["options"].clone()).unwrap());
    runtime.load(script["policy"].as_str().unwrap()).unwrap();
    let answer = |step: &Value| {
        runtime.set_time(step[0].as_u64().unwrap());
        let explanation = explain(&runtime, serde_json::from_value(step[1].clone()).unwrap());
        let mut outcome = runtime.check(&step[1]);
        outcome.approval_id = outcome.approval_id.map(|_| "an id".into());
        let is_booked = outcome.id.take().is_some();
        json!([explanation, outcome, is_booked])
    };
    script["requests"].as_array().unwrap().iter().map(answer).collect()
}

fn play_in_node(scripts: &[Value]) -> Vec<Value> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!(scripts).to_string()).unwrap();
    let output = Command::new("node")
        .arg(crate::root().join("tests/node/play.mjs"))
        .arg(file.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn no_runtime_differs() {
    let scripts: Vec<_> = (0..SEEDS).map(script).collect();
    let in_node = play_in_node(&scripts);
    let mut rules = BTreeSet::new();
    for (seed, script) in scripts.iter().enumerate() {
        let native = play(
            Native::default(),
            |native, request| native.guard.explain(&mut { request }, native.now),
            script,
        );
        let wasmtime =
            play(Wasmtime::default(), |wasm, request| wasm.guard().explain(&request), script);
        for nth in 0..REQUESTS {
            let request = &script["requests"][nth];
            assert_eq!(native[nth], wasmtime[nth], "wasmtime, seed {seed}: {request}");
            assert_eq!(native[nth], in_node[seed][nth], "Node, seed {seed}: {request}");
            rules.insert(native[nth][1]["matched_rule"].to_string());
        }
    }
    assert!(rules.len() > 100, "only {} rules decided", rules.len());
}
