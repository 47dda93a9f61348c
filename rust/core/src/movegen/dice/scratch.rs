//! Collections that are emptied and filled again millions of times a second.
//!
//! Two things make them several times as quick here as the standard ones. Emptying one touches no memory, and adding to
//! one never branches on whether the item is new, which a processor could not predict.

use crate::game::turn::Key;

/// The most results that one pawn has with one die: one for each operation.
pub(super) const MOST_STEPS: usize = 4;

/// A list with spare room at its end. An item is always written there, and counted only if it is wanted.
#[derive(Default)]
pub(super) struct List<T> {
    items: Vec<T>,
    pub len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub fn all(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> T {
        self.items[at]
    }

    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, item: T) {
        self.room()[0] = item;
        self.len += usize::from(wanted);
    }

    /// The next [`MOST_STEPS`] places. The caller adds to `len` as many as it fills.
    #[inline(always)]
    pub fn room(&mut self) -> &mut [T] {
        if self.len + MOST_STEPS > self.items.len() {
            self.grow();
        }
        &mut self.items[self.len..self.len + MOST_STEPS]
    }

    #[cold]
    fn grow(&mut self) {
        const GROWTH: usize = 1024;
        self.items.resize(self.len + GROWTH, T::default());
    }
}

/// A set of two-byte values, for dropping repeats among the places of two pawns.
///
/// Each value has a mark, and is in the set if that is the current one. Several sets, numbered from 0, can share the
/// marks if it does no harm that adding a value to one takes it out of the others.
pub(super) struct Seen {
    marks: Box<[u16; 1 << u16::BITS]>,
    /// The mark of set 0.
    current: u16,
}

/// One of the sets of a [`Seen`].
pub(super) struct SeenSet<'a> {
    marks: &'a mut [u16; 1 << u16::BITS],
    mark: u16,
}

impl Default for Seen {
    fn default() -> Self {
        Self { marks: vec![0; 1 << u16::BITS].try_into().expect("the lengths are the same"), current: 0 }
    }
}

impl Seen {
    const SETS: u16 = 16;

    /// Empties every set. Call it before the first use too.
    #[inline(always)]
    pub fn clear(&mut self) {
        if self.current > u16::MAX - 2 * Self::SETS {
            self.marks.fill(0);
            self.current = 0;
        }
        self.current += Self::SETS;
    }

    #[inline(always)]
    pub fn set(&mut self, number: u8) -> SeenSet<'_> {
        SeenSet { marks: &mut self.marks, mark: self.current + u16::from(number) }
    }
}

impl SeenSet<'_> {
    /// Adds the value, and says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, value: u16) -> bool {
        std::mem::replace(&mut self.marks[usize::from(value)], self.mark) != self.mark
    }

    #[inline(always)]
    pub fn contains(&self, value: u16) -> bool {
        self.marks[usize::from(value)] == self.mark
    }
}

const INITIAL_KEYS: usize = 512;
const MOST_KEYS_KEPT: usize = 16 * INITIAL_KEYS;
const SLOTS_PER_KEY: usize = 4;

/// A hash set of whole positions that remembers the order in which they were added.
pub(super) struct Distinct {
    /// The first `len` are the set; the rest is room.
    keys: Vec<Key>,
    len: usize,
    /// An open-addressed table. An entry is `base` plus an index into `keys`, and one below `base` is vacant.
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
        if self.keys.len() > MOST_KEYS_KEPT || self.base > u32::MAX / 2 {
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
