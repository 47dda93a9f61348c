//! Updating a block of the table in place, on many threads, with the same result for any number.
//!
//! Rivals are taken in fixed waves. All threads read the table to fill a buffer, and then all move
//! the buffer into the table, each into rows of its own.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kernel::{Input, Kernel, Output};
use super::plan::Plan;
use super::stops::PAIRS;
use super::word::Word;
use crate::game::Rules;

/// The most rivals in a wave. Wider waves keep more threads busy and synchronise less often, but read older values.
const WAVE: usize = 256;
/// The fewest neighbouring rivals that go to one wave: a cache line of the table.
const RUN: usize = 16;
/// Rows that a thread takes at a time from the buffer.
const BAND: usize = 128;

/// A part of the table, and what is kept for it from one sweep to the next.
pub(super) struct Block {
    pub plan: Plan,
    handed: Vec<f32>,
}

impl Block {
    pub fn new(rules: Rules, movers: Range<usize>, rivals: Range<usize>) -> Self {
        let plan = Plan::new(rules, movers, rivals.clone());
        Self { handed: vec![0.0; plan.share(rivals).len()], plan }
    }

    /// Whether a sweep needs chances from the one before it.
    pub fn hands_over(&self) -> bool {
        !self.handed.is_empty()
    }
}

/// Rivals whose entries are updated together, from the same values, in groups of a vector's worth or fewer.
pub(super) type Wave = Vec<Range<usize>>;

fn pieces(range: Range<usize>, length: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    range.clone().step_by(length).map(move |start| start..range.end.min(start + length))
}

pub(super) struct Sweeper<'a, W: Word> {
    block: &'a mut Block,
    level: Level,
    /// One for each thread of the pool, so the locks are never contended.
    kernels: Vec<Mutex<Kernel<W>>>,
    /// One for each group of a wave.
    buffers: Vec<Output>,
}

impl<'a, W: Word> Sweeper<'a, W> {
    pub fn new(block: &'a mut Block, level: Level, threads: usize) -> Self {
        let kernels = (0..threads).map(|_| Mutex::new(Kernel::new(&block.plan))).collect();
        let buffers = (0..WAVE / W::LANES).map(|_| Output { chances: Vec::new(), handed: Vec::new() }).collect();
        Self { block, level, kernels, buffers }
    }

    /// Splits the rivals into waves, round-robin. A wave does not see its own updates, so one made of neighbouring
    /// rivals would hold whole endgames, which would then advance one turn in a sweep instead of two.
    pub fn waves(&self) -> Vec<Wave> {
        let rivals = &self.block.plan.rivals;
        let count = rivals.len().div_ceil(WAVE);
        let wave = |wave| {
            let runs = pieces(rivals.clone(), RUN.max(W::LANES)).rev().skip(wave).step_by(count);
            runs.flat_map(|run| pieces(run, W::LANES)).collect()
        };
        (0..count).map(wave).collect()
    }

    /// Updates each entry of the wave by `relaxation` times its error, and returns the largest error. Call it inside
    /// the thread pool.
    pub fn update(&mut self, table: &mut [f32], wave: &Wave, relaxation: f32) -> f32 {
        self.look_ahead(table, wave);
        let Block { plan, handed } = self.block;
        for (group, buffer) in wave.iter().zip(&self.buffers) {
            handed[plan.share(group.clone())].copy_from_slice(&buffer.handed);
        }
        let rows = &mut table[plan.movers.start * PAIRS..plan.movers.end * PAIRS];
        let changes = rows.par_chunks_mut(BAND * PAIRS).enumerate().map(
            |(band, rows)| dispatch!(self.level, _ => commit::<W>(rows, band * BAND, wave, &self.buffers, relaxation)),
        );
        changes.reduce(|| 0.0, f32::max)
    }

    fn look_ahead(&mut self, table: &[f32], wave: &Wave) {
        let input = Input { plan: &self.block.plan, table, handed: &self.block.handed };
        self.buffers.par_iter_mut().zip(wave).with_max_len(1).for_each(|(out, rivals)| {
            let kernel = &self.kernels[rayon::current_thread_index().unwrap_or(0)];
            let mut kernel = kernel.lock().unwrap_or_else(PoisonError::into_inner);
            dispatch!(self.level, simd => kernel.run(simd, input, rivals.clone(), out));
        });
    }
}

#[inline(always)]
fn commit<W: Word>(rows: &mut [f32], first: usize, wave: &Wave, buffers: &[Output], relaxation: f32) -> f32 {
    let mut largest = [0; 32];
    let mut relax = |entries: &mut [f32], values: &[f32]| {
        let (values, largest) = (&values[..entries.len()], &mut largest[..entries.len()]);
        for (lane, entry) in entries.iter_mut().enumerate() {
            let change = values[lane] - *entry;
            *entry = (*entry + relaxation * change).clamp(0.0, 1.0);
            // Positive floats sort as their bits do, and a maximum of integers vectorises.
            largest[lane] = change.abs().to_bits().max(largest[lane]);
        }
    };
    for (group, buffer) in wave.iter().zip(buffers) {
        let values = &buffer.chances[first * W::LANES..];
        for (row, values) in rows.chunks_exact_mut(PAIRS).zip(values.chunks_exact(W::LANES)) {
            if group.len() == W::LANES {
                // With a length that the compiler knows, this is a few vector instructions.
                relax(&mut row[group.start..][..W::LANES], values);
            } else {
                relax(&mut row[group.clone()], values);
            }
        }
    }
    f32::from_bits(largest.into_iter().fold(0, u32::max))
}
