//! The canonical normalisation forms of UAX 15.

use std::sync::LazyLock;

use crate::table::Table;

/// Each character's combining class and parts.
static CANONICAL: LazyLock<Table> =
    LazyLock::new(|| Table::unpack(include_bytes!(concat!(env!("OUT_DIR"), "/canonical"))));

/// In place of the class, which is then 0.
const COMPOSITE: i32 = -1;

/// In the order of their parts.
static COMPOSITES: LazyLock<Vec<([char; 2], char)>> = LazyLock::new(|| {
    let mut all: Vec<([char; 2], char)> = Vec::new();
    for c in CANONICAL.having(COMPOSITE) {
        let mut parts = CANONICAL.get(c).1;
        let pair = [parts.next().unwrap_or_default(), parts.next().unwrap_or_default()];
        all.insert(all.partition_point(|it| it.0 < pair), (pair, c));
    }
    all
});

// A Hangul syllable is a lead, a vowel and perhaps a tail. The first tail stands for none.
const SYLLABLE: u32 = 0xac00;
const LEAD: u32 = 0x1100;
const VOWEL: u32 = 0x1161;
const TAIL: u32 = 0x11a7;
const LEADS: u32 = 19;
const VOWELS: u32 = 21;
const TAILS: u32 = 28;

/// `text` with its accents apart from their letters.
pub fn nfd(text: &str) -> String {
    decomposed(text).into_iter().map(|(_, c)| c).collect()
}

/// `text` with its accents joined to their letters.
pub fn nfc(text: &str) -> String {
    let mut composed = Vec::new();
    let (mut starter, mut last_class) = (0, None);
    for (class, c) in decomposed(text) {
        let is_unblocked = last_class.is_none_or(|last| last < class);
        if let Some(base) = composed.get_mut(starter).filter(|_| is_unblocked)
            && let Some(both) = compose(*base, c)
        {
            *base = both;
            continue;
        }
        last_class = Some(class).filter(|class| *class != 0);
        if class == 0 {
            starter = composed.len();
        }
        composed.push(c);
    }
    composed.into_iter().collect()
}

/// The canonical combining class.
pub fn combining_class(c: char) -> i32 {
    CANONICAL.get(c).0.max(0)
}

/// Each character comes after its class.
fn decomposed(text: &str) -> Vec<(i32, char)> {
    let mut parts = Vec::new();
    text.chars().for_each(|c| decompose(c, &mut parts));
    for accents in parts.split_mut(|(class, _)| *class == 0) {
        accents.sort_by_key(|(class, _)| *class);
    }
    parts
}

fn decompose(c: char, out: &mut Vec<(i32, char)>) {
    if let Some(place) = place(c, SYLLABLE, LEADS * VOWELS * TAILS) {
        let (open, tail) = (place / TAILS, place % TAILS);
        for code in [LEAD + open / VOWELS, VOWEL + open % VOWELS, TAIL + tail] {
            out.extend(char::from_u32(code).filter(|_| code != TAIL).map(|part| (0, part)));
        }
        return;
    }
    let ((class, parts), before) = (CANONICAL.get(c), out.len());
    parts.for_each(|part| decompose(part, out));
    if out.len() == before {
        out.push((class, c));
    }
}

fn compose(first: char, second: char) -> Option<char> {
    if let (Some(lead), Some(vowel)) = (place(first, LEAD, LEADS), place(second, VOWEL, VOWELS)) {
        return char::from_u32(SYLLABLE + (lead * VOWELS + vowel) * TAILS);
    }
    if place(first, SYLLABLE, LEADS * VOWELS * TAILS).is_some_and(|it| it % TAILS == 0)
        && let Some(tail @ 1..) = place(second, TAIL, TAILS)
    {
        return char::from_u32(u32::from(first) + tail);
    }
    let found = COMPOSITES.binary_search_by_key(&[first, second], |it| it.0).ok()?;
    Some(COMPOSITES.get(found)?.1)
}

/// Which of the `count` characters from `start` on is `c`.
fn place(c: char, start: u32, count: u32) -> Option<u32> {
    u32::from(c).checked_sub(start).filter(|place| *place < count)
}
