//! `doctor`

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::machine::{Machine, SETTINGS};
use crate::support::{BINARY, POLICY, Run};

fn installed(args: &[&str]) -> Machine {
    let machine = Machine::empty();
    machine.install(args).assert(0, "Wrote the starter");
    machine
}

fn edit(machine: &Machine, file: &str, pointer: &str, key: &str, value: Value) {
    let mut settings: Value = machine.text(file).parse().unwrap();
    settings.pointer_mut(pointer).unwrap()[key] = value;
    machine.write(file, settings.to_string());
}

#[test]
fn the_starter_guards_each_agent_and_probes_leave_no_trace() {
    for agent in [
        "claude-code",
        "copilot",
        "cursor",
        "gemini-cli",
        "opencode",
        "pi",
        "qwen-code",
        "vscode",
        "windsurf",
    ] {
        for flags in [&[][..], &["--user", "--wait"]] {
            let machine = installed(&[&[agent], flags].concat());
            machine
                .run(&["doctor"])
                .assert(0, "allows `ls`, asks about `git push`, denies reading .env");
            assert_eq!(machine.run(&["approvals", "list", "--json"]).json(), json!([]));
            assert_eq!(machine.run(&["audit", "export"]).out, "");
        }
    }
}

#[test]
fn no_hook_and_no_policy_are_faults() {
    let machine = Machine::empty();
    machine.run(&["doctor"]).assert(1, "hook install AGENT --user");
    machine.install(&["claude-code", "--user"]).assert(0, "Added");
    machine.write_program("../bin/gemini", "");
    machine.run(&["doctor"]).assert(0, "Gemini CLI has no hook");
    machine.run(&["doctor", "gemini-cli"]).assert(1, "hook install gemini-cli --user");
    let elsewhere =
        Run::of(machine.tollbar(&["doctor", "--json"]).current_dir(machine.path("../bin")));
    elsewhere.assert(1, "tollbar init");
    assert_eq!(elsewhere.json()["agents"][0]["guarded"], false);
}

#[test]
fn a_subfolder_needs_the_users_hook() {
    let machine = installed(&["claude-code"]);
    machine.write("src/a", "");
    let doctor = || Run::of(machine.tollbar(&["doctor"]).current_dir(machine.path("src")));
    doctor().assert(1, "Started in this subfolder");
    machine.install(&["claude-code", "--user"]).assert(0, "Added");
    doctor().assert(0, "is guarded");
}

#[test]
fn a_missing_or_false_program_is_found_out() {
    let machine = installed(&["claude-code"]);
    fs::remove_file(machine.path("../bin/tollbar")).unwrap();
    machine.run(&["doctor"]).assert(1, "does not find the `tollbar` command");
    fs::create_dir_all(machine.path("node_modules/.bin")).unwrap();
    symlink(BINARY, machine.path("node_modules/.bin/tollbar")).unwrap();
    machine.run(&["doctor"]).assert(0, "is guarded");
    for (body, fault) in [
        ("exit 0".into(), "did not answer as this release"),
        (
            format!("{BINARY} \"$@\" > /dev/null; exit 0"),
            "but the hook in .claude/settings.json answers allow",
        ),
        (format!("echo Welcome; {BINARY} \"$@\""), "would not understand"),
    ] {
        machine.write_program("../bin/tollbar", &body);
        machine.run(&["doctor"]).assert(1, fault);
    }
}

