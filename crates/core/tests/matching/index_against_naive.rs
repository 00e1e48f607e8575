//! Holds the indexed matcher against one that tries every rule in the plainest way.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use fastrand::Rng;
use serde_json::{Value, json};
use tollbar_core::{MemoryLedger, Policy, Request};

const EFFECTS: [&str; 3] = ["deny", "require_approval", "allow"];

fn naive_wildcard(pattern: &[char], text: &[char]) -> bool {
    match pattern.split_first() {
        None => text.is_empty(),
        Some(('*', rest)) => (0..=text.len()).any(|skip| naive_wildcard(rest, &text[skip..])),
        Some((wanted, rest)) => {
            text.first().is_some_and(|c| *wanted == '?' || c == wanted)
                && naive_wildcard(rest, &text[1..])
        }
    }
}

fn naive_segments(pattern: &[&str], text: &[&str]) -> bool {
    match pattern.split_first() {
        None => text.is_empty(),
        Some((&"**", rest)) => (0..=text.len()).any(|skip| naive_segments(rest, &text[skip..])),
        Some((wanted, rest)) => {
            text.first().is_some_and(|segment| naive_wildcard(&chars(wanted), &chars(segment)))
                && naive_segments(rest, &text[1..])
        }
    }
}

fn chars(text: &str) -> Vec<char> {
    text.chars().collect()
}

fn naive_glob(pattern: &str, text: &str) -> bool {
    match pattern.contains("**") {
        true => {
            naive_segments(&Vec::from_iter(pattern.split('/')), &Vec::from_iter(text.split('/')))
        }
        false => naive_wildcard(&chars(pattern), &chars(text)),
    }
}

fn naive_hit(rule: &Value, request: &Request<'_>) -> bool {
    let globs = |pattern: &Value, text: &str| pattern.as_str().is_some_and(|p| naive_glob(p, text));
    let covers = |paths: &Vec<Value>| paths.iter().any(|path| globs(path, &request.path));
    globs(&rule["pattern"], &request.command)
        || globs(&rule["domain"], &request.domain)
        || rule["action"] == *request.action && rule["paths"].as_array().is_none_or(covers)
}

/// The message of the rule that should decide.
fn naive_decision<'b>(block: &'b Value, request: &Request<'_>) -> Option<&'b str> {
    let mut rules = EFFECTS.iter().flat_map(|effect| block[effect].as_array().unwrap());
    rules.find(|rule| naive_hit(rule, request))?["message"].as_str()
}

/// Texts from few enough pieces that patterns often hit, and often nearly hit.
struct Texts {
    random: Rng,
    length: usize,
}

impl Texts {
    fn of(&mut self, pieces: &[&str], wildcards: &[&str], joint: &str) -> String {
        let length = self.length + self.random.usize(0..3);
        let piece = |_| match self.random.u8(0..4) {
            0 if !wildcards.is_empty() => *self.random.choice(wildcards).unwrap(),
            _ => *self.random.choice(pieces).unwrap(),
        };
        (0..length).map(piece).collect::<Vec<_>>().join(joint)
    }

    fn command(&mut self, wildcards: &[&str]) -> String {
        self.of(&["a", "ab", "b ", "/", "é", "[語]"], wildcards, "")
    }

    fn path(&mut self, wildcards: &[&str]) -> String {
        self.of(&["a", "ab", "ba", "é", "{c}"], wildcards, "/")
    }

    fn domain(&mut self, wildcards: &[&str]) -> String {
        self.of(&["a", "ab", "ba", "c", "d"], wildcards, ".")
    }

    fn action(&mut self) -> String {
        self.of(&["r", "w"], &[], "").chars().take(self.length / 2 + 1).collect()
    }

    fn rule(&mut self, number: usize) -> Value {
        let mut rule = json!({ "message": number.to_string() });
        let fields = self.random.u8(1..8);
        if fields & 1 != 0 {
            rule["pattern"] = self.command(&["*", "?", "?", "/**/"]).into();
        }
        if fields & 2 != 0 {
            rule["domain"] = self.domain(&["*", "?", "a*"]).into();
        }
        if fields & 4 != 0 {
            rule["action"] = self.action().into();
            if self.random.u8(0..40) > 0 {
                rule["paths"] = (0..2).map(|_| self.path(&["*", "**", "?", "a*", "*?"])).collect();
            }
        }
        rule
    }
}

#[test]
fn the_index_finds_the_rule_that_trying_each_finds() {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..60 {
        // From too few rules to index, to more than the faster automaton takes.
        let (rules, length) = [(1, 1), (4, 2), (25, 4), (400, 8)][seed % 4];
        let mut texts = Texts { random: Rng::with_seed(seed as u64), length };
        let mut block = json!({ "scope": "custom" });
        for (nth, effect) in EFFECTS.iter().enumerate() {
            block[effect] = (0..rules).map(|number| texts.rule(nth * rules + number)).collect();
        }
        let document = json!({ "version": "1", "name": "random", "rules": [block] });
        let policy = Policy::parse(&document.to_string()).unwrap();
        for _ in 0..if rules > 100 { 60 } else { 200 } {
            let request = Request {
                scope: "custom".into(),
                command: texts.command(&["*"]).into(),
                action: texts.action().into(),
                path: texts.path(&[]).into(),
                domain: texts.domain(&[]).into(),
                ..Request::default()
            };
            let verdict = policy.evaluate(&request, &MemoryLedger::default(), 0);
            let found = (!verdict.matched_rule().is_empty()).then(|| verdict.reason());
            assert_eq!(
                found.as_deref(),
                naive_decision(&block, &request),
                "seed {seed}: {request:?}"
            );
            *if found.is_some() { &mut hits } else { &mut misses } += 1;
        }
    }
    assert!(hits > 1000 && misses > 1000, "{hits} hits, {misses} misses");
}
