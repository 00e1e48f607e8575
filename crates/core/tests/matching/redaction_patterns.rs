//! A redaction pattern has Go's syntax, in which some things are written otherwise.

use serde_json::json;
use tollbar_core::{LedgerOptions, MemoryLedger, Policy, Request};

#[test]
fn a_pattern_masks_what_it_would_in_go() {
    for (pattern, text, expected) in [
        (r"\Qa.b\E+", "a.bb axb", "_ axb"),
        (r"x\Qa.b", "xa.b xaxb", "_ xaxb"),
        (r"n\pLz", "nez nLLz", "_ nLLz"),
        (r"n\p{Greek}z", "nλz nz", "_ nz"),
        (r"\x{41}\x42", "AB xB", "_ xB"),
        (r"\x{4a}\{x\\pL", r"J{x\pL J{x\a", r"_ J{x\a"),
        (r"\x41{", "A{ A", "_ A"),
        (r"a\d{x}", "a1{x} a1", "_ a1"),
        (r"a\{2}", "a{2} aa", "_ aa"),
        ("a{2}b{1,2}c{1,}", "aabbcc abc", "_ abc"),
        ("a{,2}", "a{,2} aa", "_ aa"),
        ("a{2x}", "a{2x} aa", "_ aa"),
    ] {
        let redaction = json!({ "redaction": { "extra_patterns": [pattern] } });
        let policy =
            Policy::parse(&json!({ "tollbar": 1, "notifications": redaction }).to_string());
        let mut ledger = MemoryLedger::new(LedgerOptions::default());
        ledger.start_recording();
        let request = Request { scope: "data".into(), path: text.into(), ..Request::default() };
        ledger.check(&policy.unwrap(), &request, 0);
        let masked = ledger.record().unwrap().request.get("path");
        assert_eq!(masked.unwrap(), &expected.replace('_', "[REDACTED]"), "{pattern}");
    }
}
