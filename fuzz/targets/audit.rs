//! Any text as a trail; and its records, chained anew, which must verify.
#![no_main]

use std::sync::LazyLock;

use tollbar_core::{Head, Policy, Record, Replay, Verifier};

static POLICY: LazyLock<Policy> =
    LazyLock::new(|| Policy::parse(tollbar_policies::SUPPORT.policy).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut verifier = Verifier::default();
    let _ = text.lines().try_for_each(|line| verifier.take(line).map(drop));
    let _ = verifier.finish();

    let (mut verifier, mut head, mut replay) =
        (Verifier::default(), Head::default(), Replay::new(&POLICY));
    for record in text.lines().filter_map(|line| Record::from_line(line).ok()) {
        let line;
        (line, head) = head.extended(&record);
        assert_eq!(verifier.take(&line).unwrap().id, record.id);
        assert!(Head::around(&line.replacen(r#""at":"#, r#""at":1"#, 1)).is_err());
        replay.take(&record);
        let _ = (record.action(), record.event(), record.into_reported("local", POLICY.settings()));
    }
    assert_eq!(verifier.finish(), Ok(head.seq));
});
