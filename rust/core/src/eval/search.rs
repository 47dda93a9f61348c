//! Expectimax over rolls and the real deck. Each reply is chosen without looking ahead, and only it is followed.

use super::choice::{Candidate, Filter, candidates, drawn, over_the_deck, sort};
use super::network::DOUBT;
use super::{Chances, Evaluator, add_share, won_by};
use crate::error::{Error, Result};
use crate::game::{Phase, State};
use crate::movegen::Moves;

/// Each roll deeper takes 55 times as long, and at this depth a hint with cards takes minutes.
pub const MAX_DEPTH: u8 = 3;

/// How the next roll's replies, and any draw before it, are treated.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// Every card is followed, and replies are chosen as a move that is played.
    Full,
    /// One card is followed for the whole deck, and replies are chosen in haste.
    Hasty,
}

/// Which moves get a deeper look: the best few, if they are this close to the very best.
struct Contest {
    depth: u8,
    care: Care,
    moves: usize,
    margin: f32,
}

pub struct Search<'a> {
    pub evaluator: &'a dyn Evaluator,
    /// Asked before each roll that is imagined.
    pub keep_going: &'a mut dyn FnMut() -> bool,
}

impl Search<'_> {
    /// The chances in any phase, looking `depth` rolls ahead.
    pub fn evaluate(&mut self, state: &State, depth: u8) -> Result<Chances> {
        if state.is_deciding() {
            return Ok(self.contenders(&state.moves(Moves::DEFAULT_LIMIT)?, Some(depth))?[0].chances);
        }
        self.value(state, depth, Care::Full)
    }

    /// As [`Search::evaluate`]; or with no `depth` just a glance, for states that wait for no decision.
    pub fn evaluate_all(&mut self, states: impl Iterator<Item = State>, depth: Option<u8>) -> Result<Vec<Chances>> {
        let judge = |(at, state)| match depth {
            // Asking costs a tenth of a glance.
            _ if (depth.is_some() || at % 256 == 255) && !(self.keep_going)() => Err(Error::Interrupted),
            Some(depth) => self.evaluate(&state, depth),
            None => Ok(self.evaluator.glance(&state)),
        };
        states.enumerate().map(judge).collect()
    }

    /// The move to play. With no `depth` it is `expert`'s, which looks ahead only where that pays.
    pub fn best(&mut self, moves: &Moves, depth: Option<u8>) -> Result<Candidate> {
        Ok(self.contenders(moves, depth)?[0])
    }

    /// The mover's chance after each move. [`Search::best`] has the highest, and is the first that does.
    pub fn scores(&mut self, moves: &Moves, depth: Option<u8>) -> Result<Vec<f32>> {
        let (mover, contenders) = (moves.before().player().index(), self.contenders(moves, depth)?);
        let mut scores: Vec<f32> = moves.iter().map(|after| self.evaluator.glance(&after)[mover]).collect();
        contenders.iter().for_each(|each| scores[each.index] = each.chances[mover]);
        // A move that got less of a look than the best may not outrank it.
        let (best, top) = (contenders[0].index, contenders[0].chances[mover]);
        for (index, score) in scores.iter_mut().enumerate() {
            *score = score.min(if index < best && top < 1.0 { top.next_down().max(0.0) } else { top });
        }
        Ok(scores)
    }

    /// The moves that pass the filters, with the one to play first.
    fn contenders(&mut self, moves: &Moves, depth: Option<u8>) -> Result<Vec<Candidate>> {
        let (mover, mut filter) = (moves.before().player().index(), Filter::careful(moves.before().rules()));
        // Each rival makes a look dearer.
        let rivals = (moves.before().players() - 1) as f32;
        let contest = match depth {
            Some(depth) => Contest { depth, care: Care::Full, moves: 5, margin: 0.03 },
            None => Contest { depth: 1, care: Care::Hasty, moves: 3, margin: 0.01 / rivals },
        };
        if depth > Some(0) {
            (filter.draws, filter.doubt) = (filter.draws.max(contest.moves), filter.doubt.max(contest.margin));
        }
        let mut found = candidates(self.evaluator, moves, filter)?;
        let top = found[0].chances[mover];
        let is_close = |each: &&Candidate| !each.is_guess && each.chances[mover] + contest.margin >= top;
        let close = found.iter().take(contest.moves).take_while(is_close).count();
        if contest.depth > 0 && top < 1.0 && (close > 1 || depth.is_some()) {
            for each in &mut found[..close] {
                each.chances = self.deepen(&moves.after(each.index), each.chances, contest.depth, contest.care)?;
            }
            sort(&mut found[..close], mover);
        }
        Ok(found)
    }

    /// For a state that waits for no decision.
    fn value(&mut self, state: &State, depth: u8, care: Care) -> Result<Chances> {
        let mut mean = [0.0; 4];
        match state.phase() {
            Phase::Draw => {
                for (share, card) in state.chances()? {
                    let (next, chances) = drawn(self.evaluator, state.resolve(card)?)?;
                    add_share(&mut mean, share as f32, self.deepen(&next, chances, depth, care)?);
                }
            }
            Phase::Roll if depth > 0 => {
                let (rules, winning) = (state.rules(), self.evaluator.winning_rolls(state));
                for roll in rules.rolls() {
                    let chances = match winning.contains(roll) {
                        true => won_by(state.player()),
                        false => self.reply(&state.roll(roll)?, depth - 1, care)?,
                    };
                    add_share(&mut mean, f32::from(roll.ways()), chances);
                }
                mean = mean.map(|sum| sum / f32::from(rules.ways()));
            }
            _ => mean = self.evaluator.glance(state),
        }
        Ok(mean.map(|chance| chance.min(1.0)))
    }

    fn reply(&mut self, state: &State, depth: u8, care: Care) -> Result<Chances> {
        if !(self.keep_going)() {
            return Err(Error::Interrupted);
        }
        let filter = if care == Care::Full { Filter::careful(state.rules()) } else { Filter::hasty(state.rules()) };
        let moves = state.moves(filter.limit)?;
        let best = candidates(self.evaluator, &moves, filter)?[0];
        let after = moves.after(best.index);
        let chances = if best.is_guess && depth > 0 { over_the_deck(self.evaluator, &after)? } else { best.chances };
        self.deepen(&after, chances, depth, Care::Hasty)
    }

    /// Improves on `shallow`, the state's chances at depth 0.
    fn deepen(&mut self, state: &State, mut shallow: Chances, depth: u8, care: Care) -> Result<Chances> {
        if depth == 0 {
            return Ok(shallow);
        }
        let keeper = || state.rules().keepers().find(|kind| state.deck().contains(kind.slot));
        let Some(keeper) = (care == Care::Hasty && state.phase() == Phase::Draw).then(keeper).flatten() else {
            return self.value(state, depth, care);
        };
        // Most cards leave the board alone, so what a look finds after one keeper holds for them too.
        let next = state.draw(keeper.card)?;
        add_share(&mut shallow, 1.0, self.value(&next, depth, care)?);
        add_share(&mut shallow, -1.0, self.evaluator.glance(&next));
        let chances: Chances =
            std::array::from_fn(|seat| if seat < state.players() { shallow[seat].max(DOUBT) } else { 0.0 });
        Ok(chances.map(|chance| chance / chances.iter().sum::<f32>()))
    }
}
