//! Sets of spaces as bitboards, and what a step does to all of them at once.
//!
//! This restates the four operations for speed. A test holds it to [`Op::apply`].

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::game::{Board, Card, Die, Op, Ops, Space};

/// A set of spaces: bit `n` stands for space `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(Rust, packed(8))]
pub struct Spaces(u128);

/// Each space alone. Looking one up is quicker than a 128-bit shift.
static SINGLE: [Spaces; 128] = {
    let (mut sets, mut space) = ([Spaces::NONE; 128], 0);
    while space < sets.len() {
        sets[space] = Spaces(1 << space);
        space += 1;
    }
    sets
};

/// By operation and die, the spaces from which that step is legal.
static SOURCES: [[Spaces; Die::FACES as usize]; Op::ALL.len()] = {
    let (mut sets, mut entry) = ([[Spaces::NONE; Die::FACES as usize]; Op::ALL.len()], 0);
    while entry < Op::ALL.len() * Die::FACES as usize * Space::COUNT {
        let (space, row) = (entry % Space::COUNT, entry / Space::COUNT);
        let (op, die) = (row / Die::FACES as usize, row % Die::FACES as usize);
        if Op::ALL[op].apply(Space(space as u8), Die(die as u8 + 1)).is_some() {
            sets[op][die] = Spaces(sets[op][die].0 | 1 << space);
        }
        entry += 1;
    }
    sets
};

impl Spaces {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Space::COUNT) - 1);
    pub const START: Self = Self(1 << Space::START.get());
    pub const GOAL: Self = Self(1 << Space::GOAL.get());
    /// Where a pawn can still move.
    pub const UNFINISHED: Self = Self(Self::ALL.0 & !Self::GOAL.0);
    /// Where a pawn can be bumped or swept.
    pub const EXPOSED: Self = Self(Self::UNFINISHED.0 & !Self::START.0);

    #[inline(always)]
    pub fn only(space: Space) -> Self {
        SINGLE[usize::from(space.get()) % SINGLE.len()]
    }

    /// The spaces lower than this one.
    #[inline(always)]
    pub fn below(space: Space) -> Self {
        Self(Self::only(space).0 - 1)
    }

    /// The spaces that hold a pawn.
    #[inline(always)]
    pub fn occupied(board: Board) -> Self {
        board.numbers().into_iter().fold(Self::NONE, |all, number| all | Self::only(Space(number)))
    }

    /// The spaces from which a die may be used in this way.
    #[inline(always)]
    pub fn allowing(op: Op, die: Die, ops: Ops) -> Self {
        if ops.contains(op) { SOURCES[op as usize][usize::from(die.get() - 1)] } else { Self::NONE }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn contains(self, space: Space) -> bool {
        self.meets(Self::only(space))
    }

    /// Whether the two sets have a space in common.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// How many of the spaces are lower than this one.
    #[inline(always)]
    pub fn rank(self, space: Space) -> usize {
        (self & Self::below(space)).len()
    }

    /// Takes out the lowest space. The set must not be empty.
    #[inline(always)]
    pub(super) fn pop_lowest(&mut self) -> Space {
        let bits = self.0;
        *self = Self(bits & bits.wrapping_sub(1));
        Space(bits.trailing_zeros() as u8)
    }

    /// The spaces, lowest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Space> + Clone {
        let mut left = self;
        std::iter::from_fn(move || (!left.is_empty()).then(|| left.pop_lowest()))
    }

    /// Calls `visit` with each space, lowest first. It is quicker than [`Spaces::iter`].
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(Space)) {
        for (first, mut half) in [(0, self.0 as u64), (64, (self.0 >> 64) as u64)] {
            while half != 0 {
                visit(Space(first + half.trailing_zeros() as u8));
                half &= half - 1;
            }
        }
    }

    /// Where a pawn on any of these spaces can go by adding or subtracting `number`, which is under 64.
    #[inline(always)]
    pub fn shifted(self, number: u8, ops: Ops) -> Self {
        let (from, by) = ((self & Self::UNFINISHED).0, number % 64);
        let room = if ops.contains(Op::Add) { Self::ALL } else { Self::NONE };
        (Self(from << by) & room) | Self(from >> by)
    }

    /// Where a pawn on any of these spaces can go by multiplying or dividing by the die.
    #[inline(always)]
    pub fn scaled(self, die: Die, ops: Ops) -> Self {
        let [multiplied, divided] = [Op::Multiply, Op::Divide].map(|op| self & Self::allowing(op, die, ops));
        if die.get() == 1 {
            return multiplied | divided;
        }
        let mut to = Self::NONE;
        multiplied.each(|from| to |= Self::only(Space(from.get() * die.get())));
        divided.each(|from| to |= Self::only(quotient(from, die)));
        to
    }

    /// Where a pawn on any of these spaces can go with one use of the die.
    #[inline(always)]
    pub fn rolled(self, die: Die, ops: Ops) -> Self {
        self.shifted(die.get(), ops) | self.scaled(die, ops)
    }

    /// The spaces from which a `sweep` takes a pawn that stands on any of these.
    #[inline(always)]
    pub fn swept_from(self) -> Self {
        let pawns = (self & Self::EXPOSED).0;
        Self((0..=Card::SWEEP_REACH).fold(0, |near, by| near | pawns << by | pawns >> by)) & Self::UNFINISHED
    }

    /// The spaces whose pawns a `sweep` from this space takes.
    #[inline(always)]
    pub fn swept_by(sweeper: Space) -> Self {
        let from = (Self::only(sweeper) & Self::UNFINISHED).0;
        Self((0..=Card::SWEEP_REACH).fold(0, |near, by| near | from << by | from >> by)) & Self::EXPOSED
    }

    /// The square of bits flipped over its diagonal: set `a` of the result has `b` if set `b` has `a`.
    ///
    /// It exchanges the upper right and lower left quarters of the square, then those of each quarter, and so on.
    #[inline(always)]
    pub(super) fn transposed(sets: &[Self; 128]) -> [Self; 128] {
        let mut words = [[0; 2]; 128];
        for at in 0..64 {
            let (upper, lower) = (sets[at].0, sets[at + 64].0);
            words[at] = [upper as u64, lower as u64];
            words[at + 64] = [(upper >> 64) as u64, (lower >> 64) as u64];
        }
        exchange_quarters::<32>(&mut words);
        exchange_quarters::<16>(&mut words);
        exchange_quarters::<8>(&mut words);
        exchange_quarters::<4>(&mut words);
        exchange_quarters::<2>(&mut words);
        exchange_quarters::<1>(&mut words);
        let mut flipped = [Self::NONE; 128];
        for (set, [low, high]) in flipped.iter_mut().zip(words) {
            *set = Self(u128::from(low) | u128::from(high) << 64);
        }
        flipped
    }
}

/// Within each square of twice this `SIDE`, exchanges the upper right and lower left quarters.
#[inline(always)]
fn exchange_quarters<const SIDE: usize>(rows: &mut [[u64; 2]; 128]) {
    // `SIDE` ones, then `SIDE` zeros, and so on.
    let left_columns = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*upper >> SIDE ^ *lower) & left_columns;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}

/// A space divided by a die that goes into it exactly. Multiplying by a reciprocal is quicker than dividing.
#[inline(always)]
pub(super) fn quotient(space: Space, die: Die) -> Space {
    const SCALE: usize = 512;
    Space((usize::from(space.get()) * SCALE.div_ceil(die.get().into()) / SCALE) as u8)
}

impl BitOr for Spaces {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Spaces {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Spaces {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The spaces of the first set that are not in the second.
impl Sub for Spaces {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
