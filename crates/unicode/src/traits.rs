//! What the rules for host names (UTS 46, RFC 5892 and RFC 5893) ask of a character, as bits.

/// No host name may have it.
pub const DISALLOWED: i32 = 1;
/// A host name is read without it.
pub const IGNORED: i32 = 1 << 1;
/// Its general category is a mark's.
pub const MARK: i32 = 1 << 2;
/// Its bidi class is L.
pub const LEFT_TO_RIGHT: i32 = 1 << 3;
/// Its bidi class is R or AL.
pub const RIGHT_TO_LEFT: i32 = 1 << 4;
/// Its bidi class is NSM.
pub const NONSPACING: i32 = 1 << 5;
/// Its bidi class is ES, CS, ET, ON or BN.
pub const NEUTRAL: i32 = 1 << 6;
/// Its bidi class is EN.
pub const EUROPEAN_NUMBER: i32 = 1 << 7;
/// Its bidi class is AN.
pub const ARABIC_NUMBER: i32 = 1 << 8;
/// Its joining type is T.
pub const TRANSPARENT: i32 = 1 << 9;
/// Its joining type is L or D.
pub const JOINS_LEFT: i32 = 1 << 10;
/// Its joining type is R or D.
pub const JOINS_RIGHT: i32 = 1 << 11;
