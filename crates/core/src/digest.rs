//! SHA-256 as text, and the ids that are drawn from it.

use sha2::{Digest, Sha256};

use crate::duration::Millis;

/// The SHA-256 of `pieces`, one after the other, in lower-case hex.
pub fn sha256(pieces: &[&[u8]]) -> String {
    hex(&hash(pieces))
}

fn hash(pieces: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    pieces.iter().for_each(|piece| hasher.update(piece));
    hasher.finalize().into()
}

fn hex(bytes: &[u8]) -> String {
    let digit = |half: u8| half + if half < 10 { b'0' } else { b'a' - 10 };
    let mut digits = vec![0; 2 * bytes.len()];
    for (pair, byte) in digits.as_chunks_mut().0.iter_mut().zip(bytes) {
        *pair = [digit(byte >> 4), digit(byte & 15)];
    }
    String::from_utf8(digits).unwrap_or_default()
}

/// A source of ids. Until it is seeded they can be guessed, so it gives none for approvals.
#[derive(Debug, Default)]
pub struct Ids {
    seed: Option<[u8; 32]>,
    drawn: u64,
}

impl Ids {
    /// `seed` holds at least 128 random bits, and is never used twice.
    pub fn seeded(seed: &[u8]) -> Self {
        Self { seed: Some(hash(&[seed])), drawn: 0 }
    }

    /// For a record or booking. The time comes first, so that an index of them grows at its end.
    pub fn record(&mut self, now: Millis) -> String {
        let [_, _, time @ ..] = now.to_be_bytes();
        let [random @ .., _, _, _, _, _, _] = self.draw();
        ["rc_", &hex(&time), &hex(&random)].concat()
    }

    pub(crate) fn approval(&mut self) -> Option<String> {
        self.seed.is_some().then(|| ["ap_", &hex(&self.draw())].concat())
    }

    fn draw(&mut self) -> [u8; 16] {
        self.drawn += 1;
        let drawn = hash(&[&self.seed.unwrap_or_default(), &self.drawn.to_le_bytes()]);
        drawn.first_chunk().copied().unwrap_or_default()
    }
}
