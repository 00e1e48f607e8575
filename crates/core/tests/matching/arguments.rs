use serde_json::{Value, json};

use crate::support::{allows, assert_hits, load};

fn is_allowed(rules: &Value, args: &str) -> bool {
    let args: Value = serde_json::from_str(args).unwrap();
    allows(&load("/", rules.clone()).unwrap(), json!({ "tool": "pay", "args": args }))
}

/// What is `unclear` meets a deny rule, and no allow rule.
#[track_caller]
fn assert_meets(when: Value, hits: &[&str], unclear: &[&str], misses: &[&str]) {
    let rule = json!({ "pattern": "pay", "when": when });
    let allow = json!([{ "scope": "tool", "allow": [rule] }]);
    assert_hits("allow", hits, &[unclear, misses].concat(), |args| is_allowed(&allow, args));
    let deny = json!([{ "scope": "tool", "deny": [rule], "allow": [{ "pattern": "*" }] }]);
    assert_hits("deny", &[hits, unclear].concat(), misses, |args| !is_allowed(&deny, args));
}

#[test]
fn whole_numbers_are_compared_past_the_precision_of_a_double() {
    let (same, next) = (r#"{"id": 9007199254740992}"#, r#"{"id": 9007199254740993}"#);
    assert_meets(json!({ "id": { "equals": 1u64 << 53 } }), &[same], &[], &[next]);
    assert_meets(json!({ "id": { "gt": 1u64 << 53 } }), &[next], &[], &[same]);
}

#[test]
fn a_number_equals_its_other_spellings_but_not_text() {
    let hits = [r#"{"n": 5}"#, r#"{"n": 5.0}"#, r#"{"n": 5e0}"#];
    assert_meets(
        json!({ "n": { "in": [5] } }),
        &hits,
        &[r#"{"n": "5"}"#],
        &[r#"{"n": 5.5}"#, "{}"],
    );
}

#[test]
fn a_missing_argument_may_be_one_that_a_list_leaves_out() {
    let (other, listed) = (r#"{"to": "b"}"#, r#"{"to": "a"}"#);
    assert_meets(
        json!({ "to": { "not_in": ["a"] } }),
        &[other],
        &["{}", r#"{"to": 1}"#],
        &[listed],
    );
}

#[test]
fn null_does_not_exist() {
    let (there, missing) = ([r#"{"a": {"b": 0}}"#], [r#"{"a": {"b": null}}"#, r#"{"a": null}"#]);
    assert_meets(json!({ "a.b": { "exists": true } }), &there, &[r#"{"a": 1}"#], &missing);
    assert_meets(json!({ "a.b": { "exists": false } }), &missing, &[r#"{"a": 1}"#], &there);
}

#[test]
fn a_path_steps_into_lists_by_star_or_place() {
    let (all, first, none) = (r#"{"a": [1, 1]}"#, r#"{"a": [1, 2]}"#, r#"{"a": [2]}"#);
    assert_meets(
        json!({ "a.*": { "equals": 1 } }),
        &[all],
        &[first, r#"{"a": {"b": 2}}"#],
        &[none],
    );
    assert_meets(json!({ "a.1": { "equals": 1 } }), &[all], &[], &[first, none]);
    assert_meets(json!({ "a.b": { "equals": 1 } }), &[r#"{"a": {"b": 1}}"#], &[none], &["{}"]);
}
