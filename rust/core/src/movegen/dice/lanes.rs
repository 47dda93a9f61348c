//! The moves for two dice, with each way to spend them in its own lane of a SIMD vector.
//!
//! It finds what [`DepthFirst`](super::DepthFirst) finds, in the same order, without a branch on where a step leads. It
//! restates the four operations, and a test holds it to that walk. A lane is 16 bits: a space, or the bits of a [`Pair`].

use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};

use crate::game::{Board, Dice, Die, Op, Ops, Pair, Roll, Rules, Seat, Space, Timing};

pub(super) const LANES: usize = 32;
/// In place of a space, a step that can't be taken.
const OFF: u16 = 0xff;
/// In place of a pair, nothing.
const VACANT: u16 = 0xffff;
const GOAL: u16 = Space::GOAL.0 as u16;

/// Dividing by a die is multiplying by `2^9 / die`, rounded up, and dropping this many bits.
const RECIPROCAL_BITS: u32 = 9;

/// The four operations with one die, as `from * times + plus + (from * reciprocal >> RECIPROCAL_BITS)`.
///
/// Each array has the four operations twice, once for each pawn.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Coefficients {
    times: [u16; 8],
    plus: [u16; 8],
    reciprocal: [u16; 8],
    divisor: [u16; 8],
}

/// By whether multiplying and dividing are allowed, and by die. A die of 0 leads nowhere.
static COEFFICIENTS: [[Coefficients; 16]; 4] = {
    let nowhere = Coefficients { times: [0; 8], plus: [OFF; 8], reciprocal: [0; 8], divisor: [0; 8] };
    const FACES: usize = Die::FACES as usize;
    let (mut table, mut entry) = ([[nowhere; 16]; 4], 0);
    while entry < table.len() * FACES * 8 {
        let (ops, die, lane) = (entry / 8 / FACES, (entry / 8 % FACES + 1) as u16, entry % 8);
        let (multiplies, divides) = (ops & 1 != 0, ops & 2 != 0);
        let row = &mut table[ops][die as usize];
        (row.times[lane], row.plus[lane], row.reciprocal[lane], row.divisor[lane]) = match Op::ALL[lane % 4] {
            Op::Add => (1, die, 0, 0),
            Op::Subtract => (1, die.wrapping_neg(), 0, 0),
            Op::Multiply if multiplies => (die, 0, 0, 0),
            // Dividing by 1 would only repeat multiplying by it.
            Op::Divide if divides && (die > 1 || !multiplies) => (0, 0, (1u16 << RECIPROCAL_BITS).div_ceil(die), die),
            _ => (0, OFF, 0, 0),
        };
        entry += 1;
    }
    table
};

impl Coefficients {
    #[inline(always)]
    fn of(ops: Ops, die: u8) -> &'static Self {
        let ops = usize::from(ops.contains(Op::Multiply)) + 2 * usize::from(ops.contains(Op::Divide));
        &COEFFICIENTS[ops][usize::from(die) % 16]
    }

    /// Where each lane's operation takes the pawn in that lane, or `OFF`.
    #[inline(always)]
    fn reach<S: Simd, V: SimdInt<S, Element = u16, Block = u16x8<S>>>(&self, simd: S, from: V) -> V {
        let times = V::block_splat(self.times.simd_into(simd));
        let plus = V::block_splat(self.plus.simd_into(simd));
        let reciprocal = V::block_splat(self.reciprocal.simd_into(simd));
        let divisor = V::block_splat(self.divisor.simd_into(simd));
        let quotient = (from * reciprocal) >> RECIPROCAL_BITS;
        let to = from * times + plus + quotient;
        let whole = (quotient * divisor).simd_eq(from) | divisor.simd_eq(0);
        (whole & from.simd_lt(GOAL) & to.simd_le(GOAL)).select(to, V::splat(simd, OFF))
    }
}

/// The byte indices of a shuffle that fills lane `$lane` from lane `$source`.
macro_rules! lanes_from {
    ($bytes:literal, |$lane:ident| $source:expr) => {
        const {
            let (mut indices, mut byte) = ([0u8; $bytes], 0);
            while byte < indices.len() {
                let $lane = byte / 2;
                indices[byte] = (2 * $source + byte % 2) as u8;
                byte += 1;
            }
            indices
        }
    };
}

