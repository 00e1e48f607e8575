//! Cuts a large value down for a record, with a note of what it was.

use std::ops::Range;

use serde_json::Value;
use tollbar_plan::json_bytes;

use crate::content::content_digest;

/// Every note has this.
pub const DIGEST_LABEL: &str = " bytes, sha256:";

/// The room of a value that is kept whole.
pub(super) const WHOLE: usize = usize::MAX;

const KEPT_TEXT_BYTES: usize = 1024;
const KEPT_ITEMS: usize = 256;
/// How far past a cut the end of a secret is looked for.
const SECRET_BYTES: usize = 8192;
/// The least room that an item is given: enough for a note and a few words.
const ITEM_BYTES: usize = 256;
const NOTE_BYTES: usize = 128;

/// Cuts `value` if it takes more than `room`, but never within one of the ranges that `secrets`
/// finds, since half a secret would not be masked. Gives the room of each item that is left, and
/// the note to [`add`] once the rest is masked.
pub(super) fn cut(
    value: &mut Value,
    room: usize,
    secrets: &dyn Fn(&str) -> Vec<Range<usize>>,
) -> (usize, Option<String>) {
    let bytes = if room == WHOLE { 0 } else { json_bytes(value) };
    if bytes <= room {
        return (WHOLE, None);
    }
    let room = room.saturating_sub(NOTE_BYTES);
    let count = match &*value {
        Value::Array(items) => items.len(),
        Value::Object(fields) => fields.len(),
        _ => usize::MAX,
    };
    let kept = count.min(KEPT_ITEMS).min(room / ITEM_BYTES);
    let share = room / kept.max(1);
    let is_short = |key: &String| key.len() <= (share / 2).min(KEPT_TEXT_BYTES);
    let longest_key = value.as_object().and_then(|it| it.keys().map(String::len).max());
    let loses_keys = value.as_object().is_some_and(|fields| !fields.keys().all(is_short));
    let note = (kept < count || loses_keys)
        .then(|| format!("… [{}{DIGEST_LABEL}{}]", bytes - 1, content_digest(value)));
    match value {
        Value::String(text) => {
            let mut end = text.floor_char_boundary(room.min(KEPT_TEXT_BYTES));
            let seen = text.get(..text.floor_char_boundary(end + SECRET_BYTES));
            for secret in secrets(seen.unwrap_or_default()).iter().rev() {
                // What follows a secret may be what shows it to be one, as a URL's `@` does.
                if (secret.start..=secret.end).contains(&end) {
                    end = secret.start;
                }
            }
            *text = text.get(..end).unwrap_or_default().into();
        }
        Value::Array(items) => {
            items.truncate(kept);
            items.shrink_to_fit();
        }
        Value::Object(fields) => {
            let mut spare = kept.saturating_sub(fields.keys().filter(|it| is_target(it)).count());
            for (key, field) in std::mem::take(fields) {
                if fields.len() < kept && is_short(&key) && (spare > 0 || is_target(&key)) {
                    spare -= usize::from(!is_target(&key));
                    fields.insert(key, field);
                }
            }
        }
        _ => {}
    }
    (share - longest_key.unwrap_or(0).min(share / 2).min(KEPT_TEXT_BYTES), note)
}

/// Whether an argument's name says that it holds what a call acts on.
pub(super) fn is_target(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    let key = key.trim_end_matches('s');
    "path file filename url command cmd".split(' ').any(|end| key.ends_with(end))
}

/// Puts `note` at the end of what [`cut`] left.
pub(super) fn add(value: &mut Value, note: String) {
    match value {
        Value::String(text) => text.push_str(&note),
        Value::Array(items) => items.push(note.into()),
        Value::Object(fields) => drop(fields.insert("…".into(), note.into())),
        _ => {}
    }
}
