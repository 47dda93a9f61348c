//! Value iteration for the two-player game: which entries to sweep, in which order, and when to stop.
//!
//! A finished pawn never comes back, so the table splits into three stages, each of which depends only
//! on itself and those before it: one pawn each, two against one, and two each.

use std::ops::Range;

use fearless_simd::Level;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::leap::Leaper;
use super::pool::pool;
use super::stops::{FINISHED, ONE_LEFT, ONE_PAWN, PAIRS, TWO_PAWNS};
use super::sweep::{Block, Sweeper};
use super::word::Word;
use crate::error::{Error, Result, refuse};
use crate::game::Rules;

/// The length of a table: `[mover, rival]`, by [`Pair::index`](crate::game::Pair::index).
pub const ENTRIES: usize = PAIRS * PAIRS;
/// Neighbouring values of an `f32` near 1 are 6e-8 apart, so a smaller residual means nothing.
pub const MIN_TOLERANCE: f64 = 1e-7;

/// A solve has stalled after this many sweeps without a new lowest residual. It then moves to a wider word, or, if the
/// residual is already tiny, to half steps.
const STALLED: u32 = 12;
/// After this many such sweeps, the solve fails: rounding errors keep it from the tolerance.
const HOPELESS: u32 = 500;
/// Once the last stage has taken `LONG` sweeps, Anderson's acceleration (`leap`) follows every `STRIDE` sweeps.
const LONG: u32 = 32;
const STRIDE: u32 = 8;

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
    /// With one pawn each, it leaves alone the rows of pairs that have two.
    ///
    /// `keep_going` is asked on the calling thread, many times a second.
    pub fn solve(self, table: &mut [f32], keep_going: &mut dyn FnMut(Progress) -> bool) -> Result<Progress> {
        let Self { rules, tolerance, .. } = self;
        if rules.has_cards() {
            refuse!(Argument, "{rules} has cards, so it cannot be solved");
        } else if !(MIN_TOLERANCE..1.0).contains(&tolerance) {
            refuse!(Argument, "the tolerance must be at least {MIN_TOLERANCE:e} and below 1, not {tolerance:?}");
        } else if table.len() != ENTRIES {
            refuse!(Argument, "a table has {ENTRIES} entries, not {}", table.len());
        }
        let mut solver = Solver {
            rules,
            pool: &pool(self.threads)?,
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
    /// The movers and rivals of each block.
    blocks: &'a [(Range<usize>, Range<usize>)],
    /// The over-relaxation factor: 1 moves an entry exactly to its look-ahead. It affects only the speed.
    relaxation: f32,
    is_last: bool,
}

impl Stage<'_> {
    fn relaxation_after(&self, residual: f64, idle: u32) -> f32 {
        match residual {
            // Half steps settle entries that rounding would send back and forth for ever.
            ..2e-7 => 0.5,
            ..5e-7 if idle >= STALLED => 0.5,
            // Don't overshoot on the first sweep, whose guess is rough, or when only rounding errors are left.
            ..5e-7 | 1.0.. => self.relaxation.min(1.0),
            _ => self.relaxation,
        }
    }
}

struct Solver<'a> {
    rules: Rules,
    pool: &'a ThreadPool,
    level: Level,
    table: &'a mut [f32],
    progress: Progress,
    earlier_residual: f64,
    keep_going: &'a mut dyn FnMut(Progress) -> bool,
}

