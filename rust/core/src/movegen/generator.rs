//! The one move generator: a breadth-first walk over steps that keeps each position once.
//!
//! The order in which it finds moves is the public order of `Moves`, on which seeded games depend.

use super::{distinct::Distinct, quiet::Quiet};
use crate::game::{
    Board, Pair, Roll, Rules, Seat, Step,
    turn::{Key, Mover, NOT_LANDED, Turn, unlogged},
};

/// More than the steps that any position allows.
const MAX_STEPS: usize = 128;

/// The most positions that one walk may hold, which bounds its memory at about 2 GB.
pub(super) const MAX_POSITIONS: usize = 1 << 25;

/// Scratch space for generating moves. Reuse one.
#[derive(Default)]
pub struct Generator {
    /// Positions in the middle of the move.
    pub(super) midway: Distinct,
    /// Positions in which it ends.
    pub(super) ends: Distinct,
    /// More ends, listed first, which differ from the start only in the mover's pair.
    quiet: Quiet,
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
    /// Whether every position must pass through `midway` and `ends`, the start first.
    const SEES_ALL: bool = false;

    /// The position at `parent` in `midway` has added all that it leads to.
    fn expanded(&mut self, _parent: usize, _generator: &Generator) {}

    /// Asked again and again while keepers are being spent.
    fn keep_going(&mut self) -> bool {
        true
    }
}

impl Watcher for () {}

impl Generator {
    /// The board after each move of the first seat, which holds no card.
    #[inline]
    pub fn results(&mut self, rules: Rules, board: Board, roll: Roll) -> impl Iterator<Item = Board> + Clone {
        let mover = Mover::new(rules, Seat::FIRST);
        let start = mover.begin(board, roll);
        self.walk(mover, start, usize::MAX, &mut ());
        self.found(mover, start).map(|key| Turn::unpack(key).board)
    }

    /// The ends of the last walk, which began at `start`.
    #[inline(always)]
    pub(super) fn found(&self, mover: Mover, start: Turn) -> impl Iterator<Item = Key> + Clone {
        let closed = mover.close(start, NOT_LANDED);
        let quiet = self.quiet.ends().iter().map(move |&pair| mover.placed(closed, pair).pack());
        quiet.chain(self.ends.keys().iter().copied())
    }

    /// Finds every way for `start` to end.
    #[inline(always)]
    pub(super) fn walk(&mut self, mover: Mover, start: Turn, limit: usize, watcher: &mut impl Watcher) -> Walk {
        let walk_as = match mover.rules.preset() {
            Some(0) => Self::walk_as::<0, _>,
            Some(1) => Self::walk_as::<1, _>,
            Some(2) => Self::walk_as::<2, _>,
            Some(3) => Self::walk_as::<3, _>,
            Some(4) => Self::walk_as::<4, _>,
            _ => Self::walk_as::<5, _>,
        };
        walk_as(self, mover, start.pack().into(), limit, watcher)
    }

    /// Walks in rounds, each spending one keeper more, so that the limit can drop the last round whole.
    fn walk_as<const RULES: usize, W: Watcher>(
        &mut self,
        mover: Mover,
        start: (u64, u64),
        limit: usize,
        watcher: &mut W,
    ) -> Walk {
        let mover = Mover { rules: Rules::PRESETS.get(RULES).copied().unwrap_or(mover.rules), ..mover };
        let start = mover.simplify(Turn::unpack(start.into()));
        self.midway.clear();
        self.ends.clear();
        self.quiet.clear();
        if Quiet::serves(&mover.rules) && start.dice.only().is_none() && !W::SEES_ALL {
            self.spend_dice_quietly(mover, start);
        } else {
            self.midway.reserve(1).insert(start.pack());
        }
        self.spend_dice(mover, 0, watcher);
        let mut round = if start.hand.is_empty() { 0..0 } else { 0..self.midway.len() };
        while !round.is_empty() {
            let kept = self.ends.len();
            for at in round.clone() {
                let fresh = self.midway.len();
                self.expand::<true>(mover, at, watcher);
                self.spend_dice(mover, fresh, watcher);
                if self.ends.len() > limit.max(kept) {
                    self.ends.truncate(kept);
                    return Walk::Limited;
                } else if self.midway.len() + self.ends.len() > MAX_POSITIONS {
                    return Walk::TooBig;
                } else if !watcher.keep_going() {
                    return Walk::Stopped;
                }
            }
            round = round.end..self.midway.len();
        }
        Walk::Complete
    }

    /// Spends the dice on the mover's pair alone, and makes a whole position of each pair that is loud.
    #[inline(always)]
    fn spend_dice_quietly(&mut self, mover: Mover, start: Turn) {
        self.quiet.spend(mover, &start);
        for &(pair, dice) in &self.quiet.loud {
            let next = mover.bump(mover.placed(Turn { dice, ..start }, pair), &mut unlogged);
            let pair = mover.pair(&next);
            if !dice.is_empty() && !pair.is_finished() {
                self.midway.reserve(1).insert(next.pack());
            } else if next.board != mover.placed(start, pair).board || !self.quiet.ends().contains(&pair) {
                self.ends.reserve(1).insert(mover.close(next, NOT_LANDED).pack());
            }
        }
    }

    /// Plays out every position from index `at` on, and those that they lead to, without keepers.
    #[inline(always)]
    fn spend_dice(&mut self, mover: Mover, mut at: usize, watcher: &mut impl Watcher) {
        while at < self.midway.len() {
            self.expand::<false>(mover, at, watcher);
            at += 1;
        }
    }

    #[inline(always)]
    fn expand<const KEEPERS: bool>(&mut self, mover: Mover, at: usize, watcher: &mut impl Watcher) {
        let turn = mover.simplify(Turn::unpack(self.midway.keys()[at]));
        {
            let (mut midway, mut ends) = (self.midway.reserve(MAX_STEPS), self.ends.reserve(MAX_STEPS));
            mover.each_step::<KEEPERS>(
                &turn,
                #[inline(always)]
                |step: Step| {
                    let next = mover.apply(turn, step, &mut unlogged);
                    if next.over { ends.insert(next.pack()) } else { midway.insert(next.pack()) }
                },
            );
        }
        watcher.expanded(at, self);
    }
}

impl Mover {
    #[inline(always)]
    fn each_step<const KEEPERS: bool>(self, turn: &Turn, visit: impl FnMut(Step)) {
        if KEEPERS { self.each_keeper_step(turn, visit) } else { self.each_free_step(turn, visit) }
    }

    #[inline(always)]
    fn placed(self, turn: Turn, pair: Pair) -> Turn {
        Turn { board: turn.board.with_pair(self.seat, pair), ..turn }
    }
}
