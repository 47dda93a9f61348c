//! The network. It works in integers, whose sums are the same in any order and so on every processor.
//!
//! Every seat goes through the same first layer of `TOWER` units, its tower. `MIXED` more units see all the towers
//! in rolling order. A seat's strength comes from its own tower and from those, and a softmax shares out the win.
//!
//! Positions that are judged in a row are much alike, so the first layer's sums are kept and only the inputs that
//! have changed are multiplied. The second layer skips the units that are zero.

use std::array;
use std::f32::consts::{LN_2, LOG2_E};
use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i16x32, i32x8, i32x16};

use super::Chances;
use super::inputs::{Inputs, PICKS, ROWS, SEAT_INPUTS, TABLE_INPUTS};

pub const TOWER: usize = 128;
pub const MIXED: usize = 32;

/// The binary places of a weight.
pub const WEIGHT_BITS: u32 = 12;
/// The binary places of an input or a unit.
const UNIT_BITS: u32 = 10;
/// Inputs are clipped to this size, so that the difference between two fits in 16 bits.
const LARGEST_INPUT: f32 = 15.0;

/// No seat gets less than this share from the network, so that a real win ranks above every estimate.
pub const DOUBT: f64 = 1e-5;

/// Where each matrix lies in a network's list of weights. A matrix has a row for each input.
pub mod layout {
    use super::*;

    pub const PICKED: Range<usize> = 0..ROWS * TOWER;
    pub const SEAT: Range<usize> = PICKED.end..PICKED.end + SEAT_INPUTS * TOWER;
    pub const TABLE: Range<usize> = SEAT.end..SEAT.end + TABLE_INPUTS * TOWER;
    pub const DIRECT: Range<usize> = TABLE.end..TABLE.end + TOWER;
    pub const WEIGHTS: usize = Head::of(4).out.end;

    /// The weights that each number of players has to itself.
    pub struct Head {
        pub mix: Range<usize>,
        pub bias: Range<usize>,
        /// Unlike the others, this matrix has a row for each output.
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
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line<T>(T);

const TOWER_LINES: usize = TOWER / 16;
const MIXED_LINES: usize = MIXED / 16;
type Sums<const LINES: usize> = [Line<[i32; 16]>; LINES];

/// The rows of a matrix two by two, interleaved as the multiply-and-add instructions want them.
struct Matrix<const LINES: usize>(Vec<[Line<[i16; 32]>; LINES]>);

impl<const LINES: usize> Matrix<LINES> {
    fn new(weights: &[i16]) -> Self {
        let line = |two: &[i16], line: usize| Line(array::from_fn(|at| two[at % 2 * 16 * LINES + 16 * line + at / 2]));
        Self(weights.chunks(2 * 16 * LINES).map(|two_rows| array::from_fn(|at| line(two_rows, at))).collect())
    }

