//! The three ways to judge a position without looking ahead: a network, a plain race, and a solved game's table.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::inputs::{Encoder, InputCache, Inputs};
use super::network::{Network, SumCache};
use super::{Chances, add_share, won_by};
use crate::error::Result;
use crate::game::{Pair, Rules, Seat, State};
use crate::solve::Finishing;

/// Judges the positions of one rule set, and must be asked about no other.
pub trait Evaluator: Sync {
    /// The chances in a state that waits for a roll or a draw. A draw may be guessed at.
    fn static_eval(&self, state: &State, cache: &mut Cache) -> Chances;

    /// The network, if that is what this is. Its tables let a search skip most moves.
    fn estimator(&self) -> Option<&Estimator> {
        None
    }

    /// Whether looking ahead could add nothing.
    fn is_exact(&self) -> bool {
        false
    }
}

/// What one evaluator remembers from one position to the next. It saves time, and never changes an answer.
#[derive(Default)]
pub struct Cache(Option<Box<(InputCache, SumCache)>>);

/// The best evaluator that needs no win table.
pub fn estimating(rules: Rules, players: usize) -> Result<Box<dyn Evaluator + Send>> {
    Ok(if Race::serves(rules) { Box::new(Race::new(rules)?) } else { Box::new(Estimator::shipped(rules, players)?) })
}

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

    /// Works out a rule set's tables, which takes about a tenth of a second, and longer with blank shifts.
    pub fn encoder(self, rules: Rules) -> Result<Encoder> {
        Encoder::new(rules, self != Self::House)
    }

    fn weights(self) -> &'static [u8] {
        match self {
            Self::Classic => include_bytes!("weights/classic.bin"),
            Self::Crowd => include_bytes!("weights/crowd.bin"),
            Self::House => include_bytes!("weights/house.bin"),
        }
    }
}

/// A network, with the tables of the rule set that it is to judge.
#[derive(Clone)]
pub struct Estimator {
    pub(super) encoder: Arc<Encoder>,
    pub(super) network: Arc<Network>,
    pub(super) level: Level,
}

impl Estimator {
    pub fn shipped(rules: Rules, players: usize) -> Result<Self> {
        let net = Net::for_game(rules, players);
        Ok(Self::new(net.encoder(rules)?.into(), Network::from_bytes(net.weights()).into()))
    }

    pub fn new(encoder: Arc<Encoder>, network: Arc<Network>) -> Self {
        Self { encoder, network, level: Level::new() }
    }

    /// What the network sees of a state that waits for a roll or a draw.
    pub fn inputs(&self, state: &State, cache: &mut Cache) -> Inputs {
        *self.encoder.encode(state, &mut cache.0.get_or_insert_default().0)
    }
}

impl Evaluator for Estimator {
    fn static_eval(&self, state: &State, cache: &mut Cache) -> Chances {
        let (inputs, sums) = &mut **cache.0.get_or_insert_default();
        dispatch!(self.level, simd => self.network.chances(simd, self.encoder.encode(state, inputs), sums))
    }

    fn estimator(&self) -> Option<&Estimator> {
        Some(self)
    }
}

/// A game with neither bumps nor cards, in which the players never touch each other.
///
/// Its chances are those if everyone plays to finish soonest. Choosing by them takes risks only when behind.
pub struct Race(Finishing);

impl Race {
    /// This share of the chances goes by expected turns, so that a player who is sure to win or lose still hurries.
    const HURRY: f64 = 1e-3;

    pub fn serves(rules: Rules) -> bool {
        !rules.bumps_rivals() && rules.deck().is_empty()
    }

    pub fn new(rules: Rules) -> Result<Self> {
        Finishing::new(rules.without_cards()).map(Self)
    }
}

impl Evaluator for Race {
    fn static_eval(&self, state: &State, _: &mut Cache) -> Chances {
        let (players, first) = (state.players(), state.player().index());
        let seats: [usize; 4] = std::array::from_fn(|place| (first + place) % players);
        let pairs = seats.map(|seat| state.board().pair(Seat::ALL[seat]).index());
        // By place, the chance of not having finished yet, and of having been the first to.
        let (mut going, mut wins) = ([1.0; 4], [0.0; 4]);
        for unfinished in &self.0.unfinished {
            for place in 0..players {
                let left = f64::from(unfinished[pairs[place]]);
                let finishes = std::mem::replace(&mut going[place], 1.0) - left;
                wins[place] += finishes * going.iter().product::<f64>();
                going[place] = left;
            }
        }
        let (speeds, mut chances) = (pairs.map(|pair| 1.0 / self.0.turns[pair]), [0.0; 4]);
        let sure = 1.0 - f64::from(self.0.unfinished[0][pairs[0]]);
        for place in 0..players {
            let share = speeds[place] / speeds[..players].iter().sum::<f64>();
            chances[seats[place]] = (1.0 - Self::HURRY) * wins[place] + Self::HURRY * (1.0 - sure) * share;
        }
        add_share(&mut chances, Self::HURRY * sure, won_by(state.player()));
        chances
    }
}

/// A win table: the mover's chance before the roll, as `[mover, rival]` by [`Pair::index`].
pub struct Solved<'a>(pub &'a [f32]);

impl Evaluator for Solved<'_> {
    fn static_eval(&self, state: &State, _: &mut Cache) -> Chances {
        let mover = state.player().index();
        let row = |seat: usize| state.board().pair(Seat::ALL[seat]).index();
        let (chance, mut chances) = (f64::from(self.0[row(mover) * Pair::COUNT + row(1 - mover)]), [0.0; 4]);
        (chances[mover], chances[1 - mover]) = (chance, 1.0 - chance);
        chances
    }

    fn is_exact(&self) -> bool {
        true
    }
}
