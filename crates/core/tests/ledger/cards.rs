//! No card number is kept, and a replay still knows that one was there. All are test numbers.

use serde_json::{Value, json};
use tollbar_core::{Decision, Policy, Record, Replay, Resolution};

use crate::support::*;

const MASK: &str = "[REDACTED:card]";
const ASKS: &str =
    "{tollbar: 1, otherwise: require_approval, rules: [{scope: shell, allow: [{pattern: ls}]}]}";

fn record(policy: &str, fields: Value) -> Record {
    let mut ledger = usual();
    ledger.start_recording();
    ledger.check(&Policy::parse(policy).unwrap(), &request(fields), 0);
    ledger.record().unwrap().clone()
}

#[test]
fn a_card_is_masked_wherever_it_stands() {
    let fields = |text: &str, spaced: &str, number: Value| {
        json!({
            "tool": "mail", "url": format!("https://example.com/?card={text}"),
            "meta": { "note": text }, "context": { "user": { "card": number } },
            "args": {
                "deep": [{ "body": format!("Use {spaced}, please") }], "number": number, text: 1,
                "command": ["pay", "--card", text],
                "order": 4111111111111112_u64, "time": 1798761600000_u64, "phone": "+49 30 1234 5678",
            },
        })
    };
    let given = fields("5555555555554444", "4111 1111 1111 1111", json!(378282246310005_u64));
    assert_eq!(record(ASKS, given).request, fields(MASK, MASK, json!(MASK)));
}

#[test]
fn no_reason_step_approval_or_comment_has_one() {
    let (policy, mut ledger) = (Policy::parse(ASKS).unwrap(), usual());
    ledger.start_recording();
    // The paddings move the card across the places where a quote and an excerpt are cut.
    for padding in (0..260).chain(990..1030) {
        let tail = if padding > 900 { "b".repeat(1 << 20) } else { String::new() };
        let text = format!("pay {} 4242-4242-4242-4242 {tail}", "a".repeat(padding));
        let fields = match padding > 900 {
            true => json!({ "tool": "save", "args": { "text": text, "more": tail } }),
            false => json!({ "scope": "shell", "command": text }),
        };
        let asked = ledger.check(&policy, &request(fields), 0).outcome();
        let mut kept = json!(ledger.record().unwrap()).to_string();
        ledger.commit(true);
        let no = Resolution { comment: "Not 4242-4242-4242-4242".into(), ..answer(false) };
        kept += &json!(ledger.resolve(&asked.approval_id.unwrap(), no, 0).unwrap()).to_string();
        ledger.commit(true);
        assert!(!kept.contains("4242-") && kept.contains(MASK), "{padding}: {kept:.600}");
    }
}

#[test]
fn a_replay_finds_what_the_masks_hide() {
    let denying = |kind: &str| {
        format!(
            "{{tollbar: 1, rules: [{{scope: tool, allow: [{{pattern: mail}}],
                deny: [{{pattern: mail, when: {{body: {{contains: [{kind}]}}}}}}]}}]}}"
        )
    };
    let bodies = [
        (json!("It is 5555 5555 5555 4444"), "card"),
        (json!({ "a": [5555555555554444_u64] }), "card"),
        (json!({ "5555555555554444": 1 }), "card"),
        (json!("It is ghp_0123456789abcdefghij"), "secret"),
        (json!({ "password": "hunter2-hunter2" }), "secret"),
        (json!("Reset your password: https://example.com/reset"), "nothing"),
        (json!({ "next_page_token": "abc123" }), "nothing"),
        (json!({ "signature": "Mine is 5555555555554444" }), "card"),
        (json!({ "signature": "Yours, ana@example.com" }), "email"),
    ];
    for (body, held) in bodies {
        for was in ["card", "secret", "email"] {
            let record = record(&denying(was), json!({ "tool": "mail", "args": { "body": body } }));
            assert!(record.request.to_string().contains("[REDACTED"), "{body}");
            assert_eq!(record.decision == Some(Decision::Deny), was == held, "{body}");
            for now in ["card", "secret", "email"] {
                let change = Replay::new(&Policy::parse(&denying(now)).unwrap()).take(&record);
                assert_eq!(change.is_some(), (was == held) != (now == held), "{body} {was} {now}");
            }
        }
    }
}
