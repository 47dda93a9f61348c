//! How the breadth-first walk spends dice, for each timing of bumps and red spaces.

use std::hint::select_unpredictable;

use super::{BYTES, BreadthFirst, FlaggedPair, MAGIC_DUE, NO_DICE, Tag, byte};
use crate::{
    game::{
        Dice, Die, Op, Pair, Red, Space, Step,
        turn::{Mover, NO_ORIGINS, Turn, unlogged},
    },
    movegen::dice::scratch::{List, MOST_STEPS, SeenSet},
};

/// When bumps and magic follow each die.
impl BreadthFirst {
    /// Adds what each die leads to. One die takes a pawn to at most `N` spaces.
    #[inline(always)]
    pub(super) fn die_steps<const N: usize>(&mut self, mover: &Mover, pawns: FlaggedPair, tag: Tag) {
        let ([low, high], dice) = (pawns.read().0.spaces(), self.dice[usize::from(tag % MAGIC_DUE)]);
        dice.each_number(
            #[inline(always)]
            |die| {
                let left = self.tag(dice.without(die));
                self.pawn_steps::<N>(mover, (pawns, tag), (low, die, left), high);
                if high != Space::GOAL {
                    self.pawn_steps::<N>(mover, (pawns, tag), (high, die, left), low);
                }
            },
        );
    }

    #[inline(always)]
    fn pawn_steps<const N: usize>(
        &mut self,
        mover: &Mover,
        parent: (FlaggedPair, Tag),
        (from, die, left): (Space, Die, Tag),
        other: Space,
    ) {
        let bytes = &BYTES[usize::from(mover.rules.red == Red::Magic)];
        let steps = mover.rules.ops().targets(from, die).padded::<N>().map(|to| {
            (to, FlaggedPair::new(bytes[usize::from(to.0)], byte(other, false)), self.is_taken(to) | (to == other))
        });
        if steps.into_iter().fold(false, |any, (.., loud)| any | loud) {
            self.some_loud_steps(parent, (from, die, left), &steps);
        } else {
            self.add_all(steps.map(|(_, next, _)| next), left);
        }
    }

    #[inline(never)]
    fn some_loud_steps(
        &mut self,
        (pawns, tag): (FlaggedPair, Tag),
        (from, die, left): (Space, Die, Tag),
        steps: &[(Space, FlaggedPair, bool)],
    ) {
        for &(to, next, loud) in steps.iter().take(self.mover.rules.ops().targets(from, die).count.into()) {
            if loud {
                // The rules look only at where a step leads, so any operation will do.
                self.ask_the_rules(pawns, tag, Step::Die { from, op: Op::Add, die, to });
            } else {
                self.add_all([next], left);
            }
        }
    }

    /// Adds where a die has taken the pawns, with the dice of `left` still to use.
    #[inline(always)]
    fn add_all<const N: usize>(&mut self, next: [FlaggedPair; N], left: Tag) {
        let (midway, ends) = (self.midway.room(), self.ends.room());
        let (mut more, mut ended) = (0, 0);
        if left == NO_DICE {
            let mut seen = self.seen_ends.set(0);
            for pawns in next {
                let new = seen.insert(pawns.0);
                (midway[more % MOST_STEPS], ends[ended % MOST_STEPS]) = ((pawns, MAGIC_DUE), pawns);
                more += usize::from(new & pawns.has_flag());
                ended += usize::from(new & !pawns.has_flag());
            }
        } else {
            for pawns in next {
                let tag = left | (Tag::from(pawns.has_flag()) * MAGIC_DUE);
                midway[more % MOST_STEPS] = (pawns, tag);
                more += usize::from(self.seen_midway.set(tag).insert(pawns.0));
            }
        }
        self.midway.len += more;
        self.ends.len += ended;
    }
}

/// Appends `item(pawns)` for each of `next` that has not been seen.
#[inline(always)]
fn add_new<T: Copy + Default, const N: usize>(
    list: &mut List<T>,
    mut seen: SeenSet,
    next: [FlaggedPair; N],
    item: impl Fn(FlaggedPair) -> T,
) {
    let (room, mut added) = (list.room(), 0);
    for pawns in next {
        room[added % MOST_STEPS] = item(pawns);
        added += usize::from(seen.insert(pawns.0));
    }
    list.len += added;
}

/// Calls `visit` for each pawn that can move, with its place in the pair.
#[inline(always)]
fn each_mover(pawns: FlaggedPair, mut visit: impl FnMut(usize)) {
    let pair = pawns.read().0;
    if pair.low() != Space::GOAL {
        visit(0);
    }
    if pair.high() != Space::GOAL {
        visit(1);
    }
}

/// Whether, with only adding and subtracting, using the smaller die first gives every result. It does unless a first
/// step can leave the board, reach the goal or meet the other pawn.
#[inline(always)]
fn commute(pair: Pair, dice: Dice) -> bool {
    let (low, high, (small, large)) = (pair.low().get(), pair.high().get(), dice.first_two());
    let leader = select_unpredictable(pair.high() == Space::GOAL, low, high);
    (low >= small) & (leader + large < Space::GOAL.get()) & (high - low != small) & (high - low != large)
}

