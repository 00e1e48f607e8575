//! Text in which Hebrew and Arabic read from the right, while nothing else can change its place.

use maud::{Markup, html};
use tollbar_core::is_unprintable;

/// For a command, a path or a name. Its words stay in the order in which a program reads them, and
/// only a phrase at the start of a quotation is turned as a whole: the rest may be a script.
pub(super) fn shown(text: &str) -> Markup {
    in_order(text, false)
}

/// For what is written to be read. A line that starts in Hebrew or Arabic runs from the right.
pub(super) fn prose(text: &str) -> Markup {
    html! { @for line in text.split_inclusive('\n') {
        @if line.chars().find(|c| c.is_alphabetic()).is_some_and(is_right_to_left) {
            @let (words, end) = line.split_at(line.trim_end_matches('\n').len());
            bdi dir="rtl" { (marked(words)) } (marked(end))
        } @else {
            (in_order(line, true))
        }
    } }
}

#[derive(Clone, Copy)]
enum Quoting {
    Outside,
    Inside(char),
    /// After an escape, a comment, an expansion or a here-document, a quote may open nothing.
    Unknown,
}

impl Quoting {
    fn after(self, c: char) -> Self {
        match (self, c) {
            (_, '\\' | '#' | '$' | '`' | '<') => Self::Unknown,
            (Self::Outside, '"' | '\'') => Self::Inside(c),
            (Self::Inside(quote), _) if quote == c => Self::Outside,
            _ => self,
        }
    }
}

fn in_order(text: &str, is_prose: bool) -> Markup {
    let (mut pieces, mut rest, mut quoting) = (Vec::new(), text, Quoting::Outside);
    while let Some(start) = rest.find(is_right_to_left) {
        let (before, from) = rest.split_at(start);
        quoting = before.chars().fold(quoting, Quoting::after);
        let is_quoted = matches!(quoting, Quoting::Inside(quote) if before.ends_with(quote));
        let (turned, after) = from.split_at(run_length(from, is_prose || is_quoted));
        pieces.push((before, turned));
        rest = after;
    }
    html! { bdo dir="ltr" {
        @for (before, turned) in pieces { (marked(before)) bdi dir="rtl" { (marked(turned)) } }
        (marked(rest))
    } }
}

/// The bytes of the word or phrase that `text` starts with, up to its last right-to-left letter.
fn run_length(text: &str, is_phrase: bool) -> usize {
    let continues = |c: char| {
        is_right_to_left(c)
            // Persian has these joiners within its words.
            || matches!(c, '\u{200c}' | '\u{200d}')
            || is_phrase && (c.is_ascii_digit() || " ,.:!?-".contains(c))
    };
    let run = text.split(|c| !continues(c)).next().unwrap_or_default();
    run.trim_end_matches(|c| !is_right_to_left(c)).len()
}

/// Unicode's blocks for right-to-left scripts.
fn is_right_to_left(c: char) -> bool {
    (matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}')
        || matches!(c, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}'))
        && !is_unprintable(c)
}

/// What is invisible or steers the direction is shown by its code point, and so has no effect.
fn marked(text: &str) -> Markup {
    html! { @for piece in text.split_inclusive(is_unprintable) {
        (piece.trim_end_matches(is_unprintable))
        @match piece.chars().next_back().filter(|c| is_unprintable(*c)) {
            Some('\n') => { span.break aria-hidden="true" {} "\n" }
            Some('\t') => span.tab { "\t" },
            Some(c) => span.unseen { (format!("U+{:04X}", u32::from(c))) },
            None => {}
        }
    } }
}
