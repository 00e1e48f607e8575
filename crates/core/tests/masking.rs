//! What a record shows of a request. The keys here are made up.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger, Policy, Record, Request};

const POLICY: &str = r"
tollbar: 1
notifications: {redaction: {extra_patterns: ['ACME-\d+', 'wide-.*', 'pin\p{Nd}+']}}";

fn record(request: Value) -> Record {
    let mut ledger = MemoryLedger::new(LedgerOptions::default());
    ledger.start_recording();
    let request: Request<'_> = serde_json::from_value(request).unwrap();
    ledger.check(&Policy::parse(POLICY).unwrap(), &request, 0);
    ledger.record().unwrap().clone()
}

/// What stands between `«` and `»` must be masked, and nothing else.
fn assert_masks(lines: &[&str]) {
    let mut wrong = Vec::new();
    for marked in lines {
        let pieces = || marked.split(['«', '»']).enumerate();
        let expected: String =
            pieces().map(|(nth, it)| if nth % 2 == 1 { "[REDACTED]" } else { it }).collect();
        let record = record(json!({"scope": "shell", "command": marked.replace(['«', '»'], "")}));
        let leaks = pieces()
            .any(|(nth, it)| nth % 2 == 1 && record.reason.contains(it.get(..5).unwrap_or(it)));
        if record.request["command"] != expected || leaks {
            wrong.push(format!(
                "{marked}\n  gave {}\n  {}",
                record.request["command"], record.reason
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn secrets_are_masked() {
    assert_masks(&[
        "curl -H 'Authorization: Bearer «abc123def»' https://example.com",
        "curl -H \"authorization: basic «dXNlcjpwYXNz»\" example.com",
        "curl -H 'Authorization: «abc123def»' -H 'X-Api-Key: «k1k2k3»' example.com",
        "curl -H 'Cookie: «sid=abc123»; «theme=dark»' example.com",
        "curl -u ana:«hunter2» example.com",
        "curl --user 'ana:«hunter 2;x»' example.com",
        "curl 'https://example.com/a?api_key=«abc123»&page=2'",
        r#"curl -d '{"user": "ana", "password": "«p w!»"}' example.com"#,
        r#"curl -d "{\"client_secret\":\"«abc123»\"}" example.com"#,
        "git clone https://ana:«p@ss%20w»@example.com/a.git",
        "git clone https://«ghp_0123456789abcdefghij»@example.com/a.git",
        "psql postgres://app:«hunter2»@db/app -c 'select 1'",
        "PGPASSWORD=«hunter2» psql; export AWS_SECRET_ACCESS_KEY=«abc/def+123»",
        "DB_PASS='«a b$c»' make",
        "aws configure set aws_secret_access_key «abc/def+123»",
        "echo «AKIA0123456789ABCDEF» «sk-proj-0123456789abcdefgh» «xoxb-1234-5678-abcd»",
        "echo «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl»",
        "mysql -u root -p«hunter2» app",
        "docker login -u ana -p «hunter2» example.com",
        "deploy --token «abc123» --password=«hunter2» prod",
        "cat > k <<E\n-----BEGIN RSA PRIVATE KEY-----\n«MIIEow+/abc»\n«AB==»\n-----END RSA PRIVATE KEY-----\nE\nls",
        r"printf -- '-----BEGIN PRIVATE KEY-----\n«MIIEow+/abc»\n-----END PRIVATE KEY-----'",
        "cat «ACME-1234» «pin42»",
        "curl -sSu ana:«hunter2» -H X-Api-Key:«k1k2k3» example.com",
        r"printf 'x\n«ghp_0123456789abcdefghij»' 'k%3D«ghp_0123456789abcdefghij»'",
        "DATABASE_URL=postgres://app:«hun/ter2»@db/app make",
        "git clone https://«0123456789abcdef0123456789abcdef»@example.com/a.git",
        r#"curl -d '{"password":"«hun\"ter2»"}' example.com"#,
        "npm config set //example.com/:_authToken «abc123»",
        "PASSPHRASE='«correct horse battery»' make",
        &format!("deploy {} --token «abcdefghijklmnopqrstuvwxyz»", "x".repeat(55)),
        &format!("deploy {} --token «abcdefghijklmnopqrstuvwxyz»", "x".repeat(95)),
    ]);
}

#[test]
fn ordinary_text_stays() {
    assert_masks(&[
        "git commit -m 'auth: the bearer token expires; Basic setup'",
        "curl -H \"Authorization: Bearer $TOKEN\" https://example.com:8080/a@b",
        "TOKEN=$(cat token.txt) make; TOKEN= make",
        "pip install sk-learn-tutorial-notes-for-all --max-tokens=5",
        "grep -r API_TOKEN src; mkdir -p build; mysql -p app",
        "docker run -u 1000:1000 -p 80:80 img; echo $PWD",
    ]);
}

#[test]
fn masking_hides_nothing_that_runs() {
    assert_masks(&[
        "TOKEN=«abc»;rm -rf /srv",
        "TOKEN=«abc»$(rm -rf /srv) make",
        "TOKEN=\"«abc»`reboot`\" make",
        "echo \"token='\" ; rm -rf /srv ; echo \"'\"",
        "echo token=\\' ; rm -rf /srv ; echo \\'",
        "token='rm -rf /srv'; $token",
        "rm --token /etc/passwd",
        "echo https://a:«qq»;reboot;@example.com",
        "echo «wide-1» && rm -rf /srv",
        "echo -----BEGIN PRIVATE KEY-----\nreboot\n-----END PRIVATE KEY-----",
        "git --token push",
        "git branch -D fix_auth main; pip install flask_token other-pkg",
        "git push origin fix-token:main; scp .env token:/x",
        "npm install bearer other-pkg",
        "rm -rf sk-project-backup-2024-final",
        "curl https://«sk-aaaaaaaaaaaaaaaa1».other.example/x",
        "curl https://eyJaaaaaaaaaaaaaaaa1.other.example/x",
        r#"psql -c "SELECT 'token:'; DROP TABLE users; SELECT 'x'""#,
        r#"python3 -c "token='«import» shutil; shutil.rmtree(p)'; exec(token)""#,
        r#"python3 -c "token='«DROP» TABLE users'; db.execute(token)""#,
    ]);
}

#[test]
fn arguments_are_masked_by_name_at_any_depth() {
    let args = json!({
        "to": "ana", "max_tokens": 5, "apiKey": "k", "pin_token": 1234,
        "nested": [{"credentials": {"user": "u", "ok": true}, "note": "see ACME-7"}],
        "command": ["deploy", "--token", "abc123", "prod"],
    });
    let hidden = "[REDACTED]";
    let expected = json!({
        "to": "ana", "max_tokens": 5, "apiKey": hidden, "pin_token": hidden,
        "nested": [{"credentials": {"user": hidden, "ok": true}, "note": "see [REDACTED]"}],
        "command": ["deploy", "--token", hidden, "prod"],
    });
    let request = record(json!({"tool": "t", "args": args, "meta": {"secret": "s"}})).request;
    assert_eq!(request, json!({"tool": "t", "args": expected, "meta": {"secret": hidden}}));
}

#[test]
fn secrets_are_found_in_the_shapes_that_apis_use() {
    let (key, hidden) = ("ghp_0123456789abcdefghij", "[REDACTED]");
    let shapes = |secret: &str, first: &str, second: &str| {
        json!({
            "secrets": {"db": secret},
            "passwords": [secret],
            "env": [{"name": "DB_PASSWORD", "value": secret}, {"name": "TZ", "value": "UTC"}],
            "headers": [["Authorization", secret], ["Accept", "*/*"]],
            "owners": {first: "ana", second: "bob"},
            "auth": {"command": "rm -rf /srv"},
            "code": "echo 'token='; rm -rf /srv; echo 'ok'",
        })
    };
    let shown = record(json!({"tool": "t", "args": shapes("s3", key, &format!("{key}2"))})).request;
    assert_eq!(shown["args"], shapes(hidden, hidden, "[REDACTED] 1"));
}

#[test]
fn any_request_gives_a_record_that_can_be_read() {
    let deep = (0..126).fold(json!(1), |inner, _| json!([inner]));
    let huge = json!({"scope": "s", "command": "é".repeat(1 << 20), "agent_id": "a".repeat(9999)});
    for request in [json!({"tool": "t", "args": deep}), huge] {
        let line = serde_json::to_string(&record(request)).unwrap();
        assert!(line.len() < 8192 && Record::from_line(&line).is_ok(), "{}", line.len());
    }
}

#[test]
fn random_text_is_masked_without_a_panic() {
    let pieces = [
        "token",
        "=",
        ":",
        " ",
        "'",
        "\"",
        "\\",
        "é",
        "://",
        "@",
        "curl",
        "-u",
        "Bearer",
        "$(",
        ";",
        "\n",
        "-----BEGIN PRIVATE KEY-----",
        "Cookie",
        "Authorization",
        "ghp_0123456789abcdefghij ",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let shown = record(json!({"scope": "s", "command": text})).request["command"].to_string();
        assert!(!shown.contains(" ghp_0123"), "{text:?} gave {shown}");
    }
}
