//! Checks each table of decisions in docs/ against the policy in the YAML block before it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "tests fail by panicking")]

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tollbar_core::Request;
use tollbar_embed::Guard;

/// A row's cells, each without the backquotes around it.
fn cells(row: &str) -> Vec<String> {
    let cell = |text: &str| text.trim().trim_matches('`').replace('\0', "|");
    row.replace("\\|", "\0").trim_matches('|').split('|').map(cell).collect()
}

/// A tool call is written as its name, a space, and its arguments in JSON.
fn request(heading: &str, text: &str) -> Option<Value> {
    match heading {
        "Shell command" => Some(json!({ "scope": "shell", "command": text })),
        "Tool call" => {
            let (tool, arguments) = text.split_once(' ').unwrap();
            Some(json!({ "tool": tool, "args": arguments.parse::<Value>().unwrap() }))
        }
        _ => None,
    }
}

/// Gives the number of rows that it checked.
fn check_table(policy: &str, table: &str) -> usize {
    let mut rows = table.lines().map(cells);
    let headings = rows.next().unwrap();
    let [kind, second, more @ ..] = &headings[..] else { return 0 };
    if second != "Decision" {
        return 0;
    }
    let options = json!({ "root": "/srv/app", "home": "/home/dev" });
    let mut guard = Guard::new(serde_json::from_value(options).unwrap());
    let mut count = 0;
    for row in rows.skip(1) {
        let [text, decision, notes @ ..] = &row[..] else { panic!("a short row: {row:?}") };
        let Some(request) = request(kind, text) else { return 0 };
        assert_eq!(guard.load(policy).unwrap().warnings(), []);
        let json = request.to_string();
        let outcome =
            guard.evaluate(&mut Request::from_json(json.as_bytes()).unwrap(), || 0).outcome();
        assert_eq!(json!(outcome.decision), json!(decision), "{text}: {outcome:?}");
        if let Some((_, rule)) = more.iter().zip(notes).find(|(name, _)| *name == "matched_rule") {
            let rule = if rule.starts_with("none") { "" } else { rule };
            assert_eq!(outcome.matched_rule, rule, "{text}");
        }
        count += 1;
    }
    count
}

#[test]
fn every_row_gives_its_decision() {
    let mut count = 0;
    for page in fs::read_dir(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../docs")).unwrap()
    {
        let path = page.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        for example in fs::read_to_string(path).unwrap().split("```yaml\n").skip(1) {
            let (policy, after) = example.split_once("```").unwrap();
            let tables = after.split("\n\n").filter(|paragraph| paragraph.starts_with('|'));
            count += tables.map(|table| check_table(policy, table)).sum::<usize>();
        }
    }
    assert!(count > 50, "only {count} rows were found");
}
