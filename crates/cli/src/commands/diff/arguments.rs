//! Makes a tool's arguments and context on both sides of each test of a `when` or `context`.

use serde_json::{Map, Value, json};
use tollbar_core::Request;

use super::template::Templates;
use super::written::{one_or_more, texts};

/// Values by dotted paths that start with `args` or `context`.
pub type Arguments = Map<String, Value>;

/// What each kind of `contains` finds. None of them is in use.
const CONTENTS: [(&str, &str); 4] = [
    ("secret", "AKIAIOSFODNN7EXAMPLE"),
    ("card", "4111 1111 1111 1111"),
    ("iban", "GB82 WEST 1234 5698 7654 32"),
    ("email", "name@example.com"),
];

/// Those around the tests of a rule with these `fields`; none if it has no tests.
pub fn of_rule(fields: &Map<String, Value>) -> Vec<Arguments> {
    let mut written = Map::new();
    for (key, start) in [("when", "args"), ("context", "context")] {
        let tests = fields.get(key).and_then(Value::as_object).into_iter().flatten();
        written.extend(tests.map(|(path, tests)| (format!("{start}.{path}"), tests.clone())));
    }
    let mut all = Vec::new();
    // A limit in the context may lie on either side of one that the other policy writes out.
    for limit in [100, 1_000_000_000, 0].into_iter().filter(|_| !written.is_empty()) {
        let (mut tests, mut context) = (written.clone(), Arguments::new());
        for (name, operand) in tests.values_mut().filter_map(Value::as_object_mut).flatten() {
            let sample = match name.as_str() {
                "gt" | "gte" | "lt" | "lte" => json!(limit),
                "in" | "not_in" if operand.is_object() => json!(["x"]),
                _ => json!("x"),
            };
            bind(operand, &sample, &written, &mut context);
        }
        let sets =
            around(&tests.into()).into_iter().map(|set| context.clone().into_iter().chain(set));
        let sets: Vec<Arguments> = sets.map(Iterator::collect).collect();
        all.extend(sets.iter().cloned());
        for path in context.keys() {
            for mut set in sets.iter().cloned() {
                set.remove(path);
                all.push(set);
            }
        }
        if !context.values().any(Value::is_number) {
            break;
        }
    }
    all
}

/// Puts a value in place of each `$context` in `operand`, and in `context`. Where the rule has
/// `tests` of that value, it is one that passes them.
fn bind(operand: &mut Value, sample: &Value, tests: &Map<String, Value>, context: &mut Arguments) {
    if let Some(path) = operand.get("$context").and_then(Value::as_str) {
        let path = format!("context.{path}");
        let tested = tests.get(&path).filter(|it| it.get("exists").is_none()).and_then(passing);
        *operand = context.entry(path).or_insert(tested.unwrap_or_else(|| sample.clone())).clone();
        return;
    }
    match operand {
        Value::Array(items) => items.iter_mut().for_each(|it| bind(it, sample, tests, context)),
        Value::Object(all) => all.values_mut().for_each(|it| bind(it, sample, tests, context)),
        _ => {}
    }
}

fn passing(tests: &Value) -> Option<Value> {
    candidates(tests).into_iter().find(|value| seems_to_pass(value, tests))
}

/// First a set that should pass every test, then that set with one value changed or missing.
fn around(when: &Value) -> Vec<Arguments> {
    let tests = || when.as_object().into_iter().flatten();
    let base: Arguments =
        tests().filter_map(|(path, tests)| Some((path.clone(), passing(tests)?))).collect();
    let mut all = vec![base.clone()];
    for (path, tests) in tests() {
        for value in candidates(tests).into_iter().chain([Value::Null]) {
            let mut varied = base.clone();
            varied.insert(path.clone(), value);
            all.push(varied);
        }
    }
    all
}

/// Sets the `args` and `context` of a request.
pub fn fill(request: &mut Request<'_>, arguments: &Arguments) {
    let mut both = nested(json!({ "args": {} }), arguments);
    request.args = both.get_mut("args").map(Value::take);
    request.context = both.get_mut("context").map(Value::take);
}

/// `object`, with each value at its dotted path. A null is a missing value.
pub fn nested(mut object: Value, arguments: &Arguments) -> Value {
    for (path, value) in arguments.iter().filter(|(_, value)| !value.is_null()) {
        if let Some(place) = path.split('.').try_fold(&mut object, step) {
            *place = value.clone();
        }
    }
    object
}

fn step<'v>(value: &'v mut Value, key: &str) -> Option<&'v mut Value> {
    let index = if key == "*" { Some(0) } else { key.parse::<u8>().ok().map(usize::from) };
    // Only for `contains` does a star stand for each argument.
    let key = if key == "*" && value.is_object() { "x" } else { key };
    if value.is_null() {
        *value = if index.is_some() { json!([]) } else { json!({}) };
    }
    match value {
        Value::Object(fields) => Some(fields.entry(key).or_insert(Value::Null)),
        Value::Array(items) => {
            items.resize(items.len().max(index? + 1), Value::Null);
            items.get_mut(index?)
        }
        _ => None,
    }
}

fn candidates(tests: &Value) -> Vec<Value> {
    let mut values = Vec::new();
    let filled =
        |templates: Templates| templates.all.into_iter().map(|it| json!(it.fill("x", "x")));
    for (test, operand) in tests.as_object().into_iter().flatten() {
        match (test.as_str(), operand) {
            ("equals", _) => values.push(operand.clone()),
            ("in" | "not_in", _) => values.extend_from_slice(one_or_more(operand)),
            ("glob", Value::String(glob)) => values.extend(filled(Templates::of_pattern(glob))),
            ("regex", Value::String(it)) => values.extend(filled(Templates::of_regex(it, false))),
            ("contains", _) => {
                let is_named = |kind| texts(operand).any(|it| it == kind);
                values.extend(CONTENTS.iter().filter(|it| is_named(it.0)).map(|it| json!(it.1)));
            }
            (_, Value::Number(bound)) => {
                let whole = |step| bound.as_i64()?.checked_add(step).map(Value::from);
                values.extend([0, 1, -1].into_iter().filter_map(whole));
                let near = |step: f64| bound.as_f64().map(|bound| Value::from(bound + step));
                values.extend([0.0, 0.001, -0.001].into_iter().filter_map(near));
            }
            _ => {}
        }
    }
    values.push(json!("other"));
    values
}

/// Texts are not tested, since the first candidate for one was made to match.
fn seems_to_pass(value: &Value, tests: &Value) -> bool {
    tests.as_object().into_iter().flatten().all(|(test, operand)| {
        let order = value.as_f64().zip(operand.as_f64()).and_then(|(a, b)| a.partial_cmp(&b));
        match test.as_str() {
            "not_in" => !one_or_more(operand).contains(value),
            "exists" => operand != false,
            "gt" => order.is_some_and(|order| order.is_gt()),
            "gte" => order.is_some_and(|order| order.is_ge()),
            "lt" => order.is_some_and(|order| order.is_lt()),
            "lte" => order.is_some_and(|order| order.is_le()),
            _ => true,
        }
    })
}
