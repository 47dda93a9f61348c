use super::{Die, Space};

/// What a step does with its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Op {
    pub const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    /// The plain arithmetic, if its answer is a whole number.
    pub(crate) const fn compute(self, from: Space, number: u8) -> Option<i16> {
        let (from, die) = (from.get() as i16, number as i16);
        match self {
            Self::Add => Some(from + die),
            Self::Subtract => Some(from - die),
            Self::Multiply => Some(from * die),
            Self::Divide if from % die == 0 => Some(from / die),
            Self::Divide => None,
        }
    }

    /// Where a pawn on `from` ends up, if it can move and that is a space on the board.
    pub const fn apply(self, from: Space, die: Die) -> Option<Space> {
        self.reach(from, die.get())
    }

    /// As [`Op::apply`], for the number on a card.
    #[inline]
    pub const fn reach(self, from: Space, number: u8) -> Option<Space> {
        match self.compute(from, number) {
            Some(to @ 0..=255) if from.get() != Space::GOAL.get() => Space::new(to as u8),
            _ => None,
        }
    }

    /// The space from which this operation with `number` leads to `to`, if there is one.
    pub(crate) fn source(self, to: Space, number: u8) -> Option<Space> {
        let inverse = [Self::Subtract, Self::Add, Self::Divide, Self::Multiply][self as usize];
        let from = Space::new(inverse.compute(to, number)?.try_into().ok()?)?;
        (from != Space::GOAL).then_some(from)
    }

    /// The character in move text.
    pub fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// The character in messages.
    pub(crate) fn sign(self) -> char {
        ['+', '−', '×', '÷'][self as usize]
    }
}

/// The operations that a player may use. Subtracting is always among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ops(u8);

impl Ops {
    const COUNT: usize = 8;
    const MULTIPLY: u8 = 1;
    const DIVIDE: u8 = 2;
    const ADD: u8 = 4;

    #[inline(always)]
    pub const fn new(multiply: bool, divide: bool) -> Self {
        Self(Self::ADD | (multiply as u8 * Self::MULTIPLY) | (divide as u8 * Self::DIVIDE))
    }

    /// Those of them that a restricted player keeps.
    #[inline(always)]
    pub const fn restricted(self) -> Self {
        Self(self.0 & Self::DIVIDE)
    }

    #[inline(always)]
    pub const fn contains(self, op: Op) -> bool {
        match op {
            Op::Add => self.0 & Self::ADD != 0,
            Op::Subtract => true,
            Op::Multiply => self.0 & Self::MULTIPLY != 0,
            Op::Divide => self.0 & Self::DIVIDE != 0,
        }
    }

    /// Where these operations can take a pawn.
    #[inline(always)]
    pub(crate) fn targets(self, from: Space, die: Die) -> &'static Targets {
        &TARGETS[usize::from(self.0) % Self::COUNT][usize::from(die.get() - 1)][usize::from(from.get()) % ROW]
    }

    /// Calls `visit` with each of these operations that is legal from a space, and where it leads.
    #[inline(always)]
    pub(crate) fn each_target(self, from: Space, die: Die, mut visit: impl FnMut(Op, Space)) {
        let targets = self.targets(from, die);
        for at in 0..usize::from(targets.count) {
            visit(targets.ops[at & 3], Space((targets.spaces >> (16 * at)) as u8));
        }
    }
}

/// The legal operations from one space with one die: the first `count` of each list.
#[derive(Clone, Copy)]
pub(crate) struct Targets {
    pub count: u8,
    ops: [Op; 4],
    /// A space in each 16 bits, ready for [`Pair::each_unordered`](super::Pair::each_unordered).
    /// Unused places repeat the first space.
    pub spaces: u64,
}

impl Targets {
    /// The first `N` spaces, of which the last may be repeats.
    #[inline(always)]
    pub fn padded<const N: usize>(&self) -> [Space; N] {
        std::array::from_fn(|at| Space((self.spaces >> (16 * at)) as u8))
    }
}

/// Spaces, padded to a power of two so that a lookup needs no bounds check.
const ROW: usize = 128;

/// [`Op::apply`], worked out at compile time, by set of operations, die and space.
#[allow(long_running_const_eval)]
static TARGETS: [[[Targets; ROW]; Die::FACES as usize]; Ops::COUNT] = {
    const DICE: usize = Die::FACES as usize;
    let none = Targets { count: 0, ops: Op::ALL, spaces: 0 };
    let mut table = [[[none; ROW]; DICE]; Ops::COUNT];
    let mut entry = 0;
    while entry < Ops::COUNT * DICE * Space::COUNT * 4 {
        let (op, row) = (Op::ALL[entry % 4], entry / 4);
        let (ops, die, from) = (row / Space::COUNT / DICE, row / Space::COUNT % DICE, row % Space::COUNT);
        if Ops(ops as u8).contains(op)
            && let Some(to) = op.apply(Space(from as u8), Die(die as u8 + 1))
        {
            let targets = &mut table[ops][die][from];
            targets.ops[targets.count as usize] = op;
            let lanes: u64 = if targets.count == 0 { 0x0001_0001_0001_0001 } else { 1 << (16 * targets.count) };
            targets.spaces = targets.spaces & !(0xffff * lanes) | (to.get() as u64 * lanes);
            targets.count += 1;
        }
        entry += 1;
    }
    table
};
