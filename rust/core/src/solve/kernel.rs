//! One turn of look-ahead for every mover against a few rivals, one rival in each vector lane.
//!
//! Moves are never listed. The kernel first finds the best that the last die can do from each stop, and then the best
//! first die given those values. It follows a [`Plan`] and knows no rule. Tests compare its results with the move
//! generator's.
//!
//! Inner loops use indices instead of `zip`, which is inlined only in a build with link-time optimisation.

use std::cmp::Ordering;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::ends::Patch;
use super::handover::Handover;
use super::plan::{Between, Plan};
use super::steps::{FACES, Targets};
use super::stops::PAIRS;
use super::word::{Lanes, StoredSum, Sum, Word};

/// A thread's working memory. Each field holds the mover's chances of winning, at a different point in the move.
pub(super) struct Kernel<W: Word> {
    /// With the move ended on each plain stop, against one rival.
    row: Vec<W>,
    /// The table's row for a rival who has just been bumped.
    bumped_row: Vec<f32>,
    /// With the move ended on each stop, against the rival of each lane.
    ended: Vec<[Lanes<W>; 1]>,
    /// With one die left to use from each stop.
    last_die: Vec<[Lanes<W>; FACES]>,
    /// Part of the way through a double: two buffers, for after a step and for before it.
    uses: [Vec<[Lanes<W>; 1]>; 2],
    /// Before the first step of a double, added up over all the doubles.
    doubles: Vec<StoredSum>,
}

/// What a kernel reads.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub plan: &'a Plan,
    pub table: &'a [f32],
    /// The block's [`Handover`] slots.
    pub handed: &'a [f32],
}

/// What a kernel writes.
pub(super) struct Output {
    /// Each mover's chance before the roll, as `[mover][lane]`.
    pub chances: Vec<f32>,
    /// The lanes' share of the [`Handover`] slots.
    pub handed: Vec<f32>,
}

impl<W: Word> Kernel<W> {
    pub fn new(plan: &Plan) -> Self {
        let (stops, plain) = (plan.stops.all.len(), plan.stops.plain().len());
        let uses = plan.steps.doubles.iter().flatten().map(|targets| targets.len().max(stops)).max();
        Self {
            row: zeros(plain),
            bumped_row: zeros(plain),
            ended: zeros(stops),
            last_die: zeros(stops),
            uses: [(); 2].map(|()| zeros(uses.unwrap_or(0))),
            doubles: zeros(uses.map_or(0, |_| plain)),
        }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, input: Input, rivals: Range<usize>, out: &mut Output) {
        let Input { plan, table, .. } = input;
        out.chances.resize(self.row.len() * W::LANES, 0.0);
        out.handed.resize(plan.share(rivals.clone()).len(), 0.0);
        for (lane, rival) in rivals.clone().enumerate() {
            let (chances, ended) = (row_of(input, rival), &mut self.ended[..self.row.len()]);
            for (stop, word) in self.row[..chances.len()].iter_mut().enumerate() {
                *word = W::complement(chances[stop]);
            }
            for (stop, &word) in self.row.iter().enumerate() {
                ended[stop][0].set(lane, word);
            }
        }
        let ended = |patch: &Patch, words: &mut [W]| words[0] = W::complement(table[entry(plan, patch)]);
        settle(simd, plan, rivals.clone(), &mut self.ended, 1, ended);
        for (slots, targets) in self.last_die.iter_mut().zip(&plan.steps.by_stop) {
            for (die, slot) in slots[..plan.faces()].iter_mut().enumerate() {
                slot.store::<S>(best(simd, &self.ended, &targets[die])[0]);
            }
        }
        match &plan.between {
            Between::Nothing => {}
            Between::Rows => self.read_bumped_rows(input, rivals.clone()),
            Between::Handover(handover) => {
                let columns = 0..plan.faces();
                hand_over(simd, input, handover, rivals.clone(), &mut self.last_die, columns, &mut out.handed);
            }
        }
        if !self.doubles.is_empty() {
            self.use_doubles(simd, input, rivals, &mut out.handed);
        }
        self.use_first_die(simd, plan, &mut out.chances);
    }

