//! SHA-256 as text, and the ids that are drawn from it.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::duration::Millis;

/// The SHA-256 of `pieces`, one after the other, in lower-case hex.
pub fn sha256(pieces: &[&[u8]]) -> String {
    let mut hasher = Sha256::new();
    pieces.iter().for_each(|piece| hasher.update(piece));
    let digits = hasher.finalize().into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}

/// A source of ids. Until it is seeded they can be guessed, so it gives none for approvals.
#[derive(Debug, Default)]
pub struct Ids {
    seed: Option<String>,
    drawn: u64,
}

impl Ids {
    /// `seed` holds at least 128 random bits, and is never used twice.
    pub fn seeded(seed: &[u8]) -> Self {
        Self { seed: Some(sha256(&[seed])), drawn: 0 }
    }

    /// For a record or booking. The time comes first, so that an index of them grows at its end.
    pub fn record(&mut self, now: Millis) -> String {
        let mut id = String::with_capacity(35);
        let _ = write!(id, "rc_{now:012x}{:.20}", self.draw());
        id
    }

    pub(crate) fn approval(&mut self) -> Option<String> {
        self.seed.is_some().then(|| format!("ap_{:.32}", self.draw()))
    }

    fn draw(&mut self) -> String {
        self.drawn += 1;
        sha256(&[self.seed.as_deref().unwrap_or_default().as_bytes(), &self.drawn.to_le_bytes()])
    }
}
