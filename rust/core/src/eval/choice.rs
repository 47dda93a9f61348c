//! Choosing a move without looking ahead.

use super::{Chances, Evaluator, add_share};
use crate::error::Result;
use crate::game::{Phase, Rules, State};
use crate::movegen::Moves;

/// How many of a decision's moves get each kind of look.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// The longest list of moves to make.
    pub limit: usize,
    /// Moves that the evaluator glances at.
    pub glances: usize,
    /// Moves whose draw is averaged over the deck, if a guess puts them within `doubt` of the best.
    pub draws: usize,
    pub doubt: f32,
}

impl Filter {
    /// For a move that is played, or whose worth is reported.
    pub fn careful(rules: Rules) -> Self {
        // The network's guess at a draw knows nothing of what is written on the blanks.
        let is_blind = rules.blanks.iter().any(|card| !card.is_keeper());
        let (draws, doubt) = if is_blind { (12, 1.0) } else { (3, 0.01) };
        Self { limit: Moves::DEFAULT_LIMIT, glances: 48, draws, doubt }
    }

    /// For a reply that a search only imagines.
    pub fn hasty(rules: Rules) -> Self {
        Self { limit: 500, glances: if rules.has_cards() { 6 } else { 4 }, draws: 0, doubt: 0.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub index: usize,
    pub chances: Chances,
    /// Whether its chances rest on a guess at a draw.
    pub is_guess: bool,
}

/// The moves that pass the filter, best first. If any draw is averaged, the guesses come last.
pub fn candidates(evaluator: &dyn Evaluator, moves: &Moves, filter: Filter) -> Result<Vec<Candidate>> {
    let mover = moves.before().player().index();
    let glance = |index| {
        let after = moves.after(index);
        Candidate { index, chances: evaluator.glance(&after), is_guess: after.phase() == Phase::Draw }
    };
    let mut found: Vec<_> = evaluator.shortlist(moves, filter.glances).into_iter().map(glance).collect();
    sort(&mut found, mover);
    if filter.draws > 0 {
        let mut best = found.iter().find(|each| !each.is_guess).map_or(f32::MIN, |each| each.chances[mover]);
        for guess in found.iter_mut().filter(|each| each.is_guess).take(filter.draws) {
            if guess.chances[mover] + filter.doubt < best || best == 1.0 {
                break;
            }
            (guess.chances, guess.is_guess) = (over_the_deck(evaluator, &moves.after(guess.index))?, false);
            best = best.max(guess.chances[mover]);
        }
        sort(&mut found, mover);
        found.sort_by_key(|each| each.is_guess);
    }
    Ok(found)
}

/// Best first, and the first listed of equals.
pub(super) fn sort(found: &mut [Candidate], mover: usize) {
    found.sort_unstable_by(|a, b| b.chances[mover].total_cmp(&a.chances[mover]).then(a.index.cmp(&b.index)));
}

/// For a state in which a card has just been drawn: where the best choice that it leaves leads, and the chances.
pub fn drawn(evaluator: &dyn Evaluator, state: State) -> Result<(State, Chances)> {
    let judged = |state: State| (state, evaluator.glance(&state));
    if !state.is_deciding() {
        return Ok(judged(state));
    }
    let (mover, choices) = (state.player().index(), state.steps()?.into_iter().map(|step| judged(state.after(step))));
    let best = choices.reduce(|best, next| if next.1[mover] > best.1[mover] { next } else { best });
    Ok(best.expect("every decision has a step"))
}

/// The chances before a draw.
pub(super) fn over_the_deck(evaluator: &dyn Evaluator, state: &State) -> Result<Chances> {
    let mut mean = [0.0; 4];
    for (share, card) in state.chances()? {
        add_share(&mut mean, share as f32, drawn(evaluator, state.resolve(card)?)?.1);
    }
    Ok(mean)
}
