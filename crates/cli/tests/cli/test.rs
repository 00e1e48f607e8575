//! `test`

use crate::support::{POLICY, Project, Run};

const LS: &str = "name: a, request: {scope: shell, command: ls}";

fn run_case(policy: &str, case: &str) -> Run {
    let project = Project::with_policy(policy);
    project.write("a_test.yaml", format!("\u{feff}tests:\r\n  - {{{case}}}\r\n"));
    project.run(&["test"])
}

#[test]
fn each_expectation_is_checked() {
    for (expectations, code, part) in [
        ("expect: allow, expect_rule: 'allow:shell:ls *'", 0, "1 passed"),
        ("expect: DENY", 1, "expected DENY, got ALLOW"),
        ("expect: ALLOW, expect_rule: ''", 1, "expected no rule"),
        ("expect: ALLOW, expect_reason_contains: root", 1, "contains \"root\""),
        ("expect: ALLOW, expect_rule: null", 3, "no value"),
        ("expect: ALLOW, expect_rul: x", 3, "expect_rul"),
        ("expect: ALOW", 3, "a_test.yaml:2:"),
        ("prior: []", 3, "expect"),
        ("expect: ALLOW, prior: [{command: ls}]", 3, "`scope` or `tool`"),
        ("expect: ALLOW, hook: codex", 3, "either"),
    ] {
        run_case(POLICY, &format!("{LS}, {expectations}")).assert(code, part);
    }
}

#[test]
fn a_hook_case_is_compared_before_its_dialect() {
    for (case, code, part) in [
        (
            "codex, input: {tool_name: Bash, tool_input: {command: git push}}, expect: REQUIRE_APPROVAL",
            0,
            "1 passed",
        ),
        (
            "claude-code, input: {tool_name: Bash, tool_input: {command: ls}}, expect: DENY",
            1,
            "got ALLOW",
        ),
        ("claude-code, input: {tool_name: Bash}, expect: DENY", 0, "1 passed"),
        ("cursor, expect: DENY", 3, "`input` goes with `hook`"),
        ("clod, input: {}, expect: DENY", 3, "claude-code"),
    ] {
        run_case(POLICY, &format!("name: a, hook: {case}")).assert(code, part);
    }
}

#[test]
fn a_prior_request_counts_though_no_rule_allows_it() {
    let policy = "{tollbar: 1, rules: [{scope: shell, allow: [{pattern: ls, conditions: [{require_prior: pwd}]}]}]}";
    run_case(policy, &format!("{LS}, expect: DENY")).assert(0, "1 passed");
    let case = format!("{LS}, prior: [{{scope: shell, command: pwd}}], expect: ALLOW");
    run_case(policy, &case).assert(0, "1 passed");
}

#[test]
fn observe_mode_is_tested_by_its_verdict() {
    run_case("{tollbar: 1, mode: observe}", &format!("{LS}, expect: DENY")).assert(0, "1 passed");
}

#[test]
fn a_tab_in_a_test_file_is_reported_on_its_line() {
    let project = Project::with_policy(POLICY);
    project.write("a_test.yaml", "tests:\n  - name: a\n\texpect: DENY\n");
    let run = project.run(&["test"]);
    run.assert(3, "a_test.yaml:3:1");
    run.assert(3, "indented with a tab");
}

#[test]
fn no_tests_is_a_failure() {
    let project = Project::with_policy(POLICY);
    project.run(&["test"]).assert(1, "No *_test.yaml");
    project.run(&["test", "absent_test.yaml"]).assert(3, "cannot read");
    for text in ["", "tests:", "tests: []"] {
        project.write("a_test.yaml", text);
        project.run(&["test"]).assert(1, "no tests");
    }
}

#[test]
fn paths_lie_beside_the_test_file() {
    let project = Project::with_policy("tollbar: 1");
    project.write("app/p.yaml", POLICY);
    project.write("node_modules/x_test.yaml", "not ours");
    let file = project.path("app").canonicalize().unwrap().join("a");
    let request = serde_json::json!({ "scope": "filesystem", "action": "read", "path": file });
    let tests =
        format!("{{policy: p.yaml, tests: [{{name: a, request: {request}, expect: ALLOW}}]}}");
    project.write("app/a_test.yaml", tests);
    project.run(&["test"]).assert(0, "1 passed");
    Run::of(project.command(&["test"]).current_dir(project.path("app"))).assert(0, "1 passed");
    Run::of(project.command(&["test"]).env("TOLLBAR_POLICY", "tollbar.yaml")).assert(0, "1 passed");
    project.run(&["test", "app", "--policy", "tollbar.yaml"]).assert(1, "1 failed");
}

#[test]
fn reports_hold_any_name() {
    let project = Project::with_policy(POLICY);
    let odd = r#"name: "<a> & \"b\" ]]> \e\0\uFFFF\n日本", request: {scope: shell}"#;
    project.write(
        "a&b_test.yaml",
        format!("tests: [{{{odd}, expect: ALLOW}}, {{{LS}, expect: ALLOW}}]"),
    );
    project.write("c_test.yaml", "<tests>: []");

    let run = project.run(&["test", "--format", "junit"]);
    let xml = roxmltree::Document::parse(&run.out).unwrap();
    let count = |tag| xml.descendants().filter(|node| node.has_tag_name(tag)).count();
    assert_eq!((run.code, ["testcase", "failure", "error"].map(count)), (3, [3, 1, 1]));
    let case = xml.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert_eq!(case.attribute("name"), Some(r#"<a> & "b" ]]> \u{1b}\u{0}\u{ffff}\n日本"#));

    let report = project.run(&["test", "--json"]).json();
    assert_eq!(["passed", "failed", "errors"].map(|key| report[key].as_u64()), [Some(1); 3]);
    assert_eq!(report["files"][0]["tests"][0]["name"], "<a> & \"b\" ]]> \x1b\0\u{ffff}\n日本");
}
