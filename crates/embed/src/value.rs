//! Reads small JSON objects by hand. A derived reader for each would cost kilobytes of wasm.

use serde_json::Value;

/// `null` if it is no JSON.
pub(crate) fn parsed(json: &[u8]) -> Value {
    serde_json::from_slice(json).unwrap_or_default()
}

pub(crate) fn at<'a>(object: &'a Value, name: &str) -> &'a Value {
    object.get(name).unwrap_or(&Value::Null)
}

pub(crate) fn text<'a>(object: &'a Value, name: &str) -> &'a str {
    at(object, name).as_str().unwrap_or_default()
}
