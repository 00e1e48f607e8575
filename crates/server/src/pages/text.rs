//! Text that an agent wrote, shown so that nothing in it is hidden or out of order.

use maud::{Markup, html};
use serde_json::Value;
use tollbar_core::{Millis, is_unprintable};
use tollbar_host::time;

const MAX_BRIEF_CHARS: usize = 160;

pub(super) fn shown(text: &str) -> Markup {
    html! { bdo dir="ltr" {
        @for piece in text.split_inclusive(is_unprintable) {
            (piece.trim_end_matches(is_unprintable))
            @match piece.chars().next_back().filter(|c| is_unprintable(*c)) {
                Some('\n') => { span.break aria-hidden="true" {} "\n" }
                Some('\t') => span.tab { "\t" },
                Some(c) => span.unseen { (format!("U+{:04X}", u32::from(c))) },
                None => {}
            }
        }
    } }
}

/// The start of it, for a list.
pub(super) fn brief(text: &str) -> Markup {
    match text.char_indices().nth(MAX_BRIEF_CHARS) {
        Some((end, _)) => html! { (shown(text.split_at(end).0)) "…" },
        None => shown(text),
    }
}

/// A message of ours, with a capital and a full stop.
pub(super) fn sentence(message: &str) -> Markup {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    shown(&[&first.to_uppercase(), rest, "."].concat())
}

/// Text as it is, and anything else as JSON.
pub(super) fn value(value: &Value) -> Markup {
    match value {
        Value::String(text) => shown(text),
        other => html! { @for line in format!("{other:#}").lines() { (shown(line)) "\n" } },
    }
}

/// Every field, in full.
pub(super) fn fields<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> Markup {
    html! { dl.fields { @for (name, field) in fields { dt { (shown(name)) } dd { code { (value(field)) } } } } }
}

pub(super) fn moment(at: Millis) -> Markup {
    html! { time datetime=(time::exact(at)) { (time::shown(at).replace('T', " ").replace('Z', " UTC")) } }
}

pub(super) fn agent(id: &str) -> Markup {
    if id.is_empty() {
        html! { span.faint { "no agent id" } }
    } else {
        brief(id)
    }
}
