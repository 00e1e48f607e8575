use std::fs::File;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{POLICY, Project, Run, repository};

/// With a home folder that has no transcripts.
fn command(project: &Project, args: &[&str]) -> Command {
    let mut command = project.command(args);
    command
        .env("HOME", project.user_path("home"))
        .env_remove("CLAUDE_CONFIG_DIR")
        .env_remove("CODEX_HOME");
    command
}

fn run_in(project: &Project, args: &[&str]) -> Run {
    Run::of(&mut command(project, args))
}

fn diff(old: &str, new: &str, flags: &[&str]) -> Run {
    let project = Project::empty();
    project.write("old.yaml", old);
    project.write("new.yaml", new);
    run_in(
        &project,
        &[&["diff", "old.yaml", "new.yaml", "--root", "/srv/app", "--home", "/home/dev"], flags]
            .concat(),
    )
}

fn policy(scope: &str, lists: &str) -> String {
    format!("tollbar: 1\nrules:\n  - {{ scope: {scope}, {lists} }}\notherwise: deny\n")
}

/// The requests that `new` allows and `old` did not, as JSON. The way back must find them too.
#[track_caller]
fn newly_allowed(old: &str, new: &str) -> String {
    let requests = |run: &Run, side: &str| {
        let all = run.json()["differences"].as_array().unwrap().clone();
        let allowed = all.into_iter().filter(|it| it[side]["decision"] == "ALLOW");
        allowed.map(|it| it["request"].clone()).collect::<Vec<_>>()
    };
    let (run, back) = (diff(old, new, &["--json"]), diff(new, old, &["--json"]));
    assert_eq!((run.code, back.code), (1, 0), "{old}{new}{}", run.err);
    assert!(!requests(&back, "was").is_empty());
    Value::from(requests(&run, "now")).to_string()
}

#[test]
fn a_change_to_one_rule_has_a_witness() {
    for (scope, old, new, witness) in [
        (
            "shell",
            "allow: [{pattern: acme a}]",
            "allow: [{pattern: acme a}, {pattern: acme b}]",
            "acme b",
        ),
        ("shell", "allow: [{pattern: 'acme x'}]", "allow: [{pattern: 'acme *'}]", "acme 7"),
        (
            "shell",
            r"allow: [{regex: 'acme v\d{2}'}]",
            r"allow: [{regex: 'acme (v|rc)\d{2}'}]",
            "acme rc77",
        ),
        (
            "shell",
            "allow: [{pattern: 'acme * qa'}], deny: [{pattern: 'acme drop *'}]",
            "allow: [{pattern: 'acme * qa'}]",
            "acme drop",
        ),
        (
            "shell",
            "allow: [{pattern: 'acme *'}], deny: [{regex: 'prod(uction)?'}]",
            "allow: [{pattern: 'acme *'}]",
            "production",
        ),
        (
            "shell",
            "allow: [{pattern: '*'}], ask: [{pattern: 'acme *'}]",
            "allow: [{pattern: '*'}], ask: [{pattern: 'acme *', unless: [{pattern: '* --dry'}]}]",
            "--dry",
        ),
        (
            "shell",
            "allow: [{pattern: '*'}], deny: [{effect: destroy}]",
            "allow: [{pattern: '*'}]",
            "git push --force",
        ),
        (
            "shell",
            "allow: [{pattern: ship, conditions: [{require_prior: 'make test'}]}]",
            "allow: [{pattern: ship}]",
            "ship",
        ),
        (
            "filesystem",
            "allow: [{paths: ['src/**']}], deny: [{paths: ['**/*.{key,pem}']}]",
            "allow: [{paths: ['src/**']}], deny: [{paths: ['**/*.key']}]",
            ".pem",
        ),
        (
            "filesystem",
            "allow: [{action: read, paths: ['~/a/']}]",
            "allow: [{paths: ['~/a/']}]",
            "delete",
        ),
        (
            "network",
            "allow: [{domain: a.example}]",
            "allow: [{domain: '*a.example'}]",
            "xa.example",
        ),
        (
            "network",
            "allow: [{domain: 'a.example:443'}]",
            "allow: [{domain: a.example}]",
            "a.example",
        ),
        (
            "tool",
            "allow: [{pattern: pay, when: {sum: {lt: 500}}}]",
            "allow: [{pattern: pay, when: {sum: {lte: 500}}}]",
            r#""sum":500"#,
        ),
        (
            "tool",
            "allow: [{pattern: mail, when: {to.*: {glob: '*@a.example'}}}]",
            "allow: [{pattern: mail, when: {to.*: {glob: '*.example'}}}]",
            r#"["x.example"]"#,
        ),
        (
            "tool",
            "allow: [{pattern: pay, when: {to: {in: [a]}}}], deny: [{pattern: '*', when: {sum: {gt: 9}}}]",
            "allow: [{pattern: pay, when: {to: {in: [a]}}}]",
            r#""sum":10"#,
        ),
        ("tool", "deny: [{pattern: WebSearch}]", "deny: []", "WebSearch"),
        ("mail", "allow: [{action: draft}]", "allow: [{action: draft}, {action: send}]", "send"),
        ("cost", "limits: {max_per_action: $1}", "limits: {max_per_action: '$1,000'}", "1000"),
    ] {
        let found = newly_allowed(&policy(scope, old), &policy(scope, new));
        assert!(found.contains(witness), "{new}: {found}");
    }
}

