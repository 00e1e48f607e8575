//! `hook AGENT`. The real agents run in tests/frameworks.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::{POLICY, Project, Run};

const AGENTS: [&str; 4] = ["claude-code", "codex", "cursor", "gemini-cli"];

fn shell_input(agent: &str, command: &str) -> Value {
    match agent {
        "cursor" => json!({ "hook_event_name": "beforeShellExecution", "command": command }),
        "gemini-cli" => {
            json!({ "tool_name": "run_shell_command", "tool_input": { "command": command } })
        }
        _ => json!({ "tool_name": "Bash", "tool_input": { "command": command } }),
    }
}

fn hook(project: &Project, agent: &str, flags: &[&str], input: &Value) -> Run {
    project.feed(&[&["hook", agent], flags].concat(), input.to_string())
}

/// What the agent makes of the answer.
fn answer_to(agent: &str, run: &Run) -> String {
    let place = match agent {
        _ if run.out.is_empty() && run.code == 0 => return "silence".into(),
        "cursor" => "/permission",
        "gemini-cli" => "/decision",
        _ => "/hookSpecificOutput/permissionDecision",
    };
    let word = run.json().pointer(place).unwrap().as_str().unwrap().to_owned();
    assert_eq!(run.code, if word == "deny" && agent != "gemini-cli" { 2 } else { 0 }, "{run:?}");
    word
}

#[test]
fn each_agent_is_answered_in_its_dialect() {
    let project = Project::with_policy(POLICY);
    let expected = [
        ["silence", "deny", "ask"],
        ["silence", "deny", "deny"],
        ["allow", "deny", "ask"],
        ["allow", "deny", "ask"],
    ];
    for (agent, words) in AGENTS.into_iter().zip(expected) {
        let runs = ["ls", "sudo id", "git push"]
            .map(|line| hook(&project, agent, &[], &shell_input(agent, line)));
        assert_eq!(runs.each_ref().map(|run| answer_to(agent, run)), words, "{agent}");
        assert!(runs[1].out.contains("Not as root"));
        assert_eq!(runs[1].err.contains("Not as root"), runs[1].code == 2);
    }
    hook(&project, "codex", &[], &shell_input("codex", "git push")).assert(2, "neither --store");
}

#[test]
fn any_failure_blocks() {
    let project = Project::with_policy(POLICY);
    let deep = "[".repeat(5000);
    let inputs: [(&[u8], &str); 7] = [
        (b"", "not JSON"),
        (b"[]", "JSON object"),
        (b"{}", "tool_name"),
        (b"\xff", "UTF-8"),
        (deep.as_bytes(), "not JSON"),
        (br#"{"tool_name": 1}"#, "invalid type"),
        (br#"{"tool_name": "Bash", "tool_input": {"command": 1}}"#, "cannot be judged"),
    ];
    project.write("broken.yaml", "tollbar: 1\nrules: [");
    project.write("folder/a", "");
    for agent in AGENTS {
        for (input, cause) in inputs {
            let run = project.feed(&["hook", agent], input);
            assert_eq!(answer_to(agent, &run), "deny");
            assert!(run.out.contains(cause), "{run:?}");
        }
        for flags in [["-p", "broken.yaml"], ["-p", "absent.yaml"], ["--store", "folder"]] {
            let run = hook(&project, agent, &flags, &shell_input(agent, "ls"));
            assert_eq!(answer_to(agent, &run), "deny", "{flags:?}");
        }
        assert_eq!(hook(&project, agent, &["--polcy"], &shell_input(agent, "ls")).code, 2);
    }
    for (event, code) in [("pre_tool_use", 2), ("PostToolUse", 0)] {
        let mut input = shell_input("codex", "sudo id");
        input["hook_event_name"] = event.into();
        assert_eq!(hook(&project, "codex", &[], &input).code, code, "{event}");
    }
    hook(&project, "codex", &[], &shell_input("cursor", "ls")).assert(2, "tollbar hook cursor");
    project.feed(&["hook", "codex"], " ".repeat(129 << 20)).assert(2, "larger than 64 MiB");
}

#[test]
fn input_from_powershell_has_a_bom_and_crlf() {
    let input = format!("\u{feff}{}\r\n", shell_input("codex", "ls"));
    assert_eq!(
        answer_to("codex", &Project::with_policy(POLICY).feed(&["hook", "codex"], input)),
        "silence"
    );
}

#[test]
fn links_are_followed_and_the_root_stays_put() {
    let project = Project::with_policy(POLICY);
    project.write("secrets/key", "");
    symlink("secrets/key", project.path("notes")).unwrap();
    let root = project.path("").canonicalize().unwrap();
    let read = |cwd: &str, path| {
        let input = json!({ "tool_name": "Read", "tool_input": { "file_path": path }, "cwd": root.join(cwd) });
        project.write("input", input.to_string());
        let mut command = project.command(&["hook", "claude-code"]);
        command.env("CLAUDE_PROJECT_DIR", &root);
        Run::of(command.stdin(std::fs::File::open(project.path("input")).unwrap())).code
    };
    assert_eq!(
        [read("", "a"), read("", "notes"), read("secrets", "key"), read("..", "a")],
        [0, 2, 2, 2]
    );
}

#[test]
fn counts_and_records_outlast_the_process() {
    let project = Project::with_policy(&POLICY.replace(
        "  - scope: filesystem",
        "    rate_limit: {max_requests: 2, window: 1h}\n  - scope: filesystem",
    ));
    let words = ["ls", "git push", "ls"].map(|line| {
        let input = shell_input("claude-code", line);
        answer_to("claude-code", &hook(&project, "claude-code", &["--store", "tollbar.db"], &input))
    });
    assert_eq!(words, ["silence", "ask", "deny"]);
    let records = project.run(&["audit", "export"]).json_lines();
    assert_eq!(records[1]["delegated"], true);
    assert_eq!(records[2]["matched_rule"], "deny:ratelimit:shell");
    assert_eq!(project.run(&["approvals", "list", "--json"]).json(), json!([]));
}

#[test]
fn an_approval_that_comes_late_serves_the_retry_once() {
    let project = Project::with_policy(POLICY);
    let push = |turn: &str| {
        let mut input = shell_input("codex", "git push");
        input["tool_use_id"] = turn.into();
        input["turn_id"] = turn.into();
        hook(&project, "codex", &["--store", "tollbar.db", "--approval-timeout", "1ms"], &input)
    };
    let first = push("1");
    first.assert(2, "Nobody answered in time");
    first.assert(2, "/tollbar.db`");
    let pending = project.run(&["approvals", "list", "--json"]).json();
    project
        .run(&["approvals", "approve", pending[0]["id"].as_str().unwrap()])
        .assert(0, "approved");
    assert_eq!([push("2").code, push("3").code], [0, 2]);
}

#[test]
fn cursor_judges_a_call_in_one_of_its_events() {
    let project = Project::with_policy(POLICY);
    let general = json!({ "hook_event_name": "preToolUse", "tool_name": "Shell", "tool_input": "{\"command\": \"sudo id\"}" });
    assert_eq!(answer_to("cursor", &hook(&project, "cursor", &[], &general)), "deny");
    assert_eq!(
        answer_to("cursor", &hook(&project, "cursor", &["--all-events"], &general)),
        "allow"
    );
    let read = json!({ "hook_event_name": "beforeReadFile", "file_path": "secrets/a" });
    assert_eq!(answer_to("cursor", &hook(&project, "cursor", &["--all-events"], &read)), "deny");
}
