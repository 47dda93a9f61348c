//! Probabilities as fixed-point integers, in three widths. The narrower the word, the more fit in a vector.
//!
//! Integer maxima and sums are exact, so every instruction set gives the same bits.

use fearless_simd::{f32x8, i32x8, prelude::*, u8x32, u16x16, u32x8};

/// Adding this to a smaller float leaves that float, rounded to an integer, in the low bits. Unlike a
/// saturating cast, it vectorises.
const ROUNDER: f32 = (1 << 23) as f32;

pub(super) trait Word: Copy + Ord + Default + Send + Sync {
    const LANES: usize = 32 / size_of::<Self>();
    /// The word that stands for a chance of 1.
    const ONE: f32;
    /// The lowest residual that sweeps can usefully reach with this word, given its rounding.
    const FLOOR: f64;
    type Array: Copy + Default + Send + AsRef<[Self]> + AsMut<[Self]>;
    type Vector<S: Simd>: SimdBase<S, Element = Self, ByteVector = u8x32<S>>;

    fn truncate(bits: u32) -> Self;

    fn chance(self) -> f32;

    /// The word nearest to a chance from 0 to 1.
    #[inline(always)]
    fn nearest(chance: f32) -> Self {
        Self::truncate((chance * Self::ONE + ROUNDER).to_bits() - ROUNDER.to_bits())
    }

    #[inline(always)]
    fn complement(chance: f32) -> Self {
        Self::nearest(1.0 - chance)
    }
}

macro_rules! word {
    ($word:ty, $vector:ident, one: $one:expr, floor: $floor:expr) => {
        impl Word for $word {
            const ONE: f32 = $one;
            const FLOOR: f64 = $floor;
            type Array = [Self; Self::LANES];
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn truncate(bits: u32) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn chance(self) -> f32 {
                self as f32 * (1.0 / Self::ONE)
            }
        }
    };
}

word!(u8, u8x32, one: 255.0, floor: 5e-3);
word!(u16, u16x16, one: 65535.0, floor: 2e-5);
word!(u32, u32x8, one: ROUNDER, floor: 0.0);

/// One vector's worth of words, aligned so that no load straddles a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes<W: Word>(W::Array);

impl<W: Word> Lanes<W> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> W::Vector<S> {
        W::Vector::<S>::from_slice(simd, self.0.as_ref())
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: W::Vector<S>) {
        vector.store_slice(self.0.as_mut());
    }

    #[inline(always)]
    pub fn get(&self, nth: usize) -> W {
        self.0.as_ref()[Self::place(nth)]
    }

    #[inline(always)]
    pub fn set(&mut self, nth: usize, word: W) {
        self.0.as_mut()[Self::place(nth)] = word;
    }

    /// Where the word of the `nth` rival is. Eight neighbours take the same place in each `u32`, from which
    /// [`Sum::write_mean`] gets them with a shift.
    #[inline(always)]
    fn place(nth: usize) -> usize {
        let places = W::LANES / 8;
        let place = if cfg!(target_endian = "little") { nth / 8 } else { places - 1 - nth / 8 };
        (nth % 8 * places + place) % W::LANES
    }
}

/// A sum of up to 100 vectors, without widening their words. It keeps two totals: the vectors added as `u32`s, where
/// each word may carry into the next, and every second word alone, which has room to carry. Subtracting the second
/// total from the first recovers the other words.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: Simd> {
    all: u32x8<S>,
    odd: u32x8<S>,
}

/// A [`Sum`] in memory.
pub(super) type StoredSum = [Lanes<u32>; 2];

impl<S: Simd> Sum<S> {
    #[inline(always)]
    pub fn load(simd: S, [all, odd]: &StoredSum) -> Self {
        Self { all: all.load(simd), odd: odd.load(simd) }
    }

    #[inline(always)]
    pub fn store(self, [all, odd]: &mut StoredSum) {
        all.store::<S>(self.all);
        odd.store::<S>(self.odd);
    }

    #[inline(always)]
    pub fn add<W: Word>(&mut self, vector: W::Vector<S>) {
        let words: u32x8<S> = vector.bitcast();
        self.all += words;
        match size_of::<W>() {
            1 => self.odd += (words >> 8) & 0x00ff_00ff,
            2 => self.odd += words >> 16,
            _ => {}
        }
    }

    #[inline(always)]
    pub fn twice_plus(self, other: Self) -> Self {
        Self { all: self.all + self.all + other.all, odd: self.odd + self.odd + other.odd }
    }

    /// Writes a probability for each rival.
    #[inline(always)]
    pub fn write_mean<W: Word>(self, count: usize, out: &mut [f32]) {
        let Self { all, odd } = self;
        let totals: &[u32x8<S>] = match size_of::<W>() {
            1 => &[(all - (odd << 8)) & 0xffff, odd & 0xffff, (all - (odd << 8)) >> 16, odd >> 16],
            2 => &[all - (odd << 16), odd],
            _ => &[all],
        };
        for (nth, total) in totals.iter().enumerate() {
            let total: f32x8<S> = total.bitcast::<i32x8<S>>().to_float();
            (total / (count as f32 * W::ONE)).store_slice(&mut out[8 * nth..][..8]);
        }
    }
}
