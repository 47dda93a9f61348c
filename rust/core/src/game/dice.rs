use std::fmt;

/// What a die shows: a number from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(pub(crate) u8);

impl Die {
    pub const FACES: u8 = 10;

    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::FACES { Some(Self(number)) } else { None }
    }

    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=Self::FACES).map(Self)
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Two dice, in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    low: Die,
    high: Die,
}

impl Roll {
    #[inline]
    pub fn new(a: Die, b: Die) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    /// The 55 distinct rolls of the largest dice.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Die::all().flat_map(|low| Die::all().filter(move |&high| high >= low).map(move |high| Self { low, high }))
    }

    #[inline]
    pub fn low(self) -> Die {
        self.low
    }

    #[inline]
    pub fn high(self) -> Die {
        self.high
    }

    #[inline]
    pub fn is_doubles(self) -> bool {
        self.low == self.high
    }

    /// How many of the ways that two dice can fall give this roll.
    pub fn ways(self) -> u8 {
        if self.is_doubles() { 1 } else { 2 }
    }
}

/// The uses still to spend, a nibble each, smallest first: two numbers, or up to four of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dice(pub(crate) u16);

impl Dice {
    pub const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn rolled(roll: Roll, doubles_uses: u8) -> Self {
        let two = u16::from(roll.low.0) | u16::from(roll.high.0) << 4;
        Self(if roll.is_doubles() && doubles_uses == 4 { two | two << 8 } else { two })
    }

    /// These uses, if a roll can leave them.
    pub(crate) fn left(uses: &[Die], doubles_uses: u8) -> Option<Self> {
        let (Some(&first), Some(&last)) = (uses.first(), uses.last()) else { return Some(Self::NONE) };
        let rolled = Self::rolled(Roll::new(first, last), doubles_uses);
        let spent = rolled.iter().count().checked_sub(uses.len())?;
        uses.iter().all(|&die| rolled.contains(die)).then_some(Self(rolled.0 >> (4 * spent)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, die: Die) -> bool {
        self.iter().any(|held| held == die)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Die> {
        (0..4).map_while(move |at| Die::new((self.0 >> (4 * at) & 15) as u8))
    }

    /// This many uses of one number.
    #[inline(always)]
    pub(crate) fn repeated(number: u8, uses: u32) -> Self {
        Self((u16::from(number) * 0x1111) >> (4 * (4 - uses)))
    }

    /// One use of each of two numbers, the smaller first.
    #[inline(always)]
    pub(crate) fn two(first: u8, second: u8) -> Self {
        Self(u16::from(first) | u16::from(second) << 4)
    }

    /// The numbers of the first two uses, with 0 for one that is not there.
    #[inline(always)]
    pub(crate) fn first_two(self) -> (u8, u8) {
        ((self.0 & 15) as u8, (self.0 >> 4 & 15) as u8)
    }

    /// How many uses are left.
    #[inline(always)]
    pub(crate) fn uses(self) -> u8 {
        (u16::BITS - self.0.leading_zeros()).div_ceil(4) as u8
    }

    /// The last use, if just one is left.
    #[inline]
    pub(crate) fn only(self) -> Option<Die> {
        (1..16).contains(&self.0).then_some(Die(self.0 as u8))
    }

    /// Calls `visit` with each distinct number.
    #[inline(always)]
    pub(crate) fn each_number(self, mut visit: impl FnMut(Die)) {
        let (first, second) = self.first_two();
        let mut number = first;
        while number != 0 {
            visit(Die(number));
            number = if number == second { 0 } else { second };
        }
    }

    /// What is left after one use of `die`, which must be among them.
    #[inline]
    pub(crate) fn without(self, die: Die) -> Self {
        let first = self.0 & 15;
        Self(if first == u16::from(die.0) { self.0 >> 4 } else { first })
    }
}
