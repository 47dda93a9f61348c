//! The mover's pawns, for as long as nothing happens to them but arithmetic.
//!
//! Where red spaces mean nothing, most moves change only the mover's pair. Two bytes then stand for a
//! whole position, and the last die's steps are copied from the table of targets without a branch.
//! Nothing here decides a bump or a win: a pair that might cause one is *loud*, and goes to the rules.

use crate::game::{
    Bumping, Dice, Die, Ops, Pair, Red, Rules, Space, Timing,
    turn::{Mover, Turn},
};

/// Four dice split between two pawns in five ways, and each die allows up to four operations.
const CAPACITY: usize = (5 * 4usize.pow(4)).next_power_of_two();

pub(super) struct Quiet {
    /// The first `found` are ends that are yet to be sifted: they are unordered, and may repeat or be loud.
    /// Sifting them in place is slower by a third on some processors, where each read waits for the last write.
    unsifted: [Pair; CAPACITY + 4],
    found: usize,
    /// The first `len` are the quiet ends.
    ends: [Pair; CAPACITY],
    len: usize,
    /// Pairs that may have met a pawn or won, each with the dice that it has left.
    pub loud: Vec<(Pair, Dice)>,
    /// By space, whether a rival can be bumped there.
    taken: [bool; 256],
    /// By the bits of a pair, the last sifting that met it.
    stamps: Box<[u16; 1 << 16]>,
    stamp: u16,
}

impl Default for Quiet {
    fn default() -> Self {
        let stamps = vec![0; 1 << 16].try_into().expect("the lengths are the same");
        Self {
            unsifted: [Pair::START; CAPACITY + 4],
            found: 0,
            ends: [Pair::START; CAPACITY],
            len: 0,
            loud: Vec::new(),
            taken: [false; 256],
            stamps,
            stamp: 0,
        }
    }
}

impl Quiet {
    /// Whether steps that bump nobody can be taken in any order, and earn nothing.
    #[inline(always)]
    pub fn serves(rules: &Rules) -> bool {
        let minds_partner = rules.bumps_own() || rules.bump == Bumping::BackTen;
        rules.red == Red::Nothing && !(rules.timing == Timing::Die && minds_partner)
    }

    #[inline]
    pub fn ends(&self) -> &[Pair] {
        &self.ends[..self.len]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.loud.clear();
    }

    /// Spends the dice of `start`, which has at least two.
    #[inline(always)]
    pub fn spend(&mut self, mover: Mover, start: &Turn) {
        let (rules, each_die) = (mover.rules, mover.rules.timing == Timing::Die);
        let rivals = start.board.with_pair(mover.seat, Pair::START).numbers();
        rivals
            .iter()
            .for_each(|&space| self.taken[usize::from(space)] = Space(space).is_exposed() & rules.bumps_rivals());
        // Quiet steps of different pawns can come in any order, so the low pawn may as well go first.
        let [low, high] = mover.pair(start).spaces();
        self.step::<true>(rules.ops(), each_die, low, high, start.dice);
        self.step::<false>(rules.ops(), each_die, high, low, start.dice);
        self.sift(rules.bumps_own());
        rivals.iter().for_each(|&space| self.taken[usize::from(space)] = false);
    }

    /// Steps the pawn on `from`, and goes on with it, and with the other one too if `EITHER`.
    #[inline(always)]
    fn step<const EITHER: bool>(&mut self, ops: Ops, bumps_each_die: bool, from: Space, other: Space, dice: Dice) {
        dice.each_number(
            #[inline(always)]
            |die| {
                let left = dice.without(die);
                ops.each_target(
                    from,
                    die,
                    #[inline(always)]
                    |_, to| {
                        let pair = Pair::new(to, other);
                        if pair.is_finished() || bumps_each_die && self.taken[usize::from(to.get())] {
                            self.loud.push((pair, left));
                        } else if let Some(last) = left.only() {
                            self.finish(ops, to, other, last);
                            if EITHER {
                                self.finish(ops, other, to, last);
                            }
                        } else {
                            self.go_on(ops, bumps_each_die, to, other, left, EITHER);
                        }
                    },
                );
            },
        );
    }

    /// The recursion for more than two dice, kept apart so that the first level is inlined.
    #[inline(never)]
    fn go_on(&mut self, ops: Ops, bumps_each_die: bool, moved: Space, other: Space, dice: Dice, either: bool) {
        if either {
            self.step::<true>(ops, bumps_each_die, moved, other, dice);
            self.step::<false>(ops, bumps_each_die, other, moved, dice);
        } else {
            self.step::<false>(ops, bumps_each_die, moved, other, dice);
        }
    }

    /// Writing all four targets and counting the real ones is quicker than asking how many there are.
    #[inline(always)]
    fn finish(&mut self, ops: Ops, from: Space, other: Space, die: Die) {
        let targets = ops.targets(from, die);
        self.unsifted[self.found % CAPACITY..][..4].copy_from_slice(&Pair::each_unordered(targets.spaces, other));
        self.found += usize::from(targets.count);
    }

    /// Orders each end, drops the repeats and moves the loud ones out.
    #[inline(always)]
    fn sift(&mut self, bumps_own: bool) {
        if self.stamp == u16::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamps, stamp, mut kept) = (&mut *self.stamps, self.stamp, 0);
        for pair in &self.unsifted[..std::mem::take(&mut self.found).min(CAPACITY)] {
            let pair = pair.sorted();
            let [low, high] = pair.spaces().map(|space| self.taken[usize::from(space.get())]);
            if low | high | (bumps_own & pair.is_together()) {
                self.loud.push((pair, Dice::NONE));
            } else {
                self.ends[kept % CAPACITY] = pair;
                kept += usize::from(std::mem::replace(&mut stamps[usize::from(pair.bits())], stamp) != stamp);
            }
        }
        self.len = kept;
    }
}
