//! Value iteration for the two-player game: which entries to sweep, in which order, and when to stop.
//!
//! A finished pawn never comes back, so the table splits into three stages, each of which depends only
//! on itself and those before it: one pawn each, two against one, and two each.

use std::ops::Range;

use fearless_simd::Level;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::pool::pool;
use super::steps::{FINISHED, ONE_LEFT, PAIRS, Steps};
use super::sweep::{Block, Sweeper};
use super::word::Word;
use crate::error::{Error, Result, refuse};
use crate::game::Rules;

/// The rule sets whose two-player game can be solved.
pub const SOLVABLE: [Rules; 2] = [Rules::DUEL, Rules::CLASSIC_NOCARDS];
/// The length of a table: `[mover, rival]`, by [`Pair::index`](crate::game::Pair::index).
pub const ENTRIES: usize = PAIRS * PAIRS;
/// Neighbouring values of an `f32` near 1 are 6e-8 apart, so a smaller residual means nothing.
pub const MIN_TOLERANCE: f64 = 1e-7;

/// Far more than any stage needs.
const MAX_SWEEPS: u32 = 300;

const TWO_PAWNS: Range<usize> = 0..ONE_LEFT;
const ONE_PAWN: Range<usize> = ONE_LEFT..FINISHED;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub rules: Rules,
    /// `None` is one for each core.
    pub threads: Option<i64>,
    pub tolerance: f64,
}

/// How far a solve has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// Finished sweeps of the last stage, which holds 96% of the entries.
    pub sweeps: u32,
    /// The largest difference between an entry and its look-ahead, each stage as of its latest sweep.
    pub residual: f64,
}

impl Request {
    /// Fills `table`, of length [`ENTRIES`], with the mover's chance of winning before the roll.
    ///
    /// `keep_going` is asked on the calling thread, many times a second.
    pub fn solve(self, table: &mut [f32], keep_going: &mut dyn FnMut(Progress) -> bool) -> Result<Progress> {
        let Self { rules, tolerance, .. } = self;
        if !SOLVABLE.contains(&rules) {
            refuse!(Argument, "{rules} cannot be solved");
        } else if !(MIN_TOLERANCE..1.0).contains(&tolerance) {
            refuse!(Argument, "the tolerance must be at least {MIN_TOLERANCE:e} and below 1, not {tolerance:?}");
        } else if table.len() != ENTRIES {
            refuse!(Argument, "a table has {ENTRIES} entries, not {}", table.len());
        }
        let mut solver = Solver {
            pool: &pool(self.threads)?,
            steps: &Steps::new(rules),
            level: Level::new(),
            table,
            progress: Progress { sweeps: 0, residual: 1.0 },
            earlier_residual: 0.0,
            keep_going,
        };
        solver.solve(tolerance)?;
        Ok(solver.progress)
    }
}

struct Stage<'a> {
    blocks: &'a [Block],
    /// How far past its look-ahead an entry is moved. It affects only the speed.
    relaxation: f32,
    is_last: bool,
}

impl Stage<'_> {
    fn relaxation_after(&self, residual: f64) -> f32 {
        match residual {
            // Half steps settle entries that rounding would send back and forth for ever.
            ..2e-7 => 0.5,
            // Overshooting pays against smooth errors, not against rounding noise or a guess's rough ones.
            ..5e-7 | 1.0.. => self.relaxation.min(1.0),
            _ => self.relaxation,
        }
    }
}

struct Solver<'a> {
    pool: &'a ThreadPool,
    steps: &'a Steps,
    level: Level,
    table: &'a mut [f32],
    progress: Progress,
    earlier_residual: f64,
    keep_going: &'a mut dyn FnMut(Progress) -> bool,
}

