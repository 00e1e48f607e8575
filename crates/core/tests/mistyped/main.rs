//! Mistypes valid policies. A mutant must fail to load, warn, or allow nothing more, unless its kind
//! is listed in `remaining.rs`. Run it with `--nocapture` to see each one that slips through.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    clippy::string_slice,
    clippy::print_stdout,
    reason = "tests fail by panicking"
)]

mod lines;
mod probes;
mod remaining;
mod slips;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use lines::Line;
use remaining::REMAINING;
use tollbar_core::{Decision, Folders, Policy};
use tollbar_text::yaml;

fn folders() -> Folders {
    Folders { root: "/srv/app".into(), home: "/home/dev".into() }
}

fn files(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

/// The two beside this file, the starters, and those in the docs, each with its file's name.
fn policies() -> Vec<(String, String)> {
    let mut all = Vec::new();
    for file in ["tests/mistyped", "../../policies", "../../docs"].into_iter().flat_map(files) {
        let name = file.file_name().unwrap().to_str().unwrap().to_owned();
        let text = || fs::read_to_string(&file).unwrap();
        if name.ends_with(".yaml") && !name.ends_with("_test.yaml") {
            all.push((name, text()));
        } else if name.ends_with(".md") {
            let text = text();
            let blocks = text.split("```yaml\n").skip(1).map(|it| it.split("```").next().unwrap());
            let whole =
                blocks.filter(|it| it.starts_with("tollbar:") || it.starts_with("version:"));
            all.extend(whole.map(|policy| (name.clone(), policy.into())));
        }
    }
    assert!(all.len() >= 14, "only {} policies were found", all.len());
    all
}

#[test]
fn the_policies_themselves_have_no_warning() {
    for (name, text) in policies() {
        for folders in [folders(), Folders::default()] {
            assert_eq!(Policy::parse_in(&text, &folders).unwrap().warnings(), [], "{name}");
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Refused,
    Warned,
    NoLooser,
    /// With the slip, its field and an account of it.
    Looser(&'static str, String, String),
}

/// Makes each slip in the lines at these `places`.
fn mutate(name: &str, lines: &[Line], places: &[usize]) -> Vec<Fate> {
    let original = lines::text_of(lines);
    let probes = probes::of(&yaml::parse(&original).unwrap());
    let policy = Policy::parse_in(&original, &folders()).unwrap();
    assert_eq!(policy.warnings(), [], "{original}");
    let stopped = probes.iter().map(|probe| (probe, probe.decision(&policy)));
    let stopped: Vec<_> = stopped.filter(|(_, was)| *was > Decision::Allow).collect();
    let mut fates = Vec::new();
    for (nth, line) in places.iter().map(|nth| (*nth, &lines[*nth])) {
        let is_limit = line.keys.iter().any(|key| key.contains("limit") || key == "quotas");
        let is_looser = |mutant: &Policy| {
            let mut near = stopped.iter().filter(|(it, _)| is_limit || it.steps.len() <= 2);
            near.any(|(probe, was)| probe.decision(mutant) < *was)
        };
        for (slip, mutant) in slips::at(lines, nth) {
            let text = lines::text_of(&mutant);
            if text == original {
                continue;
            }
            fates.push(match Policy::parse_in(&text, &folders()) {
                Err(_) => Fate::Refused,
                Ok(loaded) if !loaded.warnings().is_empty() => Fate::Warned,
                Ok(loaded) if !is_looser(&loaded) => Fate::NoLooser,
                Ok(_) => {
                    let (place, written) =
                        (line.keys.join("."), lines::text_of(&mutant[nth..=nth]));
                    let account = format!("{name}, {} {place}: {:?}", line.scope, written.trim());
                    Fate::Looser(slip, line.field().into(), account)
                }
            });
        }
    }
    fates
}

/// The policy with only one scope's rules, for each scope, since a small one loads sooner.
fn by_scope(lines: &[Line]) -> Vec<Vec<Line>> {
    // A mark may be set in one scope, and asked about in another.
    if lines.iter().any(|it| it.key == "marked") {
        return vec![lines.to_vec()];
    }
    let mut known = BTreeSet::from([""]);
    let scopes = lines.iter().map(|it| &*it.scope).filter(|scope| known.insert(*scope));
    let with =
        |scope| lines.iter().filter(|it| ["", scope].contains(&&*it.scope)).cloned().collect();
    scopes.map(with).collect()
}

/// Its place in the policy, and for a pattern or path the wildcards at its ends.
fn kind(line: &Line) -> String {
    let text = line.text.as_deref().unwrap_or_default();
    let is_test = ["pattern", "paths", "domain"].contains(&line.field());
    let ends = [text.starts_with('*'), text.ends_with('*')].map(|has| has && is_test);
    let scope = if is_test || line.field() == "scope" { &line.scope } else { "" };
    format!("{scope} {:?} {} {ends:?}", line.keys, line.key.is_empty())
}

#[test]
fn a_slip_is_refused_or_named_or_lets_nothing_more_through() {
    let (mut seen, mut threads) = (BTreeSet::new(), Vec::new());
    for (name, text) in policies() {
        let format = Policy::parse(&text).unwrap().format();
        for lines in by_scope(&lines::of(&yaml::parse(&text).unwrap())) {
            // A second line of one kind would teach nothing, and nor would a mistyped remark.
            let is_new = |nth: &usize| {
                !["name", "description", "message"].contains(&lines[*nth].field())
                    && seen.insert(format!("{format:?} {}", kind(&lines[*nth])))
            };
            let (name, places): (_, Vec<_>) =
                (name.clone(), (0..lines.len()).filter(is_new).collect());
            threads.push(thread::spawn(move || mutate(&name, &lines, &places)));
        }
    }
    let mut fates: Vec<_> = threads.into_iter().flat_map(|it| it.join().unwrap()).collect();
    fates.sort();
    let mut found = BTreeSet::new();
    for fate in &fates {
        if let Fate::Looser(slip, field, account) = fate {
            println!("{slip}: {account}");
            found.insert((*slip, &**field));
        }
    }
    let [refused, warned, no_looser] = [Fate::Refused, Fate::Warned, Fate::NoLooser]
        .map(|fate| fates.iter().filter(|it| **it == fate).count());
    let looser = fates.len() - refused - warned - no_looser;
    println!("{refused} refused, {warned} warned of, {no_looser} no looser, {looser} looser");

    let listed = REMAINING.iter().flat_map(|(slip, fields)| fields.iter().map(|it| (*slip, *it)));
    let listed: BTreeSet<_> = listed.collect();
    let (new, gone): (Vec<_>, Vec<_>) =
        (found.difference(&listed).collect(), listed.difference(&found).collect());
    assert!(new.is_empty() && gone.is_empty(), "not listed: {new:?}\nno longer found: {gone:?}");
}
