//! Sets of rolls, as bits, so that "any of these ways" is an `or` and its chance a count.

use std::ops::{BitOr, BitOrAssign};

use crate::game::{Die, Roll};

/// A set of a die's faces: bit 0 is a 1.
pub type Faces = u16;

const FACES: usize = Die::FACES as usize;
const EVERY_FACE: Faces = (1 << FACES) - 1;

pub fn face(die: Die) -> Faces {
    1 << (die.get() - 1)
}

/// The bit of the roll with these two faces. The doubles come first, so that their bits are those of [`Faces`].
const fn bit(low: usize, high: usize) -> u64 {
    1 << if low == high { low } else { FACES + high * (high - 1) / 2 + low }
}

/// For each set of faces, the rolls that show at least one of them.
static SHOWING: [u64; 1 << FACES] = {
    let mut showing = [0; 1 << FACES];
    let mut faces = 1usize;
    while faces < showing.len() {
        let (one, mut other) = (faces.trailing_zeros() as usize, 0);
        showing[faces] = showing[faces & (faces - 1)];
        while other < FACES {
            showing[faces] |= if one < other { bit(one, other) } else { bit(other, one) };
            other += 1;
        }
        faces += 1;
    }
    showing
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rolls(u64);

impl Rolls {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn only(roll: Roll) -> Self {
        Self(bit(usize::from(roll.low().get() - 1), usize::from(roll.high().get() - 1)))
    }

    #[inline(always)]
    pub fn doubles(faces: Faces) -> Self {
        Self(faces.into())
    }

    /// The rolls with one die among `first` and the other among `second`.
    #[inline(always)]
    pub fn pairing(first: Faces, second: Faces) -> Self {
        let showing = |faces: Faces| SHOWING[usize::from(faces & EVERY_FACE)];
        Self(showing(first) & showing(second) & !showing(!(first | second)))
    }

    #[inline]
    pub fn contains(self, roll: Roll) -> bool {
        self.0 & Self::only(roll).0 != 0
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// In how many ways two dice can fall on one of these.
    #[inline(always)]
    pub fn ways(self) -> u32 {
        self.0.count_ones() + (self.0 >> FACES).count_ones()
    }
}

impl BitOr for Rolls {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Rolls {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pairing_takes_one_die_from_each_side() {
        for (first, second) in
            [(0b1, 0b1), (0b101, 0b110), (0b11_1111_1111, 0b1000), (0, 0b11), (0b10_0000_0001, 0b110)]
        {
            let splits = |a: Die, b: Die| face(a) & first != 0 && face(b) & second != 0;
            let (rolls, mut ways) = (Rolls::pairing(first, second), 0);
            for (a, b) in Die::all().flat_map(|a| Die::all().map(move |b| (a, b))) {
                assert_eq!(rolls.contains(Roll::new(a, b)), splits(a, b) || splits(b, a));
                ways += u32::from(splits(a, b) || splits(b, a));
            }
            assert_eq!(rolls.ways(), ways);
        }
    }
}
