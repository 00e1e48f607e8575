//! Finds international bank account numbers.

use super::words::{gap, starts_word};

/// The countries whose numbers have 15 characters, then those with 16, and so on.
const COUNTRIES: [&str; 19] = [
    "NO",
    "BE",
    "",
    "DKFIFKFOGLNLSD",
    "MKSI",
    "ATBAEEKZLTLUMNXK",
    "CHHRLILV",
    "BGBHCRDEGBGEIEMERSVA",
    "AEGIILIQOMSOTL",
    "ADCZESMDPKROSASESKTNVG",
    "LYPTST",
    "ISTR",
    "BIDJFRGRITMCMRSM",
    "ALAZBYCYDOGTHNHULBNIPLSV",
    "BREGPSQAUA",
    "JOKWMUYE",
    "MTSC",
    "LC",
    "RU",
];
const SHORTEST: usize = 15;

/// The end of the number that starts at `start`, if it has its country's length and its check digits hold.
pub(super) fn end_of(text: &[u8], start: usize) -> Option<usize> {
    let head @ [first, second, b'0'..=b'9', b'0'..=b'9'] = text.get(start..)?.first_chunk()? else {
        return None;
    };
    if !first.is_ascii_alphabetic() || !starts_word(text, start) {
        return None;
    }
    let country = [first.to_ascii_uppercase(), second.to_ascii_uppercase()];
    let has_it = |codes: &&str| codes.as_bytes().as_chunks::<2>().0.contains(&country);
    let length = SHORTEST + COUNTRIES.iter().position(has_it)?;
    let add = |remainder: u32, byte: &u8| {
        let number = char::from(*byte).to_digit(36)?;
        Some((remainder * if number < 10 { 10 } else { 100 } + number) % 97)
    };
    let (mut at, mut remainder) = (start + head.len(), 0);
    for _ in head.len()..length {
        at += gap(text.get(at..)?);
        remainder = add(remainder, text.get(at)?)?;
        at += 1;
    }
    let ends = !text.get(at).is_some_and(u8::is_ascii_alphanumeric);
    (ends && head.iter().try_fold(remainder, add)? == 1).then_some(at)
}

pub(super) fn any(text: &[u8]) -> bool {
    let mut digits = text.iter().skip(2).enumerate().filter(|(_, byte)| byte.is_ascii_digit());
    digits.any(|(start, _)| end_of(text, start).is_some())
}
