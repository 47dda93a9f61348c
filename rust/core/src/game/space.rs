use std::fmt;

use crate::error::{Result, refuse};

/// A space on the board, from Start (0) to the goal (101).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Space(pub(crate) u8);

/// The primes that have a colour of their own. Every larger prime is red.
const COLORS: [(u8, &str); 4] = [(2, "orange"), (3, "green"), (5, "blue"), (7, "purple")];

const RED: [bool; 256] = {
    let mut red = [false; 256];
    let mut n = 11;
    while n < Space::GOAL.0 as usize {
        red[n] = n % 2 != 0 && n % 3 != 0 && n % 5 != 0 && n % 7 != 0;
        n += 1;
    }
    red
};

const NEXT_RED: [u8; 256] = {
    let mut next = [Space::GOAL.0; 256];
    let mut n = Space::GOAL.0 as usize;
    while n > 0 {
        next[n - 1] = if RED[n] { n as u8 } else { next[n] };
        n -= 1;
    }
    next
};

impl Space {
    pub const START: Self = Self(0);
    pub const GOAL: Self = Self(101);
    pub const COUNT: usize = 102;

    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if number <= Self::GOAL.0 { Some(Self(number)) } else { None }
    }

    /// The space with this number, or an error that says why there is none.
    #[inline]
    pub fn checked(number: i64) -> Result<Self> {
        match u8::try_from(number).ok().and_then(Self::new) {
            Some(space) => Ok(space),
            None => refuse!(InvalidState, "{number} is off the board, which runs from 0 to 101"),
        }
    }

    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..=Self::GOAL.0).map(Self)
    }

    #[inline]
    pub const fn is_red(self) -> bool {
        RED[self.0 as usize]
    }

    /// The next red space, or else the goal.
    #[inline]
    pub fn next_red(self) -> Self {
        Self(NEXT_RED[usize::from(self.0)])
    }

    /// Whether pawns here can bump each other: anywhere but Start and the goal.
    #[inline]
    pub fn is_exposed(self) -> bool {
        self != Self::START && self != Self::GOAL
    }

    /// The prime factors, ascending and with repeats.
    pub fn factors(self) -> Vec<u8> {
        let (mut rest, mut factors) = (self.0, Vec::new());
        while let Some(prime) = (2..=rest).find(|&n| rest.is_multiple_of(n)) {
            factors.push(prime);
            rest /= prime;
        }
        factors
    }

    /// The colour of each segment of the space.
    pub fn colors(self) -> Vec<&'static str> {
        let color = |factor| COLORS.iter().find(|(prime, _)| *prime == factor).map_or("red", |(_, name)| name);
        match self.0 {
            0 | 1 => vec!["grey"],
            _ => self.factors().into_iter().map(color).collect(),
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
