//! The evaluator for games that are not solved.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::facts::Rolls;
use super::features::Features;
use super::network::Network;
use super::view::Player;
use super::{Chances, Evaluator, promise, won_by};
use crate::error::Result;
use crate::game::{Rules, State};
use crate::movegen::Moves;

/// The networks that are shipped. They have one shape, and differ in the games that they learnt from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Net {
    /// The boxed game, for two.
    Classic,
    /// The boxed game, for three or four.
    Crowd,
    /// Any game at all.
    House,
}

impl Net {
    pub fn for_game(rules: Rules, players: usize) -> Self {
        // A few cards more or less hardly change what a space is worth. Losing most of the shifts does.
        let shifts = rules.keepers().filter(|kind| kind.card.shift().is_some()).count();
        match players {
            _ if rules.without_cards() != Rules::CLASSIC_NOCARDS || shifts < 7 => Self::House,
            2 => Self::Classic,
            _ => Self::Crowd,
        }
    }

    pub fn features(self, rules: Rules) -> Result<Features> {
        Features::new(rules, self != Self::House)
    }

    fn weights(self) -> &'static [u8] {
        match self {
            Self::Classic => include_bytes!("weights/classic.bin"),
            Self::Crowd => include_bytes!("weights/crowd.bin"),
            Self::House => include_bytes!("weights/house.bin"),
        }
    }
}

/// It judges one rule set, and must be asked about no other.
#[derive(Clone)]
pub struct Estimator {
    pub features: Arc<Features>,
    pub network: Arc<Network>,
    pub(super) level: Level,
}

impl Estimator {
    /// With the shipped weights. Working out the rule set's tables takes about a tenth of a second.
    pub fn shipped(rules: Rules, players: usize) -> Result<Self> {
        let net = Net::for_game(rules, players);
        Ok(Self::new(net.features(rules)?.into(), Network::from_bytes(net.weights()).into()))
    }

    pub fn new(features: Arc<Features>, network: Arc<Network>) -> Self {
        Self { features, network, level: Level::new() }
    }
}

impl Evaluator for Estimator {
    fn glance(&self, state: &State) -> Chances {
        match state.winner() {
            Some(winner) => won_by(winner),
            None => dispatch!(self.level, simd => self.network.chances(simd, &self.features.inputs(state))),
        }
    }

    fn shortlist(&self, moves: &Moves, size: usize) -> Vec<usize> {
        if moves.len() <= size {
            return (0..moves.len()).collect();
        }
        dispatch!(self.level, _ => promise::shortlist(&self.features.facts, moves, size))
    }

    fn winning_rolls(&self, state: &State) -> Rolls {
        self.features.facts.winning_rolls(&Player::new(state, state.player()))
    }
}
