//! `--context`, in each command that takes it.

use serde_json::{Value, json};

use crate::support::{Project, Run};

const POLICY: &str = "\
tollbar: 1
rules:
  - scope: tool
    deny: [{pattern: 'shop:purge', unless: [{context: {user.role: {equals: admin}}}]}]
    allow:
      - {pattern: 'shop:*', context: {user.role: {in: [support, admin]}}}
      - {pattern: get_order, when: {customer: {equals: {$context: user.id}}}}
  - scope: shell
    allow: [{pattern: 'ls *', context: {user.role: {equals: support}}}]
";

const SUPPORT: &str = r#"{"user": {"id": "o'c", "role": "support", "token": "abc123"}}"#;
const ORDER: [&str; 4] = ["--tool", "get_order", "--args", r#"{"customer": "o'c"}"#];

#[test]
fn check_and_explain_take_an_object() {
    let project = Project::with_policy(POLICY);
    for command in ["check", "explain"] {
        let run = |flags: &[&str]| project.run(&[&[command][..], &ORDER, flags].concat());
        run(&["--context", SUPPORT]).assert(0, "ALLOW");
        run(&[]).assert(1, "DENY");
        assert!(run(&["--context", "[]"]).err.contains("`context` must be an object"));
    }
}

#[test]
fn a_record_has_it_masked_and_replay_goes_by_it() {
    let project = Project::with_policy(POLICY);
    let flags = ["check", "--store", "t.db", "--context", SUPPORT];
    project.run(&[&flags[..], &ORDER].concat()).assert(0, "ALLOW");
    let listed = project.run(&["audit", "list", "--store", "t.db", "--json"]);
    let user = json!({ "id": "o'c", "role": "support", "token": "[REDACTED]" });
    assert_eq!(listed.json_lines()[0]["request"]["context"]["user"], user);
    let replay = || project.run(&["replay", "--store", "t.db"]);
    replay().assert(0, "0 of 1 decision");
    project.write("tollbar.yaml", POLICY.replace("user.id", "user.role"));
    replay().assert(0, "ALLOW → DENY");
}

#[test]
fn a_test_gives_it_to_a_request_or_a_hook() {
    let project = Project::with_policy(POLICY);
    let tests = "\
tests:
  - {name: own, request: {tool: get_order, args: {customer: 7}, context: {user: {id: 7}}}, expect: ALLOW}
  - {name: other, request: {tool: get_order, args: {customer: 7}}, context: {user: {id: 8}}, expect: DENY}
  - name: hook
    hook: claude-code
    input: {tool_name: Bash, tool_input: {command: ls}}
    context: {user: {role: support}}
    expect: ALLOW
";
    project.write("a_test.yaml", tests);
    project.run(&["test"]).assert(0, "3 passed");
    project.write("a_test.yaml", tests.replace("{user: {id: 8}}", "admin"));
    assert!(project.run(&["test"]).err.contains("`context` must be an object"));
}

#[test]
fn an_installed_hook_has_it_from_its_flag_and_never_from_its_input() {
    let project = Project::with_policy(POLICY);
    let context: Value = serde_json::from_str(SUPPORT).unwrap();
    let input = json!({ "command": "ls", "context": context });
    let input = json!({ "tool_name": "Bash", "tool_input": input, "context": context }).to_string();
    project.feed(&["hook", "claude-code"], &input).assert(2, "deny");

    let mut install = project.command(&["hook", "install", "claude-code", "--context", SUPPORT]);
    assert_eq!(Run::of(install.env("HOME", project.user_path("home"))).code, 0);
    let settings = std::fs::read(project.path(".claude/settings.json")).unwrap();
    let settings: Value = serde_json::from_slice(&settings).unwrap();
    let line = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let folder = std::path::Path::new(crate::support::BINARY).parent().unwrap().display();
    let mut shell = project.program("sh");
    shell.args(["-c", line]).stdin(std::fs::File::open(project.path("input")).unwrap());
    shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    let run = Run::of(shell.env("HOME", project.user_path("home")));
    assert!(run.code == 0 && !run.out.contains("deny"), "{run:?}");
}

#[test]
fn diff_tries_both_sides_of_it() {
    let rule = |tests: &str| {
        format!("tollbar: 1\nrules:\n  - {{scope: tool, allow: [{{pattern: pay, {tests}}}]}}\n")
    };
    let no_card = "tollbar: 1\nrules:\n  - scope: tool\n    allow: [{pattern: pay}]\n    \
        deny: [{pattern: pay, when: {'*': {contains: [card, iban]}}}]\n";
    let limited = rule("when: {n: {lte: {$context: limit}}}");
    for (old, new, witness) in [
        (
            rule("context: {role: {in: [a]}}"),
            rule("context: {role: {in: [a, b]}}"),
            r#"{"role":"b"}"#,
        ),
        (rule("when: {n: {lte: 500}}"), limited.clone(), r#"{"limit":1000000000}"#),
        (rule("when: {n: {lt: {$context: limit}}}"), limited.clone(), r#"{"n":100} with"#),
        (limited, rule("when: {n: {lte: 50}}"), r#"{"n":50}"#),
        (no_card.into(), no_card.replace("card, ", ""), "4111 1111"),
    ] {
        let project = Project::empty();
        project.write("old.yaml", old);
        project.write("new.yaml", new);
        let mut diff = project.command(&["diff", "old.yaml", "new.yaml", "--all"]);
        diff.env("HOME", project.user_path("home")).env_remove("CLAUDE_CONFIG_DIR");
        Run::of(diff.env_remove("CODEX_HOME")).assert(1, witness);
    }
}

#[test]
fn the_gateway_hides_and_judges_by_it() {
    let project = Project::with_policy(POLICY);
    let result = json!({ "tools": [{ "name": "refund" }, { "name": "purge" }] });
    let reply = json!({ "jsonrpc": "2.0", "id": 1, "result": result });
    let server = format!("while read -r line; do echo '{reply}'; done");
    let ask = |method: &str, flags: &[&str]| {
        let params = json!({ "name": "refund", "arguments": {} });
        let line = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let words = [&["mcp", "--name", "shop"], flags, &["--", "sh", "-c", &server]].concat();
        project.feed(&words, format!("{line}\n")).json()["result"].clone()
    };
    let admin = SUPPORT.replace("support", "admin");
    assert_eq!(ask("tools/list", &[])["tools"], json!([]));
    assert_eq!(ask("tools/list", &["--context", SUPPORT])["tools"], json!([{ "name": "refund" }]));
    assert_eq!(ask("tools/list", &["--context", &admin]), result);
    assert_eq!(ask("tools/call", &[])["isError"], true);
    assert_eq!(ask("tools/call", &["--context", SUPPORT]), result);
}
