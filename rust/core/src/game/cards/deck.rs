//! A rule set's deck, and piles of its cards.

use std::iter;

use super::card::{BLANK_FAMILIES, BOXED, Card};
use crate::{
    error::{Result, refuse},
    game::Rules,
};

/// The bits of [`Cards`] that count one kind of card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

/// A kind of card in one rule set's deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub card: Card,
    pub slot: Slot,
    pub copies: u32,
}

/// The bit at which the blanks' counts begin. They follow the keepers', so that a hand is the low bits.
const FIRST_BLANK: u32 = 13;

const BOXED_KINDS: [Kind; BOXED.len()] = {
    let mut kinds = [Kind { card: Card::Sweep, slot: Slot(0), copies: 0 }; BOXED.len()];
    let (mut at, mut offset) = (0, 0);
    while at < BOXED.len() {
        let (card, _, copies) = BOXED[at];
        assert!(card.boxed_index().unwrap() == at && card.is_keeper() == (offset < FIRST_BLANK));
        if offset == FIRST_BLANK {
            offset += Blanks::MOST as u32;
        }
        let width = copies.ilog2() + 1;
        kinds[at] = Kind { card, slot: Slot(((1 << width) - 1) << offset), copies };
        (at, offset) = (at + 1, offset + width);
    }
    kinds
};

impl Card {
    /// Where a card from the box is counted, in every rule set.
    #[inline]
    pub const fn boxed_slot(self) -> Option<Slot> {
        match self.boxed_index() {
            Some(index) => Some(BOXED_KINDS[index].slot),
            None => None,
        }
    }
}

impl Slot {
    /// This many of the card.
    #[inline]
    pub const fn times(self, copies: u32) -> Cards {
        Cards(copies << self.0.trailing_zeros())
    }

    #[inline]
    pub const fn one(self) -> Cards {
        self.times(1)
    }
}

/// Some of a deck's cards, as packed counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cards(pub(crate) u32);

impl Cards {
    pub const NONE: Self = Self(0);

    /// How many of the low bits a hand can use.
    pub(crate) const HAND_BITS: u32 = FIRST_BLANK + Blanks::MOST as u32;

    const BOXED: Self = {
        let (mut bits, mut at) = (0, 0);
        while at < BOXED.len() {
            bits |= BOXED_KINDS[at].slot.times(BOXED_KINDS[at].copies).0;
            at += 1;
        }
        Self(bits)
    };

    /// Every copy of these cards from the box.
    pub fn all_copies(cards: &[Card]) -> Result<Self> {
        cards.iter().try_fold(Self::NONE, |all, card| match card.boxed_slot() {
            Some(slot) => Ok(Self(all.0 | Self::BOXED.0 & slot.0)),
            None => refuse!(InvalidState, "without takes cards from the box, and {} is a blank", card.name()),
        })
    }

    /// The kinds of card from the box that are among these.
    pub fn boxed(self) -> impl Iterator<Item = Card> {
        BOXED_KINDS.iter().filter(move |kind| self.contains(kind.slot)).map(|kind| kind.card)
    }

    #[inline]
    pub fn count(self, slot: Slot) -> u32 {
        (self.0 & slot.0) >> slot.0.trailing_zeros()
    }

    #[inline]
    pub fn contains(self, slot: Slot) -> bool {
        self.0 & slot.0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Both together. They must not hold more copies than the deck has.
    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// What is left without `other`, which must be among these.
    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// The cards that are written in, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Blanks([Option<Card>; Self::MOST]);

impl Blanks {
    pub const MOST: usize = 4;
    pub const NONE: Self = Self([None; Self::MOST]);

    pub fn new(cards: &[Card]) -> Result<Self> {
        if cards.len() > Self::MOST {
            refuse!(InvalidState, "blanks takes up to {} cards, not {}", Self::MOST, cards.len());
        } else if let Some(card) = cards.iter().find(|&&card| !Card::all().skip(BOXED.len()).any(|each| each == card)) {
            refuse!(InvalidState, "blanks may be {}; not {}", Self::choices(), card.name());
        }
        let mut sorted = cards.to_vec();
        sorted.sort();
        Ok(Self(std::array::from_fn(|at| sorted.get(at).copied())))
    }

    /// What may be written on a blank, for a message.
    pub(crate) fn choices() -> String {
        let ranges = BLANK_FAMILIES
            .iter()
            .map(|family| format!("{0}-{1} to {0}-{2}", family.name, family.numbers.start(), family.numbers.end()));
        ranges.collect::<Vec<_>>().join(", ")
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        self.0.into_iter().map_while(|card| card)
    }

    /// Each blank has a bit, and the bits of equal ones count them together.
    #[inline]
    fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        let mut at = 0;
        iter::from_fn(move || {
            let card = (*self.0.get(at)?)?;
            let copies = self.0.iter().filter(|&&each| each == Some(card)).count();
            let slot = Slot(((1 << copies) - 1) << (FIRST_BLANK as usize + at));
            at += copies;
            Some(Kind { card, slot, copies: copies as u32 })
        })
    }
}

impl Rules {
    /// Each kind of card in the deck: those from the box, keepers first, and then the blanks.
    #[inline]
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        self.kinds_among(BOXED.len())
    }

