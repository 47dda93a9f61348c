//! The network, in integers, whose sums are the same in any order and so on every processor.
//!
//! Every seat goes through the same tower of `TOWER` units. `MIXED` more units see all the towers in
//! rolling order. A seat's strength comes from its own tower and from those, and a softmax shares out the win.

use std::array;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x32, i32x4, i32x8, i32x16};

use super::Chances;
use super::features::{Inputs, ROWS, SEAT_INPUTS, TABLE_INPUTS};

pub const TOWER: usize = 128;
pub const MIXED: usize = 32;

/// Weights are multiples of 2 to the minus this.
pub const WEIGHT_BITS: u32 = 12;
/// And inputs and units, this.
const UNIT_BITS: u32 = 10;

/// No estimate comes closer than this to 0 or 1, so that a real win ranks above them all.
pub const DOUBT: f32 = 1e-5;

/// Where each matrix lies in a network's list of weights. All have a row for each input.
pub mod layout {
    use super::*;

    pub const PICKED: Range<usize> = 0..ROWS * TOWER;
    pub const SEAT: Range<usize> = PICKED.end..PICKED.end + SEAT_INPUTS * TOWER;
    pub const TABLE: Range<usize> = SEAT.end..SEAT.end + TABLE_INPUTS * TOWER;
    pub const DIRECT: Range<usize> = TABLE.end..TABLE.end + TOWER;
    pub const WEIGHTS: usize = Head::of(4).out.end;

    /// The part that each number of players has to itself.
    pub struct Head {
        pub mix: Range<usize>,
        pub bias: Range<usize>,
        /// This one has a row for each output.
        pub out: Range<usize>,
    }

    impl Head {
        pub const fn of(players: usize) -> Self {
            let start = if players == 2 { DIRECT.end } else { Self::of(players - 1).out.end };
            let bias = start + players * TOWER * MIXED;
            Self { mix: start..bias, bias: bias..bias + MIXED, out: bias + MIXED..bias + MIXED * (1 + players) }
        }
    }
}

/// Sixteen sums, or the weights from two inputs to sixteen sums, on one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line<T>(T);

/// The sums that are under way at once: enough to keep the multipliers busy, and few enough for registers.
const LINES: usize = TOWER / 16;
type Sums<S> = [i32x16<S>; LINES];

/// The rows of a matrix two by two, interleaved as the multiply-and-add instructions want them.
struct Matrix<const COLUMNS: usize>(Vec<[Line<[i16; 32]>; LINES]>);

impl<const COLUMNS: usize> Matrix<COLUMNS> {
    /// A narrow matrix has this many copies of its sums, each for some of the rows.
    const COPIES: usize = TOWER / COLUMNS;

    fn new(weights: &[i16]) -> Self {
        let line = |block: &[i16], line: usize| {
            let (row, column) = (16 * line / COLUMNS * 2, 16 * line % COLUMNS);
            Line(array::from_fn(|at| block[(row + at % 2) * COLUMNS + column + at / 2]))
        };
        Self(weights.chunks(2 * TOWER).map(|block| array::from_fn(|at| line(block, at))).collect())
    }

    /// `sums`, plus the product of these rows with `inputs`, which holds two in each number.
    #[inline(always)]
    fn times<S: Simd>(&self, simd: S, rows: Range<usize>, inputs: &[i32], mut sums: Sums<S>) -> Sums<S> {
        let blocks = &self.0[rows.start / 2 / Self::COPIES..rows.end / 2 / Self::COPIES];
        for (at, block) in blocks.iter().enumerate() {
            for line in 0..LINES {
                let two: i16x32<S> = i32x16::splat(simd, inputs[at * Self::COPIES + 16 * line / COLUMNS]).bitcast();
                sums[line] += two.pairwise_dot_product(i16x32::from_slice(simd, &block[line].0));
            }
        }
        sums
    }
}

struct Head {
    mix: Matrix<MIXED>,
    bias: [Line<[i32; 16]>; LINES],
    out: Vec<i16>,
}

pub struct Network {
    picked: Vec<[Line<[i32; 16]>; LINES]>,
    seat: Matrix<TOWER>,
    table: Matrix<TOWER>,
    direct: Vec<i16>,
    heads: [Head; 3],
}

impl Network {
    /// From weights in the order of [`layout`].
    pub fn new(weights: &[i16]) -> Self {
        assert_eq!(weights.len(), layout::WEIGHTS, "these weights are for another network");
        let head = |players| {
            let layout::Head { mix, bias, out } = layout::Head::of(players);
            Head { mix: Matrix::new(&weights[mix]), bias: as_sums(&weights[bias]), out: weights[out].to_vec() }
        };
        Self {
            picked: weights[layout::PICKED].chunks(TOWER).map(as_sums).collect(),
            seat: Matrix::new(&weights[layout::SEAT]),
            table: Matrix::new(&weights[layout::TABLE]),
            direct: weights[layout::DIRECT].to_vec(),
            heads: [2, 3, 4].map(head),
        }
    }

