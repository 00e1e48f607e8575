//! The way through a list that takes several pages.

use maud::{Markup, html};

/// Links to the pages on either side, each a label and an address, with `place` between them.
/// There is nothing if the list has one page.
pub(super) fn paging(
    previous: Option<(&str, String)>,
    place: &str,
    next: Option<(&str, String)>,
) -> Markup {
    html! { @if previous.is_some() || next.is_some() {
        nav.paging aria-label="Pages" {
            @if let Some((label, address)) = previous { a.button rel="prev" href=(address) { (label) } }
            span.faint { (place) }
            @if let Some((label, address)) = next { a.button rel="next" href=(address) { (label) } }
        }
    } }
}
