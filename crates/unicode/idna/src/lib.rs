//! The `idna` crate, and with it `url`, takes its Unicode data from a crate of this name.
//!
//! The workspace puts this one in its place, to keep the wasm small. A program that depends on
//! Tollbar's crates gets the usual one, and the same results.
#![allow(missing_docs, reason = "the `idna` crate fixes the names and their meaning")]

use tollbar_unicode::traits::*;
use tollbar_unicode::{combining_class, map_host, traits_of};

const VIRAMA_CLASS: i32 = 9;

pub const LEFT_OR_DUAL_JOINING_MASK: Traits = Traits(JOINS_LEFT);
pub const RIGHT_OR_DUAL_JOINING_MASK: Traits = Traits(JOINS_RIGHT);
pub const RTL_MASK: Traits = Traits(RIGHT_TO_LEFT | ARABIC_NUMBER);
pub const FIRST_BC_MASK: Traits = Traits(LEFT_TO_RIGHT | RIGHT_TO_LEFT);
pub const LAST_LTR_MASK: Traits = Traits(LEFT_TO_RIGHT | EUROPEAN_NUMBER);
pub const LAST_RTL_MASK: Traits = Traits(RIGHT_TO_LEFT | EUROPEAN_NUMBER | ARABIC_NUMBER);
pub const MIDDLE_LTR_MASK: Traits = Traits(LAST_LTR_MASK.0 | NEUTRAL | NONSPACING);
pub const MIDDLE_RTL_MASK: Traits = Traits(LAST_RTL_MASK.0 | NEUTRAL | NONSPACING);

pub type BidiClass = Traits;
pub type BidiClassMask = Traits;
pub type JoiningType = Traits;
pub type JoiningTypeMask = Traits;

#[derive(Clone, Copy)]
pub struct Traits(i32);

impl Traits {
    pub fn to_mask(self) -> Self {
        self
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_transparent(self) -> bool {
        self.0 & TRANSPARENT != 0
    }

    pub fn is_ltr(self) -> bool {
        self.0 & LEFT_TO_RIGHT != 0
    }

    pub fn is_nonspacing_mark(self) -> bool {
        self.0 & NONSPACING != 0
    }

    pub fn is_european_number(self) -> bool {
        self.0 & EUROPEAN_NUMBER != 0
    }

    pub fn is_arabic_number(self) -> bool {
        self.0 & ARABIC_NUMBER != 0
    }
}

#[derive(Default)]
pub struct Adapter;

impl Adapter {
    pub const fn new() -> Self {
        Self
    }

    pub fn is_virama(&self, c: char) -> bool {
        combining_class(c) == VIRAMA_CLASS
    }

    pub fn is_mark(&self, c: char) -> bool {
        traits_of(c) & MARK != 0
    }

    pub fn bidi_class(&self, c: char) -> BidiClass {
        Traits(traits_of(c))
    }

    pub fn joining_type(&self, c: char) -> JoiningType {
        Traits(traits_of(c))
    }

    pub fn map_normalize(&self, name: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
        mapped(name, DISALLOWED)
    }

    pub fn normalize_validate(
        &self,
        name: impl Iterator<Item = char>,
    ) -> impl Iterator<Item = char> {
        mapped(name, DISALLOWED | IGNORED)
    }
}

fn mapped(mut name: impl Iterator<Item = char>, refused: i32) -> impl Iterator<Item = char> {
    Vec::from_iter(map_host(&mut name, refused).chars()).into_iter()
}
