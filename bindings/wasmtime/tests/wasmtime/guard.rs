//! Threads, the memory cap and traps.

use tollbar_wasmtime::{Decision, Error, Guard, Options, Pause, Request};

use crate::MODULE;

const POLICY: &str = "
tollbar: 1
rules:
  - {scope: shell, deny: [{pattern: 'rm *'}], allow: [{pattern: '*'}]}
  - {scope: cost, limits: {max_per_agent: 100}}
";

fn capped(max_memory_bytes: usize) -> Result<Guard, Error> {
    let mut options = Options::default();
    options.max_memory_bytes = max_memory_bytes;
    Guard::load(&MODULE, POLICY, options)
}

fn run(guard: &Guard, command: &str) -> String {
    guard
        .check(&Request { scope: "shell".into(), command: command.into(), ..Request::default() })
        .matched_rule
}

fn spend(guard: &Guard, est_cost: f64) -> String {
    guard.check(&Request { scope: "cost".into(), est_cost, ..Request::default() }).matched_rule
}

#[test]
fn threads_share_one_budget_and_guards_do_not() {
    let [guard, other] =
        [(); 2].map(|()| Guard::load(&MODULE, POLICY, Options::default()).unwrap());
    let paid = || (0..100).filter(|_| spend(&guard, 1.0).starts_with("allow")).count();
    let total: usize = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(paid)).map(|worker| worker.join().unwrap()).iter().sum()
    });
    assert_eq!(total, 100);
    assert_eq!(spend(&other, 100.0), "allow:cost:within_limits");
}

#[test]
fn after_a_trap_rules_decide_but_no_budget_comes_back() {
    let guard = capped(4 << 20).unwrap();
    assert_eq!(spend(&guard, 60.0), "allow:cost:within_limits");
    let snapshot = guard.snapshot().unwrap();

    // Reading this takes more memory than the cap leaves.
    assert_eq!(run(&guard, &"'a' ".repeat(200_000)), "deny:engine:failure");
    assert_eq!([run(&guard, "ls"), run(&guard, "rm x")], ["allow:shell:*", "deny:shell:rm *"]);
    assert_eq!(spend(&guard, 1.0), "deny:ledger:unavailable");
    assert!(
        matches!(guard.snapshot(), Err(Error::Refused { code, .. }) if code == "ledger_unavailable")
    );

    guard.restore(&snapshot).unwrap();
    assert_eq!(
        [spend(&guard, 41.0), spend(&guard, 40.0)],
        ["deny:cost:max_per_agent", "allow:cost:within_limits"]
    );
    assert!(guard.memory_bytes() <= 4 << 20);
}

#[test]
fn a_pause_outlasts_a_trap_and_a_restart() {
    let [guard, restarted] = [(); 2].map(|()| capped(4 << 20).unwrap());
    assert_eq!(guard.pause(&Pause::agent("a")).unwrap().len(), 1);
    restarted.restore(&guard.snapshot().unwrap()).unwrap();
    let ls = Request {
        scope: "shell".into(),
        command: "ls".into(),
        agent_id: "a".into(),
        ..Request::default()
    };
    for guard in [guard, restarted] {
        assert_eq!(run(&guard, &"'a' ".repeat(200_000)), "deny:engine:failure");
        assert_eq!(guard.check(&ls).matched_rule, "deny:paused");
        assert_eq!(guard.pauses().unwrap().len(), 1);
        assert!(guard.resume(&Pause::agent("a")).unwrap().is_empty());
        assert_eq!(guard.check(&ls).decision, Decision::Allow);
    }
}

#[test]
fn a_cap_that_is_too_small_is_named() {
    assert!(capped(1 << 16).err().unwrap().to_string().contains("max_memory_bytes"));
}

