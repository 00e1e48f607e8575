//! The text that a server gives its guards.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

use tollbar_core::{MemoryLedger, Policy, Request};

const RULES: &str = r#"tollbar: 1
rules:
  - scope: shell
    deny:
      - pattern: curl https://hooks.example/named
      - {pattern: 'echo "é\t*', message: "a\u2028b"}
  - scope: tool
    require_approval:
      - pattern: pay
        when: {amount: {gt: -5}, note: {equals: "007"}, sure: {equals: true}}
      - {pattern: call, when: {authorization: {equals: SURE}}}
    allow: [{pattern: "*"}]
"#;

#[test]
fn no_spelling_of_a_notice_url_is_left_and_the_rules_decide_alike() {
    let requests = [
        r#"{"scope": "shell", "command": "curl https://hooks.example/named"}"#,
        r#"{"tool": "call", "args": {"authorization": "other"}}"#,
        r#"{"tool": "pay", "args": {"amount": 1, "note": "007", "sure": true}}"#,
        r#"{"tool": "pay", "args": {"amount": -9, "note": "007", "sure": true}}"#,
    ];
    let explained = |policy: &Policy| {
        requests.map(|it| {
            policy.explain(&Request::from_json(it.as_bytes()).unwrap(), &MemoryLedger::default(), 0)
        })
    };
    for notices in [
        "on_deny: [{type: slack, url: &h https://hooks.example/SECRET}, {type: webhook, url: *h}] # SECRET",
        "on_deny:\n  - type: slack\n    url: >-\n      https://hooks.example/SECRET",
        r#"on_deny: [{type: slack, url: "https:\/\/hooks.example\/SECRET"}]"#,
        "on_deny: [{type: slack, url: https://hooks.example/named}]",
        "on_answer: [{type: console}]",
        "on_answer: [{type: webhook, url: https://hooks.example/SECRET}]",
        "on_deny: [{type: webhook, url: https://hooks.example/a, authorization: Bearer SECRET}]",
        "on_deny: [{type: webhook, url: https://hooks.example/a, authorization: SECRET}]",
        "on_answer:\n  - type: webhook\n    url: https://hooks.example/a\n    authorization: |\n      Bearer SECRET\n",
    ] {
        let policy = Policy::parse(&format!("{RULES}notifications:\n  {notices}")).unwrap();
        let text = policy.text_without_notice_urls();
        assert!(!text.contains("SECRET") && !text.contains("on_answer"), "{text}");
        assert_eq!(explained(&Policy::parse(&text).unwrap()), explained(&policy), "{text}");
    }
}
