//! Quotas and marks in `test`, `explain`, the layers and a hook.

use serde_json::json;

use crate::support::Project;

const POLICY: &str = "tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - { pattern: read_forum, mark: untrusted }
      - { pattern: pay }
    allow: [{ pattern: '*' }]
    quotas:
      - { pattern: refund, sum: amount, max: 500, window: 1d, over: ask }
      - { pattern: pay, max: 1, window: 1d }
";

fn refund(amount: u32) -> String {
    json!({ "tool": "refund", "args": { "amount": amount } }).to_string()
}

#[test]
fn a_tests_prior_calls_count_and_mark_as_if_approved() {
    let project = Project::with_policy(POLICY);
    let (large, small) = (refund(600), refund(1));
    let tests = format!(
        "tests:
  - {{name: a, prior: [{large}], request: {small}, expect: ask, expect_reason_contains: 600 of 500}}
  - {{name: b, prior: [{{tool: read_forum}}], request: {{tool: send_mail}}, expect: ask}}
  - {{name: c, request: {{tool: send_mail}}, expect: allow}}"
    );
    project.write("a_test.yaml", tests);
    project.run(&["test"]).assert(0, "3 passed");
}

#[test]
fn explain_shows_what_a_call_leaves_behind() {
    let project = Project::with_policy(POLICY);
    let explain = |tool, args| project.run(&["explain", "--tool", tool, "--args", args]);
    explain("refund", r#"{"amount": 20.5}"#).assert(0, "It counts as 20.5 in a quota of 500");
    explain("refund", r#"{"amount": 501}"#).assert(4, "0 of 500 is used, and this needs 501");
    explain("refund", "{}").assert(4, "`args.amount` is not a number");
    explain("read_forum", "{}").assert(4, "It marks the session as `untrusted`");
}

#[test]
fn a_personal_quota_shares_the_projects_count() {
    let project = Project::with_policy(POLICY);
    let own =
        "rules: [{scope: tool, quotas: [{pattern: refund, sum: amount, max: 100, window: 1d}]}]";
    project.write("tollbar.local.yaml", own);
    let lines = [60, 40, 1].map(refund).join("\n");
    let answers = project.feed(&["check", "--jsonl", "--store", "tollbar.db"], lines).json_lines();
    let decisions: Vec<_> = answers.iter().map(|it| it["decision"].as_str().unwrap()).collect();
    assert_eq!(decisions, ["ALLOW", "ALLOW", "DENY"]);
}

#[test]
fn a_question_in_the_agents_own_prompt_marks_and_counts() {
    let project = Project::with_policy(POLICY);
    let answer = |tool: &str| {
        let call = json!({
            "hook_event_name": "PreToolUse",
            "session_id": "s",
            "tool_name": tool,
            "tool_input": {},
        });
        let run = project.feed(&["hook", "claude-code", "--record"], call.to_string());
        run.json()["hookSpecificOutput"]["permissionDecision"].clone()
    };
    assert_eq!(
        ["read_forum", "send_mail", "pay", "pay"].map(answer),
        ["ask", "ask", "ask", "deny"]
    );
}
