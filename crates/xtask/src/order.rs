//! Puts functions with similar code side by side, where they compress better.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use walrus::Module;
use wasmparser::{Parser, Payload};

/// Two functions are alike as far as they share runs of this many bytes.
const RUN_BYTES: usize = 6;
/// A run that more functions have says nothing about any two of them.
const MAX_SHARERS: usize = 200;
/// How much of its pull a function keeps with each one that is placed after it.
const FADING: f64 = 0.8;

/// Gives `module` with each function's place before its name, for wasm-opt to sort by.
pub fn number_functions(module: &[u8]) -> Result<Vec<u8>> {
    let mut runs = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        if let Payload::CodeSectionEntry(body) = payload? {
            let mut seen = HashSet::new();
            runs.push(body.as_bytes().windows(RUN_BYTES).filter(|run| seen.insert(*run)).collect());
        }
    }
    let mut module = Module::from_buffer(module)?;
    let ids: Vec<_> = module.funcs.iter_local().map(|(id, _)| id).collect();
    for (place, id) in by_likeness(&runs).into_iter().filter_map(|it| ids.get(it)).enumerate() {
        let name = &mut module.funcs.get_mut(*id).name;
        *name = Some(format!("f{place:05} {}", name.as_deref().unwrap_or_default()));
    }
    Ok(module.emit_wasm())
}

/// Each next function is the one that has most in common with those just before it.
fn by_likeness(runs: &[Vec<&[u8]>]) -> Vec<usize> {
    let mut sharers = HashMap::<_, Vec<_>>::new();
    for (function, own) in runs.iter().enumerate() {
        own.iter().for_each(|run| sharers.entry(*run).or_default().push(function));
    }
    sharers.retain(|_, functions| functions.len() < MAX_SHARERS);
    let weights: Vec<_> = runs.iter().map(|own| (own.len() as f64 + 10.0).sqrt().recip()).collect();
    // One that is placed has none.
    let mut pulls = vec![Some(0.0); runs.len()];
    let mut order = Vec::new();
    loop {
        let left = pulls.iter().zip(&weights).enumerate();
        let left =
            left.filter_map(|(function, (pull, weight))| Some((function, (*pull)? * weight)));
        let Some((next, _)) = left.max_by(|a, b| a.1.total_cmp(&b.1)) else { return order };
        order.push(next);
        pulls.get_mut(next).map(Option::take);
        pulls.iter_mut().flatten().for_each(|pull| *pull *= FADING);
        for functions in runs.get(next).into_iter().flatten().filter_map(|run| sharers.get(run)) {
            let share = (functions.len() as f64).sqrt().recip();
            for function in functions {
                if let Some(Some(pull)) = pulls.get_mut(*function) {
                    *pull += share;
                }
            }
        }
    }
}
