//! The pairs that may have met a pawn or won, and what the rules make of them.

use crate::{
    game::{
        Dice, Pair,
        turn::{Mover, NOT_LANDED, Turn, unlogged},
    },
    movegen::distinct::Distinct,
};

#[derive(Default)]
pub(super) struct Loud {
    /// Each with the dice that it has left.
    pub pairs: Vec<(Pair, Dice)>,
    midway: Distinct,
    pub ends: Distinct,
}

impl Loud {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.ends.clear();
    }

    /// Makes a whole position of each loud pair, and plays it out by the rules.
    #[inline(always)]
    pub fn spend(&mut self, mover: Mover, start: Turn, quiet: &[Pair]) {
        self.midway.clear();
        // A pawn that bumps its partner may leave the two where quiet steps also do.
        let is_quiet = |next: &Turn| {
            let pair = mover.pair(next);
            next.board == mover.placed(start, pair).board && quiet.contains(&pair)
        };
        for &(pair, dice) in &self.pairs {
            let next = mover.bump(mover.placed(Turn { dice, ..start }, pair), &mut unlogged);
            if !dice.is_empty() && !mover.pair(&next).is_finished() {
                self.midway.insert(next.pack());
            } else if !is_quiet(&next) {
                self.ends.insert(mover.close(next, NOT_LANDED).pack());
            }
        }
        let mut at = 0;
        while let Some(&key) = self.midway.keys().get(at) {
            let turn = mover.simplify(Turn::unpack(key));
            mover.each_free_step(
                &turn,
                #[inline(always)]
                |step| {
                    let next = mover.apply(turn, step, &mut unlogged);
                    if !next.over {
                        self.midway.insert(next.pack());
                    } else if !(mover.rules.bumps_own() && is_quiet(&next)) {
                        self.ends.insert(next.pack());
                    }
                },
            );
            at += 1;
        }
    }
}
