//! Writes ICU4X's data as the tables of `src/table.rs`.

use std::error::Error;
use std::iter::once;
use std::path::PathBuf;
use std::{env, fs};

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_normalizer::properties::{
    CanonicalCombiningClassMapBorrowed, CanonicalCompositionBorrowed,
    CanonicalDecompositionBorrowed, Decomposed,
};
use icu_normalizer::uts46::Uts46MapperBorrowed;
use icu_properties::props::{
    BidiClass, EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, JoiningType,
};

#[path = "src/traits.rs"]
mod traits;

/// Far planes have nothing but unassigned and private characters after this one.
const LAST: char = '\u{e01f0}';

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/traits.rs");
    let (mut canonical, mut host) = (Rows::default(), Rows::default());
    for c in '\0'..=LAST {
        canonical.add(c, canonical_row(c));
        host.add(c, host_row(c));
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (name, rows) in [("canonical", canonical), ("host", host)] {
        let bytes = postcard::to_allocvec(rows.columns.as_slice()).map_err(|it| it.to_string())?;
        fs::write(out.join(name), bytes)?;
    }
    Ok(())
}

#[derive(Default)]
struct Rows {
    /// The first holds each row's distance from the row before, and the second its length.
    columns: [Vec<i32>; 5],
    last: (i32, Vec<i32>),
}

impl Rows {
    fn add(&mut self, c: char, row: Vec<i32>) {
        if c != '\0' && row == self.last.1 {
            return;
        }
        let [gaps, lengths, firsts, seconds, others] = &mut self.columns;
        gaps.push(c as i32 - self.last.0);
        lengths.push(row.len() as i32);
        firsts.extend(row.first());
        seconds.extend(row.get(1));
        others.extend(row.iter().skip(2));
        self.last = (c as i32, row);
    }
}

/// The combining class, or -1 if `c` is composed again of its parts; then those parts.
fn canonical_row(c: char) -> Vec<i32> {
    let class = CanonicalCombiningClassMapBorrowed::new().get_u8(c).into();
    match CanonicalDecompositionBorrowed::new().decompose(c) {
        Decomposed::Singleton(only) => row(class, c, &[only]),
        // Hangul is computed.
        Decomposed::Expansion(first, second) if !('가'..='힣').contains(&c) => {
            let composes = CanonicalCompositionBorrowed::new().compose(first, second) == Some(c);
            row(if composes { -1 } else { class }, c, &[first, second])
        }
        _ => vec![class],
    }
}

/// The traits; then what `c` is mapped to, where normalising does not do the same.
fn host_row(c: char) -> Vec<i32> {
    let mapped: Vec<char> = Uts46MapperBorrowed::new().map_normalize(once(c)).collect();
    let normal = ComposingNormalizerBorrowed::new_nfc().normalize_iter(once(c));
    match *mapped {
        [] => vec![traits::IGNORED],
        [char::REPLACEMENT_CHARACTER] => vec![traits::DISALLOWED],
        _ if normal.eq(mapped.iter().copied()) => vec![traits_of(c)],
        _ => row(0, c, &mapped),
    }
}

/// The first character of `text` is given as its distance from `c`, which whole alphabets share.
fn row(value: i32, c: char, text: &[char]) -> Vec<i32> {
    let first = text.first().map(|first| *first as i32 - c as i32);
    once(value).chain(first).chain(text.iter().skip(1).map(|it| *it as i32)).collect()
}

fn traits_of(c: char) -> i32 {
    let direction = match BidiClass::for_char(c) {
        BidiClass::LeftToRight => traits::LEFT_TO_RIGHT,
        BidiClass::RightToLeft | BidiClass::ArabicLetter => traits::RIGHT_TO_LEFT,
        BidiClass::NonspacingMark => traits::NONSPACING,
        BidiClass::EuropeanNumber => traits::EUROPEAN_NUMBER,
        BidiClass::ArabicNumber => traits::ARABIC_NUMBER,
        BidiClass::EuropeanSeparator
        | BidiClass::CommonSeparator
        | BidiClass::EuropeanTerminator
        | BidiClass::OtherNeutral
        | BidiClass::BoundaryNeutral => traits::NEUTRAL,
        _ => 0,
    };
    let joining = match JoiningType::for_char(c) {
        JoiningType::Transparent => traits::TRANSPARENT,
        JoiningType::LeftJoining => traits::JOINS_LEFT,
        JoiningType::RightJoining => traits::JOINS_RIGHT,
        JoiningType::DualJoining => traits::JOINS_LEFT | traits::JOINS_RIGHT,
        _ => 0,
    };
    let is_mark = GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(c));
    direction | joining | if is_mark { traits::MARK } else { 0 }
}
