use std::sync::LazyLock;

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger, Outcome, Policy, Request, Resolution};

pub const RULES: &str = "
tollbar: 1
rules:
  - {scope: ask, require_approval: [{pattern: '*'}]}
  - {scope: open, allow: [{pattern: '*'}]}
  - {scope: once, allow: [{pattern: '*'}], rate_limit: {max_requests: 1, window: 1000h}}
  - {scope: cost, limits: {max_per_session: 10}}";

static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::parse(RULES).unwrap());

pub fn ledger(options: LedgerOptions) -> MemoryLedger {
    let mut ledger = MemoryLedger::new(options);
    ledger.seed(b"seed");
    ledger
}

pub fn usual() -> MemoryLedger {
    ledger(LedgerOptions::default())
}

pub fn of_bytes(max_bytes: usize) -> MemoryLedger {
    ledger(LedgerOptions {
        max_ledger_bytes: max_bytes,
        session_ttl: 10_000,
        ..LedgerOptions::default()
    })
}

pub fn request(fields: Value) -> Request<'static> {
    serde_json::from_value(fields).unwrap()
}

pub fn check(ledger: &mut MemoryLedger, fields: Value, now: u64) -> Outcome {
    ledger.check(&POLICY, &request(fields), now).outcome()
}

pub fn ask(ledger: &mut MemoryLedger, command: &str, now: u64) -> Option<String> {
    check(ledger, json!({ "scope": "ask", "command": command }), now).approval_id
}

pub fn use_approval(ledger: &mut MemoryLedger, command: &str, id: &str, now: u64) -> String {
    check(ledger, json!({ "scope": "ask", "command": command, "approval_id": id }), now)
        .matched_rule
}

pub fn spend(ledger: &mut MemoryLedger, session: &str, dollars: f64, now: u64) -> Outcome {
    check(ledger, json!({ "scope": "cost", "session_id": session, "est_cost": dollars }), now)
}

pub fn answer(approved: bool) -> Resolution {
    Resolution { approved, ..Resolution::default() }
}
