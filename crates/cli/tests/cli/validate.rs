//! `validate`

use crate::support::{POLICY, Project};

#[test]
fn warnings_fail_only_when_strict() {
    let project = Project::with_policy(&POLICY.replace("cat *", "ls *"));
    project.run(&["validate"]).assert(0, "valid, 1 warning");
    project.run(&["validate", "--strict"]).assert(1, "invalid, 1 warning");
}

#[test]
fn every_file_and_error_is_reported() {
    let project = Project::with_policy(POLICY);
    project.write("bad.yaml", "tollbar: 1\nrule: []\nmode: obsreve\n");
    project.run(&["validate", "bad.yaml", "tollbar.yaml"]).assert(1, "2 errors");
    let run = project.run(&["validate", "--json", "absent.yaml", "bad.yaml", "tollbar.yaml"]);
    let files = &run.json()["files"];
    assert_eq!(run.code, 3);
    assert!(files[0]["error"].is_string() && files[2]["valid"] == true);
    assert_eq!(files[1]["diagnostics"][0]["code"], "unknown_key");
}

#[test]
fn upgrade_lists_what_would_change() {
    let policy = "{version: '1', name: a, rules: [{scope: shell, allow: [{pattern: 'ls *'}]}]}";
    let project = Project::with_policy(policy);
    project.run(&["validate", "--strict"]).assert(0, "valid");
    project.run(&["validate", "--upgrade", "--json"]).assert(0, "meaning_changes");
    project.write("tollbar.yaml", policy.replace("name: a", "name: a, owner: b"));
    project.run(&["validate", "--upgrade"]).assert(1, "1 error");
}

#[test]
fn upgrade_says_what_becomes_of_each_path() {
    let notes =
        ["guard's root", "home folder", "letter case", "one folder", "as wildcards", "all that"];
    for (path, note) in ["a", "~/a", "C:/a", "/*", "/[a]", "/a/"].into_iter().zip(notes) {
        let rules = format!("[{{scope: filesystem, deny: [{{action: read, paths: ['{path}']}}]}}]");
        let project = Project::with_policy(&format!("{{version: '1', name: a, rules: {rules}}}"));
        let out = project.run(&["validate", "--upgrade", "--json"]).out;
        assert_eq!(notes.into_iter().filter(|it| out.contains(it)).collect::<Vec<_>>(), [note]);
    }
}

#[test]
fn the_caret_is_under_the_fault() {
    let long = "é".repeat(200_000);
    let texts = [
        "\u{feff}{tollbar: 1, rulez: []}".to_owned(),
        "tollbar: 1\r\n\r\nrulez: []\r\n".into(),
        "tollbar: 1\rrulez: []\r".into(),
        "{tollbar: 1, name: \"é\u{202e}\",\trulez: []}".into(),
        format!("{{tollbar: 1, name: {long}, rulez: [], description: {long}}}"),
    ];
    for text in texts {
        let project = Project::with_policy(&text);
        let out = project.run(&["validate"]).out;
        let lines: Vec<_> = out.lines().collect();
        let column = |line: &str, mark| line.split(mark).next().unwrap().chars().count();
        assert_eq!(column(lines[3], "rulez"), column(lines[4], "^"), "{out}");
        let at = &project.run(&["validate", "--json"]).json()["files"][0]["diagnostics"][0];
        assert!(
            lines[1].ends_with(&format!("tollbar.yaml:{}:{}", at["line"], at["column"])),
            "{out}"
        );
        assert!(out.len() < 1000 && !out.contains(['\u{202e}', '\r']));
    }
}

#[test]
fn a_fault_past_the_last_line_is_shown() {
    for text in ["", "tollbar: 1\nrules: [\n", "a: \"日本"] {
        Project::with_policy(text).run(&["validate"]).assert(1, "^");
    }
}

#[test]
fn a_tool_rule_that_would_miss_earns_a_warning() {
    let validate = |rule: &str| {
        let block =
            format!("scope: tool, require_approval: [{{{rule}}}], allow: [{{pattern: refund}}]");
        Project::with_policy(&format!("{{tollbar: 1, rules: [{{{block}}}]}}"))
            .run(&["validate", "--strict"])
    };
    for (rule, said) in [
        ("pattern: 'refund(*)'", "only a tool's name"),
        ("action: refund", "no `action`"),
        ("pattern: Refund", "another case"),
        ("when: {amount: {gt: 1000, lt: 100}}", "no number is within"),
        ("when: {amount: {gte: 5, lt: 5}}", "no number is within"),
        ("when: {currency: {in: ['EUR, USD']}}", "one value"),
        ("when: {amount: {gt: 1,000}}", "write the number without it"),
        ("when: {amount: {gt: '100'}}", "`100` in quotes"),
    ] {
        validate(rule).assert(1, said);
    }
    for rule in [
        "pattern: refund, when: {amount: {gte: 5, lte: 5}}",
        "when: {amount: {gt: 100, lt: 1000}}",
        "when: {to: {in: ['Acme, Inc.', Initech]}}",
    ] {
        validate(rule).assert(0, "valid");
    }
}

#[test]
fn a_rule_that_never_hits_shadows_none() {
    let block = "scope: network, deny: [{domain: 'https://evil.example'}], allow: [{domain: '*'}]";
    let project = Project::with_policy(&format!("{{tollbar: 1, rules: [{{{block}}}]}}"));
    let found = &project.run(&["validate", "--json"]).json()["files"][0]["diagnostics"];
    assert_eq!(found.as_array().unwrap().len(), 1, "{found}");
    assert_eq!(found[0]["code"], "invalid_domain");
}