#[test]
fn a_change_beside_the_rules_has_a_witness() {
    let coding = std::fs::read_to_string(repository("policies/coding.yaml")).unwrap();
    let publishing =
        coding.replace("publish, destroy", "destroy").replace("query]", "query, publish]");
    assert!(newly_allowed(&coding, &publishing).contains("gh pr create"));
    for (more, witness) in [
        ("mode: observe", "sudo"),
        ("env: [PATH]", "PATH=x ls"),
        ("tool_scope_map: [{pattern: box, scope: shell}]", "box"),
        (
            "effects: {allow: query}\nprograms: {acme: {commands: {show: {effect: query}}}}",
            "acme show",
        ),
        (
            "agents: {bot: {override_mode: replace, override: [{scope: filesystem, allow: [{paths: ['./**']}]}]}}",
            "bot",
        ),
    ] {
        let found = newly_allowed(POLICY, &format!("{POLICY}{more}\n"));
        assert!(found.contains(witness), "{more}: {found}");
    }
}

#[test]
fn check_agrees_with_each_difference() {
    let project = Project::empty();
    let [old, new] = ["strict", "coding"].map(|it| repository(&format!("policies/{it}.yaml")));
    let [old, new] = [old.to_str().unwrap(), new.to_str().unwrap()];
    let found = run_in(&project, &["diff", old, new, "--json", "--home", "/home/dev"]).json();
    let differences = found["differences"].as_array().unwrap();
    assert!(differences.len() > 1000);
    let lines: String = differences.iter().map(|it| format!("{}\n", it["request"])).collect();
    for (policy, side) in [(old, "was"), (new, "now")] {
        let answers = project
            .feed(&["check", "--jsonl", "--policy", policy, "--home", "/home/dev"], &lines)
            .json_lines();
        assert_eq!(answers.len(), differences.len());
        for (answer, difference) in answers.iter().zip(differences) {
            assert_eq!(answer["decision"], difference[side]["decision"], "{difference}");
        }
    }
}

#[test]
fn layout_and_messages_change_nothing() {
    let saved =
        format!("\u{feff}# Ours\n{}", POLICY.replace("Not as root", "No")).replace('\n', "\r\n");
    let run = diff(POLICY, saved.replace("require_approval", "ask").trim_end(), &[]);
    run.assert(0, "Decided differently: 0.");
    run.assert(0, "not a proof");
    assert!(!run.out.contains("Not tried"), "{}", run.out);
}

#[test]
fn asking_in_place_of_denying_is_shown_and_passes() {
    let run = diff(POLICY, &format!("{POLICY}otherwise: ask\n"), &[]);
    run.assert(0, "Now asked about, and no longer denied");
}

