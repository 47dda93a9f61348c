//! The rolls and draws that a seed decides. Seeded games replay in every release, so none of this may change.

use std::fmt;

use rand_mt::Mt;
use sha2::{Digest, Sha512};

use crate::error::Result;

/// A whole number of up to 128 bits, and its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    pub negative: bool,
    pub magnitude: u128,
}

impl From<i64> for Seed {
    fn from(number: i64) -> Self {
        Self { negative: number < 0, magnitude: number.unsigned_abs().into() }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.negative { "-" } else { "" }, self.magnitude)
    }
}

impl Seed {
    /// The text that seeds this game's generator for one purpose.
    pub fn text(self, purpose: &str) -> String {
        format!("primeclimb {self} {purpose}")
    }
}

/// One game's uniform numbers for one purpose: those of Python's `Random(seed.text(purpose)).random()`.
///
/// Seeding costs as much as a dozen turns, so it waits for the first number: many games draw no card.
pub struct Stream {
    /// Empty until it is seeded. It is a `Vec` because a `Box` cannot report that memory has run out.
    twister: Vec<Mt>,
    used: u64,
}

impl Stream {
    /// A stream that has already given this many numbers.
    pub fn after(used: u64) -> Self {
        Self { twister: Vec::new(), used }
    }

    /// Takes the memory that [`Stream::next`] will need.
    pub fn reserve(&mut self) -> Result<()> {
        Ok(self.twister.try_reserve_exact(1)?)
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    /// The next number. The seed and the purpose must be the same each time.
    #[inline]
    pub fn next(&mut self, seed: Seed, purpose: &str) -> f64 {
        if self.twister.is_empty() {
            self.seed(&seed.text(purpose));
        }
        let twister = &mut self.twister[0];
        self.used += 1;
        let (high, low) = (twister.next_u32() >> 5, twister.next_u32() >> 6);
        (u64::from(high) << 26 | u64::from(low)) as f64 / (1u64 << 53) as f64
    }

    /// Python joins the text and its hash into one number, whose 32-bit words are the key, lowest first.
    #[cold]
    fn seed(&mut self, text: &str) {
        let number = [text.as_bytes(), &Sha512::digest(text)].concat();
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
        let key: Vec<u32> = number.rchunks(4).map(word).collect();
        self.twister.reserve_exact(1);
        self.twister.push(Mt::new_with_key(key.iter().copied()));
        (0..self.used).for_each(|_| _ = self.twister[0].next_u64());
    }
}
