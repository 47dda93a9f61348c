//! The mover's two pawns in two bytes, each with a flag in its lowest bit.

use crate::game::{Pair, Space};

pub(super) const FLAG: u8 = 1;

/// By space, the byte of a pawn that stops there: where nothing is earned, and where red spaces count.
pub(super) const BYTES: [[u8; 256]; 2] = {
    let (mut bytes, mut space) = ([[0; 256]; 2], 0);
    while space < Space::COUNT {
        bytes[0][space] = byte(Space(space as u8), false);
        bytes[1][space] = byte(Space(space as u8), Space(space as u8).is_red());
        space += 1;
    }
    bytes
};

#[inline(always)]
pub(super) const fn byte(space: Space, flag: bool) -> u8 {
    space.0 << 1 | flag as u8
}

/// The greater byte is high.
#[derive(Clone, Copy, Default)]
pub(super) struct Pawns(pub u16);

impl Pawns {
    pub const FINISHED: Self = Self(0x0101 * byte(Space::GOAL, false) as u16);

    #[inline(always)]
    pub fn new(a: u8, b: u8) -> Self {
        let bits = u16::from_le_bytes([a, b]);
        Self(bits.max(bits.swap_bytes()))
    }

    #[inline(always)]
    pub fn flagged(pair: Pair, flags: [bool; 2]) -> Self {
        Self::new(byte(pair.low(), flags[0]), byte(pair.high(), flags[1]))
    }

    #[inline(always)]
    pub fn has_flag(self) -> bool {
        self.0 & (0x0101 * u16::from(FLAG)) != 0
    }

    /// The pair, and whether its low and its high pawn are flagged.
    #[inline(always)]
    pub fn read(self) -> (Pair, [bool; 2]) {
        let [low, high] = self.0.to_le_bytes();
        (Pair::ordered(Space(low >> 1), Space(high >> 1)), [low & FLAG != 0, high & FLAG != 0])
    }
}
