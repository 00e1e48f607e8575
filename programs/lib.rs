//! The catalog of programs, compiled from the YAML files in this folder by `build.rs`.
//!
//! It serves `tollbar-read`, and its API may change with any release.
#![allow(missing_docs, reason = "the generated lists are described in their YAML files")]

use std::sync::LazyLock;

/// One name of a program.
pub struct Name {
    pub name: &'static str,
    /// The place in [`NAMES`] of the program's usual name.
    pub usual: u16,
    /// The place of its entry in [`NUMBERS`] and [`TEXTS`].
    pub record: u32,
    /// It can start a command, or carry text to one.
    pub launches: bool,
    /// Policies that use no effects know it too.
    pub is_in_first_release: bool,
}

/// The line of each example, with NUL between them. Only the command uses it, so no wasm holds it.
pub const EXAMPLES: &str = include_str!(concat!(env!("OUT_DIR"), "/examples"));

/// One part of each record, end to end. Marks between them compress better than offsets would.
pub struct Packed {
    bytes: &'static [u8],
    /// Where the first record of each block starts.
    blocks: &'static [u32],
}

impl Packed {
    /// The bytes from the record at `place` on.
    pub fn get(&self, place: u32) -> &'static [u8] {
        let (block, within) = (place as usize / BLOCK_RECORDS, place as usize % BLOCK_RECORDS);
        let start = self.blocks.get(block).and_then(|start| self.bytes.get(*start as usize..));
        let mut rest = start.unwrap_or_default();
        for _ in 0..within {
            let end = rest.array_windows().position(|pair| *pair == END_OF_RECORD);
            rest = end.and_then(|end| rest.get(end + END_OF_RECORD.len()..)).unwrap_or_default();
        }
        rest
    }
}

/// [`NAMES`] as `build.rs` writes it. Rows full of addresses would not compress in the wasm.
struct Columns {
    /// A line for each program, with spaces between its names.
    names: &'static str,
    /// For each program.
    records: &'static [u32],
    /// For each program.
    launches: &'static [bool],
    /// For each name.
    in_first_release: &'static [bool],
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

pub static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let mut names = Vec::with_capacity(NAME_COUNT);
    let programs = COLUMNS.names.lines().zip(COLUMNS.records).zip(COLUMNS.launches);
    for ((line, &record), &launches) in programs {
        let usual = names.len() as u16;
        for name in line.split_ascii_whitespace() {
            let is_in_first_release = COLUMNS.in_first_release.get(names.len()) == Some(&true);
            names.push(Name { name, usual, record, launches, is_in_first_release });
        }
    }
    names
});

const SLOT_COUNT: usize = (NAME_COUNT * 2).next_power_of_two();

/// An open-addressed hash table of [`NAMES`].
static SLOTS: LazyLock<Vec<Option<&Name>>> = LazyLock::new(|| {
    let mut slots = vec![None; SLOT_COUNT];
    for known in NAMES.iter() {
        let mut slot = first_slot(known.name);
        while let Some(Some(_)) = slots.get(slot) {
            slot = (slot + 1) % SLOT_COUNT;
        }
        if let Some(empty) = slots.get_mut(slot) {
            *empty = Some(known);
        }
    }
    slots
});

/// The row of [`NAMES`] that has `name`, in any letter case.
#[inline]
pub fn find(name: &str) -> Option<&'static Name> {
    let (slots, mut slot) = (&*SLOTS, first_slot(name));
    loop {
        let known = (*slots.get(slot)?)?;
        if known.name.eq_ignore_ascii_case(name) {
            return Some(known);
        }
        slot = (slot + 1) % SLOT_COUNT;
    }
}

/// Where the search for `name` starts.
#[inline]
fn first_slot(name: &str) -> usize {
    let mix =
        |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.to_ascii_lowercase().into());
    name.bytes().fold(0, mix) as usize % SLOT_COUNT
}
