use std::fmt;

use super::Space;

/// A place at the table. Text writes the four as A to D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 3
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seats(pub(crate) u8);

impl Seats {
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| self.contains(seat))
    }

    #[inline]
    pub(crate) fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.0)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.0))
    }
}

/// One pawn: whose it is, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pawn {
    pub seat: Seat,
    pub space: Space,
}

/// One player's two pawns, which look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair(u16);

impl Pair {
    pub const COUNT: usize = Space::COUNT * (Space::COUNT + 1) / 2;
    pub const START: Self = Self::ordered(Space::START, Space::START);
    pub const FINISHED: Self = Self::ordered(Space::GOAL, Space::GOAL);

    #[inline]
    pub(crate) const fn ordered(low: Space, high: Space) -> Self {
        Self(low.0 as u16 | (high.0 as u16) << 8)
    }

    #[inline]
    pub fn new(a: Space, b: Space) -> Self {
        Self::ordered(Space(a.0.min(b.0)), Space(a.0.max(b.0)))
    }

    /// Pairs `other` with each of four spaces, packed 16 bits apart. The low pawn may be second until [`Pair::sorted`].
    #[inline(always)]
    pub(crate) fn each_unordered(spaces: u64, other: Space) -> [Self; 4] {
        let pairs = spaces | (u64::from(other.0) * 0x0100_0100_0100_0100);
        [0, 16, 32, 48].map(|lane| Self((pairs >> lane) as u16))
    }

    #[inline(always)]
    pub(crate) fn sorted(self) -> Self {
        Self(self.0.max(self.0.swap_bytes()))
    }

    #[inline]
    pub(crate) fn bits(self) -> u16 {
        self.0
    }

    /// Every pair, in the order of [`Pair::index`].
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Space::all().flat_map(|high| (0..=high.0).map(move |low| Self::ordered(Space(low), high)))
    }

    #[inline]
    pub fn low(self) -> Space {
        Space(self.0 as u8)
    }

    #[inline]
    pub fn high(self) -> Space {
        Space((self.0 >> 8) as u8)
    }

    #[inline]
    pub fn spaces(self) -> [Space; 2] {
        [self.low(), self.high()]
    }

    /// The pair's row in a table.
    #[inline]
    pub fn index(self) -> usize {
        let (low, high) = (usize::from(self.low().0), usize::from(self.high().0));
        high * (high + 1) / 2 + low
    }

    #[inline]
    pub fn is_finished(self) -> bool {
        self.low() == Space::GOAL
    }

    #[inline]
    pub fn is_together(self) -> bool {
        self.low() == self.high()
    }

    #[inline]
    pub fn contains(self, space: Space) -> bool {
        self.low() == space || self.high() == space
    }

    /// The partner of the pawn on `space`.
    #[inline]
    pub(crate) fn other(self, space: Space) -> Space {
        Space(self.low().0 ^ self.high().0 ^ space.0)
    }

    /// Calls `visit` with each space that holds one of the two, once.
    #[inline(always)]
    pub(crate) fn each_space(self, mut visit: impl FnMut(Space)) {
        let mut space = self.low();
        loop {
            visit(space);
            if space == self.high() {
                return;
            }
            space = self.high();
        }
    }
}

/// Every pawn, a byte each. An empty seat holds a finished pair, which no rule touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(crate) u64);

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Board {
    /// No pawn on any space.
    pub(crate) const EMPTY: Self = Self(EACH_BYTE * 0x7f);

    /// The board with these pairs, by seat. Any past the fourth are ignored.
    #[inline]
    pub fn new(pairs: &[Pair]) -> Self {
        let empty = Self(EACH_BYTE * u64::from(Space::GOAL.0));
        Seat::ALL.into_iter().zip(pairs).fold(empty, |board, (seat, &pair)| board.with_pair(seat, pair))
    }

    #[inline]
    pub fn pair(self, seat: Seat) -> Pair {
        Pair((self.0 >> (16 * seat.index())) as u16)
    }

    #[inline]
    pub fn with_pair(self, seat: Seat, pair: Pair) -> Self {
        let shift = 16 * seat.index();
        Self(self.0 & !(0xffff << shift) | u64::from(pair.0) << shift)
    }

    /// Each seat's low pawn and then its high one.
    #[inline]
    pub fn numbers(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// The board after this pawn moves, bumping nobody.
    #[inline]
    pub(crate) fn moved(self, pawn: Pawn, to: Space) -> Self {
        self.with_pair(pawn.seat, Pair::new(to, self.pair(pawn.seat).other(pawn.space)))
    }

    /// The pawns that are still in play, by seat and then by space.
    pub(crate) fn unfinished(self) -> impl Iterator<Item = Pawn> + Clone {
        let pawns = move |seat| self.pair(seat).spaces().map(|space| Pawn { seat, space });
        Seat::ALL.into_iter().flat_map(pawns).filter(|pawn| pawn.space != Space::GOAL)
    }

    /// The top bit of each byte whose pawn is on this space. Spaces are under 128, so the sum never carries between bytes.
    #[inline]
    fn occupants(self, space: Space) -> u64 {
        !((self.0 ^ (EACH_BYTE * u64::from(space.0))) + EACH_BYTE * 0x7f) & (EACH_BYTE * 0x80)
    }

    /// The board with the pawns on Start and the goal, which can't be bumped, moved to a number that is no space.
    #[inline(always)]
    pub(crate) fn exposed(self) -> Self {
        let safe = self.occupants(Space::START) | self.occupants(Space::GOAL);
        Self(self.0 | (safe - (safe >> 7)))
    }

    #[inline(always)]
    pub(crate) fn is_occupied(self, space: Space) -> bool {
        self.occupants(space) != 0
    }

    /// One bit for each exposed pawn that is at most `reach` from this space.
    #[inline(always)]
    pub(crate) fn near(self, space: Space, reach: u8) -> u64 {
        let at_least = |number: u8| self.exposed().0 + EACH_BYTE * u64::from(0x80 - number);
        at_least(space.0.saturating_sub(reach)) & !at_least(space.0 + reach + 1) & (EACH_BYTE * 0x80)
    }

    /// Whether any two pawns share a space where they can bump each other.
    #[inline(always)]
    pub(crate) fn has_contest(self) -> bool {
        let safe = self.occupants(Space::START) | self.occupants(Space::GOAL);
        let shares = |bytes: u32| !((self.0 ^ self.0.rotate_left(8 * bytes)) + EACH_BYTE * 0x7f);
        (shares(1) | shares(2) | shares(3) | shares(4)) & !safe & (EACH_BYTE * 0x80) != 0
    }

    /// Whether several pawns stand on this space, where they can bump each other.
    #[inline]
    pub(crate) fn is_contested(self, space: Space) -> bool {
        let occupants = self.occupants(space);
        (occupants & occupants.wrapping_sub(1) != 0) & space.is_exposed()
    }
}
