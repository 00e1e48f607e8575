//! `contains`. The numbers are the test numbers that issuers and standards publish.

use fastrand::Rng;
use serde_json::{Value, json};
use tollbar_core::Policy;

use crate::support::{allows, assert_hits, denies_by_rule, load};

fn against(path: &str, kind: &str) -> Policy {
    let rule = json!({ "pattern": "send", "when": { path: { "contains": kind } } });
    load("/", json!([{ "scope": "tool", "deny": [rule], "allow": [{ "pattern": "*" }] }])).unwrap()
}

fn finds(policy: &Policy, body: impl Into<Value>) -> bool {
    denies_by_rule(policy, json!({ "tool": "send", "args": { "body": body.into() } }))
}

#[track_caller]
fn assert_finds(kind: &str, hits: &[&str], misses: &[&str]) {
    let policy = against("body", kind);
    assert_hits(kind, hits, misses, |text| finds(&policy, text));
}

#[test]
fn cards_as_people_write_them() {
    let hits = [
        "4111111111111111",
        "My card is 4111 1111 1111 1111.",
        "5555-5555-5555-4444",
        "4111.1111.1111.1111",
        "4111 - 1111 - 1111 - 1111",
        "4111\u{a0}1111\u{202f}1111–1111",
        "4111 1111\r\n1111 1111",
        "3782 822463 10005",
        "3782 8224 6310 005",
        "3056 930902 5904",
        "2223003122003222",
        "6011111111111117",
        "3566002020360505",
        "6205 5000 0000 0000 004",
        "4222222222222",
        "4111 1111 1111 1111 12/27 123",
        "4111 1111 1111 1111 123",
        "order 12 4111 1111 1111 1111",
        "since 2024 4111 1111 1111 1111",
        "1,4111111111111111,x",
        "card=4111111111111111&x",
        "card%204111111111111111",
        "?c=4111+1111+1111+1111",
        "?c=4111%201111%201111%201111",
        "card4111111111111111",
        "card%3D4111111111111111",
        r"one\n4111111111111111",
        "卡号4111111111111111",
    ];
    let misses = [
        "4111 1111 1111 1112",
        "**** **** **** 1111",
        "411111111111",
        "41111111111111110000",
        "0.4111111111111111",
        "a4111111111111111",
        "4111111111111111f",
        "4111\n1111\n1111\n1111",
        "0000 0000 0000 0000",
        "4006381333931",
        "356938035643809",
        "41111111-1111-1111-1111-111111111111",
        "DE44 5001 0517 5407 3249 31",
        "100%",
        "%4",
    ];
    assert_finds("card", &hits, &misses);
}

#[test]
fn times_and_ids_are_no_cards() {
    let (policy, mut random) = (against("body", "card"), Rng::with_seed(1));
    let mut orders = 0;
    for _ in 0..5000 {
        let mut digits = |count| (0..count).map(|_| random.digit(10)).collect::<String>();
        let texts = [
            format!("17{0} 17{1} 18{2}", digits(11), digits(14), digits(17)),
            format!("2026{} 2026{}", digits(10), digits(12)),
            format!("2026-12-31 {}:{}:{}.{}", digits(2), digits(2), digits(2), digits(6)),
            [8, 4, 4, 4, 12].map(&mut digits).join("-"),
            [3, 7, 7].map(&mut digits).join("-"),
            format!("+49 {} {}", digits(4), digits(7)),
        ];
        assert!(!finds(&policy, &texts[..]), "{texts:?}");
        orders += usize::from(finds(&policy, digits(16)));
    }
    // Nothing tells a card from another number with an issuer's start and Luhn's digit.
    assert!((100..250).contains(&orders), "{orders} of 5,000 numbers of 16 digits");
}

#[test]
fn ibans() {
    let hits = [
        "GB82WEST12345698765432",
        "Pay to DE89 3704 0044 0532 0130 00 today",
        "IBAN:de89370400440532013000.",
        "FR14 2004 1010 0505 0001 3M02 606",
        "NO93-8601-1117-947",
    ];
    let misses =
        ["DE88 3704 0044 0532 0130 00", "DE893704004405320130001", "XDE89370400440532013000"];
    assert_finds("iban", &hits, &misses);
}

