//! `check --jsonl`

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{POLICY, Project, repository};

const LS: &str = r#"{"scope": "shell", "command": "ls"}"#;

#[test]
fn the_field_cases_pass() {
    let corpus =
        std::fs::read_to_string(repository("tests/conformance/cases/field.jsonl")).unwrap();
    let mut by_policy = BTreeMap::<_, Vec<_>>::new();
    for case in corpus.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if let (Some(policy), true) = (case["policy"].as_str(), case["request"].is_object()) {
            by_policy.entry(policy.to_owned()).or_default().push(case);
        }
    }
    assert!(!by_policy.is_empty());
    for (policy, cases) in by_policy {
        let policy = repository("tests/conformance/policies").join(policy);
        let input: String = cases.iter().map(|case| format!("{}\n", case["request"])).collect();
        let args = ["check", "--jsonl", "--policy", policy.to_str().unwrap()];
        let results = Project::empty().feed(&args, input).json_lines();
        assert_eq!(results.len(), cases.len());
        for (case, result) in cases.iter().zip(results) {
            let expect = &case["expect"];
            let accepted = expect.as_array().map_or(std::slice::from_ref(expect), Vec::as_slice);
            assert!(accepted.contains(&result["decision"]), "{case} gave {result}");
            assert!(
                case.get("expect_rule").is_none_or(|rule| *rule == result["matched_rule"]),
                "{case}"
            );
        }
    }
}

#[test]
fn a_bad_line_is_denied_and_the_stream_goes_on() {
    let project = Project::with_policy(POLICY);
    let (long, deep) =
        (LS.to_owned() + &" ".repeat(129 << 20), r#"{"args":"#.to_owned() + &"[".repeat(9999));
    let lines: [(&[u8], &str); 6] = [
        (b"{", "EOF"),
        (b"[]", "object"),
        (br#"{"comand": "ls"}"#, "comand"),
        (b"{\"command\": \"\xff\"}", "UTF-8"),
        (long.as_bytes(), "larger than 64 MiB"),
        (deep.as_bytes(), "recursion"),
    ];
    for (line, cause) in lines {
        let run = project.feed(&["check", "--jsonl"], [line, b"\n", LS.as_bytes()].concat());
        run.assert(0, cause);
        let rules: Vec<_> =
            run.json_lines().iter().map(|line| line["matched_rule"].clone()).collect();
        assert_eq!(rules, ["deny:request:invalid", "allow:shell:ls *"]);
    }
}

#[test]
fn each_line_has_a_fresh_ledger_however_it_is_saved() {
    let line = r#"{"scope": "cost", "est_cost": 0.9, "session_id": "s"}"#;
    let input = format!("\u{feff}{line}\r\n\r\n \t\n{line}");
    let results = Project::with_policy(POLICY).feed(&["check", "--jsonl"], input).json_lines();
    assert_eq!(results.iter().map(|line| &line["decision"]).collect::<Vec<_>>(), ["ALLOW"; 2]);
}

#[test]
fn a_line_is_answered_before_the_input_ends() {
    let project = Project::with_policy(POLICY);
    let mut command = project.command(&["check", "--jsonl"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{LS}").unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(child.wait().unwrap().success() && answer.contains("ALLOW"));
}

#[test]
fn values_that_json_cannot_carry_are_decided_as_in_the_bindings() {
    let corpus = std::fs::read(crate::support::repository("tests/conformance/values.json"));
    let corpus: serde_json::Value = serde_json::from_slice(&corpus.unwrap()).unwrap();
    let project = Project::with_policy(corpus["policy_text"].as_str().unwrap());
    for case in corpus["cases"].as_array().unwrap() {
        let line = format!(r#"{{"tool": "pay", "args": {}}}"#, case["args"].as_str().unwrap());
        let run = project.feed(&["check", "--jsonl"], line);
        assert_eq!(run.json()["matched_rule"], case["expect_rule"], "{}", case["name"]);
    }
}
