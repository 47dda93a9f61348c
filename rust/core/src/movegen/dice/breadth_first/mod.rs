//! The walk for any rules, including those in which red spaces earn a card or a magic move.
//!
//! It finds results in the order of a plain breadth-first search over the rules' steps. Until a rival is bumped, a
//! position is a [`FlaggedPair`] and a [`Tag`]. After that it is kept whole, and its steps come from the rules.

mod steps;

use super::scratch::{Distinct, List, Seen};
use crate::game::{
    Board, Dice, Pair, Rules, Seat, Space, Step, Timing,
    turn::{Key, Mover, NO_ORIGINS, NOT_LANDED, Turn, unlogged},
};

/// The mover's two pawns, each with a flag. It is a [`Pair`] with each byte shifted up to make room:
///
/// ```text
/// bit   15 ........ 9   8      7 ......... 1   0
///       high pawn       flag   low pawn        flag
/// ```
///
/// A flag says that the pawn has landed on red. While dice are left in a move whose red spaces count only at its end,
/// the flag instead marks the pawn that began lower, if it matters which that was.
#[derive(Clone, Copy, Default)]
struct FlaggedPair(u16);

const FLAG: u8 = 1;

/// By whether red spaces earn anything and then by space, the byte of a pawn that stops there.
const BYTES: [[u8; 256]; 2] = {
    let (mut bytes, mut space) = ([[0; 256]; 2], 0);
    while space < Space::COUNT {
        bytes[0][space] = byte(Space(space as u8), false);
        bytes[1][space] = byte(Space(space as u8), Space(space as u8).is_red());
        space += 1;
    }
    bytes
};

#[inline(always)]
const fn byte(space: Space, flag: bool) -> u8 {
    space.0 << 1 | flag as u8
}

impl FlaggedPair {
    const FINISHED: Self = Self(u16::from_le_bytes([byte(Space::GOAL, false); 2]));

    #[inline(always)]
    fn new(a: u8, b: u8) -> Self {
        let bits = u16::from_le_bytes([a, b]);
        Self(bits.max(bits.swap_bytes()))
    }

    #[inline(always)]
    fn flagged(pair: Pair, flags: [bool; 2]) -> Self {
        Self::new(byte(pair.low(), flags[0]), byte(pair.high(), flags[1]))
    }

    #[inline(always)]
    fn has_flag(self) -> bool {
        self.0 & u16::from_le_bytes([FLAG; 2]) != 0
    }

    /// The pair, and whether its low and its high pawn are flagged.
    #[inline(always)]
    fn read(self) -> (Pair, [bool; 2]) {
        let [low, high] = self.0.to_le_bytes();
        (Pair::ordered(Space(low >> 1), Space(high >> 1)), [low & FLAG != 0, high & FLAG != 0])
    }
}

/// What is left to do in a position: an index into [`BreadthFirst::dice`], perhaps with [`MAGIC_DUE`] added; or [`WHOLE`].
type Tag = u8;
const NO_DICE: Tag = 0;
const MAGIC_DUE: Tag = 8;
/// The position is kept whole, and the bits of its pair are an index into [`BreadthFirst::whole`].
const WHOLE: Tag = 16;

pub(super) struct BreadthFirst {
    midway: List<(FlaggedPair, Tag)>,
    ends: List<FlaggedPair>,
    /// For rules that bump when the move ends: the pawns after each die but the last, and after the last.
    stepping: List<(FlaggedPair, Dice)>,
    stops: List<FlaggedPair>,
    /// The positions in which a rival has been bumped. Those that end the move have a placeholder in `ends`, and its
    /// index is in `whole_ends`.
    whole: Distinct,
    whole_ends: Vec<(usize, Key)>,
    seen_ends: Seen,
    /// A set for each tag. A position that drops out of its set and is met again is only walked twice.
    seen_midway: Seen,
    /// A copy for the functions that are not inlined. Passing them the walk's own would stop the compiler from treating
    /// its rules as constants.
    mover: Mover,
    start: Turn,
    /// By tag, the dice that are left: none, the first alone, the second alone, two, three and four.
    dice: [Dice; 8],
    rivals: Board,
    /// By space, whether `rivals` has a pawn there.
    taken: [bool; 256],
}

impl Default for BreadthFirst {
    fn default() -> Self {
        Self {
            midway: List::default(),
            ends: List::default(),
            stepping: List::default(),
            stops: List::default(),
            whole: Distinct::default(),
            whole_ends: Vec::new(),
            seen_ends: Seen::default(),
            seen_midway: Seen::default(),
            mover: Mover::new(Rules::default(), Seat::FIRST),
            start: Turn::unpack([0; 2]),
            dice: [Dice::NONE; 8],
            rivals: Board::EMPTY,
            taken: [false; 256],
        }
    }
}

impl BreadthFirst {
    /// Appends `make(key)` for each result.
    #[inline(always)]
    pub fn collect<T>(&self, mover: &Mover, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        let (first, closed) = (out.len(), mover.placed(mover.close(self.start, NOT_LANDED), Pair::START).pack());
        let ends = self.ends.all().iter().map(|pawns| pawns.read());
        out.extend(ends.map(|(pair, landed)| make(Turn::pack_with(closed, mover.seat, pair, landed))));
        self.whole_ends.iter().for_each(|&(at, key)| out[first + at] = make(key));
    }

    /// Finds every way for `start` to end.
    #[inline(always)]
    pub fn walk(&mut self, mover: &Mover, start: Turn) {
        if mover.rules.multiply || mover.rules.divide {
            self.walk_with::<4>(mover, start);
        } else {
            self.walk_with::<2>(mover, start);
        }
    }

