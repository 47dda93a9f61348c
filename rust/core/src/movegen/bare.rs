//! The breadth-first walk for a mover with only dice to spend, whatever red spaces mean.
//!
//! While no rival has been bumped, two bytes stand for the mover's pawns, each with a flag in its lowest bit. A step
//! that may bump, win or meet the other pawn is *loud*, and goes to the rules.

use std::hint::select_unpredictable;

use super::{distinct::Distinct, generator::Watcher, list::List};
use crate::game::{
    Board, Dice, Die, Op, Pair, Red, Rules, Seat, Space, Step, Timing,
    turn::{Key, Mover, NO_ORIGINS, NOT_LANDED, Turn, unlogged},
};

/// On a pawn that steps, that it began lower and that this matters. On one that has stopped, that it has landed.
const FLAG: u8 = 1;
const BOTH_FLAGS: u16 = 0x0101;
/// In place of a pawn's byte, a space on which the rules have to look at it.
const LOUD: u8 = 0xff;

/// What a position in the middle of the move waits for: a number from [`Bare::dice`], perhaps with `DUE` added.
type Tag = u8;
/// A magic move is due.
const DUE: Tag = 8;
/// A rival has been bumped, so the pawns are an index into [`Bare::bumped`].
const BUMPED: Tag = 16;
/// The stamps that one walk uses: one for each tag but that.
const STAMPS: u16 = 16;

