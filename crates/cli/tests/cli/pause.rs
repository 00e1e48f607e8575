//! `tollbar pause` and `tollbar resume`.

use serde_json::json;

use crate::support::{POLICY, Project};

#[test]
fn a_hook_on_the_store_obeys_until_it_is_resumed() {
    let project = Project::with_policy(POLICY);
    let hook = |session: &str| {
        let call = json!({ "session_id": session, "tool_name": "Bash", "tool_input": { "command": "ls" } });
        project.feed(&["hook", "codex", "--store", "tollbar.db"], call.to_string())
    };
    project.run(&["pause", "--all"]).assert(3, "not available");
    assert_eq!(hook("s").code, 0);
    let paused = project.run(&["pause", "--agent", "codex", "--by", "ana", "-m", "it loops"]);
    paused.assert(0, "agent codex  paused by ana  it loops");
    assert_eq!(paused.err, "");
    hook("s").assert(2, "This agent is paused by ana: it loops");
    assert_eq!(project.run(&["pause", "--list", "--json"]).json()[0]["agent_id"], "codex");
    project.run(&["resume", "--all"]).assert(1, "tenant local has no pause of its own");
    project.run(&["resume", "--agent", "codex", "--by", "bo"]).assert(0, "Nothing is paused");
    assert_eq!(hook("s").code, 0);

    project.run(&["pause", "--tenant", "local"]).assert(0, "tenant local  paused");
    project.run(&["check", "--store", "tollbar.db", "ls"]).assert(1, "deny:paused");
    project.run(&["audit", "list"]).assert(0, "resumed agent codex by bo");
    project.run(&["replay"]).assert(0, "0 of 4 decisions");
}

#[test]
fn a_slip_pauses_nobody_unnoticed() {
    let project = Project::with_policy(POLICY);
    project.run(&["check", "--store", "tollbar.db", "--agent", "coder", "ls"]).assert(0, "ALLOW");
    project.run(&["pause"]).assert(3, "say whom");
    project.run(&["pause", "--tenant", "locl"]).assert(3, "it has: local");
    for slip in [&["--agent", "", "--tenant", "local"][..], &["--agent", "a", "--all"]] {
        project.run(&[&["pause"], slip].concat()).assert(2, "--agent-id");
    }
    project.run(&["pause", "--list"]).assert(0, "Nothing is paused");
    project.run(&["pause", "--agent", "codr"]).assert(0, "check the spelling");
}
