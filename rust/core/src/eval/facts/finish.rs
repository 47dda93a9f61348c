//! How a pawn gets home, for each space and each set of `shift` keepers in hand.

use super::arithmetic::{Arithmetic, each};
use super::rolls::{Faces, Rolls, face};
use crate::eval::view::{GOAL, Player, SHIFTS};
use crate::game::Space;

/// Enough for the turns to settle to a hundredth, from where they start.
const SWEEPS: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// The rolls that finish the pawn this turn.
    pub rolls: Rolls,
    /// The faces that finish it in at most none, one, two and three uses.
    pub uses: [Faces; 4],
    /// The turns that it needs alone, if the shifts are kept for its last.
    pub turns: f32,
}

pub struct Finishes {
    /// By space, and then by hand.
    table: Vec<Finish>,
    hands: usize,
    four_uses: bool,
}

impl Finishes {
    /// `turns` are those of a last pawn with no keeper, by space.
    pub fn new(arithmetic: &Arithmetic, turns: &[f32], has_cards: bool) -> Self {
        let hands = if has_cards { 1 << SHIFTS } else { 1 };
        let table = vec![Finish::default(); Space::COUNT * hands];
        let mut finishes = Self { table, hands, four_uses: arithmetic.doubles == 4 };
        (0..hands).for_each(|hand| finishes.find_rolls(arithmetic, hand));
        finishes.find_turns(arithmetic, turns);
        finishes
    }

    #[inline(always)]
    pub fn get(&self, space: usize, hand: usize) -> &Finish {
        &self.table[space * self.hands + hand]
    }

    /// The rolls that finish both of a player's pawns, and the fewest turns that the two need one after the
    /// other, over every way to share the shifts between them. A restriction is ignored, and so is the
    /// rare win that sweeps the player's own pawn back to the start.
    #[inline(always)]
    pub fn both(&self, player: &Player) -> (Rolls, f32) {
        let hand = player.hand.shifts;
        if player.is_alone() {
            let last = self.get(player.low, hand);
            return (last.rolls, last.turns);
        }
        let (mut rolls, mut turns, mut share) = (Rolls::NONE, f32::MAX, hand);
        loop {
            let (low, high) = (self.get(player.low, share), self.get(player.high, hand ^ share));
            turns = if low.turns + high.turns < turns { low.turns + high.turns } else { turns };
            rolls |= Rolls::pairing(low.uses[1], high.uses[1]);
            rolls |= if low.uses[0] != 0 { high.rolls } else { Rolls::NONE };
            rolls |= if high.uses[0] != 0 { low.rolls } else { Rolls::NONE };
            if self.four_uses {
                let ([_, a1, a2, a3], [_, b1, b2, b3]) = (low.uses, high.uses);
                rolls |= Rolls::doubles(a1 & b3 | a2 & b2 | a3 & b1);
            }
            if share == 0 {
                return (rolls, turns);
            }
            share = (share - 1) & hand;
        }
    }

    /// Fills in one hand, given every smaller one: the first step is a shift or a die.
    fn find_rolls(&mut self, arithmetic: &Arithmetic, hand: usize) {
        let every = arithmetic.rolls.iter().fold(0, |faces, roll| faces | face(roll.low()));
        let (mut uses, mut rolls) = ([[0; Space::COUNT]; 5], [Rolls::NONE; Space::COUNT]);
        (uses[0][GOAL], rolls[GOAL]) = (every, Rolls::pairing(every, every));
        for space in 0..GOAL {
            for shift in (1..=SHIFTS).filter(|shift| hand >> (shift - 1) & 1 == 1) {
                for to in [space + shift, space.wrapping_sub(shift)].into_iter().filter(|&to| to <= GOAL) {
                    let rest = self.get(to, hand ^ 1 << (shift - 1));
                    rolls[space] |= rest.rolls;
                    uses.iter_mut().zip(rest.uses).for_each(|(faces, rest)| faces[space] |= rest);
                }
            }
        }
        for count in 1..uses.len() {
            for (space, steps) in arithmetic.steps.iter().enumerate() {
                let fewer = &uses[count - 1];
                uses[count][space] |= steps.iter().fold(fewer[space], |faces, &(die, to)| faces | die & fewer[to]);
            }
        }
        for (space, steps) in arithmetic.steps.iter().enumerate() {
            let doubles = rolls[space] | Rolls::doubles(uses[arithmetic.doubles][space]);
            let rolls = steps.iter().fold(doubles, |rolls, &(die, to)| rolls | Rolls::pairing(die, uses[1][to]));
            let uses = std::array::from_fn(|count| uses[count][space]);
            self.table[space * self.hands + hand] = Finish { rolls, uses, turns: 0.0 };
        }
        if hand == 0 {
            // Magic finishes pawns too.
            for (space, ends) in arithmetic.ends.iter().enumerate() {
                for (&roll, _) in arithmetic.rolls.iter().zip(ends).filter(|&(_, ends)| ends >> GOAL == 1) {
                    self.table[space * self.hands].rolls |= Rolls::only(roll);
                }
            }
        }
    }

    /// Value iteration, for all hands side by side.
    fn find_turns(&mut self, arithmetic: &Arithmetic, without_keepers: &[f32]) {
        let ways: f32 = arithmetic.rolls.iter().map(|roll| f32::from(roll.ways())).sum();
        let mut turns: Vec<Vec<f32>> = without_keepers.iter().map(|&turns| vec![turns; self.hands]).collect();
        let mut best = vec![0.0; self.hands];
        for space in (0..SWEEPS).flat_map(|_| (0..GOAL).rev()) {
            let mut mean = vec![1.0; self.hands];
            let finishes = &self.table[space * self.hands..][..self.hands];
            for (&roll, &ends) in arithmetic.rolls.iter().zip(&arithmetic.ends[space]) {
                let (only, chance) = (Rolls::only(roll), f32::from(roll.ways()) / ways);
                for (best, finish) in best.iter_mut().zip(finishes) {
                    *best = if finish.rolls | only == finish.rolls { 0.0 } else { f32::MAX };
                }
                for to in each(ends) {
                    best.iter_mut().zip(&turns[to]).for_each(|(best, &to)| *best = if to < *best { to } else { *best });
                }
                mean.iter_mut().zip(&best).for_each(|(mean, best)| *mean += chance * best);
            }
            turns[space] = mean;
        }
        self.table.iter_mut().zip(turns.into_iter().flatten()).for_each(|(finish, turns)| finish.turns = turns);
    }
}
