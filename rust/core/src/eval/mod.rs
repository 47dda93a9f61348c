//! Who is winning, and which move is best.
//!
//! An [`Evaluator`] judges one position without looking ahead: by a network, or by tables where the game allows.
//! A [`Search`] uses one to choose moves and to look ahead, and [`play_out`] to play a position to its end.

mod evaluators;
mod facts;
mod inputs;
mod network;
mod replies;
mod rollout;
mod rolls;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;

pub use evaluators::{Cache, Estimator, Evaluator, Net, Race, Solved, estimating};
pub use rollout::play_out;
pub use rolls::Rolls;
pub use search::{Candidate, Filter, Look, MAX_DEPTH, MOVE_LIMIT, Search, SearchEffort};

/// What the trainer needs, and nobody else.
pub mod training {
    pub use super::inputs::{Encoder, Inputs, SEAT_INPUTS, TABLE_INPUTS};
    pub use super::network::{MIXED, Network, TOWER, WEIGHT_BITS, layout, softmax};
}

use crate::game::{Seat, Space};

const GOAL: usize = Space::GOAL.get() as usize;

/// Each seat's chance of winning. An empty seat has none.
pub type Chances = [f64; 4];

pub fn won_by(winner: Seat) -> Chances {
    Seat::ALL.map(|seat| f64::from(u8::from(seat == winner)))
}

/// Adds `share` times `chances` to `total`.
#[inline]
pub fn add_share(total: &mut Chances, share: f64, chances: Chances) {
    total.iter_mut().zip(chances).for_each(|(total, chance)| *total += share * chance);
}