/// By space, the byte of a pawn that stops there: where nothing is earned, and where red spaces count.
const BYTES: [[u8; 256]; 2] = {
    let (mut bytes, mut space) = ([[LOUD; 256]; 2], 0);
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

/// The mover's two pawns, the greater byte high.
#[derive(Clone, Copy, Default)]
struct Pawns(u16);

impl Pawns {
    #[inline(always)]
    fn new(a: u8, b: u8) -> Self {
        let bits = u16::from_le_bytes([a, b]);
        Self(bits.max(bits.swap_bytes()))
    }

    #[inline(always)]
    fn flagged(pair: Pair, flags: [bool; 2]) -> Self {
        Self::new(byte(pair.low(), flags[0]), byte(pair.high(), flags[1]))
    }

    /// The pair, and whether its low and its high pawn are flagged.
    #[inline(always)]
    fn read(self) -> (Pair, [bool; 2]) {
        let [low, high] = self.0.to_le_bytes();
        (Pair::ordered(Space(low >> 1), Space(high >> 1)), [low & FLAG != 0, high & FLAG != 0])
    }
}

pub(super) struct Bare {
    midway: List<(Pawns, Tag)>,
    ends: List<Pawns>,
    /// Whole positions in which a rival has been bumped, and where those that are ends stand among `ends`.
    bumped: Distinct,
    bumped_ends: Vec<(usize, Key)>,
    /// By pawns, the stamp of the last walk that ended on them; then that of the last that passed them, plus its tag.
    /// A position that is met again after another has taken its place is merely walked twice.
    stamps: Box<[[u16; 1 << 16]; 2]>,
    stamp: u16,
    /// For the calls that are not inlined: one given the walk's own would hide its rules from the compiler.
    mover: Mover,
    start: Turn,
    /// By tag, the dice that are left. Only the start's can be of two numbers.
    dice: [Dice; 8],
    bytes: [u8; 256],
    rivals: Board,
}

impl Default for Bare {
    fn default() -> Self {
        Self {
            midway: List::default(),
            ends: List::default(),
            bumped: Distinct::default(),
            bumped_ends: Vec::new(),
            stamps: vec![[0; 1 << 16]; 2].try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")),
            stamp: 0,
            mover: Mover::new(Rules::default(), Seat::FIRST),
            start: Turn::unpack([0; 2]),
            dice: [Dice::NONE; 8],
            bytes: BYTES[0],
            rivals: Board::EMPTY,
        }
    }
}

impl Bare {
    #[inline(always)]
    pub fn serves(mover: &Mover, start: &Turn) -> bool {
        start.hand.is_empty() && !start.restricted.contains(mover.seat)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ends.len
    }

    /// Appends something made from each end.
    #[inline(always)]
    pub fn collect<T>(&self, mover: &Mover, out: &mut Vec<T>, make: impl Fn(Key) -> T) {
        let (first, closed) = (out.len(), mover.placed(mover.close(self.start, NOT_LANDED), Pair::START).pack());
        let ends = self.ends.all().iter().map(|pawns| pawns.read());
        out.extend(ends.map(|(pair, landed)| make(Turn::pack_with(closed, mover.seat, pair, landed))));
        self.bumped_ends.iter().for_each(|&(at, key)| out[first + at] = make(key));
    }

    pub fn midway(&self, mover: &Mover) -> Vec<Key> {
        self.midway.all().iter().map(|&(pawns, tag)| self.turn(mover, pawns, tag).pack()).collect()
    }

    /// Finds every way for `start` to end.
    #[inline(always)]
    pub fn walk(&mut self, mover: &Mover, start: Turn, watcher: &mut impl Watcher) {
        self.begin(mover, start);
        let mut at = 0;
        while at < self.midway.len {
            let (pawns, tag) = self.midway.get(at);
            if tag == BUMPED {
                self.steps_by_the_rules(pawns);
            } else if mover.rules.red == Red::Magic && tag & DUE != 0 {
                self.magic_steps(mover, pawns, tag);
            } else if mover.rules.multiply || mover.rules.divide {
                self.die_steps::<4>(mover, pawns, tag);
            } else {
                self.die_steps::<2>(mover, pawns, tag);
            }
            watcher.expanded(at, self.midway.len, self.ends.len);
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
        self.bumped.clear();
        self.bumped_ends.clear();
        let [first, second] = [0, 4].map(|nibble| start.dice.0 >> nibble & 15);
        self.dice = [0, first, second, first | second << 4, first * 0x111, first * 0x1111, 0, 0].map(Dice);
        let earns = mover.can_land(&start) || mover.rules.red == Red::Magic;
        self.bytes = BYTES[usize::from(earns)];
        let rivals = start.board.with_pair(mover.seat, Pair::START);
        self.rivals = if mover.rules.bumps_rivals() { rivals.exposed() } else { Board::EMPTY };
        for space in self
            .rivals
            .numbers()
            .into_iter()
            .chain(start.origins.map(|origin| if origin.is_red() { origin.0 } else { LOUD }))
        {
            self.bytes[usize::from(space)] = LOUD;
        }
        self.admit(mover, start);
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
        if tag == BUMPED {
            return Turn::unpack(self.bumped.keys()[usize::from(pawns.0)]);
        }
        let (pair, flags) = pawns.read();
        let turn = Turn { dice: self.dice[usize::from(tag % DUE)], ..mover.placed(self.start, pair) };
        if tag & DUE != 0 {
            return Turn { landed: flags, origins: NO_ORIGINS, ..turn };
        }
        let [first, second] = self.start.origins;
        let alike = if first == second { [first, second] } else { NO_ORIGINS };
        let origins =
            select_unpredictable(flags[0], [first, second], select_unpredictable(flags[1], [second, first], alike));
        Turn { landed: NOT_LANDED, origins, ..turn }
    }

    /// Adds a position that the rules have made.
    #[inline(always)]
    fn admit(&mut self, mover: &Mover, turn: Turn) {
        let pair = mover.pair(&turn);
        if turn.board != mover.placed(self.start, pair).board {
            let known = self.bumped.len();
            let at = self.bumped.insert(turn.pack());
            if !turn.over {
                self.midway.add_if(at == known, (Pawns(at as u16), BUMPED));
            } else if at == known {
                self.bumped_ends.push((self.ends.len, turn.pack()));
                self.ends.add_if(true, Pawns::default());
            }
        } else if turn.over {
            self.add_end(Pawns::flagged(pair, turn.landed));
        } else if turn.landed != NOT_LANDED {
            self.add_midway(Pawns::flagged(pair, turn.landed), self.tag(turn.dice) | DUE);
        } else {
            let (apart, in_order) = (turn.origins[0] != turn.origins[1], turn.origins == self.start.origins);
            self.add_midway(Pawns::flagged(pair, [apart & in_order, apart & !in_order]), self.tag(turn.dice));
        }
    }

    #[inline(always)]
    fn add_end(&mut self, pawns: Pawns) {
        let last = std::mem::replace(&mut self.stamps[0][usize::from(pawns.0)], self.stamp);
        self.ends.add_if(last != self.stamp, pawns);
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
        let turn = self.turn(mover, pawns, BUMPED);
        mover.each_free_step(&turn, |step| self.admit(mover, mover.apply(turn, step, &mut unlogged)));
    }

    #[inline(never)]
    fn ask_the_rules(&mut self, pawns: Pawns, tag: Tag, step: Step) {
        let mover = &{ self.mover };
        self.admit(mover, mover.apply(self.turn(mover, pawns, tag), step, &mut unlogged));
    }

    /// `N` is the most spaces that one die can reach.
    #[inline(always)]
    fn die_steps<const N: usize>(&mut self, mover: &Mover, pawns: Pawns, tag: Tag) {
        let ((pair, flags), dice) = (pawns.read(), self.dice[usize::from(tag % DUE)]);
        let (low, high) = ((pair.low(), flags[0]), (pair.high(), flags[1]));
        dice.each_number(
            #[inline(always)]
            |die| {
                let left = self.tag(dice.without(die));
                self.pawn_steps::<N>(mover, (pawns, tag), die, left, low, high);
                if high.0 != Space::GOAL {
                    self.pawn_steps::<N>(mover, (pawns, tag), die, left, high, low);
                }
            },
        );
    }

    #[inline(always)]
    fn pawn_steps<const N: usize>(
        &mut self,
        mover: &Mover,
        parent: (Pawns, Tag),
        die: Die,
        left: Tag,
        (from, flag): (Space, bool),
        (other, other_flag): (Space, bool),
    ) {
        let targets = mover.rules.ops().targets(from, die).padded::<N>().map(|(to, _)| to);
        let (mut bytes, mut partner) = (targets.map(|to| self.bytes[usize::from(to.0)]), byte(other, false));
        if mover.rules.timing == Timing::Move && left != 0 {
            (bytes, partner) = (targets.map(|to| byte(to, flag)), byte(other, other_flag));
        } else if mover.rules.timing == Timing::Move {
            partner = self.bytes[usize::from(other.0)];
            if partner == LOUD {
                // Most often it has not moved, and is where it began.
                let [first, second] = self.start.origins;
                let began_there =
                    if other_flag { other == first } else { other == second && (flag || first == second) };
                let stayed = began_there && !self.rivals.is_occupied(other);
                (bytes, partner) = (if stayed { bytes } else { [LOUD; N] }, byte(other, false));
            }
        }
        let loud: [bool; N] = std::array::from_fn(|at| (bytes[at] == LOUD) | (targets[at] == other));
        let next = bytes.map(|byte| Pawns::new(byte, partner));
        if loud.into_iter().fold(false, |any, loud| any | loud) {
            self.some_loud_steps(
                parent,
                (from, die, left),
                &std::array::from_fn::<_, N, _>(|at| (targets[at], next[at], loud[at])),
            );
        } else {
            self.add_all(mover, next, left);
        }
    }

    #[inline(never)]
    fn some_loud_steps(
        &mut self,
        (pawns, tag): (Pawns, Tag),
        (from, die, left): (Space, Die, Tag),
        steps: &[(Space, Pawns, bool)],
    ) {
        let mover = &{ self.mover };
        for &(to, next, loud) in steps.iter().take(mover.rules.ops().targets(from, die).count.into()) {
            if loud {
                // The rules look only at where a step leads, so any operation will do.
                self.ask_the_rules(pawns, tag, Step::Die { from, op: Op::Add, die, to });
            } else {
                self.add_all(mover, [next], left);
            }
        }
    }

    /// Adds where a die has taken the pawns, with the dice of `left` still to use.
    #[inline(always)]
    fn add_all<const N: usize>(&mut self, mover: &Mover, next: [Pawns; N], left: Tag) {
        let has_magic = mover.rules.red == Red::Magic && (left == 0 || mover.rules.timing == Timing::Die);
        let (midway, ends, stamps) = (self.midway.room(), self.ends.room(), &mut *self.stamps);
        let (mut more, mut ended) = (0, 0);
        if left == 0 {
            // No move ends on flagged pawns where there is magic, so their stamps can stand for its being due.
            for pawns in next {
                let new = std::mem::replace(&mut stamps[0][usize::from(pawns.0)], self.stamp) != self.stamp;
                let due = has_magic & (pawns.0 & BOTH_FLAGS != 0);
                if has_magic {
                    midway[more % 4] = (pawns, DUE);
                }
                ends[ended % 4] = pawns;
                (more, ended) = (more + usize::from(new & due), ended + usize::from(new & !due));
            }
        } else {
            for pawns in next {
                let tag = left | (Tag::from(has_magic & (pawns.0 & BOTH_FLAGS != 0)) * DUE);
                let stamp = self.stamp + u16::from(tag);
                midway[more % 4] = (pawns, tag);
                more += usize::from(std::mem::replace(&mut stamps[1][usize::from(pawns.0)], stamp) != stamp);
            }
        }
        self.midway.len += more;
        self.ends.len += ended;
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
                if self.rivals.is_occupied(to) || to == other {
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
