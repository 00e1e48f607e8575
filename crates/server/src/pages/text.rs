//! Text that an agent wrote, shown so that nothing in it is hidden or out of order.

use maud::{Markup, html};
use tollbar_core::{Millis, is_unprintable};
use tollbar_host::time;

pub(super) use super::direction::{prose, shown};
pub(super) use super::json::fields;

const MAX_BRIEF_CHARS: usize = 160;
/// What an invisible character is shown as takes about as much room as these.
const MARK_CHARS: usize = 4;

/// The start of it, for a list.
pub(super) fn brief(text: &str) -> Markup {
    let mut width = 0;
    let is_beyond = |(_, c): &(usize, char)| {
        width += if is_unprintable(*c) { MARK_CHARS } else { 1 };
        width > MAX_BRIEF_CHARS
    };
    match text.char_indices().find(is_beyond) {
        Some((end, _)) => html! { (shown(text.split_at(end).0)) "…" },
        None => shown(text),
    }
}

/// A message of ours, with a capital and a full stop.
pub(super) fn sentence(message: &str) -> Markup {
    let (first, rest) = message.split_at(message.ceil_char_boundary(1));
    shown(&[&first.to_uppercase(), rest, "."].concat())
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
