//! One game of the network against itself, and the samples that it yields.
//!
//! The targets are those of TD(λ), with the luck taken out as in a rollout. That removes nearly all of their noise.

use std::iter::repeat_n;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::{Cache, Chances, Estimator, Filter, Look, Search, SearchEffort, add_share, won_by};
use primeclimb_core::game::{Outcome, Phase, State};

use crate::learner::Sample;

/// Some house rules make games that hardly end.
const MAX_TURNS: usize = 150;
/// A longer list would hold up the other threads.
const MOVE_LIMIT: usize = 30_000;
const LAMBDA: f64 = 0.5;
/// How often one of the best few moves is played at random, so that their worth is learnt too.
const EXPLORATION: f32 = 0.08;
const BEST_FEW: usize = 10;
/// How many moves the network chooses among, for the rolls that did not happen.
const GUESSES: usize = 2;

/// A position before the roll.
struct Turn {
    /// Its target is the network's own estimate, so far.
    sample: Sample,
    /// How much better than that estimate the position seemed one roll later.
    surprise: Chances,
    /// How much of the later surprises counts too. None does after a move that was not the best.
    trace: f64,
}

pub fn play(estimator: &Estimator, mut state: State, rng: &mut Rng) -> Result<Vec<Sample>> {
    let (mut keep_going, mut cache, rules) = (|| true, Cache::default(), state.rules());
    let mut search = Search::new(estimator, &mut keep_going);
    let mut sample = |state: &State, target| Sample { inputs: estimator.inputs(state, &mut cache), target };
    let effort = SearchEffort { draws: Filter { few: 2, margin: 0.003, most: 3 }, ..SearchEffort::depth(0) };
    let (mut turns, mut samples) = (Vec::new(), Vec::new());
    while state.phase() == Phase::Roll && turns.len() < MAX_TURNS {
        // A roll that wins has nothing to teach, so the game goes on with one that doesn't.
        let winning = search.winning_rolls(&state)?;
        let others = rules.rolls().filter(|&roll| !winning.contains(roll));
        let ways: Vec<_> = others.flat_map(|roll| repeat_n(roll, roll.ways().into())).collect();
        let (goes_on, rolled) = (ways.len() as f64 / f64::from(rules.ways()), rng.choice(ways));
        let (expected, mut surprise) = (search.static_eval(&state)?, [0.0; 4]);
        add_share(&mut surprise, -1.0, expected);
        let Some(rolled) = rolled else {
            add_share(&mut surprise, 1.0, won_by(state.player()));
            turns.push(Turn { sample: sample(&state, expected), surprise, trace: 0.0 });
            break;
        };
        let moves = state.roll(rolled)?.moves(MOVE_LIMIT)?;
        let found = search.shortlist(&moves, effort)?;
        // The mean of every roll's guess, corrected by how much the real move improves on the guess for this roll.
        add_share(&mut surprise, goes_on, found[0].chances);
        for (roll, (_, guess)) in rules.rolls().zip(search.replies(&state, Some(GUESSES))?) {
            let chance = f64::from(roll.ways()) / f64::from(rules.ways());
            add_share(&mut surprise, chance - goes_on * f64::from(roll == rolled), guess);
        }
        let explores = rng.f32() < EXPLORATION;
        turns.push(Turn { sample: sample(&state, expected), surprise, trace: if explores { 0.0 } else { LAMBDA } });

        // To learn to guess at a draw: one that was worth averaging over the deck, and any in the list.
        let averaged = found.iter().filter(|each| each.look == Look::Static && moves.end(each.index).draws());
        samples.extend(
            rng.choice(averaged.collect::<Vec<_>>()).map(|draw| sample(&moves.after(draw.index), draw.chances)),
        );
        for any in [(); 2].map(|()| moves.after(rng.usize(..moves.len()))) {
            if any.phase() == Phase::Draw {
                samples.push(sample(&any, search.evaluate(&any, 0)?));
            }
        }

        if rng.f64() >= goes_on {
            break;
        }
        state = moves.after(found[if explores { rng.usize(..found.len().min(BEST_FEW)) } else { 0 }].index);
        if state.phase() == Phase::Draw
            && let Outcome::Card(card) = state.outcome(rng.f64())?
        {
            state = search.drawn(&state, card)?.0;
        }
    }
    let mut later = [0.0; 4];
    for mut turn in turns.into_iter().rev() {
        add_share(&mut turn.surprise, turn.trace, later);
        add_share(&mut turn.sample.target, 1.0, turn.surprise);
        samples.push(turn.sample);
        later = turn.surprise;
    }
    Ok(samples)
}
