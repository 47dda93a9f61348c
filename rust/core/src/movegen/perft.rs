//! Counting the game tree, to check the generator and to time it.

use super::Moves;
use crate::{
    error::{Error, Result, refuse},
    game::{Phase, State},
};

pub const MAX_DEPTH: i64 = 10;

/// About how many moves are generated between two questions to `keep_going`.
const SLICE: usize = 1 << 20;

/// How many ways the next `depth` turns can go. A line that ends in a win counts once.
pub fn perft(state: &State, depth: i64, keep_going: impl FnMut() -> bool) -> Result<u64> {
    if !(0..=MAX_DEPTH).contains(&depth) {
        refuse!(Argument, "the depth must be from 0 to {MAX_DEPTH}, not {depth}");
    }
    if !matches!(state.phase(), Phase::Roll | Phase::Over) {
        refuse!(Illegal, "perft starts from a state before a roll");
    }
    Counter { keep_going, work: 0 }.leaves(state, depth)
}

struct Counter<F> {
    keep_going: F,
    work: usize,
}

impl<F: FnMut() -> bool> Counter<F> {
    /// `depth` is the number of rolls still to come.
    fn leaves(&mut self, state: &State, depth: i64) -> Result<u64> {
        match state.phase() {
            Phase::Over => Ok(1),
            Phase::Roll if depth == 0 => Ok(1),
            Phase::Roll => self.over_chances(state, depth - 1),
            Phase::Draw => self.over_chances(state, depth),
            Phase::Move | Phase::Choose(_) => {
                let moves = self.list(state)?;
                if depth == 0 && !state.rules().has_cards() {
                    return Ok(moves.len() as u64);
                }
                moves.iter().map(|after| self.leaves(&after, depth)).sum()
            }
        }
    }

    fn over_chances(&mut self, state: &State, depth: i64) -> Result<u64> {
        state.chances()?.into_iter().map(|(_, outcome)| self.leaves(&state.resolve(outcome)?, depth)).sum()
    }

    fn list(&mut self, state: &State) -> Result<Moves> {
        let moves = state.moves(Moves::DEFAULT_LIMIT)?;
        if !moves.is_complete() {
            refuse!(Argument, "this hand is too big to list: it gives over {} moves", Moves::DEFAULT_LIMIT);
        }
        self.work += moves.len();
        if self.work >= SLICE {
            self.work = 0;
            if !(self.keep_going)() {
                return Err(Error::Interrupted);
            }
        }
        Ok(moves)
    }
}