    /// Adds the product of these rows and `pairs`, which holds two inputs in each number. Only the pairs that have
    /// a bit in `wanted` count. The number of pairs is a power of two.
    #[inline(always)]
    fn add_product<S: Simd>(&self, simd: S, pairs: &[i32], wanted: u64, sums: &mut Sums<LINES>) {
        // A multiply-and-add waits for the last one into the same sum, so as many sums as fit in the registers are
        // kept going: `width` lines, for each of `depth` pairs.
        let room = if S::i32s::LEN == 16 { 8 } else { 4 };
        let (width, depth) = (LINES.min(room), (room / LINES).max(1));
        let (rows, count) = (&self.0[..pairs.len()], pairs.len());
        for first in (0..LINES).step_by(width) {
            let (mut some, mut left) = ([i32x16::splat(simd, 0); 8], wanted);
            while left != 0 {
                for lane in 0..depth {
                    let at = left.trailing_zeros() as usize & (count - 1);
                    let pair = select_unpredictable(lane == 0 || left != 0, pairs[at], 0);
                    let two: i16x32<S> = i32x16::splat(simd, pair).bitcast();
                    left &= left.wrapping_sub(1);
                    for line in 0..width {
                        let weights = i16x32::from_slice(simd, &rows[at][first + line].0);
                        some[lane * width + line] += two.pairwise_dot_product(weights);
                    }
                }
            }
            for line in 0..width {
                let mut total = load(simd, &sums[first + line]);
                for lane in 0..depth {
                    total += some[lane * width + line];
                }
                total.store_slice(&mut sums[first + line].0);
            }
        }
    }
}

/// Some inputs in fixed point, two to a number, and their product with a matrix of the first layer.
#[derive(Clone, Copy, Default)]
struct Product {
    pairs: [i32; SEAT_INPUTS / 2],
    sums: Sums<TOWER_LINES>,
}

impl Product {
    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, matrix: &Matrix<TOWER_LINES>, inputs: &[f32]) {
        let (mut changes, mut changed) = ([0; SEAT_INPUTS / 2], 0);
        for at in 0..inputs.len() / 16 {
            let numbers = f32x16::from_slice(simd, &inputs[16 * at..][..16]).max(-LARGEST_INPUT).min(LARGEST_INPUT);
            let (low, high) = (numbers * (1 << UNIT_BITS) as f32).to_int::<i32x16<S>>().split();
            let (new, kept): (i16x16<S>, _) = (low.saturating_narrow(high), &mut self.pairs[8 * at..][..8]);
            let change: i32x8<S> = (new - i32x8::from_slice(simd, kept).bitcast::<i16x16<S>>()).bitcast();
            changed |= (change.simd_eq(0).to_bitmask() ^ 0xff) << (8 * at);
            change.store_slice(&mut changes[8 * at..][..8]);
            new.bitcast::<i32x8<S>>().store_slice(kept);
        }
        if changed != 0 {
            matrix.add_product(simd, &changes[..inputs.len() / 2], changed, &mut self.sums);
        }
    }
}

/// The first layer's sums for the last position that one network judged.
#[derive(Default)]
pub struct SumCache {
    table: Product,
    /// A seat's sums also hold the rows that it picked.
    seats: [Product; 4],
    rows: [[Option<u16>; PICKS]; 4],
}

struct Head {
    /// One for each seat's tower.
    mix: Vec<Matrix<MIXED_LINES>>,
    bias: Sums<MIXED_LINES>,
    out: Vec<i16>,
}

pub struct Network {
    picked: Vec<Sums<TOWER_LINES>>,
    seat: Matrix<TOWER_LINES>,
    table: Matrix<TOWER_LINES>,
    direct: [i16; TOWER],
    heads: [Head; 3],
}

impl Network {
    /// From weights in the order of [`layout`].
    pub fn new(weights: &[i16]) -> Self {
        assert_eq!(weights.len(), layout::WEIGHTS, "these weights are for another network");
        let head = |players| {
            let layout::Head { mix, bias, out } = layout::Head::of(players);
            let mix = weights[mix].chunks(TOWER * MIXED).map(Matrix::new).collect();
            Head { mix, bias: as_sums(&weights[bias]), out: weights[out].to_vec() }
        };
        Self {
            picked: weights[layout::PICKED].chunks(TOWER).map(as_sums).collect(),
            seat: Matrix::new(&weights[layout::SEAT]),
            table: Matrix::new(&weights[layout::TABLE]),
            direct: array::from_fn(|at| weights[layout::DIRECT][at]),
            heads: [2, 3, 4].map(head),
        }
    }

    /// From the same, as little-endian bytes.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::new(&bytes.as_chunks().0.iter().map(|&two| i16::from_le_bytes(two)).collect::<Vec<_>>())
    }

