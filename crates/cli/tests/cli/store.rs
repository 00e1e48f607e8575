//! The commands that work on a store or an audit file.

use std::fs;

use tollbar_store_tests::{Engine, Scratch};

use crate::support::{BINARY, POLICY, Project, Run};

fn from_asking_to_pruning(engine: Engine) {
    let (scratch, project) = (Scratch::new(engine), Project::with_policy(POLICY));
    let run = |args: &[&str]| project.run(&[args, &["--store", &scratch.location]].concat());
    run(&["audit", "verify"]).assert(3, "not available");

    let push = "git push \u{202e}x --token hunter2";
    let asked = run(&["check", "--json", "--agent", "a", push]);
    let id = asked.json()["approval_id"].as_str().unwrap().to_owned();
    run(&["approvals", "list"]).assert(0, r"command: git push \u{202e}x --token [REDACTED]");
    run(&["approvals", "approve", "ap_0"]).assert(1, "no approval");
    run(&["approvals", "approve", &id, "--by", "ana", "-m", "fine"]).assert(0, "is approved");
    run(&["approvals", "deny", &id]).assert(1, "final");
    let using = ["check", "--agent", "a", "--approval-id", &id, push];
    project.run(&using).assert(3, "needs the --store");
    run(&[&using[..], &["--root", "/srv/other"]].concat()).assert(4, "waits as ap_");
    run(&["approvals", "list"]).assert(0, "cwd: /srv/other");
    run(&using).assert(0, "Approved by ana: fine");
    run(&using).assert(4, "waits as ap_");

    let lines = "{\"scope\": \"cost\", \"est_cost\": 0.6}\n".repeat(2) + "nonsense\n";
    let answers =
        project.feed(&["check", "--jsonl", "--store", &scratch.location], lines).json_lines();
    let rules: Vec<_> = answers.iter().map(|it| it["matched_rule"].as_str().unwrap()).collect();
    assert_eq!(
        rules,
        ["allow:cost:within_limits", "deny:cost:max_per_session", "deny:request:invalid"]
    );
    assert_eq!(
        run(&["audit", "list", "--json", "--decision", "deny", "--since", "1h"]).json_lines().len(),
        2
    );
    assert_eq!(run(&["audit", "list", "--json", "--agent", "a", "-n", "1"]).json()["seq"], 5);
    run(&["audit", "list", "--tenant", "locl"]).assert(3, "it has: local");

    run(&["replay"]).assert(0, "0 of 7 decisions");
    project.write("new.yaml", POLICY.replace("$1", "$2"));
    let change = run(&["replay", "--json", "--policy", "new.yaml"]).json();
    assert_eq!((&change["was"], &change["now"]["decision"]), (&"DENY".into(), &"ALLOW".into()));

    run(&["audit", "verify"]).assert(0, "whole, 8 records");
    run(&["audit", "prune", "--before", "2999-01-01"]).assert(0, "Pruned 8");
    project.write("rest.jsonl", run(&["audit", "export"]).out);
    project.run(&["audit", "verify", "--file", "rest.jsonl"]).assert(0, "whole, 1 record");
    scratch
        .connect()
        .script("UPDATE tollbar_records SET line = replace(line, 'prune', 'check')")
        .unwrap();
    run(&["audit", "verify"]).assert(1, "changed");
    project.run(&["audit", "keygen"]);
    run(&["audit", "checkpoint", "--key", "audit.key"]).assert(3, "not whole");
    project.run(&["check", "--store", "rest.jsonl", "ls"]).assert(3, "not an audit file");
}

#[test]
fn on_sqlite() {
    from_asking_to_pruning(Engine::Sqlite);
}

#[test]
fn on_postgres() {
    from_asking_to_pruning(Engine::Postgres);
}

/// A project with four records in its store, and their lines.
fn recorded() -> (Project, Vec<String>) {
    let project = Project::with_policy(POLICY);
    project.feed(
        &["check", "--jsonl", "--store", "tollbar.db"],
        "{\"scope\": \"shell\", \"command\": \"ls é\"}\n".repeat(4),
    );
    let lines = project.run(&["audit", "export"]).out.lines().map(String::from).collect();
    (project, lines)
}

#[test]
fn a_file_verifies_however_it_was_saved_and_names_its_first_bad_record() {
    let (project, lines) = recorded();
    project.run(&["audit", "keygen"]).assert(0, "audit.key.pub");
    project.run(&["audit", "keygen"]).assert(3, "exists");
    project.write("signed.json", project.run(&["audit", "checkpoint", "--key", "audit.key"]).out);
    fs::remove_file(project.path("audit.key")).unwrap();
    let verify = |text: String| {
        project.write("a.jsonl", text);
        project.run(&[
            "audit",
            "verify",
            "--file",
            "a.jsonl",
            "--checkpoint",
            "signed.json",
            "--public-key",
            "audit.key.pub",
        ])
    };
    let only =
        |places: &[usize]| places.iter().map(|at| lines[*at].clone() + "\n").collect::<String>();
    verify(format!("\u{feff}{}\r\n\r\n", lines.join("\r\n"))).assert(0, "signed up to record 4");
    verify(only(&[0, 2, 1, 3])).assert(1, "line 2, record 2");
    verify(only(&[0, 1, 2])).assert(1, "record 4: the trail was cut");
    verify(String::new()).assert(1, "record 1: the trail was cut");
    verify(only(&[0, 1]) + &lines[2].replace("ls", "id")).assert(1, "record 3: it was changed");
    verify(only(&[0]) + lines[1].get(..50).unwrap()).assert(1, "record 2: it is cut short");
    project.run(&["audit", "verify", "--file", "tollbar.db"]).assert(3, "--store");
}

#[test]
fn a_terminal_is_shown_progress() {
    let (project, _) = recorded();
    let mut script = project.program("script");
    script
        .args(["-qec", &format!("stty cols 80 rows 24; {BINARY} audit verify"), "/dev/null"])
        .env("TERM", "xterm");
    Run::of(&mut script).assert(0, "Verifying local");
    assert_eq!(project.run(&["audit", "verify"]).err, "");
}

#[test]
fn console_and_log_notices_wait_until_they_are_sent() {
    let project = Project::with_policy(&format!(
        "{POLICY}notifications: {{on_deny: [{{type: console}}, {{type: log, level: warn}}]}}"
    ));
    assert_eq!(project.run(&["check", "--store", "tollbar.db", "sudo id"]).err, "");
    let sent = project.run(&["notices", "send"]);
    sent.assert(0, "Sent 2 notices");
    assert_eq!(
        (sent.err.matches("Denied. Not as root").count(), sent.err.matches("WARN").count()),
        (2, 1)
    );
    project.run(&["notices", "send"]).assert(0, "Sent 0");
}
