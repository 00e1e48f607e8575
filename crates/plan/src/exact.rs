//! Numbers that neither a 64-bit integer nor a double holds.
//!
//! The rules see the nearest double. The digits as they were written go into a note of the request,
//! which reviewers are shown and which every approval is bound to.

use serde_json::{Map, Number, Value};

use crate::json::{after_string, json_text};

/// The keys of `meta` that hold the [`rounded_numbers`] of `args` and of `context`, as JSON.
pub const EXACT_KEYS: [&str; 2] = ["tollbar_exact_args", "tollbar_exact_context"];

/// A number with no exponent and no more characters than this is always read as it is.
const SAFE_LENGTH: usize = 15;

/// `json` with a string in the place of each number that reading would change, if it has one.
pub fn with_numbers_as_written(json: &[u8]) -> Option<Value> {
    let (mut quoted, mut copied, mut rest) = (Vec::new(), 0, json);
    while let [first, after @ ..] = rest {
        if !matches!(first, b'0'..=b'9' | b'-') {
            rest = if *first == b'"' { after_string(after) } else { after };
            continue;
        }
        let is_in_number = |byte: &&u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        let (written, after) =
            rest.split_at_checked(rest.iter().take_while(is_in_number).count())?;
        if !is_kept(written) {
            for piece in [json.get(copied..json.len() - rest.len())?, b"\"", written, b"\""] {
                quoted.extend_from_slice(piece);
            }
            copied = json.len() - after.len();
        }
        rest = after;
    }
    quoted.extend_from_slice(json.get(copied..).filter(|_| copied > 0)?);
    serde_json::from_slice(&quoted).ok()
}

fn is_kept(written: &[u8]) -> bool {
    if written.len() <= SAFE_LENGTH && !written.iter().any(|byte| matches!(byte, b'e' | b'E')) {
        return true;
    }
    let read: Value = serde_json::from_slice(written).unwrap_or_default();
    !read.is_f64() || is_spelling_of(written, &read)
}

/// A whole number is no spelling of a double, since most languages read it as an integer.
fn is_spelling_of(written: &[u8], double: &Value) -> bool {
    written.iter().any(|byte| b".eE".contains(byte))
        && digits(written) == digits(json_text(double).as_bytes())
}

/// Without the exponent, and the zeros at either end.
fn digits(number: &[u8]) -> Vec<u8> {
    let mut digits = Vec::new();
    for byte in number.iter().take_while(|byte| !matches!(byte, b'e' | b'E')) {
        if byte.is_ascii_digit() && (*byte != b'0' || !digits.is_empty()) {
            digits.push(*byte);
        }
    }
    while digits.pop_if(|digit| *digit == b'0').is_some() {}
    digits
}

/// The strings of `written` in whose place `value` has a double, in the same lists and objects.
///
/// The wasm's parser may miss a double by two steps. Such a number is put right, and not listed.
pub fn rounded_numbers(value: &mut Value, written: &Value) -> Option<Value> {
    match (&mut *value, written) {
        (Value::Number(number), Value::String(text)) if number.is_f64() => {
            let near = number.as_f64()?;
            for step in [0, 1, -1, 2, -2].into_iter().filter(|_| near.is_normal()) {
                let double = f64::from_bits(near.to_bits().wrapping_add_signed(step)).into();
                if is_spelling_of(text.as_bytes(), &double) {
                    *value = double;
                    return None;
                }
            }
            Some(written.clone())
        }
        (Value::Array(items), Value::Array(written)) => {
            let mut found = Vec::new();
            for (item, written) in items.iter_mut().zip(written) {
                found.push(rounded_numbers(item, written).unwrap_or_default());
            }
            found.iter().any(|it| !it.is_null()).then_some(Value::Array(found))
        }
        (Value::Object(fields), _) => {
            let mut found = Map::new();
            for (key, field) in fields {
                if let Some(numbers) = written.get(key).and_then(|it| rounded_numbers(field, it)) {
                    found.insert(key.clone(), numbers);
                }
            }
            (!found.is_empty()).then_some(Value::Object(found))
        }
        _ => None,
    }
}

/// `value`, which was read from `json`, with a string for each number that was rounded. It is for
/// what has no request yet to hold a note, such as a session's context.
pub fn unrounded(mut value: Value, json: &[u8]) -> Value {
    let written = with_numbers_as_written(json);
    written.filter(|it| rounded_numbers(&mut value, it).is_some()).unwrap_or(value)
}

/// The text of `written`, if `value` is that number rounded. A caller can write a note itself, and
/// must not show another number by it.
pub fn exact_digits<'w>(value: &Value, written: &'w Value) -> Option<&'w str> {
    let read = written.as_str()?.parse::<Number>().ok()?.as_f64()?;
    let steps = read.to_bits().abs_diff(value.as_f64().filter(|_| value.is_f64())?.to_bits());
    written.as_str().filter(|_| steps <= 2)
}

/// For showing: `value` with the digits that its `note` has, as strings.
pub fn with_exact_digits(value: &Value, note: &str) -> Value {
    fn put_in(value: &mut Value, written: &Value) {
        match value {
            Value::Array(items) => {
                let written = written.as_array().into_iter().flatten();
                items.iter_mut().zip(written).for_each(|(item, it)| put_in(item, it));
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    written.get(key).into_iter().for_each(|it| put_in(field, it));
                }
            }
            _ if exact_digits(value, written).is_some() => value.clone_from(written),
            _ => {}
        }
    }
    let mut value = value.clone();
    put_in(&mut value, &serde_json::from_str(note).unwrap_or_default());
    value
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn note(args: &str) -> Option<String> {
        let written = with_numbers_as_written(args.as_bytes())?;
        rounded_numbers(&mut serde_json::from_str(args).unwrap(), &written).map(|it| it.to_string())
    }

    #[test]
    fn only_numbers_that_change_are_noted() {
        let kept = r#"[18446744073709551615, -9223372036854775808, 0.30000000000000004, 1e21, -0,
            1.50000000000000000000, 0.0000000000000000000, -1.5E-7, "\" 12345678901234567890123"]"#;
        assert_eq!(note(kept), None);
        for number in [
            "18446744073709551616",
            "-9223372036854775809",
            "100000000000000000000",
            "9007199254740993.0",
            "0.123456789012345678",
            "1e-999",
        ] {
            let args = format!(r#"{{"z":1,"to":["\\",{number}]}}"#);
            assert_eq!(note(&args), Some(format!(r#"{{"to":[null,"{number}"]}}"#)));
        }
    }

    #[test]
    fn a_double_that_was_missed_is_put_right() {
        let exact: f64 = 0.1 + 0.2;
        for step in [-2, -1, 1, 2] {
            let mut read = json!(f64::from_bits(exact.to_bits().wrapping_add_signed(step)));
            assert_eq!(rounded_numbers(&mut read, &json!("0.30000000000000004")), None);
            assert_eq!(read, json!(exact));
        }
    }
}
