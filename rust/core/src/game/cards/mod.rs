mod actions;
mod keepers;

use std::{iter, str::FromStr};

use super::Die;
use crate::error::{Error, Result, quoted, refuse};

/// A kind of card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    Shift1,
    Shift2,
    Shift3,
    Shift4,
    Shift5,
    Shift6,
    Shift7,
    Shift8,
    Shift9,
    Sweep,
    Restrict,
    RollAgain,
    Fifty,
    DoubleOrBack,
    ReverseDigits,
    Advance,
    Retreat,
    Swap,
    SixtyFour,
    Steal,
}

/// Each card with its name and its copies, keepers first.
const DECK: [(Card, &str, u32); 20] = [
    (Card::Shift1, "shift-1", 1),
    (Card::Shift2, "shift-2", 1),
    (Card::Shift3, "shift-3", 1),
    (Card::Shift4, "shift-4", 1),
    (Card::Shift5, "shift-5", 1),
    (Card::Shift6, "shift-6", 1),
    (Card::Shift7, "shift-7", 1),
    (Card::Shift8, "shift-8", 1),
    (Card::Shift9, "shift-9", 1),
    (Card::Sweep, "sweep", 2),
    (Card::Restrict, "restrict", 2),
    (Card::RollAgain, "roll-again", 3),
    (Card::Fifty, "fifty", 1),
    (Card::DoubleOrBack, "double-or-back", 1),
    (Card::ReverseDigits, "reverse-digits", 1),
    (Card::Advance, "advance", 1),
    (Card::Retreat, "retreat", 1),
    (Card::Swap, "swap", 1),
    (Card::SixtyFour, "sixty-four", 1),
    (Card::Steal, "steal", 1),
];

/// The bit at which each card's count begins in [`Cards`], and then the first unused bit.
const OFFSETS: [u32; DECK.len() + 1] = {
    let mut offsets = [0; DECK.len() + 1];
    let mut card = 0;
    while card < DECK.len() {
        offsets[card + 1] = offsets[card] + DECK[card].2.ilog2() + 1;
        card += 1;
    }
    offsets
};

impl Card {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        DECK.iter().map(|&(card, ..)| card)
    }

    pub fn keepers() -> impl Iterator<Item = Self> + Clone {
        Self::all().take_while(|card| card.is_keeper())
    }

    pub fn name(self) -> &'static str {
        DECK[self as usize].1
    }

    pub fn copies(self) -> u32 {
        DECK[self as usize].2
    }

    pub fn is_keeper(self) -> bool {
        self <= Self::Restrict
    }

    /// The number that a `shift` keeper adds or subtracts.
    pub(crate) fn shift(self) -> Option<Die> {
        (self <= Self::Shift9).then_some(Die(self as u8 + 1))
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::all().find(|card| crate::notation::same_name(text, card.name())) {
            Some(card) => Ok(card),
            None => {
                let others: Vec<_> = Self::all().filter(|card| card.shift().is_none()).map(Self::name).collect();
                let (text, others) = (quoted(text), others.join(", "));
                refuse!(InvalidState, "there is no card {text}; the cards are shift-1 to shift-9, {others}")
            }
        }
    }
}

/// Some of the deck's cards, as packed counts. The keepers fit in the low 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cards(pub(crate) u32);

impl Cards {
    pub const NONE: Self = Self(0);

    pub(crate) const FULL: Self = {
        let (mut bits, mut card) = (0, 0);
        while card < DECK.len() {
            bits |= DECK[card].2 << OFFSETS[card];
            card += 1;
        }
        Self(bits)
    };

    #[inline]
    pub fn count(self, card: Card) -> u32 {
        let (start, end) = (OFFSETS[card as usize], OFFSETS[card as usize + 1]);
        (self.0 & ((1 << end) - 1)) >> start
    }

    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.count(card) > 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Every copy, in order of name.
    pub fn sorted(self) -> Vec<Card> {
        let mut cards: Vec<_> = Card::all().flat_map(|card| iter::repeat_n(card, self.count(card) as usize)).collect();
        cards.sort_by_key(|card| card.name());
        cards
    }

    #[inline]
    pub(crate) fn one(card: Card) -> Self {
        Self(1 << OFFSETS[card as usize])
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
