//! The values by which the ledger tells customers, orders and the like apart.

use serde_json::Value;

use crate::digest::sha256;

/// Past this, two ids may have become one double.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

/// For `same`. A number is the text that spells it, and all else must be equal.
pub(super) fn exactly(value: &Value) -> Option<String> {
    if value.is_array() || value.is_object() {
        let mut sorted = value.clone();
        sorted.sort_all_objects();
        return Some(["json ", &sorted.to_string()].concat());
    }
    let is_rounded = value.is_f64() && value.as_f64().is_some_and(|it| it.abs() >= MAX_EXACT);
    Some(["text ", &text_of(value).filter(|_| !is_rounded)?].concat())
}

/// For `per`. Spellings that a tool may take for one id are one: `7`, `"7"` and `" 007"`, in any case.
pub(super) fn loosely(value: &Value) -> Option<String> {
    let text = text_of(value)?.trim().to_lowercase();
    let number = text.strip_prefix('+').unwrap_or(&text);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_whole_number =
        whole.bytes().all(|it| it.is_ascii_digit()) && fraction.bytes().all(|it| it == b'0');
    match is_whole_number {
        _ if text.is_empty() => None,
        true => Some(["0", whole.trim_start_matches('0')].concat()),
        false => Some(text),
    }
}

/// Names a list of texts, so that the ledger holds none of them.
pub(super) fn digest(texts: &[String]) -> String {
    // It is no byte of UTF-8.
    const END: &[u8] = &[0xff];
    let mut pieces = Vec::new();
    texts.iter().for_each(|text| pieces.extend([text.as_bytes(), END]));
    sha256(&pieces)
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Value::Number(_) | Value::Bool(_) => {
            let text = value.to_string();
            Some(text.strip_suffix(".0").unwrap_or(&text).into())
        }
        _ => None,
    }
}
