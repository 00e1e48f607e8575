//! The words with which a binding asks a person on the terminal.

use serde_json::Value;
use tollbar_core::{json_text, printable};

/// Shows an approval's `reason` and `request`, with nothing that could steer the terminal.
pub(crate) fn question(approval: &Value) -> String {
    let shown = |value: &Value| match value {
        Value::String(text) => printable(text),
        other => printable(&json_text(other)),
    };
    let mut text = ["\n", &approval.get("reason").map(shown).unwrap_or_default(), "\n"].concat();
    for (name, value) in approval.get("request").and_then(Value::as_object).into_iter().flatten() {
        text.extend(["  ", &printable(name), ": ", &shown(value), "\n"]);
    }
    text + "Allow this once? [y/N] "
}

/// Anything else denies.
pub(crate) fn is_yes(typed: &str) -> bool {
    ["y", "yes"].iter().any(|yes| typed.trim_ascii().eq_ignore_ascii_case(yes))
}
