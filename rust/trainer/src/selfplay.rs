//! One game of the network against itself, and what it should learn from it: TD(λ).

use std::iter::repeat_n;

use fastrand::Rng;
use primeclimb_core::Result;
use primeclimb_core::eval::{Chances, Estimator, Evaluator, Filter, add_share, candidates, drawn, won_by};
use primeclimb_core::game::{Phase, State};

use crate::learner::Sample;

/// Some house rules make games that hardly end.
const MAX_TURNS: usize = 150;
const LAMBDA: f32 = 0.3;
/// How often any of the best few moves is played, so that their worth is learnt too.
const EXPLORATION: f32 = 0.04;

/// Narrower than `expert`'s, for three times the games.
const WITH_CARDS: Filter = Filter { limit: 2000, glances: 14, draws: 2, doubt: 0.003 };
const WITHOUT_CARDS: Filter = Filter { glances: 6, ..WITH_CARDS };

/// A position before the roll.
struct Turn {
    /// With the network's own estimate for a target, so far.
    sample: Sample,
    /// How much better than that the best move seemed.
    surprise: Chances,
    /// How much of the later surprises counts too: none, after a move that was not the best.
    trace: f32,
}

pub fn play(estimator: &Estimator, mut state: State, rng: &mut Rng) -> Result<Vec<Sample>> {
    let sample = |state: &State, target| Sample { inputs: estimator.features.inputs(state), target };
    let filter = if state.rules().has_cards() { WITH_CARDS } else { WITHOUT_CARDS };
    let (mut turns, mut samples) = (Vec::new(), Vec::new());
    while state.phase() == Phase::Roll && turns.len() < MAX_TURNS {
        let (expected, winning) = (estimator.glance(&state), estimator.winning_rolls(&state));
        turns.push(Turn { sample: sample(&state, expected), surprise: expected.map(|chance| -chance), trace: LAMBDA });
        let turn = turns.last_mut().expect("it was just added");
        // The chance of a winning roll is known, so only the other rolls have anything to teach.
        let wins = winning.ways() as f32 / f32::from(state.rules().ways());
        add_share(&mut turn.surprise, wins, won_by(state.player()));
        let others = state.rules().rolls().filter(|&roll| !winning.contains(roll));
        let ways: Vec<_> = others.flat_map(|roll| repeat_n(roll, roll.ways().into())).collect();
        let Some(roll) = rng.choice(ways) else { break };
        let moves = state.roll(roll)?.moves(filter.limit)?;
        let mut found = candidates(estimator, &moves, filter)?;
        add_share(&mut turn.surprise, 1.0 - wins, found[0].chances);
        // A draw that was averaged over the deck is a target with no noise, so half as many will do.
        let draws: Vec<_> = found.iter().filter(|each| !each.is_guess && moves.draws(each.index)).collect();
        samples.extend(
            rng.choice(draws).filter(|_| rng.bool()).map(|draw| sample(&moves.after(draw.index), draw.chances)),
        );
        if rng.f32() < wins {
            break;
        } else if rng.f32() < EXPLORATION {
            (found[0], turn.trace) = (found[rng.usize(..found.len().min(8))], 0.0);
        }
        state = moves.after(found[0].index);
        if state.phase() == Phase::Draw {
            state = drawn(estimator, state.resolve(state.outcome(rng.f64())?)?)?.0;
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
