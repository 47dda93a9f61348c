//! The cooperative table: how many turns one player alone needs to finish, at best.
//!
//! Policy iteration over the ordinary generator's moves. Choosing among them all is slow and is done a
//! few times; following the chosen ones is quick and is done often.

use rayon::prelude::*;

use super::pool::pool;
use crate::error::Result;
use crate::game::{Board, Pair, Roll, Rules, Seat, Space};
use crate::movegen::Generator;

/// Finished once choosing afresh changes no entry by more than this.
const TOLERANCE: f64 = 1e-11;
/// Sweeps that follow each choice of moves, at most.
const SWEEPS: usize = 60;
/// Pairs that a thread takes at a time.
const SHARE: usize = 256;
/// The bits that hold any pair's index.
const INDEX: u64 = Pair::COUNT.next_power_of_two() as u64 - 1;

/// The expected turns to finish from each pair, by [`Pair::index`]. `classic` is played without its cards.
pub fn expected_turns(rules: Rules) -> Result<Vec<f64>> {
    Ok(pool(None)?.install(|| iterate(rules.without_cards())).0)
}

/// How long each pair takes to finish alone, by [`Pair::index`].
pub struct Finishing {
    pub turns: Vec<f64>,
    /// The chance that it has not finished after one turn, after two, and so on until that is next to none.
    pub unfinished: Vec<Vec<f32>>,
}

impl Finishing {
    pub fn new(rules: Rules) -> Result<Self> {
        let ((turns, chosen), odds) = (pool(None)?.install(|| iterate(rules)), odds(rules));
        let turn_later = |left: &Vec<f32>| {
            let mean = |to: &[u16]| to.iter().zip(&odds).map(|(&to, &odds)| odds as f32 * left[usize::from(to)]).sum();
            left.iter().any(|&chance| chance > 1e-7).then(|| chosen.chunks(odds.len()).map(mean).chain([0.0]).collect())
        };
        let at_first = Pair::all().map(|pair| f32::from(!pair.is_finished())).collect();
        Ok(Self { turns, unfinished: std::iter::successors(Some(at_first), turn_later).skip(1).collect() })
    }
}

fn odds(rules: Rules) -> Vec<f64> {
    rules.rolls().map(|roll| f64::from(roll.ways()) / f64::from(rules.ways())).collect()
}

/// The expected turns, and the pair to move to from each unfinished pair with each roll.
fn iterate(rules: Rules) -> (Vec<f64>, Vec<u16>) {
    let unfinished: Vec<Pair> = Pair::all().filter(|pair| !pair.is_finished()).collect();
    let choices: Vec<Choices> = unfinished.par_chunks(SHARE).map(|pairs| Choices::new(rules, pairs)).collect();
    let odds = odds(rules);
    let mut turns: Vec<f64> = Pair::all().map(first_guess).collect();
    let mut chosen = vec![0; unfinished.len() * odds.len()];
    loop {
        // Positive floats sort as their bits do. With the index in the last few, a minimum finds the best.
        let keys: Vec<u64> = (0..).zip(&turns).map(|(index, turns)| turns.to_bits() & !INDEX | index).collect();
        let shares = chosen.par_chunks_mut(SHARE * odds.len()).zip(&choices);
        shares.for_each(|(chosen, choices)| choices.choose(&keys, chosen));
        let gain = follow(&chosen, &odds, &mut turns);
        if gain <= TOLERANCE {
            return (turns, chosen);
        }
        // The values need only be roughly right while the chosen moves may still change.
        let enough = (gain * gain * 1e-3).max(TOLERANCE / 100.0);
        for _ in 0..SWEEPS {
            if follow(&chosen, &odds, &mut turns) <= enough {
                break;
            }
        }
    }
}

fn first_guess(pair: Pair) -> f64 {
    let pawn = |space: Space| if space == Space::GOAL { 0.0 } else { 5.5 - 0.03 * f64::from(space.get()) };
    pawn(pair.low()) + pawn(pair.high())
}

/// The pairs that each roll can reach from each of some pairs.
struct Choices {
    results: Vec<u16>,
    /// Where the results of each pair and roll end.
    ends: Vec<u32>,
}

impl Choices {
    fn new(rules: Rules, pairs: &[Pair]) -> Self {
        let (mut generator, mut results, mut ends) = (Generator::default(), Vec::new(), Vec::new());
        let rolls: Vec<Roll> = rules.rolls().collect();
        for &pair in pairs {
            for &roll in &rolls {
                let boards = generator.results(rules, Board::new(&[pair]), roll);
                results.extend(boards.map(|board| board.pair(Seat::FIRST).index() as u16));
                ends.push(results.len() as u32);
            }
        }
        Self { results, ends }
    }

    fn choose(&self, keys: &[u64], chosen: &mut [u16]) {
        let mut start = 0;
        for (chosen, &end) in chosen.iter_mut().zip(&self.ends) {
            let results = &self.results[start..end as usize];
            let best = results.iter().fold(u64::MAX, |best, &to| best.min(keys[usize::from(to)]));
            (*chosen, start) = ((best & INDEX) as u16, end as usize);
        }
    }
}

/// One sweep, in place and from the goal back, that plays the chosen moves. Returns the largest change.
fn follow(chosen: &[u16], odds: &[f64], turns: &mut [f64]) -> f64 {
    let mut largest = 0f64;
    for (index, results) in chosen.chunks_exact(odds.len()).enumerate().rev() {
        let value = 1.0 + results.iter().zip(odds).map(|(&to, odds)| odds * turns[usize::from(to)]).sum::<f64>();
        largest = largest.max((value - turns[index]).abs());
        turns[index] = value;
    }
    largest
}
