//! The dice, where bumps and red spaces wait for the end of the move.
//!
//! The steps are then pure arithmetic. They are taken a die at a time without a branch on where they lead, and each
//! different stop is settled once, afterwards. Until a pawn stops, its flag says that it began lower, if that matters.

use std::hint::select_unpredictable;

use super::{
    Bare, DUE,
    pawns::{BYTES, Pawns, byte},
};
use crate::{
    game::{
        Dice, Die, Pair, Red, Space, Step,
        turn::{Mover, NO_ORIGINS, Turn, unlogged},
    },
    movegen::list::List,
};

type Stamps = [u16; 1 << 16];

/// Lists those that don't bear this stamp yet.
#[inline(always)]
fn add_new<T: Copy + Default, const N: usize>(
    list: &mut List<T>,
    (stamps, stamp): (&mut Stamps, u16),
    next: [Pawns; N],
    item: impl Fn(Pawns) -> T,
) {
    let (room, mut added) = (list.room(), 0);
    for pawns in next {
        room[added % 4] = item(pawns);
        added += usize::from(std::mem::replace(&mut stamps[usize::from(pawns.0)], stamp) != stamp);
    }
    list.len += added;
}

/// Calls `visit` for each pawn that can move, with its place in the pair.
#[inline(always)]
fn each_mover(pawns: Pawns, mut visit: impl FnMut(usize)) {
    let pair = pawns.read().0;
    if pair.low() != Space::GOAL {
        visit(0);
    }
    if pair.high() != Space::GOAL {
        visit(1);
    }
}

/// Whether adding or subtracting the smaller die first reaches all that the larger one first does: when no first step
/// leaves the board, gets home or meets the other pawn.
#[inline(always)]
fn commute(pair: Pair, dice: Dice) -> bool {
    let ([low, high], small, large) = (pair.spaces().map(Space::get), dice.0 as u8 & 15, dice.0 as u8 >> 4);
    let leader = select_unpredictable(pair.high() == Space::GOAL, low, high);
    (low >= small) & (leader + large < Space::GOAL.get()) & (high - low != small) & (high - low != large)
}

impl Bare {
    /// Spends all the dice, leaving in `midway` the positions whose magic is due. One die reaches at most `N` spaces.
    #[inline(always)]
    pub(super) fn spend_late<const N: usize>(&mut self, mover: &Mover) {
        let Turn { origins, mut dice, .. } = self.start;
        (self.stepping.len, self.stops.len) = (0, 0);
        let start = Pawns::flagged(mover.pair(&self.start), [origins[0] != origins[1], false]);
        self.stepping.add_if(true, (start, dice));
        let (mut level, mut stamp) = (0..1, self.stamp);
        while dice.only().is_none() {
            let in_one_order = N == 2 && commute(mover.pair(&self.start), dice);
            Dice(select_unpredictable(in_one_order, dice.0 & 15, dice.0)).each_number(
                #[inline(always)]
                |die| {
                    stamp += 1;
                    for at in level.clone() {
                        self.step::<N>(mover, self.stepping.get(at).0, die, dice.without(die), stamp);
                    }
                    if self.stamps[1][usize::from(Pawns::FINISHED.0)] == stamp {
                        self.stops.add_if(true, Pawns::FINISHED);
                    }
                },
            );
            level = level.end..self.stepping.len;
            dice = self.stepping.get(level.start).1;
        }
        for at in level {
            let (pawns, last) = self.stepping.get(at);
            self.stop::<N>(mover, pawns, Die(last.0 as u8), stamp + 1);
        }
        for at in 0..self.stops.len {
            self.settle(mover, self.stops.get(at));
        }
    }

    #[inline(always)]
    fn step<const N: usize>(&mut self, mover: &Mover, pawns: Pawns, die: Die, left: Dice, stamp: u16) {
        let (spaces, flags) = (pawns.read().0.spaces(), pawns.read().1);
        each_mover(
            pawns,
            #[inline(always)]
            |pawn| {
                let other = spaces[1 - pawn];
                let next = mover.rules.ops().targets(spaces[pawn], die).padded::<N>().map(|(to, _)| {
                    // Two that meet forget where they began.
                    Pawns::new(byte(to, flags[pawn] & (to != other)), byte(other, flags[1 - pawn] & (to != other)))
                });
                add_new(&mut self.stepping, (&mut self.stamps[1], stamp), next, |pawns| (pawns, left));
            },
        );
    }

    /// Spends the last die, after which a flag says that the pawn has landed.
    #[inline(always)]
    fn stop<const N: usize>(&mut self, mover: &Mover, pawns: Pawns, die: Die, stamp: u16) {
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
                let next = targets.map(|(to, _)| Pawns::new(stopped(pawn, to), other));
                add_new(&mut self.stops, (&mut self.stamps[1], stamp), next, |pawns| pawns);
            },
        );
    }

    /// What two pawns that have met remember.
    #[inline(always)]
    fn common_origins(&self) -> [Space; 2] {
        let origins = self.start.origins;
        select_unpredictable(origins[0] == origins[1], origins, NO_ORIGINS)
    }

    #[inline(always)]
    fn settle(&mut self, mover: &Mover, pawns: Pawns) {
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
            self.midway.add_if(new & due, (pawns, DUE));
        }
    }
}
