//! Listing the results of a mover who has only dice to spend.

use super::{bare::Bare, quiet::Quiet};
use crate::game::{
    Board, Pair, Roll, Rules, Seat,
    turn::{Key, Mover, Turn},
};

/// Calls a function that is inlined once for each preset, so that the compiler drops the rules which that one lacks.
macro_rules! specialised {
    ($mover:ident, [$($preset:ident),+], $call:expr) => {
        match $mover.rules.preset() {
            $(preset if preset == Rules::$preset.preset() => {
                let $mover = &Mover { rules: Rules::$preset, ..*$mover };
                $call
            })+
            _ => $call,
        }
    };
}
pub(super) use specialised;

/// Scratch space for generating moves. Reuse one.
#[derive(Default)]
pub struct Generator {
    quiet: Quiet,
    bare: Bare,
    boards: Vec<Board>,
}

impl Generator {
    /// The board after each move of the first seat, which holds no card.
    #[inline]
    pub fn results(&mut self, rules: Rules, board: Board, roll: Roll) -> impl Iterator<Item = Board> + Clone {
        let mut boards = std::mem::take(&mut self.boards);
        boards.clear();
        self.extend(&Mover::new(rules, Seat::FIRST), board, roll, &mut boards, |board| board);
        self.boards = boards;
        self.boards.iter().copied()
    }

    /// Appends something made from the board after each move of a mover who holds no card.
    #[inline(always)]
    pub(crate) fn extend<T>(
        &mut self,
        mover: &Mover,
        board: Board,
        roll: Roll,
        out: &mut Vec<T>,
        make: impl Fn(Board) -> T,
    ) {
        self.list(mover, mover.begin(board, roll), out, |key| make(Turn::unpack(key).board));
    }

    /// Appends something made from each way for `start` to end. The mover holds no keeper and is not restricted.
    #[inline(always)]
    pub(super) fn list<T>(&mut self, mover: &Mover, start: Turn, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        if Quiet::serves(&mover.rules, start.dice) {
            self.walk_quietly(mover, &start);
            out.reserve(self.quiet.len());
            self.quiet.collect(mover, start, out, make);
        } else {
            self.walk_bare(mover, &start);
            self.bare.collect(mover, out, make);
        }
    }

    #[inline(never)]
    fn walk_quietly(&mut self, mover: &Mover, start: &Turn) {
        specialised!(mover, [DUEL, CLASSIC_NOCARDS], self.quiet.spend(*mover, mover.simplify(*start)));
    }

    #[inline(never)]
    fn walk_bare(&mut self, mover: &Mover, start: &Turn) {
        specialised!(mover, [CLASSIC, JUNIOR, JUNIOR_INSTANT], self.bare.walk(mover, *start));
    }
}

impl Mover {
    #[inline(always)]
    pub(super) fn placed(self, turn: Turn, pair: Pair) -> Turn {
        Turn { board: turn.board.with_pair(self.seat, pair), ..turn }
    }
}
