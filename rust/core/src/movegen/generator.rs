//! The one move generator: a breadth-first walk over steps that keeps each position once.
//!
//! The order in which it finds moves is the public order of `Moves`, on which seeded games depend.

use super::{bare::Bare, quiet::Quiet, rounds::Rounds};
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
    last: Walker,
    quiet: Quiet,
    bare: Bare,
    rounds: Rounds,
    boards: Vec<Board>,
}

/// The three ways to walk, from the quickest to the one that plays cards.
#[derive(Clone, Copy, Default)]
enum Walker {
    #[default]
    Quiet,
    Bare,
    Rounds,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walk {
    Complete,
    /// Spending more keepers passes the limit, so those moves are left out.
    Limited,
    TooBig,
    Stopped,
}

/// Someone who follows a walk.
pub(super) trait Watcher {
    /// Whether it must hear of every position, the start first.
    const SEES_ALL: bool = false;
    /// Whether its walks are too few to be worth compiling for each preset.
    const IS_RARE: bool = true;

    /// The position at `parent` among those midway has added all that it leads to, and there are now this many.
    fn expanded(&mut self, _parent: usize, _midway: usize, _ends: usize) {}

    /// Asked again and again while keepers are being spent.
    fn keep_going(&mut self) -> bool {
        true
    }
}

impl Watcher for () {
    const IS_RARE: bool = false;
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
        let start = mover.begin(board, roll);
        self.walk(mover, start, usize::MAX, &mut ());
        self.collect(mover, start, out, |key| make(Turn::unpack(key).board));
    }

    /// How many ends the last walk found.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        match self.last {
            Walker::Quiet => self.quiet.len(),
            Walker::Bare => self.bare.len(),
            Walker::Rounds => self.rounds.len(),
        }
    }

    /// Appends something made from each end of the last walk, which began at `start`. It can be done once.
    #[inline(always)]
    pub(super) fn collect<T>(&mut self, mover: &Mover, start: Turn, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        match self.last {
            Walker::Quiet => self.quiet.collect(mover, start, out, make),
            Walker::Bare => self.bare.collect(mover, out, make),
            Walker::Rounds => self.rounds.collect(mover, out, make),
        }
    }

    /// The positions in the middle of the last walk, whose watcher saw all.
    pub(super) fn midway(&self, mover: &Mover) -> Vec<Key> {
        if let Walker::Rounds = self.last { self.rounds.midway(mover) } else { self.bare.midway(mover) }
    }

    /// Finds every way for `start` to end.
    #[inline(always)]
    pub(super) fn walk<W: Watcher>(&mut self, mover: &Mover, start: Turn, limit: usize, watcher: &mut W) -> Walk {
        if !W::SEES_ALL && Quiet::serves(&mover.rules, start.dice) {
            self.walk_quietly(mover, &start);
        } else if Bare::serves(mover, &start) {
            self.walk_bare(mover, &start, watcher);
        } else {
            return self.walk_in_rounds(mover, &start, limit, watcher);
        }
        Walk::Complete
    }

    #[inline(never)]
    fn walk_quietly(&mut self, mover: &Mover, start: &Turn) {
        self.last = Walker::Quiet;
        specialised!(mover, [DUEL, CLASSIC_NOCARDS], self.quiet.spend(*mover, mover.simplify(*start)));
    }

    #[inline(never)]
    fn walk_bare<W: Watcher>(&mut self, mover: &Mover, start: &Turn, watcher: &mut W) {
        self.last = Walker::Bare;
        if W::IS_RARE {
            return self.bare.walk(mover, *start, watcher);
        }
        specialised!(mover, [CLASSIC, JUNIOR, JUNIOR_INSTANT], self.bare.walk(mover, *start, watcher));
    }

    #[inline(never)]
    fn walk_in_rounds(&mut self, mover: &Mover, start: &Turn, limit: usize, watcher: &mut impl Watcher) -> Walk {
        self.last = Walker::Rounds;
        self.rounds.walk(mover, *start, limit, watcher)
    }
}

impl Mover {
    #[inline(always)]
    pub(super) fn placed(self, turn: Turn, pair: Pair) -> Turn {
        Turn { board: turn.board.with_pair(self.seat, pair), ..turn }
    }
}
