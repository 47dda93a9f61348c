//! A rough score for a move, in turns. It is far cheaper than the network, which it spares most of a long list.
//!
//! The score is good at comparing moves that differ only in where the mover's pawns end. It is poor at weighing a
//! bump, a restriction, a card or a keeper, whose worth depends on how the race stands. So moves are grouped by those
//! effects, the network judges the best of each group, and its verdict decides how many more each group may send.

use std::collections::BTreeMap;

use super::GOAL;
use super::facts::{Facts, slot, spaces};
use crate::game::{Card, Pair};
use crate::movegen::{End, Moves};

// What each is worth, in turns. These and the weights in `pawn_score` were tuned to agree with the network in `classic`.
pub const SHIFT: f32 = 1.05;
pub const SWEEP: f32 = 0.3;
pub const DRAW: f32 = 1.0;
const RESTRICT: f32 = 0.85;
const RIVAL_RESTRICTED: f32 = 0.7;

/// How many turns of rough score match one unit of the network's log-odds.
const TURNS_PER_LOGIT: f32 = 2.5;
/// A move that seems this many turns worse than the best is not worth judging.
const HOPELESS: f32 = 1.4;

/// Scores are whole numbers of these parts of a turn, so that they sort quickly.
const PARTS: f32 = 4096.0;
/// The score of a move that wins.
pub const WIN: i32 = i32::MAX;

/// The part of the score that comes from the spaces of a mover who holds these shifts.
#[inline(always)]
pub fn pawn_score(facts: &Facts, low: usize, high: usize, shifts: usize) -> f32 {
    let behind = facts.last_pawn_turns(low, shifts);
    if high == GOAL {
        0.35 * facts.chance(facts.finish(low, shifts).rolls) - 0.28 * (behind + facts.turns(GOAL, low)) - 0.6
    } else {
        let saved = facts.turns(GOAL, low) + facts.turns(GOAL, high) - behind - facts.last_pawn_turns(high, shifts);
        0.25 * saved - 0.8 * facts.turns(high, low)
    }
}

/// Calls `visit` with each move and its rough score, and whether it may differ from the move before in anything
/// but the mover's pawns.
#[inline(always)]
pub fn each_rough_score(facts: &Facts, moves: &Moves, mut visit: impl FnMut(End, i32, bool)) {
    let (before, mover) = (moves.before(), moves.before().player());
    let draw = DRAW * f32::from(facts.rules.has_cards());
    let (mut run, mut shifts, mut rest) = (None, 0, 0.0);
    moves.each_end(
        #[inline(always)]
        |end| {
            let key = Some((end.board.with_pair(mover, Pair::START), end.hand, end.restricted));
            let is_new = std::mem::replace(&mut run, key) != key;
            if is_new {
                shifts = facts.shifts_in(end.hand);
                let [sweeps, restricts] = [Card::Sweep, Card::Restrict].map(|card| end.hand.count(slot(card)) as f32);
                let setback = |rival| {
                    let [low, high] = spaces(end.board.pair(rival));
                    facts.turns(low, high) + RIVAL_RESTRICTED * f32::from(end.restricted.contains(rival))
                };
                let rivals: f32 = before.seats().filter(|&seat| seat != mover).map(setback).sum();
                let keepers = SHIFT * shifts.count_ones() as f32 + SWEEP * sweeps + RESTRICT * restricts;
                rest = keepers + rivals / (before.players() - 1) as f32;
            }
            let [low, high] = spaces(end.board.pair(mover));
            let score = pawn_score(facts, low, high, shifts) + rest + draw * f32::from(end.draws());
            visit(end, if low == GOAL { WIN } else { (score * PARTS) as i32 }, is_new);
        },
    );
}

/// The rough scores of a list of moves, and their groups.
pub struct RoughScores {
    pub scores: Vec<i32>,
    groups: Vec<u32>,
    /// By group, its best score and the move that has it. Some groups are empty.
    leaders: Vec<Option<(i32, usize)>>,
}

impl RoughScores {
    pub fn new(facts: &Facts, moves: &Moves) -> Self {
        let (mut scores, mut groups) = (Vec::with_capacity(moves.len()), Vec::with_capacity(moves.len()));
        let (mover, mut effects, mut first_group, mut leaders) = (moves.before().player(), BTreeMap::new(), 0, vec![]);
        each_rough_score(facts, moves, |end, score, is_new| {
            if is_new {
                let shifts = facts.shifts_in(end.hand).count_ones();
                let effect = (end.board.with_pair(mover, Pair::START), end.restricted, shifts);
                // Each effect has four groups: with and without a card, and with and without a pawn home.
                first_group = *effects.entry(effect).or_insert(leaders.len());
                leaders.resize(4 * effects.len(), None);
            }
            let is_home = spaces(end.board.pair(mover))[1] == GOAL;
            let group = first_group + 2 * usize::from(end.draws()) + usize::from(is_home);
            if leaders[group].is_none_or(|(best, _)| score > best) {
                leaders[group] = Some((score, scores.len()));
            }
            scores.push(score);
            groups.push(group as u32);
        });
        Self { scores, groups, leaders }
    }

    /// The best move of each group.
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        self.leaders.iter().flatten().map(|&(_, index)| index)
    }

    /// Up to `size` more moves that are worth judging, given the mover's chance after each of [`Self::leaders`].
    pub fn followers(&self, chances: impl Iterator<Item = f64>, size: usize) -> Vec<usize> {
        // What to add to the scores in each group, so that its leader's agrees with the network.
        let (mut corrections, mut best) = (vec![0; self.leaders.len()], i32::MIN);
        for (leader, chance) in self.leaders().zip(chances) {
            let chance = (chance as f32).clamp(1e-6, 1.0 - 1e-6);
            let score = (libm::logf(chance / (1.0 - chance)) * TURNS_PER_LOGIT * PARTS) as i32;
            corrections[self.groups[leader] as usize] = score - self.scores[leader];
            best = best.max(score);
        }
        let (least, mut keys) = (best - (HOPELESS * PARTS) as i32, Vec::with_capacity(8 * size));
        for (index, (&score, &group)) in self.scores.iter().zip(&self.groups).enumerate() {
            let score = score + corrections[group as usize];
            if score >= least && self.leaders[group as usize].is_some_and(|(_, leader)| leader != index) {
                // The index breaks ties, so that the sorting algorithm has no say.
                keys.push(-i64::from(score) << 32 | index as i64);
            }
        }
        if keys.len() > size {
            keys.select_nth_unstable(size);
        }
        keys.iter().take(size).map(|&key| key as u32 as usize).collect()
    }
}