/// The pair that two spaces make in each lane, or `VACANT` if either is `OFF`.
#[inline(always)]
fn sorted<S: Simd, V: SimdInt<S, Element = u16>>(simd: S, a: V, b: V) -> V {
    a.max(b).simd_eq(OFF).select(V::splat(simd, VACANT), a.min(b) | a.max(b) << 8)
}

#[inline(always)]
fn pair(bits: u16) -> Pair {
    Pair::ordered(Space(bits as u8), Space((bits >> 8) as u8))
}

/// Empties the lanes of `later` that hold the same as those of `earlier`.
#[inline(always)]
fn unlike<S: Simd, V: SimdInt<S, Element = u16>>(simd: S, later: V, earlier: V) -> V {
    later.simd_eq(earlier).select(V::splat(simd, VACANT), later)
}

/// The results in which the low pawn steps first. Each first step has eight: four second steps by either pawn.
#[inline(always)]
fn after_low<S: Simd>(simd: S, first: u16x8<S>, high: u16, second: &Coefficients) -> u16x32<S> {
    let moved = u16x32::block_splat(first).swizzle_dyn_within_blocks(lanes_from!(64, |lane| lane / 8));
    let (again, high) = (<u16x32<S> as SimdBase<S>>::Mask::from_bitmask(simd, 0x0f0f_0f0f), u16x32::splat(simd, high));
    sorted(simd, second.reach(simd, again.select(moved, high)), again.select(high, moved))
}

/// The ends in which only the high pawn moves: four for each first step.
#[inline(always)]
fn after_high<S: Simd>(simd: S, first: u16x8<S>, low: u16, second: &Coefficients) -> u16x16<S> {
    let moved = u16x16::block_splat(first).swizzle_dyn_within_blocks(lanes_from!(32, |lane| 4 + lane / 4));
    sorted(simd, second.reach(simd, moved), u16x16::splat(simd, low))
}

/// By a bit for each of eight lanes, the byte indices that bring those lanes to the front.
static GATHERS: [[u8; 16]; 256] = {
    let (mut table, mut entry) = ([[0; 16]; 256], 0);
    while entry < 256 * 8 {
        let (bits, lane) = (entry / 8, entry % 8);
        let to = 2 * (bits & ((1usize << lane) - 1)).count_ones() as usize;
        (table[bits][to], table[bits][to + 1]) = (2 * lane as u8, 2 * lane as u8 + 1);
        entry += 1;
    }
    table
};

/// Writes the `wanted` lanes next to each other, and returns how many they are. It may write eight more after them.
#[inline(always)]
fn pack<S: Simd, T: Copy>(simd: S, lanes: &[u16; LANES], wanted: u32, out: &mut [T], make: impl Fn(u16) -> T) -> usize {
    let (out, mut len) = (&mut out[..LANES], 0);
    for (&eight, bits) in lanes.as_chunks::<8>().0.iter().zip(wanted.to_le_bytes()) {
        let packed = u16x8::load_array(simd, eight).swizzle_dyn_within_blocks(GATHERS[usize::from(bits)]);
        out[len..][..8].copy_from_slice(&packed.to_array().map(&make));
        len += bits.count_ones() as usize;
    }
    len
}

/// The lanes in which a pawn shares a space with a rival's. The board holds this many pawns.
#[inline(always)]
fn meetings<S: Simd, V: SimdInt<S, Element = u16>>(simd: S, lanes: V, board: &[u8; 8], pawns: usize) -> V::Mask {
    let bytes = lanes.to_bytes();
    let mut taken = bytes.simd_eq(board[2]) | bytes.simd_eq(board[3]);
    if pawns > 4 {
        taken |= bytes.simd_eq(board[4]) | bytes.simd_eq(board[5]) | bytes.simd_eq(board[6]) | bytes.simd_eq(board[7]);
    }
    V::from_bytes(taken.select(V::ByteVector::splat(simd, 1), V::ByteVector::splat(simd, 0))).simd_ne(0)
}

