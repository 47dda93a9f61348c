//! Games with neither bumps nor cards, in which the players never touch each other.

use super::{Chances, Evaluator, won_by};
use crate::game::{Pair, Rules, State};
use crate::{error::Result, solve::Finishing};

/// The share of the chances that goes by expected turns, so that a player who is sure to win or lose still hurries.
const HURRY: f32 = 1e-3;

/// The chances if everyone plays to finish soonest. Choosing by them takes risks when behind, and none when ahead.
pub struct Race(Finishing);

impl Race {
    pub fn serves(rules: Rules) -> bool {
        !rules.bumps_rivals() && rules.deck().is_empty()
    }

    pub fn new(rules: Rules) -> Result<Self> {
        Finishing::new(rules.without_cards()).map(Self)
    }
}

impl Evaluator for Race {
    fn glance(&self, state: &State) -> Chances {
        if let Some(winner) = state.winner() {
            return won_by(winner);
        }
        let seats: Vec<_> = state.seats_from(state.player()).collect();
        let pairs: Vec<usize> = seats.iter().map(|&seat| Pair::index(state.board().pair(seat))).collect();
        let (mut going, mut wins) = ([1.0; 4], [0.0; 4]);
        for unfinished in &self.0.unfinished {
            for (place, &pair) in pairs.iter().enumerate() {
                let finishes = std::mem::replace(&mut going[place], 1.0) - unfinished[pair];
                wins[place] += finishes * going.iter().product::<f32>();
                going[place] = unfinished[pair];
            }
        }
        let speed = |pair: usize| 1.0 / self.0.turns[pair] as f32;
        let (speeds, mut chances) = (pairs.iter().map(|&pair| speed(pair)).sum::<f32>(), [0.0; 4]);
        for ((seat, pair), wins) in seats.into_iter().zip(pairs).zip(wins) {
            chances[seat.index()] = (1.0 - HURRY) * wins + HURRY * speed(pair) / speeds;
        }
        chances
    }
}
