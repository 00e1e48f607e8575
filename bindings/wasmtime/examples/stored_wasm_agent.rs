//! A scripted agent that decides inside the wasm, and stores its trail. Nothing is really run.
//!
//! `cargo xtask pack`, then
//! `cargo run --release -p tollbar-wasmtime --example stored_wasm_agent dist/tollbar.wasm FILE`

use std::error::Error;
use std::sync::Arc;

use tollbar_host::Host;
use tollbar_wasmtime::{Guard, Module, Request};

const POLICY: &str = r#"
tollbar: 1
rules:
  - scope: shell
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "git *" }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, store] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the path of tollbar.wasm, and a file or a postgres:// URL".into());
    };
    let guard =
        Arc::new(Guard::load(&Module::new(&std::fs::read(wasm)?)?, POLICY, Default::default())?);
    let tenant = Host::open(store, Default::default())?.tenant("local")?;

    for command in ["git status", "git push"] {
        let request =
            Request { scope: "shell".into(), command: command.into(), ..Request::default() };
        println!("{command}: {:?}", tenant.check(guard.clone(), request)?.decision);
    }
    println!("pending: {}", tenant.pending()?.len());
    Ok(())
}
