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

    /// Where the pawn on `from` can go with a few instructions, if it does not meet `other`.
    #[inline(always)]
    pub fn moving(self, from: Space, other: Space) -> Moving {
        let (first, second) = (i32::from(other.0) << 8, i32::from(other.0));
        // Of the two ways to write the pair the greater is taken, so a negative one never is.
        let (flag, never) = (i32::from(FLAG), i32::from(i16::MIN));
        let apart = select_unpredictable(self.spaces()[0] == from, [first | flag, never], [never, second | flag]);
        Moving(select_unpredictable(self.is_apart(), apart, [first, second]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Moving([i32; 2]);

impl Moving {
    #[inline(always)]
    pub fn to(self, to: Space) -> Place {
        Place((self.0[0] + i32::from(to.0)).max(self.0[1] + (i32::from(to.0) << 8)) as u16)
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
        for spot in spots {
            room[added % 4] = spot;
            added += usize::from(spot.claim(&mut seen[usize::from(spot.place().0 / 64)]));
        }
        list.len += added;
    }
}
