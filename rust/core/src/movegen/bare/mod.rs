//! The breadth-first walk for a mover with only dice to spend, whatever red spaces mean.
//!
//! While no rival has been bumped, two bytes stand for the mover's pawns. A step that may bump, win or meet the other
//! pawn is *loud*, and goes to the rules.

mod early;
mod late;
mod pawns;

use super::{distinct::Distinct, list::List};
use crate::game::{
    Board, Dice, Pair, Rules, Seat, Space, Step, Timing,
    turn::{Key, Mover, NO_ORIGINS, NOT_LANDED, Turn, unlogged},
};
use pawns::{Pawns, byte};

/// What a position in the middle of the move waits for: a number from [`Bare::dice`], perhaps with `DUE` added.
type Tag = u8;
/// A magic move is due.
const DUE: Tag = 8;
/// The pawns are an index into [`Bare::whole`].
const WHOLE: Tag = 16;
/// The stamps that one walk uses: one for each tag but that.
const STAMPS: u16 = 16;

pub(super) struct Bare {
    midway: List<(Pawns, Tag)>,
    ends: List<Pawns>,
    /// Where bumps wait for the end of the move: the pawns after each die but the last, and after that one.
    stepping: List<(Pawns, Dice)>,
    stops: List<Pawns>,
    /// Positions that need more than two bytes, and where those that are ends stand among `ends`.
    whole: Distinct,
    whole_ends: Vec<(usize, Key)>,
    /// By pawns, the stamp of the last walk that ended on them; then that of the last that passed them, plus its tag.
    /// A position that is met again after another has taken its place is merely walked twice.
    stamps: Box<[[u16; 1 << 16]; 2]>,
    stamp: u16,
    /// For the calls that are not inlined: one given the walk's own would hide its rules from the compiler.
    mover: Mover,
    start: Turn,
    /// By tag, the dice that are left. Only the start's can be of two numbers.
    dice: [Dice; 8],
    rivals: Board,
    /// By space, whether `rivals` has a pawn there.
    taken: [bool; 256],
}

impl Default for Bare {
    fn default() -> Self {
        Self {
            midway: List::default(),
            ends: List::default(),
            stepping: List::default(),
            stops: List::default(),
            whole: Distinct::default(),
            whole_ends: Vec::new(),
            stamps: vec![[0; 1 << 16]; 2].try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")),
            stamp: 0,
            mover: Mover::new(Rules::default(), Seat::FIRST),
            start: Turn::unpack([0; 2]),
            dice: [Dice::NONE; 8],
            rivals: Board::EMPTY,
            taken: [false; 256],
        }
    }
}

impl Bare {
    /// Appends something made from each end.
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
            } else if late || tag & DUE != 0 {
                self.magic_steps(mover, pawns, tag);
            } else {
                self.die_steps::<N>(mover, pawns, tag);
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn begin(&mut self, mover: &Mover, start: Turn) {
        if self.stamp > u16::MAX - 2 * STAMPS {
            self.stamps.as_flattened_mut().fill(0);
            self.stamp = 0;
        }
        (self.stamp, self.start, self.midway.len, self.ends.len) = (self.stamp + STAMPS, start, 0, 0);
        self.mover = *mover;
        self.whole.clear();
        self.whole_ends.clear();
        let [first, second] = [0, 4].map(|nibble| start.dice.0 >> nibble & 15);
        self.dice = [0, first, second, first | second << 4, first * 0x111, first * 0x1111, 0, 0].map(Dice);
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
        match dice.0 {
            0 => 0,
            1..0x10 => 1 + Tag::from(dice != self.dice[1]),
            0x10..0x100 => 3,
            0x100..0x1000 => 4,
            _ => 5,
        }
    }

    #[inline(always)]
    fn turn(&self, mover: &Mover, pawns: Pawns, tag: Tag) -> Turn {
        if tag == WHOLE {
            return Turn::unpack(self.whole.keys()[usize::from(pawns.0)]);
        }
        let (pair, landed) = pawns.read();
        let dice = self.dice[usize::from(tag % DUE)];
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
                self.midway.add_if(at == known, (Pawns(at as u16), WHOLE));
            } else if at == known {
                self.whole_ends.push((self.ends.len, turn.pack()));
                self.ends.add_if(true, Pawns::default());
            }
        } else if turn.over {
            self.add_end(Pawns::flagged(pair, turn.landed));
        } else {
            let pawns = Pawns::flagged(pair, turn.landed);
            self.add_midway(pawns, self.tag(turn.dice) | (Tag::from(pawns.has_flag()) * DUE));
        }
    }

    /// No move ends on flagged pawns where there is magic, so their stamps can stand for its being due.
    #[inline(always)]
    fn is_new_end(&mut self, pawns: Pawns) -> bool {
        std::mem::replace(&mut self.stamps[0][usize::from(pawns.0)], self.stamp) != self.stamp
    }

    #[inline(always)]
    fn add_end(&mut self, pawns: Pawns) {
        let new = self.is_new_end(pawns);
        self.ends.add_if(new, pawns);
    }

    #[inline(always)]
    fn add_midway(&mut self, pawns: Pawns, tag: Tag) {
        let stamp = self.stamp + u16::from(tag);
        let last = std::mem::replace(&mut self.stamps[1][usize::from(pawns.0)], stamp);
        self.midway.add_if(last != stamp, (pawns, tag));
    }

    #[inline(never)]
    fn steps_by_the_rules(&mut self, pawns: Pawns) {
        let mover = &{ self.mover };
        let turn = self.turn(mover, pawns, WHOLE);
        mover.each_free_step(&turn, |step| self.admit(mover, mover.apply(turn, step, &mut unlogged)));
    }

    #[inline(never)]
    fn ask_the_rules(&mut self, pawns: Pawns, tag: Tag, step: Step) {
        let mover = &{ self.mover };
        self.admit(mover, mover.apply(self.turn(mover, pawns, tag), step, &mut unlogged));
    }

    #[inline(always)]
    fn magic_steps(&mut self, mover: &Mover, pawns: Pawns, tag: Tag) {
        let ((pair, landed), left) = (pawns.read(), tag % DUE);
        mover.each_magic_step(
            &Turn { landed, ..mover.placed(self.start, pair) },
            #[inline(always)]
            |step| {
                let Step::Magic { from, to } = step else { return };
                let other = pair.other(from);
                if self.is_taken(to) || to == other {
                    self.ask_the_rules(pawns, tag, step);
                } else if left == 0 {
                    self.add_end(Pawns::new(byte(to, false), byte(other, false)));
                } else {
                    self.add_midway(Pawns::new(byte(to, false), byte(other, false)), left);
                }
            },
        );
    }
}
