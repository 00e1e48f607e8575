//! Builds the wasm of the npm package, and its glue, into pkg/generated.

use std::fs;
use std::path::Path;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::setup::{self, WASM_TARGET};
use crate::tool::{cargo, is_fresh, node, root, run, target_dir};

pub fn build_js_front() -> Result<()> {
    let compiled = compile("tollbar-js")?;
    let folder = root().join("pkg/generated");
    let optimised = folder.join("tollbar_bg.wasm");
    if is_fresh(&optimised, &compiled) && is_fresh(&optimised, &std::env::current_exe()?) {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&compiled).no_modules(true)?.omit_default_module_path(true);
    let mut bound = bindgen.generate_output()?;
    // The glue keeps its instance in a closure. Wrapped in a function, it serves one per guard.
    let glue =
        format!("export function createGlue() {{\n{}\nreturn wasm_bindgen;\n}}\n", bound.js());
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("glue.js"), glue)?;
    let unoptimised = compiled.with_extension("bound.wasm");
    bound.wasm_mut().emit_wasm_file(&unoptimised)?;
    optimise(&unoptimised, &optimised)
}

fn compile(package: &str) -> Result<std::path::PathBuf> {
    setup::wasm_target()?;
    let mut build = cargo();
    build.args([
        "build",
        "--locked",
        "--profile",
        "wasm",
        "--target",
        WASM_TARGET,
        "--package",
        package,
    ]);
    // V8 sends a huge function to its optimiser after a few calls, which doubles the cold start.
    let mut flags = String::from("-Cllvm-args=-inline-max-stacksize=64");
    // Panic locations would otherwise carry the builder's home folder into the package.
    if let Ok(cargo_home) = std::env::var("CARGO_HOME") {
        flags += &format!("\x1f--remap-path-prefix={cargo_home}=cargo");
    }
    build.env("CARGO_ENCODED_RUSTFLAGS", flags);
    run(&mut build)?;
    let file = format!("{}.wasm", package.replace('-', "_"));
    Ok(target_dir().join(WASM_TARGET).join("wasm").join(file))
}

fn optimise(input: &Path, output: &Path) -> Result<()> {
    run(node()
        .args(["node_modules/binaryen/bin/wasm-opt", "-O1", "--strip-debug", "--strip-producers"])
        // V8 compiles a function whole at its first call, so inlining slows the start.
        .arg("--one-caller-inline-max-function-size=0")
        .arg(input)
        .arg("-o")
        .arg(output))
}
