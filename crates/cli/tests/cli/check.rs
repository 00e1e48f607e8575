//! `check` and `explain` on one request.

use serde_json::json;

use crate::support::{POLICY, Project, Run};

#[test]
fn the_exit_code_tells_the_decisions_apart() {
    let project = Project::with_policy(POLICY);
    let cases: &[(&[&str], i32)] = &[
        (&["ls"], 0),
        (&["sudo ls"], 1),
        (&["git push"], 4),
        (&[""], 1),
        (&["--", "--help"], 1),
        (&["--command", "--help"], 1),
        (&["--action", "read", "--path", "a"], 0),
        (&["--action", "read", "--path", "a", "--cwd", "secrets"], 1),
        (&["--root", "/srv/app", "cat /srv/app/a"], 0),
        (&["--root", "sub", "cat ../a"], 1),
        (&["--root", "/h", "--home", "/h", "cat .ssh/key"], 1),
        (&["--url", "https://example.com/a"], 0),
        (&["--domain", "example.net"], 1),
        (&["--tool", "Bash", "--args", r#"{"command": "git push"}"#], 4),
        (&["--est-cost", "0.5", "--meta", "a=b=c"], 0),
        (&["--est-cost", "2"], 1),
        (&["--est-cost", "-1"], 1),
        (&["--est-cost", "NaN"], 1),
        (&[], 2),
        (&["ls", "a"], 2),
        (&["--path", "a"], 2),
        (&["--tool", "Bash", "ls"], 2),
        (&["--tool", "Bash", "--args", "{"], 2),
        (&["--jsonl", "--agent-id", "a"], 2),
        (&["--policy", "absent.yaml", "ls"], 3),
    ];
    for command in ["check", "explain"] {
        for (args, code) in cases {
            assert_eq!(
                project.run(&[&[command], *args].concat()).code,
                *code,
                "{command} {args:?}"
            );
        }
    }
}

#[test]
fn the_flag_wins_over_the_variable_and_that_over_the_default() {
    let project = Project::with_policy(POLICY);
    project.write("shut.yaml", "tollbar: 1");
    let code = |args| Run::of(project.command(args).env("TOLLBAR_POLICY", "shut.yaml")).code;
    assert_eq!((code(&["check", "ls"]), code(&["check", "-p", "tollbar.yaml", "ls"])), (1, 0));
}

#[test]
fn a_policy_that_does_not_load_says_why() {
    let project = Project::empty();
    project.run(&["check", "ls"]).assert(3, "tollbar init");
    project.write("tollbar.yaml", b"\xff\xfet\0");
    project.run(&["check", "ls"]).assert(3, "not UTF-8");
    project.write("tollbar.yaml", "tollbar: 1\nrule: []");
    project.run(&["check", "--jsonl"]).assert(3, "did you mean `rules`");
}

#[test]
fn warnings_stay_out_of_the_result() {
    let run =
        Project::with_policy(&POLICY.replace("network", "netwerk")).run(&["check", "--json", "ls"]);
    assert_eq!(run.json()["decision"], "ALLOW");
    assert!(run.err.starts_with("tollbar.yaml:10:12: warning:"), "{run:?}");
}

#[test]
fn observe_mode_allows_and_shows_the_verdict() {
    let project = Project::with_policy(&format!("{POLICY}mode: observe"));
    project.run(&["check", "sudo ls"]).assert(0, "ALLOW (observed: DENY)");
}

#[test]
fn explain_gives_each_part_its_line() {
    let report =
        Project::with_policy(POLICY).run(&["explain", "--json", "git push; sudo id; x"]).json();
    assert_eq!((&report["file"], &report["line"]), (&json!("tollbar.yaml"), &json!(4)));
    let parts = report["parts"].as_array().unwrap();
    let line = |text| parts.iter().find(|part| part["text"] == text).unwrap()["line"].as_u64();
    assert_eq!(["git push", "sudo id", "x"].map(line), [Some(5), Some(4), None]);
}

#[test]
fn control_characters_stay_text() {
    let project = Project::with_policy(&POLICY.replace("Not as root", r#""a\e[2J\x9b\u202e\rb""#));
    for args in [&["check"][..], &["explain"], &["check", "--json"]] {
        let run = project.run(&[args, &["sudo '\u{9b}\u{202e}'"]].concat());
        run.assert(1, "[2J");
        assert!(!run.out.contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let project = Project::with_policy(POLICY);
    project.write("input", "{}\n");
    for (args, code) in
        [(&["check", "sudo ls"][..], 1), (&["check", "--jsonl"], 0), (&["schema"], 0)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let input = std::fs::File::open(project.path("input")).unwrap();
        let run = Run::of(project.command(args).stdin(input).stdout(writer));
        assert_eq!((run.code, &*run.err), (code, ""));
    }
}

#[test]
fn what_is_pasted_or_quoted_by_mistake_is_named() {
    let project = Project::with_policy(POLICY);
    project.run(&["check", "--est-cost", "$2"]).assert(1, "$2.00");
    project.run(&["check", "--est-cost", "1,5"]).assert(2, "no comma");
    project.feed(&["check", "--jsonl"], r#"{"est_cost": "2"}"#).assert(0, "`est_cost` must be");
    project.write("a_test.yaml", "policy:\u{a0}a.yaml\ntests: []");
    project.run(&["test"]).assert(3, "line 1 has a no-break space");
    project.write("tollbar.yaml", "tollbar:\u{a0}1\nrules: []");
    project.run(&["validate"]).assert(1, "line 1 has a no-break space");
}
