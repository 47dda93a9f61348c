//! What can be worked out exactly about a rule set, for the network to build on.
//!
//! These tables restate the arithmetic of a turn for speed. An error in most would make the estimates
//! worse, never a move illegal; [`Facts::winning_rolls`] is trusted, and the tests hold it to the generator.

mod arithmetic;
mod finish;
mod reach;
mod rolls;

use arithmetic::{Arithmetic, each};
pub(super) use finish::Finishes;
pub(super) use reach::Reach;
pub use rolls::Rolls;

use super::view::{GOAL, Player};
use crate::error::Result;
use crate::game::{Pair, Rules, Space};
use crate::solve::expected_turns;

pub struct Facts {
    pub(super) rules: Rules,
    pub(super) finishes: Finishes,
    /// For a free turn, and for a restricted one.
    pub(super) reach: [Reach; 2],
    /// The standard deviation of a last pawn's turns, by space.
    pub(super) spread: [f32; Space::COUNT],
    /// By the ways to win at once, minus the logarithm of the chance not to.
    pub(super) urgency: Vec<f32>,
    /// The chance of each way that the dice can fall.
    pub(super) per_way: f32,
    /// The value table, by low space and then high.
    turns: Vec<f32>,
}

impl Facts {
    pub fn new(rules: Rules) -> Result<Self> {
        let mut turns = vec![0.0; Space::COUNT * 128];
        for (pair, exact) in Pair::all().zip(expected_turns(rules)?) {
            // Rounded well above the solver's tolerance, so that its last digits decide no move.
            let [low, high] = pair.spaces().map(|space| usize::from(space.get()));
            turns[low * 128 + high] = ((exact * 1024.0).round() / 1024.0) as f32;
            turns[high * 128 + low] = turns[low * 128 + high];
        }
        let (arithmetic, alone) = (Arithmetic::new(rules), &turns[GOAL * 128..][..Space::COUNT]);
        let ways = u16::from(rules.die).pow(2);
        let per_way = 1.0 / f32::from(ways);
        Ok(Self {
            rules,
            finishes: Finishes::new(&arithmetic, alone, rules.has_cards()),
            reach: [false, true].map(|restricted| Reach::new(rules, &arithmetic, restricted)),
            spread: spread(&arithmetic, alone, per_way),
            urgency: (0..=ways).map(|ways| -libm::logf(1.0 - 0.995 * per_way * f32::from(ways))).collect(),
            per_way,
            turns,
        })
    }

    /// The turns that a player needs alone, with no cards.
    #[inline(always)]
    pub(super) fn turns(&self, one: usize, other: usize) -> f32 {
        self.turns[one * 128 + other]
    }

    #[inline(always)]
    pub fn chance(&self, rolls: Rolls) -> f32 {
        rolls.ways() as f32 * self.per_way
    }

    /// Rolls with which this player is sure to be able to win, if the rules have cards. Blank keepers add more.
    pub(super) fn winning_rolls(&self, player: &Player) -> Rolls {
        if player.restricted || !self.rules.has_cards() { Rolls::NONE } else { self.finishes.both(player).0 }
    }
}

fn spread(arithmetic: &Arithmetic, turns: &[f32], per_way: f32) -> [f32; Space::COUNT] {
    let choice = |ends| each(ends).min_by(|&a, &b| turns[a].total_cmp(&turns[b])).expect("every roll has a move");
    let choices: Vec<Vec<usize>> =
        arithmetic.ends.iter().map(|ends| ends.iter().copied().map(choice).collect()).collect();
    let mut variance = [0.0; Space::COUNT];
    for space in (0..60).flat_map(|_| (0..GOAL).rev()) {
        let outcomes = arithmetic.rolls.iter().zip(&choices[space]).map(|(roll, &to)| {
            let surprise = 1.0 + turns[to] - turns[space];
            f32::from(roll.ways()) * per_way * (surprise * surprise + variance[to])
        });
        variance[space] = outcomes.sum();
    }
    variance.map(f32::sqrt)
}
