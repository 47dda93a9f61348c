//! Sets of spaces as bitboards, and what a step does to all of them at once.
//!
//! This restates the four operations for speed. The tests hold the moves that come of it to the rules' own steps.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::game::{Board, Card, Die, Op, Ops, Space};

/// A set of spaces: bit `n` stands for space `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(Rust, packed(8))]
pub struct Spaces(u128);

/// The length of a table by space. It is a power of two, so that a lookup needs no bounds check.
pub(super) const TABLE_LEN: usize = 128;

/// Where the tables of targets send a step that is not legal. No set contains it.
pub(super) const OFF_THE_BOARD: Space = Space(Space::COUNT as u8);

/// Makes a table by space at compile time.
macro_rules! by_space {
    ($blank:expr, |$space:ident| $value:expr) => {{
        let (mut table, mut $space) = ([$blank; TABLE_LEN], 0);
        while $space < Space::COUNT {
            table[$space] = $value;
            $space += 1;
        }
        table
    }};
}

/// Each space alone. Looking one up is quicker than a 128-bit shift.
static SINGLE: [Spaces; TABLE_LEN] = by_space!(Spaces::NONE, |space| Spaces(1 << space));

/// By space, the spaces that are at most a sweep's reach from it.
static NEAR: [Spaces; TABLE_LEN] = by_space!(Spaces::NONE, |space| {
    let window: u128 = (1 << (2 * Card::SWEEP_REACH + 1)) - 1;
    Spaces(window << space >> Card::SWEEP_REACH)
});

/// What one operation with one die does.
#[derive(Clone, Copy)]
pub(super) struct DieStep {
    /// The spaces from which the step is legal.
    pub sources: Spaces,
    targets: [Space; TABLE_LEN],
}

impl DieStep {
    const FORBIDDEN: Self = Self { sources: Spaces::NONE, targets: [OFF_THE_BOARD; TABLE_LEN] };

    const fn new(op: Op, die: Die) -> Self {
        let mut sources = 0;
        let targets = by_space!(OFF_THE_BOARD, |from| match op.apply(Space(from as u8), die) {
            Some(to) => {
                sources |= 1 << from;
                to
            }
            None => OFF_THE_BOARD,
        });
        Self { sources: Spaces(sources), targets }
    }

    /// The operation with this die, for a player who may use `ops`.
    #[inline(always)]
    pub fn of(op: Op, die: Die, ops: Ops) -> &'static Self {
        const FACES: usize = Die::FACES as usize;
        static ALL: [DieStep; Op::ALL.len() * FACES] = {
            let (mut all, mut at) = ([DieStep::FORBIDDEN; Op::ALL.len() * FACES], 0);
            while at < all.len() {
                all[at] = DieStep::new(Op::ALL[at / FACES], Die((at % FACES) as u8 + 1));
                at += 1;
            }
            all
        };
        if ops.contains(op) { &ALL[op as usize * FACES + usize::from(die.get() - 1)] } else { &Self::FORBIDDEN }
    }

    /// Where the step takes a pawn, or [`OFF_THE_BOARD`].
    #[inline(always)]
    pub fn target(&self, from: Space) -> Space {
        self.targets[usize::from(from.get()) % TABLE_LEN]
    }
}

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
        SINGLE[usize::from(space.get()) % TABLE_LEN]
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
        let (multiply, divide) = (DieStep::of(Op::Multiply, die, ops), DieStep::of(Op::Divide, die, ops));
        let sources = self & (multiply.sources | divide.sources);
        if die.get() == 1 {
            return sources;
        }
        let mut to = Self::NONE;
        for from in sources.iter() {
            to |= Self::only(multiply.target(from)) | Self::only(divide.target(from));
        }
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

    /// The spaces from which a `sweep` takes a pawn on this one.
    #[inline(always)]
    pub fn sweeping(pawn: Space) -> Self {
        if pawn.is_exposed() { NEAR[usize::from(pawn.get()) % TABLE_LEN] & Self::UNFINISHED } else { Self::NONE }
    }

    /// The spaces whose pawns a `sweep` from this space takes.
    #[inline(always)]
    pub fn swept_by(sweeper: Space) -> Self {
        if sweeper == Space::GOAL { Self::NONE } else { NEAR[usize::from(sweeper.get()) % TABLE_LEN] & Self::EXPOSED }
    }

    /// Makes a square of bits symmetric: wherever set `a` has `b`, set `b` gains `a`.
    ///
    /// To flip the square, it exchanges the upper right and lower left quarters, then those of each quarter, and so on.
    #[inline(always)]
    pub(super) fn make_symmetric(sets: &mut [Self; TABLE_LEN]) {
        const HALF: usize = TABLE_LEN / 2;
        let mut flipped = [[0; 2]; TABLE_LEN];
        for at in 0..HALF {
            let (upper, lower) = (sets[at].0, sets[at + HALF].0);
            flipped[at] = [upper as u64, lower as u64];
            flipped[at + HALF] = [(upper >> HALF) as u64, (lower >> HALF) as u64];
        }
        exchange_quarters::<32>(&mut flipped);
        exchange_quarters::<16>(&mut flipped);
        // The rest of the rows are past the goal, and empty by now.
        let on_board = &mut flipped[..Space::COUNT.next_multiple_of(16)];
        exchange_quarters::<8>(on_board);
        exchange_quarters::<4>(on_board);
        exchange_quarters::<2>(on_board);
        exchange_quarters::<1>(on_board);
        for (set, &[low, high]) in sets[..Space::COUNT].iter_mut().zip(&flipped) {
            *set |= Self(u128::from(low) | u128::from(high) << HALF);
        }
    }
}

/// Within each square of twice this `SIDE`, exchanges the upper right and lower left quarters.
#[inline(always)]
fn exchange_quarters<const SIDE: usize>(rows: &mut [[u64; 2]]) {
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
