//! The network in floating point, and Adam's steps on it.
//!
//! A batch is cut into a fixed number of shards, whose gradients are found in parallel and added in order. So the
//! number of threads has no effect on the result.

use std::ops::Range;

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView1, ArrayView2, ArrayViewMut2, Axis};
use primeclimb_core::eval::Chances;
use primeclimb_core::eval::training::{Inputs, MIXED, SEAT_INPUTS, TABLE_INPUTS, TOWER, WEIGHT_BITS, layout, softmax};
use rayon::prelude::*;

const SCALE: f32 = (1 << WEIGHT_BITS) as f32;
/// The largest weight that fits in 16 bits.
const LARGEST: f32 = i16::MAX as f32 / SCALE;
const DECAY: f32 = 0.005;
const SHARDS: usize = 8;
/// How many weights a thread updates at a time.
const BLOCK: usize = 2048;

/// A position, and the chances that it should be given, by seat.
#[derive(Clone, Copy)]
pub struct Sample {
    pub inputs: Inputs,
    pub target: Chances,
}

pub struct Learner {
    weights: Vec<f32>,
    /// One for each shard.
    gradients: Vec<Vec<f32>>,
    /// Adam's running means of the gradient and of its square.
    moments: [Vec<f32>; 2],
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let mut weights = vec![0.0; layout::WEIGHTS];
        let mut scatter = |part: Range<usize>, size: f32| weights[part].fill_with(|| (rng.f32() * 2.0 - 1.0) * size);
        scatter(layout::SEAT, 0.25);
        scatter(layout::TABLE, 0.1);
        scatter(layout::DIRECT, 0.03);
        for head in [2, 3, 4].map(layout::Head::of) {
            scatter(head.mix, 0.1);
            scatter(head.out, 0.05);
        }
        Self::with(weights)
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self::with(bytes.as_chunks().0.iter().map(|&two| f32::from(i16::from_le_bytes(two)) / SCALE).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rounded().into_iter().flat_map(i16::to_le_bytes).collect()
    }

    fn with(weights: Vec<f32>) -> Self {
        let zeros = vec![0.0; layout::WEIGHTS];
        Self { weights, gradients: vec![zeros.clone(); SHARDS], moments: [zeros.clone(), zeros] }
    }

    pub fn rounded(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight * SCALE).round_ties_even() as i16).collect()
    }

    /// One step down the cross-entropy of these samples, which have one number of players.
    /// Returns their mean squared error before it.
    pub fn learn(&mut self, batch: &[&Sample], rate: f32) -> f32 {
        let head = layout::Head::of(batch[0].inputs.players);
        let shards = batch.par_chunks(batch.len().div_ceil(SHARDS)).zip(&mut self.gradients);
        let errors: Vec<f32> =
            shards.map(|(shard, gradient)| find_gradient(&self.weights, shard, &head, gradient)).collect();
        let gradients = &self.gradients[..errors.len()];
        let [means, squares] = self.moments.each_mut().map(|moment| moment.par_chunks_mut(BLOCK));
        let blocks = self.weights.par_chunks_mut(BLOCK).zip(means).zip(squares).enumerate();
        blocks.for_each(|(block, ((weights, means), squares))| {
            let mut sums = [0.0; BLOCK];
            for gradient in gradients {
                sums.iter_mut().zip(&gradient[block * BLOCK..]).for_each(|(sum, part)| *sum += part);
            }
            for (((weight, mean), square), gradient) in weights.iter_mut().zip(means).zip(squares).zip(sums) {
                // The tiny terms keep a row that is never picked out of the slow subnormal numbers.
                *mean = 0.9 * *mean + 0.1 * gradient + 1e-20;
                *square = 0.998 * *square + 0.002 * gradient * gradient + 1e-20;
                let step = *mean / (square.sqrt() + 1e-3) + DECAY * *weight;
                *weight = (*weight - rate * step + 1e-20).clamp(-LARGEST, LARGEST);
            }
        });
        errors.iter().sum::<f32>() / (batch.len() * batch[0].inputs.players) as f32
    }
}

