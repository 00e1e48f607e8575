//! Runs the corpus in tests/conformance natively.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    reason = "tests fail by panicking"
)]

#[path = "../../../tests/conformance/run_case.rs"]
mod run_case;

use tollbar_core::Request;

#[test]
fn every_case_gives_its_expected_result() {
    run_case::run_corpus(&mut run_case::Native::default());
}

/// A case's fresh guard tries its rules one by one. This has it build its indexes too.
#[test]
fn a_guard_in_use_explains_each_request_as_a_fresh_one() {
    let mut count = 0;
    for case in run_case::cases() {
        let json = case["request"].to_string();
        let (Ok(request), Some(policy)) =
            (Request::from_json(json.as_bytes()), run_case::policy_text(&case, "policy"))
        else {
            continue;
        };
        let options = serde_json::from_value::<Option<_>>(case["options"].clone()).unwrap();
        let mut guard = tollbar_embed::Guard::new(options.unwrap_or_default());
        guard.load(&policy).unwrap();
        let explain = || guard.explain(&mut request.clone(), 0);
        let fresh = explain();
        (0..16).for_each(|_| drop(explain()));
        assert_eq!(explain(), fresh, "{}", case["name"]);
        count += 1;
    }
    assert!(count > 500, "only {count} requests were found");
}
