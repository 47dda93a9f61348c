//! Which rolls let one player bump another's pawn.

use super::arithmetic::{Arithmetic, Spaces, each};
use super::rolls::{Faces, Rolls, face};
use crate::eval::view::{GOAL, Player, SHIFTS};
use crate::game::{Die, Op, Rules, Timing};

/// The rolls that take a pawn from one space to another. A shift may look past either end of the board.
struct Table(Box<[[Rolls; 128]; 128]>);

impl Table {
    fn new() -> Self {
        Self(vec![[Rolls::NONE; 128]; 128].try_into().expect("that is its length"))
    }

    fn add(&mut self, from: usize, targets: Spaces, rolls: Rolls) {
        each(targets).for_each(|to| self.0[from][to] |= rolls);
    }

    /// Spaces below Start wrap round to the empty ones beyond the goal.
    #[inline(always)]
    fn get(&self, from: usize, to: usize) -> Rolls {
        self.0[from % 128][to % 128]
    }
}

pub struct Reach {
    /// For a last pawn, which must use every die.
    alone: Table,
    /// For a pawn whose partner takes the dice that it doesn't want.
    partnered: Table,
    /// For a pawn that passes within a `sweep` of the space.
    near: Table,
}

/// The rolls that send a pawn back, by what the attacker would have to spend.
#[derive(Clone, Copy, Default)]
pub struct Hits {
    pub free: Rolls,
    pub with_shift: Rolls,
    pub with_sweep: Rolls,
}

impl Reach {
    pub fn new(rules: Rules, arithmetic: &Arithmetic, restricted: bool) -> Self {
        let steps = Arithmetic::steps(rules, if restricted { &[Op::Subtract, Op::Divide] } else { &Op::ALL });
        let using = |die: Die, spaces: Spaces| {
            let fits = |&&(shown, _): &&(Faces, usize)| shown == face(die);
            each(spaces).flat_map(|space| &steps[space]).filter(fits).fold(0, |all: Spaces, (_, to)| all | 1 << to)
        };
        let mut reach = Self { alone: Table::new(), partnered: Table::new(), near: Table::new() };
        for from in 0..GOAL {
            for (&roll, &ends) in arithmetic.rolls.iter().zip(&arithmetic.ends[from]) {
                let mut passed: Spaces = if restricted { 0 } else { ends };
                for dice in [[roll.low(), roll.high()], [roll.high(), roll.low()]] {
                    let mut spaces = 1 << from;
                    for die in dice.into_iter().cycle().take(if roll.is_doubles() { arithmetic.doubles } else { 2 }) {
                        spaces = using(die, spaces);
                        passed |= spaces;
                    }
                }
                let (rolls, stood) = (Rolls::only(roll), (passed | 1 << from) & !(1 << GOAL));
                reach.near.add(from, stood << 2 | stood << 1 | stood | stood >> 1 | stood >> 2, rolls);
                if rules.bumps_rivals() {
                    let stops_early = restricted || rules.timing == Timing::Die;
                    reach.alone.add(from, (if stops_early { passed } else { ends }) & !(1 << GOAL), rolls);
                    reach.partnered.add(from, stood, rolls);
                }
            }
        }
        reach
    }

    /// With the dice alone.
    #[inline(always)]
    pub fn free_hits(&self, attacker: &Player, target: usize) -> Rolls {
        self.table(attacker).get(attacker.low, target) | self.partnered.get(attacker.high, target)
    }

    /// Counts one shift at most, played before the dice or after them.
    #[inline(always)]
    pub fn hits(&self, attacker: &Player, target: usize) -> Hits {
        let (table, free) = (self.table(attacker), self.free_hits(attacker, target));
        let mut hits = Hits { free, with_shift: free, with_sweep: Rolls::NONE };
        let mut shifts = attacker.hand.shifts % (1 << SHIFTS);
        while shifts != 0 {
            let shift = shifts.trailing_zeros() as usize + 1;
            shifts &= shifts - 1;
            for &from in &[attacker.low, attacker.high][..2 - usize::from(attacker.is_alone())] {
                hits.with_shift |= table.get(from.wrapping_sub(shift), target) | table.get(from, target + shift);
                if !attacker.restricted {
                    hits.with_shift |= table.get(from + shift, target) | table.get(from, target.wrapping_sub(shift));
                }
            }
        }
        if attacker.hand.sweeps > 0 {
            hits.with_sweep = self.near.get(attacker.low, target) | self.near.get(attacker.high, target);
        }
        hits
    }

    #[inline(always)]
    fn table(&self, attacker: &Player) -> &Table {
        if attacker.is_alone() { &self.alone } else { &self.partnered }
    }
}