/// Writes the gradient of these samples' cross-entropy, and returns the sum of their squared errors.
fn find_gradient(all: &[f32], batch: &[&Sample], head: &layout::Head, gradient: &mut [f32]) -> f32 {
    gradient.fill(0.0);
    let (size, players) = (batch.len(), batch[0].inputs.players);
    let seats = || batch.iter().flat_map(|sample| &sample.inputs.seats[..players]);
    let weights = |part: &Range<usize>, columns| matrix(&all[part.clone()], columns);
    let (mut numbers, mut tables) = (Vec::new(), Vec::new());
    seats().for_each(|seat| numbers.extend_from_slice(&seat.numbers));
    batch.iter().for_each(|sample| tables.extend_from_slice(&sample.inputs.table));
    let (numbers, tables) = (matrix(&numbers, SEAT_INPUTS), matrix(&tables, TABLE_INPUTS));

    let (picked, direct) = (all[layout::PICKED].as_chunks().0, &all[layout::DIRECT]);
    let mut shared = tables.dot(&weights(&layout::TABLE, TOWER));
    let mut towers = numbers.dot(&weights(&layout::SEAT, TOWER));
    for (at, (tower, seat)) in rows(&mut towers).iter_mut().zip(seats()).enumerate() {
        let mut sums = rows(&mut shared)[at / players];
        seat.rows.iter().for_each(|&row| add(&mut sums, 1.0, &picked[usize::from(row)]));
        tower.iter_mut().zip(sums).for_each(|(unit, sum)| *unit = (*unit + sum).max(0.0));
    }
    let mut mixed = side_by_side(&towers, players).dot(&weights(&head.mix, MIXED)) + weights(&head.bias, MIXED);
    mixed.mapv_inplace(|unit| unit.max(0.0));
    let mut errors = reshaped(towers.dot(&ArrayView1::from(direct)).insert_axis(Axis(1)), players);
    general_mat_mul(1.0, &mixed, &weights(&head.out, MIXED).t(), 1.0, &mut errors);
    for (mut errors, sample) in errors.outer_iter_mut().zip(batch) {
        softmax(errors.as_slice_mut().expect("the rows are in order"));
        errors.indexed_iter_mut().for_each(|(place, error)| *error -= sample.target[sample.inputs.seat(place)] as f32);
    }

    let mut to_mixed = errors.dot(&weights(&head.out, MIXED));
    to_mixed.zip_mut_with(&mixed, |blame, &unit| *blame = if unit > 0.0 { *blame } else { 0.0 });
    let mut to_towers = reshaped(to_mixed.dot(&weights(&head.mix, MIXED).t()), TOWER);
    let mut to_shared = Array2::zeros((size, TOWER));
    for (at, (seat, &error)) in seats().zip(&errors).enumerate() {
        let (blame, tower) = (&mut rows(&mut to_towers)[at], &rows(&mut towers)[at]);
        for ((blame, &unit), direct) in blame.iter_mut().zip(tower).zip(direct) {
            *blame = if unit > 0.0 { *blame + error * direct } else { 0.0 };
        }
        add(&mut gradient[layout::DIRECT], error, tower);
        add(&mut rows(&mut to_shared)[at / players], 1.0, blame);
        for &row in &seat.rows {
            add(&mut gradient[layout::PICKED][usize::from(row) * TOWER..], 1.0, blame);
        }
    }
    let mut set = |part: &Range<usize>, inputs: ArrayView2<f32>, blame: &Array2<f32>| {
        let gradient = ArrayViewMut2::from_shape((inputs.ncols(), blame.ncols()), &mut gradient[part.clone()]);
        general_mat_mul(1.0, &inputs.t(), blame, 0.0, &mut gradient.expect("the layout fits"));
    };
    set(&layout::SEAT, numbers, &to_towers);
    set(&layout::TABLE, tables, &to_shared);
    set(&head.mix, side_by_side(&towers, players), &to_mixed);
    set(&head.bias, Array2::ones((size, 1)).view(), &to_mixed);
    set(&head.out, errors.view(), &mixed);
    errors.iter().map(|error| error * error).sum()
}

fn matrix(numbers: &[f32], columns: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((numbers.len() / columns, columns), numbers).expect("the rows are whole")
}

/// A row for each position, with all its seats' towers.
fn side_by_side(towers: &Array2<f32>, players: usize) -> ArrayView2<'_, f32> {
    matrix(towers.as_slice().expect("the rows are in order"), players * TOWER)
}

/// As plain arrays, since a loop of known length is several times faster than one over a view.
fn rows(towers: &mut Array2<f32>) -> &mut [[f32; TOWER]] {
    towers.as_slice_mut().expect("the rows are in order").as_chunks_mut().0
}

fn add(sums: &mut [f32], scale: f32, row: &[f32; TOWER]) {
    sums[..TOWER].iter_mut().zip(row).for_each(|(sum, number)| *sum += scale * number);
}

fn reshaped(array: Array2<f32>, columns: usize) -> Array2<f32> {
    let rows = array.len() / columns;
    array.into_shape_with_order((rows, columns)).expect("the rows are in order")
}
