//! The positions that a walk has found, in order, with a bit for each so that none is found twice.

use std::hint::select_unpredictable;

use super::list::List;
use crate::game::{Pair, Space, turn::Landed};

/// A row of 256 bits for each space.
const LAYER_WORDS: usize = Space::COUNT * 4;
/// As many words as any [`Place`] can index, so that a lookup needs no bounds check.
const WINDOW: usize = 1 << 10;

/// The mover's pawns within a layer, a byte each, and a flag in the low byte's spare bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(u16);

const FLAG: u16 = 0x80;

impl Place {
    /// Two pawns that cannot be told apart.
    #[inline(always)]
    pub fn alike(a: Space, b: Space) -> Self {
        Self(Pair::new(a, b).bits())
    }

    /// The pawn that began the turn lower, and the other, while it matters which is which.
    #[inline(always)]
    pub fn apart(first: Space, second: Space) -> Self {
        Self(u16::from_le_bytes([first.0, second.0]) | FLAG)
    }

    /// Pawns whose stepping is over. The flag is set if the low one has landed, and they are swapped if the high has.
    #[inline(always)]
    fn stopped(pair: Pair, landed: Landed) -> Self {
        Self(select_unpredictable(landed[1], pair.bits().swap_bytes(), pair.bits()) | (u16::from(landed[0]) * FLAG))
    }

    #[inline(always)]
    pub fn is_apart(self) -> bool {
        self.0 & FLAG != 0
    }

    #[inline(always)]
    pub fn spaces(self) -> [Space; 2] {
        (self.0 & !FLAG).to_le_bytes().map(Space)
    }
}

/// A one in each of four lanes of 16 bits.
const LANES: u64 = 0x0001_0001_0001_0001;

/// One pawn of a place, ready to take up to four steps at once, each in a lane.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    pub from: Space,
    /// A shift by less than this could as well have come before an addition or a subtraction: the pawn would not have
    /// left the board or finished, and the two would not have met.
    slack: u8,
    /// Each lane's place with this pawn's byte, the low one, left empty.
    rest: u64,
    /// What to add to the pawn's space so that it carries out of seven bits if it belongs in the high byte.
    turning: u64,
}

impl Stepper {
    /// The low pawn and the high one.
    #[inline(always)]
    pub fn both(spot: Spot) -> [Self; 2] {
        let (place, pair) = (spot.place(), spot.pair());
        let partner = select_unpredictable(place.is_apart(), pair.high().0 - pair.low().0, u8::MAX);
        let stepper = |from: Space, other: Space| {
            let apart = select_unpredictable(place.spaces()[0] == from, 0, 0x80);
            Self {
                from,
                slack: (from.0 + 1).min(Space::GOAL.0 - from.0).min(partner),
                rest: LANES * u64::from(u16::from(other.0) << 8 | place.0 & FLAG),
                turning: LANES * u64::from(select_unpredictable(place.is_apart(), apart, 0x80 - other.0)),
            }
        };
        [stepper(pair.low(), pair.high()), stepper(pair.high(), pair.low())]
    }

    /// The positions in `layer` after stepping to the first few of `spaces`, and whether any of those is the partner's.
    ///
    /// Shifts by less than `rank` have their turn before these steps, and `added` has a bit for each that commutes.
    #[inline(always)]
    pub fn step<const N: usize>(&self, layer: u32, spaces: u64, added: u8, rank: u8) -> ([Spot; N], bool) {
        let change = spaces ^ (self.rest >> 8 & (LANES * 0x7f));
        let meets = !(change + LANES * 0x7f) & (LANES * 0x80) >> (16 * (4 - N)) != 0;
        let turns = (spaces + self.turning) & (LANES * 0x80);
        let places = (spaces | self.rest) ^ ((change & (turns - (turns >> 7))) * 0x101);
        let tried = rank.min(self.slack);
        let spot = |lane: usize| {
            let tried = select_unpredictable(added >> lane & 1 != 0, tried, 0);
            Spot::stepping(layer, Place((places >> (16 * lane)) as u16), tried)
        };
        (std::array::from_fn(spot), meets)
    }
}

/// A position: a place in a layer, and a note.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot(u64);

impl Spot {
    /// A position in which the mover steps. Shifts by less than `tried` lead where an earlier position has led.
    #[inline(always)]
    pub fn stepping(layer: u32, place: Place, tried: u8) -> Self {
        Self(u64::from(layer) << 32 | u64::from(tried) << 16 | u64::from(place.0))
    }

