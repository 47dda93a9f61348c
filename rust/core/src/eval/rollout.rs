//! Playing a position out, with the luck taken away.
//!
//! Give every outcome of a roll or a draw a score. The score of the outcome that happens, less the mean of them all,
//! averages zero. So subtracting it from a game's result adds no bias, however poor the scores are, and it removes
//! as much noise as they foresee.

use std::ops::Range;
use std::sync::OnceLock;

use fastrand::Rng;

use super::{Chances, Evaluator, Search, SearchEffort, add_share, won_by};
use crate::error::Result;
use crate::game::{Outcome, Phase, State};
use crate::movegen::Moves;
use crate::share::share;

/// Some house rules make games that hardly end. After this many rolls the evaluator has the last word.
const MAX_ROLLS: usize = 1000;

/// How many rolls at the start of a game are stratified.
const STRATIFIED: usize = 2;

/// A roll's score is that of the best of this many likely moves. More would cost more time than the games they save.
const GUESSES: usize = 2;

/// Past this many moves, a game in a rollout leaves out those that spend the most keepers, but never a win. Listing
/// them would take a third of its time, and they are best in about one decision in a thousand.
const GAME_MOVE_LIMIT: usize = 10_000;

/// Each game's result, less its luck. A game's dice depend only on `seed` and its number.
pub fn play_out(
    evaluator: &dyn Evaluator,
    start: &State,
    seed: u64,
    games: Range<u64>,
    threads: usize,
    mut keep_going: impl FnMut() -> bool,
) -> Result<Vec<Chances>> {
    let mut start = *start;
    if start.is_deciding() {
        let mut search = Search::new(evaluator, &mut keep_going);
        let moves = search.moves(&start)?;
        start = search.played(&moves)?;
    }
    let results: Vec<_> = games.map(|game| (game, OnceLock::new())).collect();
    share(threads.min(results.len()), results.iter(), keep_going, |(): &mut (), (game, result)| {
        let dice = GameDice::new(seed, *game, start.rules().ways());
        result.set(Search::new(evaluator, &mut || true).play(start, dice)).is_ok()
    })?;
    results.into_iter().map(|(_, result)| result.into_inner().expect("every game was played")).collect()
}

impl Search<'_> {
    /// How much better than the average this roll or draw is for each seat. Its mean over them all is zero.
    pub fn luck(&mut self, state: &State, outcome: Outcome) -> Result<Chances> {
        let (rules, mut luck) = (state.rules(), [0.0; 4]);
        match outcome {
            Outcome::Card(card) => {
                add_share(&mut luck, 1.0, self.drawn(state, card)?.1);
                add_share(&mut luck, -1.0, self.evaluate(state, 0)?);
            }
            Outcome::Roll(rolled) => {
                for (roll, (_, score)) in rules.rolls().zip(self.replies(state, Some(GUESSES))?) {
                    let chance = f64::from(roll.ways()) / f64::from(rules.ways());
                    add_share(&mut luck, f64::from(roll == rolled) - chance, score);
                }
            }
        }
        Ok(luck)
    }

    /// The state after the move that is best without looking ahead.
    fn played(&mut self, moves: &Moves) -> Result<State> {
        Ok(moves.after(self.shortlist(moves, SearchEffort::depth(0))?[0].index))
    }

    fn play(&mut self, mut state: State, mut dice: GameDice) -> Result<Chances> {
        let mut result = [0.0; 4];
        while state.winner().is_none() && dice.rolls < MAX_ROLLS {
            let outcome = state.outcome(dice.next(&state))?;
            add_share(&mut result, -1.0, self.luck(&state, outcome)?);
            state = match outcome {
                Outcome::Roll(roll) if self.winning_rolls(&state)?.contains(roll) => {
                    add_share(&mut result, 1.0, won_by(state.player()));
                    return Ok(result);
                }
                Outcome::Roll(roll) => self.played(&state.roll(roll)?.moves(GAME_MOVE_LIMIT)?)?,
                Outcome::Card(card) => self.drawn(&state, card)?.0,
            };
        }
        add_share(&mut result, 1.0, self.static_eval(&state)?);
        Ok(result)
    }
}

/// One game's random numbers. Each seat has its own dice and its own draws, so that games from two
/// positions keep the same dice even where only one of them has a draw or a `roll-again`.
struct GameDice {
    first: [f64; STRATIFIED],
    rolls: usize,
    streams: [[Rng; 2]; 4],
}

impl GameDice {
    fn new(seed: u64, game: u64, ways: u8) -> Self {
        let seeded = |number: u64, use_: u64| {
            Rng::with_seed([number, use_].iter().fold(seed, |seed, part| Rng::with_seed(seed).u64(..) ^ part)).fork()
        };
        // In each block of games every way for the dice to fall comes up once, in an order of the block's own.
        let (block, place) = (game / u64::from(ways), game % u64::from(ways));
        let first = std::array::from_fn(|roll| {
            let (mut rng, mut order) = (seeded(block, 1 + roll as u64), (0..ways).collect::<Vec<_>>());
            order.sort_by_cached_key(|_| rng.u64(..));
            (f64::from(order[place as usize]) + 0.5) / f64::from(ways)
        });
        let mut rng = seeded(game, 0);
        Self { first, rolls: 0, streams: std::array::from_fn(|_| [rng.fork(), rng.fork()]) }
    }

    fn next(&mut self, state: &State) -> f64 {
        let is_roll = state.phase() == Phase::Roll;
        let uniform = f64::from(self.streams[state.player().index()][usize::from(is_roll)].u32(..)) / 2f64.powi(32);
        let stratified = self.first.get(self.rolls).filter(|_| is_roll).copied();
        self.rolls += usize::from(is_roll);
        stratified.unwrap_or(uniform)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_block_of_games_begins_with_every_roll_once() {
        for (ways, block) in [(100, 0), (100, 7), (36, 1)] {
            for roll in 0..STRATIFIED {
                let games = (0..ways).map(|game| GameDice::new(5, block * u64::from(ways) + u64::from(game), ways));
                let mut first: Vec<_> = games.map(|dice| (dice.first[roll] * f64::from(ways)) as u8).collect();
                first.sort();
                assert!(first.into_iter().eq(0..ways));
            }
        }
    }
}
