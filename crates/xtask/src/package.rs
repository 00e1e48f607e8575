//! Builds and packs the npm package.

use std::fs;

use anyhow::Result;

use crate::tool::{node, npm, root, run};
use crate::{setup, wasm};

pub fn build() -> Result<()> {
    setup::npm_packages(&root())?;
    wasm::build_js_front()?;
    run(node().arg("pkg/build.mjs"))
}

pub fn dist() -> Result<()> {
    build()?;
    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir(&dist)?;
    run(npm().args(["pack", "./pkg", "--loglevel=warn", "--pack-destination"]).arg(&dist))
}
