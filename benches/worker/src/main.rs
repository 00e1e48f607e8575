//! The native and wasmtime rows of the benchmarks. It speaks the protocol of harness/worker.mjs.
//!
//! `tollbar-bench-worker [WASM]` decides natively, or with that module under wasmtime.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use serde::Deserialize;
use serde_json::json;
use tollbar_core::{Folders, MemoryLedger, Outcome, Policy, Request};
use tollbar_wasmtime::{Guard, Module, Options};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Message {
    Load { load: String, requests: Vec<Request<'static>> },
    Time { time_ms: f64 },
    Checks { checks: usize },
}

enum Engine {
    Native(Box<Policy>, Box<MemoryLedger>),
    Wasmtime(Box<Guard>),
}

impl Engine {
    fn load(wasm: Option<&str>, policy: &str) -> Result<Self> {
        let text = std::fs::read_to_string(policy)?;
        let folders = Folders { root: "/srv/app".into(), home: "/home/dev".into() };
        let Some(wasm) = wasm else {
            return Ok(Self::Native(Box::new(Policy::parse_in(&text, &folders)?), Box::default()));
        };
        let mut options = Options::default();
        (options.root, options.home) = (folders.root, folders.home);
        Ok(Self::Wasmtime(Box::new(Guard::load(
            &Module::new(&std::fs::read(wasm)?)?,
            &text,
            options,
        )?)))
    }

    fn evaluate(&self, request: &Request<'_>) -> Outcome {
        match self {
            Self::Native(policy, ledger) => policy.evaluate(request, &**ledger, 0).outcome(),
            Self::Wasmtime(guard) => guard.evaluate(request),
        }
    }
}

fn main() -> Result<()> {
    let wasm = std::env::args().nth(1);
    let mut loaded = None;
    for line in std::io::stdin().lines() {
        let answer = match (serde_json::from_str(&line?)?, &loaded) {
            (Message::Load { load, requests }, _) => {
                let engine = Engine::load(wasm.as_deref(), &load)?;
                let decisions: Vec<_> =
                    requests.iter().map(|request| engine.evaluate(request).decision).collect();
                loaded = Some((engine, requests));
                json!({ "decisions": decisions })
            }
            (Message::Time { time_ms }, Some((engine, requests))) => {
                json!({ "microsPerDecision": micros_per_decision(engine, requests, time_ms) })
            }
            (Message::Checks { checks }, Some((Engine::Wasmtime(guard), requests))) => {
                let outcomes =
                    requests.iter().cycle().take(checks).map(|request| guard.check(request));
                let booked = outcomes.filter(|outcome| outcome.id.is_some()).count();
                json!({ "booked": booked, "memoryBytes": guard.memory_bytes() })
            }
            _ => return Err("this message needs a loaded engine that can answer it".into()),
        };
        println!("{answer}");
    }
    Ok(())
}

fn micros_per_decision(engine: &Engine, requests: &[Request<'_>], millis: f64) -> f64 {
    let (start, mut count) = (Instant::now(), 0);
    while start.elapsed().as_secs_f64() * 1e3 < millis {
        requests.iter().for_each(|request| drop(black_box(engine.evaluate(black_box(request)))));
        count += requests.len();
    }
    start.elapsed().as_secs_f64() * 1e6 / count as f64
}
