//! Small text helpers that several modules share.

use std::borrow::Cow;

/// How many characters of users' text a message quotes.
const EXCERPT_CHARS: usize = 200;

/// Whether `text` holds a control character.
pub(crate) fn has_controls(text: &str) -> bool {
    // Without a branch per byte. U+0080 to U+009F start with 0xC2.
    let suspect = text.bytes().fold(false, |seen, b| seen | (b < 0x20) | (b == 0x7f) | (b == 0xc2));
    suspect && text.chars().any(char::is_control)
}

/// `text` without its control characters.
pub(crate) fn without_controls(text: &str) -> Cow<'_, str> {
    if has_controls(text) { text.replace(char::is_control, "").into() } else { text.into() }
}

/// The start of `text` on one line, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = chars.by_ref().take(EXCERPT_CHARS).collect();
    if chars.next().is_some() {
        start.push('…');
    }
    start
}

/// The candidate that `word` is most likely a misspelling of: at most two edits away.
pub(crate) fn nearest<'c>(word: &str, candidates: &[&'c str]) -> Option<&'c str> {
    let word = word.to_ascii_lowercase();
    candidates
        .iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2)
        .map(|candidate| (strsim::osa_distance(&word, candidate), *candidate))
        .filter(|(edits, _)| *edits <= 2)
        .min()
        .map(|(_, candidate)| candidate)
}
