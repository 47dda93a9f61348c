//! Choosing a move, and looking ahead by expectimax over the rolls and the real deck.
//!
//! A decision passes through three filters, each dearer than the last: the network judges a shortlist, the draws of
//! the best few are averaged over the deck, and the best few of those are searched. A search chooses each reply
//! without looking ahead, and follows only that one.

use std::cmp::Ordering;

use fearless_simd::dispatch;

use super::evaluators::{Cache, Estimator, Evaluator};
use super::network::DOUBT;
use super::replies::Plans;
use super::rolls::Rolls;
use super::shortlist::{RoughScores, WIN, each_rough_score};
use super::{Chances, add_share, won_by};
use crate::error::{Error, Result};
use crate::game::{Card, Phase, Roll, State};
use crate::movegen::Moves;

/// The deepest search, in rolls.
pub const MAX_DEPTH: u8 = 3;

/// Past this many moves, the engine leaves out those that spend the most keepers, but never a win.
pub const MOVE_LIMIT: usize = 1_000_000;

/// How many likely moves the network chooses among, for a reply that is guessed.
const GUESSES: usize = 3;

/// How many of a decision's moves pass one filter: the best `few`, if they are within `margin` of the very best.
///
/// A closer look can lower a score, so that a move which has had none comes out on top. That one then gets a look
/// too, up to `most` in all.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub few: usize,
    pub margin: f64,
    pub most: usize,
}

/// How much work goes into a decision.
#[derive(Clone, Copy, Debug)]
pub struct SearchEffort {
    /// How many moves the network judges, besides the best of each group.
    pub shortlist: usize,
    /// Which draws are averaged over the deck.
    pub draws: Filter,
    /// Which moves are searched, and how many rolls deep.
    pub searches: Filter,
    pub depth: u8,
    /// Whether a search lists the replies to the first roll rather than guessing them, and follows every card.
    pub is_thorough: bool,
}

impl SearchEffort {
    /// For a search of this many rolls.
    pub fn depth(depth: u8) -> Self {
        let searches = Filter { few: 5, margin: 0.03, most: 12 };
        let draws = if depth > 0 { searches } else { Filter { few: 3, margin: 0.01, most: 12 } };
        Self { shortlist: 24, draws, searches, depth, is_thorough: true }
    }

    /// `expert` looks one roll ahead, and only where the choice is close.
    pub fn expert(players: usize) -> Self {
        let searches = Filter { few: 3, margin: 0.01 / (players - 1) as f64, most: 6 };
        Self { searches, depth: 1, is_thorough: false, ..Self::depth(0) }
    }
}

/// How closely a move has been judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    /// By the evaluator, which guessed at the card that the move earns.
    Guessed,
    /// By the evaluator, for every card if the move earns one.
    Static,
    Searched,
}

/// A move, by its index in a list, and the chances after it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub index: usize,
    pub chances: Chances,
    pub look: Look,
    /// It breaks ties, which arise when the result is certain.
    rough_score: i32,
}

impl Candidate {
    /// The better move is the lesser.
    fn order(&self, other: &Self, mover: usize) -> Ordering {
        let by_chance = other.chances[mover].total_cmp(&self.chances[mover]);
        by_chance.then(other.rough_score.cmp(&self.rough_score)).then(self.index.cmp(&other.index))
    }
}

pub struct Search<'a> {
    evaluator: &'a dyn Evaluator,
    keep_going: &'a mut dyn FnMut() -> bool,
    cache: Cache,
    /// How many positions the evaluator has judged since `keep_going` was last asked.
    unchecked: usize,
}

impl<'a> Search<'a> {
    /// A search ends with [`Error::Interrupted`] soon after `keep_going` says no.
    pub fn new(evaluator: &'a dyn Evaluator, keep_going: &'a mut dyn FnMut() -> bool) -> Self {
        Self { evaluator, keep_going, cache: Cache::default(), unchecked: 0 }
    }

    /// The chances in a state that waits for no decision, without looking ahead. A draw is guessed at.
    #[inline]
    pub fn static_eval(&mut self, state: &State) -> Result<Chances> {
        self.unchecked = (self.unchecked + 1) % 512;
        if self.unchecked == 0 && !(self.keep_going)() {
            return Err(Error::Interrupted);
        }
        Ok(state.winner().map_or_else(|| self.evaluator.static_eval(state, &mut self.cache), won_by))
    }