    #[inline(always)]
    pub(super) fn chances<S: Simd>(&self, simd: S, inputs: &Inputs, cache: &mut SumCache) -> Chances {
        let (players, zero) = (inputs.players, i32x16::splat(simd, 0));
        let head = &self.heads[players - 2];
        cache.table.update(simd, &self.table, &inputs.table);
        let (mut strengths, mut towers) = ([zero; 4], [([0; TOWER / 2], 0); 4]);
        for (place, seat) in inputs.seats[..players].iter().enumerate() {
            let (product, (pairs, nonzero)) = (&mut cache.seats[place], &mut towers[place]);
            product.update(simd, &self.seat, &seat.numbers);
            for (group, &row) in seat.rows.iter().enumerate() {
                let old = cache.rows[place][group].replace(row);
                if old != Some(row) {
                    let old = old.map_or(&[Line([0; 16]); _], |old| &self.picked[usize::from(old)]);
                    for (at, new) in self.picked[usize::from(row)].iter().enumerate() {
                        let sums = load(simd, &product.sums[at]) + load(simd, new) - load(simd, &old[at]);
                        sums.store_slice(&mut product.sums[at].0);
                    }
                }
            }
            for at in 0..TOWER / 32 {
                let low = load(simd, &product.sums[2 * at]) + load(simd, &cache.table.sums[2 * at]);
                let high = load(simd, &product.sums[2 * at + 1]) + load(simd, &cache.table.sums[2 * at + 1]);
                let units = rectified(simd, low, high);
                strengths[place] += units.pairwise_dot_product(i16x32::from_slice(simd, &self.direct[32 * at..][..32]));
                units.bitcast::<i32x16<S>>().store_slice(&mut pairs[16 * at..][..16]);
                *nonzero |= (units.bitcast::<i32x16<S>>().simd_eq(0).to_bitmask() ^ 0xffff) << (16 * at);
            }
        }
        let mut mixed = head.bias;
        for (matrix, (pairs, nonzero)) in head.mix.iter().zip(&towers) {
            matrix.add_product(simd, pairs, *nonzero, &mut mixed);
        }
        let (units, mut shares) = (rectified(simd, load(simd, &mixed[0]), load(simd, &mixed[1])), [0.0; 4]);
        for place in 0..players {
            let out = i16x32::from_slice(simd, &head.out[place * MIXED..][..MIXED]);
            let strength = (strengths[place] + units.pairwise_dot_product(out)).reduce_sum();
            shares[place] = strength as f32 / (1 << (WEIGHT_BITS + UNIT_BITS)) as f32;
        }
        softmax(&mut shares[..players]);
        let mut chances = array::from_fn(|seat| {
            let place = if seat < inputs.first { seat + players } else { seat } - inputs.first;
            if seat < players { f64::from(shares[place % 4]) * (1.0 - players as f64 * DOUBT) + DOUBT } else { 0.0 }
        });
        let (due, sure) = (inputs.seat(inputs.due), inputs.sure);
        if chances[due] < sure {
            chances = chances.map(|chance| chance * (1.0 - sure) / (1.0 - chances[due]));
            chances[due] = sure;
        }
        chances
    }
}

#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    // Measuring from the first saves an exponential.
    let first = std::mem::replace(&mut logits[0], 1.0);
    logits[1..].iter_mut().for_each(|logit| *logit = exp((*logit - first).clamp(-60.0, 60.0)));
    let scale = 1.0 / logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|share| *share *= scale);
}

/// The exponential, to five digits. The system's differs between platforms, and `libm`'s is slow for its branches.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let doublings = x * LOG2_E + ROUNDER;
    let rest = x - (doublings - ROUNDER) * LN_2;
    let square = rest * rest;
    let series = 1.0 + rest + square * (0.5 + rest * (1.0 / 6.0) + square * (1.0 / 24.0 + rest * (1.0 / 120.0)));
    f32::from_bits(series.to_bits().wrapping_add(doublings.to_bits() << 23))
}

/// A row of weights, scaled as if each were multiplied by an input of 1.
fn as_sums<const LINES: usize>(row: &[i16]) -> Sums<LINES> {
    array::from_fn(|line| Line(array::from_fn(|at| i32::from(row[16 * line + at]) << UNIT_BITS)))
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Line<[i32; 16]>) -> i32x16<S> {
    i32x16::from_slice(simd, &line.0)
}

/// The units that 32 sums give.
#[inline(always)]
fn rectified<S: Simd>(simd: S, low: i32x16<S>, high: i32x16<S>) -> i16x32<S> {
    (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS).max(i16x32::splat(simd, 0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_is_right_to_five_digits() {
        for x in (-6000..=6000).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
    }
}
