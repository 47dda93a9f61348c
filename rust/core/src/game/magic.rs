//! The magic moves that a red space earns in place of a card.

use super::{
    Bump, Space, Step, bump,
    turn::{Mover, NOT_LANDED, Turn},
};

impl Mover {
    #[inline(always)]
    pub(crate) fn each_magic_step(self, turn: &Turn, mut visit: impl FnMut(Step)) {
        let pair = self.pair(turn);
        // If both landed pawns are on one space, they have the same magic moves.
        let landed = [turn.landed[0] & !pair.is_together(), turn.landed[1]];
        for (from, landed) in pair.spaces().into_iter().zip(landed) {
            if landed {
                visit(Step::Magic { from, to: from.next_red() });
                if let other @ Space(1..=50) = pair.other(from) {
                    visit(Step::Magic { from: other, to: Space(2 * other.get()) });
                }
            }
        }
    }

    #[inline]
    pub(crate) fn play_magic(self, mut turn: Turn, from: Space, to: Space, log: &mut impl FnMut(Bump)) -> Turn {
        self.move_pawn(&mut turn, from, to);
        turn.board = bump::settle(&self.rules, turn.board, self.seat, to, log);
        if turn.dice.is_empty() || self.pair(&turn).is_finished() {
            self.close(turn, NOT_LANDED)
        } else {
            Turn { landed: NOT_LANDED, ..turn }
        }
    }
}