    /// Each kind of keeper.
    #[inline]
    pub fn keepers(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        const KEEPERS: usize = Card::RollAgain.boxed_index().unwrap();
        self.kinds_among(KEEPERS).filter(|kind| kind.card.is_keeper())
    }

    /// Each kind of keeper in a hand: the shifts by number, and then the others.
    #[inline]
    pub(crate) fn keepers_in(&self, hand: Cards) -> impl Iterator<Item = Card> + use<> {
        const SHIFTS: usize = Card::Sweep.boxed_index().unwrap();
        // Each boxed shift is one bit, and a hand has few of them.
        let mut shifts = hand.0 & ((1 << SHIFTS) - 1);
        let boxed = iter::from_fn(move || {
            let lowest = (shifts != 0).then(|| Card::Shift(shifts.trailing_zeros() as u8 + 1));
            shifts &= shifts.wrapping_sub(1);
            lowest
        });
        let others = self.blanks.kinds().chain([BOXED_KINDS[SHIFTS], BOXED_KINDS[SHIFTS + 1]]);
        boxed.chain(others.filter(move |kind| hand.contains(kind.slot)).map(|kind| kind.card))
    }

    /// Each kind of keeper, in the order of the columns that count them.
    pub fn keepers_by_name(&self) -> Vec<Kind> {
        let mut keepers: Vec<_> = self.keepers().collect();
        keepers.sort_by_key(|kind| kind.card.name());
        keepers
    }

    #[inline]
    fn kinds_among(&self, first: usize) -> impl Iterator<Item = Kind> + Clone + use<> {
        let (boxed, without) = (if self.has_cards() { &BOXED_KINDS[..first] } else { &[] }, self.without);
        boxed.iter().copied().filter(move |kind| !without.contains(kind.slot)).chain(self.blanks.kinds())
    }

    /// Where this card is counted, if it is from the box or written on a blank.
    #[inline]
    pub fn slot(&self, card: Card) -> Option<Slot> {
        card.boxed_slot().or_else(|| self.blanks.kinds().find(|kind| kind.card == card).map(|kind| kind.slot))
    }

    /// How many of this card a pile holds.
    #[inline]
    pub fn count(&self, pile: Cards, card: Card) -> u32 {
        self.slot(card).map_or(0, |slot| pile.count(slot))
    }

    /// A pile of one card of this deck.
    #[inline]
    pub(crate) fn one(&self, card: Card) -> Cards {
        self.slot(card).map_or(Cards::NONE, Slot::one)
    }

    /// Every card of the game.
    #[inline]
    pub fn deck(&self) -> Cards {
        let boxed = if self.has_cards() { Cards::BOXED.minus(self.without) } else { Cards::NONE };
        self.blanks.kinds().fold(boxed, |deck, kind| deck.plus(kind.slot.times(kind.copies)))
    }

    /// Every copy in a pile, in order of name. Seeded draws depend on that order.
    pub fn sorted(&self, pile: Cards) -> Vec<Card> {
        let copies = |kind: Kind| iter::repeat_n(kind.card, pile.count(kind.slot) as usize);
        let mut cards: Vec<_> = self.kinds().flat_map(copies).collect();
        cards.sort_by_key(|card| card.name());
        cards
    }
}
