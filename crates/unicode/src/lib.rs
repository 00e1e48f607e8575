//! Unicode normalisation and the mapping of host names, with ICU4X's data and its results.
//!
//! ICU4X's own tables are laid out for quick lookup, and compress badly. These are a third of their
//! size, and are unpacked when a path or a host is first not ASCII. The API may change with any release.

mod normal;
mod table;
pub mod traits;

use std::sync::LazyLock;

pub use normal::{combining_class, nfc, nfd};
use table::Table;

/// Each character's traits, and what it is mapped to.
static HOST: LazyLock<Table> =
    LazyLock::new(|| Table::unpack(include_bytes!(concat!(env!("OUT_DIR"), "/host"))));

/// The [`traits`] of a character that [`map_host`] leaves as it is.
pub fn traits_of(c: char) -> i32 {
    HOST.get(c).0
}

/// The steps "Map" and "Normalize" of UTS 46. A character with one of the traits `refused` becomes U+FFFD.
pub fn map_host(name: &mut dyn Iterator<Item = char>, refused: i32) -> String {
    let mut mapped = String::new();
    for c in name {
        let ((traits, text), before) = (HOST.get(c), mapped.len());
        mapped.extend(text);
        if traits & refused != 0 {
            mapped.push(char::REPLACEMENT_CHARACTER);
        } else if mapped.len() == before && traits != traits::IGNORED {
            mapped.push(c);
        }
    }
    nfc(&mapped)
}
