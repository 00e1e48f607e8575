//! The way through a list that takes several pages.

use maud::{Markup, html};
use tollbar_host::Count;

use super::form::Form;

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

/// With commas between its thousands.
pub(super) fn figure(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", figure(thousands), number % 1000),
    }
}

/// Such as `1 record` or `More than 1,000 records`.
pub(super) fn counted(count: Count, noun: &str) -> String {
    match count {
        Count::Exactly(1) => format!("1 {noun}"),
        Count::Exactly(count) => format!("{} {noun}s", figure(count)),
        Count::MoreThan(count) => format!("More than {} {noun}s", figure(count)),
    }
}

/// One of the pages of a list that numbers them, from 1.
#[derive(Clone, Copy)]
pub(super) struct Numbered {
    /// The query's parameter that has the number.
    name: &'static str,
    number: usize,
    size: usize,
}

impl Numbered {
    pub(super) fn of(form: &Form, name: &'static str, size: usize) -> Self {
        let number = form.get(name).trim().parse().map_or(1, |it: u16| it.max(1).into());
        Self { name, number, size }
    }

    /// The last page, if a list of `count` ends before this one.
    pub(super) fn within(self, count: usize) -> Self {
        Self { number: self.number.min(count.div_ceil(self.size).max(1)), ..self }
    }

    /// How many items come before it.
    pub(super) fn offset(self) -> usize {
        (self.number - 1) * self.size
    }

    pub(super) fn items<T>(self, all: &[T]) -> impl Iterator<Item = &T> {
        all.iter().skip(self.offset()).take(self.size)
    }

    /// For a list of `count`. The links keep the filters of `form`.
    pub(super) fn paging(self, count: Count, form: &Form, path: &str) -> Markup {
        let link = |number: usize| form.link(path, &[(self.name, &number.to_string())]);
        let (place, has_next) = match count {
            Count::Exactly(count) => {
                let pages = (count as usize).div_ceil(self.size);
                (format!("Page {} of {pages}", self.number), self.number < pages)
            }
            Count::MoreThan(_) => (format!("Page {}", self.number), true),
        };
        paging(
            (self.number > 1).then(|| ("Previous", link(self.number - 1))),
            &place,
            has_next.then(|| ("Next", link(self.number + 1))),
        )
    }
}