/// The first seat's move, in stages: [`Lanes::step`], [`Lanes::finish`], [`Lanes::gather`], [`Lanes::sift`] and [`Lanes::keep`].
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Lanes {
    /// `LANES` vacant lanes, so that sifting can look back from the first result, and then `found` results.
    unsifted: [u16; 5 * LANES],
    /// The first `len` are the quiet ends.
    pub ends: [Pair; 4 * LANES],
    /// The ends as [`Lanes::finish`] finds them, and a bit for each lane that holds one.
    sparse: [[u16; LANES]; 3],
    filled: [u32; 3],
    /// Each pawn's space if it can be bumped there, and otherwise a number that is in no lane.
    exposed: [u8; 8],
    /// Where the first step leads: by die, then by pawn, then by operation.
    steps: [u16; 16],
    /// The same without the loud ones.
    quiet_steps: [u16; 16],
    /// A bit for each that is loud among `steps`, and among the ends in `unsifted`.
    loud_steps: u64,
    loud_ends: [u32; 3],
    /// A bit for each end in `unsifted` that is new and quiet.
    quiet_ends: [u32; 3],
    found: usize,
    pub len: usize,
    pub board: Board,
    pub roll: Roll,
}

impl Default for Lanes {
    fn default() -> Self {
        Self {
            unsifted: [VACANT; _],
            ends: [Pair::START; _],
            sparse: [[VACANT; _]; _],
            filled: [0; _],
            exposed: [0; _],
            steps: [OFF; _],
            quiet_steps: [OFF; _],
            loud_steps: 0,
            loud_ends: [0; _],
            quiet_ends: [0; _],
            found: 0,
            len: 0,
            board: Board::EMPTY,
            roll: Roll::new(Die(1), Die(1)),
        }
    }
}

impl Lanes {
    #[inline(always)]
    fn pawns(&self) -> [u16; 2] {
        self.board.pair(Seat::FIRST).spaces().map(|space| space.0.into())
    }

