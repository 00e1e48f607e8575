//! Builds both wasm fronts into pkg/generated.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walrus::Module;
use wasm_bindgen_cli_support::Bindgen;

use crate::order::number_functions;
use crate::panics;
use crate::prune::prune;
use crate::setup::{self, WASM_TARGET};
use crate::tool::{both, cargo, is_fresh, node, root, run, target_dir};

const LLVM_OPTIONS: [&str; 5] = [
    // V8 sends a huge function to its optimiser after a few calls, which doubles the cold start.
    "-inline-max-stacksize=160",
    // Only small helpers are inlined: they give the most speed for their bytes.
    "-inlinedefault-threshold=10",
    "-inlinehint-threshold=25",
    "-unroll-threshold=0",
    "-unroll-runtime=false",
];

/// Gives the path of `tollbar.wasm`.
pub fn build() -> Result<PathBuf> {
    setup::npm_packages(&root())?;
    let compiled = compile()?;
    let folder = root().join("pkg/generated");
    fs::create_dir_all(&folder)?;
    let xtask = std::env::current_exe()?;
    let is_stale =
        |product: &Path, source: &Path| !(is_fresh(product, source) && is_fresh(product, &xtask));
    let (js_front, bound) = (compiled.join("tollbar_js.wasm"), folder.join("tollbar_bg.wasm"));
    let (abi_front, plain) = (compiled.join("tollbar_abi.wasm"), folder.join("tollbar.wasm"));
    // wasm-opt uses one core.
    both(
        || if is_stale(&bound, &js_front) { bind(&js_front, &bound) } else { Ok(()) },
        || {
            if !is_stale(&plain, &abi_front) {
                return Ok(());
            }
            let mut module = Module::from_buffer(&prune(&fs::read(&abi_front)?)?)?;
            optimise(&mut module, &abi_front, &plain)
        },
    )?;
    Ok(plain)
}

/// Writes the JavaScript front's wasm to `output`, and its glue beside it.
fn bind(compiled: &Path, output: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_bytes("tollbar_js", prune(&fs::read(compiled)?)?);
    bindgen.demangle(false).no_modules(true)?.omit_default_module_path(true);
    let mut bound = bindgen.generate_output()?;
    // The glue keeps its instance in a closure. Wrapped in a function, it serves one per guard.
    let glue =
        format!("export function createGlue() {{\n{}\nreturn wasm_bindgen;\n}}\n", bound.js());
    fs::write(output.with_file_name("glue.js"), glue)?;
    optimise(bound.wasm_mut(), compiled, output)
}

/// Gives the folder of the compiled modules.
fn compile() -> Result<PathBuf> {
    setup::wasm_target()?;
    let mut build = cargo();
    build.args(["build", "--locked", "--profile", "wasm", "--target", WASM_TARGET]);
    build.args(["--package", "tollbar-js", "--package", "tollbar-abi"]);
    let flags = [&format!("-Cllvm-args={}", LLVM_OPTIONS.join(" ")), "-Clink-arg=--emit-relocs"];
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    run(&mut build)?;
    Ok(target_dir().join(WASM_TARGET).join("wasm"))
}

/// `module` comes from the file `compiled`, beside which a copy with its names is left for profilers.
fn optimise(module: &mut Module, compiled: &Path, output: &Path) -> Result<()> {
    for for_linkers in ["linking", "reloc.CODE", "reloc.DATA"] {
        module.customs.remove_raw(for_linkers);
    }
    panics::erase_locations(module);
    let input = compiled.with_extension("named.wasm");
    fs::write(&input, number_functions(&module.emit_wasm())?)?;
    run(node()
        .args(["node_modules/binaryen/bin/wasm-opt", "-Os"])
        // V8 compiles a function whole at its first call, so inlining slows the start.
        .arg("--one-caller-inline-max-function-size=0")
        // Runs of zeros compress to less than the addresses of the pieces between them.
        .arg("--skip-pass=memory-packing")
        // Alignments are hints that engines ignore, so all get the same. The low memory is the far
        // end of the stack.
        .args(["--dealign", "--low-memory-unused"])
        .args(["--reorder-functions-by-name", "--strip-debug", "--strip-producers"])
        .arg(input)
        .arg("-o")
        .arg(output))
}