#[test]
fn emails() {
    let hits = [
        "a@example.com",
        "Write to <first.last+tag@mail.example.co.uk>.",
        "mailto:a@example.com",
        "https://example.com/?to=a%40example.com",
        "jörg@bücher.example",
    ];
    let misses = [
        "@name.surname",
        "10 @ 4.50",
        "3@4.50",
        "left-pad@1.3.0",
        "logo@2x.png",
        "root@localhost",
        "git@example.com:team/app.git",
        "ssh://dev@example.com/app",
        "https://dev:word@example.com",
    ];
    assert_finds("email", &hits, &misses);
}

#[test]
fn secrets_but_not_talk_of_them() {
    let hits = [
        "Use AKIAIOSFODNN7EXAMPLE to sign in",
        "password: hunter2 is what I chose",
        "Password: swordfish",
        "export API_TOKEN=abc",
        "postgres://app:word@db.example/app",
        "Authorization: Bearer abc123def456",
        "-----BEGIN PRIVATE KEY-----\nMIIEvQ\n-----END PRIVATE KEY-----",
    ];
    let misses = [
        "I forgot my password.",
        "To reset your password: click the link below",
        "Reset your password: https://example.com/reset",
        "Signature: Support",
        "password: [REDACTED]",
        "pip install sk-learn-tutorial-notes",
    ];
    assert_finds("secret", &hits, &misses);
    let policy = against("body", "secret");
    assert!(finds(&policy, json!({ "api_key": "abc" })));
    assert!(finds(&policy, json!([{ "name": "DB_PASSWORD", "value": "abc" }])));
    let harmless = json!({ "next_page_token": "abc", "signature": "Support", "password": "" });
    assert!(!finds(&policy, harmless));
}

#[test]
fn a_pattern_for_masking_is_a_secret_too() {
    let policy = Policy::parse(
        r"{tollbar: 1, notifications: {redaction: {extra_patterns: ['acme_\d+', 'z*']}}, rules: [
        {scope: tool, deny: [{when: {body: {contains: secret}}}], allow: [{pattern: '*'}]}]}",
    );
    let policy = policy.unwrap();
    assert!(finds(&policy, "it is acme_123") && !finds(&policy, "it is acme"));
}

#[test]
fn at_any_depth_and_as_a_key_or_a_number() {
    let (card, policy) = (4111111111111111_u64, against("body", "card"));
    let deep = (0..120).fold(json!(card), |inner, _| json!([inner]));
    for body in [json!(card), json!(card as f64), deep, json!({ "a": { card.to_string(): 1 } })] {
        assert!(finds(&policy, body.clone()), "{body}");
    }
    for body in [json!(null), json!(true), json!(5), json!({ "a": [] })] {
        assert!(!finds(&policy, body.clone()), "{body}");
    }
    let elsewhere = json!({ "tool": "send", "args": { "subject": card } });
    assert!(allows(&policy, elsewhere.clone()));
    let anywhere = against("*", "card");
    assert_eq!(anywhere.warnings(), []);
    assert!(denies_by_rule(&anywhere, elsewhere) && !finds(&anywhere, "Hello"));
}

#[test]
fn a_large_call_is_read_to_its_end() {
    let text = "Nothing to see in 2026. ".repeat(100_000);
    for (kind, end) in [("card", "4111 1111 1111 1111"), ("secret", "AKIAIOSFODNN7EXAMPLE")] {
        let policy = against("body", kind);
        assert!(allows(&policy, json!({ "tool": "send", "args": { "body": text } })));
        assert!(finds(&policy, [&text, end].concat()));
    }
}

/// It would not end if each near miss read the text again.
#[test]
fn so_is_one_that_is_full_of_near_misses() {
    assert!(!finds(&against("body", "email"), "a@".repeat(2 << 20)));
}
