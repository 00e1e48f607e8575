//! The quick check: the linters and the native tests of what has changed.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use crate::tool::{cargo, npm, output, program, run};
use crate::{python, setup};

/// Folders whose files a package tests, beside those under `crates/`.
const TESTED_BY: [(&str, &str); 3] = [
    ("policies/", "tollbar-cli"),
    ("programs/", "tollbar-read"),
    ("tests/conformance/", "tollbar-embed"),
];

/// These make every decision, so a change to one also runs the conformance corpus.
const DECIDING: [&str; 7] = ["text", "unicode", "plan", "catalog", "read", "rules", "core"];

/// The crates in folders of `crates/read`, whose tests cover them too.
const PARTS_OF_READ: [&str; 4] = ["recipes", "scripts", "syntax", "windows"];

/// Checks the files that differ from the commit `base`, or are new.
pub fn check(base: &str) -> Result<()> {
    let git = |arguments: &[&str]| {
        output(program("git").args(arguments))
            .with_context(|| format!("git cannot list what has changed since `{base}`"))
    };
    let changed = git(&["diff", "--name-only", "--diff-filter=d", base, "--"])?;
    let new = git(&["ls-files", "--others", "--exclude-standard"])?;
    let files: Vec<_> = changed.lines().chain(new.lines()).collect();
    if files.is_empty() {
        println!("Nothing differs from {base}.");
    }
    let has =
        |endings: &[&str]| files.iter().any(|file| endings.iter().any(|it| file.ends_with(it)));
    if has(&[".rs"]) {
        setup::linters()?;
        run(cargo().args(["fmt", "--all", "--check"]))?;
    }
    if has(&[".ts", ".js", ".mjs", ".json", ".css"]) {
        setup::npm_packages(&crate::tool::root())?;
        run(npm().args(["run", "lint"]))?;
    }
    if has(&[".py"]) {
        python::lint()?;
    }
    let packages: BTreeSet<_> = files.iter().flat_map(|file| packages_of(file)).collect();
    if packages.is_empty() {
        return Ok(());
    }
    let packages: Vec<_> = packages.iter().map(|name| format!("--package={name}")).collect();
    run(cargo().args(["clippy", "--all-targets"]).args(&packages).args(["--", "-D", "warnings"]))?;
    run(cargo().args(["test", "--quiet"]).args(&packages))
}

/// The packages whose tests cover `file`.
fn packages_of(file: &str) -> Vec<String> {
    match file.strip_prefix("crates/").and_then(|rest| rest.split_once('/')) {
        Some(("xtask", _)) => vec!["xtask".into()],
        Some((name, rest)) if DECIDING.contains(&name) => {
            let part = PARTS_OF_READ.into_iter().find(|part| rest.starts_with(part));
            [name, "embed"].into_iter().chain(part).map(|name| format!("tollbar-{name}")).collect()
        }
        Some((name, _)) => vec![format!("tollbar-{name}")],
        None => {
            let covering = TESTED_BY.iter().filter(|(folder, _)| file.starts_with(folder));
            covering.map(|(_, package)| String::from(*package)).collect()
        }
    }
}
