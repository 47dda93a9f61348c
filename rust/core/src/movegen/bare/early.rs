//! The dice, where bumps and magic follow each one. A flag says that the pawn's magic is due.

use super::{
    Bare, DUE, Tag,
    pawns::{BYTES, Pawns, byte},
};
use crate::game::{Die, Op, Red, Space, Step, turn::Mover};

impl Bare {
    /// One die reaches at most `N` spaces.
    #[inline(always)]
    pub(super) fn die_steps<const N: usize>(&mut self, mover: &Mover, pawns: Pawns, tag: Tag) {
        let ([low, high], dice) = (pawns.read().0.spaces(), self.dice[usize::from(tag % DUE)]);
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
        parent: (Pawns, Tag),
        (from, die, left): (Space, Die, Tag),
        other: Space,
    ) {
        let bytes = &BYTES[usize::from(mover.rules.red == Red::Magic)];
        let steps = mover.rules.ops().targets(from, die).padded::<N>().map(|(to, _)| {
            (to, Pawns::new(bytes[usize::from(to.0)], byte(other, false)), self.is_taken(to) | (to == other))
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
        (pawns, tag): (Pawns, Tag),
        (from, die, left): (Space, Die, Tag),
        steps: &[(Space, Pawns, bool)],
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
    fn add_all<const N: usize>(&mut self, next: [Pawns; N], left: Tag) {
        let (midway, ends, stamps) = (self.midway.room(), self.ends.room(), &mut *self.stamps);
        let (mut more, mut ended) = (0, 0);
        if left == 0 {
            for pawns in next {
                let new = std::mem::replace(&mut stamps[0][usize::from(pawns.0)], self.stamp) != self.stamp;
                (midway[more % 4], ends[ended % 4]) = ((pawns, DUE), pawns);
                more += usize::from(new & pawns.has_flag());
                ended += usize::from(new & !pawns.has_flag());
            }
        } else {
            for pawns in next {
                let tag = left | (Tag::from(pawns.has_flag()) * DUE);
                let stamp = self.stamp + u16::from(tag);
                midway[more % 4] = (pawns, tag);
                more += usize::from(std::mem::replace(&mut stamps[1][usize::from(pawns.0)], stamp) != stamp);
            }
        }
        self.midway.len += more;
        self.ends.len += ended;
    }
}
