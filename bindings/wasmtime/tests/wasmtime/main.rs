//! Tests of dist/tollbar.wasm, in one binary so that it is compiled once.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    reason = "tests fail by panicking"
)]

mod audit;
mod business;
mod differential;
mod guard;
mod host;
mod module;
#[path = "../../../../tests/random/mod.rs"]
mod random;
#[path = "../../../../tests/conformance/run_case.rs"]
mod run_case;
mod runtime;

use std::path::PathBuf;
use std::sync::LazyLock;

use tollbar_wasmtime::Module;

fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

static WASM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    std::fs::read(root().join("dist/tollbar.wasm"))
        .unwrap_or_else(|_| panic!("run `cargo xtask pack` first"))
});

static MODULE: LazyLock<Module> = LazyLock::new(|| Module::new(&WASM).unwrap());