    /// From the same, as little-endian bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(&bytes.as_chunks().0.iter().map(|&two| i16::from_le_bytes(two)).collect::<Vec<_>>())
    }

    #[inline(always)]
    pub(super) fn chances<S: Simd>(&self, simd: S, inputs: &Inputs) -> Chances {
        let (head, zero) = (&self.heads[inputs.players - 2], i32x16::splat(simd, 0));
        let table = self.table.times(simd, 0..TABLE_INPUTS, &fixed(simd, &inputs.table), [zero; LINES]);
        let (mut mixed, mut strengths) = (plus(simd, [zero; LINES], &head.bias), [zero; 4]);
        for (wait, seat) in inputs.seats[..inputs.players].iter().enumerate() {
            let mut tower = table;
            for &row in &seat.rows {
                tower = plus(simd, tower, &self.picked[usize::from(row)]);
            }
            tower = self.seat.times(simd, 0..SEAT_INPUTS, &fixed(simd, &seat.numbers), tower);
            let mut packed = [0; TOWER / 2];
            for at in 0..TOWER / 32 {
                let units = rectified(simd, tower[2 * at], tower[2 * at + 1]);
                strengths[wait] += units.pairwise_dot_product(i16x32::from_slice(simd, &self.direct[32 * at..][..32]));
                units.bitcast::<i32x16<S>>().store_slice(&mut packed[16 * at..][..16]);
            }
            mixed = head.mix.times(simd, wait * TOWER..(wait + 1) * TOWER, &packed, mixed);
        }
        for line in MIXED / 16..LINES {
            mixed[line % (MIXED / 16)] += mixed[line];
        }
        let mut logits = [0.0; 4];
        for wait in 0..inputs.players {
            for at in 0..MIXED / 32 {
                let out = i16x32::from_slice(simd, &head.out[wait * MIXED + 32 * at..][..32]);
                strengths[wait] += rectified(simd, mixed[2 * at], mixed[2 * at + 1]).pairwise_dot_product(out);
            }
            logits[wait] = strengths[wait].reduce_sum() as f32 / (1 << (WEIGHT_BITS + UNIT_BITS)) as f32;
        }
        let mut chances = [0.0; 4];
        softmax(&mut logits[..inputs.players]);
        for (wait, share) in logits[..inputs.players].iter().enumerate() {
            chances[inputs.seat(wait)] = share * (1.0 - inputs.players as f32 * DOUBT) + DOUBT;
        }
        chances
    }
}

/// Uses `libm`, since the system's exponential differs in its last bit from one platform to the next.
#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    let top = logits.iter().fold(f32::MIN, |top, &logit| if logit > top { logit } else { top });
    logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - top));
    let scale = 1.0 / logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|share| *share *= scale);
}

/// A row of weights, scaled and padded to be added to [`Sums`].
fn as_sums(row: &[i16]) -> [Line<[i32; 16]>; LINES] {
    let sum = |at: usize| row.get(at).map_or(0, |&weight| i32::from(weight) << UNIT_BITS);
    array::from_fn(|line| Line(array::from_fn(|at| sum(16 * line + at))))
}

#[inline(always)]
fn plus<S: Simd>(simd: S, mut sums: Sums<S>, row: &[Line<[i32; 16]>; LINES]) -> Sums<S> {
    for line in 0..LINES {
        sums[line] += i32x16::from_slice(simd, &row[line].0);
    }
    sums
}

/// The inputs in fixed point, two to a number.
#[inline(always)]
fn fixed<S: Simd>(simd: S, inputs: &[f32]) -> [i32; SEAT_INPUTS / 2] {
    let mut packed = [0; SEAT_INPUTS / 2];
    for at in 0..inputs.len() / 8 {
        let scaled: i32x8<S> = (f32x8::from_slice(simd, &inputs[8 * at..][..8]) * (1 << UNIT_BITS) as f32).to_int();
        let (low, high) = scaled.split();
        low.saturating_narrow(high).bitcast::<i32x4<S>>().store_slice(&mut packed[4 * at..][..4]);
    }
    packed
}

#[inline(always)]
fn rectified<S: Simd>(simd: S, low: i32x16<S>, high: i32x16<S>) -> i16x32<S> {
    (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS).max(i16x32::splat(simd, 0))
}