    /// The chances in any phase, looking `depth` rolls ahead.
    pub fn evaluate(&mut self, state: &State, depth: u8) -> Result<Chances> {
        if state.is_deciding() {
            let moves = self.moves(state)?;
            return Ok(self.shortlist(&moves, SearchEffort::depth(depth))?[0].chances);
        }
        self.value(state, if self.evaluator.is_exact() { 0 } else { depth }, true)
    }

    /// The moves that the engine considers.
    pub fn moves(&mut self, state: &State) -> Result<Moves> {
        state.moves_while(MOVE_LIMIT, &mut self.keep_going)
    }

    /// The moves among which the best is likely to be, best first.
    pub fn shortlist(&mut self, moves: &Moves, effort: SearchEffort) -> Result<Vec<Candidate>> {
        let Some(estimator) = self.evaluator.estimator().filter(|_| moves.len() > effort.shortlist) else {
            return self.rank(moves, effort);
        };
        let (mover, rough) = (moves.before().player().index(), RoughScores::new(&estimator.encoder.facts, moves));
        let mut judge = |index| self.judge(index, &moves.after(index), rough.scores[index]);
        if let Some(win) = rough.leaders().filter(|&index| rough.scores[index] == WIN).min() {
            return Ok(vec![judge(win)?]);
        }
        let mut found: Vec<_> = rough.leaders().map(&mut judge).collect::<Result<_>>()?;
        for index in rough.followers(found.iter().map(|leader| leader.chances[mover]), effort.shortlist) {
            found.push(judge(index)?);
        }
        self.refined(moves, found, effort)
    }

    /// Every move, best first.
    pub fn rank(&mut self, moves: &Moves, effort: SearchEffort) -> Result<Vec<Candidate>> {
        let mut rough = Vec::with_capacity(moves.len());
        match self.evaluator.estimator() {
            Some(estimator) => each_rough_score(&estimator.encoder.facts, moves, |_, score, _| rough.push(score)),
            None => moves.each_end(|end| rough.push(if end.wins(moves.before().player()) { WIN } else { 0 })),
        }
        let mut found = Vec::with_capacity(moves.len());
        for (index, (after, rough_score)) in moves.iter().zip(rough).enumerate() {
            found.push(self.judge(index, &after, rough_score)?);
        }
        self.refined(moves, found, effort)
    }

    #[inline]
    fn judge(&mut self, index: usize, after: &State, rough_score: i32) -> Result<Candidate> {
        let look = if after.phase() == Phase::Draw { Look::Guessed } else { Look::Static };
        Ok(Candidate { index, chances: self.static_eval(after)?, look, rough_score })
    }

    /// Sorts the candidates, and looks more closely at the best few.
    fn refined(&mut self, moves: &Moves, mut found: Vec<Candidate>, effort: SearchEffort) -> Result<Vec<Candidate>> {
        let mover = moves.before().player().index();
        found.sort_unstable_by(|a, b| a.order(b, mover));
        if self.evaluator.is_exact() || found[0].rough_score == WIN {
            return Ok(found);
        }
        self.look_closer(moves, &mut found, Look::Static, effort)?;
        let is_close = |second: &Candidate| second.chances[mover] + effort.searches.margin >= found[0].chances[mover];
        if effort.depth > 0 && (effort.is_thorough || found.get(1).is_some_and(is_close)) {
            self.look_closer(moves, &mut found, Look::Searched, effort)?;
        }
        Ok(found)
    }

