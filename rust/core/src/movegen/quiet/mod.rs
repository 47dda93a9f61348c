//! The mover's pawns, for as long as nothing happens to them but arithmetic.
//!
//! Where red spaces mean nothing, most moves change only the mover's pair. Two bytes then stand for a
//! whole position, and the last die's steps are copied from the table of targets without a branch.
//! Nothing here decides a bump or a win: a pair that might cause one is *loud*, and goes to the rules.

mod block;
mod lanes;
mod loud;

use crate::game::{
    Board, Bumping, Dice, Die, Ops, Pair, Red, Rules, Space, Timing,
    turn::{Key, Mover, NOT_LANDED, Turn},
};
pub(crate) use block::Block;
use loud::Loud;

/// Four dice split between two pawns in five ways, and each die allows up to four operations.
const CAPACITY: usize = (5 * 4usize.pow(4)).next_power_of_two();

/// How the dice are spent: the operations, and who is bumped between two steps.
#[derive(Clone, Copy)]
struct Way {
    ops: Ops,
    bumps_rivals: bool,
    bumps_own: bool,
}

pub(super) struct Quiet {
    /// The first `found` are ends that are yet to be sifted: they are unordered, and may repeat or be loud.
    /// Sifting them in place is slower by a third on some processors, where each read waits for the last write.
    unsifted: [Pair; CAPACITY + 4],
    found: usize,
    /// The first `len` are the quiet ends.
    ends: [Pair; CAPACITY],
    len: usize,
    loud: Loud,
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
            loud: Loud::default(),
            taken: [false; 256],
            stamps,
            stamp: 0,
        }
    }
}

impl Quiet {
    /// Whether there are several dice, whose steps earn nothing.
    ///
    /// Past two, only steps that can be taken in any order are few enough to list.
    #[inline(always)]
    pub fn serves(rules: &Rules, dice: Dice) -> bool {
        rules.red == Red::Nothing && dice.only().is_none() && (rules.doubles == 2 || Self::in_any_order(rules))
    }

    /// Whether no bump between two steps depends on where the mover's other pawn is.
    #[inline(always)]
    fn in_any_order(rules: &Rules) -> bool {
        rules.timing == Timing::Move || !(rules.bumps_own() || rules.bump == Bumping::BackTen)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len + self.loud.ends.len()
    }

    /// Appends something made from each end, the quiet ones first.
    #[inline(always)]
    pub fn collect<T>(&self, mover: &Mover, start: Turn, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        let closed = mover.placed(mover.close(start, NOT_LANDED), Pair::START).pack();
        let quiet = self.ends[..self.len].iter().map(|&pair| Turn::pack_with(closed, mover.seat, pair, NOT_LANDED));
        out.extend(quiet.map(&make));
        out.extend(self.loud.ends.keys().iter().map(|&key| make(key)));
    }

    /// Finds every way for `start` to end.
    #[inline(always)]
    pub fn spend(&mut self, mover: Mover, start: Turn) {
        self.loud.clear();
        self.spend_quietly(mover, &start);
        if !self.loud.pairs.is_empty() {
            self.loud.spend(mover, start, &self.ends[..self.len]);
        }
    }

    #[inline(always)]
    fn spend_quietly(&mut self, mover: Mover, start: &Turn) {
        let (rules, each_die) = (mover.rules, mover.rules.timing == Timing::Die);
        let rivals = start.board.with_pair(mover.seat, Pair::START);
        let rivals = if rules.bumps_rivals() { rivals.exposed() } else { Board::EMPTY }.numbers();
        rivals.iter().for_each(|&space| self.taken[usize::from(space)] = true);
        let way = Way { ops: rules.ops(), bumps_rivals: each_die, bumps_own: each_die && rules.bumps_own() };
        let [low, high] = mover.pair(start).spaces();
        self.step::<true>(way, low, high, start.dice);
        // If it can, the low pawn may as well go first.
        if Self::in_any_order(&rules) {
            self.step::<false>(way, high, low, start.dice);
        } else {
            self.step::<true>(way, high, low, start.dice);
        }
        self.sift(rules.bumps_own(), each_die);
        rivals.iter().for_each(|&space| self.taken[usize::from(space)] = false);
    }

    /// Steps the pawn on `from`, and goes on with it, and with the other one too if `EITHER`.
    #[inline(always)]
    fn step<const EITHER: bool>(&mut self, way: Way, from: Space, other: Space, dice: Dice) {
        dice.each_number(
            #[inline(always)]
            |die| {
                let left = dice.without(die);
                way.ops.each_target(
                    from,
                    die,
                    #[inline(always)]
                    |_, to| {
                        let meets = to == other && (way.bumps_own || to == Space::GOAL);
                        if meets || way.bumps_rivals && self.taken[usize::from(to.get())] {
                            self.loud.pairs.push((Pair::new(to, other), left));
                        } else if let Some(last) = left.only() {
                            self.finish(way.ops, to, other, last);
                            if EITHER {
                                self.finish(way.ops, other, to, last);
                            }
                        } else {
                            self.go_on(way, to, other, left, EITHER);
                        }
                    },
                );
            },
        );
    }

    /// The recursion for more than two dice, kept apart so that the first level is inlined.
    #[inline(never)]
    fn go_on(&mut self, way: Way, moved: Space, other: Space, dice: Dice, either: bool) {
        if either {
            self.step::<true>(way, moved, other, dice);
            self.step::<false>(way, other, moved, dice);
        } else {
            self.step::<false>(way, moved, other, dice);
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
    fn sift(&mut self, bumps_own: bool, each_die: bool) {
        if self.stamp == u16::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamps, stamp, mut kept) = (&mut *self.stamps, self.stamp, 0);
        for pair in &self.unsifted[..std::mem::take(&mut self.found).min(CAPACITY)] {
            let [moved, other] = pair.spaces().map(|space| self.taken[usize::from(space.get())]);
            let pair = pair.sorted();
            if moved | (other & !each_die) | (bumps_own & pair.is_together()) {
                self.loud.pairs.push((pair, Dice::NONE));
            } else {
                self.ends[kept % CAPACITY] = pair;
                kept += usize::from(std::mem::replace(&mut stamps[usize::from(pair.bits())], stamp) != stamp);
            }
        }
        self.len = kept;
    }
}