#[test]
fn input_at_and_past_the_limits_traps_nothing() {
    let guard = Guard::load(&MODULE, POLICY, Options::default()).unwrap();
    assert_eq!(run(&guard, &"a".repeat(5 << 20)), "deny:request:invalid");
    assert_eq!(spend(&guard, f64::NAN), "deny:request:invalid");
    assert_eq!(guard.check_json(b"\xff").decision, Decision::Deny);
    assert!(matches!(guard.reload(&"#".repeat(17 << 20)), Err(Error::Policy(_))));
    for (open, close) in [
        ("echo $(", ")"),
        ("( ", " )"),
        ("if a; then ", "; fi"),
        ("nice ", ""),
        ("eval ", ""),
        ("for a in b; do ", "; done"),
    ] {
        for depth in 1..70 {
            let rule = run(&guard, &[&open.repeat(depth), "rm x", &close.repeat(depth)].concat());
            assert!(rule.starts_with("deny:shell:"), "{rule} for {depth} of {open}");
        }
    }
    assert_eq!(spend(&guard, 1.0), "allow:cost:within_limits");
}

#[test]
fn a_real_path_is_judged_as_well() {
    let policy = "{tollbar: 1, rules: [{scope: filesystem, deny: [{paths: [/secret]}], allow: [{paths: ['/**']}]}]}";
    let guard = Guard::load(&MODULE, policy, Options::default()).unwrap();
    let mut request =
        Request::from_json(br#"{"scope": "filesystem", "action": "read", "path": "/a/../link"}"#)
            .unwrap();
    assert_eq!(guard.check(&request).decision, Decision::Allow);
    assert!(guard.paths(&request).unwrap().contains(&"/a/../link".into()), "`/a` may be a link");
    request.real_paths.insert("/a/../link".into(), "/secret".into());
    assert_eq!(guard.check(&request).matched_rule, "deny:filesystem:/secret");
}

#[test]
fn the_body_of_a_task_is_judged_once_its_files_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let package = "\u{feff}{\"scripts\": {\"test\": \"make x\"}}\r\n";
    std::fs::write(folder.path().join("package.json"), package).unwrap();
    std::fs::write(folder.path().join("Makefile"), "x:\r\n\tsudo id\r\n").unwrap();
    let policy = "{tollbar: 1, rules: [{scope: shell, deny: [{pattern: sudo *}], allow: [{pattern: npm *}]}]}";
    let guard = Guard::load(&MODULE, policy, Options::default()).unwrap();
    let mut request = Request::from_json(br#"{"scope": "shell", "command": "npm test"}"#).unwrap();
    request.cwd = folder.path().to_string_lossy();
    assert_eq!(guard.check(&request).decision, Decision::Allow);
    guard.read_task_files(&mut request).unwrap();
    assert_eq!(guard.check(&request).matched_rule, "deny:shell:sudo *");
}

#[test]
fn a_call_of_64_mib_fits_the_usual_cap_and_its_memory_is_used_again() {
    let policy = "{tollbar: 1, rules: [{scope: tool, require_approval: [{pattern: save}]}]}";
    let guard = Guard::load(&MODULE, policy, Options::default()).unwrap();
    let save = |mebibytes: usize| {
        let args = serde_json::json!({ "text": "abcdefg\n".repeat((mebibytes << 17) - 4) });
        guard.check(&Request { tool: "save".into(), args: Some(args), ..Request::default() })
    };
    assert_eq!(save(64).decision, Decision::RequireApproval);
    let grown = guard.memory_bytes();
    assert_eq!([save(2).decision, save(64).decision], [Decision::RequireApproval; 2]);
    assert!(guard.memory_bytes() < grown + (16 << 20), "{grown} {}", guard.memory_bytes());
    assert!([65, 130].iter().all(|size| save(*size).reason.contains("larger than 64 MiB")));
}

#[test]
fn a_call_that_the_cap_has_no_room_for_loses_no_ledger() {
    let guard = capped(32 << 20).unwrap();
    let args = Some(serde_json::json!({ "text": "a".repeat(20 << 20) }));
    let refusal = guard.check(&Request { tool: "save".into(), args, ..Request::default() });
    assert!(refusal.reason.contains("max_memory_bytes"));
    assert_eq!(spend(&guard, 60.0), "allow:cost:within_limits");
}
