//! The limits on a call's JSON, and what is kept of JSON that is past them.

use serde_json::{Map, Value};

/// The most text that a call may hold, with the content that no rule reads.
pub const MAX_CALL_BYTES: usize = 64 << 20;

/// The most that a call may take as JSON, which leaves room for escapes.
pub const MAX_JSON_BYTES: usize = 2 * MAX_CALL_BYTES;

/// The cause of a refusal for either.
pub const CALL_TOO_LARGE: &str = "it is larger than 64 MiB";

/// A parsed value takes far more memory than its text.
const MAX_VALUES: usize = 1 << 20;
const TOO_MANY_VALUES: &str = "it has more than 1,048,576 values";
/// For the fields around the arguments.
const SPARE_VALUES: usize = 4096;

/// JSON readers give up at 128, and a front may wrap the arguments in two objects.
const MAX_DEPTH: usize = 125;
const TOO_DEEP: &str = "it is nested more than 125 deep, which is the recursion limit";

const OUTLINE_DEPTH: usize = 3;
const OUTLINE_FIELDS: usize = 64;
const OUTLINE_TEXT_BYTES: usize = 8192;

/// The text in `value`, with one byte for each item.
pub fn json_bytes(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(json_bytes).sum(),
        Value::Object(fields) => {
            fields.iter().map(|(key, item)| key.len() + json_bytes(item)).sum()
        }
        _ => 0,
    }
}

/// `value` as JSON. Its `to_string` would add two more writers to the wasm.
pub fn json_text(value: &Value) -> String {
    String::from_utf8(serde_json::to_vec(value).unwrap_or_default()).unwrap_or_default()
}

/// As [`json_bytes`], for arguments that are neither too deep nor too many.
pub(crate) fn measure(arguments: &Value) -> Result<usize, &'static str> {
    fn count(value: &Value, depth: usize) -> Option<usize> {
        let add = |sum, item| Some(sum + count(item, depth + 1)?);
        match value {
            Value::Array(_) | Value::Object(_) if depth == MAX_DEPTH => None,
            Value::Array(items) => items.iter().try_fold(1, add),
            Value::Object(fields) => fields.values().try_fold(1, add),
            _ => Some(1),
        }
    }
    let bytes = json_bytes(arguments);
    match bytes <= MAX_DEPTH || count(arguments, 0).ok_or(TOO_DEEP)? <= MAX_VALUES {
        true => Ok(bytes),
        false => Err(TOO_MANY_VALUES),
    }
}

/// Whether parsing `json` takes bounded memory. The error names the cause.
pub fn check_json_size(json: &[u8]) -> Result<(), &'static str> {
    if json.len() <= MAX_VALUES {
        return Ok(());
    }
    if json.len() > MAX_JSON_BYTES {
        return Err(CALL_TOO_LARGE);
    }
    let (mut rest, mut values, mut last) = (json, 0, 0);
    while let [byte, after @ ..] = rest {
        rest = after;
        match byte {
            b'"' => rest = after_string(rest),
            b',' | b'[' | b'{' => values += 1,
            b']' | b'}' if matches!(last, b'[' | b'{') => values -= 1,
            b' ' | b'\n' | b'\r' | b'\t' => continue,
            _ => {}
        }
        if values > MAX_VALUES + SPARE_VALUES {
            return Err(TOO_MANY_VALUES);
        }
        last = *byte;
    }
    Ok(())
}

pub(crate) fn after_string(mut rest: &[u8]) -> &[u8] {
    loop {
        rest = match rest {
            [b'"', after @ ..] => return after,
            [b'\\', _, after @ ..] | [_, after @ ..] => after,
            [] => return rest,
        }
    }
}

/// Why JSON could not be read, in the same words for each front.
pub fn json_problem(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let causes = [
        ("recursion limit", TOO_DEEP),
        ("lone leading surrogate", "it holds a lone surrogate"),
        ("unexpected end of hex", "it holds a lone surrogate"),
        ("number out of range", "it holds a number that is not finite"),
    ];
    let cause = causes.iter().find(|(start, _)| message.starts_with(start));
    cause.map_or_else(|| tollbar_text::excerpt(&message), |(_, cause)| (*cause).into())
}

/// The short fields near the top of JSON that is refused, so that its record can say which call it
/// was. The JSON may be cut short. Nothing may be allowed on the strength of this.
pub fn json_outline(json: impl Iterator<Item = u8>) -> Value {
    let mut tokens = Tokens { bytes: json.peekable(), text: Vec::new() };
    tokens.next();
    tokens.value(0)
}

struct Tokens<I: Iterator<Item = u8>> {
    bytes: std::iter::Peekable<I>,
    /// The start of the last token.
    text: Vec<u8>,
}

impl<I: Iterator<Item = u8>> Tokens<I> {
    /// Moves to the next bracket, string or bare word, and gives its first byte.
    fn next(&mut self) -> Option<u8> {
        self.text.clear();
        let first = self.bytes.find(|byte| byte.is_ascii_graphic() && !b",:".contains(byte))?;
        self.text.push(first);
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let mut is_escaped = false;
        while let Some(byte) =
            self.bytes.next_if(|byte| first == b'"' || is_in_word(&first) && is_in_word(byte))
        {
            if self.text.len() < OUTLINE_TEXT_BYTES {
                self.text.push(byte);
            }
            if byte == b'"' && !is_escaped {
                break;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        Some(first)
    }

    /// The value that starts with the last token; null for one that is left out.
    fn value(&mut self, depth: usize) -> Value {
        match self.text.first() {
            Some(b'{') if depth < OUTLINE_DEPTH => {
                let mut fields = Map::new();
                while self.next() == Some(b'"') {
                    let key = self.value(depth);
                    self.next();
                    if let (Value::String(key), value) = (key, self.value(depth + 1))
                        && !value.is_null()
                        && fields.len() < OUTLINE_FIELDS
                    {
                        fields.insert(key, value);
                    }
                }
                fields.into()
            }
            Some(b'{' | b'[') => {
                let mut open = 1_usize;
                while open > 0 {
                    match self.next() {
                        Some(b'{' | b'[') => open += 1,
                        Some(b'}' | b']') | None => open -= 1,
                        Some(_) => {}
                    }
                }
                Value::Null
            }
            _ => serde_json::from_slice(&self.text).unwrap_or_default(),
        }
    }
}
