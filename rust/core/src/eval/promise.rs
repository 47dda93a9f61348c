//! A rough score for a move, a fiftieth of the cost of a glance, which spares the network most of a long list.
//!
//! It is a lead in turns. The weights were tuned so that a shortlist of eight loses the least in `classic`.

use super::facts::Facts;
use super::view::{self, GOAL, Hand};
use crate::movegen::Moves;

const SHIFT: f32 = 0.8;
const SWEEP: f32 = 0.35;
const RESTRICT: f32 = 0.85;
const DRAW: f32 = 0.95;
const RIVAL_RESTRICTED: f32 = 0.7;

/// The `size` most promising of a longer list of moves, in no order.
#[inline(always)]
pub fn shortlist(facts: &Facts, moves: &Moves, size: usize) -> Vec<usize> {
    let mut keys = Vec::with_capacity(moves.len());
    for index in 0..moves.len() {
        // The index breaks ties, so that the sorting algorithm has no say.
        keys.push(i64::from((promise(facts, moves, index) * -4096.0) as i32) << 32 | index as i64);
    }
    keys.select_nth_unstable(size).0.iter().map(|&key| key as u32 as usize).collect()
}

#[inline(always)]
fn promise(facts: &Facts, moves: &Moves, index: usize) -> f32 {
    let (before, board) = (moves.before(), moves.board(index));
    let ([low, high], hand) = (view::spaces(board, before.player()), Hand::new(&facts.rules, moves.hand(index)));
    let (behind, ahead) = (facts.finishes.get(low, hand.shifts), facts.finishes.get(high, hand.shifts));
    let race = if low == GOAL {
        return f32::MAX;
    } else if high == GOAL {
        0.05 + 0.2 * facts.chance(behind.rolls) - 0.4 * behind.turns - 0.3 * facts.turns(low, high)
    } else {
        let saved = facts.turns(low, GOAL) + facts.turns(high, GOAL) - behind.turns - ahead.turns;
        0.25 * saved - 0.8 * facts.turns(low, high)
    };
    let keepers = SHIFT * hand.count as f32 + SWEEP * hand.sweeps as f32 + RESTRICT * hand.restricts as f32;
    let mut rivals = 0.0;
    for rival in before.seats() {
        if rival != before.player() {
            let [low, high] = view::spaces(board, rival);
            rivals += facts.turns(low, high) + RIVAL_RESTRICTED * f32::from(moves.restricted(index).contains(rival));
        }
    }
    let draw = DRAW * f32::from(facts.rules.has_cards() && moves.draws(index));
    race + keepers + draw + rivals / (before.players() - 1) as f32
}
