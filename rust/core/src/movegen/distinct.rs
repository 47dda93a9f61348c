//! An insertion-ordered set, built for a few dozen keys at a time, millions of times a second.
//!
//! Two things make it several times faster here than a general one: clearing touches no memory,
//! and whether a key is new, which no branch predictor can guess, is never branched on.

use crate::game::turn::Key;

const INITIAL_KEYS: usize = 512;
const SLOTS_PER_KEY: usize = 4;

pub(super) struct Distinct {
    /// The first `len` are the set; the rest is room.
    keys: Vec<Key>,
    len: usize,
    /// An open-addressed table of `base` plus an index into `keys`. Smaller entries are vacant.
    slots: Vec<u32>,
    base: u32,
}

impl Default for Distinct {
    fn default() -> Self {
        Self::with_room(INITIAL_KEYS)
    }
}

impl Distinct {
    fn with_room(keys: usize) -> Self {
        Self { keys: vec![[0; 2]; keys], len: 0, slots: vec![0; keys * SLOTS_PER_KEY], base: 1 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.len]
    }

    /// Empties the set, giving back the memory of an unusually large one.
    #[inline]
    pub fn clear(&mut self) {
        if self.keys.len() > 16 * INITIAL_KEYS || self.base > u32::MAX / 2 {
            *self = Self::default();
        }
        self.base += self.len as u32;
        self.len = 0;
    }

    /// The slot at which the search for this key begins.
    #[inline(always)]
    fn first_slot(&self, key: Key) -> usize {
        /// 2^64 divided by the golden ratio, as in Fibonacci hashing.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (key[0] ^ key[1].wrapping_mul(MULTIPLIER)).wrapping_mul(MULTIPLIER);
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Where in the order the key is, if it is in the set.
    #[inline]
    pub fn position(&self, key: Key) -> Option<usize> {
        let slots = (self.first_slot(key)..).map(|slot| self.slots[slot & (self.slots.len() - 1)]);
        slots.map_while(|entry| entry.checked_sub(self.base)).map(|at| at as usize).find(|&at| self.keys[at] == key)
    }

    /// Adds the key if it is new, and says where in the order it is.
    #[inline(always)]
    pub fn insert(&mut self, key: Key) -> usize {
        if self.len == self.keys.len() {
            self.grow();
        }
        let mut slot = self.first_slot(key);
        // A vacant slot leads to this copy, so a new key and a known one take the same path.
        self.keys[self.len] = key;
        loop {
            let at = (self.slots[slot].wrapping_sub(self.base) as usize).min(self.len);
            let found = self.keys[at];
            if (found[0] ^ key[0]) | (found[1] ^ key[1]) == 0 {
                self.slots[slot] = self.base + at as u32;
                self.len += usize::from(at == self.len);
                return at;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut larger = Self::with_room(2 * self.keys.len());
        for &key in self.keys() {
            larger.insert(key);
        }
        *self = larger;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_first_occurrences_in_order_through_growth_and_clearing() {
        let mut set = Distinct::default();
        for count in [3, 20_000, 5, 700] {
            set.clear();
            for n in (0..count).chain((0..count).rev()) {
                assert_eq!(set.insert([n / 7, n % 7]), n as usize);
            }
            assert_eq!(set.keys(), (0..count).map(|n| [n / 7, n % 7]).collect::<Vec<_>>());
        }
    }
}
