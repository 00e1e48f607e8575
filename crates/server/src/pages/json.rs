//! The fields of a request, with their line breaks as line breaks and their numbers exact.

use maud::{Markup, html};
use serde_json::Value;
use tollbar_plan::{EXACT_KEYS, exact_digits};

use super::direction::{prose, shown};

/// How the names of fields end whose text a program reads word by word.
const CODE_NAMES: [&str; 13] = [
    "action", "arg", "argv", "cmd", "code", "command", "cwd", "file", "filename", "path", "script",
    "sql", "url",
];
const MAX_INDENT: usize = 8;
const MAX_INLINE_BYTES: usize = 60;

/// Every field, in full.
pub(super) fn fields<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Markup {
    let fields: Vec<_> = fields.into_iter().collect();
    let meta = fields.iter().find(|(name, _)| *name == "meta").map(|(_, meta)| *meta);
    html! { dl.fields { @for (name, value) in fields { dt { (shown(name)) } dd { code { (field(name, value, meta)) } } } } }
}

/// Text as it is, and anything else laid out like JSON. `meta` is that of the field's request.
pub(super) fn field(name: &str, value: &Value, meta: Option<&Value>) -> Markup {
    let key = ["args", "context"].into_iter().zip(EXACT_KEYS).find(|(field, _)| *field == name);
    let note = key.and_then(|(_, key)| serde_json::from_str(meta?.get(key)?.as_str()?).ok());
    match value {
        Value::String(text) => text_of(name, text),
        _ => nested(name, value, note.as_ref(), 0),
    }
}

fn text_of(name: &str, text: &str) -> Markup {
    let name = name.to_ascii_lowercase();
    let is_code = CODE_NAMES.iter().any(|end| name.trim_end_matches('s').ends_with(end));
    if is_code || !text.contains(' ') { shown(text) } else { prose(text) }
}

/// `written` has the digits of the numbers in `value` that were rounded.
fn nested(name: &str, value: &Value, written: Option<&Value>, depth: usize) -> Markup {
    let entry = |content: Markup| html! { span.entry.indented[depth < MAX_INDENT] { (content) } };
    html! { @match value {
        Value::String(text) => {
            span.string.long[text.len() > MAX_INLINE_BYTES || text.contains('\n')] { "\"" (text_of(name, text)) "\"" }
        }
        Value::Array(items) if !items.is_empty() => {
            "["
            @for (nth, item) in items.iter().enumerate() {
                (entry(nested(name, item, written.and_then(|it| it.get(nth)), depth + 1)))
            }
            "]"
        }
        Value::Object(fields) if !fields.is_empty() => {
            "{"
            @for (key, item) in fields {
                (entry(html! {
                    (shown(&Value::from(key.as_str()).to_string())) ": "
                    (nested(key, item, written.and_then(|it| it.get(key)), depth + 1))
                }))
            }
            "}"
        }
        other => @match written.and_then(|it| exact_digits(other, it)) {
            Some(digits) => (digits),
            None => (other),
        },
    } }
}