#[test]
fn a_switch_or_an_edited_entry_is_a_fault() {
    let (group, entry) = ("/hooks/PreToolUse/0", "/hooks/PreToolUse/0/hooks/0");
    let gemini = ".gemini/settings.json";
    for (agent, file, pointer, key, value, fault) in [
        (
            "claude-code",
            SETTINGS,
            "",
            "disableAllHooks",
            json!(true),
            "`disableAllHooks` set to true",
        ),
        ("claude-code", SETTINGS, group, "matcher", json!("Bash"), "judges only `Bash`"),
        ("claude-code", SETTINGS, entry, "async", json!(true), "has `async`"),
        ("claude-code", SETTINGS, "/hooks", "PreToolUse", json!([]), "no hook for PreToolUse"),
        (
            "claude-code",
            SETTINGS,
            entry,
            "command",
            json!("tollbar hook claude-code --wiat"),
            "wrong flags",
        ),
        (
            "copilot",
            ".github/hooks/tollbar.json",
            "",
            "disableAllHooks",
            json!(true),
            "turns the hook off",
        ),
        ("cursor", ".cursor/hooks.json", "/hooks/preToolUse/0", "timeout", json!(30), "time limit"),
        (
            "cursor",
            ".cursor/hooks.json",
            "",
            "$schema",
            json!("https://example.com"),
            "drops their hooks",
        ),
        (
            "gemini-cli",
            gemini,
            "",
            "hooksConfig",
            json!({ "enabled": false }),
            "hooksConfig.enabled",
        ),
        (
            "gemini-cli",
            gemini,
            "",
            "hooksConfig",
            json!({ "disabled": ["tollbar"] }),
            "hooksConfig.disabled",
        ),
        (
            "windsurf",
            ".windsurf/hooks.json",
            "/hooks",
            "pre_mcp_tool_use",
            json!([]),
            "no hook for pre_mcp",
        ),
    ] {
        let machine = installed(&[agent]);
        edit(&machine, file, pointer, key, value);
        machine.run(&["doctor"]).assert(1, fault);
    }
    let machine = installed(&["claude-code", "--user"]);
    machine.write(SETTINGS, "\u{feff}{\r\n\"disableAllHooks\": true }");
    machine.run(&["doctor"]).assert(1, ".claude/settings.json turns the hook off");
    machine.write(".claude/settings.local.json", r#"{"disableAllHooks": false}"#);
    machine.run(&["doctor"]).assert(0, "is guarded");
    Run::of(machine.tollbar(&["doctor"]).env("CLAUDE_CODE_SIMPLE", "1")).assert(1, "runs no hooks");
    let own = machine.text("../.claude/settings.json");
    for (end, fault) in [("}", "Mend the file"), ("// mine", "takes no comments")] {
        machine.write("../.claude/settings.json", own.clone() + end);
        machine.run(&["doctor"]).assert(1, fault);
    }
}

#[test]
fn what_the_agent_must_trust_is_checked() {
    installed(&["codex"]).run(&["doctor"]).assert(1, "The project has not been trusted");
    let machine = installed(&["codex", "--user"]);
    machine.run(&["doctor"]).assert(1, "has not been trusted in Codex");
    // Codex 0.177.3 gives this hash for this entry.
    let hook = json!({ "type": "command", "command": "tollbar hook codex", "timeout": 360, "onFailure": "block" });
    let hash = "26e859ffc6e7851502b1f2716719a33c546d57298d6be5687348ea0bb55f215e";
    let file = machine.path("../.codex/hooks.json");
    let trust = format!(
        "[hooks.state.\"{}:pre_tool_use:0:0\"]\ntrusted_hash = \"sha256:{hash}\"\n",
        file.display()
    );
    machine.write("../.codex/config.toml", &trust);
    machine.run(&["doctor"]).assert(1, "has changed since it was trusted");
    edit(&machine, "../.codex/hooks.json", "/hooks/PreToolUse/0", "hooks", json!([hook]));
    machine.run(&["doctor"]).assert(0, "is guarded");
    machine.write("../.codex/config.toml", trust + "enabled = false\n[features]\nhooks = false");
    machine.run(&["doctor"]).assert(1, "switched off in Codex");
    machine.run(&["doctor"]).assert(1, "`features.hooks` set to false");

    let machine = installed(&["gemini-cli", "--user"]);
    let folder = |name| machine.path(name).display().to_string();
    for (home, project, code) in
        [("TRUST_FOLDER", "DO_NOT_TRUST", 1), ("DO_NOT_TRUST", "TRUST_FOLDER", 0)]
    {
        let rules = json!({ folder(".."): home, folder(""): project });
        machine.write("../.gemini/trustedFolders.json", rules.to_string());
        assert_eq!(machine.run(&["doctor"]).code, code);
    }
}

#[test]
fn the_policy_and_store_are_checked() {
    let machine = installed(&["claude-code"]);
    let starter = machine.text("tollbar.yaml");
    machine.write("tollbar.yaml", POLICY);
    machine.run(&["doctor"]).assert(0, "Run `tollbar trust`");
    machine.write("tollbar.yaml", "tollbar: 1\nrules: [");
    machine.run(&["doctor"]).assert(1, "does not load");
    machine.write("tollbar.yaml", &starter);
    machine.write("tollbar.db", "not a database, but long enough to be taken for one");
    machine.run(&["doctor"]).assert(1, "blocks every call");

    for (policy, fault) in [
        (POLICY.into(), "lets the agent write .claude/settings.json"),
        (format!("{starter}\nmode: observe\n"), "only observes"),
    ] {
        let machine = Machine::with_policy(&policy);
        machine.install(&["claude-code"]).assert(0, "Added");
        machine.run(&["doctor"]).assert(1, fault);
    }
}

#[test]
fn an_earlier_install_is_checked_too() {
    let machine = installed(&["claude-code"]);
    machine.earlier_install();
    machine.run(&["doctor"]).assert(0, "older form");
    machine.write(SETTINGS, machine.text(SETTINGS).replace(BINARY, "/moved/tollbar"));
    machine.run(&["doctor"]).assert(1, "judges nothing");
}

#[test]
fn nothing_of_a_strangers_is_run_or_called() {
    let machine = installed(&["claude-code"]);
    let (mark, entry) = (": > ran", "/hooks/PreToolUse/0/hooks/0");
    let ours = machine.line(SETTINGS, &format!("{entry}/command"));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    machine.write("../key", "secret");
    symlink("../ran", machine.path("link")).unwrap();
    machine.write_program("tools/tollbar", mark);
    for line in [
        format!("{mark}; {ours}"),
        ours.replace("--record", &format!("--tenant \"$({mark})\"")),
        format!("tollbar hook claude-code --tenant \"`{mark}`\""),
        "tools/tollbar hook claude-code".into(),
        "tools/tollbar tollbar hook claude-code".into(),
        ours.replace("--record", &format!("--url http://{address} --api-key-file ~/key")),
        ours.replace("--record", &format!("--store postgres://{address}/a")),
        ours.replace("--record", "--store ../ran"),
        ours.replace("--record", "--store link"),
    ] {
        edit(&machine, SETTINGS, entry, "command", line.into());
        machine.run(&["doctor"]).assert(1, "so it was not run");
    }
    edit(&machine, SETTINGS, entry, "command", ours.into());
    fs::remove_file(machine.path("../bin/tollbar")).unwrap();
    machine.write_program("node_modules/.bin/tollbar", mark);
    let mut doctor = machine.tollbar(&["doctor"]);
    Run::of(doctor.env("PATH", "node_modules/.bin")).assert(1, "npx tollbar doctor");

    assert!(!machine.path("ran").exists() && !machine.path("../ran").exists());
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
    // What the user has installed is their own choice.
    installed(&["claude-code", "--store", "../own.db"]).run(&["doctor"]).assert(0, "is guarded");
}

#[test]
fn a_plugin_may_be_formatted_but_not_changed() {
    let (machine, file) = (installed(&["pi"]), ".pi/extensions/tollbar.js");
    machine.write(file, machine.text(file).replace("\"sh\":", "sh:").replace("\n  ", "\r\n\t"));
    machine.run(&["doctor"]).assert(0, "is guarded");
    machine.install(&["pi"]).assert(0, "already");
    machine.write(file, machine.text(file).replace("block: true", "block: false"));
    machine.run(&["doctor"]).assert(1, "not the plugin that this release writes");
}

#[test]
fn a_policys_warning_is_shown_once_by_each_command_that_loads_it() {
    const WARNING: &str = "this misses `rm` with further arguments";
    let policy = "tollbar: 1\nrules:\n  - { scope: shell, deny: [{ pattern: rm }] }\n";
    let machine = Machine::with_policy(policy);
    machine.write("other.yaml", "tollbar: 1\n");
    for args in [
        &["hook", "install", "claude-code"][..],
        &["check", "ls"],
        &["trust"],
        &["allow", "ls"],
        &["diff", "other.yaml", "tollbar.yaml"],
        &["mcp", "--name", "none", "--", "true"],
        &["doctor"],
    ] {
        let Run { out, err, .. } = machine.run(args);
        let all = out + &err;
        let shown: Vec<_> = all.lines().filter(|line| line.contains(WARNING)).collect();
        assert!(matches!(shown[..], [line] if line.contains("tollbar.yaml:3:")), "{args:?}: {all}");
    }
    machine.write("own.yaml", policy);
    machine.install(&["claude-code", "--policy", "own.yaml"]);
    assert!(machine.run(&["doctor"]).out.contains("own.yaml:3:"));
}