/// When bumps and red spaces wait for the end of the move. The steps are then pure arithmetic, so they are taken a die at
/// a time without a branch on where they lead, and each different stop is settled once, afterwards.
impl BreadthFirst {
    /// Spends all the dice, leaving in `midway` the positions whose magic is due. One die reaches at most `N` spaces.
    #[inline(always)]
    pub(super) fn spend_late<const N: usize>(&mut self, mover: &Mover) {
        let Turn { origins, mut dice, .. } = self.start;
        (self.stepping.len, self.stops.len) = (0, 0);
        let start = FlaggedPair::flagged(mover.pair(&self.start), [origins[0] != origins[1], false]);
        self.stepping.add_if(true, (start, dice));
        let (mut level, mut set) = (0..1, 0);
        while dice.only().is_none() {
            let in_one_order = N == 2 && commute(mover.pair(&self.start), dice);
            select_unpredictable(in_one_order, Dice::repeated(dice.first_two().0, 1), dice).each_number(
                #[inline(always)]
                |die| {
                    set += 1;
                    for at in level.clone() {
                        self.step::<N>(mover, self.stepping.get(at).0, die, dice.without(die), set);
                    }
                    if self.seen_midway.set(set).contains(FlaggedPair::FINISHED.0) {
                        self.stops.add_if(true, FlaggedPair::FINISHED);
                    }
                },
            );
            level = level.end..self.stepping.len;
            dice = self.stepping.get(level.start).1;
        }
        for at in level {
            let (pawns, last) = self.stepping.get(at);
            self.stop::<N>(mover, pawns, Die(last.first_two().0), set + 1);
        }
        for at in 0..self.stops.len {
            self.settle(mover, self.stops.get(at));
        }
    }

    #[inline(always)]
    fn step<const N: usize>(&mut self, mover: &Mover, pawns: FlaggedPair, die: Die, left: Dice, set: u8) {
        let (spaces, flags) = (pawns.read().0.spaces(), pawns.read().1);
        each_mover(
            pawns,
            #[inline(always)]
            |pawn| {
                let other = spaces[1 - pawn];
                let next = mover.rules.ops().targets(spaces[pawn], die).padded::<N>().map(|to| {
                    // Two that meet forget where they began.
                    FlaggedPair::new(
                        byte(to, flags[pawn] & (to != other)),
                        byte(other, flags[1 - pawn] & (to != other)),
                    )
                });
                add_new(&mut self.stepping, self.seen_midway.set(set), next, |pawns| (pawns, left));
            },
        );
    }

    /// Spends the last die, after which a flag says that the pawn has landed.
    #[inline(always)]
    fn stop<const N: usize>(&mut self, mover: &Mover, pawns: FlaggedPair, die: Die, set: u8) {
        let (spaces, flags) = (pawns.read().0.spaces(), pawns.read().1);
        let [first, second] = self.start.origins;
        let origins = select_unpredictable(flags[1], [second, first], self.common_origins());
        let origins = select_unpredictable(flags[0], [first, second], origins);
        let bytes = &BYTES[usize::from(mover.can_land(&self.start))];
        let stopped = |pawn: usize, space: Space| bytes[usize::from(space.0)] & !u8::from(space == origins[pawn]);
        each_mover(
            pawns,
            #[inline(always)]
            |pawn| {
                let other = stopped(1 - pawn, spaces[1 - pawn]);
                let targets = mover.rules.ops().targets(spaces[pawn], die).padded::<N>();
                let next = targets.map(|to| FlaggedPair::new(stopped(pawn, to), other));
                add_new(&mut self.stops, self.seen_midway.set(set), next, |pawns| pawns);
            },
        );
    }

    /// The origins of two pawns that have met.
    #[inline(always)]
    fn common_origins(&self) -> [Space; 2] {
        let origins = self.start.origins;
        select_unpredictable(origins[0] == origins[1], origins, NO_ORIGINS)
    }

    /// Lets bumps and red spaces count where the pawns have stopped.
    #[inline(always)]
    fn settle(&mut self, mover: &Mover, pawns: FlaggedPair) {
        let (pair, landed) = pawns.read();
        if self.is_taken(pair.low()) | self.is_taken(pair.high()) | pair.is_together() {
            let stayed = [0, 1].map(|pawn| select_unpredictable(landed[pawn], Space::START, pair.spaces()[pawn]));
            let origins = select_unpredictable(pair.is_together(), self.common_origins(), stayed);
            let turn = mover.simplify(Turn { origins, dice: Dice::NONE, ..mover.placed(self.start, pair) });
            return self.admit(mover, mover.apply(turn, Step::End, &mut unlogged));
        }
        let (new, due) = (self.is_new_end(pawns), (mover.rules.red == Red::Magic) & pawns.has_flag());
        self.ends.add_if(new & !due, pawns);
        if mover.rules.red == Red::Magic {
            self.midway.add_if(new & due, (pawns, MAGIC_DUE));
        }
    }
}
