//! Names content by its digest, so that a large call need not be kept whole.

use serde_json::Value;
use tollbar_rules::digest::{hash, sha256};

/// It is no byte of UTF-8, so no text passes for what follows it.
const NO_TEXT: u8 = 0xff;
/// Nor is this, so no key starts with it.
const OBJECT_END: u8 = 0xfe;
/// A longer text is hashed where it lies.
const MAX_COPIED_BYTES: usize = 256;

/// The SHA-256 of a text's own bytes. That of any other value ignores the order of its keys.
pub fn content_digest(value: &Value) -> String {
    if let Value::String(text) = value {
        return sha256(&[text.as_bytes()]);
    }
    let mut bytes = vec![NO_TEXT];
    write(value, &mut bytes);
    sha256(&[&bytes])
}

fn write(value: &Value, bytes: &mut Vec<u8>) {
    match value {
        Value::String(text) if text.len() > MAX_COPIED_BYTES => {
            bytes.push(b'#');
            bytes.extend(hash(&[text.as_bytes()]));
        }
        Value::Array(items) => {
            bytes.push(b'[');
            items.iter().for_each(|item| write(item, bytes));
            bytes.push(b']');
        }
        // A program that links this crate may have switched on serde_json's `preserve_order`.
        Value::Object(fields) if !fields.keys().is_sorted() => {
            let mut sorted = value.clone();
            sorted.sort_all_objects();
            return write(&sorted, bytes);
        }
        Value::Object(fields) => {
            bytes.push(b'{');
            for (key, field) in fields {
                bytes.extend_from_slice(key.as_bytes());
                bytes.push(NO_TEXT);
                write(field, bytes);
            }
            bytes.push(OBJECT_END);
        }
        _ => drop(serde_json::to_writer(&mut *bytes, value)),
    }
    bytes.push(b',');
}