    /// A position in which the move is over.
    #[inline(always)]
    pub fn stopped(layer: u32, pair: Pair, landed: Landed) -> Self {
        Self::stepping(layer, Place::stopped(pair, landed), u8::from(landed[0]) | u8::from(landed[1]) << 1)
    }

    #[inline(always)]
    pub fn layer(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn place(self) -> Place {
        Place(self.0 as u16)
    }

    #[inline(always)]
    pub fn pair(self) -> Pair {
        let [a, b] = self.place().spaces();
        Pair::new(a, b)
    }

    #[inline(always)]
    pub fn tried(self) -> u8 {
        (self.0 >> 16) as u8
    }

    #[inline(always)]
    pub fn landed(self) -> Landed {
        [self.tried() & 1 != 0, self.tried() & 2 != 0]
    }

    #[inline(always)]
    fn word(self) -> usize {
        self.layer() as usize * LAYER_WORDS + usize::from(self.place().0 / 64)
    }

    /// Sets its bit in this word, and says whether that was clear.
    #[inline(always)]
    fn claim(self, word: &mut u64) -> bool {
        let before = *word;
        *word |= 1 << (self.0 % 64);
        *word != before
    }
}

/// Which list a position belongs in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The mover has a step to choose.
    Midway,
    /// The stepping is over, and bumps and red spaces are yet to count.
    Stopped,
    Ended,
}

#[derive(Default)]
pub(super) struct Spots {
    lists: [List<Spot>; 3],
    seen: Vec<u64>,
}

impl std::ops::Index<Stage> for Spots {
    type Output = List<Spot>;

    #[inline(always)]
    fn index(&self, stage: Stage) -> &List<Spot> {
        &self.lists[stage as usize]
    }
}

impl Spots {
    /// The bytes that it keeps between walks.
    pub fn size(&self) -> usize {
        size_of_val(&*self.seen) + self.lists.iter().map(List::size).sum::<usize>()
    }

    /// Forgets what was found in this many layers.
    #[inline]
    pub fn clear(&mut self, layers: usize) {
        if layers * LAYER_WORDS < 8 * self.lists.iter().map(|list| list.len).sum::<usize>() {
            self.seen[..layers * LAYER_WORDS].fill(0);
        } else {
            for list in &self.lists {
                list.all().iter().for_each(|spot| self.seen[spot.word()] = 0);
            }
        }
        self.lists.iter_mut().for_each(|list| list.len = 0);
    }

    /// Makes room for this many layers.
    #[inline(always)]
    pub fn make_room(&mut self, layers: usize) {
        if layers * LAYER_WORDS + WINDOW > self.seen.len() {
            self.seen.resize(layers * LAYER_WORDS + WINDOW, 0);
        }
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        self.seen[spot.word()] >> (spot.0 % 64) & 1 != 0
    }

    /// Adds a position if it is new.
    #[inline(always)]
    pub fn add(&mut self, stage: Stage, spot: Spot) {
        let new = spot.claim(&mut self.seen[spot.word()]);
        self.lists[stage as usize].add_if(new, spot);
    }

    /// Lists a position again, at a later stage.
    #[inline(always)]
    pub fn pass_on(&mut self, stage: Stage, spot: Spot) {
        self.lists[stage as usize].add_if(true, spot);
    }

    /// Adds those that are new of up to four positions in one layer.
    #[inline(always)]
    pub fn add_all<const N: usize>(&mut self, stage: Stage, layer: u32, spots: [Spot; N]) {
        let (seen, list) = (&mut self.seen[layer as usize * LAYER_WORDS..][..WINDOW], &mut self.lists[stage as usize]);
        let (room, mut added) = (list.room(), 0);
        // Reading every word before writing any lets the reads overlap. Two of the positions may be the same.
        let words = spots.map(|spot| usize::from(spot.place().0 / 64));
        let mut new: [bool; N] = std::array::from_fn(|at| seen[words[at]] >> (spots[at].0 % 64) & 1 == 0);
        for at in 0..N {
            seen[words[at]] |= 1 << (spots[at].0 % 64);
            for earlier in 0..at {
                new[at] &= spots[at].place() != spots[earlier].place();
            }
        }
        for (spot, new) in spots.into_iter().zip(new) {
            room[added % 4] = spot;
            added += usize::from(new);
        }
        list.len += added;
    }
}
