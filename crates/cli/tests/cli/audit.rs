//! What `audit list` and `audit stats` make of a hook's records.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};
use tollbar_store_tests::{Engine, Scratch};

use crate::support::{POLICY, Project, Run};

const ASKING: &str = "\
tollbar: 1
effects: {allow: [inspect, query], require_approval: [publish, install, run], deny: [privilege]}
otherwise: require_approval
rules:
  - {scope: filesystem, allow: [{paths: ['./**']}]}
  - {scope: network, allow: [{domain: example.org}]}
";

fn hook(project: &Project, flags: &[&str], event: &str, tool: &str, args: Value, id: &str) -> Run {
    let input = json!({
        "hook_event_name": event, "tool_name": tool, "tool_input": args, "tool_use_id": id,
        "session_id": "s", "cwd": project.path(""),
    });
    project.feed(&[&["hook", "claude-code"], flags].concat(), input.to_string())
}

fn call(project: &Project, tool: &str, args: Value) {
    hook(project, &["--store", "tollbar.db"], "PreToolUse", tool, args, "");
}

fn bash(project: &Project, command: &str) {
    call(project, "Bash", json!({ "command": command }));
}

/// What `audit` prints for the store, which it must also print for an export as Windows saves it.
fn audit(project: &Project, args: &[&str]) -> Run {
    let export = project.run(&["audit", "export"]).out;
    project.write("a.jsonl", format!("\u{feff}{}", export.trim_end().replace('\n', "\r\n")));
    let run = project.run(&[&["audit"], args].concat());
    let of_file = project.run(&[&["audit"], args, &["--file", "a.jsonl"]].concat());
    assert_eq!((run.code, &run.out), (0, &of_file.out), "{}", run.err);
    run
}

#[test]
fn a_scope_finds_the_calls_of_its_tools() {
    let project = Project::with_policy(POLICY);
    bash(&project, "cat a");
    call(&project, "Read", json!({ "file_path": "a" }));
    project.run(&["check", "--store", "tollbar.db", "ls"]);
    call(&project, "WebFetch", json!({ "url": "https://example.com" }));
    call(&project, "Grep", json!({ "pattern": "a" }));
    call(&project, "mcp__read__file", json!({}));
    for (scope, wanted) in [
        ("shell", &[1, 3][..]),
        ("filesystem", &[2, 5]),
        ("network", &[4]),
        ("tool", &[6]),
        ("coding_agent", &[1, 2, 4, 5, 6]),
        ("cost", &[]),
    ] {
        let found = audit(&project, &["list", "--json", "--scope", scope]).json_lines();
        assert_eq!(found.iter().map(|it| it["seq"].clone()).collect::<Vec<_>>(), wanted, "{scope}");
        assert_eq!(
            audit(&project, &["stats", "--json", "--scope", scope]).json()["calls"],
            wanted.len()
        );
    }
}

#[test]
fn prompts_are_grouped_by_the_step_that_asked() {
    let project = Project::with_policy(ASKING);
    for line in [
        "git push",
        "cd app && git -C lib push origin main | tail -3",
        "bash -c 'git push --tags'",
        "npm i left-pad",
        "npm install -D vitest",
        "timeout 5 acme deploy prod && ls",
        "./scripts/seed.sh --all",
        "curl https://docs.example.com/a",
        "echo a > /opt/app/a",
        "ls",
        "sudo id",
    ] {
        bash(&project, line);
    }
    call(&project, "WebFetch", json!({ "url": "https://DOCS.example.com:443/b" }));
    call(&project, "Write", json!({ "file_path": "/opt/app/b c.txt" }));
    call(&project, "mcp__github__createIssue", json!({}));

    let stats = audit(&project, &["stats", "--json"]).json();
    let group = |it: &Value| format!("{} {}", it["asked"], it["subject"].as_str().unwrap());
    assert_eq!(
        stats["prompts"].as_array().unwrap().iter().map(group).collect::<Vec<_>>(),
        [
            "3 git push",
            "2 docs.example.com",
            "2 npm install",
            "2 write /opt/app/",
            "1 ./scripts/seed.sh",
            "1 acme deploy",
            "1 github:createIssue",
        ]
    );
    let text = audit(&project, &["stats", "-n", "2"]);
    text.assert(0, "14 calls: 1 allowed (7.1%), 12 asked (85.7%), 1 denied (7.1%).");
    text.assert(0, "and 5 more");
    audit(&project, &["stats", "--agent", "codex"]).assert(0, "No call");
}

#[test]
fn an_approval_is_one_call_with_its_answer() {
    let project = Project::with_policy(POLICY);
    let run = |args: &[&str]| project.run(&[args, &["--store", "tollbar.db"]].concat());
    for (line, answer) in [("git push a", "approve"), ("git push b", "deny"), ("git push c", "")] {
        let asked = run(&["check", "--json", line]).json();
        let id = asked["approval_id"].as_str().unwrap();
        if !answer.is_empty() {
            run(&["approvals", answer, id]).assert(0, "");
        }
        run(&["check", "--approval-id", id, line]);
    }
    assert_eq!(
        audit(&project, &["stats", "--json", "--decision", "require_approval"]).json(),
        json!({
            "calls": 3, "allowed": 0, "denied": 0,
            "asked": 3, "delegated": 0, "ran": 0, "waited": 3, "approved": 1, "rejected": 1,
            "prompts": [{
                "subject": "git push", "matched_rule": "require_approval:shell:git push *",
                "asked": 3, "delegated": 0, "ran": 0, "waited": 3, "approved": 1, "rejected": 1,
            }],
        })
    );
    audit(&project, &["stats"]).assert(0, "3 calls: 0 allowed");
}

