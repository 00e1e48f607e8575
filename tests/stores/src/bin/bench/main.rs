//! The stores' part of `cargo xtask bench`. Prints a JSON object for each engine.

mod rate;
mod serve;
mod size;

use serde_json::json;
use tollbar_store_tests::Engine;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [command, location] = &arguments[..]
        && command == "verify"
    {
        return size::verify_here(location);
    }
    let is_quick = arguments.iter().any(|it| it == "--quick");
    for (name, engine) in [("SQLite", Engine::Sqlite), ("PostgreSQL", Engine::Postgres)] {
        if arguments.iter().any(|it| it == "serve") {
            println!("{}", serve::measure(name, engine, is_quick));
            continue;
        }
        let (bare, checks) = rate::measure(engine, if is_quick { 3 } else { 9 });
        let sizes = size::measure(engine, if is_quick { 10_000 } else { 100_000 });
        println!("{}", json!({ "name": name, "bare": bare, "checks": checks, "sizes": sizes }));
    }
}

fn memory_kib(process: &str, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))
        .expect("memory is read from Linux's /proc");
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.trim_end_matches("kB").trim().parse().ok())
        .unwrap()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The `nth` call of a fleet of 64 agents, whose sessions have 50 calls each.
fn call(nth: usize) -> tollbar_host::Request<'static> {
    let command = if nth % 10 == 3 {
        format!("shred notes-{nth}.txt")
    } else {
        format!("ls -l src/module_{nth}")
    };
    tollbar_host::Request {
        scope: "shell".into(),
        command: command.into(),
        agent_id: format!("agent-{}", nth % 64).into(),
        session_id: format!("session-{}-{}", nth % 64, nth / (64 * 50)).into(),
        ..Default::default()
    }
}
