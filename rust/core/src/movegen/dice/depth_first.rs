//! The walk for rules in which red spaces do nothing.
//!
//! Most moves then change only the mover's pair, so two bytes stand for a position. The walk recurses over the dice,
//! writing out every quiet result, and then sifts out the repeats. Loud pairs are set aside and played by the rules.

use super::scratch::{Distinct, MOST_STEPS, Seen};
use crate::game::{
    Board, Bumping, Dice, Die, Ops, Pair, Red, Rules, Space, Timing,
    turn::{Key, Mover, NOT_LANDED, Turn, unlogged},
};

/// Room for every result, with repeats. Four dice can be shared between two pawns in five ways.
const CAPACITY: usize = (5 * MOST_STEPS.pow(4)).next_power_of_two();

/// The operations that are allowed, and whether a step bumps at once.
#[derive(Clone, Copy)]
struct StepRules {
    ops: Ops,
    bumps_rivals: bool,
    bumps_own: bool,
}

pub struct DepthFirst {
    /// The first `found` are the results so far. Their two pawns are in either order, and they may repeat or be loud.
    /// They are sifted into another array, since sifting in place is slower by a third on some processors.
    unsifted: [Pair; CAPACITY + MOST_STEPS],
    found: usize,
    /// The first `len` are the quiet ends.
    ends: [Pair; CAPACITY],
    len: usize,
    loud: Loud,
    /// By space, whether a rival can be bumped there.
    taken: [bool; 256],
    seen: Seen,
}

impl Default for DepthFirst {
    fn default() -> Self {
        Self {
            unsifted: [Pair::START; CAPACITY + MOST_STEPS],
            found: 0,
            ends: [Pair::START; CAPACITY],
            len: 0,
            loud: Loud::default(),
            taken: [false; 256],
            seen: Seen::default(),
        }
    }
}

impl DepthFirst {
    /// Whether this walk can be used. It needs at least two dice. With more than two it needs
    /// [`DepthFirst::in_any_order`] too, or else there would be too many orders to try.
    #[inline(always)]
    pub fn serves(rules: &Rules, dice: Dice) -> bool {
        rules.red == Red::Nothing && dice.only().is_none() && (rules.doubles == 2 || Self::in_any_order(rules))
    }

    /// Whether it makes no difference in what order the two pawns take their steps.
    #[inline(always)]
    pub(super) fn in_any_order(rules: &Rules) -> bool {
        rules.timing == Timing::Move || !(rules.bumps_own() || rules.bump == Bumping::BackTen)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len + self.loud.ends.len()
    }

    /// Appends `make(key)` for each result, the quiet ones first.
    #[inline(always)]
    pub fn collect<T>(&self, mover: &Mover, start: Turn, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        let closed = mover.placed(mover.close(start, NOT_LANDED), Pair::START).pack();
        let quiet = self.ends[..self.len].iter();
        out.extend(quiet.map(|&pair| make(Turn::pack_with(closed, mover.seat, pair, NOT_LANDED))));
        out.extend(self.loud.ends.keys().iter().map(|&key| make(key)));
    }

    /// Finds every step_rules for `start` to end.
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
        let step_rules =
            StepRules { ops: rules.ops(), bumps_rivals: each_die, bumps_own: each_die && rules.bumps_own() };
        let [low, high] = mover.pair(start).spaces();
        self.step::<true>(step_rules, low, high, start.dice);
        // Where the order makes no difference, every move in which both pawns step has been found already.
        if Self::in_any_order(&rules) {
            self.step::<false>(step_rules, high, low, start.dice);
        } else {
            self.step::<true>(step_rules, high, low, start.dice);
        }
        self.sift(rules.bumps_own(), each_die);
        rivals.iter().for_each(|&space| self.taken[usize::from(space)] = false);
    }

    /// Steps the pawn on `from`, and goes on with it, and with the other one too if `EITHER`.
    #[inline(always)]
    fn step<const EITHER: bool>(&mut self, step_rules: StepRules, from: Space, other: Space, dice: Dice) {
        dice.each_number(
            #[inline(always)]
            |die| {
                let left = dice.without(die);
                step_rules.ops.each_target(
                    from,
                    die,
                    #[inline(always)]
                    |_, to| {
                        let meets = to == other && (step_rules.bumps_own || to == Space::GOAL);
                        if meets || step_rules.bumps_rivals && self.taken[usize::from(to.get())] {
                            self.loud.pairs.push((Pair::new(to, other), left));
                        } else if let Some(last) = left.only() {
                            self.finish(step_rules.ops, to, other, last);
                            if EITHER {
                                self.finish(step_rules.ops, other, to, last);
                            }
                        } else {
                            self.go_on(step_rules, to, other, left, EITHER);
                        }
                    },
                );
            },
        );
    }

    /// The recursion for more than two dice, kept apart so that the first level is inlined.
    #[inline(never)]
    fn go_on(&mut self, step_rules: StepRules, moved: Space, other: Space, dice: Dice, either: bool) {
        if either {
            self.step::<true>(step_rules, moved, other, dice);
            self.step::<false>(step_rules, other, moved, dice);
        } else {
            self.step::<false>(step_rules, moved, other, dice);
        }
    }

    /// Spends the last die. Writing all four targets and counting the legal ones is quicker than a loop.
    #[inline(always)]
    fn finish(&mut self, ops: Ops, from: Space, other: Space, die: Die) {
        let targets = ops.targets(from, die);
        self.unsifted[self.found % CAPACITY..][..MOST_STEPS]
            .copy_from_slice(&Pair::each_unordered(targets.spaces, other));
        self.found += usize::from(targets.count);
    }

    /// Puts each result's low pawn first, drops the repeats and sets the loud ones aside.
    #[inline(always)]
    fn sift(&mut self, bumps_own: bool, each_die: bool) {
        self.seen.clear();
        let (mut seen, mut kept) = (self.seen.set(0), 0);
        for pair in &self.unsifted[..std::mem::take(&mut self.found).min(CAPACITY)] {
            let [moved, other] = pair.spaces().map(|space| self.taken[usize::from(space.get())]);
            let pair = pair.sorted();
            if moved | (other & !each_die) | (bumps_own & pair.is_together()) {
                self.loud.pairs.push((pair, Dice::NONE));
            } else {
                self.ends[kept % CAPACITY] = pair;
                kept += usize::from(seen.insert(pair.bits()));
            }
        }
        self.len = kept;
    }
}

/// The pairs that may bump or win, and what the rules make of them.
#[derive(Default)]
pub(super) struct Loud {
    /// Each pair, with the dice that it has left.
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
        // Bumping the mover's own pawn can give a result that quiet steps give too, which must not be listed twice.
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