#[test]
fn observe_mode_counts_what_would_have_been_and_text_stays_text() {
    let project = Project::with_policy(&format!("{ASKING}mode: observe\n"));
    call(&project, "Write", json!({ "file_path": "/opt/\u{1b}[2J\u{202e}/a" }));
    let text = audit(&project, &["stats"]);
    text.assert(0, "1 asked (100.0%)");
    text.assert(0, r"\u{202e}/");
    assert!(!text.out.contains(['\u{1b}', '\u{202e}']) && !text.out.contains("question"));
}

fn runs_are_counted(engine: Engine) {
    let (scratch, project) = (Scratch::new(engine), Project::with_policy(POLICY));
    let store = ["--store", &scratch.location];
    let event =
        |event, line, id| hook(&project, &store, event, "Bash", json!({ "command": line }), id);
    let audit = |args: &[&str]| project.run(&[&["audit"], args, &store].concat());
    let calls = [("ls", "1"), ("git push a", "2"), ("git push b", "3"), ("git push c", "")];
    for (line, id) in calls {
        event("PreToolUse", line, id);
    }
    let last_check = audit(&["list", "--json", "-n", "1"]).json()["at"].as_i64().unwrap();
    for (name, line, id) in [
        ("PostToolUse", "ls", "1"),
        ("PostToolUse", "git push a", "2"),
        ("PostToolUse", "git push a", "2"),
        ("PostToolUseFailure", "git push c", ""),
    ] {
        let run = event(name, line, id);
        assert_eq!((run.code, &*run.out, &*run.err), (0, "", ""));
    }
    audit(&["verify"]).assert(0, "whole, 6 records");
    audit(&["list", "--scope", "shell", "-n", "1"]).assert(0, "execution ran  Bash");
    project.run(&[&["replay"], &store[..]].concat()).assert(0, "0 of 4 decisions");
    let until = tollbar_host::time::exact(last_check as u64 + 1);
    for filter in [["--session", "s"], ["--decision", "require_approval"], ["--until", &until]] {
        audit(&[&["stats"], &filter[..]].concat())
            .assert(0, "3 questions went to the agent's own prompt: 2 ran (66.7%)");
    }
}

#[test]
fn runs_are_counted_on_sqlite() {
    runs_are_counted(Engine::Sqlite);
}

#[test]
fn runs_are_counted_on_postgres() {
    runs_are_counted(Engine::Postgres);
}

#[test]
fn no_failure_after_a_tool_troubles_the_agent() {
    let project = Project::with_policy(POLICY);
    project.write("key", "k");
    project.write("damaged.db", "not a database");
    let after = |flags: &[&str]| {
        let run =
            hook(&project, flags, "PostToolUse", "Bash", json!({ "command": "git push" }), "1");
        assert_eq!((run.code, &*run.out, &*run.err), (0, "", ""), "{flags:?}");
    };
    after(&[]);
    after(&["--store", "damaged.db"]);

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let remote = ["--url", &url, "--api-key-file", "key"];
    // As a server answers that lacks the route.
    let old_server = || {
        let (mut stream, mut line) = (listener.accept().unwrap().0, String::new());
        BufReader::new(&stream).read_line(&mut line).unwrap();
        stream.write_all(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n").unwrap();
        (line, stream)
    };
    std::thread::scope(|scope| {
        let asked = scope.spawn(old_server);
        after(&remote);
        assert!(asked.join().unwrap().0.starts_with("POST /v1/t/local/ran "));
    });
    // Now nobody answers.
    after(&remote);
}

#[test]
fn a_row_starts_with_the_path_and_cuts_content_but_no_command() {
    let (project, long) = (Project::with_policy(POLICY), "é".repeat(5000));
    call(&project, "Write", json!({ "content": long, "file_path": "a.txt" }));
    let row = audit(&project, &["list"]).out;
    assert!(row.contains(r#"Write {"file_path":"a.txt","content":"éé"#), "{row}");
    assert!(row.chars().count() < 250, "{row}");
    bash(&project, &format!("cat {long}"));
    audit(&project, &["list"]).assert(0, &format!("cat {long}"));
}

#[test]
fn a_hook_says_who_approved() {
    let project = Project::with_policy(ASKING);
    let flags = ["--store", "tollbar.db", "--skip-prompts", "--wait", "--approval-timeout", "1ms"];
    let push =
        || hook(&project, &flags, "PreToolUse", "Bash", json!({ "command": "git push" }), "");
    push();
    let id = project.run(&["audit", "export"]).json_lines()[0]["approval_id"].clone();
    project.run(&["approvals", "approve", id.as_str().unwrap()]).assert(0, "");
    push().assert(0, "Tollbar: Approved by");
}
