//! `cargo xtask`: builds, tests, benchmarks and packs Tollbar.

mod api;
mod check;
mod order;
mod package;
mod panics;
mod prune;
mod python;
mod setup;
mod tool;
mod wasm;

use std::process::ExitCode;

use anyhow::{Result, bail};

use tool::{both, cargo, node, npm, program, root, run, target_dir};

const USAGE: &str = "usage: cargo xtask COMMAND

  demo          build, then judge a coding agent's work under the starter policy
  playground    build, then serve the playground on this machine
  check [BASE]  lint and natively test what differs from the commit BASE (HEAD)
  test          run the formatters, linters, type checker and every test
  bench [ARGS]  run the side-by-side benchmarks
  dist          pack the release files into dist/
  pack          the npm tarball and tollbar.wasm alone
  wheel         those and the wheel
  cli           the command alone, bare and for npm
  crates        pack each crate, and build it from its archive
  npm           only build the npm package, in pkg/
  wasm          only build the WebAssembly, into pkg/generated/
  rust-api      print the public items of the library crates";

const PLAYGROUND: &str = "examples/playground";
const SERVE_TESTS: &str = "tests/serve";
const FRAMEWORK_TESTS: &str = "tests/frameworks";
const RUNTIME_TESTS: &str = "tests/runtimes";
/// These have no tests, and take long to build.
const UNTESTED: [&str; 2] = ["tollbar-bench-worker", "tollbar-fuzz"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &[String]) -> Result<()> {
    match arguments.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("demo", [])) => demo(),
        Some(("playground", [])) => playground(),
        Some(("check", [])) => check::check("HEAD"),
        Some(("check", [base])) => check::check(base),
        Some(("test", [])) => test(),
        Some(("bench", arguments)) => bench(arguments),
        Some(("dist", [])) => package::dist(),
        Some(("pack", [])) => package::pack().map(drop),
        Some(("wheel", [])) => package::pack_with_wheel().map(drop),
        Some(("cli", [])) => package::cli(),
        Some(("crates", [])) => package::crates(&[]),
        Some(("npm", [])) => package::build().map(drop),
        Some(("rust-api", [])) => api::print(),
        Some(("wasm", [])) => wasm::build().map(drop),
        Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("{USAGE}"),
    }
}

fn demo() -> Result<()> {
    package::build()?;
    run(node().arg("examples/demo.mjs"))
}

fn playground() -> Result<()> {
    package::pack()?;
    npm_script(PLAYGROUND, "start")
}

/// Runs a script of a folder that has packages of its own.
fn npm_script(folder: &str, script: &str) -> Result<()> {
    let folder = root().join(folder);
    setup::npm_packages(&folder)?;
    run(npm().arg(script).current_dir(folder))
}

fn test() -> Result<()> {
    setup::linters()?;
    setup::interpreters()?;
    setup::chromium()?;
    setup::postgres()?;
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args([
        "clippy",
        "--workspace",
        "--all-targets",
        "--locked",
        "--",
        "-D",
        "warnings",
    ]))?;
    let wheel = package::pack_with_wheel()?;
    let native = || {
        run(cargo()
            .args(["test", "--locked", "--workspace"])
            .args(UNTESTED.iter().flat_map(|name| ["--exclude", name])))?;
        run_examples()
    };
    let downloads = || {
        for folder in [SERVE_TESTS, FRAMEWORK_TESTS, RUNTIME_TESTS, PLAYGROUND] {
            setup::npm_packages(&root().join(folder))?;
        }
        python::Environment::with("vanzik", "tests/serve/requirements.txt")?;
        python::Environment::with("telemetry", "tests/serve/telemetry.txt")?.install(&wheel)?;
        python::lint()?;
        run(npm().args(["run", "lint"]))
    };
    both(native, downloads)?;
    // Each of these mostly waits, or keeps one core busy.
    let with_python = || {
        python::test(&wheel)?;
        npm_script(FRAMEWORK_TESTS, "test")?;
        npm_script(PLAYGROUND, "test")
    };
    let others = || {
        run(npm().arg("test"))?;
        npm_script(RUNTIME_TESTS, "test")?;
        npm_script(SERVE_TESTS, "test")
    };
    both(with_python, others)?;
    run(node().args(["--test", "--test-reporter=spec", "tests/api/api.test.mjs"]))?;
    // Building them takes five minutes more, and a release does that.
    package::crates(&["--no-verify"])?;
    run(node().args(["--test", "--test-reporter=spec", "tests/installs/installs.test.mjs"]))
}

/// `cargo test` has built them.
fn run_examples() -> Result<()> {
    let example = |name| program(target_dir().join("debug/examples").join(name));
    let folder = target_dir().join("example-store");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder)?;
    let store = folder.join("tollbar.db");
    for name in ["agent", "stored_wasm_agent"] {
        run(example(name).arg("dist/tollbar.wasm").arg(&store))?;
    }
    run(example("stored_agent").arg(&store))
}

fn bench(arguments: &[String]) -> Result<()> {
    let wheel = package::pack_with_wheel()?;
    python::Environment::with("bench", "benches/requirements.txt")?.install(&wheel)?;
    let workers = ["tollbar-bench-worker", "tollbar-store-tests", "tollbar-cli"]
        .map(|name| ["--package", name]);
    run(cargo().args(["build", "--locked", "--release"]).args(workers.concat()))?;
    setup::npm_packages(&root().join("benches"))?;
    run(node().arg("benches/run.mjs").args(arguments))
}
