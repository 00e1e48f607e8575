//! Runs the corpus in tests/conformance natively.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    clippy::indexing_slicing,
    reason = "tests fail by panicking"
)]

#[path = "../../../tests/conformance/run_case.rs"]
mod run_case;

#[test]
fn every_case_gives_its_expected_result() {
    run_case::run_corpus(&mut run_case::Native::default());
}
