//! Builds the npm package, and packs the release files.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::tool::{cargo, node, npm, root, run, target_dir};
use crate::{python, wasm};

/// Gives the path of `tollbar.wasm`.
pub fn build() -> Result<PathBuf> {
    let wasm = wasm::build()?;
    run(node().arg("pkg/build.mjs"))?;
    Ok(wasm)
}

/// Packs all that is WebAssembly into an empty dist/.
pub fn pack() -> Result<PathBuf> {
    let wasm = build()?;
    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir(&dist)?;
    fs::copy(wasm, dist.join("tollbar.wasm"))?;
    run(npm().args(["pack", "./pkg", "--loglevel=warn", "--pack-destination"]).arg(&dist))?;
    Ok(dist)
}

/// Gives the path of the wheel.
pub fn pack_with_wheel() -> Result<PathBuf> {
    let dist = pack()?;
    python::wheel(&dist.join("tollbar.wasm"), &dist)
}

pub fn dist() -> Result<()> {
    pack_with_wheel()?;
    cli()
}

/// Adds the command to dist/, bare and as this platform's npm package.
pub fn cli() -> Result<()> {
    run(cargo().args(["build", "--locked", "--release", "--package", "tollbar-cli"]))?;
    let (name, dist) = (format!("tollbar{}", std::env::consts::EXE_SUFFIX), root().join("dist"));
    fs::create_dir_all(&dist)?;
    fs::copy(target_dir().join("release").join(&name), dist.join(&name))?;
    run(node().arg("pkg/pack-cli.mjs").arg(dist.join(name)).arg(dist))
}

/// Packs each crate that is published. Unless `flags` say otherwise, it is built from its archive.
pub fn crates(flags: &[&str]) -> Result<()> {
    let names = [
        "text", "unicode", "plan", "catalog", "programs", "syntax", "recipes", "scripts",
        "windows", "read", "rules", "core", "embed", "host", "server", "gateway", "policies",
        "cli", "wasmtime",
    ];
    let packages = names.map(|name| format!("--package=tollbar-{name}"));
    run(cargo().args(["package", "--locked", "--allow-dirty"]).args(packages).args(flags))
}
