//! Every result is ICU4X's.

use icu_normalizer::uts46::Uts46MapperBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use tollbar_unicode::traits::{DISALLOWED, IGNORED};
use tollbar_unicode::{combining_class, map_host, nfc, nfd};

fn assert_agrees(text: &str) {
    assert_eq!(nfc(text), ComposingNormalizerBorrowed::new_nfc().normalize(text));
    assert_eq!(nfd(text), DecomposingNormalizerBorrowed::new_nfd().normalize(text));
    let icu = Uts46MapperBorrowed::new();
    let mapped: String = icu.map_normalize(text.chars()).collect();
    assert_eq!(map_host(&mut text.chars(), DISALLOWED), mapped);
    let checked: String = icu.normalize_validate(text.chars()).collect();
    assert_eq!(map_host(&mut text.chars(), DISALLOWED | IGNORED), checked);
}

#[test]
fn every_character() {
    let all: Vec<char> = ('\0'..=char::MAX).collect();
    for some in all.chunks(64) {
        assert_agrees(&String::from_iter(some));
    }
}

#[test]
fn letters_and_accents_in_any_order() {
    let (mut accents, mut letters) = (Vec::new(), Vec::new());
    for c in '\0'..'\u{1ffff}' {
        let parts = nfd(&c.to_string());
        if combining_class(c) != 0 {
            accents.push(c.to_string());
        } else if parts.chars().nth(1).is_some() && !('갛'..='힣').contains(&c) {
            letters.push(parts.chars().take(1).collect());
            accents.push(parts.chars().skip(1).collect());
            letters.extend([c.to_string(), parts]);
        }
    }
    let odd = ["\u{ad}", "\u{345}", "\u{ff9e}", "\u{11a7}", "\u{11a8}", "ǅ", "ｶ"].map(String::from);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30_000 {
        let mut text = String::new();
        for _ in 0..random.usize(1..6) {
            let kind = random.choice([&*letters, &accents, &accents, &odd]).unwrap();
            text += random.choice(kind).unwrap();
        }
        assert_agrees(&text);
    }
}