    /// Corrects `last_die` for the stops where the first die bumped, so that the last die meets the rival's new pawns.
    #[inline(always)]
    fn read_bumped_rows(&mut self, input: Input, rivals: Range<usize>) {
        let Input { plan, table, .. } = input;
        for (lane, rival) in rivals.enumerate() {
            for patches in plan.patches(0, rival).chunk_by(|a, b| a.rival == b.rival) {
                let bumped = usize::from(patches[0].rival);
                self.bumped_row.copy_from_slice(row_of(input, bumped));
                for patch in plan.patches(0, bumped) {
                    self.bumped_row[usize::from(patch.stop)] = table[entry(plan, patch)];
                }
                for stop in patches.iter().map(|patch| usize::from(patch.stop)) {
                    let slots = &mut self.last_die[stop];
                    for (die, targets) in plan.steps.by_stop[stop].iter().enumerate() {
                        // A minimum of floats needs no branch.
                        let mut least = 1.0;
                        targets.each(&self.bumped_row, |&chance| least = if least < chance { least } else { chance });
                        slots[die].set(lane, W::complement(least));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn use_doubles<S: Simd>(&mut self, simd: S, input: Input, rivals: Range<usize>, handed: &mut [f32]) {
        let plan = input.plan;
        self.doubles.fill(Default::default());
        let [mut after, mut before] = self.uses.each_mut().map(|uses| &mut uses[..]);
        for (die, uses) in plan.steps.doubles.iter().enumerate() {
            let Some((first, later)) = uses.split_last() else { continue };
            for (used, targets) in later.iter().enumerate() {
                let values = if used == 0 { &self.ended[..] } else { &*after };
                for ([slot], targets) in before.iter_mut().zip(targets.iter()) {
                    slot.store::<S>(best(simd, values, targets)[0]);
                }
                if let Between::Handover(handover) = &plan.between {
                    let column = used * plan.faces() + die;
                    hand_over(simd, input, handover, rivals.clone(), before, column..column + 1, handed);
                }
                std::mem::swap(&mut after, &mut before);
            }
            for (stored, targets) in self.doubles.iter_mut().zip(first.iter()) {
                let mut sum = Sum::load(simd, stored);
                sum.add::<W>(best(simd, after, targets)[0]);
                sum.store(stored);
            }
        }
    }

    /// Picks the best first die for each roll, and writes the mean over all rolls. Most of a solve is spent here.
    #[inline(always)]
    fn use_first_die<S: Simd>(&self, simd: S, plan: &Plan, out: &mut [f32]) {
        // `[d][e]`: the best with die `d` first and then die `e`.
        let mut ordered = [[Lanes::<W>::default().load(simd); FACES]; FACES];
        let (last_die, faces) = (&self.last_die[..], plan.faces());
        for (mover, out) in out.chunks_exact_mut(W::LANES).enumerate() {
            let targets = &plan.steps.by_stop[mover];
            let [mut mixed, mut doubles] = [Sum::load(simd, &Default::default()); 2];
            // Unrolled, so that every index below is a constant and the ten maxima stay in registers.
            macro_rules! first_die {
                ($($d:literal)*) => {$(
                    if $d < faces {
                        let then = best(simd, last_die, &targets[$d]);
                        for e in 0..FACES {
                            match e.cmp(&$d) {
                                Ordering::Less => mixed.add::<W>(then[e].max(ordered[e][$d])),
                                Ordering::Equal => doubles.add::<W>(then[e]),
                                Ordering::Greater => ordered[$d][e] = then[e],
                            }
                        }
                    }
                )*};
            }
            first_die!(0 1 2 3 4 5 6 7 8 9);
            if let Some(stored) = self.doubles.get(mover) {
                doubles = Sum::load(simd, stored);
            }
            mixed.twice_plus(doubles).write_mean::<W>(faces * faces, out);
        }
    }
}

/// The rival's chances against each plain stop.
#[inline(always)]
fn row_of(Input { plan, table, .. }: Input<'_>, rival: usize) -> &[f32] {
    &table[rival * PAIRS..][plan.stops.first..PAIRS]
}

/// Where the table has the rival's chance, once the move has ended in this way.
#[inline(always)]
fn entry(plan: &Plan, patch: &Patch) -> usize {
    usize::from(patch.rival) * PAIRS + plan.stops.first + usize::from(patch.mover)
}

/// Applies bumps and magic. Given the chances at the stops where neither happens, it fills in the other stops.
///
/// `read` fetches the first `columns` chances of the position that a patch leads to.
#[inline(always)]
fn settle<W: Word, S: Simd, const N: usize>(
    simd: S,
    plan: &Plan,
    rivals: Range<usize>,
    values: &mut [[Lanes<W>; N]],
    columns: usize,
    read: impl Fn(&Patch, &mut [W]),
) {
    let mut words = [W::default(); N];
    for (round, ends) in plan.ends.iter().enumerate() {
        for (stop, targets) in &ends.alone {
            let best = best(simd, values, targets);
            for (column, slot) in values[usize::from(*stop)].iter_mut().enumerate() {
                slot.store::<S>(best[column]);
            }
        }
        for (lane, rival) in rivals.clone().enumerate() {
            for patch in plan.patches(round, rival) {
                read(patch, &mut words[..columns]);
                for (column, slot) in values[usize::from(patch.stop)][..columns].iter_mut().enumerate() {
                    let other = if patch.or_else { slot.get(lane) } else { W::default() };
                    slot.set(lane, words[column].max(other));
                }
            }
        }
    }
}

/// Saves these rivals' mid-move chances in `columns` of their handover slots. Then applies the bumps and magic that
/// come between two dice, reading the other rivals' slots.
#[inline(always)]
fn hand_over<W: Word, S: Simd, const N: usize>(
    simd: S,
    Input { plan, handed, .. }: Input,
    handover: &Handover,
    rivals: Range<usize>,
    values: &mut [[Lanes<W>; N]],
    columns: Range<usize>,
    out: &mut [f32],
) {
    let mut slots = out.chunks_exact_mut(handover.width);
    for (lane, rival) in rivals.clone().enumerate() {
        handover.each_mover(rival, |mover| {
            let Some(slot) = slots.next() else { return };
            for (column, chance) in slot[columns.clone()].iter_mut().enumerate() {
                *chance = values[mover][column].get(lane).chance();
            }
        });
    }
    let read = |patch: &Patch, words: &mut [W]| {
        let chances = &handed[handover.slot(patch) + columns.start..][..words.len()];
        for (column, word) in words.iter_mut().enumerate() {
            *word = W::nearest(chances[column]);
        }
    };
    settle(simd, plan, rivals, values, columns.len(), read);
}

/// In each column, the best of these targets.
#[inline(always)]
fn best<W: Word, S: Simd, const N: usize>(simd: S, values: &[[Lanes<W>; N]], targets: &Targets) -> [W::Vector<S>; N] {
    let mut best = [Lanes::<W>::default().load(simd); N];
    targets.each(
        values,
        #[inline(always)]
        |columns| {
            for (column, best) in best.iter_mut().enumerate() {
                *best = best.max(columns[column].load(simd));
            }
        },
    );
    best
}

fn zeros<T: Clone + Default>(length: usize) -> Vec<T> {
    vec![T::default(); length]
}
