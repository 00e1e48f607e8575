//! Any text as a policy, which then decides on that text's own lines.
#![no_main]

use tollbar_core::{Folders, MemoryLedger, Policy, Request, Severity};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let diagnostics = Policy::validate(text, &Folders::default());
    let loaded = Policy::parse(text);
    assert_eq!(loaded.is_ok(), diagnostics.iter().all(|it| it.severity != Severity::Error));
    let Ok(policy) = loaded else { return };
    Policy::upgrade_notes(text).unwrap();
    let mut ledger = MemoryLedger::default();
    for piece in text.split(['"', '\'']).skip(1).step_by(2).take(4) {
        for request in [
            Request { scope: "shell".into(), command: piece.into(), ..Request::default() },
            Request { scope: "filesystem".into(), path: piece.into(), ..Request::default() },
            Request { scope: "network".into(), url: piece.into(), ..Request::default() },
            Request { tool: piece.into(), est_cost: 1.0, ..Request::default() },
        ] {
            ledger.check(&policy, &request, 0);
        }
    }
});
