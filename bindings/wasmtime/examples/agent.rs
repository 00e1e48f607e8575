//! A scripted agent whose workers share one guard, and so one budget. Nothing is really run.
//!
//! `cargo xtask pack`, then `cargo run --release -p tollbar-wasmtime --example agent dist/tollbar.wasm`

use std::error::Error;

use tollbar_wasmtime::{Decision, Guard, Module, Options, Request};

const POLICY: &str = r#"
tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "rm -rf *", message: Clean up with cargo clean }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "cargo *" }, { pattern: "git *" }]
  - scope: cost
    limits: { max_per_agent: "$1" }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of tollbar.wasm")?;
    let module = Module::new(&std::fs::read(path)?)?;
    let mut options = Options::default();
    options.agent_id = "builder".into();
    let guard = Guard::load(&module, POLICY, options)?;

    for command in ["cargo test && git status", "git -C web push", "/bin/rm -fr target"] {
        let outcome = guard.check(&Request {
            scope: "shell".into(),
            command: command.into(),
            ..Request::default()
        });
        println!("{:?}: {command} ({})", outcome.decision, outcome.reason);
    }

    let model_call = Request { scope: "cost".into(), est_cost: 0.25, ..Request::default() };
    let is_paid = || guard.check(&model_call).decision == Decision::Allow;
    let paid = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..8).map(|_| scope.spawn(is_paid)).collect();
        workers.into_iter().filter_map(|worker| worker.join().ok()).filter(|paid| *paid).count()
    });
    println!("{paid} of 8 workers got a model call out of the $1 budget");
    Ok(())
}