    /// Spends either die first. The board holds this many pawns.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, rules: &Rules, pawns: usize) {
        let ([low, high], roll) = (self.pawns(), self.roll);
        let from = u16x8::splat(simd, low).slide::<4>(high);
        // Doubles have only one order.
        let [a, b] =
            [roll.low().0, roll.high().0 * u8::from(!roll.is_doubles())].map(|die| Coefficients::of(rules.ops(), die));
        let steps = a.reach(simd, from).combine(b.reach(simd, from));
        let mut loud = steps.simd_eq(GOAL) & u16x16::splat(simd, high).simd_eq(GOAL);
        self.exposed = if rules.bumps_rivals() { self.board.exposed() } else { Board::EMPTY }.numbers();
        if rules.timing == Timing::Die {
            loud |= meetings(simd, steps, &self.exposed, pawns);
        }
        (self.steps, self.loud_steps) = (steps.to_array(), loud.to_bitmask());
        self.quiet_steps = loud.select(u16x16::splat(simd, OFF), steps).to_array();
    }

    /// Spends the other die after each quiet step.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, rules: &Rules) {
        let [low, high] = self.pawns();
        let [a, b] = [self.roll.low().0, self.roll.high().0].map(|die| Coefficients::of(rules.ops(), die));
        let (first_a, first_b) = u16x16::load_array(simd, self.quiet_steps).split();
        // Most repeats are one pawn's two steps in the other order. Without them, the rest nearly always fit a vector.
        let (low_ab, high_ab) = (after_low(simd, first_a, high, b), after_high(simd, first_a, low, b));
        let low_swapped = low_ab.swizzle_dyn(lanes_from!(64, |lane| lane % 4 * 8 + lane / 8));
        let high_swapped = high_ab.swizzle_dyn(lanes_from!(32, |lane| lane % 4 * 4 + lane / 4));
        let low_ba = unlike(simd, after_low(simd, first_b, high, a), low_swapped);
        let high_ba = unlike(simd, after_high(simd, first_b, low, a), high_swapped);
        for (at, ends) in [low_ab, low_ba, high_ab.combine(high_ba)].into_iter().enumerate() {
            (self.sparse[at], self.filled[at]) = (ends.to_array(), !ends.simd_eq(VACANT).to_bitmask() as u32);
        }
    }

    /// Closes the gaps between the ends.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S) {
        let mut found = 0;
        for (ends, filled) in self.sparse.iter().zip(self.filled) {
            found += pack(simd, ends, filled, &mut self.unsifted[LANES + found..], |bits| bits);
        }
        self.found = found;
    }

    /// Marks the first copy of each result as quiet or loud.
    #[inline(always)]
    pub fn sift<S: Simd>(&mut self, simd: S, rules: &Rules, pawns: usize) {
        (self.quiet_ends, self.loud_ends) = ([0; _], [0; _]);
        for first in (0..LANES).step_by(S::u16s::LEN) {
            self.sift_from(simd, rules, pawns, first);
        }
        for first in (LANES..self.found).step_by(S::u16s::LEN) {
            self.sift_from(simd, rules, pawns, first);
        }
    }

    /// Sifts as many ends as fill one of the processor's own vectors.
    #[inline(always)]
    fn sift_from<S: Simd>(&mut self, simd: S, rules: &Rules, pawns: usize, first: usize) {
        let width = S::u16s::LEN;
        let ends = S::u16s::from_slice(simd, &self.unsifted[LANES + first..][..width]);
        let mut repeats = ends.simd_eq(VACANT);
        for start in (0..=first).step_by(width) {
            let earlier = &self.unsifted[LANES + start - width..][..2 * width];
            for at in 0..width {
                repeats |= ends.simd_eq(S::u16s::from_slice(simd, &earlier[at..][..width]));
            }
        }
        let mut loud = meetings(simd, ends, &self.exposed, pawns);
        if rules.bumps_own() {
            loud |= (ends >> 8).simd_eq(ends & 0xff);
        }
        let real = (1 << self.found.saturating_sub(first).min(width)) - 1;
        let (new, loud) = (real & !repeats.to_bitmask(), loud.to_bitmask());
        self.quiet_ends[first / LANES] |= ((new & !loud) as u32) << (first % LANES);
        self.loud_ends[first / LANES] |= ((new & loud) as u32) << (first % LANES);
    }

    /// Lists the quiet ends.
    #[inline(always)]
    pub fn keep<S: Simd>(&mut self, simd: S) {
        let (vectors, mut len) = (&self.unsifted.as_chunks().0[1..], 0);
        for (ends, quiet) in vectors.iter().zip(self.quiet_ends).take(self.found.div_ceil(LANES)) {
            len += pack(simd, ends, quiet, &mut self.ends[len..], pair);
        }
        self.len = len;
    }

    #[inline(always)]
    pub fn is_quiet(&self) -> bool {
        self.loud_ends.iter().fold(self.loud_steps, |all, &ends| all | u64::from(ends)) == 0
    }

    /// Appends each loud pair, with the dice that it has left.
    #[inline(always)]
    pub fn list_loud(&self, out: &mut Vec<(Pair, Dice)>) {
        let (pawns, dice) = (self.board.pair(Seat::FIRST).spaces(), [self.roll.low(), self.roll.high()]);
        // All of the low pawn's steps come first.
        const LOW_PAWN_LANES: u64 = 0x0f0f;
        let mut steps = self.loud_steps & LOW_PAWN_LANES | (self.loud_steps & !LOW_PAWN_LANES) << 16;
        while steps != 0 {
            let at = steps.trailing_zeros() as usize % 16;
            out.push((Pair::new(Space(self.steps[at] as u8), pawns[1 - at / 4 % 2]), Dice(dice[1 - at / 8].0.into())));
            steps &= steps - 1;
        }
        let mut ends = self.loud_ends.iter().rfold(0, |all, &ends| all << LANES | u128::from(ends));
        while ends != 0 {
            out.push((pair(self.unsifted[LANES + ends.trailing_zeros() as usize]), Dice::NONE));
            ends &= ends - 1;
        }
    }
}