impl Solver<'_> {
    fn solve(&mut self, tolerance: f64) -> Result<()> {
        // The early stages get a tighter tolerance, because they are cheap and their errors reach every entry.
        let early = |share: f64| (tolerance * share).max(MIN_TOLERANCE);
        let is_last = self.rules.pawns == 1;
        // Overshooting saves these two games a few sweeps, and their pinned checksums depend on it. In a long game it
        // would diverge.
        let overshoots = [Rules::DUEL, Rules::CLASSIC_NOCARDS].contains(&self.rules);
        let [second, third] = if overshoots { [1.15, 1.1] } else { [1.0; 2] };
        self.pool.install(|| start_even(self.table, self.rules));
        self.converge(&Stage { blocks: &[(ONE_PAWN, ONE_PAWN)], relaxation: 0.9, is_last }, early(0.2))?;
        if is_last {
            return Ok(());
        }
        let blocks = &[(TWO_PAWNS, ONE_PAWN), (ONE_PAWN, TWO_PAWNS)];
        self.converge(&Stage { blocks, relaxation: second, is_last: false }, early(0.5))?;
        self.pool.install(|| guess_two_each(self.table));
        self.converge(&Stage { blocks: &[(TWO_PAWNS, TWO_PAWNS)], relaxation: third, is_last: true }, tolerance)
    }

    /// Solves one stage, with 8-bit words while they still make progress, then 16-bit ones, then 32-bit ones.
    fn converge(&mut self, stage: &Stage, tolerance: f64) -> Result<()> {
        let block = |(movers, rivals): &(Range<_>, Range<_>)| Block::new(self.rules, movers.clone(), rivals.clone());
        let mut blocks: Vec<Block> = self.pool.install(|| stage.blocks.iter().map(block).collect());
        if blocks.iter().any(Block::hands_over) {
            // A sweep with a relaxation of 0 changes no entry, but fills the handover slots from the starting guess.
            let mut sweepers = self.sweepers::<u8>(&mut blocks);
            self.sweep(&mut sweepers, 0.0)?;
        }
        let mut residual = 1.0;
        for sweep_until in [Self::sweep_until::<u8>, Self::sweep_until::<u16>, Self::sweep_until::<u32>] {
            if sweep_until(self, stage, &mut blocks, tolerance, &mut residual)? {
                break;
            }
        }
        self.earlier_residual = self.earlier_residual.max(residual);
        Ok(())
    }

    /// Sweeps with this width of word. Returns true at the tolerance, or false if a wider word is needed to go on.
    fn sweep_until<W: Word>(
        &mut self,
        stage: &Stage,
        blocks: &mut [Block],
        tolerance: f64,
        residual: &mut f64,
    ) -> Result<bool> {
        let hands_over = blocks.iter().any(Block::hands_over);
        let mut sweepers = self.sweepers::<W>(blocks);
        let (mut least, mut idle, mut leaper) = (f64::INFINITY, 0, Leaper::default());
        while idle < HOPELESS {
            *residual = self.sweep(&mut sweepers, stage.relaxation_after(*residual, idle))?;
            (least, idle) = if *residual < least { (*residual, 0) } else { (least, idle + 1) };
            if stage.is_last {
                self.progress =
                    Progress { sweeps: self.progress.sweeps + 1, residual: residual.max(self.earlier_residual) };
                self.report()?;
            }
            if *residual <= tolerance.max(W::FLOOR) {
                return Ok(W::FLOOR <= tolerance);
            } else if idle == STALLED && W::FLOOR > 0.0 {
                return Ok(false);
            }
            let sweeps = self.progress.sweeps;
            if self.rules.pawns > 1 && sweeps >= LONG && sweeps.is_multiple_of(STRIDE) {
                if W::FLOOR > 0.0 {
                    // Acceleration would magnify a narrow word's rounding errors, so move to a wider word first.
                    return Ok(false);
                } else if self.pool.install(|| leaper.leap(self.table)) && hands_over {
                    self.sweep(&mut sweepers, 0.0)?;
                }
            }
        }
        refuse!(Argument, "rounding holds the residual at {residual:.1e}; ask for a larger tolerance")
    }

    fn sweepers<'a, W: Word>(&self, blocks: &'a mut [Block]) -> Vec<Sweeper<'a, W>> {
        blocks.iter_mut().map(|block| Sweeper::new(block, self.level, self.pool.current_num_threads())).collect()
    }

    /// Updates every entry of a stage once, and returns the residual.
    fn sweep<W: Word>(&mut self, sweepers: &mut [Sweeper<W>], relaxation: f32) -> Result<f64> {
        let mut residual = 0f32;
        for sweeper in sweepers {
            for wave in sweeper.waves() {
                residual = residual.max(self.pool.install(|| sweeper.update(self.table, &wave, relaxation)));
                self.report()?;
            }
        }
        Ok(residual.into())
    }

    fn report(&mut self) -> Result<()> {
        if (self.keep_going)(self.progress) { Ok(()) } else { Err(Error::Interrupted) }
    }
}

/// Whoever has finished has won, and all else starts as a coin toss.
fn start_even(table: &mut [f32], rules: Rules) {
    let first = if rules.pawns == 1 { ONE_LEFT } else { 0 };
    table.par_chunks_exact_mut(PAIRS).enumerate().skip(first).for_each(|(mover, row)| {
        row[if mover < ONE_LEFT { ONE_LEFT } else { first }..].fill(0.5);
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
