//! Where a number or a code may start, and what may part its groups.

/// Whether no letter or digit comes just before `at`, other than the end of `\n` or `%20`.
pub(super) fn starts_word(text: &[u8], at: usize) -> bool {
    match text.get(..at).unwrap_or_default() {
        [.., b'\\', b'n' | b'r' | b't'] => true,
        [.., b'%', high, low] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// How many bytes of spaces, dashes or dots `text` starts with, as far as they can part two groups.
pub(super) fn gap(text: &[u8]) -> usize {
    let mut rest = text;
    for _ in 0..3 {
        rest = match rest {
            // With the spaces of a URL, and the spaces and dashes that word processors put in.
            [b' ' | b'-' | b'.' | b'+' | b'\r' | b'\n', after @ ..]
            | [b'%', b'2', b'0', after @ ..]
            | [0xc2, 0xa0, after @ ..]
            | [0xe2, 0x80, 0x82..=0x8b | 0x90..=0x94 | 0xaf, after @ ..] => after,
            _ => break,
        };
    }
    text.len() - rest.len()
}