#[test]
fn a_lost_mark_is_found_and_a_changed_quota_is_named() {
    let old = policy(
        "tool",
        "ask: [{pattern: send, conditions: [{marked: m}]}], quotas: [{pattern: pay, max: 1, window: 1d}],\n    \
         allow: [{pattern: '*'}, {pattern: browse, mark: m}, {pattern: inbox, mark: m}]",
    );
    diff(&old, &old.replace("inbox, mark: m", "inbox"), &[]).assert(1, "inbox");
    diff(&old, &old.replace("max: 1", "max: 2"), &[]).assert(0, "`quotas` of `tool` changed");
}

#[test]
fn fewer_approvers_are_named() {
    let old = policy("tool", "ask: [{pattern: pay, approvers: {group: finance, count: 2}}]");
    diff(&old, &old.replace("count: 2", "count: 1"), &[]).assert(0, "who must approve");
}

#[test]
fn it_says_what_it_did_not_try() {
    let old =
        policy("shell", "deny: [{pattern: 'a *'}], rate_limit: {max_requests: 1, window: 1m}");
    let new = policy(
        "shell",
        "deny: [{pattern: 'a *'}], rate_limit: {max_requests: 9, window: 1m},\n    \
         ask: [{regex: 'b\\bc'},\n    {pattern: d, conditions: [{require_prior: e}]},\n    {regex: '^f(a1|b2|c3){1}(g1|h2|i3)(j1|k2|l3)(m1|n2|o3)$'}]",
    );
    let run = diff(&old, &new, &[]);
    run.assert(0, "`rate_limit` of `shell` changed");
    run.assert(0, r"new.yaml:4, require_approval in shell, `b\bc`: no request was found");
    run.assert(0, "new.yaml:5, require_approval in shell, `d`: its conditions");
    run.assert(0, "only 64 of its alternatives");
    assert_eq!(run.out.matches("no request was found").count(), 1, "{}", run.out);
}

#[test]
fn history_is_tried_and_its_secrets_are_masked() {
    let project = Project::with_policy(POLICY);
    project.write(
        "new.yaml",
        POLICY.replace("{pattern: 'ls *'}", "{pattern: 'ls *'}, {pattern: 'acme *'}"),
    );
    run_in(&project, &["check", "--store", "tollbar.db", "acme ship stored"]);
    run_in(&project, &["diff", "tollbar.yaml", "new.yaml"])
        .assert(1, "acme ship stored (from history)");
    let call = json!({ "scope": "shell", "command": "acme login --password hunter2hunter2" });
    project.write("calls.jsonl", format!("{call}\n"));
    for format in ["--all", "--json", "--markdown"] {
        let run = run_in(
            &project,
            &["diff", "tollbar.yaml", "new.yaml", "--from", "calls.jsonl", format],
        );
        run.assert(1, "acme login --password");
        assert!(!run.out.contains("hunter2"), "{}", run.out);
    }
}

#[test]
fn a_rule_cannot_write_markdown_or_escapes() {
    let new = policy("mail", r#"allow: [{pattern: "a`` <b>\e[31m"}]"#);
    let run = diff(&policy("mail", "allow: []"), &new, &["--markdown"]);
    run.assert(1, "### Newly allowed");
    run.assert(1, "  - ``` mail a`` <b>");
    assert!(!run.out.contains('\u{1b}'));
}

#[test]
fn a_policy_that_does_not_load_is_no_pass() {
    let project = Project::with_policy(POLICY);
    let piped = |text: &str| {
        project.write("input", text);
        let input = File::open(project.path("input")).unwrap();
        Run::of(command(&project, &["diff", "-", "tollbar.yaml"]).stdin(input))
    };
    piped(POLICY).assert(0, "Decided differently: 0.");
    piped("").assert(3, "it is empty");
    run_in(&project, &["diff", "tollbar.yaml", "gone.yaml"]).assert(3, "cannot read gone.yaml");
    diff(POLICY, "tollbar: 1\nrulez: []\n", &[]).assert(3, "unknown key `rulez`");
}
