//! The moves of a player who has only dice to spend.
//!
//! These lists are a few dozen moves long, too short for bitboards to pay, so the walks here take positions one at a
//! time. Seeded games depend on the order in which each walk finds its results, so that order may not change.
//!
//! A step is *quiet* if it only moves a pawn, and *loud* if it may bump a pawn or win. The walks restate the quiet
//! steps for speed, and hand each loud one to the rules in `game`. A test holds them to the rules' own steps.

mod batch;
mod breadth_first;
mod depth_first;
mod lanes;
pub(super) mod routes;
mod scratch;

use crate::game::{
    Board, Pair, Roll, Rules, Seat,
    turn::{Key, Mover, Turn},
};
pub(crate) use batch::BatchGenerator;
use breadth_first::BreadthFirst;
pub(super) use depth_first::DepthFirst;

/// Compiles `$call` once for each of these presets, with its rules as constants, and once more for all other rules.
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
use specialised;

/// Lists the moves of a player without keepers. It holds scratch space, so reuse one.
#[derive(Default)]
pub struct Generator {
    depth_first: DepthFirst,
    breadth_first: BreadthFirst,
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

    /// Appends `make(board)` for the board after each move of a mover who holds no card.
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

    /// Appends `make(key)` for each turn in which `start` can end. The mover holds no keeper and is not restricted.
    #[inline(always)]
    pub(super) fn list<T>(&mut self, mover: &Mover, start: Turn, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        if DepthFirst::serves(&mover.rules, start.dice) {
            self.walk_depth_first(mover, &start);
            out.reserve(self.depth_first.len());
            self.depth_first.collect(mover, start, out, make);
        } else {
            self.walk_breadth_first(mover, &start);
            self.breadth_first.collect(mover, out, make);
        }
    }

    #[inline(never)]
    fn walk_depth_first(&mut self, mover: &Mover, start: &Turn) {
        specialised!(mover, [DUEL, CLASSIC_NOCARDS], self.depth_first.spend(*mover, mover.simplify(*start)));
    }

    #[inline(never)]
    fn walk_breadth_first(&mut self, mover: &Mover, start: &Turn) {
        specialised!(mover, [CLASSIC, JUNIOR, JUNIOR_INSTANT], self.breadth_first.walk(mover, *start));
    }
}

impl Mover {
    /// The turn with the mover's pawns on `pair`.
    #[inline(always)]
    fn placed(self, turn: Turn, pair: Pair) -> Turn {
        Turn { board: turn.board.with_pair(self.seat, pair), ..turn }
    }
}
