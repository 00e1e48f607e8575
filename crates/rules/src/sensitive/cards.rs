//! Finds the numbers of payment cards, as people write them.

use std::ops::Range;

use super::ibans;
use super::words::{gap, starts_word};

const MAX_DIGITS: usize = 19;

/// The card numbers in `text`, in order. For a JSON number, give its JSON text.
///
/// A number has an issuer's first digits and length, and passes Luhn's test. It is written in one
/// piece or in groups, and is no part of a longer word, a decimal fraction or an IBAN.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let (text, mut found) = (text.as_bytes(), Vec::new());
    // Where the digits begin that follow a group of four which started no card.
    let (mut at, mut in_series) = (0, usize::MAX);
    while let Some(skipped) = rest(text, at).iter().position(u8::is_ascii_digit) {
        at += skipped;
        // The digits of `%20` are not the number's.
        if let [.., b'%'] | [.., b'%', b'A'..=b'F'] = text.get(..at).unwrap_or_default()
            && end_of(text, at, false).is_none()
        {
            at += if text.get(at - 1) == Some(&b'%') { 2 } else { 1 };
        } else if let Some(end) = at.checked_sub(2).and_then(|start| ibans::end_of(text, start)) {
            at = end;
        } else if let Some(end) = end_of(text, at, at == in_series) {
            found.push(at..end);
            at = end;
        } else {
            let length = digits(text, at).len();
            at += length;
            if length == 4 {
                in_series = at + gap(rest(text, at));
            }
        }
    }
    found
}

/// Within a series of groups, as in a table or a parcel's number, only the last ones may be a card.
fn end_of(text: &[u8], start: usize, is_in_series: bool) -> Option<usize> {
    let first = digits(text, start).len();
    let is_named = matches!(text.get(..start)?, [.., b'c' | b'C', b'a', b'r', b'd']);
    let continues = matches!(text.get(..start)?, [.., b'0'..=b'9', b'.' | b'-']);
    if first != 4 && !(13..=MAX_DIGITS).contains(&first)
        || continues
        || !(starts_word(text, start) || is_named)
    {
        return None;
    }
    let (mut number, mut count, mut at, mut line_breaks) = ([0; MAX_DIGITS], 0, start, 0);
    loop {
        let group = digits(text, at);
        number.get_mut(count..count + group.len())?.copy_from_slice(group);
        count += group.len();
        at += group.len();
        let next = at + gap(rest(text, at));
        let following = digits(text, next).len();
        let is_glued = text.get(at).is_some_and(u8::is_ascii_alphabetic);
        let goes_on = is_glued || (is_in_series && following > 0 && first == 4);
        if !goes_on && is_card(number.get(..count)?) {
            return Some(at);
        }
        // A mail may be wrapped within a number, but a column of numbers is not one.
        line_breaks += usize::from(text.get(at..next)?.contains(&b'\n'));
        if first != 4 || group.len() < 4 || !(1..=6).contains(&following) || line_breaks > 1 {
            return None;
        }
        at = next;
    }
}

fn rest(text: &[u8], at: usize) -> &[u8] {
    text.get(at..).unwrap_or_default()
}

fn digits(text: &[u8], at: usize) -> &[u8] {
    rest(text, at).split(|byte| !byte.is_ascii_digit()).next().unwrap_or_default()
}

fn is_card(number: &[u8]) -> bool {
    let values = || number.iter().map(|digit| usize::from(digit - b'0'));
    let sum = |every_second: fn(usize) -> usize| -> usize {
        let weigh = |(place, value)| if place % 2 == 1 { every_second(value) } else { value };
        values().rev().enumerate().map(weigh).sum()
    };
    let is_issued = match (values().take(4).fold(0, |prefix, it| prefix * 10 + it), number.len()) {
        // Visa's old numbers, unless it is a product's barcode.
        (4000..=4999, 13) => sum(|it| it * 3) % 10 != 0,
        // Diners Club, and American Express.
        (3000..=3059 | 3600..=3699 | 3800..=3999, 14 | 16) | (3400..=3499 | 3700..=3799, 15) => {
            true
        }
        // Mir, Mastercard, JCB, RuPay and Troy.
        (2200..=2205 | 2221..=2720 | 5100..=5599 | 3528..=3589 | 8100..=8299 | 9792, 16) => true,
        // Visa, Maestro, Discover and UnionPay.
        (4000..=5099 | 5600..=5899 | 6000..=6999, 16 | 19) => true,
        _ => false,
    };
    is_issued && sum(|it| it * 2 % 10 + it / 5) % 10 == 0
}
