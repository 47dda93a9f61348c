//! A solved game's table, as an evaluator.

use super::{Chances, Evaluator, won_by};
use crate::game::{Pair, Seat, State};

/// The mover's chance before the roll, as `[mover, rival]` by [`Pair::index`].
pub struct Solved<'a>(pub &'a [f32]);

impl Evaluator for Solved<'_> {
    fn glance(&self, state: &State) -> Chances {
        if let Some(winner) = state.winner() {
            return won_by(winner);
        }
        let mover = state.player().index();
        let row = |seat: usize| state.board().pair(Seat::ALL[seat]).index();
        let (chance, mut chances) = (self.0[row(mover) * Pair::COUNT + row(1 - mover)], [0.0; 4]);
        (chances[mover], chances[1 - mover]) = (chance, 1.0 - chance);
        chances
    }
}