    /// Gives this look to the candidates that pass its filter, and keeps them sorted.
    fn look_closer(&mut self, moves: &Moves, found: &mut [Candidate], look: Look, effort: SearchEffort) -> Result<()> {
        let (mover, filter) =
            (moves.before().player().index(), if look == Look::Static { effort.draws } else { effort.searches });
        let (least, mut before, mut since) = (found[0].chances[mover] - filter.margin, 0.0, 0.0);
        for done in 0..filter.most {
            let Some(at) = found.iter().position(|each| each.look < look) else { break };
            let mut next = found[at];
            if at > 0 && (done >= filter.few || next.chances[mover] < least) {
                break;
            }
            let after = moves.after(next.index);
            if next.look == Look::Guessed {
                next.chances = self.value(&after, 0, true)?;
            }
            if look == Look::Searched {
                next.chances = self.deepen(&after, next.chances, effort.depth, effort.is_thorough)?;
            }
            (before, since) = (before + found[at].chances[mover], since + next.chances[mover]);
            found[at] = Candidate { look, ..next };
            let is_better = |other: &Candidate| other.order(&next, mover).is_lt();
            let (rise, fall) = (found[..at].partition_point(is_better), found[at + 1..].partition_point(is_better));
            found[rise..=at].rotate_right(1);
            found[at..=at + fall].rotate_left(1);
        }
        if look == Look::Searched && found[0].look < look && since < before {
            // Every search lowered its move, so the evaluator overrates the whole position, and the other moves with it.
            for Candidate { chances, .. } in found.iter_mut().filter(|each| each.look < look) {
                let mine = chances[mover] * since / before;
                *chances = chances.map(|chance| chance * (1.0 - mine) / (1.0 - chances[mover]).max(f64::MIN_POSITIVE));
                chances[mover] = mine;
            }
            found.sort_unstable_by(|a, b| a.order(b, mover));
        }
        Ok(())
    }

    /// The chances in a state that waits for no decision, over every roll or card.
    fn value(&mut self, state: &State, depth: u8, is_thorough: bool) -> Result<Chances> {
        let (mut total, mut ways) = ([0.0; 4], 0.0);
        let mut add = |count: u32, chances| {
            add_share(&mut total, count.into(), chances);
            ways += f64::from(count);
        };
        match state.phase() {
            Phase::Draw => {
                for kind in state.rules().kinds().filter(|kind| state.deck().contains(kind.slot)) {
                    let (after, chances) = self.drawn(state, kind.card)?;
                    add(state.deck().count(kind.slot), self.deepen(&after, chances, depth, is_thorough)?);
                }
            }
            Phase::Roll if depth > 0 => {
                let guesses = Some(GUESSES).filter(|_| !is_thorough);
                for (roll, (after, mut chances)) in state.rules().rolls().zip(self.replies(state, guesses)?) {
                    if depth > 1 && !is_thorough && after.phase() == Phase::Draw {
                        chances = self.value(&after, 0, true)?;
                    }
                    add(roll.ways().into(), self.deepen(&after, chances, depth - 1, false)?);
                }
            }
            _ => return self.static_eval(state),
        }
        Ok(total.map(|sum| sum / ways))
    }

    /// Improves on `shallow`, which holds the state's chances at depth 0.
    fn deepen(&mut self, state: &State, mut shallow: Chances, depth: u8, is_thorough: bool) -> Result<Chances> {
        if depth == 0 || state.phase() == Phase::Over {
            return Ok(shallow);
        } else if is_thorough || state.phase() == Phase::Roll {
            return self.value(state, depth, is_thorough);
        } else if shallow.contains(&1.0) {
            return Ok(shallow);
        }
        // Most cards leave the board alone, so what a search finds with no card is taken to hold for them all.
        let next = state.passed();
        add_share(&mut shallow, 1.0, self.value(&next, depth, false)?);
        add_share(&mut shallow, -1.0, self.static_eval(&next)?);
        shallow[..state.players()].iter_mut().for_each(|chance| *chance = chance.max(DOUBT));
        Ok(shallow.map(|chance| chance / shallow.iter().sum::<f64>()))
    }

    /// The state once this card is drawn and any choice that it leaves is made, and the chances there.
    pub fn drawn(&mut self, state: &State, card: Card) -> Result<(State, Chances)> {
        let choosing = State { phase: Phase::Choose(card), ..*state };
        let choices = if card.is_keeper() { Vec::new() } else { choosing.choices(card) };
        match self.best_of(state, choices.into_iter().map(|step| choosing.after(step)), |after| *after)? {
            Some(best) => Ok(best),
            None => state.draw(card).and_then(|after| Ok((after, self.static_eval(&after)?))),
        }
    }

    /// Whichever choice leads to the state that is best for the player of `before`, and the chances there.
    #[inline(always)]
    fn best_of<T>(
        &mut self,
        before: &State,
        choices: impl Iterator<Item = T>,
        state_of: impl Fn(&T) -> State,
    ) -> Result<Option<(T, Chances)>> {
        let (mover, mut best) = (before.player().index(), None::<(T, Chances)>);
        for choice in choices {
            let chances = self.static_eval(&state_of(&choice))?;
            if best.as_ref().is_none_or(|best| chances[mover] > best.1[mover]) {
                best = Some((choice, chances));
            }
        }
        Ok(best)
    }