impl Solver<'_> {
    fn solve(&mut self, tolerance: f64) -> Result<()> {
        let block = |movers, rivals| Block { movers, rivals };
        // The early stages are cheap and their errors reach everything else, so they go further.
        let early = |share: f64| (tolerance * share).max(MIN_TOLERANCE);
        self.pool.install(|| start_even(self.table));
        let blocks = &[block(ONE_PAWN, ONE_PAWN)];
        self.converge(&Stage { blocks, relaxation: 0.9, is_last: false }, early(0.2))?;
        let blocks = &[block(TWO_PAWNS, ONE_PAWN), block(ONE_PAWN, TWO_PAWNS)];
        self.converge(&Stage { blocks, relaxation: 1.15, is_last: false }, early(0.5))?;
        self.pool.install(|| guess_two_each(self.table));
        let blocks = &[block(TWO_PAWNS, TWO_PAWNS)];
        self.converge(&Stage { blocks, relaxation: 1.1, is_last: true }, tolerance)
    }

    /// Sweeps in ever wider words, each for as long as it gains.
    fn converge(&mut self, stage: &Stage, tolerance: f64) -> Result<()> {
        let mut residual = 1.0;
        for sweep_until in [Self::sweep_until::<u8>, Self::sweep_until::<u16>, Self::sweep_until::<u32>] {
            if sweep_until(self, stage, tolerance, &mut residual)? {
                break;
            }
        }
        self.earlier_residual = self.earlier_residual.max(residual);
        Ok(())
    }

    /// Sweeps down to the tolerance, and then returns true, or else down to the word's floor.
    fn sweep_until<W: Word>(&mut self, stage: &Stage, tolerance: f64, residual: &mut f64) -> Result<bool> {
        let mut sweeper = Sweeper::<W>::new(self.steps, self.level, self.pool.current_num_threads());
        for _ in 0..MAX_SWEEPS {
            let relaxation = stage.relaxation_after(*residual);
            *residual = 0.0;
            for wave in stage.blocks.iter().flat_map(Block::waves::<W>) {
                let change = self.pool.install(|| sweeper.update(self.table, &wave, relaxation));
                *residual = residual.max(change.into());
                self.report()?;
            }
            if stage.is_last {
                self.progress =
                    Progress { sweeps: self.progress.sweeps + 1, residual: residual.max(self.earlier_residual) };
                self.report()?;
            }
            if *residual <= tolerance.max(W::FLOOR) {
                return Ok(W::FLOOR <= tolerance);
            }
        }
        refuse!(Argument, "rounding holds the residual at {residual:.1e}; ask for a larger tolerance")
    }

    fn report(&mut self) -> Result<()> {
        if (self.keep_going)(self.progress) { Ok(()) } else { Err(Error::Interrupted) }
    }
}

/// Whoever has finished has won, and all else starts as a coin toss.
fn start_even(table: &mut [f32]) {
    table.par_chunks_exact_mut(PAIRS).enumerate().for_each(|(mover, row)| {
        row[if mover < ONE_LEFT { ONE_LEFT } else { 0 }..].fill(0.5);
        row[FINISHED] = 0.0;
    });
    table[FINISHED * PAIRS..].fill(1.0);
}

/// Rates each pair by its solved odds against a lone pawn on Start, and multiplies the two sides' ratings.
///
/// A longer race is more even, hence the power of 3/4; it and the factor are fitted, and affect only the
/// speed. Square roots are the same on every platform, as `powf` is not.
fn guess_two_each(table: &mut [f32]) {
    let rating = |chance: f32| {
        let root = (chance / (1.0 - chance).max(f32::EPSILON)).sqrt();
        root * root.sqrt()
    };
    let against: Vec<f32> = table[ONE_LEFT * PAIRS..][TWO_PAWNS].iter().map(|&chance| rating(chance)).collect();
    table[..ONE_LEFT * PAIRS].par_chunks_exact_mut(PAIRS).for_each(|row| {
        let mover = 0.92 * rating(row[ONE_LEFT]);
        for (entry, rival) in row.iter_mut().zip(&against) {
            *entry = mover * rival / (1.0 + mover * rival);
        }
    });
}
