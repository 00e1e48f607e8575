//! Finds what an editor, a web page or YAML's quoting leaves in a pattern or name, so that it misses.

use tollbar_text::is_unprintable;

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// What is most likely not meant to be part of `text`. With `is_spaced`, its spaces mean nothing.
pub(super) fn stray(text: &str, is_spaced: bool) -> Option<&'static str> {
    let text = if is_spaced { text.trim_ascii() } else { text };
    let is_quoted = |quote: char| {
        let count = text.matches(quote).count();
        text.ends_with(quote) && (count == 1 || count == 2 && text.starts_with(quote))
    };
    Some(if text.contains(['\u{7}', '\u{8}', '\u{c}']) {
        r"in double quotes, YAML turns `\a`, `\b` and `\f` into control characters; use single quotes"
    } else if has_invisible(text) {
        "an invisible character is part of this text; type it again"
    } else if text.trim() != text {
        "the space or line break at its start or end is part of this text"
    } else if text.starts_with(CURLY_QUOTES) || text.ends_with(CURLY_QUOTES) {
        "these curly quotes are part of the text; use straight ones"
    } else if text.len() > 1 && ['"', '\'', '`'].into_iter().any(is_quoted) {
        "the quote at its end is part of this text"
    } else if text.len() > 1 && text.ends_with(',') {
        "the comma at its end is part of this text"
    } else if text.contains(['＊', '∗']) {
        "this star is no wildcard; use `*`"
    } else if has_placeholder(text, "${", '.') {
        NOT_FILLED_IN
    } else {
        return None;
    })
}

pub(super) const NOT_FILLED_IN: &str =
    "variables are not filled in, so this is matched as it is written";

/// Whether `opening` is followed by a name that holds or ends at `mark`, as in `${meta.user}`.
pub(super) fn has_placeholder(text: &str, opening: &str, mark: char) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | ' ');
    text.split(opening).skip(1).any(|rest| {
        let after = rest.trim_start_matches(is_name);
        after.len() < rest.len() && after.starts_with(mark)
    })
}

fn has_invisible(text: &str) -> bool {
    let mut follows_ascii = true;
    text.chars().any(|c| {
        // These are part of emoji, and of words in some scripts.
        let joins = matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0f}') && !follows_ascii;
        follows_ascii = c.is_ascii();
        is_unprintable(c) && !joins && !matches!(c, '\t' | '\n' | '\r')
    })
}