    /// The rolls with which the player who is about to roll can win. Only a network's tables know any.
    pub fn winning_rolls(&self, state: &State) -> Result<Rolls> {
        let Some(estimator) = self.evaluator.estimator() else { return Ok(Rolls::NONE) };
        let (facts, player) = (&estimator.encoder.facts, estimator.encoder.facts.player(state, state.player()));
        if player.restricted {
            return Ok(Rolls::NONE);
        }
        let mut winning = facts.finishing(player.low, player.high, player.shifts);
        if player.sweeps > 0 && !player.is_alone() {
            // A pawn may get home more easily once its partner has swept it back to Start.
            let hopeful =
                facts.finishing(0, player.low, player.shifts) | facts.finishing(0, player.high, player.shifts);
            let hopeful = hopeful.without(winning);
            for roll in state.rules().rolls().filter(|&roll| hopeful.contains(roll)) {
                if state.roll(roll)?.winning_move()?.is_some() {
                    winning |= Rolls::only(roll);
                }
            }
        }
        Ok(winning)
    }

    /// For each roll in order, the state after the reply to it and the chances there.
    ///
    /// With `guesses`, the network chooses among that many likely moves, four at most. Otherwise they are chosen as at depth 0.
    pub fn replies(&mut self, state: &State, guesses: Option<usize>) -> Result<Vec<(State, Chances)>> {
        let (winning, evaluator) = (self.winning_rolls(state)?, self.evaluator);
        let won = (State { phase: Phase::Over, ..*state }, won_by(state.player()));
        let guessing = evaluator.estimator().zip(guesses);
        if let Some((estimator, count)) = guessing
            && let Some(destinations) = &estimator.encoder.destinations
            && !state.restricted().contains(state.player())
        {
            return dispatch!(estimator.level, _ => {
                let (plans, mut replies) = (Plans::new(&estimator.encoder.facts, destinations, state), Vec::with_capacity(55));
                for &roll in &estimator.encoder.facts.arithmetic.rolls {
                    replies.push(if winning.contains(roll) { won } else { self.guessed_reply(state, &plans, roll, count)? });
                }
                Ok(replies)
            });
        }
        let reply = |roll| {
            if winning.contains(roll) {
                return Ok(won);
            }
            let moves = self.moves(&state.roll(roll)?)?;
            match guessing {
                Some((estimator, count)) => self.likely_reply(estimator, &moves, count),
                None => self
                    .shortlist(&moves, SearchEffort::depth(0))
                    .map(|found| (moves.after(found[0].index), found[0].chances)),
            }
        };
        state.rules().rolls().map(reply).collect()
    }

    #[inline(always)]
    fn guessed_reply(&mut self, state: &State, plans: &Plans, roll: Roll, count: usize) -> Result<(State, Chances)> {
        let best = self.best_of(state, plans.guesses(roll, count), |&turn| state.with_turn(turn))?;
        let (mut turn, mut chances) = best.expect("every roll has a move");
        if let Some(restricting) = plans.restricting(turn).filter(|_| count > 1) {
            let (mover, other) = (state.player().index(), self.static_eval(&state.with_turn(restricting))?);
            if other[mover] > chances[mover] {
                (turn, chances) = (restricting, other);
            }
        }
        Ok((state.with_turn(turn), chances))
    }

    /// The best of the `count` listed moves that have the highest rough scores.
    fn likely_reply(&mut self, estimator: &Estimator, moves: &Moves, count: usize) -> Result<(State, Chances)> {
        let (mut best, mut index) = ([i64::MIN; 4], 0);
        each_rough_score(&estimator.encoder.facts, moves, |_, score, _| {
            let mut key = i64::from(score) << 32 | index;
            best.iter_mut().for_each(|kept| (*kept, key) = (key.max(*kept), key.min(*kept)));
            index += 1;
        });
        let likely = best.into_iter().take(count.min(moves.len())).map(|key| moves.after(key as u32 as usize));
        Ok(self.best_of(moves.before(), likely, |after| *after)?.expect("every roll has a move"))
    }
}
