//! Playing a position out, with the luck taken away.
//!
//! Whatever is decided before a roll or a draw, a score for its outcome less the mean of that score over all
//! outcomes averages zero. So subtracting it from a game's result adds no bias, however poor the score is,
//! and takes out as much of the noise as the score foresees.

use std::ops::Range;
use std::sync::OnceLock;

use fastrand::Rng;

use super::choice::{Filter, candidates, drawn, over_the_deck};
use super::view::with_hand;
use super::{Chances, Evaluator, add_share, won_by};
use crate::error::Result;
use crate::game::{Cards, Outcome, Phase, Roll, State};
use crate::share::share;

/// Some house rules make games that hardly end. After this many rolls the evaluator has the last word.
const MAX_ROLLS: usize = 1000;

/// The rolls at the start of a game that are stratified.
const STRATIFIED: usize = 2;

/// The moves that a roll's score is the best of. More would cost more time than the games that they save.
const GLANCES: usize = 2;

/// Each game's result, less its luck. A game's dice depend only on `seed` and its number.
pub fn play_out(
    evaluator: &dyn Evaluator,
    start: &State,
    seed: u64,
    games: Range<u64>,
    threads: usize,
    keep_going: impl FnMut() -> bool,
) -> Result<Vec<Chances>> {
    let mut start = *start;
    if start.is_deciding() {
        start = best(evaluator, &start)?;
    }
    let results: Vec<_> = games.map(|game| (game, OnceLock::new())).collect();
    share(threads.min(results.len()), results.iter(), keep_going, |(): &mut (), (game, result)| {
        result.set(play(evaluator, start, Luck::new(seed, *game, start.rules().ways()))).is_ok()
    })?;
    results.into_iter().map(|(_, result)| result.into_inner().expect("every game was played")).collect()
}

/// How much better than the average this roll or draw is for each seat. Its mean over them all is zero.
pub fn luck(evaluator: &dyn Evaluator, state: &State, outcome: Outcome) -> Result<Chances> {
    let next = state.resolve(outcome)?;
    let Outcome::Roll(rolled) = outcome else {
        let mut luck = drawn(evaluator, next)?.1;
        add_share(&mut luck, -1.0, over_the_deck(evaluator, state)?);
        return Ok(luck);
    };
    let (rules, winning, mut luck) = (state.rules(), evaluator.winning_rolls(state), [0.0; 4]);
    for roll in rules.rolls() {
        let score = if winning.contains(roll) { won_by(state.player()) } else { quick_score(evaluator, state, roll)? };
        add_share(&mut luck, f32::from(roll == rolled) - f32::from(roll.ways()) / f32::from(rules.ways()), score);
    }
    Ok(luck)
}

/// The chances after a roll, if no keeper is spent: listing those moves would take most of a rollout's time.
fn quick_score(evaluator: &dyn Evaluator, state: &State, roll: Roll) -> Result<Chances> {
    let (mover, hand) = (state.player(), state.hand(state.player()));
    let moves = with_hand(*state, mover, Cards::NONE).roll(roll)?.moves(usize::MAX)?;
    let shortlist = evaluator.shortlist(&moves, GLANCES).into_iter();
    let judged = shortlist.map(|index| (evaluator.glance(&with_hand(moves.after(index), mover, hand)), index));
    let best = judged.max_by(|(a, i), (b, j)| a[mover.index()].total_cmp(&b[mover.index()]).then(j.cmp(i)));
    Ok(best.expect("every roll has a move").0)
}

fn best(evaluator: &dyn Evaluator, state: &State) -> Result<State> {
    let filter = Filter::careful(state.rules());
    let moves = state.moves(filter.limit)?;
    Ok(moves.after(candidates(evaluator, &moves, filter)?[0].index))
}

fn play(evaluator: &dyn Evaluator, mut state: State, mut source: Luck) -> Result<Chances> {
    let mut result = [0.0; 4];
    while state.winner().is_none() && source.rolls < MAX_ROLLS {
        let outcome = state.outcome(source.next(&state))?;
        add_share(&mut result, -1.0, luck(evaluator, &state, outcome)?);
        state = match outcome {
            Outcome::Roll(roll) if evaluator.winning_rolls(&state).contains(roll) => {
                add_share(&mut result, 1.0, won_by(state.player()));
                return Ok(result);
            }
            Outcome::Roll(roll) => best(evaluator, &state.roll(roll)?)?,
            Outcome::Card(card) => drawn(evaluator, state.draw(card)?)?.0,
        };
    }
    add_share(&mut result, 1.0, evaluator.glance(&state));
    Ok(result)
}

/// One game's random numbers. Each seat has its own dice and its own draws, so that games from two
/// positions keep the same dice even where only one of them has a draw or a `roll-again`.
struct Luck {
    first: [f64; STRATIFIED],
    rolls: usize,
    streams: [[Rng; 2]; 4],
}

impl Luck {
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
                let games = (0..ways).map(|game| Luck::new(5, block * u64::from(ways) + u64::from(game), ways));
                let mut first: Vec<_> = games.map(|luck| (luck.first[roll] * f64::from(ways)) as u8).collect();
                first.sort();
                assert!(first.into_iter().eq(0..ways));
            }
        }
    }
}
