//! Input far past each stated limit, in a process that has little memory and processor time.

use serde_json::{Value, json};

use crate::support::{BINARY, POLICY, Project, Run};

/// `arguments` may hold a redirection.
fn capped(project: &Project, arguments: &str) -> Run {
    // Under a root with capitals each path is kept in lower case too, which the limit does not count.
    let line = format!("ulimit -d 900000; ulimit -t 30; exec \"$0\" {arguments}");
    Run::of(project.program("sh").args(["-c", &line, BINARY]))
}

#[test]
fn a_request_is_refused_with_its_limit() {
    let shell = |command: String| json!({ "scope": "shell", "command": command });
    let requests: [(Value, &str); 12] = [
        (shell("a".repeat(2 << 20)), "larger than 1 MiB"),
        (shell("a".repeat(60 << 20)), "larger than 1 MiB"),
        (shell("$(".repeat(100_000)), "64"),
        (shell("sudo ".repeat(100_000)), "cannot be read"),
        (shell("ls;".repeat(300_000)), "10000 parts"),
        (shell(format!("ls {}", "{a,b}".repeat(1000))), "256 words"),
        (shell("eval ".repeat(60) + &"a".repeat(900_000)), "expands to more than"),
        (json!({ "scope": "shell", "agent_id": "a".repeat(2000) }), "1,024 bytes"),
        (json!({ "scope": "shell", "cwd": "a".repeat(5000) }), "4,096 bytes"),
        (json!({ "scope": "cost", "est_cost": 1e300 }), "1,000,000,000"),
        (json!({ "scope": "network", "domain": "é".repeat(400_000) }), "host cannot be read"),
        (json!({ "tool": "Read", "args": { "paths": vec!["a"; 400_000] } }), "10,000"),
    ];
    let project = Project::with_policy(POLICY);
    let deep = format!(r#"{{"tool": "a", "args": {}"#, "[".repeat(500_000));
    let lines = requests.iter().map(|(request, cause)| (request.to_string(), *cause));
    for (line, cause) in lines.chain([(deep, "recursion limit")]) {
        project.write("input", line);
        let run = capped(&project, "check --jsonl < input");
        assert_eq!(run.json()["decision"], "DENY");
        run.assert(0, cause);
    }
}

#[test]
fn a_policy_is_refused_with_its_limit() {
    let levels =
        (0..40).map(|n| format!("a{}: &a{} [{}]\n", n + 1, n + 1, format!("*a{n},").repeat(9)));
    let rules = |rule: &str, count| {
        format!(
            "{{tollbar: 1, rules: [{{scope: a, deny: [{}]}}]}}",
            format!("{rule},").repeat(count)
        )
    };
    let project = Project::empty();
    for (text, cause) in [
        ("a0: &a0 [x]\n".to_owned() + &levels.collect::<String>(), "64 MiB"),
        ("[".repeat(1 << 20), "deep"),
        ("- ".repeat(1 << 20), "deep"),
        (rules("{regex: '(a{1000}){1000}'}", 1), "too large"),
        (rules("{regex: '(a{1000}){100}'}", 1000), "256 MiB"),
        (rules(&format!("{{paths: ['{}']}}", "{a,b}".repeat(99)), 1), "too many"),
        (rules(&format!("{{paths: ['{}']}}", "{a,b}/".repeat(8)), 100_000), "256 MiB"),
    ] {
        project.write("tollbar.yaml", text);
        capped(&project, "check ls").assert(3, cause);
    }
}

#[test]
fn an_endless_file_is_refused() {
    let project = Project::with_policy(POLICY);
    for (arguments, code, cause) in [
        ("check --policy /dev/zero ls", 3, "16 MiB"),
        ("test /dev/zero", 3, "16 MiB"),
        ("hook codex < /dev/zero", 2, "64 MiB"),
        ("audit verify --file /dev/zero", 3, "MiB"),
        ("mcp -- cat < /dev/zero", 3, "MiB"),
    ] {
        capped(&project, arguments).assert(code, cause);
    }
}

#[test]
fn overrides_share_the_base_rules() {
    let rules: String = (0..5000).map(|n| format!("{{pattern: 'tool{n} *'}},")).collect();
    let agent = |n| format!("a{n}: {{override: [{{scope: shell, allow: [{{pattern: '*'}}]}}]}},");
    let agents: String = (0..1000).map(agent).collect();
    let policy =
        format!("{{tollbar: 1, rules: [{{scope: shell, deny: [{rules}]}}], agents: {{{agents}}}}}");
    capped(&Project::with_policy(&policy), "check --agent-id a999 tool4999")
        .assert(1, "deny:shell:tool4999");
}
