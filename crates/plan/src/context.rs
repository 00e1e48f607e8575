//! What the program says about a request, and the values that rules read by their paths.

use serde_json::Value;

use crate::json;

/// The most text that a context may hold. Each record has it whole.
const MAX_BYTES: usize = 64 << 10;

/// The value at a dotted `path` such as `user.id` or `items.0.price`. A null is a missing value.
pub fn value_at<'a>(root: &'a Value, path: &str) -> Option<&'a Value> {
    let found = path.split('.').try_fold(root, |value, step| match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        _ => value.get(step),
    });
    found.filter(|value| !value.is_null())
}

/// Whether `context` says nothing, so that the request is the same as one without it.
pub fn is_empty_context(context: &Option<Value>) -> bool {
    context.as_ref().is_none_or(|it| it.is_null() || it.as_object().is_some_and(|it| it.is_empty()))
}

/// Gives `context` each key of `outer` that it lacks. What lies below a key is never mixed, or one
/// user could get another's role. If either is no object, so is the result, which is then refused.
pub fn inherit_context(context: &mut Option<Value>, outer: Value) {
    match (context.as_mut(), outer) {
        (Some(Value::Object(own)), Value::Object(outer)) => {
            for (key, value) in outer {
                if !own.contains_key(&key) {
                    own.insert(key, value);
                }
            }
        }
        (None | Some(Value::Null | Value::Object(_)), outer) if !outer.is_null() => {
            *context = Some(outer);
        }
        _ => {}
    }
}

/// The error names what is wrong with `context`.
pub fn check_context(context: &Value) -> Result<(), &'static str> {
    if !context.is_object() && !context.is_null() {
        Err("`context` must be an object")
    } else if json::measure(context)? > MAX_BYTES {
        Err("`context` is larger than 64 KiB")
    } else {
        Ok(())
    }
}