    /// Walks under rules in which one die takes a pawn to at most `N` spaces.
    #[inline(always)]
    fn walk_with<const N: usize>(&mut self, mover: &Mover, start: Turn) {
        let late = mover.rules.timing == Timing::Move;
        self.begin(mover, start);
        if late && start.landed == NOT_LANDED {
            self.spend_late::<N>(mover);
        } else {
            self.admit(mover, start);
        }
        let mut at = 0;
        while at < self.midway.len {
            let (pawns, tag) = self.midway.get(at);
            if tag == WHOLE {
                self.steps_by_the_rules(pawns);
            } else if late || tag & MAGIC_DUE != 0 {
                self.magic_steps(mover, pawns, tag);
            } else {
                self.die_steps::<N>(mover, pawns, tag);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn begin(&mut self, mover: &Mover, start: Turn) {
        self.seen_ends.clear();
        self.seen_midway.clear();
        (self.start, self.midway.len, self.ends.len) = (start, 0, 0);
        self.mover = *mover;
        self.whole.clear();
        self.whole_ends.clear();
        let (first, second) = start.dice.first_two();
        let uses = |count| Dice::repeated(first, count);
        let (other, both) = (Dice::repeated(second, 1), Dice::two(first, second));
        self.dice = [Dice::NONE, uses(1), other, both, uses(3), uses(4), Dice::NONE, Dice::NONE];
        self.rivals.numbers().into_iter().for_each(|space| self.taken[usize::from(space)] = false);
        let rivals = start.board.with_pair(mover.seat, Pair::START);
        self.rivals = if mover.rules.bumps_rivals() { rivals.exposed() } else { Board::EMPTY };
        self.rivals.numbers().into_iter().for_each(|space| self.taken[usize::from(space)] = true);
    }

    #[inline(always)]
    fn is_taken(&self, space: Space) -> bool {
        self.taken[usize::from(space.0)]
    }

    /// The tag for these dice.
    #[inline(always)]
    fn tag(&self, dice: Dice) -> Tag {
        match dice.uses() {
            0 => NO_DICE,
            1 => 1 + Tag::from(dice != self.dice[1]),
            uses => 1 + uses,
        }
    }

    #[inline(always)]
    fn turn(&self, mover: &Mover, pawns: FlaggedPair, tag: Tag) -> Turn {
        if tag == WHOLE {
            return Turn::unpack(self.whole.keys()[usize::from(pawns.0)]);
        }
        let (pair, landed) = pawns.read();
        let dice = self.dice[usize::from(tag % MAGIC_DUE)];
        Turn { dice, landed, origins: NO_ORIGINS, ..mover.placed(self.start, pair) }
    }

    /// Adds a position that the rules have made.
    #[inline(always)]
    fn admit(&mut self, mover: &Mover, turn: Turn) {
        let pair = mover.pair(&turn);
        if turn.board != mover.placed(self.start, pair).board {
            let known = self.whole.len();
            let at = self.whole.insert(turn.pack());
            if !turn.over {
                self.midway.add_if(at == known, (FlaggedPair(at as u16), WHOLE));
            } else if at == known {
                self.whole_ends.push((self.ends.len, turn.pack()));
                self.ends.add_if(true, FlaggedPair::default());
            }
        } else if turn.over {
            self.add_end(FlaggedPair::flagged(pair, turn.landed));
        } else {
            let pawns = FlaggedPair::flagged(pair, turn.landed);
            self.add_midway(pawns, self.tag(turn.dice) | (Tag::from(pawns.has_flag()) * MAGIC_DUE));
        }
    }

    /// Where there is magic no move ends with a flag, so the set of ends also holds the positions whose magic is due.
    #[inline(always)]
    fn is_new_end(&mut self, pawns: FlaggedPair) -> bool {
        self.seen_ends.set(0).insert(pawns.0)
    }

    #[inline(always)]
    fn add_end(&mut self, pawns: FlaggedPair) {
        let new = self.is_new_end(pawns);
        self.ends.add_if(new, pawns);
    }

    #[inline(always)]
    fn add_midway(&mut self, pawns: FlaggedPair, tag: Tag) {
        self.midway.add_if(self.seen_midway.set(tag).insert(pawns.0), (pawns, tag));
    }

    #[inline(never)]
    fn steps_by_the_rules(&mut self, pawns: FlaggedPair) {
        let mover = &{ self.mover };
        let turn = self.turn(mover, pawns, WHOLE);
        mover.each_free_step(&turn, |step| self.admit(mover, mover.apply(turn, step, &mut unlogged)));
    }

    #[inline(never)]
    fn ask_the_rules(&mut self, pawns: FlaggedPair, tag: Tag, step: Step) {
        let mover = &{ self.mover };
        self.admit(mover, mover.apply(self.turn(mover, pawns, tag), step, &mut unlogged));
    }

    #[inline(always)]
    fn magic_steps(&mut self, mover: &Mover, pawns: FlaggedPair, tag: Tag) {
        let ((pair, landed), left) = (pawns.read(), tag % MAGIC_DUE);
        mover.each_magic_step(
            &Turn { landed, ..mover.placed(self.start, pair) },
            #[inline(always)]
            |step| {
                let Step::Magic { from, to } = step else { return };
                let other = pair.other(from);
                if self.is_taken(to) || to == other {
                    self.ask_the_rules(pawns, tag, step);
                } else if left == NO_DICE {
                    self.add_end(FlaggedPair::new(byte(to, false), byte(other, false)));
                } else {
                    self.add_midway(FlaggedPair::new(byte(to, false), byte(other, false)), left);
                }
            },
        );
    }
}
