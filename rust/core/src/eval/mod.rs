//! Who is winning, where no table says: exact facts, a network on them, search, and rollouts.

mod choice;
mod estimator;
mod facts;
mod features;
mod network;
mod promise;
mod race;
mod rollout;
mod search;
mod solved;
#[cfg(test)]
mod tests;
mod view;

pub use choice::{Candidate, Filter, candidates, drawn};
pub use estimator::{Estimator, Net};
pub use facts::Rolls;
pub use race::Race;
pub use rollout::{luck, play_out};
pub use search::{MAX_DEPTH, Search};
pub use solved::Solved;

/// What the trainer needs, and nobody else.
pub mod training {
    pub use super::features::{Features, Inputs, SEAT_INPUTS, TABLE_INPUTS};
    pub use super::network::{MIXED, Network, TOWER, WEIGHT_BITS, layout, softmax};
}

use crate::error::Result;
use crate::game::{Rules, Seat, State};
use crate::movegen::Moves;

/// Each seat's chance of winning. An empty seat has none.
pub type Chances = [f32; 4];

/// Says who is winning, without looking ahead.
pub trait Evaluator: Sync {
    /// The chances in a state that waits for no decision. A draw that is due may be guessed at.
    fn glance(&self, state: &State) -> Chances;

    /// The moves among which the best is likely to be, in any order: about `size` of them.
    fn shortlist(&self, moves: &Moves, _size: usize) -> Vec<usize> {
        (0..moves.len()).collect()
    }

    /// Some rolls with which the player to roll can win at once, so that their moves need no listing.
    fn winning_rolls(&self, _state: &State) -> Rolls {
        Rolls::NONE
    }
}

/// The best evaluator that needs no win table.
pub fn estimating(rules: Rules, players: usize) -> Result<Box<dyn Evaluator + Send>> {
    Ok(if Race::serves(rules) { Box::new(Race::new(rules)?) } else { Box::new(Estimator::shipped(rules, players)?) })
}

pub fn won_by(winner: Seat) -> Chances {
    Seat::ALL.map(|seat| f32::from(u8::from(seat == winner)))
}

pub fn add_share(total: &mut Chances, share: f32, chances: Chances) {
    total.iter_mut().zip(chances).for_each(|(total, chance)| *total += share * chance);
}
