//! Counting the game tree, to check the generator and to time it.

use super::Moves;
use crate::{
    error::{Error, Result, refuse},
    game::{Phase, State},
};

pub const MAX_DEPTH: i64 = 10;

/// About how many moves are generated between two calls of `keep_going`.
const MOVES_BETWEEN_CHECKS: usize = 1 << 14;

/// How many ways the next `depth` turns can go, through every roll, move and draw.
///
/// A line that ends in a win counts once. If `state` is after a roll, its turn is the first of them.
pub fn perft(state: &State, depth: i64, keep_going: impl FnMut() -> bool) -> Result<u64> {
    if !(0..=MAX_DEPTH).contains(&depth) {
        refuse!(Argument, "the depth must be from 0 to {MAX_DEPTH}, not {depth}");
    } else if depth == 0 {
        return Ok(1);
    }
    let rolls = if state.phase() == Phase::Roll { depth } else { depth - 1 };
    Counter { keep_going, work: 0 }.leaves(state, rolls)
}

struct Counter<F> {
    keep_going: F,
    work: usize,
}

impl<F: FnMut() -> bool> Counter<F> {
    /// Counts the lines from `state` that have this many more rolls.
    fn leaves(&mut self, state: &State, rolls: i64) -> Result<u64> {
        match state.phase() {
            Phase::Over => Ok(1),
            Phase::Roll if rolls == 0 => Ok(1),
            Phase::Roll => self.over_chances(state, rolls - 1),
            Phase::Draw => self.over_chances(state, rolls),
            Phase::Move | Phase::Choose(_) => {
                let moves = state.moves_while(Moves::ALL, &mut self.keep_going)?;
                if rolls == 0 && !state.rules().has_cards() {
                    return self.count_work(moves.len()).map(|()| moves.len() as u64);
                }
                moves.iter().map(|after| self.count_work(1).and_then(|()| self.leaves(&after, rolls))).sum()
            }
        }
    }

    fn over_chances(&mut self, state: &State, rolls: i64) -> Result<u64> {
        state.chances()?.into_iter().map(|(_, outcome)| self.leaves(&state.resolve(outcome)?, rolls)).sum()
    }

    #[inline]
    fn count_work(&mut self, moves: usize) -> Result<()> {
        self.work += moves;
        if self.work >= MOVES_BETWEEN_CHECKS {
            self.work = 0;
            if !(self.keep_going)() {
                return Err(Error::Interrupted);
            }
        }
        Ok(())
    }
}
